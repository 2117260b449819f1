//! The case, which hides the panel's back, and the gears that drive the panel.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use bevy::prelude::*;

use super::{AXLE, FACE_Z_M, PANEL_RADIUS_M, Works};
use crate::game::{
    art::{library, model::Model, paint::*, shapes::*},
    models::{
        fittings::{rivet, wheel},
        rig::{at, clockwise},
    },
};

const RING_TEETH: u32 = 60;
const PINION_TEETH: u32 = 10;
const RING_RADIUS_M: f32 = PANEL_RADIUS_M + 0.062;
const PINION_RADIUS_M: f32 = RING_RADIUS_M * PINION_TEETH as f32 / RING_TEETH as f32;

pub(super) fn build(works: &mut Works, root: Entity, stone: Paint) {
    let mut case = cabinet(stone);
    case.merge(&upper_case(stone), Transform::IDENTITY);
    works.rig.grounded(root, case);
    drive(works, root);
    if works.rig.light.firelight > 0.0 {
        for x in [-1.27, 1.27] {
            works
                .rig
                .glow(root, Vec3::new(x, 2.3, 0.22), FLAME_HALO, 0.42);
        }
    }
}

/// The dark that a raised part throws on the wood behind it.
const SHADE: Paint = Surface::Matte.of(0x2c160c);
const SHADE_DROP_M: f32 = 0.016;

/// The dark of a line cut into brass.
const ENGRAVED: Paint = Surface::Metal.of(0x503418);

fn cabinet(stone: Paint) -> Model {
    let mut model = Model::of(stone, block(2.3, 0.12, 1.16));
    model.add(stone, block(2.2, 0.12, 1.1).at(0.0, 0.12, 0.0));
    model.add(WALNUT, block(2.1, 0.56, 1.02).at(0.0, 0.24, -0.02));
    for x in [-0.62, 0.62] {
        let border = pierced(
            &rectangle(0.74, 0.42),
            &[rectangle(0.68, 0.36)],
            0.014,
            0.004,
        );
        model.add(OLD_BRASS, border.at(x, 0.5, 0.49));
        model.add(
            DEEP_TEAL,
            flat(&rectangle(0.7, 0.38), &[]).at(x, 0.5, 0.494),
        );
        model.add(
            OLD_BRASS,
            prism(&star(8, 0.14, 0.06), 0.02, 0.006).at(x, 0.5, 0.49),
        );
    }
    model
}

fn upper_case(stone: Paint) -> Model {
    let opening = circle(PANEL_RADIUS_M + 0.012, 48);
    let face = pierced(&rectangle(1.8, 1.72), &[opening], 0.05, 0.0);
    let mut model = Model::of(WALNUT, face.at(0.0, AXLE.y, FACE_Z_M - 0.05));
    model.add(WALNUT, block(1.8, 0.22, 0.8).at(0.0, 0.8, -0.14));
    model.add(
        VOID,
        flat(
            &circle(PANEL_RADIUS_M + 0.03, 48),
            &[circle(PANEL_RADIUS_M + 0.001, 48)],
        )
        .at(0.0, AXLE.y, FACE_Z_M - 0.055),
    );
    model.add(WALNUT, block(1.8, 0.26, 0.86).at(0.0, 2.68, -0.12));
    for side in [-1.0, 1.0] {
        let x = side * 0.99;
        model.add(stone, block(0.22, 2.14, 0.86).at(x, 0.8, -0.12));
        model.add(OLD_BRASS, block(0.26, 0.06, 0.9).at(x, 1.0, -0.12));
        let lamp = at(side * 1.1, 0.2, 0.1).with_rotation(Quat::from_rotation_y(side * FRAC_PI_2));
        model.merge(&library::figure("wall-lantern").still, lamp);
        model.add(OLD_BRASS, block(0.26, 0.06, 0.9).at(x, 2.8, -0.12));
        for flute in [-0.055, 0.0, 0.055] {
            let mut groove = Model::of(stone, flat(&rectangle(0.024, 1.6), &[]));
            groove
                .vertices_mut()
                .for_each(|vertex| vertex.colour *= 0.6);
            model.merge(&groove, at(x + flute, 1.93, 0.312));
        }
        for row in 0..5 {
            model.add(
                BRASS,
                rivet(0.013).at(side * 0.855, 1.46 + 0.2 * row as f32, FACE_Z_M),
            );
        }
    }
    let corners = rectangle(1.64, 1.64);
    for (from, to) in closed(&corners).zip(closed(&corners).skip(1)) {
        model.add(
            OLD_BRASS,
            stroke([from, to], 0.007).at(0.0, AXLE.y, FACE_Z_M + 0.0004),
        );
    }
    model.add(stone, block(2.34, 0.1, 1.0).at(0.0, 2.92, -0.07));
    let pediment: Vec<Vec2> = arc(1.0, 0.0, PI, 14)
        .map(|point| point * Vec2::new(1.05, 0.42))
        .collect();
    model.add(stone, prism(&pediment, 0.8, 0.02).at(0.0, 3.02, -0.5));
    model.add(stone, flat(&pediment, &[]).about_y(PI).at(0.0, 3.02, -0.5));
    model.add(
        BRASS,
        prism(&star(12, 0.18, 0.1), 0.03, 0.006).at(0.0, 3.21, 0.3),
    );
    model.add(TEAL, sphere(0.07, 10).at(0.0, 3.21, 0.32));
    // The pipe that takes a solved ball from the exit hole.
    model.add(
        BRASS,
        lathe(
            &[
                (0.04, 0.96),
                (0.04, 1.04),
                (0.075, 1.1),
                (0.075, 1.125),
                (0.0, 1.125),
            ],
            10,
        )
        .at(0.0, 0.0, FACE_Z_M + 0.02),
    );
    model
}

