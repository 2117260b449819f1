//! Nine Keys: gather nine keys from a cave, three from under wraiths, and open the door in its middle.

mod bot;
mod generate;
mod wraith;

use std::collections::BTreeSet;

use labyrinth_terminals::TICKS_PER_SECOND;

use super::{Ground, ModeState, Play, Profile, Pursuit, Rehearser, Rules, SectionEvent};
use crate::floor::{
    Barrier, BarrierKind, Fault, Floor, FloorState, Mark, Parts, Pursuer, PursuerKind, Review,
    SectionInput, SectionStatus, Setting, Tally,
};
use crate::grid::Square;
use wraith::{WRAITH_SQUARES_PER_S, wakes};

pub(super) const PROFILE: Profile = Profile {
    name: "nine-keys",
    title: "Nine Keys",
    gist: "Bring nine keys to the door in the middle of the cave. Three are guarded.",
    ground: Ground::Cave,
    pursued: true,
    toured: true,
    // The wraiths are paced against walking.
    running: false,
    contents: Some("the keys, wraiths and door"),
    // A smaller cave has no room to dodge; a larger one takes hours to search at a walk.
    sides: 8..=100,
    sizes: [(15, 12), (20, 15), (28, 22)],
    sized: |_| true,
    shape: generate::winnable_cave,
    stock: generate::stock_maze,
};

/// How many times the bot may try a cave, each against differently straying wraiths.
const TRIES: u64 = 8;

const KEY_POINTS: u32 = 100;
const GUARDED_KEY_POINTS: u32 = 250;
const COLLECTIBLE_POINTS: u32 = 10;
const ESCAPE_POINTS: u32 = 1000;

/// An escape earns two more points for each second by which it beats this.
const PAR_S: u32 = 600;

/// How far from the entrance the player must be before the seal shuts, so that it never shuts on them.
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
    const KEYS: usize = 9;
    const WRAITHS: usize = 3;

    fn has_key_at(&self, square: Square) -> bool {
        self.keys.iter().any(|key| key.square == square)
    }

    /// The squares on which wraiths sleep.
    pub fn lairs(&self) -> impl Iterator<Item = Square> {
        (self.keys.iter().filter(|key| key.guarded)).map(|key| key.square)
    }

    fn lay_wraiths(&self, state: &mut FloorState) {
        let asleep = |lair| Pursuer::asleep(PursuerKind::Wraith, lair);
        state.pursuers = self.lairs().map(asleep).collect();
    }

    fn keys_held<'a>(&'a self, state: &'a FloorState) -> impl Iterator<Item = &'a CaveKey> {
        (self.keys.iter()).filter(|key| state.taken.contains(&key.square))
    }

    /// Where a hint leads: to the keys still lying, then to the door, then out.
    fn hint_goals(&self, state: &FloorState) -> Vec<Square> {
        let keys = self.keys.iter().map(|key| key.square);
        let lying: Vec<_> = keys.filter(|key| !state.taken.contains(key)).collect();
        match (state.is_underway(), lying.is_empty()) {
            (true, false) => lying,
            (true, true) => vec![self.door],
            (false, _) => state.the_exit(),
        }
    }

    /// Where a lone cave starts: two steps short of its door, unless that door is the exit or
    /// another door is on the way. Then it is the entrance.
    fn start_before(door: Square, parts: &Parts) -> Square {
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
}

impl Rules for Cave {
    fn begin(&self, state: &mut FloorState) -> ModeState {
        self.lay_wraiths(state);
        ModeState::NineKeys(NineKeysState {
            cave: self.clone(),
            draws: 0,
        })
    }

    fn marks(&self) -> Vec<(Square, Mark)> {
        let keys = self.keys.iter().map(|key| match key.guarded {
            true => (key.square, Mark::GuardedKey),
            false => (key.square, Mark::Key),
        });
        keys.chain([(self.door, Mark::CaveDoor)]).collect()
    }

    fn barriers(&self, parts: &Parts) -> Vec<Barrier> {
        vec![
            BarrierKind::KeyDoor.on(self.door),
            BarrierKind::Seal.on(parts.entrance),
        ]
    }

    fn start_alone(&self, parts: &Parts) -> Square {
        Self::start_before(self.door, parts)
    }

    fn goal(&self, _: &Parts) -> Square {
        self.door
    }

    fn faults(&self, _: &Parts) -> Vec<Fault> {
        let count = BTreeSet::from_iter(self.keys.iter().map(|key| key.square)).len();
        let message = format!(
            "the cave door needs nine keys, each on its own square, and the cave has {count}"
        );
        let is_wrong = count != Self::KEYS || self.keys.len() != Self::KEYS;
        Vec::from_iter(is_wrong.then(|| Fault::at(self.door, message)))
    }

