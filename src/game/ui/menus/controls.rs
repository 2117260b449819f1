//! The board on which keys and buttons are rebound.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::row;
use crate::game::{
    play::button_name,
    settings::{Action, Bindings, Settings},
    ui::theme::{self, followed},
};

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Key,
    SecondKey,
    Button,
}

#[derive(Resource, Default)]
pub struct Rebinding {
    /// The binding that the next press will become.
    waiting: Option<(Action, Column)>,
    /// This frame's press has become a binding, and must do nothing else.
    spent: bool,
}

impl Rebinding {
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some() || self.spent
    }
}

pub(super) fn capture(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    pads: Query<&Gamepad>,
    mut rebinding: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
) {
    rebinding.spent = false;
    let Some((action, column)) = rebinding.waiting else {
        return;
    };
    let key = keys.get_just_pressed().next().copied();
    let button = pads
        .iter()
        .find_map(|pad| pad.get_just_pressed().next().copied());
    let mut binding = settings.bindings.of(action);
    let clearing = key == Some(KeyCode::Delete);
    match column {
        _ if key.is_none() && button.is_none() && !mouse.just_pressed(MouseButton::Left) => return,
        _ if key == Some(KeyCode::Escape) && action != Action::Pause => {}
        Column::Key if key.is_some() => binding.key = key.filter(|_| !clearing),
        Column::SecondKey if key.is_some() => binding.second_key = key.filter(|_| !clearing),
        Column::Button if button.is_some() || clearing => binding.button = button,
        // A press on the other kind of device calls it off.
        _ => {}
    }
    if binding != settings.bindings.of(action) {
        settings.bindings.set(action, binding);
    }
    *rebinding = Rebinding {
        waiting: None,
        spent: true,
    };
}

pub(super) fn board(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Rebinding) {
    super::settings::feel(ui, settings);
    theme::aside(
        ui,
        "Choose a binding, then press its new key or button. Delete clears it, and Esc leaves it.",
    );
    for action in Action::ALL {
        let binding = settings.bindings.of(action);
        row(ui, action.name(), |ui| {
            for (column, name) in [
                (Column::Key, binding.key.map(|key| settings.keycap(key))),
                (
                    Column::SecondKey,
                    binding.second_key.map(|key| settings.keycap(key)),
                ),
                (Column::Button, binding.button.map(button_name)),
            ] {
                let words = if rebinding.waiting == Some((action, column)) {
                    "Press…"
                } else {
                    name.as_deref().unwrap_or("–")
                };
                if followed(ui.add_sized([108.0, 24.0], egui::Button::new(words))).clicked()
                    && !rebinding.spent
                {
                    rebinding.waiting = Some((action, column));
                }
            }
        });
        if let Some(other) = settings.bindings.conflict(action) {
            ui.colored_label(
                theme::EMBER,
                format!("⚠ Shares a key with “{}”", other.name()),
            );
        }
    }
    if theme::choice(ui, "Restore the usual keys") {
        settings.bindings = Bindings::default();
    }
}
