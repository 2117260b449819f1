//! One area's name, theme, court, terminal, section and clues.

use bevy_egui::egui::Ui;
use labyrinth_editing::draft::{self, court::Side};
use labyrinth_editing::project::{Piece, PieceError, Project};
use labyrinth_rules::campaign::Part;
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::kind::Kind;
use labyrinth_rules::layout::Theme;
use labyrinth_rules::section::SectionSpec;
use labyrinth_terminals::TerminalSpec;

use super::super::dialogs::Purpose;
use super::super::widgets::{self, Grade, row};
use super::super::{Desk, Page, chrome, court, section};
use super::{clues, edit, list};
use crate::editor::RealDisk;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let index = desk.area;
    edit(desk, |campaign, _| {
        let area = &mut campaign.areas[index];
        row(ui, "Name", |ui| widgets::line(ui, &mut area.name, ""));
        row(ui, "Inscription", |ui| {
            widgets::line(ui, &mut area.inscription, "Words to greet the player")
        });
        widgets::choice(ui, "Theme", &mut area.theme, &Theme::ALL, |theme| {
            format!("{theme:?}")
        });
        let usual = if campaign.hold {
            "As usual: works"
        } else {
            "As usual: off"
        };
        widgets::choice(
            ui,
            "Hold button",
            &mut area.hold,
            &[None, Some(true), Some(false)],
            |hold| {
                hold.map_or(usual, |works| if works { "Works" } else { "Off" })
                    .into()
            },
        );
    });
    let size = match desk.project.piece::<CourtSpec>(index) {
        Err(PieceError::Absent(_)) => Ok("a plain room".to_owned()),
        found => found.map(|spec| {
            let (rows, first) = (spec.before.rows.len(), spec.before.rows.first());
            format!(
                "{} by {rows} squares",
                first.map_or(0, |row| row.chars().count())
            )
        }),
    };
    part(
        ui,
        desk,
        Kind::Court,
        court::grade(desk, index),
        size,
        draft::court::starter,
    );
    let rings = desk
        .project
        .piece::<TerminalSpec>(index)
        .map(|spec| format!("{} rings", spec.rings.len()));
    part(
        ui,
        desk,
        Kind::Terminal,
        list::terminal_grade(desk, index),
        rings,
        draft::terminal::starter,
    );
    let mode = desk
        .project
        .piece::<SectionSpec>(index)
        .map(|spec| spec.mode.name().replace('-', " "));
    let seed = desk.project.revision();
    part(
        ui,
        desk,
        Kind::Section,
        section::grade(desk.reviews.current(index)),
        mode,
        || draft::campaign::section(seed),
    );

    edit(desk, |campaign, desk| {
        let area = &mut campaign.areas[index];
        let order = desk
            .project
            .piece::<SectionSpec>(index)
            .map_or(&[][..], |section| &section.plate_order);
        clues::list(ui, &mut area.clues, order);
        ui.separator();
        let usual_s = desk
            .reviews
            .newest(index)
            .and_then(|report| report.clue_time_s);
        row(ui, "Clue time", |ui| {
            let mut automatic = area.clue_time_s.is_none();
            if ui
                .checkbox(&mut automatic, "By what there is to remember")
                .changed()
            {
                area.clue_time_s = (!automatic).then_some(usual_s.unwrap_or(FALLBACK_CLUE_TIME_S));
            }
            if let Some(seconds) = &mut area.clue_time_s {
                ui.add(widgets::number(seconds, 1.0..=600.0, " s"));
            }
        });
        widgets::excuse(
            ui,
            "It teaches, so the Ball Key may be easy to find",
            &mut area.teaching,
            "It shows how clues work.",
        );
    });
}

/// For a clue that cannot be worked out yet.
const FALLBACK_CLUE_TIME_S: f32 = 20.0;

/// The row for the court, the terminal or the section: how it stands, and the ways to get another.
fn part<P: Piece>(
    ui: &mut Ui,
    desk: &mut Desk,
    kind: Kind,
    grade: Grade,
    summary: Result<String, PieceError>,
    fresh: impl Fn() -> P,
) {
    let area = desk.area;
    row(ui, &widgets::capital(kind.name()), |ui| {
        ui.menu_button("Replace", |ui| {
            if ui.button("With a new one").clicked() {
                desk.project.set_part(area, Part::Inline(fresh()));
            }
            let built_in = ui
                .menu_button("With a built-in one", |ui| chrome::built_in(ui, kind))
                .inner
                .flatten();
            if let Some(other) = built_in.and_then(|name| Project::built_in(&RealDisk, &name)) {
                desk.project
                    .adopt::<P>(area, &other)
                    .unwrap_or_else(|cause| desk.refuse(cause));
            }
            if ui.button("With a file…").clicked() {
                desk.browse(Purpose::Part(kind));
            }
            if desk.project.file_of::<P>(area).is_some()
                && ui.button("With a copy inside the campaign").clicked()
            {
                desk.project.write_in_place::<P>(area);
            }
            if kind == Kind::Court && ui.button("With a plain room").clicked() {
                edit(desk, |campaign, _| campaign.areas[area].court = None);
            }
        });
        if ui.button("Edit").clicked() {
            desk.page = match kind {
                Kind::Terminal => Page::Terminal,
                Kind::Section => Page::Section,
                Kind::Court => Page::Court(Side::Before),
                Kind::Campaign => Page::Campaign,
            };
        }
        let file = desk
            .project
            .file_of::<P>(area)
            .map(|name| format!(", in {name}"))
            .unwrap_or_default();
        let words = summary.map_or_else(|cause| cause.to_string(), |summary| summary + &file);
        ui.add(bevy_egui::egui::Label::new(grade.text(&words)).truncate());
    });
}
