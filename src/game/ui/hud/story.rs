//! The story's words over the scene: a keepsake that was just found, and a stone that is looked at.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, Sense, Stroke},
};
use labyrinth_rules::run::Event;

use crate::game::{
    notices::reading_seconds,
    stage::{
        Eye, Happened, Stage, Viewpoint,
        inscription::{self, Stone},
    },
    ui::{paper, pictures::Pictures, theme},
};

const CARD_WIDTH: f32 = 210.0;
const DRAWING_SIDE: f32 = 130.0;

/// The card stays this long beyond its reading time, for its picture.
const LOOKING_S: f32 = 2.0;

/// A look that only sweeps across a stone brings up no words.
const DWELL_S: f32 = 0.4;
const SUBTITLE_WIDTH: f32 = 440.0;

/// The card that is on show.
pub(super) struct Card {
    area: usize,
    serial: u64,
    shown_s: f32,
    pictures: Pictures,
}

pub(super) fn show_keepsake(
    mut contexts: EguiContexts,
    mut news: MessageReader<Happened>,
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    mut shown: Local<Option<Card>>,
) -> Result {
    for Happened(event) in news.read() {
        if let Event::KeepsakeFound { area } = *event {
            *shown = Some(Card {
                area,
                serial: stage.serial(),
                shown_s: 0.0,
                pictures: default(),
            });
        }
    }
    let Some(card) = shown.as_mut().filter(|card| card.serial == stage.serial()) else {
        return Ok(());
    };
    card.shown_s += time.delta_secs().min(0.25);
    let keepsake = (stage.campaign.areas.get(card.area))
        .and_then(|area| area.keepsake.as_ref())
        .filter(|keepsake| card.shown_s < reading_seconds(&keepsake.line) + LOOKING_S)
        .filter(|_| stage.view.keepsakes.contains(&card.area));
    let Some(keepsake) = keepsake else {
        *shown = None;
        return Ok(());
    };
    let area = egui::Area::new("keepsake".into()).anchor(Align2::RIGHT_CENTER, [-22.0, 0.0]);
    let frame = egui::Frame::new()
        .fill(paper::PAPER)
        .stroke(Stroke::new(1.0, paper::FAINT_INK))
        .inner_margin(16);
    area.interactable(false)
        .fade_in(false)
        .show(contexts.ctx_mut()?, |ui| {
            frame.show(ui, |ui| {
                ui.set_width(CARD_WIDTH);
                ui.vertical_centered(|ui| {
                    let (drawing, _) =
                        ui.allocate_exact_size(egui::Vec2::splat(DRAWING_SIDE), Sense::hover());
                    card.pictures.prop(ui.painter(), drawing, &keepsake.prop);
                    ui.label(RichText::new(&keepsake.name).color(paper::RUBRIC));
                    let (rule, _) =
                        ui.allocate_exact_size(egui::vec2(CARD_WIDTH, 10.0), Sense::hover());
                    paper::flourish(ui.painter(), rule.center());
                    ui.label(
                        RichText::new(&keepsake.line)
                            .font(theme::italic(17.0))
                            .color(paper::BLUE_INK),
                    );
                });
            });
        });
    Ok(())
}

/// The stones of the place that the player is in.
#[derive(Default)]
pub(super) struct Gaze {
    /// The stage's serial and the place's index.
    place: Option<(u64, usize)>,
    stones: Vec<Stone>,
    held_s: f32,
}

/// Repeats an inscription in plain type while its stone is looked at, since cut letters can be too
/// small or too dim to read.
pub(super) fn subtitle_stone(
    mut contexts: EguiContexts,
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    viewpoint: Res<Viewpoint>,
    eye: Single<&Transform, With<Eye>>,
    mut gaze: Local<Gaze>,
) -> Result {
    let here = Some((stage.serial(), stage.view.place));
    if std::mem::replace(&mut gaze.place, here) != here {
        gaze.stones = inscription::stones_in(stage.place());
    }
    let look = Ray3d::new(eye.translation, eye.forward());
    let walking = viewpoint.working.is_none() && viewpoint.fixed.is_none() && !viewpoint.overhead;
    gaze.held_s = match walking && gaze.stones.iter().any(|stone| stone.is_read_by(look)) {
        true => gaze.held_s + time.delta_secs(),
        false => 0.0,
    };
    let words = &stage.campaign.areas[stage.place().area].inscription;
    if gaze.held_s > DWELL_S && !words.is_empty() {
        let context = contexts.ctx_mut()?;
        let width = SUBTITLE_WIDTH.min(context.content_rect().width() - 50.0);
        theme::overlay(
            context,
            "inscription",
            Align2::CENTER_BOTTOM,
            [0.0, -96.0],
            |ui| theme::paragraph(ui, words, theme::IVORY, width),
        );
    }
    Ok(())
}
