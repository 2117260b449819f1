//! The one measure that a study's verdict rests on.

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

use crate::measures::Trial;

/// Each runs from 0 to 1, and more is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Primary {
    #[default]
    PathEfficiency,
    /// Whether the Ball Key was found within this many seconds.
    KeyWithin(u16),
    /// The share of the junctions on the shortest way at which the first choice was right.
    RightTurns,
}

impl Primary {
    /// The smallest difference worth having, unless a study names its own.
    pub const USUAL_MARGIN: f64 = 0.10;

    pub fn name(self) -> String {
        match self {
            Self::PathEfficiency => "path efficiency".to_owned(),
            Self::RightTurns => "the share of right turns".to_owned(),
            Self::KeyWithin(seconds) => format!("the share of keys found within {seconds} s"),
        }
    }

    /// Whether it judges the way taken, which pursuers would force.
    pub(crate) fn judges_the_way(self) -> bool {
        !matches!(self, Self::KeyWithin(_))
    }

    pub(crate) fn score(self, trial: &Trial) -> Option<f64> {
        match self {
            Self::PathEfficiency => trial.efficiency(),
            Self::RightTurns => trial.right_turns(),
            Self::KeyWithin(seconds) => trial.found_within(Ticks::from_seconds(seconds.into())),
        }
    }

    /// As if the trips back to the terminal had cost nothing.
    pub(crate) fn score_without_returns(self, trial: &Trial) -> Option<f64> {
        let returning = trial
            .distance
            .map_or(Ticks::ZERO, |distance| distance.time_returning);
        match self {
            Self::PathEfficiency => trial.efficiency_without_returns(),
            Self::RightTurns => trial.right_turns(),
            Self::KeyWithin(seconds) => {
                trial.found_within(Ticks::from_seconds(seconds.into()) + returning)
            }
        }
    }
}
