//! Help that the player may switch on. Recordings note it.

use labyrinth_terminals::Allowance;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assists {
    pub puzzle_time: Allowance,
    pub clue_time: Allowance,
    /// The pursuers' speed as a share of their usual one.
    pub pursuer_pace_percent: u8,
    /// Whether the hint works in a campaign. A section played alone needs no assist for it.
    pub hint: bool,
}

impl Default for Assists {
    fn default() -> Self {
        Self {
            puzzle_time: Allowance::default(),
            clue_time: Allowance::default(),
            pursuer_pace_percent: 100,
            hint: false,
        }
    }
}
