//! What the player carries, and the running figures of a section played alone. A campaign shows no
//! count of time, moves or points, which would lie over its story.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, Stroke},
};
use labyrinth_rules::{
    floor::{SectionStatus, Setting},
    symbol::Symbol,
};

use crate::game::{
    modes::{self, Scoreboard},
    stage::{Eye, Stage, on_ground},
    ui::theme,
};

pub(super) fn show(
    mut contexts: EguiContexts,
    stage: Res<Stage>,
    eye: Single<(&Camera, &GlobalTransform), With<Eye>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(rescue) = stage
        .view
        .rescue
        .as_ref()
        .filter(|rescue| !rescue.plate_order.is_empty())
    {
        theme::overlay(
            context,
            "plate order",
            Align2::CENTER_TOP,
            [0.0, 10.0],
            |ui| symbols(ui, "The plates:", rescue.plate_order.iter().copied()),
        );
    }
    let Some(section) = stage.section_here() else {
        return Ok(());
    };
    let tally = &section.tally;
    let setting = match stage.is_lone_section() {
        true => Setting::Alone,
        false => Setting::Campaign,
    };
    if let Some(figures) = modes::look_in(stage.place()).scoreboard(section, setting) {
        if stage.view.carried {
            scoreboard(context, &figures);
        }
        for (at, points) in figures.won {
            let place = on_ground(stage.layout(), stage.place().spot(at)) + Vec3::Y * 1.4;
            if let Ok(point) = eye.0.world_to_viewport(eye.1, place) {
                let point = egui::pos2(point.x, point.y) / context.zoom_factor();
                let painter = context.layer_painter(egui::LayerId::background());
                painter.text(
                    point,
                    Align2::CENTER_CENTER,
                    points,
                    egui::FontId::proportional(20.0),
                    theme::IVORY,
                );
            }
        }
    } else {
        let underway = section.status == SectionStatus::Underway;
        let items = section.items.iter().map(|item| item.symbol());
        let (anchor, offset) = (Align2::LEFT_TOP, [14.0, 10.0]);
        if setting == Setting::Alone {
            theme::overlay(context, "tally", anchor, offset, |ui| {
                symbols(ui, &tally.to_string(), items)
            });
        } else if let Some((held @ 1.., all)) = tally.keys.filter(|_| underway) {
            theme::overlay(context, "key ring", anchor, offset, |ui| {
                key_ring(ui, held, all)
            });
        } else if underway && !section.items.is_empty() {
            theme::overlay(context, "items", anchor, offset, |ui| {
                symbols(ui, "Found:", items)
            });
        }
    }
    if !section.plates_stepped.is_empty() {
        theme::overlay(
            context,
            "stepped",
            Align2::CENTER_BOTTOM,
            [0.0, -96.0],
            |ui| symbols(ui, "Stepped:", section.plates_stepped.iter().copied()),
        );
    }
    Ok(())
}

fn scoreboard(context: &egui::Context, figures: &Scoreboard) {
    if figures.score.is_some() || figures.lines.len() + figures.gauges.len() > 0 {
        theme::overlay(context, "score", Align2::RIGHT_TOP, [-12.0, 10.0], |ui| {
            if let Some(score) = figures.score {
                ui.label(
                    RichText::new(score.to_string())
                        .size(24.0)
                        .color(theme::BRASS),
                );
            }
            for line in &figures.lines {
                ui.label(line);
            }
            for &(share, words) in &figures.gauges {
                let bar = egui::ProgressBar::new(share).desired_width(130.0);
                ui.add(bar.corner_radius(2).text(words));
            }
        });
    }
    if let Some(words) = figures.banner {
        theme::overlay(context, "banner", Align2::CENTER_TOP, [0.0, 60.0], |ui| {
            ui.label(RichText::new(words).heading().color(theme::BRASS));
        });
    }
}

/// A key for each that is held, and an empty hook for each that is not.
fn key_ring(ui: &mut egui::Ui, held: u32, all: u32) {
    const PITCH: f32 = 17.0;
    let (rect, _) =
        ui.allocate_exact_size(egui::vec2(PITCH * all as f32, 26.0), egui::Sense::hover());
    let (painter, brass) = (ui.painter(), Stroke::new(2.0, theme::BRASS));
    for index in 0..all {
        let at = |x, y| rect.left_top() + egui::vec2(PITCH * (index as f32 + 0.5) + x, y);
        if index < held {
            painter.circle_stroke(at(0.0, 6.0), 4.0, brass);
            painter.line(vec![at(0.0, 10.0), at(0.0, 24.0), at(5.0, 24.0)], brass);
            painter.line_segment([at(0.0, 19.0), at(4.0, 19.0)], brass);
        } else {
            painter.circle_filled(at(0.0, 6.0), 2.0, theme::BRASS.gamma_multiply(0.5));
        }
    }
}

fn symbols(ui: &mut egui::Ui, words: &str, shapes: impl Iterator<Item = Symbol>) {
    ui.horizontal(|ui| {
        ui.label(words);
        for shape in shapes {
            let (rect, _) = ui.allocate_exact_size(egui::vec2(24.0, 24.0), egui::Sense::hover());
            let points = shape
                .outline()
                .into_iter()
                .map(|[x, y]| rect.center() + egui::vec2(x, -y) * 11.0)
                .collect();
            ui.painter().add(egui::Shape::closed_line(
                points,
                Stroke::new(2.0, theme::BRASS),
            ));
        }
    });
}
