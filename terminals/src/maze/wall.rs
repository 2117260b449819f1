//! The shape of a wall.

use std::f32::consts::TAU;

use super::cell::{cells_in_ring, polar};

/// How far a straight piece of a curved wall may stray from the circle, in ring widths. Less needs
/// more pieces, which is slower.
const MAX_SAG: f32 = 0.0028;

/// A wall's centre line, in ring widths. Bearings run clockwise from the top of the panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wall {
    /// Runs clockwise, so `to_rad` is the larger and may pass a full turn.
    Arc {
        radius: f32,
        from_rad: f32,
        to_rad: f32,
    },
    Radial {
        bearing_rad: f32,
        from_radius: f32,
        to_radius: f32,
    },
}

impl Wall {
    /// The line as the ball meets it: points in the panel's frame, joined by straight pieces.
    pub fn points(self) -> Vec<[f32; 2]> {
        match self {
            Self::Arc {
                radius,
                from_rad,
                to_rad,
            } => {
                // Each cell has whole pieces, so that straight walls meet curved ones at a joint.
                let cell_rad = TAU / f32::from(cells_in_ring(radius as u8));
                let per_cell = (cell_rad * (radius / (8.0 * MAX_SAG)).sqrt()).ceil();
                let pieces = (per_cell * (to_rad - from_rad) / cell_rad).round().max(1.0) as usize;
                let step_rad = (to_rad - from_rad) / pieces as f32;
                (0..=pieces)
                    .map(|at| polar(radius, from_rad + at as f32 * step_rad))
                    .collect()
            }
            Self::Radial {
                bearing_rad,
                from_radius,
                to_radius,
            } => {
                vec![
                    polar(from_radius, bearing_rad),
                    polar(to_radius, bearing_rad),
                ]
            }
        }
    }

    /// The straight pieces of [`Self::points`], each as `[x1, y1, x2, y2]`.
    pub fn segments(self) -> Vec<[f32; 4]> {
        self.points()
            .array_windows()
            .map(|&[[x1, y1], [x2, y2]]| [x1, y1, x2, y2])
            .collect()
    }
}
