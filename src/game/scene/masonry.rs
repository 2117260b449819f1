//! Builds the floors and walls of a patch of squares, with their light baked in.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use labyrinth_rules::{
    grid::{Heading, Square},
    layout::{Layout, SQUARE_M, Spot, WALL_HEIGHT_M},
};

use super::{
    ornaments,
    terrain::{Face, Terrain, style_at},
};
use crate::game::{
    art::{
        grain::{cloud_at, ramp},
        model::Model,
        paint::{OLD_BRASS, Paint, Surface},
        shapes::{Shape, panel, squared},
        style::Style,
    },
    stage::on_floor,
};

const HALF_M: f32 = SQUARE_M / 2.0;

/// Quads across a square. Fewer, and baked shadows lose their corners.
const STEPS: u32 = 3;

/// Pale, so that a board's walls stand out from its floor when seen from overhead.
const BOARD_COPING: Paint = Surface::Plates.of(0xa8e0c4);

/// The recess that a landmark stands in.
pub const RECESS_SILL_M: f32 = 0.45;
pub const RECESS_DEPTH_M: f32 = 0.95;
const RECESS_HALF_WIDTH_M: f32 = 0.55;

/// What a prop asks of the wall behind or beside it.
#[derive(Clone, Copy, PartialEq)]
pub enum Treatment {
    Ordinary,
    Bare,
    Recessed,
}

pub struct Mason<'a> {
    pub layout: &'a Layout,
    pub terrain: &'a Terrain,
    pub treatment: &'a dyn Fn(Face) -> Treatment,
}

impl Mason<'_> {
    pub fn build(&self, first: Square, side: i32) -> Model {
        let mut patch = Model::default();
        for square in (0..side * side).map(|index| first.offset(index % side, index / side)) {
            let style = style_at(self.layout, square);
            patch.merge(&self.square(square, style), Transform::IDENTITY);
            if let Some(mut pillar) = self.pillar(square, style) {
                self.bake(&mut pillar, style, |point| point);
                patch.end_span();
                patch.merge(&pillar, Transform::IDENTITY);
            }
            patch.end_span();
        }
        patch
    }

    fn square(&self, square: Square, style: &Style) -> Model {
        let height_m = self.terrain.height_m(square);
        let centre = on_floor(Spot::centre_of(square));
        // Recesses reach into the wall, where there is no light to sample.
        let within = |point: Vec3| {
            point.clamp(
                centre - Vec3::new(HALF_M, 0.0, HALF_M),
                centre + Vec3::new(HALF_M, 9.0, HALF_M),
            )
        };
        let mut model = Model::default();
        if height_m == WALL_HEIGHT_M {
            let place = &self.layout.places[self.layout.place_at(square)];
            if place.grid.contains(place.own_square(square)) {
                model.add(style.trim, slab(centre.with_y(WALL_HEIGHT_M), 1));
            }
            return model;
        }

        let mut put = |paint: Paint, mut shape: Shape| {
            if style.cavern {
                shape
                    .positions
                    .iter_mut()
                    .for_each(|point| *point += self.terrain.roughness(within(*point)));
                shape = shape.faceted();
            }
            model.add(paint, shape);
        };
        if height_m == 0.0 {
            put(style.floor, slab(centre, STEPS));
        } else {
            put(BOARD_COPING, slab(centre.with_y(height_m), 1));
        }
        if style.cavern {
            let corner = centre + Vec3::new(-HALF_M, WALL_HEIGHT_M, -HALF_M);
            put(
                style.wall,
                panel(corner, Vec3::X * SQUARE_M, Vec3::Z * SQUARE_M, STEPS, STEPS),
            );
        }
        let mut hangings = Model::default();
        for face in Heading::ALL.map(|towards| Face { square, towards }) {
            let top_m = self.terrain.height_m(square.step(face.towards));
            if top_m <= height_m {
                continue;
            }
            let (frame, treatment) = (face.frame(), (self.treatment)(face));
            let pieces = match treatment {
                Treatment::Recessed if top_m == WALL_HEIGHT_M => recessed_wall(style),
                _ => wall(style, -HALF_M, HALF_M, height_m, top_m),
            };
            pieces
                .into_iter()
                .for_each(|(paint, shape)| put(paint, shape.placed(frame)));
            if treatment == Treatment::Ordinary && top_m == WALL_HEIGHT_M {
                hangings.merge(&ornaments::on(face, style, self.terrain), frame);
            }
        }
        model.merge(&hangings, Transform::IDENTITY);
        self.bake(&mut model, style, within);
        model
    }

    fn bake(&self, model: &mut Model, style: &Style, sample_at: impl Fn(Vec3) -> Vec3) {
        for vertex in model.vertices_mut() {
            vertex.baked = self
                .terrain
                .light(sample_at(vertex.position), vertex.normal);
            if style.cavern {
                // Each facet of the rock gets a shade of its own.
                vertex.colour *= 1.0 + 0.5 * cloud_at(vertex.normal, 0.15);
            }
            // Broad stains, which keep a texture's repeats from showing.
            let stain = cloud_at(vertex.position, 2.3);
            vertex.colour *=
                0.96 + Vec3::new(0.13, 0.16, 0.2) * stain * ramp(4.5, 0.0, vertex.position.y);
        }
    }

    /// The pillar at a square's first corner: wherever a wall turns, and at intervals along it.
    fn pillar(&self, square: Square, style: &Style) -> Option<Model> {
        let around = [(-1, -1), (0, -1), (0, 0), (-1, 0)]
            .map(|(x, z)| self.terrain.height_m(square.offset(x, z)));
        let top_m = around.into_iter().fold(0.0, f32::max);
        let tall = around.map(|height_m| height_m == top_m);
        let count = tall.iter().filter(|&&tall| tall).count();
        let straight = count == 2 && tall[0] != tall[2];
        let along = if tall[0] == tall[1] {
            square.column
        } else {
            square.row
        };
        if style.cavern
            || count == 4
            || (straight && (top_m < WALL_HEIGHT_M || along.rem_euclid(3) != 0))
        {
            return None;
        }
        let (paint, profile) = if top_m < WALL_HEIGHT_M {
            (
                OLD_BRASS,
                vec![(0.1, 0.0), (0.1, top_m + 0.04), (0.0, top_m + 0.12)],
            )
        } else {
            let shaft = [
                (0.165, 0.0),
                (0.165, 0.42),
                (0.125, 0.48),
                (0.125, 1.5),
                (0.125, 2.66),
            ];
            let capital = [(0.19, 2.78), (0.19, 3.1), (0.0, 3.24)];
            (style.trim, shaft.into_iter().chain(capital).collect())
        };
        Some(Model::of(
            paint,
            squared(&profile).at(
                square.column as f32 * SQUARE_M,
                0.0,
                square.row as f32 * SQUARE_M,
            ),
        ))
    }
}

