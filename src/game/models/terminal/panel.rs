//! The panel's carrier: the trough and exit hole in front, the clue behind, and the swivel.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use labyrinth_terminals::{Back, Maze, Phase, TROUGH_OFFSET, TerminalView};

use super::{AXLE, Design, PANEL_RADIUS_M, Works, maze};
use crate::game::{
    art::{grain::cloud, model::Model, paint::*, picture::Picture, plain::Response, shapes::*},
    models::rig::{Cue, at, clockwise},
};

/// From the trough's centre line to the panel's edge, in ring widths.
const TROUGH_MARGIN: f32 = 0.42;
const BACK_Z_M: f32 = -0.03;

fn ring_width_m(maze: &Maze) -> f32 {
    PANEL_RADIUS_M / (maze.radius() + TROUGH_OFFSET + TROUGH_MARGIN)
}

/// From the axle to the maze's outer wall.
pub fn maze_radius_m(maze: &Maze) -> f32 {
    maze.radius() * ring_width_m(maze)
}

pub(super) fn build(works: &mut Works, root: Entity, design: &Design) {
    let trough = design.maze.radius() + TROUGH_OFFSET;
    let ring_width_m = ring_width_m(design.maze);
    let carrier = works.driven(root, carrier(trough, ring_width_m), |view, cue| {
        Some(
            Transform::from_translation(AXLE)
                .with_rotation(Quat::from_rotation_y(swivel_turns(view, cue) * TAU)),
        )
    });
    let disc = works.driven(
        carrier,
        maze::walls_and_floor(design.maze),
        move |view, _| {
            Some(
                Transform::from_rotation(clockwise(view.panel_angle_rad))
                    .with_scale(Vec3::splat(ring_width_m)),
            )
        },
    );
    maze::moving_parts(works, disc, design.maze);
    if let Some(svg) = &design.clue_svg {
        clue(works, carrier, svg);
    }
    works.driven(root, veil_iris(), |_, cue| {
        cue.veiled.then_some(at(AXLE.x, AXLE.y, AXLE.z + 0.1))
    });
    // A swivelling panel would stick out past the iris.
    let area = works.area;
    let veil = works.rig.moving(root, Model::default(), move |cue| {
        (!cue.veiled && cue.view.terminal(area).is_some()).then_some(Transform::IDENTITY)
    });
    works
        .rig
        .shop
        .commands
        .entity(carrier)
        .insert(ChildOf(veil));
}

/// With reduced motion the panel shows one side or the other, and never sweeps.
fn swivel_turns(view: &TerminalView, cue: &Cue) -> f32 {
    if cue.reduced_motion {
        (view.swivel_turns * 2.0).round() / 2.0
    } else {
        view.swivel_turns
    }
}

fn carrier(trough: f32, ring_width_m: f32) -> Model {
    let radius = PANEL_RADIUS_M;
    let lip = ring_width_m * 0.1;
    let rim = [
        (radius - 0.03, BACK_Z_M),
        (radius - 0.02, BACK_Z_M - 0.012),
        (radius, BACK_Z_M),
        (radius, 0.04),
        (radius - lip, 0.04),
        (radius - lip, -0.004),
    ];
    let mut model = Model::of(BRASS, lathe(&rim, 40).facing_out());
    let (outer, inner) = (radius - lip, (trough - TROUGH_OFFSET - 0.1) * ring_width_m);
    let channel = [
        (outer, -0.001),
        (outer.midpoint(inner), -0.012),
        (inner, -0.004),
    ];
    model.add(
        Surface::Metal.of(0x8c6838),
        lathe(&channel, 40).facing_out(),
    );

    let hole = Vec2::new(0.0, -trough * ring_width_m);
    model.add(
        VOID,
        flat(&circle(0.38 * ring_width_m, 16), &[]).at(hole.x, hole.y, -0.002),
    );
    model.add(
        BRASS,
        hoop(0.38 * ring_width_m, 0.05 * ring_width_m, 16).at(hole.x, hole.y, 0.0),
    );

    let turned = [
        (radius - 0.02, 0.0),
        (0.5, 0.003),
        (0.49, 0.0),
        (0.25, 0.003),
        (0.24, 0.0),
        (0.0, 0.003),
    ];
    model.add(
        OLD_BRASS,
        lathe(&turned, 24)
            .facing_out()
            .about_y(PI)
            .at(0.0, 0.0, BACK_Z_M),
    );
    // An inlaid sun, for the moments when the back turns past with no clue on it.
    let sun = flat(&star(12, 0.58, 0.32), &[circle(0.24, 24)]);
    model.add(IRON, sun.about_y(PI).at(0.0, 0.0, BACK_Z_M - 0.004));
    for end in [-1.0, 1.0] {
        model.add(
            IRON,
            rod(
                Vec3::new(0.0, end * radius, 0.0),
                Vec3::new(0.0, end * (radius + 0.05), 0.0),
                0.018,
            ),
        );
    }
    model
}

fn clue(works: &mut Works, carrier: Entity, svg: &str) {
    let radius = PANEL_RADIUS_M - 0.025;
    let pixels = if works.rig.shop.graphics.software {
        512
    } else {
        1024
    };
    let svg = svg.to_owned();
    let paint = move || {
        Picture::of_svg(&svg, pixels, |uv| {
            let age =
                0.05 * cloud(uv.x * 2.0, uv.y * 2.0) + uv.distance(Vec2::splat(0.5)).powi(3) * 1.1;
            Vec3::new(0.95, 0.9, 0.77) - Vec3::new(0.7, 0.9, 1.2) * age
        })
    };
    let material = works
        .rig
        .shop
        .picture_material(None, Response::Pictured, paint);
    let mut face = Model::default();
    face.add_mapped(
        Surface::Luminous.of(0xffffff),
        flat(&circle(radius, 48), &[]),
        |position, _| Vec2::new(position.x, -position.y) / (2.0 * radius) + 0.5,
    );
    let cast = works.rig.shop.cast_pictured(face, &material);
    let (area, place) = (
        works.area,
        at(0.0, 0.0, BACK_Z_M - 0.005).with_rotation(Quat::from_rotation_y(PI)),
    );
    works.rig.moving_cast(carrier, &cast, move |cue| {
        let view = cue.view.terminal(area)?;
        (view.back == Back::Clue && view.swivel_turns > 0.0 && view.phase != Phase::Failing)
            .then_some(place)
    });
}

/// Covers the panel while the game is paused, or pausing would be a free Hold.
fn veil_iris() -> Model {
    let mut model = Model::default();
    for leaf in 0..12 {
        let from = TAU * leaf as f32 / 12.0;
        let paint = if leaf % 2 == 0 { BRASS } else { OLD_BRASS };
        model.add(
            paint,
            prism(
                &sector(0.01, PANEL_RADIUS_M + 0.02, from, from + TAU / 12.0, 4),
                0.08,
                0.0,
            )
            .at(0.0, 0.0, -0.1),
        );
    }
    model.add(IRON, drum(0.08, 0.03, 12).facing_out().at(0.0, 0.0, -0.02));
    model
}
