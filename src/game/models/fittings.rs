//! Small pieces that many models share.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use labyrinth_rules::symbol::Symbol;

use crate::game::art::{grain::chance, model::Model, paint::*, shapes::*};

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
        let ring = hoop(link * 0.36, link * 0.12, 4)
            .scaled(1.0, 1.8, 1.0)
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

/// A rough ball of leaves round a dark heart.
pub fn foliage(radius: f32, colours: [u32; 3]) -> Model {
    let mut model = Model::of(
        Surface::Matte.of(colours[2]),
        sphere(radius * 0.72, 5).faceted(),
    );
    let (long, wide) = (0.04 + 0.16 * radius, 0.03 + 0.11 * radius);
    let leaf = polygon(&[(0.0, -long), (wide, 0.0), (0.0, long), (-wide, 0.0)]);
    let count = (radius * 50.0) as i32 + 30;
    for index in 0..count {
        let own = |salt| chance(index, count, salt) - 0.5;
        // A golden spiral spreads them evenly.
        let rise = 1.0 - (2 * index + 1) as f32 / count as f32;
        let out = (Vec2::from_angle(index as f32 * 2.4) * (1.0 - rise * rise).sqrt())
            .extend(rise)
            .xzy();
        let facing = (out + Vec3::new(own(1), own(2), own(3)) * 1.3).normalize_or(out);
        let root = out * radius * (0.9 + 0.4 * own(4));
        let blade = flat(&leaf, &[])
            .about_z(6.0 * own(5))
            .turned(Quat::from_rotation_arc(Vec3::Z, facing));
        model.add(
            Surface::Matte.of(colours[index as usize % 2]),
            blade.at(root.x, root.y, root.z),
        );
    }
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
    model.add(IRON, tube(&arm.map(|point| (point, 0.012)), 4));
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
        let corner = |half: f32, y: f32| (Vec3::new(x * half, y, z + out * half), 0.008);
        model.add(IRON, tube(&[corner(0.052, -0.09), corner(0.074, 0.11)], 3));
    }
    model.add_halo(FLAME_HALO, 0.55, Transform::from_xyz(0.0, 0.0, 0.12));
    model
}

pub const LANTERN_REACH_M: f32 = 0.17;

/// A torch in an iron sconce, for a wall at z = 0.
pub fn torch() -> Model {
    let tip = Vec3::new(0.0, -0.08, 0.24);
    let mut model = Model::of(
        WALNUT,
        tube(&[(Vec3::new(0.0, -0.6, -0.1), 0.02), (tip, 0.032)], 5),
    );
    model.add(
        IRON,
        lathe(&[(0.0, -0.06), (0.04, -0.05), (0.07, 0.05)], 6).at(tip.x, tip.y, tip.z),
    );
    model.merge(&flame(0.32), Transform::from_translation(tip));
    model.add_halo(FLAME_HALO, 0.6, Transform::from_xyz(0.0, 0.05, 0.3));
    model
}
