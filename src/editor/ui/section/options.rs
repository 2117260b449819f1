//! A section's mode, size and options.

use bevy_egui::egui::Ui;
use labyrinth_editing::draft::{Sketch, section as draft};
use labyrinth_rules::floor::Mark;
use labyrinth_rules::grid::MAX_SIDE;
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::section::SectionSpec;
use labyrinth_rules::symbol::Symbol;

use super::super::widgets;
use super::modes;

const SMALLEST_SIDE: i32 = 3;

pub(super) fn show(ui: &mut Ui, spec: &mut SectionSpec, sketch: &Sketch) {
    let mut mode = spec.mode;
    widgets::choice(ui, "Mode", &mut mode, &ModeKind::ALL, |mode| {
        widgets::capital(&mode.name().replace('-', " "))
    });
    draft::set_mode(spec, mode);

    if let Some((columns, rows)) = widgets::new_size(ui, &sketch.grid, SMALLEST_SIDE..=MAX_SIDE) {
        draft::resize(spec, columns, rows);
    }

    ui.push_id("mode", |ui| {
        modes::page_of(spec.mode).options(ui, spec);
        let laid: Vec<_> = sketch
            .marks()
            .filter_map(|(_, mark)| match mark {
                Mark::Plate(symbol) => Some(symbol),
                _ => None,
            })
            .collect();
        if !laid.is_empty() || !spec.plate_order.is_empty() {
            symbols(ui, "Order of the plates", &mut spec.plate_order, &laid);
        }
    });
}

/// A sequence of symbols: a click takes one out, and the menu adds one of `offered` at the end.
pub(in super::super) fn symbols(
    ui: &mut Ui,
    name: &str,
    order: &mut Vec<Symbol>,
    offered: &[Symbol],
) {
    ui.label(name);
    ui.horizontal_wrapped(|ui| {
        order.retain(|symbol| {
            !ui.button(symbol.name())
                .on_hover_text("Take it out")
                .clicked()
        });
        ui.menu_button("+", |ui| {
            order.extend(
                offered
                    .iter()
                    .filter(|symbol| ui.button(symbol.name()).clicked()),
            )
        });
    });
}
