//! The shape of each form that a part can have.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::{
    lettering,
    part::{Form, Outline},
};
use crate::game::art::{
    detail::Detail,
    grain::{chance, cloud_at},
    paint::{FLAME_HEART, Paint, Surface},
    shapes::*,
};

/// The colour at the bottom of a form that is shaded even when its part does not ask for it.
pub(super) fn usual_foot(form: &Form, paint: Paint) -> Option<Vec3> {
    match form {
        Form::Foliage(_) => Some(paint.colour.linear() * Vec3::new(0.42, 0.46, 0.56)),
        Form::Flame(_) => Some(FLAME_HEART.colour.linear()),
        _ => None,
    }
}

/// Nothing for a form that is not a shape, or that has too few points to be one.
pub(super) fn shapes(form: &Form, paint: Paint, salt: i32, detail: Detail) -> Vec<(Paint, Shape)> {
    let coarse = detail == Detail::Coarse;
    // A large form keeps its sides, since its outline shows from afar.
    let fewer = |sides: u32, radius: f32| match radius {
        ..0.15 if coarse => 3,
        ..0.7 if coarse => sides.min(5),
        _ => sides,
    };
    let shape = match *form {
        Form::Block(width, height, depth) if coarse => {
            return shapes(&Form::Box(width, height, depth), paint, salt, detail);
        }
        Form::Rod(from, to, radius) if coarse => tube(&[(from, radius), (to, radius)], 3),
        Form::Foliage(radius) if coarse && radius < 1.1 => {
            return vec![(
                Paint {
                    surface: Surface::Leaves,
                    ..paint
                },
                lumpy(radius, 6, 0.25, salt),
            )];
        }
        Form::Chain(length, link) if coarse => tube(
            &[(Vec3::ZERO, link / 4.0), (Vec3::NEG_Y * length, link / 4.0)],
            3,
        ),
        Form::Box(width, height, depth) => {
            squared(&[(0.0, 0.0), (0.5, 0.0), (0.5, 1.0), (0.0, 1.0)]).scaled(width, height, depth)
        }
        Form::Block(width, height, depth) => block(width, height, depth),
        Form::Drum(radius, height, sides) => lathe(
            &[(0.0, 0.0), (radius, 0.0), (radius, height), (0.0, height)],
            fewer(sides, radius),
        ),
        Form::Lathe(sides, ref profile) => lathe(
            profile,
            fewer(
                sides,
                profile.iter().map(|point| point.0).fold(0.0, f32::max),
            ),
        ),
        Form::Squared(ref profile) => squared(profile),
        Form::Sphere(radius, sides) => sphere(radius, fewer(sides, radius).max(4)),
        Form::Hoop(radius, thickness, sides) => hoop(radius, thickness, sides),
        Form::Tube(sides, ref path) if path.len() > 1 => {
            let path: Vec<_> = path
                .iter()
                .map(|&(x, y, z, radius)| (Vec3::new(x, y, z), radius))
                .collect();
            tube(&path, fewer(sides, path[0].1))
        }
        Form::Rod(from, to, radius) => rod(from, to, radius),
        Form::Flat(ref outline) => return both_sides(paint, flat(&outline.points(), &[])),
        Form::Slab(ref outline, depth) => {
            return both_sides(paint, prism(&outline.points(), depth / 2.0, 0.0));
        }
        Form::Gear(radius, count, depth) => {
            return both_sides(paint, gear(radius, count, depth / 2.0));
        }
        Form::Cloth(width, height, folds) => {
            return both_sides_of_sheet(paint, cloth(width, height, folds));
        }
        Form::Ground(width, depth, height) => ground(Vec3::new(width, height, depth), salt),
        Form::Boulder(radius) => lumpy(radius, 7, 0.45, salt).faceted(),
        Form::Foliage(radius) => return foliage(radius, paint, salt),
        Form::Flame(height) => {
            let tongue = [
                (0.0, 0.0),
                (0.22, 0.12),
                (0.27, 0.3),
                (0.14, 0.62),
                (0.0, 1.0),
            ];
            let shape = lathe(&tongue, 6).scaled(height, height, height);
            return vec![(Surface::Luminous.of(0xff6a14), shape)];
        }
        Form::Chain(length, link) => {
            let ring = |index: u32| {
                let ring = hoop(link * 0.36, link * 0.12, 4).scaled(1.0, 1.8, 1.0);
                (
                    paint,
                    ring.about_y(FRAC_PI_2 * index as f32).at(
                        0.0,
                        -link * (index as f32 + 0.5),
                        0.0,
                    ),
                )
            };
            return (0..(length / link) as u32).map(ring).collect();
        }
        Form::Maze(columns, rows, height) => return maze(columns, rows, height, paint, salt),
        Form::Text(ref words, height) => lettering::lines(&Vec::from_iter(words.lines()), height),
        Form::Tube(..)
        | Form::Group(_)
        | Form::Use(_)
        | Form::Inscription(..)
        | Form::Keepsake(_)
        | Form::Glow(_)
        | Form::Light(..) => {
            return Vec::new();
        }
    };
    vec![(paint, shape)]
}

