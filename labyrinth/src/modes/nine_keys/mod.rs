//! Nine Keys: gather nine keys from a cave, three from under wraiths, and open the door in its middle.

mod cave;
mod wraith;

pub(crate) use cave::{CAVE_SIDES, stock_maze, winnable_cave};
pub(crate) use wraith::{WRAITH_SQUARES_PER_S, wakes};

use std::collections::BTreeSet;

use crate::grid::Square;
use crate::section::{
    BarrierKind, Fault, SectionParts, SectionState, SectionStatus, Setting, TICKS_PER_SECOND,
    Tally, Visit,
};

const KEY_POINTS: u32 = 100;
const GUARDED_KEY_POINTS: u32 = 250;
const COLLECTIBLE_POINTS: u32 = 10;
const ESCAPE_POINTS: u32 = 1000;

/// An escape earns two more points for each second by which it beats this.
const PAR_S: u32 = 600;

/// How far from the entrance the player must be before the seal shuts, so that it shuts on nobody.
const SEAL_CLEARANCE: f32 = 1.5;

/// What Nine Keys lays on the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cave {
    /// In reading order.
    pub keys: Vec<CaveKey>,
    pub door: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaveKey {
    pub square: Square,
    /// Whether a wraith sleeps on it.
    pub guarded: bool,
}

impl Cave {
    pub(crate) const KEYS: usize = 9;
    const WRAITHS: usize = 3;

    pub(crate) fn key_at(&self, square: Square) -> Option<CaveKey> {
        self.keys.iter().copied().find(|key| key.square == square)
    }

    /// Where a lone cave starts: two steps short of its door, unless that door is the exit or
    /// another door is on the way. Then it is the entrance.
    pub(crate) fn start_before(door: Square, parts: &SectionParts) -> Square {
        let admits = |square| {
            parts
                .plates
                .as_ref()
                .is_none_or(|plates| plates.door != square)
        };
        let route = parts
            .grid
            .route_through(parts.entrance, door, admits)
            .filter(|_| door != parts.exit);
        route
            .and_then(|route| route.into_iter().rev().nth(2))
            .unwrap_or(parts.entrance)
    }

    pub(super) fn faults(&self, faults: &mut Vec<Fault>) {
        let count = self
            .keys
            .iter()
            .map(|key| key.square)
            .collect::<BTreeSet<_>>()
            .len();
        if count != Self::KEYS || self.keys.len() != Self::KEYS {
            let message = format!(
                "the cave door needs nine keys, each on its own square, and the cave has {count}"
            );
            faults.push(Fault::at(self.door, message));
        }
    }
}

impl SectionState {
    pub(super) fn keys_held<'a>(&'a self, cave: &'a Cave) -> impl Iterator<Item = &'a CaveKey> {
        cave.keys
            .iter()
            .filter(|key| self.taken.contains(&key.square))
    }

    /// The keys still lying, or the door once there are none.
    pub(crate) fn cave_goals(&self, cave: &Cave) -> Vec<Square> {
        let lying: Vec<_> = cave
            .keys
            .iter()
            .map(|key| key.square)
            .filter(|key| !self.taken.contains(key))
            .collect();
        if lying.is_empty() {
            vec![cave.door]
        } else {
            lying
        }
    }

    pub(super) fn play_cave(&mut self, cave: &Cave, visit: &mut Visit) {
        if self.status != SectionStatus::Underway {
            return;
        }
        let trapped = self.setting == Setting::Alone || self.keys_held(cave).next().is_some();
        if trapped && visit.position.distance(visit.section.entrance.centre()) > SEAL_CLEARANCE {
            self.set_barriers(BarrierKind::CaveSeal, false, visit.events);
        }
        self.haunt(visit);
    }

    pub(super) fn cave_score(&self, cave: &Cave, tally: &Tally) -> u32 {
        let keys: u32 = self
            .keys_held(cave)
            .map(|key| {
                if key.guarded {
                    GUARDED_KEY_POINTS
                } else {
                    KEY_POINTS
                }
            })
            .sum();
        let collected = tally
            .collected
            .map_or(0, |(held, _)| held * COLLECTIBLE_POINTS);
        let escape = match self.status {
            SectionStatus::Finished => {
                ESCAPE_POINTS + 2 * PAR_S.saturating_sub(tally.ticks / TICKS_PER_SECOND)
            }
            SectionStatus::Underway | SectionStatus::Caught => 0,
        };
        keys + collected + escape
    }
}
