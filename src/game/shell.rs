//! Which screen is up and which menus are over it. The cursor and pausing follow from those two.

use bevy::{
    prelude::*,
    window::{
        CursorGrabMode, CursorOptions, MonitorSelection, PresentMode, PrimaryWindow, WindowFocused,
        WindowMode,
    },
};

use super::{
    play::{Hands, Live},
    render::DrawList,
    scene::{SceneRoot, camera::Viewpoint},
    settings::Settings,
    stage::Stage,
    ui::Notices,
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pause_on_focus_loss).add_systems(
        PostUpdate,
        (hold_cursor, dress_window).run_if(not(resource_exists::<Unattended>)),
    );
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    #[default]
    Title,
    Playing,
    Watching,
    Editing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Title,
    Slots,
    Endless,
    FreePlay,
    Scores,
    Times,
    Recordings,
    Pause,
    Journal,
    Settings,
    Controls,
    Assists,
    Ending,
    StudyNotice,
    StudyQuestion,
}

/// The open menus, the one in front last.
#[derive(Resource, Default)]
pub struct Menus(pub Vec<Menu>);

impl Menus {
    pub(crate) fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// A paused panel is covered, or pausing would be a free Hold.
    pub fn veils_panels(&self) -> bool {
        self.0.first() == Some(&Menu::Pause)
    }
}

/// Present while a script drives the window, which then neither grabs the cursor nor idles.
#[derive(Resource)]
pub(crate) struct Unattended;

/// Opens the editor. The editor is built on the game, so it is the editor that provides this.
#[derive(Resource, Clone, Copy)]
pub(crate) struct OpenEditor(pub fn(&mut World));

/// Present while the run follows a file, whose changes a resting window must wake to see.
#[derive(Resource)]
pub(crate) struct FollowingFile;

/// The one answer to both "do the rules tick?" and "do the keys reach the player's body?".
pub(crate) fn in_control(
    screen: Res<Screen>,
    menus: Res<Menus>,
    live: Option<Res<Live>>,
    list: Option<Res<DrawList>>,
) -> bool {
    let unseen = list.is_some_and(|list| list.waiting);
    *screen == Screen::Playing && !menus.is_open() && live.is_some() && !unseen
}

/// Leaves whatever was going on, and shows `stage` on another screen.
pub(crate) fn switch(world: &mut World, screen: Screen, stage: Stage) {
    world.remove_resource::<Live>();
    world.insert_resource(screen);
    world.insert_resource(stage);
    world.insert_resource(Menus::default());
    world.insert_resource(Viewpoint {
        cut: true,
        ..default()
    });
}

/// Leaves whatever was going on for the editor, which has no stage and so draws no scene.
pub(crate) fn show_editor(world: &mut World) {
    world.remove_resource::<Live>();
    world.remove_resource::<Stage>();
    world.insert_resource(Screen::Editing);
    world.insert_resource(Menus::default());
    world.resource_mut::<Notices>().withdraw_announcement();
    let mut roots = world.query_filtered::<Entity, With<SceneRoot>>();
    if let Ok(root) = roots.single(world) {
        world.despawn(root);
    }
}

fn pause_on_focus_loss(
    mut changes: MessageReader<WindowFocused>,
    live: Option<Res<Live>>,
    mut menus: ResMut<Menus>,
    mut had_focus: Local<bool>,
) {
    for change in changes.read() {
        // Some systems report a new window as unfocused before they focus it.
        let lost = std::mem::replace(&mut *had_focus, change.focused) && !change.focused;
        if lost && !menus.is_open() && live.as_ref().is_some_and(|live| live.is_human()) {
            menus.0.push(Menu::Pause);
        }
    }
}

fn hold_cursor(
    menus: Res<Menus>,
    live: Option<Res<Live>>,
    hands: Res<Hands>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
) {
    let looking =
        !menus.is_open() && hands.working.is_none() && live.is_some_and(|live| live.is_human());
    // The engine falls back from Locked to Confined by itself, and undoes a grab that failed, which retries it.
    let grab_mode = if looking {
        CursorGrabMode::Locked
    } else {
        CursorGrabMode::None
    };
    if cursor.grab_mode != grab_mode || cursor.visible == looking {
        (cursor.grab_mode, cursor.visible) = (grab_mode, !looking);
    }
}

fn dress_window(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    let present_mode = if settings.vsync {
        PresentMode::AutoVsync
    } else {
        PresentMode::AutoNoVsync
    };
    if window.mode != mode || window.present_mode != present_mode {
        (window.mode, window.present_mode) = (mode, present_mode);
    }
}
