//! Things to steer by. Each stands in a recess, and is tall enough to show over the wall.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use labyrinth_rules::floor::LandmarkKind;

use super::{
    fittings::{flame, foliage},
    rig::{Rig, at},
};
use crate::game::art::{grain::chance, model::Model, paint::*, shapes::*};

const MARBLE: Paint = Surface::Stone.of(0xf6f1e6);
const WATER: Paint = Surface::Luminous.of(0x74c6dc);

pub fn build(rig: &mut Rig, root: Entity, kind: LandmarkKind) {
    let model = match kind {
        LandmarkKind::Obelisk => obelisk(),
        LandmarkKind::Urn
        | LandmarkKind::Clock
        | LandmarkKind::Kettle
        | LandmarkKind::Bell
        | LandmarkKind::Lamp
        | LandmarkKind::Chair
        | LandmarkKind::Well => urn(),
        LandmarkKind::Tree => tree(),
        LandmarkKind::Brazier => {
            rig.glow(root, Vec3::Y * 1.5, FLAME_HALO, 1.0);
            brazier()
        }
        LandmarkKind::Statue => statue(),
        LandmarkKind::Fountain => fountain(),
    };
    rig.grounded(root, model);
}

fn obelisk() -> Model {
    let granite = Surface::Stone.of(0xa8574a);
    let mut model = Model::of(
        granite,
        squared(&[
            (0.36, 0.0),
            (0.36, 0.2),
            (0.28, 0.26),
            (0.24, 1.5),
            (0.16, 4.3),
        ]),
    );
    model.add(BRASS, squared(&[(0.16, 4.3), (0.0, 4.75)]));
    for row in 0..5 {
        let glyph = prism(&star(3 + row % 3, 0.11, 0.05), 0.03, 0.004);
        model.add(
            BRASS,
            glyph.at(0.0, 0.6 + 0.36 * row as f32, 0.26 - 0.0115 * row as f32),
        );
    }
    model
}

fn urn() -> Model {
    let body = [
        (0.24, 0.0),
        (0.24, 0.06),
        (0.11, 0.18),
        (0.24, 0.5),
        (0.38, 0.9),
        (0.4, 1.12),
        (0.32, 1.32),
        (0.15, 1.45),
        (0.14, 1.66),
        (0.25, 1.8),
        (0.0, 1.76),
    ];
    let mut model = Model::of(Surface::Stone.of(0x2f62c4), lathe(&body, 14));
    for (radius, y) in [(0.385, 0.9), (0.4, 1.12), (0.25, 1.8)] {
        model.add(BRASS, hoop(radius, 0.02, 14).lying().at(0.0, y, 0.0));
    }
    for side in [-1.0, 1.0] {
        let handle = [(0.14, 1.62), (0.34, 1.68), (0.44, 1.52), (0.33, 1.3)];
        model.add(
            BRASS,
            tube(
                &handle.map(|(x, y)| (Vec3::new(side * x, y, 0.0), 0.025)),
                5,
            ),
        );
    }
    model
}

fn tree() -> Model {
    let trunk = [
        (0.0, 0.0, 0.2),
        (0.04, 0.3, 0.13),
        (-0.08, 1.2, 0.11),
        (0.06, 2.1, 0.09),
        (0.0, 3.2, 0.06),
    ];
    let mut model = Model::of(
        WALNUT,
        tube(
            &trunk.map(|(x, y, radius)| (Vec3::new(x, y, 0.0), radius)),
            7,
        ),
    );
    for bough in 0..13 {
        let own = |salt| chance(bough, 0, salt);
        let (radius, y) = if bough < 3 {
            (0.28, 1.3 + 0.4 * bough as f32)
        } else {
            (0.5 + 0.25 * own(1), 2.8 + 1.3 * own(2))
        };
        let out = Vec2::from_angle(bough as f32 * 2.4) * radius * (0.6 + 0.5 * own(3));
        let head = Vec3::new(out.x, y, out.y * 0.7 + 0.1);
        model.add(
            WALNUT,
            tube(&[(Vec3::Y * (y - 0.6).min(3.0), 0.04), (head, 0.02)], 4),
        );
        model.merge(
            &foliage(radius * 0.85, [0xf29ab4, 0xffc8d8, 0xd0608c]),
            Transform::from_translation(head),
        );
    }
    model
}

