//! Follows the focus, grabs the cursor while the player looks about, and applies the window's settings.

use bevy::{
    prelude::*,
    window::{
        CursorGrabMode, CursorOptions, MonitorSelection, PresentMode, PrimaryWindow,
        RawHandleWrapper, WindowFocused, WindowMode,
    },
};
use wgpu::rwh::RawWindowHandle;

use super::platform;
use crate::game::{
    play::{Live, PlayerInput},
    settings::Settings,
    shell::{Automated, Menu, Menus},
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pause_on_focus_loss).add_systems(
        PostUpdate,
        (hold_cursor, apply_settings).run_if(not(resource_exists::<Automated>)),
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
    window: Single<
        (&mut Window, &mut CursorOptions, Option<&RawHandleWrapper>),
        With<PrimaryWindow>,
    >,
) {
    let (mut window, mut cursor, handle) = window.into_inner();
    let looking = window.focused
        && !menus.is_open()
        && player.working.is_none()
        && live.is_some_and(|live| live.is_human());
    // A lock pins the pointer where it is, even outside the window, where a click would go to another
    // program. Wayland locks it only inside, and lets no program move it.
    let on_wayland =
        handle.is_some_and(|it| matches!(it.get_window_handle(), RawWindowHandle::Wayland(_)));
    if looking && cursor.visible && !on_wayland {
        let middle = window.size() / 2.0;
        window.set_cursor_position(Some(middle));
    }
    if !window.focused && !cursor.visible {
        platform::free_pointer();
    }
    // Where Locked is missing the engine confines the pointer instead. When a grab fails it puts the
    // old mode back, so the grab is tried again in the next frame.
    let grab_mode = if looking {
        CursorGrabMode::Locked
    } else {
        CursorGrabMode::None
    };
    if cursor.grab_mode != grab_mode || cursor.visible == looking {
        (cursor.grab_mode, cursor.visible) = (grab_mode, !looking);
    }
}

fn apply_settings(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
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
