//! Forms that are raised from an outline.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Shape, arc, blend, teeth};

/// A box with chamfered edges, standing on the origin.
pub fn block(width: f32, height: f32, depth: f32) -> Shape {
    let bevel = (width.min(height).min(depth) * 0.14).min(0.022);
    let (x, z) = (width / 2.0, depth / 2.0);
    let corners = [
        (x - bevel, -z),
        (x, bevel - z),
        (x, z - bevel),
        (x - bevel, z),
    ];
    let half = corners.map(|(x, z)| Vec2::new(x, z));
    let outline: Vec<Vec2> = half.into_iter().chain(half.map(|point| -point)).collect();
    let mut shape = prism(&outline, height, bevel);
    let underside = flat(&outline, &[]).about_y(PI);
    append(&mut shape, underside);
    shape.lying()
}

pub fn append(shape: &mut Shape, more: Shape) {
    let first = shape.positions.len() as u32;
    shape.positions.extend(more.positions);
    shape.normals.extend(more.normals);
    shape
        .indices
        .extend(more.indices.iter().map(|index| index + first));
}

/// A flat polygon facing +z.
pub fn flat(outline: &[Vec2], holes: &[Vec<Vec2>]) -> Shape {
    let mut points = outline.to_vec();
    let mut hole_starts = Vec::new();
    for hole in holes {
        hole_starts.push(points.len() as u32);
        points.extend(hole);
    }
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(
        points.iter().map(Vec2::to_array),
        &hole_starts,
        &mut indices,
    );
    for triangle in indices.chunks_exact_mut(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| points[triangle[corner] as usize]);
        if (b - a).perp_dot(c - a) < 0.0 {
            triangle.swap(1, 2);
        }
    }
    Shape {
        normals: vec![Vec3::Z; points.len()],
        positions: points.iter().map(|point| point.extend(0.0)).collect(),
        indices,
        line: None,
    }
}

/// An outline raised from z = 0 to `depth`, with a bevel round its face and no back.
pub fn prism(outline: &[Vec2], depth: f32, bevel: f32) -> Shape {
    pierced(outline, &[], depth, bevel)
}

/// A [`prism`] with holes through it.
pub fn pierced(outline: &[Vec2], holes: &[Vec<Vec2>], depth: f32, bevel: f32) -> Shape {
    let mut shape = Shape::default();
    let face = raise_edge(&mut shape, &wound(outline, true), depth, bevel);
    let holes: Vec<_> = holes
        .iter()
        .map(|hole| raise_edge(&mut shape, &wound(hole, false), depth, bevel))
        .collect();
    append(&mut shape, flat(&face, &holes).at(0.0, 0.0, depth));
    shape
}

fn wound(outline: &[Vec2], anticlockwise: bool) -> Vec<Vec2> {
    let next = outline.iter().cycle().skip(1);
    let area: f32 = outline.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum();
    let mut points = outline.to_vec();
    if (area > 0.0) != anticlockwise {
        points.reverse();
    }
    points
}

/// Builds the sides and bevel along one loop, and returns the loop's outline on the face.
fn raise_edge(shape: &mut Shape, points: &[Vec2], depth: f32, bevel: f32) -> Vec<Vec2> {
    let count = points.len();
    let outward: Vec<Vec2> = (0..count)
        .map(|edge| {
            -(points[(edge + 1) % count] - points[edge])
                .normalize_or_zero()
                .perp()
        })
        .collect();
    let before = |edge: usize| outward[(edge + count - 1) % count];
    let inset: Vec<Vec2> = (0..count)
        .map(|corner| {
            let mitre = (before(corner) + outward[corner]).normalize_or_zero();
            points[corner] - mitre * bevel / mitre.dot(outward[corner]).max(0.5)
        })
        .collect();
    for edge in 0..count {
        let ends = [edge, (edge + 1) % count];
        let normals = [before(edge), outward[ends[1]]].map(|other| blend(outward[edge], other));
        shape.sheet(1, 1, |end, row| {
            let end = end as usize;
            (
                points[ends[end]].extend(row as f32 * (depth - bevel)),
                normals[end].extend(0.0),
            )
        });
        if bevel > 0.0 {
            shape.sheet(1, 1, |end, row| {
                let corner = ends[end as usize];
                let rows = [
                    points[corner].extend(depth - bevel),
                    inset[corner].extend(depth),
                ];
                (
                    rows[row as usize],
                    normals[end as usize].extend(1.0).normalize(),
                )
            });
        }
    }
    inset
}

/// A spoked gear facing +z.
pub fn gear(radius: f32, count: u32, depth: f32) -> Shape {
    const SPOKES: u32 = 5;
    let share = TAU / SPOKES as f32;
    let windows: Vec<_> = (0..SPOKES)
        .map(|spoke| {
            let from = share * spoke as f32;
            let rim = arc(radius * 0.72, from + 0.11, from + share - 0.11, 3);
            rim.chain(arc(radius * 0.27, from + 0.3, from + share - 0.3, 1).rev())
                .collect()
        })
        .collect();
    pierced(&teeth(radius, count), &windows, depth, 0.0)
}
