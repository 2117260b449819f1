//! What a board holds.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_rules::{
    layout::{BOARD_WALL_HEIGHT_M, SQUARE_M},
    modes::maze_chase::Personality,
};

use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    models::creatures::{Piece, toys},
};

const PALE: Paint = Surface::Luminous.of(0xfff6d8);

pub fn pursuer(personality: Personality) -> Piece {
    match personality {
        Personality::Chase => toys::drummer(),
        Personality::Ambush => toys::crab(),
        Personality::Vector => toys::peacock(),
        Personality::Shy => toys::snail(),
        Personality::Random => toys::top(),
    }
}

fn mirrored(right_half: &[(f32, f32)]) -> Vec<Vec2> {
    let left = right_half
        .iter()
        .rev()
        .filter(|(x, _)| *x > 0.0)
        .map(|&(x, y)| Vec2::new(-x, y));
    polygon(right_half).into_iter().chain(left).collect()
}

/// From overhead a toy is too small to know, so it stands on a plate of its own outline and colour.
pub fn counter(personality: Personality) -> Model {
    let crescent = [
        (0.0, -0.2),
        (0.4, -0.35),
        (0.45, -0.9),
        (0.8, -0.3),
        (0.75, 0.3),
        (0.4, 0.68),
        (0.0, 0.78),
    ];
    let (paint, outline) = match personality {
        Personality::Chase => (
            toys::RED,
            mirrored(&[(0.0, -0.9), (0.75, 0.7), (0.0, 0.35)]),
        ),
        Personality::Ambush => (toys::VIOLET, mirrored(&crescent)),
        Personality::Vector => (toys::GREEN, star(4, 0.95, 0.3)),
        Personality::Shy => (toys::AMBER, circle(0.68, 16)),
        Personality::Random => (toys::WHITE, teeth(0.62, 7)),
    };
    plate(paint.colour, &outline)
}

/// The same for a toy that has run down.
pub fn run_down_counter() -> Model {
    plate(toys::BLUE.colour, &circle(0.48, 12))
}

/// A pale border shows the outline without its colour.
fn plate(colour: Hex, outline: &[Vec2]) -> Model {
    let face = flat(outline, &[]).lying();
    let mut model = Model::of(PALE, face.clone().scaled(1.3, 1.0, 1.3));
    model.add(Surface::Luminous.of(colour.0), face.at(0.0, 0.05, 0.0));
    model
}

/// The light along the top of a wall that lies towards -z of a tile. With it, lanes whose floor is
/// hidden can still be made out across the hall.
pub fn lane_edge() -> Model {
    let end = |side: f32| {
        Vec3::new(
            side * SQUARE_M / 2.0,
            BOARD_WALL_HEIGHT_M + 0.02,
            -SQUARE_M / 2.0,
        )
    };
    Model::of(
        Surface::Luminous.of(0xffd890),
        rod(end(-1.0), end(1.0), 0.03),
    )
}

/// The rail from the middle of a tile to the next towards -z, which shows each way that is open.
pub fn rail() -> Model {
    let rail = stroke([Vec2::ZERO, Vec2::Y * SQUARE_M / 2.0], 0.07);
    Model::of(
        Surface::Luminous.of(0x58c4c0),
        rail.lying().at(0.0, 0.012, 0.0),
    )
}

/// An ember with four rays of light, which faces +z. Its rim shows it against a pale floor.
pub fn spark() -> Model {
    let ember = lathe(&[(0.07, 0.005), (0.045, 0.02), (0.0, 0.03)], 10).facing_out();
    let mut model = Model::of(FLAME_HEART, ember);
    for vertex in model.vertices_mut() {
        if vertex.position.z < 0.01 {
            vertex.colour = Hex(0xc8500c).linear();
        }
    }
    model.add_halo(Surface::Halo.of(0xf0a040), 0.32, Transform::IDENTITY);
    let rays = flat(&star(4, 0.24, 0.04), &[]);
    // A halo's texture fades from its middle, and so do the rays.
    model.add_mapped(Surface::Halo.of(0xffe0a0), rays, |position, _| {
        position.truncate() * 1.2 + 0.5
    });
    model
}

pub fn energizer() -> Model {
    let mut model = Model::of(Surface::Luminous.of(0xfff8e0), sphere(0.3, 10));
    model.add(BRASS, hoop(0.48, 0.05, 14));
    model.add(Surface::Luminous.of(0xffc860), hoop(0.52, 0.06, 14).lying());
    model
}

/// The player, as seen from overhead: a lamp with a pointer.
pub fn gatherer() -> Model {
    let drop: Vec<Vec2> = arc(0.58, -0.6, PI + 0.6, 12).chain([Vec2::NEG_Y]).collect();
    let mut model = Model::of(
        Surface::Luminous.of(0xffffff),
        prism(&drop, 0.2, 0.0).lying(),
    );
    model.add(INK, hoop(0.36, 0.08, 12).lying().at(0.0, 0.25, 0.0));
    model.add(KEY_LIGHT, sphere(0.28, 10).at(0.0, 0.25, 0.0));
    model
}

/// Bars that cross a tile both ways.
pub fn grille(paint: Paint, height_m: f32) -> Model {
    let mut model = Model::default();
    for turn in [0.0, FRAC_PI_2] {
        model.add(
            paint,
            block(1.6, 0.14, 0.14).at(0.0, height_m, 0.0).about_y(turn),
        );
        for x in [-0.64, -0.32, 0.32, 0.64] {
            model.add(
                paint,
                rod(Vec3::X * x, Vec3::new(x, height_m, 0.0), 0.04).about_y(turn),
            );
        }
    }
    model
}

/// A dark mouth at the far side of a tile, for a portal that leads along -z.
pub fn portal() -> Model {
    let mut mouth: Vec<Vec2> = arc(0.7, 0.0, PI, 10)
        .map(|point| point + Vec2::Y * 1.7)
        .collect();
    mouth.extend(polygon(&[(-0.7, 0.0), (0.7, 0.0)]));
    let mut model = Model::of(VOID, flat(&mouth, &[]).at(0.0, 0.0, -0.66));
    let rim: Vec<(Vec3, f32)> = mouth
        .iter()
        .cycle()
        .skip(mouth.len() - 1)
        .take(mouth.len())
        .map(|point| (point.extend(-0.66), 0.07))
        .collect();
    model.add(BRASS, tube(&rim, 5));
    model.add(
        KEY_LIGHT,
        flat(
            &polygon(&[(0.0, 0.45), (-0.35, -0.1), (0.0, 0.1), (0.35, -0.1)]),
            &[],
        )
        .lying()
        .at(0.0, 0.02, 0.0),
    );
    model
}
