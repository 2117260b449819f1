//! Controls for what a court may leave out: a name from the library, or a length.

use std::ops::RangeInclusive;

use bevy_egui::egui::{ComboBox, Ui};
use labyrinth_rules::court::{LibraryName, Shelf};

use super::super::widgets::{self, row};
use crate::content;

/// One of the library's names, or none. `unsaid` is what none means.
pub(super) fn name(
    ui: &mut Ui,
    words: &str,
    shelf: Shelf,
    value: &mut Option<LibraryName>,
    unsaid: &str,
) {
    row(ui, words, |ui| {
        let shown = value.as_ref().map_or(unsaid, |name| &name.0).to_owned();
        let chooser = ComboBox::from_id_salt(words)
            .width(150.0)
            .height(320.0)
            .truncate();
        chooser.selected_text(shown).show_ui(ui, |ui| {
            ui.selectable_value(value, None, unsaid);
            for name in content::library_names().names(shelf) {
                ui.selectable_value(value, Some(name.clone()), &name.0);
            }
        });
    });
}

/// A box to tick, and then a number that starts at `usual`.
pub(super) fn optional(
    ui: &mut Ui,
    words: &str,
    value: &mut Option<f32>,
    (usual, range, unit): (f32, RangeInclusive<f32>, &'static str),
) {
    row(ui, words, |ui| {
        let mut given = value.is_some();
        if ui.checkbox(&mut given, "").changed() {
            *value = given.then_some(usual);
        }
        if let Some(value) = value {
            ui.add(widgets::number(value, range, unit));
        }
    });
}

pub(super) fn number(
    ui: &mut Ui,
    words: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
    unit: &'static str,
) {
    let speed = if unit == "°" { 1.0 } else { 0.05 };
    row(ui, words, |ui| {
        ui.add(widgets::number(value, range, unit).speed(speed))
    });
}
