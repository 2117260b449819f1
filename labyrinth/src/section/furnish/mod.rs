//! Makes a section ready for a campaign: its chute, its plates and their door, and its landmarks.

mod chute;
mod landmarks;
mod plates;

use std::sync::Arc;

use rand::seq::SliceRandom;

pub(super) use chute::chute_fault;

use super::generate::scatter;
use super::{GenerateError, Plates, Section, SectionParts, Setting};
use crate::modes::{Mode, lay_quest};
use crate::seed::{Dice, Stream};
use crate::symbol::Symbol;
use chute::place_chute;
use landmarks::place_landmarks;
use plates::{chamber, narrow_the_way_out, place_door};

/// How many layouts are tried before giving up.
const ATTEMPTS: usize = 200;

/// What to put into a section beside its chute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Furnishing {
    pub plates: Option<PlateOptions>,
    /// At most this many. Up to six are all different; two in three stand on the way to the chute.
    pub landmarks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlateOptions {
    /// From 2 to 9. The order names each once.
    pub count: usize,
    pub door: PlateDoor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlateDoor {
    BeforeChute,
    /// On the way to the exit, with the chute in reach while it is shut.
    AfterChute,
}

/// Furnishes a generated section so that [`Section::review`] finds nothing new against it in a
/// campaign. Plates get a chamber, which changes some walls, and a quest is then laid afresh.
pub fn furnish(
    section: &Section,
    furnishing: &Furnishing,
    seed: u64,
) -> Result<Section, GenerateError> {
    if furnishing
        .plates
        .is_some_and(|plates| !(2..=Symbol::ALL.len()).contains(&plates.count))
    {
        return Err(GenerateError("a plate door has 2 to 9 plates".into()));
    }
    if furnishing.plates.is_some() && matches!(section.mode, Mode::MazeChase(_)) {
        return Err(GenerateError("a maze chase has no plates".into()));
    }
    let section = &section.with_doorways()?;
    let mut dice = Stream::Furniture.dice(seed);
    // A braided quest is warned about however it is furnished.
    let warnings_allowed = matches!(section.mode, Mode::Quest(_)) && section.grid.has_loops();
    let mut last_fault = "it has no place for the chute and plates".to_owned();
    for _ in 0..ATTEMPTS {
        let Some(furnished) =
            attempt(section, furnishing, &mut dice).and_then(|parts| Section::new(parts).ok())
        else {
            continue;
        };
        let furnished = Arc::new(furnished);
        let review = furnished.review(Setting::Campaign);
        match review
            .errors
            .into_iter()
            .chain(review.warnings.into_iter().filter(|_| !warnings_allowed))
            .next()
        {
            Some(fault) => last_fault = fault.message,
            None => return Ok(Arc::unwrap_or_clone(furnished)),
        }
    }
    Err(GenerateError(format!(
        "the section cannot be furnished: {last_fault}; try a larger one or another seed"
    )))
}

fn attempt(section: &Section, furnishing: &Furnishing, dice: &mut Dice) -> Option<SectionParts> {
    let mut parts = SectionParts {
        chute: None,
        plates: None,
        landmarks: Vec::new(),
        ..(**section).clone()
    };
    let collectibles = std::mem::take(&mut parts.collectibles).len();
    let stages = if let Mode::Quest(quest) = &section.mode {
        quest.doors.len()
    } else {
        0
    };
    if stages > 0 {
        parts.mode = Mode::Plain;
    }

    let plates = match furnishing.plates {
        Some(options) => chamber(&mut parts, options.count, dice)?,
        None => Vec::new(),
    };
    let door_side = furnishing.plates.map(|options| options.door);
    if door_side == Some(PlateDoor::AfterChute) && !matches!(parts.mode, Mode::NineKeys(_)) {
        narrow_the_way_out(&mut parts);
    }
    let chute = place_chute(
        &mut parts,
        &plates,
        door_side == Some(PlateDoor::BeforeChute),
        dice,
    )?;
    parts.chute = Some(chute);
    if let Some(side) = door_side {
        let door = place_door(&parts, &plates, chute.square, side)?;
        let mut order: Vec<_> = plates.iter().map(|plate| plate.symbol).collect();
        order.shuffle(dice);
        parts.plates = Some(Plates {
            plates,
            order,
            door,
        });
    }
    if stages > 0 {
        let quest = lay_quest(&parts, stages as u8, dice);
        parts.mode = (quest.doors.len() == stages).then_some(Mode::Quest(quest))?;
    }
    place_landmarks(&mut parts, chute, furnishing.landmarks, dice)?;
    scatter(&mut parts, collectibles, dice);
    Some(parts)
}
