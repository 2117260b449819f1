//! Makes a section ready for a campaign: its chute, its plates and their door, and its landmarks.

mod chute;
mod landmarks;
mod plates;

use std::sync::Arc;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

pub(super) use chute::chute_fault;

use super::Section;
use super::generate::scatter;
use crate::floor::{Fault, Mark, Parts, Plates, Setting};
use crate::modes::{GenerateError, Ground, Mode};
use crate::seed::{Dice, Stream};
use crate::symbol::Symbol;
use chute::place_chute;
use landmarks::place_landmarks;
use plates::{chamber, narrow_the_way_out, place_door};

/// How many layouts are tried before giving up.
const ATTEMPTS: usize = 200;

/// What to put into a section beside its chute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Furnishing {
    pub plates: Option<PlateOptions>,
    /// At most this many. Up to six are all different; two in three stand on the way to the chute.
    pub landmarks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlateOptions {
    /// From 2 to 9. The order names each once.
    pub count: usize,
    pub door: PlateDoor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlateDoor {
    BeforeChute,
    /// On the way to the exit, with the chute in reach while it is shut.
    AfterChute,
}

/// Furnishes a generated section so that [`Section::review`] finds nothing new against it in a
/// campaign. Plates get a chamber, which changes some walls, so the mode's doors are then laid afresh.
pub fn furnish(
    section: &Section,
    furnishing: &Furnishing,
    seed: u64,
) -> Result<Section, GenerateError> {
    if furnishing
        .plates
        .is_some_and(|plates| !(2..=Symbol::ALL.len()).contains(&plates.count))
    {
        return Err(GenerateError::PlateCount);
    }
    let profile = section.mode.profile();
    if furnishing.plates.is_some() && profile.ground == Ground::Board {
        return Err(GenerateError::PlatesOnBoard);
    }
    let (mut parts, mode) = section.clone().into_parts();
    mode.rules().open_ends(&mut parts)?;
    let mut dice = Stream::Furniture.dice(seed);
    // Corridors are toured because doors bar them. Loops lead round those doors, which is warned
    // about however the section is furnished.
    let warnings_allowed =
        profile.toured && profile.ground == Ground::Corridors && parts.grid.has_loops();
    let mut last_fault = Fault::whole("it has no place for the chute and plates");
    for _ in 0..ATTEMPTS {
        let Some(furnished) = attempt(&parts, &mode, furnishing, &mut dice) else {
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
            Some(fault) => last_fault = fault,
            None => return Ok(Arc::unwrap_or_clone(furnished)),
        }
    }
    Err(GenerateError::Unfurnishable(last_fault))
}

fn attempt(
    bare: &Parts,
    before: &Mode,
    furnishing: &Furnishing,
    dice: &mut Dice,
) -> Option<Section> {
    let mut parts = Parts {
        chute: None,
        plates: None,
        landmarks: Vec::new(),
        ..bare.clone()
    };
    let collectibles = std::mem::take(&mut parts.collectibles).len();
    let doors = |mode: &Mode| {
        (mode.marks().iter())
            .filter(|(_, mark)| matches!(mark, Mark::Door(_)))
            .count()
    };
    let stages = doors(before);
    let mut mode = match stages {
        0 => before.clone(),
        _ => Mode::default(),
    };

    let plates = match furnishing.plates {
        Some(options) => chamber(&mut parts, &mode, options.count, dice)?,
        None => Vec::new(),
    };
    let door_side = furnishing.plates.map(|options| options.door);
    if door_side == Some(PlateDoor::AfterChute) && mode.profile().ground != Ground::Cave {
        narrow_the_way_out(&mut parts);
    }
    let chute = place_chute(
        &mut parts,
        &mode,
        &plates,
        door_side == Some(PlateDoor::BeforeChute),
        dice,
    )?;
    parts.chute = Some(chute);
    if let Some(side) = door_side {
        let door = place_door(&parts, &mode, &plates, chute.square, side)?;
        let mut order: Vec<_> = plates.iter().map(|plate| plate.symbol).collect();
        order.shuffle(dice);
        parts.plates = Some(Plates {
            plates,
            order,
            door,
        });
    }
    if stages > 0 {
        let laid = (before.profile().stock)(&parts, mode, &before.options(), dice);
        mode = laid.ok().filter(|mode| doors(mode) == stages)?;
    }
    place_landmarks(&mut parts, &mode, chute, furnishing.landmarks, dice)?;
    scatter(&mut parts, &mode, collectibles, dice);
    Section::new(parts, mode).ok()
}
