//! A campaign as its author typed it: the stored format.

use labyrinth_terminals::TerminalSpec;
use serde::{Deserialize, Serialize};

use super::Keepsake;
use crate::clue::ClueSpec;
use crate::court::CourtSpec;
use crate::layout::Theme;
use crate::section::SectionSpec;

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
    /// Shown as the run ends.
    #[serde(default)]
    pub ending: String,
    /// Where the ending is played: `T` is the pedestal, `G` its door and `X` the walk's end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub home: Option<Part<CourtSpec>>,
    /// Whether the Hold button works, where an area does not say.
    #[serde(default = "yes")]
    pub hold: bool,
    /// When a clue can be read, where an area does not say.
    #[serde(default, skip_serializing_if = "ClueRule::is_timed")]
    pub clue_rule: ClueRule,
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
    /// Left out, the terminal stands in a plain room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub court: Option<Part<CourtSpec>>,
    pub terminal: Part<TerminalSpec>,
    pub section: Part<SectionSpec>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keepsake: Option<Keepsake>,
    /// What the back of the panel shows, from top to bottom.
    #[serde(default)]
    pub clues: Vec<ClueSpec>,
    /// Left out, it follows from how much there is to remember.
    #[serde(default)]
    pub clue_time_s: Option<f32>,
    #[serde(default)]
    pub hold: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clue_rule: Option<ClueRule>,
    /// Why the Ball Key may be easy to find here. Waives the floor's shortcut search, as a
    /// teaching terminal does.
    #[serde(default)]
    pub teaching: Option<String>,
}

/// When an area's clue can be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClueRule {
    /// At the terminal, while its timer runs.
    #[default]
    Timed,
    /// At the terminal, and after that wherever in the area the player calls it up.
    Anywhere,
    /// The panel never turns to show it.
    Never,
}

impl ClueRule {
    pub(super) fn is_timed(&self) -> bool {
        *self == Self::Timed
    }
}

/// A terminal, section or court, in a file of its own or written out in place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part<T> {
    /// A path inside the campaign's folder, with `/` between its parts.
    File(String),
    Inline(T),
}

impl<T> Part<T> {
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::File(name) => Some(name),
            Self::Inline(_) => None,
        }
    }

    pub fn inline(&self) -> Option<&T> {
        match self {
            Self::File(_) => None,
            Self::Inline(part) => Some(part),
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
    /// It is played, and so stored, as a campaign of one area.
    Court(CourtSpec),
}

fn first_version() -> u32 {
    1
}

fn yes() -> bool {
    true
}

impl CampaignSpec {
    /// The files that it names, as they are typed.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let named = self.areas.iter().flat_map(|area| {
            let court = area.court.as_ref().and_then(Part::file);
            [area.terminal.file(), area.section.file(), court]
        });
        let home = self.home.as_ref().and_then(Part::file);
        named.chain([home]).flatten()
    }

    /// Joins areas that were generated from a seed.
    pub fn generated(seed: u64, areas: Vec<AreaSpec>) -> Self {
        Self {
            version: FORMAT_VERSION,
            title: format!("Labyrinth {seed}"),
            opening: String::new(),
            ending:
                "The Ball Key comes to rest. Somewhere beyond the wall, more gates are waiting."
                    .into(),
            home: None,
            hold: true,
            clue_rule: Default::default(),
            areas,
        }
    }
}