impl Outline {
    fn points(&self) -> Vec<Vec2> {
        match *self {
            Self::Points(ref points) => polygon(points),
            Self::Rectangle(width, height) => rectangle(width, height),
            Self::Circle(radius, sides) => circle(radius, sides),
            Self::Star(points, outer, inner) => star(points, outer, inner),
            Self::Sector(inner, outer, from_deg, to_deg) => {
                let steps = ((to_deg - from_deg).abs() / 12.0).ceil().max(1.0) as u32;
                sector(
                    inner,
                    outer,
                    from_deg.to_radians(),
                    to_deg.to_radians(),
                    steps,
                )
            }
            Self::Arch(inner, outer, spring, point) => archway(inner, outer, 0.0, spring, point),
            Self::Arcade(width, height, half_span, spring) => {
                let half = width / 2.0;
                let mut points = polygon(&[
                    (half_span, 0.0),
                    (half, 0.0),
                    (half, height),
                    (-half, height),
                    (-half, 0.0),
                    (-half_span, 0.0),
                ]);
                points.extend(arc(half_span, PI, 0.0, 10).map(|point| point + Vec2::Y * spring));
                points
            }
        }
    }
}

fn both_sides(paint: Paint, front: Shape) -> Vec<(Paint, Shape)> {
    vec![
        (paint, front.clone().scaled(1.0, 1.0, -1.0).rewound()),
        (paint, front),
    ]
}

fn both_sides_of_sheet(paint: Paint, front: Shape) -> Vec<(Paint, Shape)> {
    let mut back = front.clone().rewound();
    back.normals
        .iter_mut()
        .for_each(|normal| *normal = -*normal);
    vec![(paint, back), (paint, front)]
}

/// It hangs from the origin, in folds that deepen towards its hem.
fn cloth(width: f32, height: f32, folds: u32) -> Shape {
    let (mut shape, across) = (Shape::default(), 4 * folds.max(1));
    shape.sheet(across, 2, |column, row| {
        let (share, hang) = (column as f32 / across as f32, 1.0 - row as f32 / 2.0);
        let (sin, cos) = (TAU * column as f32 / 4.0 + 1.5 * (share * 9.0).sin()).sin_cos();
        let depth = width / across as f32 * (0.3 + 0.6 * hang);
        (
            Vec3::new((share - 0.5) * width, -hang * height, depth * sin),
            Vec3::new(-cos * (0.4 + 0.6 * hang), 0.0, 1.0).normalize(),
        )
    });
    shape
}

