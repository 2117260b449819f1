//! Joins the editor to the game's window: its screen, its trials, and closing.

mod keys;
mod reload;

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested};
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use labyrinth_editing::{project::Project, trial::Trial};
use labyrinth_rules::run::Start;
use labyrinth_terminals::TerminalSpec;

use super::ui::{Command, Editor, Request};
use crate::game::{
    play::{self, Files, Live, PlayerInput, TrialWins},
    settings::Settings,
    shell::{OpenEditor, Screen},
    ui::{UiSystems, leave, quit, sharing, show_title},
};
pub use reload::follow_file;

const GAME_TITLE: &str = "Labyrinth";

/// The editor, from when it is opened until it is left. It waits through a trial.
#[derive(Resource)]
pub struct Opened(pub std::sync::Mutex<Editor>);

impl Opened {
    pub fn editor(&mut self) -> &mut Editor {
        // The lock is never taken. It is only what lets the editor's channels be a resource.
        self.0
            .get_mut()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((keys::plugin, reload::plugin))
        .insert_resource(OpenEditor(|world| open(world, None)))
        .add_systems(PreUpdate, (close_window, name_window, take_dropped_file))
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(UiSystems::Overlays)
                .run_if(resource_equals(Screen::Editing).and_then(resource_exists::<Opened>)),
        );
}

/// Shows the editor. Without a project it asks what to make.
pub fn open(world: &mut World, project: Option<Project>) {
    let editor = Editor::new(
        project,
        Some(&world.resource::<Files>().unsaved_work_folder()),
    );
    wake_for_news(world);
    play::show_editor(world);
    world.insert_resource(Opened(editor.into()));
}

/// Lets finished jobs and changed files wake the window, which sleeps while nothing moves.
fn wake_for_news(world: &World) {
    if let Some(events) = world.get_resource::<EventLoopProxyWrapper>() {
        let events = (**events).clone();
        crate::jobs::wake_with(move || _ = events.send_event(WinitUserEvent::WakeUp));
    }
}

fn show(world: &mut World, contexts: &mut SystemState<EguiContexts>) -> Result {
    let context = contexts.get_mut(world)?.ctx_mut()?.clone();
    match world.resource_mut::<Opened>().editor().show(&context) {
        Some(Request::Try(trial)) => begin_trial(world, trial),
        Some(Request::Share(area)) => share(world, &context, area),
        Some(Request::Leave) => {
            world.remove_resource::<Opened>();
            show_title(world);
        }
        Some(Request::Quit) => drop(world.write_message(AppExit::Success)),
        None => {}
    }
    Ok(())
}

fn begin_trial(world: &mut World, trial: Trial) {
    let start = Start {
        assists: world.resource::<Settings>().assists,
        ..Start::default()
    };
    let mut opened = world.resource_mut::<Opened>();
    let editor = opened.editor();
    match trial.run(editor.project(), start) {
        Ok(run) => {
            editor.rest();
            play::begin(world, Live::trial(run));
            world.resource_mut::<PlayerInput>().working =
                matches!(trial, Trial::Terminal(_)).then_some(0);
        }
        Err(cause) => editor.refuse(format!("this cannot be played yet: {cause}")),
    }
}

fn share(world: &mut World, context: &egui::Context, area: usize) {
    world.resource_scope(|world, mut opened: Mut<Opened>| {
        let editor = opened.editor();
        let copy = |spec| {
            sharing::copy(
                context,
                world,
                spec,
                world.resource::<TrialWins>().best(spec),
            )
        };
        match editor.project().piece::<TerminalSpec>(area).map(copy) {
            Ok(Ok(words)) => editor.say(words),
            Ok(Err(cause)) => editor.refuse(cause),
            Err(cause) => editor.refuse(cause),
        }
    });
}

fn take_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<Screen>,
    opened: Option<ResMut<Opened>>,
) {
    let dropped = play::dropped_file(&mut drops).filter(|_| *screen == Screen::Editing);
    if let Some((path, mut opened)) = dropped.zip(opened) {
        opened.editor().command(Command::OpenFile(path));
    }
}

/// The window does not close by itself, so that unsaved work can be asked about.
fn close_window(
    world: &mut World,
    requests: &mut SystemState<MessageReader<WindowCloseRequested>>,
) -> Result {
    if requests.get_mut(world)?.read().count() == 0 {
        return Ok(());
    }
    match world.get_resource_mut::<Opened>() {
        Some(mut opened) => {
            opened.editor().command(Command::Quit);
            if world.contains_resource::<Live>() {
                leave(world);
            }
        }
        None => quit(world),
    }
    Ok(())
}

fn name_window(
    opened: Option<ResMut<Opened>>,
    screen: Res<Screen>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let doing = if *screen == Screen::Editing {
        ""
    } else {
        "Trying "
    };
    let title = opened.map_or(GAME_TITLE.into(), |mut opened| {
        format!("{doing}{} – {GAME_TITLE}", opened.editor().title())
    });
    if window.title != title {
        window.title = title;
    }
}
