//! Follows the focus, grabs the cursor while the player looks about, and applies the window's settings.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowFocused},
};

use super::host::{apply_settings, hold_cursor};
use crate::game::{
    play::{Devices, Live, PlayerInput},
    shell::{Automated, Menu, Menus},
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pause.run_if(focus_was_lost))
        .add_systems(
            PostUpdate,
            (is_looking.pipe(hold_cursor), apply_settings)
                .run_if(not(resource_exists::<Automated>)),
        );
}

fn focus_was_lost(mut changes: MessageReader<WindowFocused>, mut had_focus: Local<bool>) -> bool {
    // Some systems report a new window as unfocused before they focus it.
    let is_loss = |change: &&WindowFocused| {
        std::mem::replace(&mut *had_focus, change.focused) && !change.focused
    };
    changes.read().filter(is_loss).count() > 0
}

/// Pauses a person's game, unless a menu has done so already.
pub(crate) fn pause(live: Option<Res<Live>>, mut menus: ResMut<Menus>) {
    if !menus.is_open() && live.is_some_and(|live| live.is_human()) {
        menus.0.push(Menu::Pause);
    }
}

fn is_looking(
    menus: Res<Menus>,
    live: Option<Res<Live>>,
    (player, devices): (Res<PlayerInput>, Devices),
    windows: Query<&Window, With<PrimaryWindow>>,
) -> bool {
    windows.iter().any(|window| window.focused)
        && !menus.is_open()
        && !devices.is_touch()
        && player.working.is_none()
        && live.is_some_and(|live| live.is_human())
}
