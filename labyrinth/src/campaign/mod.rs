//! A campaign: a chain of areas, checked and laid out as one world.
//!
//! A terminal or a section played alone is a campaign too, of one area that lacks the other part.

mod build;
mod court;
mod endless;
mod explorers;
mod file;
mod keepsake;
mod legibility;
mod review;
mod spec;
mod write;

use std::sync::Arc;

use labyrinth_terminals::{Maze, Ticks};

pub use build::MAX_AREAS;
pub use endless::Round;
pub(crate) use endless::{AREAS_AHEAD, LAST_AREA, ROUND_AREAS, theme_of};
pub use explorers::Explorers;
pub use file::{CampaignFile, inside_folder};
pub use keepsake::Keepsake;
pub use legibility::illegible;
pub use review::AreaReview;
pub use spec::{AreaSpec, CampaignSpec, ClueRule, Content, FORMAT_VERSION, Part};

use crate::clue::{self, Clue};
use crate::court::{Court, Scenery};
use crate::layout::{Layout, Theme};
use crate::section::Section;

/// Why stored content, or a round of the endless labyrinth, cannot be played.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ContentError {
    /// It shows only the first problem.
    #[error("{}", .0.first().map_or("", |problem| &problem.message))]
    Faulty(Vec<labyrinth_text::Problem>),
    #[error(
        "the seed of an endless labyrinth has at most {} characters",
        endless::MAX_SEED_CHARACTERS
    )]
    LongSeed,
    #[error("the areas of the endless labyrinth are numbered from 1 to {LAST_AREA}")]
    NoSuchArea,
    #[error("its areas do not fit a round of the endless labyrinth")]
    NotARound,
    #[error("only the endless labyrinth gains areas")]
    NotEndless,
}

/// Content that can be played. It may still be unfair or impossible; a review finds that out.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub title: String,
    pub opening: String,
    pub ending: String,
    /// Never empty.
    pub areas: Vec<Area>,
    /// Where the ending is played. Without one, the run ends at a pedestal in a plain room.
    pub home: Option<Arc<Court>>,
    pub layout: Layout,
    content: Content,
    round: Option<Round>,
}

/// A terminal, its gate, the section behind the gate, and the chute there.
#[derive(Clone, Debug)]
pub struct Area {
    pub name: String,
    pub theme: Theme,
    pub inscription: String,
    /// Absent in a section played alone.
    pub maze: Option<Arc<Maze>>,
    /// Absent for a terminal played alone.
    pub section: Option<Arc<Section>>,
    /// Absent for a plain room.
    pub court: Option<Arc<Court>>,
    /// The section's.
    pub scenery: Option<Arc<Scenery>>,
    pub keepsake: Option<Keepsake>,
    pub clues: Vec<Clue>,
    pub clue_time: Ticks,
    pub hold: bool,
    pub clue_rule: ClueRule,
    /// The Ball Key may be found without thought here.
    pub teaching: bool,
}

impl Area {
    fn engraving(&self) -> clue::Engraving {
        clue::engrave(&self.name, &self.clues, self.section.as_deref())
    }

    pub(crate) fn lore(&self) -> impl Iterator<Item = &str> {
        self.clues.iter().filter_map(|clue| match clue {
            Clue::Lore(text) => Some(text.as_str()),
            _ => None,
        })
    }
}

impl Campaign {
    /// What was typed, with every file that it names written out in place.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The typed form, unless this is a terminal or a section played alone.
    pub fn spec(&self) -> Option<&CampaignSpec> {
        match &self.content {
            Content::Campaign(spec) => Some(spec),
            Content::Terminal(_) | Content::Section(_) | Content::Court(_) => None,
        }
    }

    /// An area's terminal, to be played again alone and with a blank back.
    pub fn terminal_alone(&self, area: usize) -> Option<Self> {
        let spec = self.spec()?.areas.get(area)?;
        let mut alone = Self::of_terminal(spec.terminal.inline()?.clone()).ok()?;
        alone.areas[0].theme = spec.theme;
        alone.layout.places[0].theme = spec.theme;
        Some(alone)
    }

    /// The back of an area's panel: dark ink on a clear ground, inside the circle that fills a
    /// view box of 1000 by 1000.
    pub fn clue_svg(&self, area: usize) -> String {
        self.areas[area].engraving().svg
    }
}
