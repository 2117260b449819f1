//! The Ball Key.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    stage::KEY_RADIUS_M,
};

pub const HALO: Paint = Surface::Halo.of(0x2f9c94);

/// A globe of pale light in a cage of brass, centred on the origin.
pub fn ball_key() -> Model {
    let mut model = Model::of(KEY_LIGHT, sphere(KEY_RADIUS_M * 0.93, 18));
    for vertex in model.vertices_mut() {
        let height = vertex.normal.dot(Vec3::new(-0.3, 0.8, 0.5)) * 0.5 + 0.5;
        vertex.colour = Hex(0x0b5560).linear().lerp(vertex.colour, height * height);
    }
    let band = hoop(KEY_RADIUS_M * 0.94, KEY_RADIUS_M * 0.06, 20);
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