fn drive(works: &mut Works, root: Entity) {
    let hub = at(0.0, AXLE.y, FACE_Z_M);
    let bore = circle(PANEL_RADIUS_M + 0.012, 48);
    let rim = flat(&teeth(RING_RADIUS_M, RING_TEETH), &[bore]);
    let mut ring = Model::of(BRASS, rim.at(0.0, 0.0, 0.012));
    ring.add(
        OLD_BRASS,
        stroke(closed(&teeth(RING_RADIUS_M, RING_TEETH)), 0.005).at(0.0, 0.0, 0.0125),
    );
    for mark in 0..RING_TEETH {
        let (width, length) = if mark % 5 == 0 {
            (0.012, 0.036)
        } else {
            (0.006, 0.02)
        };
        let cut =
            stroke([Vec2::ZERO, Vec2::Y * length], width).at(0.0, PANEL_RADIUS_M + 0.014, 0.013);
        ring.add(ENGRAVED, cut.about_z(TAU * mark as f32 / RING_TEETH as f32));
    }
    let behind = flat(
        &circle(RING_RADIUS_M + 0.03, 40),
        &[circle(PANEL_RADIUS_M + 0.035, 40)],
    );
    let mut shades = Model::of(
        SHADE,
        behind.at(0.0, AXLE.y - SHADE_DROP_M, FACE_Z_M + 0.002),
    );
    works.driven(root, ring, move |view, _| {
        Some(hub.with_rotation(clockwise(view.panel_angle_rad)))
    });

    let ratio = (RING_TEETH / PINION_TEETH) as f32;
    for corner in 0..4 {
        let centre = Vec2::from_angle(FRAC_PI_4 + FRAC_PI_2 * corner as f32)
            * (RING_RADIUS_M + PINION_RADIUS_M);
        let place = at(centre.x, AXLE.y + centre.y, FACE_Z_M + 0.004);
        let shade = flat(&circle(PINION_RADIUS_M + 0.01, 14), &[]).at(0.0, -SHADE_DROP_M, -0.001);
        shades.add(SHADE, shade.placed(place));
        works.driven(
            root,
            wheel(BRASS, PINION_RADIUS_M, PINION_TEETH),
            move |view, _| Some(place.with_rotation(clockwise(-view.panel_angle_rad * ratio))),
        );
    }

    works.rig.fixed(root, shades);

    let inside = Model::of(INK, flat(&rectangle(1.8, 1.8), &[]).at(0.0, AXLE.y, -0.54));
    works.driven(root, inside, |view, _| {
        (view.swivel_turns % 0.5 > 0.0).then_some(Transform::IDENTITY)
    });

    // These show only while the panel swivels, and they are what swivels it.
    for (x, y, radius, count) in [(-0.2, 0.1, 0.45, 24), (0.42, -0.28, 0.28, 15)] {
        let place = at(x, AXLE.y + y, -0.54);
        works.driven(root, wheel(COPPER, radius, count), move |view, _| {
            let turn = clockwise(view.swivel_turns * TAU * x.signum() * 0.45 / radius);
            (view.swivel_turns % 0.5 > 0.0).then_some(place.with_rotation(turn))
        });
    }
}
