//! Draws, from overhead, the path walked beside the shortest one.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, Stroke},
};
use labyrinth_research::measures::MarkKind;
use labyrinth_rules::{
    grid::Square,
    layout::{Spot, WALL_HEIGHT_M},
};

use super::{Sight, Viewer};
use crate::game::{
    stage::{Eye, Stage, on_ground},
    ui::theme,
};

const WALKED: Color32 = Color32::from_rgb(0xff, 0x6a, 0x30);
const SHORTEST: Color32 = Color32::from_rgb(0x40, 0xf0, 0xe0);

/// The two lines run this far to either side of a corridor's middle.
const APART_M: f32 = 0.25;

pub(super) fn show(
    mut contexts: EguiContexts,
    viewer: Res<Viewer>,
    stage: Res<Stage>,
    eye: Single<(&Camera, &GlobalTransform), With<Eye>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let area = stage.place().area;
    let Some(path) = viewer
        .timeline
        .paths
        .get(area)
        .filter(|_| viewer.sight == Sight::Overhead)
    else {
        return Ok(());
    };
    let project = |point: Vec3| {
        let point = eye.0.world_to_viewport(eye.1, point).ok()?;
        Some(egui::pos2(point.x, point.y) / context.zoom_factor())
    };
    // Level with the tops of the walls, which is where a corridor is seen to be from above.
    let on_screen = |square: Square, aside_m: f32| {
        project(
            on_ground(stage.layout(), Spot::centre_of(square))
                + Vec3::new(aside_m, WALL_HEIGHT_M, aside_m),
        )
    };
    let painter = context.layer_painter(egui::LayerId::background());
    let withheld = viewer.end < viewer.playback.recording().last_tick() && !path.settled;
    if !withheld {
        let points: Vec<_> = path
            .shortest
            .iter()
            .chain(&path.onward)
            .filter_map(|&square| on_screen(square, -APART_M))
            .collect();
        painter.line(points.clone(), Stroke::new(4.0, theme::WALNUT));
        painter.extend(egui::Shape::dashed_line(
            &points,
            Stroke::new(2.5, SHORTEST),
            5.0,
            4.0,
        ));
    }
    let so_far = &path.walked[..path
        .walked
        .partition_point(|step| step.tick <= viewer.tick())];
    for stretch in so_far.chunk_by(|_, next| !next.jumped) {
        painter.line(
            stretch
                .iter()
                .filter_map(|step| on_screen(step.square, APART_M))
                .collect(),
            Stroke::new(3.0, WALKED),
        );
    }
    for mark in viewer
        .marks_until(viewer.tick())
        .filter(|it| it.area == area)
    {
        if let MarkKind::WrongTurn(square) = mark.kind
            && let Some(point) = on_screen(square, 0.0)
        {
            painter.circle_stroke(point, 8.0, Stroke::new(2.5, theme::IVORY));
        }
    }
    let on_top = on_ground(stage.layout(), stage.view.pose.spot()) + Vec3::Y * WALL_HEIGHT_M;
    if let Some(point) = project(on_top) {
        let ahead = egui::Vec2::from(stage.view.pose.forward()) * 9.0;
        painter.add(theme::arrowhead(point, ahead, theme::IVORY, 2.0));
    }
    theme::overlay(
        context,
        "trails",
        Align2::RIGHT_CENTER,
        [-12.0, 0.0],
        |ui| {
            for (colour, words) in [
                (theme::IVORY, "▲ player"),
                (WALKED, "━━ walked"),
                (SHORTEST, "╍╍ shortest"),
                (theme::IVORY, "◯ wrong turn"),
            ] {
                ui.colored_label(colour, words);
            }
        },
    );
    Ok(())
}
