//! Lets a gamepad work the menus, by passing its buttons to egui as the keys that do the same.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::menus::Rebinding;
use crate::game::shell::Menus;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        press_keys
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

fn press_keys(
    menus: Res<Menus>,
    rebinding: Res<Rebinding>,
    pads: Query<&Gamepad>,
    mut input: Single<&mut EguiInput>,
    mut last_tilt: Local<Vec2>,
) {
    let tilt = pads.iter().map(Gamepad::left_stick).sum::<Vec2>();
    let before = std::mem::replace(&mut *last_tilt, tilt);
    if !menus.is_open() || rebinding.is_waiting() {
        return;
    }
    for (button, way, key) in [
        (GamepadButton::DPadUp, Vec2::Y, egui::Key::ArrowUp),
        (GamepadButton::DPadDown, Vec2::NEG_Y, egui::Key::ArrowDown),
        (GamepadButton::DPadLeft, Vec2::NEG_X, egui::Key::ArrowLeft),
        (GamepadButton::DPadRight, Vec2::X, egui::Key::ArrowRight),
        (GamepadButton::South, Vec2::ZERO, egui::Key::Enter),
    ] {
        if pads.iter().any(|pad| pad.just_pressed(button))
            || (tilt.dot(way) > 0.6 && before.dot(way) <= 0.6)
        {
            let event = |pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: default(),
            };
            input.0.events.extend([event(true), event(false)]);
        }
    }
}
