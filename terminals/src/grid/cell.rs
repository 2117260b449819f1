//! The polar grid that every maze is drawn on.

use std::f32::consts::TAU;
use std::fmt;

use serde::{Deserialize, Serialize};

pub const MIN_RINGS: u8 = 2;
pub const MAX_RINGS: u8 = 12;

/// Doubling where a cell would grow past two ring widths keeps every gap between 1.0 and 1.9 wide.
const CELLS_IN_RING: [u8; MAX_RINGS as usize + 1] =
    [1, 6, 12, 12, 24, 24, 24, 24, 48, 48, 48, 48, 48];

/// How many cells a ring has. Ring 0 is the centre.
pub fn cells_in_ring(ring: u8) -> u8 {
    CELLS_IN_RING[usize::from(ring.min(MAX_RINGS))]
}

/// The point at `radius` ring widths from the axle, `bearing_rad` clockwise from the top.
pub fn polar(radius: f32, bearing_rad: f32) -> [f32; 2] {
    let (sin, cos) = libm::sincosf(bearing_rad);
    [radius * sin, radius * cos]
}

/// The angle of a point clockwise from the top, from 0 to a full turn.
pub fn bearing_of([x, y]: [f32; 2]) -> f32 {
    libm::atan2f(x, y).rem_euclid(TAU)
}

/// The same direction as `angle_rad`, within half a turn of zero.
pub(crate) fn shortest_turn(angle_rad: f32) -> f32 {
    angle_rad - TAU * (angle_rad / TAU).round()
}

pub(crate) fn distance([ax, ay]: [f32; 2], [bx, by]: [f32; 2]) -> f32 {
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

/// One cell. Ring `n` lies between radius `n` and `n + 1`; its cells count clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub ring: u8,
    pub index: u8,
}

impl Cell {
    /// Where the Maze Ball comes out.
    pub const CENTRE: Self = Self { ring: 0, index: 0 };

    /// The cell that holds a point, in a maze of `rings` rings.
    pub fn containing(point: [f32; 2], rings: u8) -> Option<Self> {
        let ring = distance(point, [0.0; 2]) as u8;
        (ring <= rings).then(|| {
            let cells = cells_in_ring(ring);
            Self {
                ring,
                index: ((bearing_of(point) / TAU * f32::from(cells)) as u8).min(cells - 1),
            }
        })
    }

    /// Every cell of a maze of `rings` rings, from the centre outwards.
    pub fn all(rings: u8) -> impl Iterator<Item = Self> {
        (0..=rings).flat_map(Self::of_ring)
    }

    pub fn of_ring(ring: u8) -> impl Iterator<Item = Self> {
        (0..cells_in_ring(ring)).map(move |index| Self { ring, index })
    }

    /// The cell's place in [`Self::all`].
    pub(crate) fn ordinal(self) -> usize {
        let before = &CELLS_IN_RING[..usize::from(self.ring)];
        before
            .iter()
            .map(|&cells| usize::from(cells))
            .sum::<usize>()
            + usize::from(self.index)
    }

    /// The angle that the cell covers.
    pub fn width_rad(self) -> f32 {
        TAU / f32::from(cells_in_ring(self.ring))
    }

    /// The bearing of the cell's anticlockwise side.
    pub fn start_rad(self) -> f32 {
        f32::from(self.index) * self.width_rad()
    }

    pub fn middle_rad(self) -> f32 {
        (f32::from(self.index) + 0.5) * self.width_rad()
    }

    /// The middle of the cell, in the panel's frame.
    pub fn centre(self) -> [f32; 2] {
        match self.ring {
            0 => [0.0; 2],
            ring => polar(f32::from(ring) + 0.5, self.middle_rad()),
        }
    }

    /// How far a point is from a cell of a ring. Inside the cell it is zero.
    pub(crate) fn distance_to(self, point: [f32; 2]) -> f32 {
        let (radius, inner) = (distance(point, [0.0; 2]), f32::from(self.ring));
        let across = (inner - radius).max(radius - inner - 1.0).max(0.0);
        let aside_rad = shortest_turn(bearing_of(point) - self.middle_rad()).abs();
        let along = (aside_rad - self.width_rad() / 2.0).max(0.0) * radius;
        distance([across, along], [0.0; 2])
    }

    pub fn clockwise(self) -> Self {
        Self {
            index: (self.index + 1) % cells_in_ring(self.ring),
            ..self
        }
    }

    pub fn anticlockwise(self) -> Self {
        let cells = cells_in_ring(self.ring);
        Self {
            index: (self.index + cells - 1) % cells,
            ..self
        }
    }

    /// The cell behind this one's inner wall. The centre gives itself.
    pub(crate) fn inward(self) -> Self {
        let ring = self.ring.saturating_sub(1);
        Self {
            ring,
            index: self.index / (cells_in_ring(self.ring) / cells_in_ring(ring)),
        }
    }

    /// The cells behind this one's outer wall, if the maze goes on.
    pub(crate) fn outward(self) -> impl Iterator<Item = Self> {
        let ring = self.ring + 1;
        let split = cells_in_ring(ring) / cells_in_ring(self.ring);
        (0..split).map(move |part| Self {
            ring,
            index: self.index * split + part,
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ring {
            0 => f.write_str("the centre"),
            ring => write!(f, "ring {ring}, cell {}", self.index),
        }
    }
}
