//! On a touch screen, the prompts are buttons, and a gauge shows the lever.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, FontId, LayerId, Order, Painter, Pos2, Sense, Stroke, Ui, pos2, vec2},
};

use crate::game::{
    play::{AtPuzzle, Fingers, Hint, Offers, PlayerInput},
    settings::Action,
    stage::Stage,
    ui::theme,
};

/// Room for a thumb.
const BUTTON_SIZE: egui::Vec2 = vec2(96.0, 48.0);
const GAUGE_SIZE: egui::Vec2 = vec2(160.0, 30.0);
const MARGIN: f32 = 10.0;
const GAP: f32 = 8.0;

/// How much of the bottom left corner the gauge takes.
pub(super) const CORNER_HEIGHT: f32 = 76.0;

pub(super) fn show(
    mut contexts: EguiContexts,
    (offers, player, stage): (Res<Offers>, Res<PlayerInput>, Res<Stage>),
    at_puzzle: Option<Res<AtPuzzle>>,
    mut fingers: ResMut<Fingers>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut deeds: Vec<_> = (offers.0.iter().map(|offer| (offer.action, offer.words))).collect();
    deeds.extend(
        match at_puzzle.map(|at| at.puzzle.idea.as_ref().map_or(Hint::Withheld, |_| at.hint)) {
            Some(Hint::Offered) => Some((Action::Hint, "A hint")),
            Some(Hint::Shown) => Some((Action::Hint, "Hide the hint")),
            Some(Hint::Withheld) => None,
            None if stage.view.carried && player.overhead => Some((Action::Overhead, "Own eyes")),
            None if stage.view.carried => Some((Action::Overhead, "Overhead")),
            None => stage.is_lone_section().then_some((Action::Map, "Map")),
        },
    );
    // At the bottom, so that it never moves and lies over no notice.
    deeds.push((Action::Pause, "Pause"));
    let painter = context.layer_painter(LayerId::new(Order::Middle, "touch".into()));
    let mut corner = context.content_rect().right_bottom() - vec2(MARGIN, MARGIN);
    for (action, words) in deeds.into_iter().rev() {
        let rect = button(&painter, corner, words);
        corner.y = rect.top() - GAP;
        let rect = rect.expand(GAP / 2.0) * context.zoom_factor();
        let rect = Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y);
        fingers.buttons.push((rect, action));
    }
    let corner = [MARGIN, -MARGIN];
    if player.working.is_some() {
        theme::overlay(context, "gauge", Align2::LEFT_BOTTOM, corner, |ui| {
            gauge(ui, fingers.stick().x.clamp(-1.0, 1.0));
            ui.small("Drag anywhere to turn");
        });
    } else if stage.view.tick.seconds() < super::prompts::INTRODUCTION_SECONDS {
        theme::overlay(context, "thumbs", Align2::LEFT_BOTTOM, corner, |ui| {
            ui.small("Left thumb: move\nRight thumb: look");
        });
    }
    Ok(())
}

/// It is only drawn here. [`Fingers`] presses it, since egui follows one finger alone.
fn button(painter: &Painter, right_bottom: Pos2, words: &str) -> egui::Rect {
    let words = painter.layout_no_wrap(words.into(), FontId::proportional(17.0), theme::IVORY);
    let size = BUTTON_SIZE.max(words.size() + vec2(24.0, 0.0));
    let rect = Align2::RIGHT_BOTTOM.anchor_size(right_bottom, size);
    let fill = theme::WALNUT.gamma_multiply(0.95);
    painter.rect(
        rect,
        6,
        fill,
        Stroke::new(1.5, theme::BRASS),
        egui::StrokeKind::Inside,
    );
    painter.galley(rect.center() - words.size() / 2.0, words, theme::IVORY);
    rect
}

fn gauge(ui: &mut Ui, lever: f32) {
    let (rect, _) = ui.allocate_exact_size(GAUGE_SIZE, Sense::hover());
    let (painter, track) = (ui.painter(), rect.shrink2(vec2(32.0, 0.0)));
    let font = FontId::proportional(20.0);
    painter.text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        "↺",
        font.clone(),
        theme::BRASS,
    );
    painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        "↻",
        font,
        theme::BRASS,
    );
    painter.hline(
        track.x_range(),
        track.center().y,
        Stroke::new(3.0, theme::TARNISH),
    );
    let knob = pos2(
        track.center().x + lever * track.width() / 2.0,
        track.center().y,
    );
    painter.circle(knob, 10.0, theme::BRASS, Stroke::new(1.5, theme::IVORY));
}
