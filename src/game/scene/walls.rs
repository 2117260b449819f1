//! The shapes of a wall's face, in that face's frame.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use labyrinth_rules::layout::SQUARE_M;

use crate::game::art::{
    detail::Detail,
    look::Look,
    paint::{OLD_BRASS, Paint},
    shapes::{Shape, panel, squared},
};

pub const HALF_M: f32 = SQUARE_M / 2.0;

/// Quads across a square. Fewer, and baked shadows lose their corners.
pub const STEPS: u32 = 4;

/// The recess that a landmark stands in.
pub const RECESS_SILL_M: f32 = 0.45;
pub const RECESS_DEPTH_M: f32 = 0.95;
const RECESS_HALF_WIDTH_M: f32 = 0.55;

/// Rough walls have their rows at multiples of this height, so that neighbours share their points.
const BED_M: f32 = 0.6;

pub type Pieces = Vec<(Paint, Shape)>;

/// A stretch of a face, and the heights of its foot and top.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub left: f32,
    pub right: f32,
    pub foot_m: f32,
    pub top_m: f32,
    pub detail: Detail,
}

impl Stretch {
    pub fn whole(foot_m: f32, top_m: f32, detail: Detail) -> Self {
        Self {
            detail,
            left: -HALF_M,
            right: HALF_M,
            foot_m,
            top_m,
        }
    }

    /// A band between two points of the wall's section, each given as (out, up).
    fn band(self, paint: Paint, from: (f32, f32), to: (f32, f32)) -> (Paint, Shape) {
        let (width, up) = (
            self.right - self.left,
            Vec3::new(0.0, to.1 - from.1, to.0 - from.0),
        );
        let across = if up.y < 0.25 || self.detail == Detail::Coarse {
            1
        } else {
            (STEPS as f32 * width / SQUARE_M).ceil() as u32
        };
        let rows = self
            .detail
            .steps((up.y / 0.55).round().clamp(1.0, 9.0) as u32);
        (
            paint,
            panel(
                Vec3::new(self.left, from.1, from.0),
                Vec3::X * width,
                up,
                across,
                rows,
            ),
        )
    }

    pub fn plain(self, paint: Paint) -> Pieces {
        vec![self.band(paint, (0.0, self.foot_m), (0.0, self.top_m))]
    }

    pub fn coped(self, paint: Paint, coping: Paint) -> Pieces {
        let top_m = self.top_m;
        vec![
            self.band(paint, (0.0, self.foot_m), (0.0, top_m)),
            self.band(coping, (0.04, top_m - 0.12), (0.04, top_m)),
            self.band(coping, (0.04, top_m), (-0.08, top_m + 0.02)),
        ]
    }

    pub fn masonry(self, paint: Paint, look: &Look) -> Pieces {
        let Self { foot_m, top_m, .. } = self;
        if top_m - foot_m < 1.8 {
            return self.coped(paint, look.trim);
        }
        if self.detail == Detail::Coarse {
            return vec![
                self.band(look.trim, (0.0, foot_m), (0.0, foot_m + 0.37)),
                self.band(paint, (0.0, foot_m + 0.37), (0.0, top_m - 0.42)),
                self.band(look.accent, (0.0, top_m - 0.42), (0.0, top_m - 0.3)),
                self.band(look.trim, (0.0, top_m - 0.3), (0.0, top_m)),
            ];
        }
        vec![
            self.band(look.trim, (0.07, foot_m), (0.07, foot_m + 0.3)),
            self.band(look.trim, (0.07, foot_m + 0.3), (0.0, foot_m + 0.37)),
            self.band(paint, (0.0, foot_m + 0.37), (0.0, top_m - 0.42)),
            self.band(look.accent, (0.0, top_m - 0.42), (0.0, top_m - 0.3)),
            self.band(look.trim, (0.0, top_m - 0.3), (0.1, top_m - 0.18)),
            self.band(look.trim, (0.1, top_m - 0.18), (0.1, top_m)),
            self.band(look.trim, (0.1, top_m), (0.0, top_m)),
        ]
    }

    /// A flat sheet, to be bent into rock or hedge.
    pub fn bedded(self, paint: Paint) -> Pieces {
        let steps = self.detail.steps(STEPS);
        let bed_m = BED_M * (STEPS / steps) as f32;
        let first = (self.foot_m / bed_m).floor();
        let rows = ((self.top_m / bed_m).ceil() - first).max(1.0) as u32;
        let mut shape = Shape::default();
        shape.sheet(steps, rows, |column, row| {
            let y = ((first + row as f32) * bed_m).min(self.top_m);
            (
                Vec3::new(
                    self.left.lerp(self.right, column as f32 / steps as f32),
                    y,
                    0.0,
                ),
                Vec3::Z,
            )
        });
        vec![(paint, shape)]
    }

    /// `face` builds the wall on each side of the recess.
    pub fn recessed(self, look: &Look, face: impl Fn(Self) -> Pieces) -> Pieces {
        let (half, depth, out) = (RECESS_HALF_WIDTH_M, RECESS_DEPTH_M, 0.1);
        let (foot_m, height_m) = (self.foot_m, self.top_m - self.foot_m);
        let mut pieces = face(Self {
            right: -half,
            ..self
        });
        pieces.extend(face(Self { left: half, ..self }));
        let upright = |width: f32, height: f32, rows| {
            panel(
                Vec3::X * -width / 2.0,
                Vec3::X * width,
                Vec3::Y * height,
                1,
                rows,
            )
        };
        for side in [-1.0_f32, 1.0] {
            let jamb = upright(depth + out, height_m, 5).about_y(-side * FRAC_PI_2);
            pieces.push((look.trim, jamb.at(side * half, foot_m, (out - depth) / 2.0)));
            // Rough neighbours fall back from the face, and would show that it has no sides.
            let flank = upright(depth, height_m, 2).about_y(side * FRAC_PI_2);
            pieces.push((
                look.dressed,
                flank.at(side * (HALF_M - 0.01), foot_m, -depth / 2.0),
            ));
        }
        let lid = panel(
            Vec3::new(-half, self.top_m, -depth),
            Vec3::X * 2.0 * half,
            Vec3::Z * depth,
            1,
            1,
        );
        pieces.extend([
            (
                look.dressed,
                upright(2.0 * half, height_m, 5).at(0.0, foot_m, -depth),
            ),
            (
                look.accent,
                upright(2.0 * half, RECESS_SILL_M, 1).at(0.0, foot_m, out),
            ),
            (
                look.trim,
                upright(2.0 * half, depth + out, 1)
                    .lying()
                    .at(0.0, foot_m + RECESS_SILL_M, out),
            ),
            (look.dressed, lid),
        ]);
        pieces
    }
}

pub fn pillar(look: &Look, foot_m: f32, top_m: f32) -> (Paint, Shape) {
    let base = [
        (0.165, 0.0),
        (0.165, 0.42),
        (0.125, 0.48),
        (0.125, (top_m - foot_m) / 2.0),
    ];
    let capital = [(0.125, -0.34), (0.19, -0.22), (0.19, 0.1), (0.0, 0.24)];
    let raised = |from_m: f32| move |(half, y)| (half, from_m + y);
    let profile = [base.map(raised(foot_m)), capital.map(raised(top_m))].concat();
    (look.trim, squared(&profile))
}

/// What stands at the corners of a board's low walls.
pub fn post(foot_m: f32, top_m: f32) -> (Paint, Shape) {
    (
        OLD_BRASS,
        squared(&[(0.1, foot_m), (0.1, top_m + 0.04), (0.0, top_m + 0.12)]),
    )
}
