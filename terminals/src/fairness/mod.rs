//! Proves a maze from both sides: that it can be won in time by someone who thinks, and that it
//! is not won by someone who does not.
//!
//! Everything here plays the real simulation, on all cores, and gives the same answer on any
//! number of them.

mod advice;
mod check;
mod cheese;
mod habits;
mod play;
mod progress;
mod slack;
mod solve;
#[cfg(test)]
mod tests;

pub use advice::{Obstacle, obstacles};
pub use check::{MIN_TIME_FACTOR, Verdict, check, check_in_stages};
pub(crate) use check::{Needs, passes};
pub(crate) use cheese::sample;
pub use cheese::{Cheese, Hit, cheese};
pub use habits::Family;
pub use play::{Played, play};
pub use progress::{Cancelled, Progress, Stage, Status};
pub(crate) use slack::TRIES;
pub(crate) use slack::tries;
pub use slack::{REACTION_MS, Slack, longest_delay_ms, propose_time_limit_s, slack};
pub use solve::{Solution, Stuck, solve};
