//! Forms that are swept round an axis or along a path.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::{Shape, blend};

/// A profile of (radius, height) turned about the y axis. Its outside is on the right when it runs upwards.
pub fn lathe(profile: &[(f32, f32)], sides: u32) -> Shape {
    let points: Vec<Vec2> = profile.iter().map(|&point| point.into()).collect();
    let outward: Vec<Vec2> = points
        .windows(2)
        .map(|pair| -(pair[1] - pair[0]).normalize_or_zero().perp())
        .collect();
    let mut shape = Shape::default();
    for (band, &own) in outward.iter().enumerate() {
        let neighbours = [
            outward[band.saturating_sub(1)],
            *outward.get(band + 1).unwrap_or(&own),
        ];
        shape.sheet(sides, 1, |side, row| {
            let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
            let spin = |point: Vec2| Vec3::new(point.x * sin, point.y, point.x * cos);
            let row = row as usize;
            (spin(points[band + row]), spin(blend(own, neighbours[row])))
        });
    }
    shape
}

/// A [`lathe`] of square section; the profile gives half widths.
pub fn squared(profile: &[(f32, f32)]) -> Shape {
    let mut shape = Shape::default();
    for side in 0..4 {
        let turn = Quat::from_rotation_y(FRAC_PI_2 * side as f32);
        for pair in profile.windows(2) {
            let normal =
                Vec3::new(0.0, pair[0].0 - pair[1].0, pair[1].1 - pair[0].1).normalize_or_zero();
            shape.sheet(1, 1, |end, row| {
                let (half, y) = pair[row as usize];
                (
                    turn * Vec3::new(half * (end as f32 * 2.0 - 1.0), y, half),
                    turn * normal,
                )
            });
        }
    }
    shape
}

pub fn sphere(radius: f32, sides: u32) -> Shape {
    let bands = (sides * 2 / 3).max(3);
    let mut shape = Shape::default();
    shape.sheet(sides, bands, |side, band| {
        let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
        let (across, down) = (PI * band as f32 / bands as f32).sin_cos();
        let normal = Vec3::new(across * sin, -down, across * cos);
        (normal * radius, normal)
    });
    shape
}

/// A cylinder with a chamfered top, standing on the origin.
pub fn drum(radius: f32, height: f32, sides: u32) -> Shape {
    let bevel = radius.min(height) * 0.2;
    lathe(
        &[
            (radius, 0.0),
            (radius, height - bevel),
            (radius - bevel, height),
            (0.0, height),
        ],
        sides,
    )
}

/// A ring of round section about the z axis.
pub fn hoop(radius: f32, thickness: f32, sides: u32) -> Shape {
    const AROUND: u32 = 5;
    let mut shape = Shape::default();
    shape.sheet(sides, AROUND, |side, step| {
        let out = Vec2::from_angle(TAU * side as f32 / sides as f32).extend(0.0);
        let (sin, cos) = (TAU * step as f32 / AROUND as f32 - 0.3).sin_cos();
        let normal = out * cos + Vec3::Z * sin;
        (out * radius + normal * thickness, normal)
    });
    shape
}

/// An open-ended tube through (point, radius) pairs.
pub fn tube(path: &[(Vec3, f32)], sides: u32) -> Shape {
    let last = path.len() - 1;
    let mut across = (path[1].0 - path[0].0).normalize().any_orthonormal_vector();
    let frames: Vec<(Vec3, Vec3)> = (0..=last)
        .map(|index| {
            let along =
                (path[(index + 1).min(last)].0 - path[index.saturating_sub(1)].0).normalize();
            across = across.reject_from_normalized(along).normalize();
            (across, along.cross(across))
        })
        .collect();
    let mut shape = Shape::default();
    shape.sheet(sides, last as u32, |side, index| {
        let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
        let ((centre, radius), (x, y)) = (path[index as usize], frames[index as usize]);
        let normal = x * cos + y * sin;
        (centre + normal * radius, normal)
    });
    shape
}
