//! The Ball Key, and the gloved hand that carries it.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    stage::KEY_RADIUS_M,
};

pub const HALO: Paint = Surface::Halo.of(0x2f9c94);

/// A globe of pale light in a cage of brass, centred on the origin.
pub fn ball_key() -> Model {
    let mut model = Model::of(KEY_LIGHT, sphere(KEY_RADIUS_M * 0.93, 14));
    for vertex in model.vertices_mut() {
        let height = vertex.normal.dot(Vec3::new(-0.3, 0.8, 0.5)) * 0.5 + 0.5;
        vertex.colour = Hex(0x0b5560).linear().lerp(vertex.colour, height * height);
    }
    let band = hoop(KEY_RADIUS_M * 0.94, KEY_RADIUS_M * 0.075, 16);
    model.add(BRASS, band.clone());
    model.add(BRASS, band.clone().about_y(FRAC_PI_2));
    model.add(BRASS, band.lying());
    for pole in [
        Vec3::X,
        Vec3::NEG_X,
        Vec3::Y,
        Vec3::NEG_Y,
        Vec3::Z,
        Vec3::NEG_Z,
    ] {
        let boss = prism(
            &star(8, KEY_RADIUS_M * 0.3, KEY_RADIUS_M * 0.2),
            KEY_RADIUS_M * 0.14,
            0.001,
        )
        .at(0.0, 0.0, KEY_RADIUS_M * 0.9);
        model.add(BRASS, boss.turned(Quat::from_rotation_arc(Vec3::Z, pole)));
    }
    model
}

/// A right hand, palm up, cupped round a Ball Key at the origin. Its fingers point along -z.
pub fn hand() -> Model {
    let mut model = Model::of(
        LEATHER,
        sphere(1.0, 10)
            .scaled(0.066, 0.03, 0.075)
            .at(0.0, -0.088, 0.025),
    );
    let grip = KEY_RADIUS_M + 0.013;
    // Each digit: its bearing round the ball, how far up it curls, and its thickness.
    let digits = [
        (0.95, 1.15, 0.013),
        (0.38, 1.5, 0.015),
        (-0.18, 1.62, 0.0155),
        (-0.75, 1.52, 0.015),
        (-2.0, 1.5, 0.019),
    ];
    for (bearing, curl, thickness) in digits {
        let joint = |along: f32| {
            let (out, down) = 0.4_f32.lerp(curl, along).sin_cos();
            let centre = Quat::from_rotation_y(bearing) * Vec3::new(0.0, -down, -out) * grip;
            (centre, thickness * (1.15 - 0.25 * along))
        };
        model.add(LEATHER, tube(&[0.0, 0.35, 0.7, 1.0].map(joint), 7));
        let (tip, radius) = joint(1.0);
        model.add(LEATHER, sphere(radius, 7).at(tip.x, tip.y, tip.z));
    }
    let arm = |along: f32, radius: f32| {
        (
            Vec3::new(0.3 * along, -0.092 - 0.35 * along, 0.05 + along),
            radius,
        )
    };
    model.add(
        LEATHER,
        tube(&[arm(0.0, 0.03), arm(0.05, 0.035), arm(0.1, 0.046)], 10),
    );
    model.add(
        OLD_BRASS,
        tube(&[arm(0.085, 0.04), arm(0.09, 0.05), arm(0.11, 0.052)], 10),
    );
    model.add(
        Surface::Stone.of(0x33505c),
        tube(&[arm(0.11, 0.05), arm(0.4, 0.07)], 10),
    );
    model
}
