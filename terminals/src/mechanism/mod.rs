//! The machine around the maze.

mod controls;
mod view;

pub use controls::{Allowance, Controls, Event, Failure, Options, Press};
pub use view::{Back, BallStage, BallView, Phase, TerminalView};
