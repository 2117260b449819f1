//! A terminal as its author typed it: the stored format.
//!
//! Numbers are wide and signed here so that a wrong one reaches [`TerminalSpec::build`], which
//! can name the limit. A field that format 2 added is not stored while it is empty, so that a
//! terminal of format 1 keeps its hash in reports.

mod build;
mod edit;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod text_tests;
mod write;

use serde::{Deserialize, Serialize};

use crate::{HazardSpec, Maze, Script};
use labyrinth_text::{Diagnostic, Source};

/// The newest version of the terminal format.
pub const FORMAT_VERSION: u32 = 2;

pub(crate) const DEFAULT_CLUE_TIME_S: f32 = 20.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Terminal", deny_unknown_fields)]
pub struct TerminalSpec {
    #[serde(default = "first_version")]
    pub version: u32,
    #[serde(default)]
    pub name: String,
    pub time_limit_s: f32,
    #[serde(default = "default_clue_time_s")]
    pub clue_time_s: f32,
    /// How far the panel is turned clockwise when the ball drops.
    #[serde(default)]
    pub start_angle_deg: f32,
    /// From ring 1, around the centre, outwards.
    pub rings: Vec<RingSpec>,
    /// The cell of the last ring whose outer wall is open.
    pub exit: i64,
    #[serde(default)]
    pub hazards: Vec<HazardSpec>,
    /// Why this maze may be won without thought. Waives the shortcut search.
    #[serde(default)]
    pub teaching: Option<String>,
    #[serde(default)]
    pub naive: Vec<NaiveSpec>,
    #[serde(default)]
    pub needs: Vec<NeedSpec>,
    /// What the player has to see, in one sentence. It is offered as a hint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idea: Option<String>,
    /// A lever script that wins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub medals_s: Option<Medals>,
}

/// One ring. Its cells count clockwise from 0 at the top.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Ring", deny_unknown_fields)]
pub struct RingSpec {
    /// The cells that are open towards the centre.
    #[serde(default)]
    pub gaps: Vec<i64>,
    /// The cells that have a straight wall across the corridor on their anticlockwise side.
    #[serde(default)]
    pub walls: Vec<i64>,
}

/// The times to beat, in seconds from the ball's drop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Medals {
    pub gold: f32,
    pub silver: f32,
    pub bronze: f32,
}

/// A lever script that must keep failing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Naive", deny_unknown_fields)]
pub struct NaiveSpec {
    pub(crate) lever: String,
    #[serde(default)]
    pub(crate) why: String,
}

/// One of the check's needs, changed for this maze, with the reason beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Need", deny_unknown_fields)]
pub enum NeedSpec {
    /// The modelled player must win `at_least` of 100 tries.
    SlackWins { at_least: i64, why: String },
    /// The time limit must be `at_least` times the modelled player's median.
    TimeFactor { at_least: f32, why: String },
    /// Mashing may win `at_most` this percentage of its runs.
    MashPercent { at_most: f32, why: String },
}

fn first_version() -> u32 {
    1
}

fn default_clue_time_s() -> f32 {
    DEFAULT_CLUE_TIME_S
}

impl TerminalSpec {
    /// Reads and builds a terminal's file: the first error of syntax, or every error of meaning.
    pub fn read(source: &Source) -> Result<(Self, Maze), Vec<Diagnostic>> {
        let spec: Self = source.parse_versioned(FORMAT_VERSION)?;
        let maze = spec.build().map_err(|problems| source.locate(problems))?;
        Ok((spec, maze))
    }

    /// The `solution`, if there is one and it can be read.
    pub fn solution_script(&self) -> Option<Script> {
        self.solution.as_deref()?.parse().ok()
    }
}
