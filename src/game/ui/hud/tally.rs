//! A section's running figures, what the player carries, and what the guide says.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, Stroke},
};
use labyrinth_rules::{floor::SectionStatus, symbol::Symbol};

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
    if let Some(figures) = modes::look_in(stage.place()).scoreboard(section) {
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
    } else if stage.is_lone_section()
        || (section.status == SectionStatus::Underway
            && (tally.items.is_some() || tally.keys.is_some()))
    {
        theme::overlay(context, "tally", Align2::LEFT_TOP, [14.0, 10.0], |ui| {
            symbols(
                ui,
                &tally.to_string(),
                section.items.iter().map(|item| item.symbol()),
            );
        });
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
    if let Some(answer) = &section.guide_says {
        theme::overlay(
            context,
            "guide",
            Align2::CENTER_BOTTOM,
            [0.0, -96.0],
            |ui| theme::paragraph(ui, &answer.to_string(), theme::IVORY, 440.0),
        );
    }
    Ok(())
}

fn scoreboard(context: &egui::Context, figures: &Scoreboard) {
    theme::overlay(context, "score", Align2::RIGHT_TOP, [-12.0, 10.0], |ui| {
        let score = RichText::new(figures.score.to_string());
        ui.label(score.size(24.0).color(theme::BRASS));
        for line in &figures.lines {
            ui.label(line);
        }
        if let Some((share, words)) = figures.gauge {
            let bar = egui::ProgressBar::new(share).desired_width(130.0);
            ui.add(bar.corner_radius(2).text(words));
        }
    });
    if let Some(words) = figures.banner {
        theme::overlay(context, "banner", Align2::CENTER_TOP, [0.0, 60.0], |ui| {
            ui.label(RichText::new(words).heading().color(theme::BRASS));
        });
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
