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
