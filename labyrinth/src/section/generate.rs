//! Makes a section from a seed, and changes the mode of one that exists.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{BotStyle, Section, SectionState, rehearse};
use crate::floor::{Goal, Mark, Parts, Setting};
use crate::modes::{GenerateError, Ground, Mode, ModeKind, ModeOptions, SectionOptions};
use crate::seed::{Dice, Seed, Stream};

/// The same options and seed always give the same section, and the corridor modes share its walls.
pub fn generate(options: &SectionOptions, seed: &Seed) -> Result<Section, GenerateError> {
    options.check()?;
    let (profile, mut dice) = (options.mode.profile(), Stream::Walls.dice(seed.number()));
    let (mut parts, mode) = (profile.shape)(options, seed, &mut dice, is_winnable)?;
    parts.seed = Some(seed.clone());
    if profile.ground != Ground::Board {
        scatter(&mut parts, &mode, options.collectibles as usize, &mut dice);
    }
    let mut dice = Stream::Mode.dice(seed.number());
    let mode = (profile.stock)(&parts, mode, &options.mode_options, &mut dice)?;
    Ok(Section::new(parts, mode)?)
}

fn is_winnable(parts: &Parts, mode: &Mode, dice: &mut Dice) -> Result<bool, GenerateError> {
    let section = Arc::new(Section::new(parts.clone(), mode.clone())?);
    Ok([Setting::Alone, Setting::Campaign]
        .into_iter()
        .all(|setting| {
            let mut state = SectionState::new(Arc::clone(&section), setting, dice.random());
            rehearse(&mut state, BotStyle::Wary, &[Goal::Finish])
        }))
}

/// Adds collectibles on free squares.
pub(super) fn scatter(parts: &mut Parts, mode: &Mode, count: usize, dice: &mut Dice) {
    if count == 0 {
        return;
    }
    let laid = mode.marks();
    let occupied = parts.occupied(&laid);
    // A cave ends at its door, so nothing is left in the tunnel beyond.
    let admits = |square| !laid.contains(&(square, Mark::CaveDoor));
    let reach = parts.grid.search(parts.entrance, admits, |_| false);
    let mut free: Vec<_> = reach
        .reached()
        .filter(|square| !occupied.contains(square))
        .collect();
    let count = count.min(free.len());
    parts
        .collectibles
        .extend(free.partial_shuffle(dice, count).0.iter());
}

impl Section {
    /// The same maze in another mode. What that mode needs is kept if the section has it, and is
    /// otherwise laid afresh from `seed`. What belongs to another mode is left out.
    pub fn in_mode(
        self,
        kind: ModeKind,
        options: &ModeOptions,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        let (mut parts, mode) = self.into_parts();
        if kind != mode.kind() {
            mode.rules().open_ends(&mut parts)?;
        }
        let mode = (kind.profile().stock)(&parts, mode, options, &mut Stream::Mode.dice(seed))?;
        Ok(Self::new(parts, mode)?)
    }
}
