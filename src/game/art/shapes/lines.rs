//! Thin forms. Each keeps its centre line, so that `low` can draw it with smooth edges: a solid that
//! is a pixel or two wide crawls as it moves.

use bevy::prelude::*;

use super::{Shape, tube};

/// A thicker rod is always drawn as a solid, since it would look flat from near by.
const THIN_RADIUS_M: f32 = 0.03;

/// A path, and half the width of what follows it.
#[derive(Clone)]
pub struct Line {
    pub points: Vec<Vec3>,
    pub radius: f32,
}

impl Line {
    pub fn is_closed(&self) -> bool {
        self.points.first() == self.points.last()
    }

    /// The direction of the path at each of its points.
    pub fn tangents(&self) -> impl Iterator<Item = Vec3> {
        let (points, last) = (&self.points, self.points.len() - 1);
        let leg = move |from: usize| (points[from + 1] - points[from]).normalize_or_zero();
        (0..=last).map(move |index| {
            let (before, after) = match index {
                _ if index > 0 && index < last => (index - 1, index),
                _ if self.is_closed() => (last - 1, 0),
                0 => (0, 0),
                _ => (last - 1, last - 1),
            };
            (leg(before) + leg(after)).normalize_or(leg(after))
        })
    }
}

impl Shape {
    /// Lets `low` draw this line in place of the shape.
    pub fn or_line(self, points: Vec<Vec3>, radius: f32) -> Self {
        Self {
            line: Some(Line { points, radius }),
            ..self
        }
    }
}

pub fn rod(from: Vec3, to: Vec3, radius: f32) -> Shape {
    let solid = tube(&[(from, radius), (to, radius)], 6);
    match radius <= THIN_RADIUS_M {
        true => solid.or_line(vec![from, to], radius),
        false => solid,
    }
}

/// A thin round wire through these points.
pub fn wire(points: impl IntoIterator<Item = Vec3>, radius: f32) -> Shape {
    let points: Vec<Vec3> = points.into_iter().collect();
    let path: Vec<_> = points.iter().map(|&point| (point, radius)).collect();
    tube(&path, 5).or_line(points, radius)
}

/// A flat ribbon that faces +z.
pub fn stroke(points: impl IntoIterator<Item = Vec2>, width: f32) -> Shape {
    let line = Line {
        points: points.into_iter().map(|point| point.extend(0.0)).collect(),
        radius: width / 2.0,
    };
    let tangents: Vec<Vec3> = line.tangents().collect();
    let mut shape = Shape::default();
    shape.sheet(1, tangents.len() as u32 - 1, |side, index| {
        let across = tangents[index as usize].cross(Vec3::Z) * (side as f32 - 0.5) * width;
        (line.points[index as usize] + across, Vec3::Z)
    });
    shape.or_line(line.points, line.radius)
}

/// An outline's points, with the first again at the end.
pub fn closed(outline: &[Vec2]) -> impl Iterator<Item = Vec2> {
    outline.iter().chain(outline.first()).copied()
}
