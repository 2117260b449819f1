//! The shape of a wall.

use std::f32::consts::TAU;

use super::cell::{bearing_of, cells_in_ring, distance, polar, shortest_turn};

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

    /// How far a point is from the line.
    pub(crate) fn distance_to(self, point: [f32; 2]) -> f32 {
        let nearest = match self {
            Self::Arc {
                radius,
                from_rad,
                to_rad,
            } => {
                let half_rad = (to_rad - from_rad) / 2.0;
                let aside_rad = shortest_turn(bearing_of(point) - from_rad - half_rad);
                polar(
                    radius,
                    from_rad + half_rad + aside_rad.clamp(-half_rad, half_rad),
                )
            }
            Self::Radial {
                bearing_rad,
                from_radius,
                to_radius,
            } => {
                let [x, y] = polar(1.0, bearing_rad);
                let along = (point[0] * x + point[1] * y).clamp(from_radius, to_radius);
                [along * x, along * y]
            }
        };
        distance(point, nearest)
    }

    /// The straight pieces of [`Self::points`], each as `[x1, y1, x2, y2]`.
    pub fn segments(self) -> Vec<[f32; 4]> {
        self.points()
            .array_windows()
            .map(|&[[x1, y1], [x2, y2]]| [x1, y1, x2, y2])
            .collect()
    }
}
