//! Modelled players. Each sees the panel a moment late, and works the lever with an unsteady hand.
//!
//! The *heedless* one follows the route on paper, whatever stands in its way. The *careful* one
//! carries out a plan.

mod careful;
mod human;
mod moves;
mod pilot;
mod situation;
mod tries;

use moves::Moves;
pub use pilot::Pilot;
pub(crate) use situation::{Corridors, Nearness, Situation};
pub use tries::{Fate, Loss, REACTION_MS};
pub(crate) use tries::{Player, Try};
