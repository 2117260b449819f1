//! The tally that every mode keeps.

use std::fmt;

use labyrinth_terminals::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

/// The running figures of a section. `Display` gives the line for the screen and the summary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Ticks spent inside the section before it ended.
    pub ticks: u32,
    /// Squares crossed.
    pub moves: u32,
    pub hints: u32,
    pub catches: u32,
    /// Each of these is (held, in all), and is absent where the section has none.
    pub collected: Option<(u32, u32)>,
    pub items: Option<(u32, u32)>,
    pub keys: Option<(u32, u32)>,
    pub score: Option<u32>,
}

impl Tally {
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 / TICKS_PER_SECOND as f32
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.ticks / TICKS_PER_SECOND;
        write!(
            f,
            "time {}:{:02}   moves {}",
            seconds / 60,
            seconds % 60,
            self.moves
        )?;
        for (name, count) in [
            ("collected", self.collected),
            ("items", self.items),
            ("keys", self.keys),
        ] {
            if let Some((held, all)) = count {
                write!(f, "   {name} {held}/{all}")?;
            }
        }
        self.score
            .map_or(Ok(()), |score| write!(f, "   score {score}"))
    }
}
