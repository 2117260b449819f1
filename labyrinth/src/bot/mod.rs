//! Bots that play a run through a player's input.

mod actions;

pub use actions::Actions;
