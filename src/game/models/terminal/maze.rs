//! The maze on the panel, its balls and its hazards. Lengths here are ring widths.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use labyrinth_terminals::{
    BALL_RADIUS, Figure, Finish, Maze, Part, Placement, Relief, WALL_HEIGHT, WALL_THICKNESS, Wall,
    polar,
};

use super::Works;
use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    models::rig::{at, clockwise},
};

/// With more rings than this, a wall's sides are under a pixel wide, and only its top is drawn.
const MOST_RINGS_IN_RELIEF: u8 = 5;

/// A chord across this angle strays from its arc by under half a pixel.
const CHORD_RAD: f32 = 0.13;

/// Round the top of a raised figure.
const BEVEL: f32 = 0.03;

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

    for part in maze.parts().iter().filter(|part| !part.moves()) {
        add_figures(&mut model, &part.figures);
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
    let ball = works.driven(disc, maze_ball(), |view, _| {
        view.ball.map(Placement::of_ball).map(transform)
    });
    works.rig.glow(
        ball,
        Vec3::ZERO,
        Surface::Halo.of(0x9c9478),
        // The smaller the ball is drawn, the wider its glow.
        BALL_RADIUS * (2.4 + 0.25 * f32::from(maze.rings())),
    );
    let area = works.area;
    works.driven(disc, ghost_ball(), move |_, cue| {
        let [x, y] = cue.ghost_ball.filter(|ghost| ghost.area == area)?.position;
        Some(at(x, y, BALL_RADIUS))
    });
    for part in maze.parts().into_iter().filter(Part::moves) {
        let mut model = Model::default();
        add_figures(&mut model, &part.figures);
        works.driven(disc, model, move |view, _| {
            part.placement(view.stance(part.slot)).map(transform)
        });
    }
}

fn transform(placement: Placement) -> Transform {
    let [x, y] = placement.shift;
    at(x, y, placement.height)
        .with_rotation(clockwise(placement.turn_rad))
        .with_scale(Vec3::splat(placement.scale))
}

fn add_figures(model: &mut Model, figures: &[Figure]) {
    for figure in figures {
        let surface = match figure.finish {
            Finish::Glowing => Surface::Luminous,
            Finish::Matte => Surface::Matte,
            Finish::Metal => Surface::Metal,
        };
        let outline: Vec<Vec2> = figure.outline.iter().map(|&point| point.into()).collect();
        let paint = surface.of(figure.colour);
        let shape = match figure.relief {
            Relief::Flat(height) => flat(&outline, &[]).at(0.0, 0.0, height),
            Relief::Raised(height) => prism(&outline, height, BEVEL.min(height / 2.0)),
            Relief::Round(radius) => sphere(radius, 12),
        };
        let mut piece = Model::of(paint, shape);
        // A glowing figure takes no light, so its sides and bevel are shaded here.
        if figure.finish == Finish::Glowing {
            for vertex in piece.vertices_mut() {
                vertex.colour *= 0.22 + 0.78 * vertex.normal.z.max(0.0).powi(3);
            }
        }
        model.merge(&piece, Transform::IDENTITY);
    }
}

fn maze_ball() -> Model {
    let mut model = Model::of(Surface::Luminous.of(0xe8e4d8), sphere(BALL_RADIUS, 14));
    model.add(
        SILVER,
        hoop(BALL_RADIUS * 0.97, BALL_RADIUS * 0.07, 14).lying(),
    );
    model
}

/// A broken ring round a faint glow, through which the floor shows.
fn ghost_ball() -> Model {
    let mut model = Model::default();
    model.add_halo(
        Surface::Halo.of(0x5c8494),
        1.7 * BALL_RADIUS,
        Transform::IDENTITY,
    );
    for dash in 0..8 {
        let from_rad = TAU * dash as f32 / 8.0;
        let outline = sector(
            0.84 * BALL_RADIUS,
            BALL_RADIUS,
            from_rad,
            from_rad + TAU / 13.0,
            2,
        );
        model.add(Surface::Luminous.of(0xb8dce4), flat(&outline, &[]));
    }
    model
}
