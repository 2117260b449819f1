//! An area's clues, and the back of its panel as a player will see it.

use bevy_egui::egui::{Button, ColorImage, Sense, TextureHandle, TextureOptions, Ui, Vec2};
use labyrinth_rules::clue::ClueSpec;
use labyrinth_rules::symbol::Symbol;

use super::super::widgets::{self, Grade};
use super::super::{Desk, section, terminal};
use crate::game::ui::{pictures, theme};
use crate::jobs::Latest;

const FACE_PX: u32 = 600;

pub(super) fn list(ui: &mut Ui, clues: &mut Vec<ClueSpec>, plate_order: &[Symbol]) {
    ui.separator();
    ui.horizontal(|ui| {
        widgets::heading(ui, "Clues");
        ui.menu_button("Add a clue", |ui| {
            let riddle = ClueSpec::Riddle {
                lines: vec![String::new()],
                answer: plate_order.to_vec(),
            };
            for clue in [
                ClueSpec::Map,
                ClueSpec::Fragment,
                ClueSpec::Directions,
                ClueSpec::Words(String::new()),
                ClueSpec::Plates,
                riddle,
                ClueSpec::Lore(String::new()),
            ] {
                if ui.button(title(&clue)).clicked() {
                    clues.push(clue);
                }
            }
        });
    });
    let (mut removed, mut raised) = (None, None);
    for (index, clue) in clues.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            widgets::row(ui, &title(clue), |ui| {
                removed = removed.or(ui
                    .button("✕")
                    .on_hover_text("Remove it")
                    .clicked()
                    .then_some(index));
                raised = raised.or(ui
                    .add_enabled(index > 0, Button::new("↑"))
                    .on_hover_text("Higher on the panel")
                    .clicked()
                    .then_some(index));
            });
            words(ui, clue, plate_order);
        });
    }
    if let Some(index) = raised {
        clues.swap(index, index - 1);
    } else if let Some(index) = removed {
        clues.remove(index);
    }
}

fn title(clue: &ClueSpec) -> String {
    let about = match clue {
        ClueSpec::Map => "the section, with the Ball Key",
        ClueSpec::Fragment => "the squares around the Ball Key",
        ClueSpec::Directions => "the turn at each junction",
        ClueSpec::Words(_) => "the way, as you would tell it",
        ClueSpec::Plates => "the order to step on them",
        ClueSpec::Riddle { .. } => "the plates' order, in words",
        ClueSpec::Lore(_) => "story, also kept in the journal",
    };
    format!("{}: {about}", widgets::capital(clue.name()))
}

fn words(ui: &mut Ui, clue: &mut ClueSpec, plate_order: &[Symbol]) {
    match clue {
        ClueSpec::Words(text) | ClueSpec::Lore(text) => {
            drop(widgets::paragraph(ui, text, "A line or two"))
        }
        ClueSpec::Riddle { lines, answer } => {
            let mut text = lines.join("\n");
            if widgets::paragraph(ui, &mut text, "A line for each plate").changed() {
                *lines = text.split('\n').map(str::to_owned).collect();
            }
            section::symbols(
                ui,
                "Its answer, which the player never sees",
                answer,
                &Symbol::ALL,
            );
            if answer != plate_order
                && !plate_order.is_empty()
                && ui.button("Use the plates' order").clicked()
            {
                *answer = plate_order.to_vec();
            }
        }
        _ => {}
    }
}

#[derive(Default)]
pub(super) struct Face {
    engraving: Latest<String, Option<ColorImage>>,
    texture: Option<TextureHandle>,
}

impl Face {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk) {
        let report = desk.reviews.newest(desk.area);
        let svg = report.and_then(|report| report.clue_svg.as_ref());
        if svg.is_some_and(|svg| self.engraving.follow(svg, |svg| engrave(&svg))) {
            let image = self.engraving.newest().cloned().flatten();
            self.texture =
                image.map(|image| ui.ctx().load_texture("clue", image, TextureOptions::LINEAR));
        }
        ui.add_space(4.0);
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(ui.available_width()), Sense::hover());
        ui.painter().circle(
            rect.center(),
            rect.width() / 2.0 - 1.0,
            theme::BRASS,
            (2.0, theme::TARNISH),
        );
        if let Some(texture) = svg.and(self.texture.as_ref()) {
            pictures::fill(ui.painter(), rect, texture);
        }
        if let Some(seconds) = report.and_then(|report| report.clue_time_s) {
            ui.vertical_centered(|ui| {
                theme::aside(
                    ui,
                    format!("The player has {seconds:.0} s to remember this."),
                )
            });
        }
        ui.label(super::list::area_grade(desk, desk.area).headline("Fair"));
        report.map(|report| widgets::findings(ui, &report.findings));
        let own = desk
            .project
            .piece(desk.area)
            .map(|spec| terminal::findings(desk.verdicts.standing(spec)));
        if let Some(error) = own.unwrap_or_default().errors.first() {
            ui.label(
                Grade::Bad
                    .text(&format!("Its terminal is not fair yet: {}.", error.message))
                    .small(),
            );
        }
    }
}

fn engrave(svg: &str) -> Option<ColorImage> {
    pictures::render(svg, FACE_PX).ok()
}
