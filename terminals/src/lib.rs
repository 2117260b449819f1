//! The rules of a Terminal: its radial maze, the Maze Ball and the mechanism around them.
//!
//! This crate is a private part of the `labyrinth` binary and is not published. It reads no
//! clock, file or setting, and all its randomness comes from a seed that the caller gives.

mod draw;
pub mod fairness;
mod generate;
mod lever;
mod maze;
mod mechanism;
mod physics;
mod pilot;
#[cfg(test)]
mod samples;
mod script;
mod spec;
mod ticks;

pub use draw::Drawing;
pub use generate::{GenerateError, Recipe, Route, generate};
pub use lever::Lever;
pub(crate) use maze::ROTOR_THICKNESS;
pub use maze::{
    BALL_RADIUS, Cell, Edge, HOLE_RADIUS, Hazard, HazardKind, MAX_RINGS, MIN_RINGS, Maze, Plan,
    Rotor, SWITCH_RADIUS, Survey, TROUGH_OFFSET, WALL_THICKNESS, Wall, bearing_of, cells_in_ring,
    polar,
};
pub use mechanism::{
    Allowance, Back, BallStage, BallView, Controls, Event, Failure, Options, Phase, Press,
    StoredTerminal, Terminal, TerminalView,
};
pub use physics::{BareRapier, Outcome};
pub use pilot::Pilot;
pub use script::{Script, ScriptError};
pub use spec::{FORMAT_VERSION, HazardSpec, NaiveSpec, NeedSpec, RingSpec, TerminalSpec};
pub use ticks::{TICK_SECONDS, TICKS_PER_SECOND, Ticks};
