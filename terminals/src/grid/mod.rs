//! The polar grid, and the fixed walls that stand on it.
//!
//! Lengths are in ring widths. The panel's frame has the axle at its origin and y up when the
//! panel has not turned; bearings run clockwise from there.

mod cell;
mod plan;
mod wall;

pub use cell::{Cell, MAX_RINGS, MIN_RINGS, bearing_of, cells_in_ring, polar};
pub(crate) use cell::{distance, shortest_turn};
pub use plan::{Edge, Plan};
pub use wall::Wall;

/// Thickness of a fixed wall.
pub const WALL_THICKNESS: f32 = 0.16;

/// How far a fixed wall stands from the floor: low enough not to hide a ball at the rim from a
/// player who faces the axle.
pub const WALL_HEIGHT: f32 = 0.36;

/// Radius of every ball.
pub const BALL_RADIUS: f32 = 0.27;

const _: () = assert!(
    2.0 * BALL_RADIUS < 1.0 - WALL_THICKNESS,
    "the ball must fit a corridor"
);

/// How far beyond the outer wall's centre line a solved ball rolls in the trough. The exit hole
/// is on that circle, straight below the axle.
pub const TROUGH_OFFSET: f32 = 0.5;