fn brazier() -> Model {
    let mut model = Model::of(
        OLD_BRASS,
        lathe(
            &[
                (0.0, 0.8),
                (0.22, 0.85),
                (0.4, 1.08),
                (0.43, 1.14),
                (0.0, 1.1),
            ],
            12,
        ),
    );
    for leg in 0..3 {
        let path = [(0.36, 0.0), (0.16, 0.35), (0.16, 0.6), (0.3, 0.95)]
            .map(|(out, y)| (Vec3::new(0.0, y, out), 0.03));
        model.add(IRON, tube(&path, 5).about_y(TAU * leg as f32 / 3.0));
    }
    for (x, z, height) in [(0.0, 0.0, 0.95), (0.18, 0.08, 0.55), (-0.17, 0.1, 0.62)] {
        model.merge(&flame(height), at(x, 1.05, z));
    }
    model
}

/// A robed figure who holds a globe aloft.
fn statue() -> Model {
    let mut model = Model::of(MARBLE, block(0.7, 0.16, 0.6));
    let robe = [
        (0.32, 0.16),
        (0.25, 0.7),
        (0.18, 1.2),
        (0.25, 1.55),
        (0.22, 1.66),
        (0.07, 1.74),
        (0.06, 1.84),
    ];
    model.add(MARBLE, lathe(&robe, 9).scaled(1.0, 1.0, 0.72).faceted());
    model.add(
        MARBLE,
        sphere(0.125, 8)
            .scaled(0.92, 1.12, 1.0)
            .faceted()
            .at(0.0, 1.93, 0.01),
    );
    model.add(
        BRASS,
        prism(&star(10, 0.27, 0.17), 0.02, 0.0).at(0.0, 1.97, -0.1),
    );
    let limb = |points: [(f32, f32, f32); 3]| {
        tube(&points.map(|point| (Vec3::from(point), 0.058)), 6).faceted()
    };
    model.add(
        MARBLE,
        limb([(0.19, 1.58, 0.0), (0.38, 1.9, 0.08), (0.34, 2.3, 0.12)]),
    );
    model.add(
        MARBLE,
        limb([(-0.2, 1.6, 0.0), (-0.3, 1.25, 0.08), (-0.02, 1.28, 0.16)]),
    );
    model.add(BRASS, sphere(0.16, 10).at(0.34, 2.42, 0.12));
    model
}

fn fountain() -> Model {
    let mut model = Model::of(
        MARBLE,
        lathe(&[(0.1, 0.0), (0.07, 1.0), (0.05, 1.75), (0.0, 1.9)], 8),
    );
    for (radius, y) in [(0.46, 0.3), (0.32, 0.92), (0.2, 1.45)] {
        let basin = [
            (0.08, y - 0.25),
            (radius * 0.85, y - 0.14),
            (radius, y),
            (radius - 0.04, y),
            (radius - 0.04, y - 0.03),
        ];
        model.add(MARBLE, lathe(&basin, 12));
        model.add(
            WATER,
            flat(&circle(radius - 0.03, 12), &[])
                .lying()
                .at(0.0, y - 0.025, 0.0),
        );
    }
    for jet in 0..6 {
        for (from, top, to, bottom) in [
            (0.02, 1.8, 0.14, 1.42),
            (0.19, 1.45, 0.27, 0.9),
            (0.31, 0.92, 0.39, 0.28),
        ] {
            let fall = [
                (from, top),
                (f32::lerp(from, to, 0.7), top - 0.08),
                (to, bottom),
            ];
            model.add(
                WATER,
                tube(&fall.map(|(out, y)| (Vec3::new(0.0, y, out), 0.011)), 3)
                    .about_y(PI * jet as f32 / 3.0 + 0.5),
            );
        }
    }
    model
}
