//! The one simulation of the ball. The game, the solver and every check step an [`Attempt`].

mod attempt;
mod baseline;
mod contacts;
mod panel;
mod seams;
#[cfg(test)]
mod tests;
mod world;

pub use attempt::Outcome;
pub(crate) use attempt::{Attempt, Met, SWALLOW_TIME};
pub use baseline::BareRapier;
pub(crate) use panel::down_bearing;
