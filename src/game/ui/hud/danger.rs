//! Shows what a pursuer's sound tells: a mark on the side that it comes from, which grows as it nears.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Stroke},
};
use labyrinth_rules::modes::maze_chase::{GhostPhase, Status};

use crate::game::{
    scene::camera::Framing,
    stage::{Eye, Stage, on_floor},
    ui::theme,
};

/// A pursuer further behind than this gets the smallest mark.
const FAR_SQUARES: f32 = 14.0;

/// A hall has many pursuers, so only the near ones are marked.
const HALL_SQUARES: f32 = 6.0;

pub(super) fn show(
    mut contexts: EguiContexts,
    stage: Res<Stage>,
    eye: Single<(&Transform, &Framing), With<Eye>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (Some(section), (eye, framing)) = (stage.section_here(), *eye) else {
        return Ok(());
    };
    if framing.is_outside() {
        return Ok(());
    }
    let hunting = section
        .pursuers
        .iter()
        .filter(|pursuer| pursuer.awake)
        .map(|pursuer| {
            (
                pursuer.position,
                1.0 - pursuer
                    .steps_behind
                    .map_or(1.0, |steps| steps as f32 / FAR_SQUARES),
            )
        });
    let hall = section
        .maze_chase
        .iter()
        .filter(|hall| stage.view.carried && hall.status == Status::Playing)
        .flat_map(|hall| {
            let roaming = hall
                .ghosts
                .iter()
                .filter(|ghost| ghost.phase == GhostPhase::Roaming && !ghost.frightened);
            roaming
                .map(|ghost| {
                    (
                        ghost.position,
                        1.0 - ghost.position.distance(hall.player.position) / HALL_SQUARES,
                    )
                })
                .filter(|(_, near)| *near > 0.0)
        });

    let (painter, screen) = (
        context.layer_painter(egui::LayerId::background()),
        context.content_rect(),
    );
    let right = eye.right().xz().normalize_or_zero();
    for (position, nearness) in hunting.chain(hall) {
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
