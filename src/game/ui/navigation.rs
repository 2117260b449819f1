//! Lets a gamepad work the menus, by passing its buttons to egui as the keys that do the same.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::menus::Rebinding;
use crate::game::shell::Menus;

/// A stick pushed further than this presses its direction.
const PRESSING_TILT: f32 = 0.6;

/// A direction that is held repeats as a key does, so that a slider can be run along.
const REPEAT_AFTER_S: f32 = 0.4;
const REPEAT_EVERY_S: f32 = 0.07;

const WAYS: [(GamepadButton, Vec2, egui::Key); 4] = [
    (GamepadButton::DPadUp, Vec2::Y, egui::Key::ArrowUp),
    (GamepadButton::DPadDown, Vec2::NEG_Y, egui::Key::ArrowDown),
    (GamepadButton::DPadLeft, Vec2::NEG_X, egui::Key::ArrowLeft),
    (GamepadButton::DPadRight, Vec2::X, egui::Key::ArrowRight),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        press_keys
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

fn press_keys(
    time: Res<Time<Real>>,
    menus: Res<Menus>,
    rebinding: Res<Rebinding>,
    pads: Query<&Gamepad>,
    mut input: Single<&mut EguiInput>,
    // The direction that is held, and the seconds until it repeats.
    mut held: Local<Option<(egui::Key, f32)>>,
) {
    let tilt = pads.iter().map(Gamepad::left_stick).sum::<Vec2>();
    let way = WAYS.into_iter().find_map(|(button, way, key)| {
        let down = pads
            .iter()
            .any(|pad| pad.pressed(button) || pad.just_pressed(button));
        (down || tilt.dot(way) > PRESSING_TILT).then_some(key)
    });
    if !menus.is_open() || rebinding.is_waiting() {
        // A direction that was already held when the menu opened does nothing until it is pressed again.
        *held = way.map(|key| (key, f32::INFINITY));
        return;
    }
    let (step, wait_s) = match *held {
        Some((key, wait_s)) if Some(key) == way && wait_s > time.delta_secs() => {
            (None, wait_s - time.delta_secs())
        }
        Some((key, _)) if Some(key) == way => (way, REPEAT_EVERY_S),
        _ => (way, REPEAT_AFTER_S),
    };
    *held = way.map(|key| (key, wait_s));
    let chosen = pads
        .iter()
        .any(|pad| pad.just_pressed(GamepadButton::South));
    for key in step.into_iter().chain(chosen.then_some(egui::Key::Enter)) {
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
