//! The maze on the panel, its balls and its hazards. Lengths here are ring widths.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use labyrinth_terminals::{
    BALL_RADIUS, BallStage, BallView, HOLE_RADIUS, Maze, SWITCH_RADIUS, WALL_THICKNESS, Wall, polar,
};

use super::Works;
use crate::game::{
    art::{grain::ramp, model::Model, paint::*, shapes::*},
    models::rig::{at, clockwise},
};

/// Low enough not to hide a ball at the rim from a player who faces the axle.
const WALL_HEIGHT: f32 = 0.36;

/// With more rings than this, a wall's sides are under a pixel wide, and only its top is drawn.
const MOST_RINGS_IN_RELIEF: u8 = 5;

/// A chord across this angle strays from its arc by under half a pixel.
const CHORD_RAD: f32 = 0.13;

/// Paler than the case's, so that the walls stand out in the dark acts too.
const POLISHED_BRASS: Paint = Surface::Metal.of(0xffe098);
const ENAMEL: Paint = Surface::Matte.of(0x1c5460);

pub(super) fn walls_and_floor(maze: &Maze) -> Model {
    let mut model = Model::default();
    for ring in 0..=maze.rings() {
        let inner = f32::from(ring);
        let band = [1.0, 0.5, 0.0].map(|out| (inner + out, 0.0));
        model.add(ENAMEL, lathe(&band, 32).facing_out());
    }
    // The enamel is darkest under the walls, which makes each ring read as a channel.
    for vertex in model.vertices_mut() {
        let from_wall = (vertex.position.length() + 0.5).fract() - 0.5;
        vertex.colour *= 0.55 + 0.9 * from_wall.abs();
    }
    for wall in maze.walls() {
        // Radial walls stand a hair lower, so that no two tops share a plane.
        let height = WALL_HEIGHT
            - if matches!(wall, Wall::Radial { .. }) {
                0.01
            } else {
                0.0
            };
        let outline = outline(wall, WALL_THICKNESS);
        let shape = match maze.rings() {
            ..=MOST_RINGS_IN_RELIEF => prism(&outline, height, 0.0),
            _ => flat(&outline, &[]).at(0.0, 0.0, height / 2.0),
        };
        model.add(POLISHED_BRASS, shape);
    }
    for vertex in model.vertices_mut().filter(|vertex| vertex.normal.z < 0.5) {
        vertex.colour *= 0.4;
    }
    model.add(VOID, flat(&circle(0.36, 16), &[]).at(0.0, 0.0, 0.01));
    model.add(BRASS, hoop(0.38, 0.05, 16));

    let exit = maze.exit();
    let arrow = polygon(&[(-0.3, -0.3), (0.0, -0.16), (0.3, -0.3), (0.0, 0.3)]);
    let bearing = exit.start_rad() + exit.width_rad() / 2.0;
    model.add(
        Surface::Luminous.of(0x9fe07a),
        flat(&arrow, &[])
            .at(0.0, maze.radius() - 0.3, 0.012)
            .turned(clockwise(bearing)),
    );

    for hole in maze.holes() {
        let [x, y] = hole.centre();
        model.add(
            Surface::Luminous.of(0xff8c64),
            flat(&star(10, HOLE_RADIUS + 0.18, HOLE_RADIUS + 0.07), &[]).at(x, y, 0.008),
        );
        model.add(VOID, flat(&circle(HOLE_RADIUS, 14), &[]).at(x, y, 0.016));
    }
    model
}

fn outline(wall: Wall, thickness: f32) -> Vec<Vec2> {
    let half = thickness / 2.0;
    match wall {
        Wall::Arc {
            radius,
            from_rad,
            to_rad,
        } => {
            let steps = ((to_rad - from_rad) / CHORD_RAD).ceil() as u32;
            // The ball meets round ends; an outline that closed on itself could not be filled.
            let overhang = (half * 0.8 / radius).min((TAU - (to_rad - from_rad)) / 2.0 - 1e-3);
            sector(
                radius - half,
                radius + half,
                FRAC_PI_2 - to_rad - overhang,
                FRAC_PI_2 - from_rad + overhang,
                steps.max(1),
            )
        }
        Wall::Radial {
            bearing_rad,
            from_radius,
            to_radius,
        } => {
            let out = Vec2::from(polar(1.0, bearing_rad));
            let side = out.perp() * half;
            let (near, far) = (
                out * (from_radius - half * 0.8),
                out * (to_radius + half * 0.8),
            );
            vec![near - side, far - side, far + side, near + side]
        }
    }
}

