//! Shows where a pursuer's sound comes from, with a mark on that side which grows as it nears, and
//! brings the dark down on a catch.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Stroke},
};

use crate::game::{
    modes,
    scene::camera::Framing,
    stage::{Eye, Stage, on_floor},
    ui::theme,
};

pub(super) fn darken(
    mut contexts: EguiContexts,
    stage: Res<Stage>,
    framing: Single<&Framing>,
) -> Result {
    if let Some(catch) = stage.catch.filter(|_| !framing.is_outside()) {
        let context = contexts.ctx_mut()?;
        let dark = egui::Color32::BLACK.gamma_multiply(catch.darkness());
        (context.layer_painter(egui::LayerId::background())).rect_filled(
            context.content_rect(),
            0.0,
            dark,
        );
    }
    Ok(())
}

pub(super) fn show(
    mut contexts: EguiContexts,
    stage: Res<Stage>,
    eye: Single<(&Transform, &Framing), With<Eye>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (Some(section), (eye, framing)) = (stage.section_here(), *eye) else {
        return Ok(());
    };
    if framing.is_outside() || stage.catch.is_some() {
        return Ok(());
    }
    let painter = context.layer_painter(egui::LayerId::background());
    let screen = context.content_rect();
    let right = eye.right().xz().normalize_or_zero();
    for (position, nearness) in modes::look_in(stage.place()).threats(&stage, section) {
        let offset = (on_floor(stage.place().spot(position)) - eye.translation).xz();
        let way = egui::vec2(offset.dot(right), offset.dot(right.perp())).normalized();
        let nearness = nearness.max(0.0);
        // One chevron when it is far, and up to four as it closes.
        for chevron in 0..=(nearness * 3.6) as u8 {
            let tip = screen.center() + way * (screen.height() * 0.42 - 13.0 * f32::from(chevron));
            let size = 10.0 + 14.0 * nearness;
            let points = vec![
                tip + (way.rot90() - way * 0.6) * size,
                tip,
                tip + (-way.rot90() - way * 0.6) * size,
            ];
            painter.line(points.clone(), Stroke::new(7.0, theme::WALNUT));
            painter.line(points, Stroke::new(4.0, theme::EMBER));
        }
    }
    Ok(())
}
