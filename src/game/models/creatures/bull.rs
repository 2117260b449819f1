//! The chaser: a clockwork bull in brass and dark enamel, with a furnace in its chest.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::{Bearing, Piece, girdle, pitch};
use crate::game::{
    art::{clay::Clay, model::Model, paint::*, shapes::*},
    models::fittings::wheel,
};

const HIDE: Paint = Surface::Enamel.of(0x641e1e);
const HORN: Paint = Surface::Enamel.of(0xf0e4c4);
const EMBER: Paint = Surface::Luminous.of(0xff7a24);

const STRIDES_PER_S: f32 = 2.2;

/// The hind hooves, about which it rears.
const HEELS: Vec3 = Vec3::new(0.0, 0.0, -1.05);

pub fn bull() -> Piece {
    let stride = |bearing: Bearing, lag: f32| (TAU * (bearing.seconds * STRIDES_PER_S + lag)).sin();
    let mut bull = Piece::new(body(), move |bearing| {
        let running = 1.0 - bearing.triumph;
        let mut place =
            Transform::from_xyz(0.0, 0.04 * running * (1.0 + stride(bearing, 0.2)), 0.0);
        place.rotate_around(
            HEELS,
            pitch(0.03 * running * stride(bearing, 0.0) - 0.3 * bearing.triumph),
        );
        place
    });
    bull.hinge([0.0, 1.42, 0.3], head(), move |bearing| {
        pitch(0.06 * stride(bearing, 0.4) + 0.3 * bearing.triumph)
    });
    bull.wind([0.0, 1.5, -0.62], 0.15, 0.62);
    for side in [-1.0_f32, 1.0] {
        let lag = 0.07 * side;
        let fore = bull.hinge(
            [side * 0.38, 1.05, -0.02],
            haunch(0.2, 0.5),
            move |bearing| {
                pitch(
                    (0.55 * stride(bearing, lag))
                        .lerp(-0.9 + 0.3 * stride(bearing, 3.0 * lag), bearing.triumph),
                )
            },
        );
        fore.hinge([0.0, -0.5, 0.0], shank(), move |bearing| {
            pitch(
                (0.9 * stride(bearing, lag - 0.25))
                    .max(0.0)
                    .lerp(1.4, bearing.triumph),
            )
        });
        let hind = bull.hinge(
            [side * 0.3, 1.05, -1.0],
            haunch(0.21, 0.5),
            move |bearing| {
                pitch(
                    0.25 + 0.45 * stride(bearing, 0.5 + lag) * (1.0 - bearing.triumph)
                        + 0.25 * bearing.triumph,
                )
            },
        );
        hind.hinge([0.0, -0.5, 0.0], shank(), |_| pitch(-0.4));
        for (pivot, radius, teeth) in [
            ([0.53, 1.1, -0.02], 0.24, 14),
            ([0.46, 1.08, -1.0], 0.19, 11),
        ] {
            let [x, y, z] = pivot;
            bull.hinge([side * x, y, z], cog(radius, teeth, side), move |bearing| {
                pitch(bearing.seconds / radius)
            });
        }
    }
    bull
}

fn body() -> Model {
    let mut clay = Clay::default();
    clay.add(
        0.1,
        &[
            [0.0, 1.12, -0.08, 0.45],
            [0.0, 1.14, -0.6, 0.35],
            [0.0, 1.16, -1.0, 0.33],
        ],
    );
    clay.add(0.2, &[[0.0, 1.5, -0.14, 0.3], [0.0, 1.42, 0.26, 0.25]]);
    clay.add(0.15, &[[0.0, 0.85, 0.1, 0.22], [0.0, 1.2, 0.28, 0.16]]);
    let mut body = clay.model(HIDE, 0.1);
    for (z, lean) in [(-0.72, 0.0), (-0.42, 0.0), (0.14, 0.25)] {
        let rib = circle(0.5, 22)
            .into_iter()
            .map(|at| Vec3::new(at.x, 1.22 + at.y, z - lean * at.y));
        let mut rib: Vec<Vec3> = rib.map(|at| clay.onto(at, 0.0)).collect();
        rib.push(rib[0]);
        body.add(
            BRASS,
            tube(&Vec::from_iter(rib.iter().map(|&at| (at, 0.026))), 5),
        );
    }
    let door = Transform::from_xyz(0.0, 0.84, 0.35).with_rotation(pitch(0.3));
    body.add(EMBER, egg(0.16, 0.16, 0.04, 12).placed(door));
    body.add(BRASS, hoop(0.17, 0.032, 16).placed(door));
    for (x, half) in [(-0.09, 0.14), (-0.03, 0.165), (0.03, 0.165), (0.09, 0.14)] {
        let bar = rod(Vec3::new(x, -half, 0.04), Vec3::new(x, half, 0.04), 0.013);
        body.add(IRON, bar.placed(door));
    }
    let tail = [
        [0.0, 1.35, -1.25, 0.035],
        [0.0, 1.42, -1.42, 0.022],
        [0.0, 1.1, -1.5, 0.02],
        [0.0, 0.95, -1.5, 0.055],
        [0.0, 0.78, -1.5, 0.0],
    ];
    body.add(BRASS, limb(&tail, 6));
    body
}

