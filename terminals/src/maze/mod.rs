//! A radial maze that is known to be sound.
//!
//! Lengths are in ring widths. The panel's frame has the axle at its origin and y up when the
//! panel has not turned; bearings run clockwise from there.

mod cell;
mod hazard;
mod plan;
mod route;
#[cfg(test)]
mod tests;
mod wall;

pub use cell::{Cell, MAX_RINGS, MIN_RINGS, bearing_of, cells_in_ring, polar};
pub(crate) use cell::{distance, shortest_turn};
pub(crate) use hazard::ROTOR_THICKNESS;
pub use hazard::{HOLE_RADIUS, Hazard, HazardKind, Rotor, SWITCH_RADIUS};
pub use plan::{Edge, Plan};
pub use route::Survey;
pub(crate) use route::{Guide, Way};
pub use wall::Wall;

use crate::Ticks;

/// Thickness of a fixed wall.
pub const WALL_THICKNESS: f32 = 0.16;

/// Radius of the Maze Ball and of the anti-ball.
pub const BALL_RADIUS: f32 = 0.27;

const _: () = assert!(
    2.0 * BALL_RADIUS < 1.0 - WALL_THICKNESS,
    "the ball must fit a corridor"
);

/// How far beyond the outer wall's centre line a solved ball rolls in the trough. The exit hole
/// is on that circle, straight below the axle.
pub const TROUGH_OFFSET: f32 = 0.5;

/// The puzzle on one terminal's panel. [`TerminalSpec::build`](crate::TerminalSpec::build) makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub(crate) plan: Plan,
    pub(crate) hazards: Vec<Hazard>,
    pub(crate) start_angle_rad: f32,
    pub(crate) time_limit: Ticks,
    pub(crate) clue_time: Ticks,
}

impl Maze {
    /// The number of rings around the centre cell.
    pub fn rings(&self) -> u8 {
        self.plan.rings()
    }

    /// The radius of the outer wall's centre line.
    pub fn radius(&self) -> f32 {
        f32::from(self.rings()) + 1.0
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The fixed walls.
    pub fn walls(&self) -> Vec<Wall> {
        self.plan.walls()
    }

    /// The cell whose outer wall is open.
    pub fn exit(&self) -> Cell {
        self.plan.exit()
    }

    /// All hazards, in the order of the file.
    pub fn hazards(&self) -> &[Hazard] {
        &self.hazards
    }

    /// The kinds of hazard that the maze has, each once.
    pub fn hazard_kinds(&self) -> Vec<HazardKind> {
        HazardKind::ALL
            .into_iter()
            .filter(|&kind| self.cells_of(kind).next().is_some())
            .collect()
    }

    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(HazardKind::Hole)
    }

    /// The switches, in the order of the view's `switches_tripped`.
    pub fn switches(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(HazardKind::Switch)
    }

    /// Where the anti-ball starts. A maze has at most one.
    pub fn anti_ball(&self) -> Option<Cell> {
        self.cells_of(HazardKind::AntiBall).next()
    }

    /// The rotors, in the order of the view's `rotor_angles_rad`.
    pub fn rotors(&self) -> impl Iterator<Item = Rotor> {
        self.hazards.iter().filter_map(|hazard| hazard.rotor())
    }

    fn cells_of(&self, kind: HazardKind) -> impl Iterator<Item = Cell> {
        self.hazards
            .iter()
            .filter(move |hazard| hazard.kind() == kind)
            .map(|hazard| hazard.cell())
    }

    /// How far the panel is turned clockwise when the ball drops.
    pub fn start_angle_rad(&self) -> f32 {
        self.start_angle_rad
    }

    pub fn time_limit(&self) -> Ticks {
        self.time_limit
    }

    pub fn clue_time(&self) -> Ticks {
        self.clue_time
    }
}
