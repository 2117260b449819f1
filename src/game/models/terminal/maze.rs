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

/// With more rings than this, the shade under a wall would be too narrow to see.
const MOST_RINGS_IN_RELIEF: u8 = 5;

/// A chord across this angle strays from its arc by under half a pixel.
const CHORD_RAD: f32 = 0.13;

/// The widest bevel round the top of a raised figure.
const BEVEL: f32 = 0.075;

/// Half the width of the line that smooths a figure's edge in `low`: about half a pixel.
const EDGE: f32 = 0.014;

/// Paler than the case's, so that the walls stand out in the dark acts too.
const POLISHED_BRASS: Paint = Surface::Metal.of(0xffe098);
const SHADE: Paint = Surface::Metal.of(0x0c2428);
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
    for part in maze.parts().iter().filter(|part| !part.moves()) {
        add_figures(&mut model, &part.figures);
    }
    let half = WALL_THICKNESS / 2.0;
    let line = |wall, height| {
        centre_line(wall)
            .into_iter()
            .map(move |at| at.extend(height))
    };
    if maze.rings() <= MOST_RINGS_IN_RELIEF {
        for wall in maze.walls() {
            model.add(
                SHADE,
                Shape::default().or_line(line(wall, 0.0).collect(), 1.7 * half),
            );
        }
    }
    for wall in maze.walls() {
        // Radial walls stand a hair lower, so that no two tops share a plane.
        let height = match wall {
            Wall::Radial { .. } => WALL_HEIGHT - 0.01,
            Wall::Arc { .. } => WALL_HEIGHT,
        };
        let solid = prism(&outline(wall), height, 0.4 * half);
        model.add(
            POLISHED_BRASS,
            solid.or_line(line(wall, 0.4 * height).collect(), half),
        );
    }
    model.add(VOID, flat(&circle(0.36, 16), &[]).at(0.0, 0.0, 0.01));
    model.add(
        BRASS,
        wire(closed(&circle(0.38, 16)).map(|at| at.extend(0.0)), 0.05),
    );

    let exit = maze.exit();
    let arrow = polygon(&[(-0.3, -0.3), (0.0, -0.16), (0.3, -0.3), (0.0, 0.3)]);
    let bearing = exit.start_rad() + exit.width_rad() / 2.0;
    model.add(
        Surface::Luminous.of(0x9fe07a),
        flat(&arrow, &[])
            .at(0.0, maze.radius() - 0.3, 0.012)
            .turned(clockwise(bearing)),
    );
    model
}

/// From the tip of one of a wall's round ends, nearly, to the other's.
fn centre_line(wall: Wall) -> Vec<Vec2> {
    let beyond = 0.4 * WALL_THICKNESS;
    match wall {
        Wall::Arc {
            radius,
            from_rad,
            to_rad,
        } => {
            let steps = ((to_rad - from_rad) / CHORD_RAD).ceil() as u32;
            // An outline that closed on itself could not be filled.
            let beyond = (beyond / radius).min((TAU - (to_rad - from_rad)) / 2.0 - 1e-3);
            let (from_rad, to_rad) = (FRAC_PI_2 - to_rad, FRAC_PI_2 - from_rad);
            arc(radius, from_rad - beyond, to_rad + beyond, steps.max(1)).collect()
        }
        Wall::Radial {
            bearing_rad,
            from_radius,
            to_radius,
        } => [from_radius - beyond, to_radius + beyond]
            .map(|radius| polar(radius, bearing_rad).into())
            .to_vec(),
    }
}

fn outline(wall: Wall) -> Vec<Vec2> {
    let line = centre_line(wall);
    let side = |sign: f32| {
        line.iter().map(move |&point| {
            let across = match wall {
                Wall::Arc { .. } => point.normalize(),
                Wall::Radial { bearing_rad, .. } => Vec2::from(polar(1.0, bearing_rad)).perp(),
            };
            point + across * sign * WALL_THICKNESS / 2.0
        })
    };
    side(1.0).chain(side(-1.0).rev()).collect()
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
            Relief::Raised(height) => prism(
                &outline,
                height,
                BEVEL.min(height / 2.0).min(girth(&outline) / 3.0),
            ),
            Relief::Round(radius) => sphere(radius, 12),
            Relief::Wire(radius) => wire(closed(&outline).map(|at| at.extend(radius)), radius),
        };
        let mut piece = Model::of(paint, shape);
        // A glowing figure takes no light, so it is shaded here, as glass that is lit from the rim.
        if let (Finish::Glowing, Relief::Raised(_)) = (figure.finish, figure.relief) {
            let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
            let light = (middle.normalize_or(Vec2::Y) + 0.5 * middle.normalize_or_zero().perp())
                .normalize();
            for vertex in piece.vertices_mut() {
                let facing = vertex.normal.xy().dot(light);
                let sheen = (vertex.position.xy() - middle).dot(light).clamp(-0.3, 0.3);
                vertex.colour *=
                    (0.2 + 0.5 * vertex.normal.z + 0.3 * facing + 0.9 * sheen).max(0.08);
                vertex.colour += 0.5 * (facing * vertex.normal.z).max(0.0);
            }
        }
        model.merge(&piece, Transform::IDENTITY);
        if let Relief::Flat(height) | Relief::Raised(height) = figure.relief {
            let edge = closed(&outline).map(|at| at.extend(height - EDGE));
            model.add(paint, Shape::default().or_line(edge.collect(), EDGE));
        }
    }
}

/// About the width of a long outline, and half that of a round one.
fn girth(outline: &[Vec2]) -> f32 {
    let edges = || closed(outline).zip(closed(outline).skip(1));
    let doubled_area: f32 = edges().map(|(from, to)| from.perp_dot(to)).sum();
    doubled_area.abs() / edges().map(|(from, to)| from.distance(to)).sum::<f32>()
}

fn maze_ball() -> Model {
    let mut model = Model::of(Surface::Luminous.of(0xf4f0e4), sphere(BALL_RADIUS, 14));
    for vertex in model.vertices_mut() {
        vertex.colour *= 0.4 + 0.6 * vertex.normal.z.max(0.0);
    }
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
