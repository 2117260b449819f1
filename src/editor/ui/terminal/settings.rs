//! A terminal's numbers and words, and those of its hazards.

use bevy_egui::egui::Ui;
use labyrinth_editing::draft::terminal::{place_of, ring_count};
use labyrinth_terminals::{HazardSpec, MAX_RINGS, MIN_RINGS, TerminalSpec};

use super::super::widgets::{self, number, row};
use crate::game::ui::theme;

/// In a campaign the area has the name and the clue time.
pub(super) fn show(ui: &mut Ui, spec: &mut TerminalSpec, in_campaign: bool) {
    let mut rings = ring_count(spec);
    row(ui, "Rings", |ui| {
        widgets::stepper(ui, &mut rings, MIN_RINGS..=MAX_RINGS)
    });
    if rings != ring_count(spec) {
        spec.set_ring_count(rings);
    }
    row(ui, "Time limit", |ui| {
        ui.add(number(&mut spec.time_limit_s, 1.0..=600.0, " s"))
    });
    row(ui, "Name", |ui| widgets::line(ui, &mut spec.name, ""));
    widgets::fold(ui, "More settings", false, |ui| {
        row(ui, "Starting angle", |ui| {
            ui.add(number(&mut spec.start_angle_deg, -360.0..=360.0, "°").speed(1.0))
        });
        row(ui, "Clue time", |ui| {
            ui.add(number(&mut spec.clue_time_s, 1.0..=600.0, " s"))
        });
        if in_campaign {
            theme::aside(ui, "In a campaign, the area's clue time counts instead.");
        }
        widgets::excuse(
            ui,
            "It teaches, so shortcuts are allowed",
            &mut spec.teaching,
            "It shows how the lever works.",
        );
    });
    if !spec.hazards.is_empty() {
        widgets::fold(ui, "Hazards", true, |ui| {
            spec.hazards.retain_mut(|hazard| !edit_hazard(ui, hazard))
        });
    }
}

/// Gives whether it should go.
fn edit_hazard(ui: &mut Ui, hazard: &mut HazardSpec) -> bool {
    let (kind, ring, cell) = place_of(*hazard);
    let name = format!(
        "{}: ring {ring}, cell {cell}",
        widgets::capital(kind.name())
    );
    let removed = row(ui, &name, |ui| {
        ui.small_button("✕").on_hover_text("Remove it").clicked()
    });
    match hazard {
        HazardSpec::Rotor {
            span,
            blades,
            deg_per_s,
            ..
        } => {
            ui.horizontal(|ui| {
                ui.add(number(blades, 1..=24, "").prefix("blades "));
                ui.add(number(span, 1..=47, "").prefix("length "))
                    .on_hover_text("In cells");
                ui.add(number(deg_per_s, -229.0..=229.0, "°/s").speed(0.5))
                    .on_hover_text("Below zero is anticlockwise");
            });
        }
        HazardSpec::Switch { rate, .. } => {
            drop(ui.add(number(rate, 1.1..=4.0, " × the timer's speed").speed(0.01)))
        }
        HazardSpec::Hole { .. } | HazardSpec::AntiBall { .. } => {}
    }
    removed
}
