//! Reads the keyboard, gamepads and fingers as actions, and names the keys for prompts.

use bevy::{
    ecs::system::SystemParam,
    input::{
        InputSystems,
        gamepad::gamepad_event_processing_system,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    window::PrimaryWindow,
};

use super::fingers::{self, Fingers};
use crate::game::settings::{Action, Settings};

/// A stick this near its centre is at rest.
const DEAD_ZONE: f32 = 0.18;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastDevice>()
        .init_resource::<Fingers>()
        .add_systems(
            PreUpdate,
            ignore_pads_in_the_background
                .in_set(InputSystems)
                .after(gamepad_event_processing_system),
        )
        .add_systems(
            PreUpdate,
            (learn_keycaps, note_device, fingers::follow).after(InputSystems),
        );
    #[cfg(target_family = "wasm")]
    if crate::page::is_handheld() {
        app.insert_resource(LastDevice::Touch);
    }
}

/// Decides whether prompts name keys or buttons, or are buttons to touch.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum LastDevice {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    pub settings: Res<'w, Settings>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    pads: Query<'w, 's, &'static Gamepad>,
    pub fingers: Res<'w, Fingers>,
    last: Res<'w, LastDevice>,
}

impl Devices<'_, '_> {
    /// True for a tap too, though it began and ended within this frame.
    pub fn held(&self, action: Action) -> bool {
        let binding = self.settings.bindings.of(action);
        self.tapped(action)
            || self.keys.any_pressed(binding.keys())
            || self.pads.iter().any(|pad| pad.any_pressed(binding.button))
    }

    pub fn tapped(&self, action: Action) -> bool {
        let binding = self.settings.bindings.of(action);
        self.keys.any_just_pressed(binding.keys())
            || self.fingers.tapped.contains(&action)
            || self
                .pads
                .iter()
                .any(|pad| pad.any_just_pressed(binding.button))
    }

    /// Rightwards and forwards, from the keys, the left stick and a finger.
    pub fn movement(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.held(more)) - f32::from(self.held(less));
        let keys = Vec2::new(
            axis(Action::Left, Action::Right),
            axis(Action::Back, Action::Forward),
        );
        (keys + self.stick(Gamepad::left_stick) + self.fingers.stick())
            .clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    pub fn stick(&self, which: fn(&Gamepad) -> Vec2) -> Vec2 {
        self.pads.iter().map(|pad| past_dead_zone(which(pad))).sum()
    }

    pub fn is_touch(&self) -> bool {
        *self.last == LastDevice::Touch
    }

    /// What is printed on the key or button that does `action`.
    pub fn name(&self, action: Action) -> String {
        let binding = self.settings.bindings.of(action);
        match (*self.last, binding.button, binding.keys().next()) {
            (LastDevice::Gamepad, Some(button), _) | (_, Some(button), None) => button_name(button),
            (_, _, Some(key)) => self.settings.keycap(key),
            (_, None, None) => "unbound".into(),
        }
    }
}

/// Unlike keys, a gamepad's buttons reach every program, whichever has the focus.
fn ignore_pads_in_the_background(
    window: Single<&Window, With<PrimaryWindow>>,
    mut pads: Query<&mut Gamepad>,
) {
    for mut pad in pads.iter_mut().filter(|_| !window.focused) {
        pad.digital_mut().reset_all();
        for axis in GamepadAxis::all() {
            pad.analog_mut().set(axis, 0.0);
        }
    }
}

fn past_dead_zone(stick: Vec2) -> Vec2 {
    let reach = (stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    stick.normalize_or_zero() * reach.clamp(0.0, 1.0)
}

pub fn button_name(button: GamepadButton) -> String {
    match button {
        GamepadButton::South => "A",
        GamepadButton::East => "B",
        GamepadButton::West => "X",
        GamepadButton::North => "Y",
        GamepadButton::LeftTrigger => "LB",
        GamepadButton::RightTrigger => "RB",
        GamepadButton::LeftTrigger2 => "LT",
        GamepadButton::RightTrigger2 => "RT",
        GamepadButton::DPadUp => "Pad ↑",
        GamepadButton::DPadDown => "Pad ↓",
        GamepadButton::DPadLeft => "Pad ←",
        GamepadButton::DPadRight => "Pad →",
        other => return format!("{other:?}"),
    }
    .into()
}

/// A physical key's cap is known only from the letters that it types.
fn learn_keycaps(
    mut presses: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut settings: ResMut<Settings>,
) {
    let modified = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltRight]);
    for press in presses
        .read()
        .filter(|press| press.state.is_pressed() && !modified)
    {
        if let Key::Character(letter) = &press.logical_key
            && settings.keycap(press.key_code) != letter.to_uppercase()
        {
            settings
                .keycaps
                .insert(press.key_code, letter.to_uppercase());
        }
    }
}

fn note_device(
    keys: Res<ButtonInput<KeyCode>>,
    (mouse, touches): (Res<ButtonInput<MouseButton>>, Res<Touches>),
    pads: Query<&Gamepad>,
    mut last: ResMut<LastDevice>,
) {
    let took_the_mouse = *last == LastDevice::Touch && mouse.just_pressed(MouseButton::Left);
    if touches.any_just_pressed() {
        last.set_if_neq(LastDevice::Touch);
    } else if keys.get_just_pressed().next().is_some() || took_the_mouse {
        last.set_if_neq(LastDevice::Keyboard);
    } else if pads
        .iter()
        .any(|pad| pad.get_just_pressed().next().is_some() || pad.left_stick().length() > 0.5)
    {
        last.set_if_neq(LastDevice::Gamepad);
    }
}

/// The first of the files that have been dropped on the window since the last call.
pub(crate) fn dropped_file(
    drops: &mut MessageReader<FileDragAndDrop>,
) -> Option<std::path::PathBuf> {
    let first = drops.read().find_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    drops.clear();
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drifting_stick_is_at_rest_and_a_full_one_is_full() {
        assert_eq!(past_dead_zone(Vec2::new(0.12, -0.1)), Vec2::ZERO);
        assert!(past_dead_zone(Vec2::X).abs_diff_eq(Vec2::X, 1e-5));
    }
}
