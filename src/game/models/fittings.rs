//! Small pieces that many models share.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use labyrinth_rules::symbol::Symbol;

use crate::game::art::{model::Model, paint::*, shapes::*};

pub fn symbol(symbol: Symbol, radius: f32, depth: f32) -> Shape {
    let outline: Vec<Vec2> = symbol
        .outline()
        .into_iter()
        .map(|point| Vec2::from(point) * radius)
        .collect();
    prism(&outline, depth, depth.min(radius * 0.12) * 0.4)
}

/// A [`symbol`] with a face on both sides, centred on the origin.
pub fn token(shape: Symbol, radius: f32, paint: Paint) -> Model {
    let half = symbol(shape, radius, radius * 0.2);
    let mut model = Model::of(paint, half.clone());
    model.add(paint, half.scaled(1.0, 1.0, -1.0).rewound());
    model
}

pub fn rivet(radius: f32) -> Shape {
    lathe(
        &[
            (radius, 0.0),
            (radius * 0.7, radius * 0.5),
            (0.0, radius * 0.7),
        ],
        6,
    )
    .facing_out()
}

/// A chain that hangs `length` down from the origin.
pub fn chain(length: f32, link: f32) -> Model {
    let mut model = Model::default();
    for index in 0..(length / link) as u32 {
        let oval = circle(link * 0.36, 6);
        let ring = wire(
            closed(&oval).map(|at| Vec3::new(at.y, 1.8 * at.x, 0.0)),
            link * 0.12,
        )
        .about_y(FRAC_PI_2 * index as f32);
        model.add(IRON, ring.at(0.0, -link * (index as f32 + 0.5), 0.0));
    }
    model
}

pub fn wheel(paint: Paint, radius: f32, count: u32) -> Model {
    let depth = radius * 0.16;
    let mut model = Model::of(paint, gear(radius, count, depth));
    model.add(IRON, drum(radius * 0.15, depth * 1.7, 8).facing_out());
    model
}

pub fn flame(height: f32) -> Model {
    let tongue = [
        (0.0, 0.0),
        (0.22, 0.12),
        (0.27, 0.3),
        (0.14, 0.62),
        (0.0, 1.0),
    ];
    let mut model = Model::of(
        FLAME,
        lathe(&tongue.map(|(radius, y)| (radius * height, y * height)), 6),
    );
    for vertex in model.vertices_mut() {
        vertex.colour = FLAME_HEART
            .colour
            .linear()
            .lerp(Hex(0xff6a14).linear(), (vertex.position.y / height).sqrt());
    }
    model
}

/// An oil lantern on a bracket, for a wall at z = 0. Its flame is [`LANTERN_REACH_M`] out.
pub fn lantern() -> Model {
    let z = LANTERN_REACH_M;
    let mut model = Model::of(
        OLD_BRASS,
        drum(0.07, 0.025, 8).facing_out().at(0.0, 0.24, 0.0),
    );
    let arm = [
        Vec3::new(0.0, 0.24, 0.0),
        Vec3::new(0.0, 0.3, z * 0.6),
        Vec3::new(0.0, 0.22, z),
    ];
    model.add(IRON, wire(arm, 0.012));
    model.add(
        OLD_BRASS,
        squared(&[(0.0, 0.11), (0.095, 0.11), (0.02, 0.2), (0.0, 0.24)]).at(0.0, 0.0, z),
    );
    model.add(
        OLD_BRASS,
        squared(&[(0.0, -0.16), (0.06, -0.11), (0.06, -0.09)]).at(0.0, 0.0, z),
    );
    model.add(
        Surface::Luminous.of(0xffcf7a),
        squared(&[(0.05, -0.09), (0.072, 0.11)]).at(0.0, 0.0, z),
    );
    for (x, out) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let corner = |half: f32, y: f32| Vec3::new(x * half, y, z + out * half);
        model.add(IRON, rod(corner(0.052, -0.09), corner(0.074, 0.11), 0.008));
    }
    model.add_halo(FLAME_HALO, 0.55, Transform::from_xyz(0.0, 0.0, 0.12));
    model
}

pub const LANTERN_REACH_M: f32 = 0.17;