pub(super) fn moving_parts(works: &mut Works, disc: Entity, maze: &Maze) {
    let ball = works.driven(disc, maze_ball(), |view, _| view.ball.map(ball_place));
    works.rig.glow(
        ball,
        Vec3::ZERO,
        Surface::Halo.of(0x9c9478),
        // The smaller the ball is drawn, the wider its glow.
        BALL_RADIUS * (2.4 + 0.25 * f32::from(maze.rings())),
    );
    if maze.anti_ball().is_some() {
        works.driven(disc, anti_ball(), |view, _| view.anti_ball.map(ball_place));
    }
    for (index, rotor) in maze.rotors().enumerate() {
        works.driven(
            disc,
            blades(&rotor.walls(), rotor.radius()),
            move |view, _| {
                Some(Transform::from_rotation(clockwise(
                    *view.rotor_angles_rad.get(index)?,
                )))
            },
        );
    }
    for (index, cell) in maze.switches().enumerate() {
        let [x, y] = cell.centre();
        for (tripped, ground, mark) in [
            (false, Surface::Luminous.of(0xe8b82a), INK),
            (true, VERMILION, IVORY),
        ] {
            works.driven(disc, switch(ground, mark), move |view, _| {
                let shown = view.switches_tripped.get(index).is_some_and(|&state| state) == tripped;
                shown.then_some(at(x, y, if tripped { -0.03 } else { 0.0 }))
            });
        }
    }
}

fn ball_place(ball: BallView) -> Transform {
    let sunk = match ball.stage {
        BallStage::Emerging(share) => 1.0 - share,
        BallStage::Rolling => 0.0,
        BallStage::Leaving(share) => ramp(0.75, 1.0, share),
        BallStage::Swallowed(share) => share,
    };
    let [x, y] = ball.position;
    at(x, y, BALL_RADIUS * (1.0 - 1.3 * sunk))
        .with_rotation(clockwise(ball.spin_rad))
        .with_scale(Vec3::splat(1.0 - 0.7 * sunk))
}

fn maze_ball() -> Model {
    let mut model = Model::of(Surface::Luminous.of(0xe8e4d8), sphere(BALL_RADIUS, 14));
    model.add(
        SILVER,
        hoop(BALL_RADIUS * 0.97, BALL_RADIUS * 0.07, 14).lying(),
    );
    model
}

/// A burr, so that it differs from the Maze Ball by outline as well as colour.
fn anti_ball() -> Model {
    let mut model = Model::of(INK, sphere(BALL_RADIUS * 0.66, 10));
    model.add(
        Surface::Luminous.of(0xff4a26),
        prism(&star(6, BALL_RADIUS * 1.15, BALL_RADIUS * 0.7), 0.04, 0.0),
    );
    model.add(
        Surface::Luminous.of(0xffe0d0),
        flat(&star(6, BALL_RADIUS * 1.9, BALL_RADIUS * 0.95), &[]),
    );
    model
}

/// Ribbed copper blades, hung from a wire ring that turns above the wall.
fn blades(walls: &[Wall], radius: f32) -> Model {
    let mut model = Model::of(
        COPPER,
        hoop(radius, 0.03, 48).at(0.0, 0.0, WALL_HEIGHT + 0.03),
    );
    for &wall in walls {
        model.add(
            Surface::Luminous.of(0xffa070),
            prism(&outline(wall, 0.24), WALL_HEIGHT + 0.08, 0.0),
        );
        for [x, y] in wall.points() {
            model.add(
                INK,
                flat(&circle(0.075, 4), &[]).at(x, y, WALL_HEIGHT + 0.09),
            );
        }
    }
    model
}

/// A square pad with the sign for fast forward.
fn switch(ground: Paint, mark: Paint) -> Model {
    let half = SWITCH_RADIUS * 0.92;
    let mut model = Model::of(ground, prism(&rectangle(half * 2.0, half * 2.0), 0.05, 0.0));
    for x in [-0.22, 0.01] {
        model.add(
            mark,
            flat(&polygon(&[(0.0, -0.19), (0.24, 0.0), (0.0, 0.19)]), &[]).at(x, 0.0, 0.06),
        );
    }
    model
}