/// A toothed wheel on the flank that is on this side.
fn cog(radius: f32, count: u32, side: f32) -> Model {
    let mut cog = Model::default();
    let outwards = Quat::from_rotation_y(side * FRAC_PI_2);
    cog.merge(
        &wheel(BRASS, radius, count),
        Transform::from_rotation(outwards),
    );
    cog
}

/// Its origin is the nape.
fn head() -> Model {
    let mut clay = Clay::default();
    clay.add(0.05, &[[-0.09, 0.08, 0.2, 0.17], [0.09, 0.08, 0.2, 0.17]]);
    clay.add(0.1, &[[0.0, -0.03, 0.2, 0.2], [0.0, -0.3, 0.44, 0.115]]);
    clay.add(
        0.06,
        &[[-0.05, -0.34, 0.48, 0.105], [0.05, -0.34, 0.48, 0.105]],
    );
    clay.add_pair(0.04, &[[0.08, 0.0, 0.38, 0.035], [0.22, 0.09, 0.3, 0.05]]);
    let mut head = clay.model(BRASS, 0.042);
    let horn = [
        [0.2, 0.15, 0.18, 0.085],
        [0.42, 0.16, 0.2, 0.072],
        [0.58, 0.28, 0.33, 0.052],
        [0.56, 0.48, 0.5, 0.028],
        [0.47, 0.62, 0.58, 0.0],
    ];
    head.add_pair(HORN, limb(&horn, 8));
    head.add_pair(
        BRASS,
        hoop(0.085, 0.022, 12)
            .about_y(FRAC_PI_2)
            .at(0.28, 0.15, 0.18),
    );
    head.add_pair(
        HIDE,
        egg(0.13, 0.06, 0.025, 8)
            .about_z(-0.35)
            .at(0.35, -0.02, 0.13),
    );
    head.add_pair(
        EMBER,
        egg(0.06, 0.028, 0.04, 8)
            .about_z(0.55)
            .about_y(0.6)
            .at(0.155, -0.025, 0.335),
    );
    head.add_pair(
        VOID,
        egg(0.03, 0.04, 0.02, 8)
            .about_z(-0.5)
            .about_y(0.3)
            .at(0.07, -0.33, 0.578),
    );
    head.add(BRASS, hoop(0.075, 0.015, 14).at(0.0, -0.43, 0.585));
    let blaze = prism(&star(8, 0.1, 0.05), 0.035, 0.012);
    head.add(HIDE, blaze.about_x(-0.45).at(0.0, 0.12, 0.375));
    head
}

/// Hangs from the origin.
fn haunch(radius: f32, length: f32) -> Model {
    let thigh = limb(
        &[
            [0.0, 0.0, 0.0, radius],
            [0.0, -0.25, 0.0, 0.7 * radius],
            [0.0, -length, 0.0, 0.07],
        ],
        10,
    );
    let mut haunch = Model::of(HIDE, thigh.scaled(0.8, 1.0, 1.15));
    haunch.add_pair(
        BRASS,
        drum(0.085, 0.085, 10)
            .about_z(-FRAC_PI_2)
            .at(0.0, -length, 0.0),
    );
    haunch
}

fn shank() -> Model {
    let mut shank = Model::of(
        OLD_BRASS,
        lathe(&[(0.05, -0.4), (0.04, -0.3), (0.06, -0.05)], 8),
    );
    shank.add(BRASS, girdle(0.07, 0.025, -0.4));
    let hoof = lathe(&[(0.0, -0.55), (0.075, -0.55), (0.05, -0.4)], 8);
    shank.add_pair(
        IRON,
        hoof.scaled(0.85, 1.0, 1.5)
            .about_y(PI / 16.0)
            .at(0.045, 0.0, 0.02),
    );
    shank
}
