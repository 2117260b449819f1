//! Soft forms, for figures.

use std::{collections::HashMap, f32::consts::TAU};

use bevy::prelude::*;

use super::{Shape, sphere, tube};

/// How many pieces a curve has between two of its points.
const CURVE_STEPS: usize = 2;

impl Shape {
    /// Works the normals out from the faces, and shades across every seam.
    pub fn smoothed(mut self) -> Self {
        let spot = |position: Vec3| (position * 2e4).round().as_ivec3();
        let mut sums: HashMap<IVec3, Vec3> = HashMap::new();
        for triangle in self.indices.chunks_exact(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| self.positions[triangle[corner] as usize]);
            for corner in [a, b, c] {
                *sums.entry(spot(corner)).or_default() += (b - a).cross(c - a);
            }
        }
        let normal = |&position| sums[&spot(position)].normalize_or(Vec3::Y);
        self.normals = self.positions.iter().map(normal).collect();
        self
    }

    /// Its reflection from left to right.
    pub fn mirrored(self) -> Self {
        self.scaled(-1.0, 1.0, 1.0).rewound()
    }

    pub fn about_x(self, angle_rad: f32) -> Self {
        self.turned(Quat::from_rotation_x(angle_rad))
    }
}

/// A smooth curve through these points.
fn curve(points: &[Vec4]) -> Vec<Vec4> {
    let spline = CubicCardinalSpline::new_catmull_rom(points.iter().copied());
    let curve = spline.to_curve().expect("a curve has two points or more");
    (curve.iter_positions(CURVE_STEPS * (points.len() - 1))).collect()
}

/// A smooth tube through points given as x, y, z and radius. Its ends are closed.
pub fn limb(points: &[[f32; 4]], sides: u32) -> Shape {
    let points = curve(&Vec::from_iter(points.iter().map(|&it| Vec4::from(it))));
    let mut path: Vec<_> = points.iter().map(|it| (it.xyz(), it.w.max(0.0))).collect();
    for _ in 0..2 {
        path.reverse();
        let ((before, _), (end, radius)) = (path[path.len() - 2], path[path.len() - 1]);
        let out = (end - before).normalize() * radius.max(1e-3);
        path.extend([(end + out * 0.6, radius * 0.75), (end + out * 0.9, 0.0)]);
    }
    tube(&path, sides).smoothed()
}

/// A smooth profile of (radius, height), turned about the y axis from the bottom up.
pub fn vase(profile: &[(f32, f32)], sides: u32) -> Shape {
    let points = profile.iter().map(|&(out, y)| Vec4::new(out, y, 0.0, 0.0));
    let points = curve(&Vec::from_iter(points));
    draped(sides, points.len() as u32 - 1, |turn_rad, up| {
        let point = points[(up * (points.len() - 1) as f32).round() as usize];
        Quat::from_rotation_y(turn_rad) * Vec3::new(0.0, point.y, point.x.max(0.0))
    })
}

/// A surface that wraps round the y axis. `point` takes an angle from +z towards +x, and the share
/// of the way up.
pub fn draped(sides: u32, rows: u32, point: impl Fn(f32, f32) -> Vec3) -> Shape {
    let mut shape = Shape::default();
    shape.sheet(sides, rows, |side, row| {
        let turn_rad = TAU * (side % sides) as f32 / sides as f32;
        (point(turn_rad, row as f32 / rows as f32), Vec3::Y)
    });
    shape.smoothed()
}

/// An ellipsoid with these three radii.
pub fn egg(x: f32, y: f32, z: f32, sides: u32) -> Shape {
    sphere(1.0, sides).scaled(x, y, z)
}
