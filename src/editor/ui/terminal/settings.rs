//! A terminal's numbers and words, and those of its hazards.

use bevy_egui::egui::{ComboBox, Label, Ui};
use labyrinth_editing::draft::terminal::ring_count;
use labyrinth_terminals::fairness::Role;
use labyrinth_terminals::{Field, HazardSpec, MAX_RINGS, MIN_RINGS, Slide, TerminalSpec, Value};

use super::super::widgets::{self, Grade, number, row};
use crate::game::ui::theme;

/// In a campaign the area has the name and the clue time. `roles` is empty until the check has found
/// what each hazard is for.
pub(super) fn show(ui: &mut Ui, spec: &mut TerminalSpec, roles: &[Role], in_campaign: bool) {
    let mut rings = ring_count(spec);
    widgets::stepper(ui, "Rings", &mut rings, MIN_RINGS..=MAX_RINGS);
    if rings != ring_count(spec) {
        spec.set_ring_count(rings);
    }
    row(ui, "Time limit", |ui| {
        ui.add(number(&mut spec.time_limit_s, 1.0..=600.0, " s"))
    });
    row(ui, "Name", |ui| widgets::line(ui, &mut spec.name, ""));
    let mut idea = spec.idea.clone().unwrap_or_default();
    ui.label("Idea");
    if widgets::paragraph(ui, &mut idea, "One sentence, offered as a hint").changed() {
        spec.idea = Some(idea.replace('\n', " ")).filter(|idea| !idea.trim().is_empty());
    }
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
            let mut index = 0;
            spec.hazards.retain_mut(|hazard| {
                let role = roles.get(index).copied();
                index += 1;
                !ui.push_id(index, |ui| edit_hazard(ui, hazard, role)).inner
            });
        });
    }
}

/// Gives whether it should go.
fn edit_hazard(ui: &mut Ui, hazard: &mut HazardSpec, role: Option<Role>) -> bool {
    let (kind, (ring, cell)) = (hazard.kind(), hazard.place());
    let name = format!(
        "{}: ring {ring}, cell {cell}",
        widgets::capital(kind.name())
    );
    let removed = row(ui, &name, |ui| {
        ui.small_button("✕").on_hover_text("Remove it").clicked()
    });
    // The line is always there, so that the fields below stay under the pointer.
    let (grade, words) = match role {
        Some(role) if role.matters() => (Grade::Good, role.to_string()),
        Some(role) => (Grade::Warned, role.to_string()),
        None => (Grade::Unknown, "not judged yet".into()),
    };
    ui.add(Label::new(grade.text(&words).small()).truncate());
    let fields = hazard.fields();
    if !fields.is_empty() {
        ui.horizontal_wrapped(|ui| fields.into_iter().for_each(|field| edit_field(ui, field)));
    }
    removed
}

/// A field goes by its name in the file.
fn edit_field(ui: &mut Ui, Field { name, about, value }: Field) {
    let prefix = format!("{name} ");
    match value {
        Value::Whole(value, range) => drop(
            ui.add(number(value, range, "").prefix(prefix))
                .on_hover_text(about),
        ),
        Value::Real(value, range) => {
            let speed = (range.end() - range.start()) / 400.0;
            ui.add(number(value, range, "").prefix(prefix).speed(speed))
                .on_hover_text(about);
        }
        Value::Slide(way) => {
            let menu = ComboBox::from_id_salt(name).selected_text(format!("{way:?}"));
            let menu = menu.show_ui(ui, |ui| {
                for other in Slide::ALL {
                    ui.selectable_value(way, other, format!("{other:?}"));
                }
            });
            menu.response.on_hover_text(about);
        }
        Value::Doors(doors) => doors.retain(|door| {
            let button = ui.small_button(format!("{name} {door} ✕"));
            !button
                .on_hover_text(format!("{about}. Click to unlink it"))
                .clicked()
        }),
    }
}
