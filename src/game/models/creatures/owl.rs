//! The guide: a brass owl with enamelled feathers, on a turned stand.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{girdle, winding_key};
use crate::game::art::{model::Model, paint::*, shapes::*};

const PLUMAGE: [Paint; 2] = [Surface::Enamel.of(0x1c5c64), Surface::Enamel.of(0x2c7c80)];
const DOWN: Paint = Surface::Enamel.of(0xf0e2c0);
const IRIS: Paint = Surface::Luminous.of(0xffb030);

/// The height of its feet, and of its neck over them.
pub const PERCH_M: f32 = 1.15;
pub const NECK_M: f32 = 0.37;

pub fn stand() -> Model {
    let profile = [
        (0.17, 0.0),
        (0.15, 0.05),
        (0.05, 0.12),
        (0.035, 0.25),
        (0.065, 0.42),
        (0.03, 0.7),
        (0.025, 0.95),
        (0.045, 1.03),
        (0.02, PERCH_M - 0.03),
    ];
    let mut stand = Model::of(WALNUT, vase(&profile, 10));
    for (radius, height) in [(0.165, 0.015), (0.04, 0.25), (0.03, 0.95)] {
        stand.add(BRASS, girdle(radius, 0.014, height));
    }
    stand
}

/// Hangs from the origin, with its face to +z.
fn feather(width: f32, length: f32) -> Shape {
    let outline = [
        (0.0, -1.0),
        (0.7, -0.8),
        (1.0, -0.45),
        (0.7, 0.0),
        (-0.7, 0.0),
        (-1.0, -0.45),
        (-0.7, -0.8),
    ];
    let outline = outline.map(|(x, y)| Vec2::new(x * width / 2.0, y * length));
    prism(&outline, 0.007, 0.005)
}

/// Its origin is between its feet.
pub fn body() -> Model {
    let profile = [
        (0.0, 0.02),
        (0.085, 0.06),
        (0.135, 0.17),
        (0.135, 0.28),
        (0.095, NECK_M + 0.01),
    ];
    let mut body = Model::of(OLD_BRASS, vase(&profile, 14));
    body.add(
        WALNUT,
        limb(&[[-0.15, -0.015, 0.0, 0.02], [0.15, -0.015, 0.0, 0.02]], 8),
    );
    body.add_pair(BRASS, sphere(0.03, 8).at(0.16, -0.015, 0.0));
    let rows = [
        (0.115, 0.095, -0.35),
        (0.17, 0.125, -0.1),
        (0.225, 0.135, 0.1),
        (0.28, 0.13, 0.25),
        (0.335, 0.113, 0.45),
    ];
    for (row, (y, radius, flare_rad)) in rows.into_iter().enumerate() {
        let count = 4 + row % 2;
        for index in 0..count {
            let turn_rad = (index as f32 - (count - 1) as f32 / 2.0) * 0.42;
            let paint = if (row + index) % 3 == 0 { BRASS } else { DOWN };
            let feather = feather(0.058, 0.075).about_x(-flare_rad - 0.1);
            body.add(
                paint,
                feather.at(0.0, y + 0.02, radius - 0.004).about_y(turn_rad),
            );
        }
    }
    for (row, (y, radius, length, flare_rad)) in [
        (0.24, 0.142, 0.25, -0.12),
        (0.31, 0.135, 0.17, 0.14),
        (0.365, 0.105, 0.12, 0.55),
    ]
    .into_iter()
    .enumerate()
    {
        for index in 0..5 {
            let feather = feather(0.07, length)
                .about_z(0.2)
                .about_x(-flare_rad)
                .at(0.0, y, radius);
            let paint = if row == 2 {
                BRASS
            } else {
                PLUMAGE[(row + index) % 2]
            };
            body.add_pair(paint, feather.about_y(1.2 + 0.4 * index as f32));
        }
    }
    for toe in [-0.022, 0.0, 0.022] {
        let x = 0.05 + toe;
        let talon = [
            [0.05, 0.05, 0.02, 0.012],
            [x, 0.012, 0.035, 0.01],
            [x, -0.03, 0.03, 0.002],
        ];
        body.add_pair(BRASS, limb(&talon, 5));
    }
    let back =
        Transform::from_xyz(0.0, 0.24, -0.13).with_rotation(Quat::from_rotation_x(-FRAC_PI_2));
    body.merge(&winding_key(0.13), back);
    body
}

/// Its origin is its neck.
pub fn head() -> Model {
    let mut head = Model::of(OLD_BRASS, egg(0.135, 0.105, 0.115, 14).at(0.0, 0.075, 0.0));
    head.add(BRASS, girdle(0.1, 0.012, 0.005));
    let face = Transform::from_xyz(0.056, 0.075, 0.098).with_rotation(Quat::from_rotation_y(0.25));
    let dish = lathe(
        &[(0.066, -0.04), (0.07, 0.016), (0.03, 0.012), (0.0, 0.012)],
        16,
    );
    head.add_pair(DOWN, dish.facing_out().placed(face));
    for ray in circle(1.0, 12) {
        let ray = stroke([ray * 0.04, ray * 0.066], 0.003).at(0.0, 0.0, 0.0165);
        head.add_pair(OLD_BRASS, ray.placed(face));
    }
    head.add_pair(
        BRASS,
        hoop(0.034, 0.006, 14).at(0.0, 0.0, 0.018).placed(face),
    );
    head.add_pair(
        IRIS,
        egg(0.032, 0.032, 0.012, 12)
            .at(0.0, 0.0, 0.016)
            .placed(face),
    );
    head.add_pair(
        VOID,
        egg(0.019, 0.02, 0.008, 10)
            .at(-0.003, 0.0, 0.023)
            .placed(face),
    );
    let brow = [
        [0.0, 0.075, 0.13, 0.008],
        [0.035, 0.115, 0.128, 0.014],
        [0.1, 0.145, 0.1, 0.018],
        [0.16, 0.21, 0.05, 0.0],
    ];
    head.add_pair(PLUMAGE[0], limb(&brow, 6));
    let beak = [
        [0.0, 0.065, 0.12, 0.017],
        [0.0, 0.04, 0.146, 0.012],
        [0.0, 0.005, 0.14, 0.0],
    ];
    head.add(COPPER, limb(&beak, 6));
    for turn_rad in [-0.5, 0.0, 0.5] {
        let crest = feather(0.06, 0.11).about_x(-1.25).at(0.0, 0.186, 0.0);
        head.add(PLUMAGE[1], crest.clone().about_y(turn_rad));
        head.add(PLUMAGE[1], crest.about_y(PI + turn_rad));
    }
    head
}
