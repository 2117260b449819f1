//! What a recording says about a player's memory.
//!
//! Everything here is read from stored events, poses and views, so that a later change to the
//! rules changes no measure.

mod attempt;
mod average;
mod clue_use;
mod path;
mod playthrough;
mod recall;
mod route;
#[cfg(test)]
pub(crate) mod script;
mod stay;
#[cfg(test)]
pub(crate) mod tests;
mod timeline;
mod trace;
mod trial;
mod turns;

pub(crate) use attempt::{Attempt, AttemptEnd};
pub(crate) use average::{mean, median, share};
pub use path::Step;
pub(crate) use playthrough::{Fingerprint, Playthrough};
pub(crate) use recall::{PlateStep, Recall};
pub(crate) use route::{is_scored, onward_walk, route_facts, shortest_walk};
pub(crate) use stay::Stay;
pub use timeline::{AreaPath, Mark, MarkKind, Timeline};
pub(crate) use trace::{Sitting, join};
pub(crate) use trial::{Trial, TrialEnd};
pub(crate) use turns::Turn;

use labyrinth_terminals::{Allowance, Ticks};

/// What an assist makes of a timer's usual time. An unlimited one has none.
fn allowed(usual: Ticks, allowance: Allowance) -> Option<Ticks> {
    match allowance {
        Allowance::Percent(percent) => {
            let ticks = u64::from(usual.0) * u64::from(percent) / 100;
            Some(Ticks(u32::try_from(ticks).unwrap_or(u32::MAX)))
        }
        Allowance::Unlimited => None,
    }
}
