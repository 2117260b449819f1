//! A campaign as its author typed it: the stored format.

use labyrinth_terminals::TerminalSpec;
use serde::{Deserialize, Serialize};

use crate::layout::Theme;
use crate::section::SectionSpec;
use crate::symbol::Symbol;

/// The newest version of the campaign format.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct CampaignSpec {
    #[serde(default = "first_version")]
    pub version: u32,
    pub title: String,
    /// Shown as a new run begins.
    #[serde(default)]
    pub opening: String,
    /// Shown once the Ball Key lies on the pedestal.
    #[serde(default)]
    pub ending: String,
    /// Whether the Hold button works, where an area does not say.
    #[serde(default = "yes")]
    pub hold: bool,
    pub areas: Vec<AreaSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Area", deny_unknown_fields)]
pub struct AreaSpec {
    pub name: String,
    #[serde(default)]
    pub theme: Theme,
    /// Cut in the wall of the terminal's court.
    #[serde(default)]
    pub inscription: String,
    pub terminal: Part<TerminalSpec>,
    pub section: Part<SectionSpec>,
    /// What the back of the panel shows, from top to bottom.
    #[serde(default)]
    pub clues: Vec<ClueSpec>,
    /// Left out, it follows from how much there is to remember.
    #[serde(default)]
    pub clue_time_s: Option<f32>,
    #[serde(default)]
    pub hold: Option<bool>,
    /// Why the Ball Key may be easy to find here. Waives the floor's shortcut search, as a
    /// teaching terminal does.
    #[serde(default)]
    pub teaching: Option<String>,
}

/// A terminal or section, in a file of its own or written out in place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part<T> {
    /// A path inside the campaign's folder, with `/` between its parts.
    File(String),
    Inline(T),
}

impl<T> Part<T> {
    pub fn inline(&self) -> Option<&T> {
        match self {
            Self::File(_) => None,
            Self::Inline(part) => Some(part),
        }
    }
}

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
            Self::Plates => "plates",
            Self::Riddle { .. } => "riddle",
            Self::Lore(_) => "lore",
        }
    }
}

/// Anything that can be played, with no reference to another file. Saves and recordings embed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(
    clippy::large_enum_variant,
    reason = "a campaign holds only one, so a box would save nothing"
)]
pub enum Content {
    Campaign(CampaignSpec),
    Terminal(TerminalSpec),
    Section(SectionSpec),
}

fn first_version() -> u32 {
    1
}

fn yes() -> bool {
    true
}
