//! The endless labyrinth, as a series of rounds.
//!
//! A round is an ordinary campaign that gains areas while it is played. The next round starts
//! again at the world's origin with none of the old areas, so that neither memory nor coordinates
//! grow with the hours.

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

use super::{AreaSpec, Campaign, CampaignSpec, Content, ContentError};
use crate::layout::{Layout, Theme};
use crate::seed::Seed;

/// The areas of one round: four acts of three.
pub(crate) const ROUND_AREAS: usize = 12;

/// How many areas are kept ready beyond the player's own. Some take far longer to make than others.
pub(crate) const AREAS_AHEAD: usize = 3;

/// The areas of the endless labyrinth are numbered below this, which is years of play.
pub(crate) const LAST_AREA: usize = 1_000_000;

pub(super) const MAX_SEED_CHARACTERS: usize = 200;
const TITLED_SEED_CHARACTERS: usize = 24;

const OPENING: &str = "The builders left no last room. Go as far as you can.";

/// Where a campaign lies in an endless labyrinth, and what the player brought to it. Saves and
/// recordings store it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub seed: Seed,
    /// The number of its first area in the whole labyrinth, counted from 0.
    pub first_area: usize,
    /// The areas cleared and the time played in earlier rounds.
    pub(crate) cleared_before: u32,
    pub(crate) time_before: Ticks,
}

impl Round {
    /// The round that a run begins with, at the area of this number, counted from 1.
    pub fn first(seed: Seed, area_number: usize) -> Result<Self, ContentError> {
        let round = Self {
            seed,
            first_area: area_number.wrapping_sub(1),
            cleared_before: 0,
            time_before: Ticks::ZERO,
        };
        round.check().map(|()| round)
    }

    fn check(&self) -> Result<(), ContentError> {
        if self.seed.as_str().chars().count() > MAX_SEED_CHARACTERS {
            return Err(ContentError::LongSeed);
        }
        if self.first_area >= LAST_AREA {
            return Err(ContentError::NoSuchArea);
        }
        Ok(())
    }

    /// Counted from 1.
    pub fn number(&self) -> usize {
        self.first_area / ROUND_AREAS + 1
    }

    /// How many areas are its own. Any beyond them wait for the next round.
    pub(crate) fn length(&self) -> usize {
        ROUND_AREAS - self.first_area % ROUND_AREAS
    }

    fn title(&self) -> String {
        let letters = self.seed.as_str().chars().filter(|c| !c.is_control());
        let seed: String = letters.take(TITLED_SEED_CHARACTERS).collect();
        format!("Endless {seed}, round {}", self.number())
    }
}

impl Campaign {
    /// A round with its first areas, or what is first wrong with them.
    pub(crate) fn of_round(round: Round, areas: Vec<AreaSpec>) -> Result<Self, ContentError> {
        let opening = match round.time_before {
            Ticks::ZERO => OPENING,
            _ => "",
        };
        let spec = CampaignSpec {
            title: round.title(),
            opening: opening.to_owned(),
            ending: String::new(),
            ..CampaignSpec::generated(0, areas)
        };
        Self::of_stored_round(Content::Campaign(spec), Some(round))
    }

    /// Builds the content of a save or a recording, which may be a round.
    pub(crate) fn of_stored_round(
        content: Content,
        round: Option<Round>,
    ) -> Result<Self, ContentError> {
        let mut campaign = Self::of_stored(content)?;
        let Some(round) = round else {
            return Ok(campaign);
        };
        round.check()?;
        let count = campaign.areas.len();
        if campaign.spec().is_none()
            || campaign.home.is_some()
            || count > round.length() + 1 + AREAS_AHEAD
        {
            return Err(ContentError::NotARound);
        }
        campaign.layout = Layout::open_ended(
            &Self::plots(&campaign.areas),
            theme_of(round.first_area + count),
        );
        campaign.round = Some(round);
        Ok(campaign)
    }

    /// Present in the endless labyrinth.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// An area's number as the player knows it: from 1, and through all rounds.
    pub fn area_number(&self, area: usize) -> usize {
        self.round().map_or(0, |round| round.first_area) + area + 1
    }

    /// This round with one more area at its end.
    pub(crate) fn with_area(&self, area: AreaSpec) -> Result<Self, ContentError> {
        let (Some(spec), Some(round)) = (self.spec(), self.round()) else {
            return Err(ContentError::NotEndless);
        };
        let mut spec = spec.clone();
        spec.areas.push(area);
        Self::of_stored_round(Content::Campaign(spec), Some(round.clone()))
    }
}

/// The theme of a generated area, counted from 0 through all rounds. Each act has its own.
pub(crate) fn theme_of(area: usize) -> Theme {
    Theme::ALL[area % ROUND_AREAS * Theme::ALL.len() / ROUND_AREAS]
}
