//! What a code holds. Postcard names no fields, so any change here or to a hazard's fields needs a
//! new format version. A new kind of hazard at the end of their list does not.

use labyrinth_terminals::{HazardSpec, Lever, Medals, NeedSpec, RingSpec, TerminalSpec};
use serde::{Deserialize, Serialize};

use crate::book::Win;

/// A terminal without its `naive` scripts, which are long and mean nothing to a player.
#[derive(Serialize, Deserialize)]
pub(super) struct Packed {
    version: u32,
    time_limit_s: f32,
    clue_time_s: f32,
    start_angle_deg: f32,
    rings: Vec<RingSpec>,
    exit: i64,
    hazards: Vec<HazardSpec>,
    medals_s: Option<Medals>,
    needs: Vec<NeedSpec>,
    name: String,
    idea: Option<String>,
    teaching: Option<String>,
    solution: Option<String>,
    /// Each setting of the ghost's lever, as the change from the one before.
    changes: Vec<i8>,
    /// The ticks for which each is held. The two lists deflate better apart than as pairs.
    holds: Vec<u16>,
}

impl Packed {
    pub fn of(spec: TerminalSpec, ghost: Option<&Win>) -> Self {
        // No `..`, so that a new field of the spec is not forgotten here.
        let TerminalSpec {
            version,
            name,
            time_limit_s,
            clue_time_s,
            start_angle_deg,
            rings,
            exit,
            hazards,
            teaching,
            naive: _,
            needs,
            idea,
            solution,
            medals_s,
        } = spec;
        let levers: Vec<_> = ghost.into_iter().flat_map(Win::levers).collect();
        let mut last = 0;
        let hold = |held: &[Lever]| {
            let before = std::mem::replace(&mut last, held[0].0);
            (held[0].0.wrapping_sub(before), held.len() as u16)
        };
        let (changes, holds) = levers.chunk_by(Lever::eq).map(hold).unzip();
        Self {
            version,
            time_limit_s,
            clue_time_s,
            start_angle_deg,
            rings,
            exit,
            hazards,
            medals_s,
            needs,
            name,
            idea,
            teaching,
            solution,
            changes,
            holds,
        }
    }

    /// The terminal, and the ghost's lever for each tick.
    pub fn unpack(self) -> (TerminalSpec, Option<impl Iterator<Item = Lever>>) {
        let spec = TerminalSpec {
            version: self.version,
            name: self.name,
            time_limit_s: self.time_limit_s,
            clue_time_s: self.clue_time_s,
            start_angle_deg: self.start_angle_deg,
            rings: self.rings,
            exit: self.exit,
            hazards: self.hazards,
            teaching: self.teaching,
            naive: Vec::new(),
            needs: self.needs,
            idea: self.idea,
            solution: self.solution,
            medals_s: self.medals_s,
        };
        let (has_ghost, mut lever) = (!self.holds.is_empty(), 0_i8);
        let held = self.changes.into_iter().zip(self.holds);
        let levers = held.flat_map(move |(change, ticks)| {
            lever = lever.wrapping_add(change);
            std::iter::repeat_n(Lever(lever), ticks.into())
        });
        (spec, has_ghost.then_some(levers))
    }
}
