//! The areas in their order, to choose, add, remove and move.

use bevy_egui::egui::{Button, Ui, vec2};
use labyrinth_editing::draft;
use labyrinth_rules::campaign::MAX_AREAS;
use labyrinth_terminals::TerminalSpec;

use super::super::widgets::{self, Grade};
use super::super::{Desk, Page, court, section, terminal};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    widgets::tools(ui, "areas", |ui| {
        widgets::heading(ui, "Areas");
        buttons(ui, desk);
        for (index, area) in desk.project.areas().iter().enumerate() {
            let grade = area_grade(desk, index);
            let name = grade.text(&format!("{}. {}", index + 1, area.name));
            let entry =
                Button::selectable(index == desk.area, (name, bevy_egui::egui::Atom::grow()))
                    .truncate();
            let entry = ui.add(entry.min_size(vec2(ui.available_width(), 0.0)));
            if entry.double_clicked() && index == desk.area {
                desk.page = Page::Area;
            } else if entry.clicked() {
                desk.area = index;
            }
        }
    });
}

pub(super) fn area_grade(desk: &Desk, area: usize) -> Grade {
    let section = section::grade(desk.reviews.current(area));
    terminal_grade(desk, area)
        .max(section)
        .max(court::grade(desk, area))
}

pub(super) fn terminal_grade(desk: &Desk, area: usize) -> Grade {
    desk.project
        .piece::<TerminalSpec>(area)
        .map_or(Grade::Bad, |spec| {
            terminal::grade(desk.verdicts.standing(spec))
        })
}

fn buttons(ui: &mut Ui, desk: &mut Desk) {
    let mut chosen = desk.area;
    super::edit(desk, |campaign, _| {
        let areas = &mut campaign.areas;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut button = |words, about, enabled| {
                ui.add_enabled(enabled, Button::new(words))
                    .on_hover_text(about)
                    .clicked()
            };
            if button(
                "Add",
                "A new area, after the chosen one",
                areas.len() < MAX_AREAS,
            ) {
                chosen = (chosen + 1).min(areas.len());
                areas.insert(chosen, draft::campaign::area(areas));
            }
            if button("↑", "Earlier", chosen > 0) {
                areas.swap(chosen, chosen - 1);
                chosen -= 1;
            }
            if button("↓", "Later", chosen + 1 < areas.len()) {
                areas.swap(chosen, chosen + 1);
                chosen += 1;
            }
            if button("✕", "Remove the chosen area", areas.len() > 1) {
                areas.remove(chosen);
                chosen = chosen.min(areas.len() - 1);
            }
        });
    });
    desk.area = chosen;
}
