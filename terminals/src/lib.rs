//! The rules of a Terminal: its radial maze, the Maze Ball and the mechanism around them.
//!
//! This crate is a private part of the `labyrinth` binary and is not published. It reads no
//! clock, file or setting, and all its randomness comes from a seed that the caller gives.

mod draw;
mod event;
pub mod fairness;
mod generate;
mod grid;
mod judge;
mod lever;
mod maze;
mod mechanism;
mod physics;
mod pieces;
mod players;
#[cfg(test)]
mod samples;
mod script;
mod spec;
mod ticks;
mod world;

pub use draw::{Drawing, SvgFigures};
pub use event::{Event, Failure, Outcome};
pub use generate::{GenerateError, Recipe, Route, generate};
pub use grid::{
    BALL_RADIUS, Cell, Edge, MAX_RINGS, MIN_RINGS, Plan, TROUGH_OFFSET, WALL_HEIGHT,
    WALL_THICKNESS, Wall, bearing_of, cells_in_ring, polar,
};
pub use lever::Lever;
pub use maze::{Maze, Survey};
pub use mechanism::{
    Allowance, Back, Controls, Options, Phase, Press, StoredTerminal, Terminal, TerminalView,
};
pub use physics::{Attempt, BareRapier, OtherBall};
pub use pieces::{
    Door, DoorSpec, Field, Figure, Finish, Hazard, HazardKind, HazardSpec, Part, Placement, Relief,
    Slide, Slot, Stance, UnknownHazard, Value,
};
pub use players::{Fate, Loss, Pilot, REACTION_MS};
pub use script::{Script, ScriptError};
pub use spec::{FORMAT_VERSION, Medals, NaiveSpec, NeedSpec, RingSpec, TerminalSpec};
pub use ticks::{TICK_SECONDS, TICKS_PER_SECOND, Ticks};
pub use world::{BallRole, BallStage, BallView};
