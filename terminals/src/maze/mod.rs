//! A radial maze that is known to be sound.

mod route;
#[cfg(test)]
mod tests;

pub use route::Survey;
pub(crate) use route::{Guide, Way};

use crate::{
    BallRole, Cell, Hazard, HazardKind, Part, Plan, Script, Slot, Stance, Ticks, Wall, pieces,
};

/// The puzzle on one terminal's panel. [`TerminalSpec::build`](crate::TerminalSpec::build) makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub(crate) plan: Plan,
    pub(crate) hazards: Vec<Hazard>,
    pub(crate) start_angle_rad: f32,
    pub(crate) time_limit: Ticks,
    pub(crate) clue_time: Ticks,
    pub(crate) solution: Option<Script>,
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
        let has = |&kind: &HazardKind| self.hazards.iter().any(|hazard| hazard.kind() == kind);
        HazardKind::ALL.into_iter().filter(has).collect()
    }

    /// The same maze without the hazard at `index`. Those after it move up.
    pub fn without_hazard(&self, index: usize) -> Self {
        let mut maze = self.clone();
        maze.hazards.remove(index);
        maze
    }

    /// The same maze with no hazard but the one at `index`.
    pub(crate) fn with_only_hazard(&self, index: usize) -> Self {
        Self {
            hazards: vec![self.hazards[index]],
            ..self.clone()
        }
    }

    /// Whether it has a harmless ball, which could fill a hole.
    pub(crate) fn has_weights(&self) -> bool {
        (self.hazards.iter()).any(|hazard| hazard.ball_role() == Some(BallRole::Weight))
    }

    /// The author's own way to win. Nothing has checked that it does.
    pub fn solution(&self) -> Option<&Script> {
        self.solution.as_ref()
    }

    /// The bare walls, with every door open.
    pub fn without_hazards(&self) -> Self {
        Self {
            hazards: Vec::new(),
            solution: None,
            ..self.clone()
        }
    }

    /// Whether a cell swallows the Maze Ball, and no other ball could fill it first.
    pub(crate) fn must_avoid(&self, cell: Cell) -> bool {
        let swallows = |hazard: &Hazard| hazard.swallows_at() == Some(cell);
        self.hazards.iter().any(swallows) && !self.has_weights()
    }

    /// Where a view keeps each piece: the hazards in their order, and then the doors that pads work.
    pub fn slots(&self) -> Vec<Slot> {
        pieces::slots(&self.hazards)
    }

    /// How each piece stands before the ball drops, in the order of [`Self::slots`].
    pub fn starting_stances(&self) -> Vec<Stance> {
        pieces::starting_stances(&self.hazards)
    }

    /// The shapes of all hazards, for any picture or model of the maze.
    pub fn parts(&self) -> Vec<Part> {
        pieces::parts(&self.hazards)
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
