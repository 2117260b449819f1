//! Proves a maze from both sides: that it can be won in time by someone who thinks, and that it
//! is not won by someone who does not.
//!
//! Everything here plays the real simulation, on all cores, and gives the same answer on any
//! number of them.

mod advice;
mod check;
mod cheese;
mod deadline;
mod estimate;
mod habits;
mod medals;
mod play;
mod progress;
mod roles;
mod search;
mod slack;
mod solve;
mod tally;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod thinking_tests;

pub use advice::{Obstacle, obstacles};
pub(crate) use check::passes;
pub use check::{Verdict, check, check_in_stages};
pub(crate) use cheese::sample;
pub use cheese::{Cheese, Hit, cheese, cheese_to_the_end};
pub use habits::Family;
pub use medals::propose_medals;
pub use play::{Played, play};
pub use progress::{Cancelled, Progress, Stage, Status};
pub use roles::{Role, roles};
pub use slack::{
    MIN_TIME_FACTOR, Slack, TRIES, careful_time, longest_delay_ms, propose_time_limit_s, slack,
};
pub(crate) use slack::{WINS_NEEDED, quick_plan};
pub use solve::{Solution, Stuck, solve};
pub use tally::Tally;
