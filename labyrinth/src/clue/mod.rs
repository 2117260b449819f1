//! What the back of a panel shows. All but the words are computed from the section.

mod directions;
mod icons;
mod lettering;
mod map;
mod plate;
mod rows;

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

pub use directions::{Fork, Turn};
pub(crate) use directions::{follow, forks_to_chute};
pub use icons::landmark as landmark_icon;
pub(crate) use lettering::missing_letter;
pub use map::Window;
pub(crate) use plate::{Engraving, engrave};

use crate::section::Section;
use crate::symbol::Symbol;

/// Time to find one's place on the panel, before anything is read.
const SETTLING_S: f32 = 5.0;
const WORDS_PER_S: f32 = 3.0;

/// Time to fix one fork, or one plate, in the memory.
const ITEM_S: f32 = 2.0;

/// Time to trace a way on a map, and to guess one line of a riddle.
const TRACING_S: f32 = 6.0;
const GUESSING_S: f32 = 4.0;

/// Past this many forks, a player remembers a way's shape and not its turns.
const MOST_MAP_FORKS: usize = 10;

/// One thing on the back of a panel. All but the words are computed from the section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Clue", deny_unknown_fields)]
pub enum ClueSpec {
    /// The whole section, with the Ball Key's place.
    Map,
    /// The squares around the Ball Key, with the landmarks that stand there.
    Fragment,
    /// The turn to take at each junction on the way to the Ball Key.
    Directions,
    /// The way to the Ball Key, in the author's words. It is not kept in the journal.
    Words(String),
    /// The order in which to step on the plates.
    Plates,
    /// A word puzzle. Its answer is never shown, and must be the order of the plates.
    Riddle {
        lines: Vec<String>,
        answer: Vec<Symbol>,
    },
    /// Story, which also goes into the journal.
    Lore(String),
}

impl ClueSpec {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Fragment => "fragment",
            Self::Directions => "directions",
            Self::Words(_) => "words",
            Self::Plates => "plates",
            Self::Riddle { .. } => "riddle",
            Self::Lore(_) => "lore",
        }
    }
}

/// A clue as it has been worked out for one section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    Map,
    Fragment(Window),
    Directions(Vec<Fork>),
    Words(String),
    Plates(Vec<Symbol>),
    Riddle {
        lines: Vec<String>,
        answer: Vec<Symbol>,
    },
    Lore(String),
}

#[derive(Debug, thiserror::Error)]
#[error("this clue tells an order of plates, and the section has no plates")]
pub struct NoPlates;

impl Clue {
    /// Works out a clue, or says why this section cannot have it.
    pub fn of(spec: &ClueSpec, section: &Section) -> Result<Self, NoPlates> {
        let order = || {
            let plates = section.plates.as_ref().map(|plates| plates.order.clone());
            plates.ok_or(NoPlates)
        };
        Ok(match spec {
            ClueSpec::Map => Self::Map,
            ClueSpec::Fragment => Self::Fragment(Window::around_chute(section)),
            ClueSpec::Directions => Self::Directions(forks_to_chute(section)),
            ClueSpec::Words(text) => Self::Words(text.clone()),
            ClueSpec::Plates => Self::Plates(order()?),
            ClueSpec::Riddle { lines, answer } => {
                order()?;
                Self::Riddle {
                    lines: lines.clone(),
                    answer: answer.clone(),
                }
            }
            ClueSpec::Lore(text) => Self::Lore(text.clone()),
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Fragment(_) => "fragment",
            Self::Directions(_) => "directions",
            Self::Words(_) => "words",
            Self::Plates(_) => "plates",
            Self::Riddle { .. } => "riddle",
            Self::Lore(_) => "lore",
        }
    }

    /// Whether it tells where the Ball Key is.
    pub fn tells_the_way(&self) -> bool {
        matches!(
            self,
            Self::Map | Self::Fragment(_) | Self::Directions(_) | Self::Words(_)
        )
    }

    /// Whether it tells the order of the plates.
    pub fn tells_the_plates(&self) -> bool {
        matches!(self, Self::Plates(_) | Self::Riddle { .. })
    }
}

/// The usual clue time: it follows the number of things to read and remember.
pub fn time_for(clues: &[Clue], section: &Section) -> Ticks {
    let reading_s = |text: &str| text.split_whitespace().count() as f32 / WORDS_PER_S;
    let seconds = clues.iter().map(|clue| match clue {
        Clue::Map => TRACING_S + ITEM_S * forks_to_chute(section).len().min(MOST_MAP_FORKS) as f32,
        Clue::Fragment(window) => {
            2.0 * TRACING_S + ITEM_S * window.landmarks(section).count() as f32
        }
        Clue::Directions(forks) => ITEM_S * forks.len() as f32,
        // Three words or so make one thing to remember.
        Clue::Words(text) => (1.0 + ITEM_S) * reading_s(text),
        Clue::Plates(order) => ITEM_S * order.len() as f32,
        Clue::Riddle { lines, answer } => {
            lines.iter().map(|line| reading_s(line)).sum::<f32>()
                + (GUESSING_S + ITEM_S) * answer.len() as f32
        }
        Clue::Lore(text) => reading_s(text),
    });
    Ticks::from_seconds((SETTLING_S + seconds.sum::<f32>()).ceil())
}
