//! The one simulation of the ball. The game, the solver and every check step an [`Attempt`].

mod attempt;
mod baseline;
mod panel;
#[cfg(test)]
mod stress;
#[cfg(test)]
mod tests;

pub(crate) use attempt::{Arrangement, Met};
pub use attempt::{Attempt, OtherBall};
pub use baseline::BareRapier;
pub(crate) use panel::{Panel, down_bearing};
