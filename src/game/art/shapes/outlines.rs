//! Closed outlines in a plane, to be filled or raised.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

/// Points along an arc, both ends included.
pub fn arc(
    radius: f32,
    from_rad: f32,
    to_rad: f32,
    steps: u32,
) -> impl DoubleEndedIterator<Item = Vec2> {
    (0..=steps).map(move |step| {
        Vec2::from_angle(from_rad.lerp(to_rad, step as f32 / steps as f32)) * radius
    })
}

pub fn circle(radius: f32, sides: u32) -> Vec<Vec2> {
    arc(radius, 0.0, TAU, sides).skip(1).collect()
}

/// The outline of part of a ring.
pub fn sector(inner: f32, outer: f32, from_rad: f32, to_rad: f32, steps: u32) -> Vec<Vec2> {
    arc(outer, from_rad, to_rad, steps)
        .chain(arc(inner, from_rad, to_rad, steps).rev())
        .collect()
}

pub fn rectangle(width: f32, height: f32) -> Vec<Vec2> {
    polygon(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
        .iter()
        .map(|corner| *corner * Vec2::new(width, height) / 2.0)
        .collect()
}

pub fn polygon(points: &[(f32, f32)]) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

pub fn star(points: u32, outer: f32, inner: f32) -> Vec<Vec2> {
    (0..points * 2)
        .map(|corner| {
            let radius = if corner % 2 == 0 { outer } else { inner };
            Vec2::from_angle(FRAC_PI_2 + PI * corner as f32 / points as f32) * radius
        })
        .collect()
}

/// The outline of a gear whose pitch circle has this radius.
pub fn teeth(radius: f32, count: u32) -> Vec<Vec2> {
    let pitch = TAU / count as f32;
    let rise = radius * pitch * 0.28;
    (0..count)
        .flat_map(|tooth| {
            [(-0.3, -rise), (-0.15, rise), (0.15, rise), (0.3, -rise)].map(|(along, out)| {
                Vec2::from_angle((tooth as f32 + along) * pitch) * (radius + out)
            })
        })
        .collect()
}

/// The band of an arch between two half widths. Its crown is `point` higher than a round one's.
pub fn archway(inner: f32, outer: f32, foot: f32, spring: f32, point: f32) -> Vec<Vec2> {
    let curve = |half: f32| {
        let head = arc(half, 0.0, PI, 8)
            .map(move |at| at + Vec2::Y * (spring + point * (1.0 - at.x.abs() / half)));
        std::iter::once(Vec2::new(half, foot))
            .chain(head)
            .chain([Vec2::new(-half, foot)])
    };
    curve(outer).chain(curve(inner).rev()).collect()
}