    fn prove(&self, floor: &Floor, setting: Setting, bot: &dyn Rehearser, review: &mut Review) {
        let start = match setting {
            Setting::Alone => self.start_alone(floor),
            Setting::Campaign => floor.entrance,
        };
        for lair in self.lairs().filter(|&lair| wakes(&floor.grid, lair, start)) {
            let message =
                format!("the wraith at {lair} sees where the player starts, and wakes at once");
            review.warnings.push(Fault::at(lair, message));
        }
        if (0..TRIES).any(|seed| bot.escapes(seed, &floor.errands(setting))) {
            let wraiths = self.lairs().count();
            review
                .notes
                .push(format!("a bot won the cave against {wraiths} wraiths"));
        } else {
            let message = format!(
                "no way past the wraiths was found in {TRIES} tries; add loops or wide places"
            );
            review.errors.push(Fault::whole(message));
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NineKeysState {
    cave: Cave,
    /// How many steps the wraiths have chosen. With the seed, it decides the next.
    pub draws: u64,
}

impl Play for NineKeysState {
    fn step(
        &mut self,
        state: &mut FloorState,
        input: SectionInput,
        events: &mut Vec<SectionEvent>,
    ) {
        let (Some(visit), cave) = (state.follow_walker(input, events), &self.cave) else {
            return;
        };
        state.hint(&visit, |state| cave.hint_goals(state), events);
        if !state.is_underway() {
            return;
        }
        let trapped = state.setting == Setting::Alone || cave.keys_held(state).next().is_some();
        if trapped && visit.position.distance(state.floor.entrance.centre()) > SEAL_CLEARANCE {
            state.set_barriers(BarrierKind::Seal, false, events);
        }
        if visit.arrived {
            wraith::wake(state, visit.square, events);
        }
        state.pursue(
            WRAITH_SQUARES_PER_S,
            &visit,
            |state, wraith, from_player| {
                wraith::choose_step(state, wraith, from_player, &mut self.draws)
            },
        );
        if state.is_unlocked(cave.door) {
            state.finish(events);
        }
        if state.judge_catch(&visit, events) {
            cave.lay_wraiths(state);
            state.taken.retain(|&square| !cave.has_key_at(square));
        }
    }

    fn tally(&self, state: &FloorState, tally: &mut Tally) {
        let held = || self.cave.keys_held(state);
        let points = |key: &CaveKey| match key.guarded {
            true => GUARDED_KEY_POINTS,
            false => KEY_POINTS,
        };
        let collected = tally.collected.map_or(0, |(count, _)| count);
        let escape = match state.status {
            SectionStatus::Finished => {
                ESCAPE_POINTS + 2 * PAR_S.saturating_sub(tally.ticks / TICKS_PER_SECOND)
            }
            SectionStatus::Underway | SectionStatus::Caught => 0,
        };
        tally.keys = Some((held().count() as u32, Cave::KEYS as u32));
        tally.score =
            Some(held().map(points).sum::<u32>() + collected * COLLECTIBLE_POINTS + escape);
    }

    fn pursuit(&self) -> Option<Pursuit> {
        Some(Pursuit {
            squares_per_s: WRAITH_SQUARES_PER_S,
            diagonals: true,
            from_entrance: false,
        })
    }

    fn wakes(&self, floor: &Floor, lair: Square, player: Square) -> bool {
        wakes(&floor.grid, lair, player)
    }

    /// To the nearest key that can be fetched without waking a wraith.
    fn first_way(&self, state: &FloorState, from: Square, stops: &[Square]) -> Option<Vec<Square>> {
        let grid = &state.floor.grid;
        let quiet = |square| {
            let mut sleepers = state.pursuers.iter().filter(|wraith| !wraith.awake);
            state.is_unlocked(square)
                && state.live_plates().all(|plate| plate != square)
                && !sleepers.any(|wraith| wakes(grid, wraith.target(), square))
        };
        let is_wanted = |at| at != from && stops.contains(&at) && self.cave.has_key_at(at);
        let flood = grid.search(from, quiet, is_wanted);
        flood.route_to(flood.found()?)
    }

    fn safer_way(
        &self,
        state: &FloorState,
        [here, planned]: [Square; 2],
        safety: Option<Square>,
    ) -> Option<Vec<Square>> {
        // While every wraith sleeps, no dead end is a trap.
        let is_hunted = state.pursuers.iter().any(|wraith| wraith.awake);
        is_hunted.then(|| bot::better_way(state, here, planned, safety))?
    }
}