fn slab(centre: Vec3, steps: u32) -> Shape {
    panel(
        centre + Vec3::new(-HALF_M, 0.0, HALF_M),
        Vec3::X * SQUARE_M,
        Vec3::NEG_Z * SQUARE_M,
        steps,
        steps,
    )
}

/// A stretch of wall from `left` to `right`, in its face's frame.
fn wall(style: &Style, left: f32, right: f32, foot_m: f32, top_m: f32) -> Vec<(Paint, Shape)> {
    // A band between two points of the wall's section, each given as (out, up).
    let band = |paint: Paint, from: (f32, f32), to: (f32, f32), across: u32, rows: u32| {
        let up = Vec3::new(0.0, to.1 - from.1, to.0 - from.0);
        (
            paint,
            panel(
                Vec3::new(left, from.1, from.0),
                Vec3::X * (right - left),
                up,
                across,
                rows,
            ),
        )
    };
    if style.cavern {
        return vec![band(style.wall, (0.0, foot_m), (0.0, top_m), STEPS, 5)];
    }
    if top_m < WALL_HEIGHT_M {
        return vec![
            band(style.wall, (0.0, 0.0), (0.0, top_m - 0.1), 1, 1),
            band(OLD_BRASS, (0.04, top_m - 0.12), (0.04, top_m), 1, 1),
            band(OLD_BRASS, (0.04, top_m), (-0.08, top_m + 0.02), 1, 1),
        ];
    }
    vec![
        band(style.trim, (0.07, foot_m), (0.07, foot_m + 0.3), STEPS, 1),
        band(
            style.trim,
            (0.07, foot_m + 0.3),
            (0.0, foot_m + 0.37),
            STEPS,
            1,
        ),
        band(
            style.wall,
            (0.0, foot_m + 0.37),
            (0.0, top_m - 0.42),
            STEPS,
            4,
        ),
        band(style.accent, (0.0, top_m - 0.42), (0.0, top_m - 0.3), 1, 1),
        band(style.trim, (0.0, top_m - 0.3), (0.1, top_m - 0.18), 1, 1),
        band(style.trim, (0.1, top_m - 0.18), (0.1, top_m), 1, 1),
        band(style.trim, (0.1, top_m), (0.0, top_m), 1, 1),
    ]
}

fn recessed_wall(style: &Style) -> Vec<(Paint, Shape)> {
    let (half, depth) = (RECESS_HALF_WIDTH_M, RECESS_DEPTH_M);
    let mut pieces = wall(style, -HALF_M, -half, 0.0, WALL_HEIGHT_M);
    pieces.extend(wall(style, half, HALF_M, 0.0, WALL_HEIGHT_M));
    let upright = |width: f32, height: f32, rows| {
        panel(
            Vec3::X * -width / 2.0,
            Vec3::X * width,
            Vec3::Y * height,
            1,
            rows,
        )
    };
    // In a cave the frame is flush with the wall, since uneven rock would leave gaps behind a raised one.
    let (out, lining) = if style.cavern {
        (0.0, style.wall)
    } else {
        (0.1, style.trim)
    };
    let sill_m = 2.0 * half + if style.cavern { 0.4 } else { 0.0 };
    for side in [-1.0_f32, 1.0] {
        let jamb = upright(depth + out, WALL_HEIGHT_M, 5)
            .about_y(-side * FRAC_PI_2)
            .at(side * half, 0.0, (out - depth) / 2.0);
        pieces.push((lining, jamb));
    }
    if style.cavern {
        let corner = Vec3::new(-half, WALL_HEIGHT_M, -depth);
        pieces.push((
            lining,
            panel(corner, Vec3::X * 2.0 * half, Vec3::Z * depth, 1, 1),
        ));
    }
    pieces.extend([
        (
            style.wall,
            upright(2.0 * half, WALL_HEIGHT_M, 5).at(0.0, 0.0, -depth),
        ),
        (
            style.accent,
            upright(sill_m, RECESS_SILL_M, 1).at(0.0, 0.0, out),
        ),
        (
            style.trim,
            upright(sill_m, depth + out, 1)
                .lying()
                .at(0.0, RECESS_SILL_M, out),
        ),
    ]);
    pieces
}