/// Rolling land that falls to nothing at its rim.
fn ground(size: Vec3, salt: i32) -> Shape {
    const STEPS: u32 = 12;
    let shift = Vec3::splat(chance(salt, 0, 0) * 9.0);
    let point = |x: f32, z: f32| {
        let dome = ((1.0 - 4.0 * x * x) * (1.0 - 4.0 * z * z)).max(0.0);
        Vec3::new(
            x,
            dome * (0.7 + 0.5 * cloud_at(Vec3::new(x, 0.0, z) + shift, 0.35)),
            z,
        ) * size
    };
    let mut shape = Shape::default();
    shape.sheet(STEPS, STEPS, |column, row| {
        let (x, z) = (
            column as f32 / STEPS as f32 - 0.5,
            0.5 - row as f32 / STEPS as f32,
        );
        let here = point(x, z);
        (
            here,
            (point(x, z + 0.04) - here)
                .cross(point(x + 0.04, z) - here)
                .normalize_or(Vec3::Y),
        )
    });
    shape
}

fn lumpy(radius: f32, sides: u32, roughness: f32, salt: i32) -> Shape {
    let shift = Vec3::splat(chance(salt, 0, 0) * 9.0);
    let mut shape = sphere(radius, sides);
    for point in &mut shape.positions {
        *point *= 1.0 + roughness * cloud_at(*point / radius + shift, 0.7);
    }
    shape
}

/// A cloud of leaves. Each takes the light as the cloud does where it grows, which keeps the whole soft.
fn foliage(radius: f32, paint: Paint, salt: i32) -> Vec<(Paint, Shape)> {
    let count = (30.0 + 50.0 * radius).min(110.0) as i32;
    let long = (0.035 + 0.085 * radius).min(0.3);
    let mut leaves = Shape::default();
    for index in 0..count {
        let own = |which| chance(index, salt, which) - 0.5;
        // A golden spiral spreads them evenly.
        let rise = 1.0 - (2 * index + 1) as f32 / count as f32;
        let out = (Vec2::from_angle(index as f32 * 2.4) * (1.0 - rise * rise).sqrt())
            .extend(rise)
            .xzy();
        let along = (out + Vec3::new(own(1), own(2) - 0.3, own(3)) * 2.5).normalize_or(out) * long;
        let across = along
            .cross(Vec3::new(own(4), own(5), own(6)))
            .normalize_or(Vec3::X)
            * long
            * 0.6;
        let middle = out * radius * (0.95 + 0.25 * own(7));
        let first = leaves.positions.len() as u32;
        leaves.positions.extend([
            middle - along,
            middle + across,
            middle + along,
            middle - across,
        ]);
        leaves
            .normals
            .extend([(out + Vec3::new(own(8), own(9) + 0.3, own(10)) * 0.7).normalize_or(out); 4]);
        leaves
            .indices
            .extend([0, 1, 2, 0, 2, 3, 2, 1, 0, 3, 2, 0].map(|corner| first + corner));
    }
    let of = |surface| Paint { surface, ..paint };
    vec![
        (of(Surface::Leaves), lumpy(radius * 0.88, 8, 0.25, salt)),
        (of(Surface::Matte), leaves),
    ]
}

/// Walls round cells of one metre, standing on the origin's level.
fn maze(columns: u32, rows: u32, height: f32, paint: Paint, salt: i32) -> Vec<(Paint, Shape)> {
    let corner = Vec2::new(columns as f32, rows as f32) / -2.0;
    let wall = |middle: Vec2, size: Vec2| {
        let shape = squared(&[(0.5, 0.0), (0.5, 1.0), (0.0, 1.0)]).scaled(
            size.x + 0.25,
            height,
            size.y + 0.25,
        );
        (
            paint,
            shape.at(corner.x + middle.x, 0.0, corner.y + middle.y),
        )
    };
    let whole = -2.0 * corner;
    let mut walls = Vec::new();
    for side in [0.0, 1.0] {
        walls.push(wall(whole * Vec2::new(0.5, side), whole * Vec2::X));
        walls.push(wall(whole * Vec2::new(side, 0.5), whole * Vec2::Y));
    }
    for (column, row) in (1..rows).flat_map(|row| (1..columns).map(move |column| (column, row))) {
        let way = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            [(chance(column as i32, salt.wrapping_add(row as i32), 1) * 4.0) as usize];
        walls.push(wall(
            Vec2::new(column as f32, row as f32) + way / 2.0,
            way.abs(),
        ));
    }
    walls
}
