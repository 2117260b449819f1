//! Follows the focus, grabs the cursor while the player looks about, and applies the window's settings.

use bevy::{
    prelude::*,
    window::{
        CursorGrabMode, CursorOptions, MonitorSelection, PresentMode, PrimaryWindow, WindowFocused,
        WindowMode,
    },
};

use crate::game::{
    play::{Live, PlayerInput},
    settings::Settings,
    shell::{Automated, Menu, Menus},
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pause_on_focus_loss).add_systems(
        PostUpdate,
        (hold_cursor, dress_window).run_if(not(resource_exists::<Automated>)),
    );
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
    player: Res<PlayerInput>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
) {
    let looking =
        !menus.is_open() && player.working.is_none() && live.is_some_and(|live| live.is_human());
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
