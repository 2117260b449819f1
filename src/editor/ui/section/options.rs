//! A section's mode, size and options.

use bevy_egui::egui::Ui;
use labyrinth_editing::draft::{Sketch, section as draft};
use labyrinth_rules::grid::MAX_SIDE;
use labyrinth_rules::modes::maze_chase::{Config, Goal, Levels};
use labyrinth_rules::modes::{Chase, ModeKind};
use labyrinth_rules::section::{Mark, SectionSpec};
use labyrinth_rules::symbol::Symbol;

use super::super::widgets::{self, number, row};
use crate::game::ui::theme;

const SMALLEST_SIDE: i32 = 3;

pub(super) fn show(ui: &mut Ui, spec: &mut SectionSpec, sketch: &Sketch) {
    let mut mode = spec.mode;
    widgets::choice(ui, "Mode", &mut mode, &ModeKind::ALL, |mode| {
        widgets::capital(&mode.name().replace('-', " "))
    });
    draft::set_mode(spec, mode);

    let size = (sketch.grid.columns(), sketch.grid.rows());
    let (mut columns, mut rows) = size;
    row(ui, "Columns", |ui| {
        widgets::stepper(ui, &mut columns, SMALLEST_SIDE..=MAX_SIDE)
    });
    row(ui, "Rows", |ui| {
        widgets::stepper(ui, &mut rows, SMALLEST_SIDE..=MAX_SIDE)
    });
    if (columns, rows) != size {
        draft::resize(spec, columns, rows);
    }

    ui.push_id("mode", |ui| {
        if spec.mode == ModeKind::Chase {
            let usual = Chase::default();
            or_usual(
                ui,
                "The chaser comes at",
                &mut spec.chase_point,
                usual.point,
                Chase::POINTS,
                " % of the way",
            );
            or_usual(
                ui,
                "Its speed",
                &mut spec.chase_speed,
                usual.speed,
                Chase::SPEEDS,
                " of 5",
            );
        }
        if let Some(config) = &mut spec.maze_chase {
            widgets::fold(ui, "The game", false, |ui| maze_chase(ui, config));
        }
        let laid: Vec<_> = sketch
            .marks()
            .filter_map(|(_, mark)| {
                if let Mark::Plate(symbol) = mark {
                    Some(symbol)
                } else {
                    None
                }
            })
            .collect();
        if !laid.is_empty() || !spec.plate_order.is_empty() {
            symbols(ui, "Order of the plates", &mut spec.plate_order, &laid);
        }
    });
}

/// A field that the file leaves out until it is changed.
fn or_usual<N: bevy_egui::egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    typed: &mut Option<N>,
    usual: N,
    range: std::ops::RangeInclusive<N>,
    unit: &'static str,
) {
    let mut value = typed.unwrap_or(usual);
    if row(ui, name, |ui| ui.add(number(&mut value, range, unit))).changed() {
        *typed = Some(value);
    }
}

fn maze_chase(ui: &mut Ui, config: &mut Config) {
    widgets::choice(
        ui,
        "Goal",
        &mut config.goal,
        &[Goal::Clear, Goal::Score],
        |goal| {
            (if goal == Goal::Clear {
                "Clear the board"
            } else {
                "Reach a score"
            })
            .into()
        },
    );
    if config.goal == Goal::Score {
        row(ui, "Score", |ui| {
            ui.add(number(&mut config.target_score, 10..=1_000_000, "").speed(10))
        });
    }
    row(ui, "Lives", |ui| {
        widgets::stepper(ui, &mut config.lives, 1..=99)
    });
    row(ui, "First level", |ui| {
        widgets::stepper(ui, &mut config.level, 1..=255)
    });
    if config.levels == Levels::default() {
        let (usual, tuning) = (config.tuning.settings(), &mut config.tuning);
        or_usual(
            ui,
            "Player's speed",
            &mut tuning.player_speed,
            usual.player_speed,
            1.0..=20.0,
            " tiles/s",
        );
        or_usual(
            ui,
            "Pursuers' speed",
            &mut tuning.ghost_speed,
            usual.ghost_speed,
            1.0..=20.0,
            " tiles/s",
        );
        or_usual(
            ui,
            "Fright lasts",
            &mut tuning.frightened_seconds,
            usual.frightened_seconds,
            0.0..=60.0,
            " s",
        );
    } else {
        theme::aside(ui, "Speeds come from this board's table of levels.");
        if ui.button("Drop the table, and set them here").clicked() {
            config.levels = Levels::default();
        }
    }
    theme::aside(
        ui,
        "The file can set much more: the house, level tables, scores and timings.",
    );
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
