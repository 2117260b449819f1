//! What a board holds. Each pursuer has an outline of its own, from the side and from above.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use labyrinth_rules::modes::maze_chase::Personality;

use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    models::{
        fittings::{chain, rivet},
        rig::at,
    },
};

/// Pursuers hover at this height, clear of the board's walls.
pub const HOVER_M: f32 = 1.2;

const EYE: Paint = Surface::Luminous.of(0xfff6d8);

/// A plate seen from above, whose outline's +y is the way that it travels.
fn carapace(outline: &[Vec2], paint: Paint) -> Model {
    let mut model = Model::default();
    let flipped: Vec<Vec2> = outline
        .iter()
        .map(|point| *point * Vec2::new(1.0, -1.0))
        .collect();
    let half = prism(&flipped, 0.09, 0.03).lying();
    model.add(paint, half.clone());
    model.add(OLD_BRASS, half.scaled(1.0, -1.0, 1.0).rewound());
    model
}

fn mirrored(right_half: &[(f32, f32)]) -> Vec<Vec2> {
    let left = right_half
        .iter()
        .rev()
        .filter(|(x, _)| *x > 0.0)
        .map(|&(x, y)| Vec2::new(-x, y));
    polygon(right_half).into_iter().chain(left).collect()
}

pub fn pursuer(personality: Personality) -> Model {
    let (colour, outline) = match personality {
        Personality::Chase => (
            0xf04a2a,
            mirrored(&[(0.0, 0.9), (0.75, -0.7), (0.0, -0.35)]),
        ),
        Personality::Ambush => {
            let crescent = [
                (0.0, 0.2),
                (0.4, 0.35),
                (0.45, 0.9),
                (0.8, 0.3),
                (0.75, -0.3),
                (0.4, -0.68),
                (0.0, -0.78),
            ];
            (0xc874f0, mirrored(&crescent))
        }
        Personality::Vector => (0x40d890, star(4, 0.95, 0.3)),
        Personality::Shy => (0xf0b030, circle(0.68, 16)),
        Personality::Random => (0xe8e8e8, teeth(0.62, 7)),
    };
    let enamel = Surface::Luminous.of(colour);
    let mut model = carapace(&outline, enamel);
    model.add(IRON, sphere(0.3, 12));
    model.add(BRASS, gear(0.42, 14, 0.05).lying().at(0.0, 0.09, 0.0));
    for corner in &outline {
        model.add(
            BRASS,
            rivet(0.035)
                .lying()
                .at(0.78 * corner.x, 0.09, 0.78 * corner.y),
        );
    }
    let horn = |points: &[(f32, f32, f32, f32)]| {
        tube(
            &points
                .iter()
                .map(|&(x, y, z, radius)| (Vec3::new(x, y, z), radius))
                .collect::<Vec<_>>(),
            6,
        )
    };
    match personality {
        Personality::Chase => {
            for x in [-0.42_f32, 0.0, 0.42] {
                model.add(
                    enamel,
                    horn(&[(x * 0.5, 0.05, 0.0, 0.12), (x, 1.1 - x.abs(), -0.15, 0.005)]),
                );
            }
        }
        Personality::Ambush => {
            for side in [-1.0, 1.0] {
                model.add(
                    enamel,
                    horn(&[
                        (side * 0.2, 0.1, 0.0, 0.13),
                        (side * 0.58, 0.5, 0.1, 0.1),
                        (side * 0.34, 1.05, 0.2, 0.005),
                    ]),
                );
            }
        }
        Personality::Vector => {
            model.add(
                enamel,
                horn(&[
                    (0.0, -0.9, 0.0, 0.005),
                    (0.0, -0.2, 0.0, 0.1),
                    (0.0, 0.2, 0.0, 0.1),
                    (0.0, 1.1, 0.0, 0.005),
                ]),
            );
            model.add(
                enamel,
                horn(&[
                    (-0.5, 0.65, 0.0, 0.005),
                    (0.0, 0.65, 0.0, 0.09),
                    (0.5, 0.65, 0.0, 0.005),
                ]),
            );
        }
        Personality::Shy => model.add(
            enamel,
            lathe(&[(0.56, 0.1), (0.5, 0.42), (0.3, 0.66), (0.0, 0.75)], 12),
        ),
        Personality::Random => model.add(enamel, hoop(0.42, 0.08, 12).at(0.0, 0.62, 0.0)),
    }
    for vertex in model.vertices_mut() {
        vertex.colour *= 0.62 + 0.38 * vertex.normal.dot(Vec3::new(0.45, 0.85, 0.3));
    }
    // A pale border shows the outline from overhead without its colour.
    let border: Vec<Vec2> = outline
        .iter()
        .map(|point| *point * Vec2::new(1.3, -1.3))
        .collect();
    model.add(EYE, flat(&border, &[]).lying());
    model.merge(&chain(0.55, 0.09), at(0.0, -0.25, 0.0));
    model.add(
        BRASS,
        lathe(&[(0.0, -1.05), (0.12, -0.88), (0.0, -0.76)], 6),
    );
    // Above the plate, which the player looks down on.
    let (height, ahead) = match personality {
        Personality::Shy => (0.3, 0.49),
        _ => (0.2, 0.21),
    };
    for side in [-1.0, 1.0] {
        model.add(
            BRASS,
            hoop(0.075, 0.016, 10).at(side * 0.12, height, ahead + 0.03),
        );
        model.add(EYE, sphere(0.07, 8).at(side * 0.12, height, ahead));
        model.add(VOID, rivet(0.032).at(side * 0.115, height, ahead + 0.062));
    }
    model
}

/// A frightened pursuer has drawn into a ball, with its winding key sticking out.
pub fn frightened() -> Model {
    let mut model = Model::of(Surface::Luminous.of(0x3c64e8), sphere(0.42, 10).faceted());
    for vertex in model.vertices_mut() {
        vertex.colour *= 0.6 + 0.4 * vertex.normal.y;
    }
    model.add(Surface::Luminous.of(0xc0d8ff), hoop(0.46, 0.05, 12).lying());
    model.add(SILVER, rod(Vec3::ZERO, Vec3::Y * 0.62, 0.04));
    for side in [-1.0, 1.0] {
        model.add(
            EYE,
            hoop(0.15, 0.05, 10)
                .turned(Quat::from_rotation_x(-0.7))
                .at(side * 0.17, 0.66, 0.0),
        );
    }
    model
}

/// Spikes that stand out in each flash, as the fright runs down.
pub fn bristles() -> Model {
    let mut model = Model::of(EYE, flat(&star(10, 0.9, 0.42), &[]).lying());
    for spike in 0..8 {
        model.add(
            EYE,
            lathe(&[(0.09, 0.36), (0.0, 0.85)], 4).about_z(TAU * spike as f32 / 8.0),
        );
    }
    model
}

/// All that is left of a caught pursuer: its spring, on the way home.
pub fn spring() -> Model {
    let coil: Vec<(Vec3, f32)> = (0..28)
        .map(|step| {
            let out = Vec2::from_angle(step as f32 * 0.7) * (0.08 + 0.012 * step as f32);
            (Vec3::new(out.x, 0.35 - 0.025 * step as f32, out.y), 0.035)
        })
        .collect();
    Model::of(EYE, tube(&coil, 4))
}

pub fn spark() -> Model {
    Model::of(
        Surface::Luminous.of(0xffe090),
        lathe(&[(0.0, -0.16), (0.13, 0.0), (0.0, 0.16)], 4),
    )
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
