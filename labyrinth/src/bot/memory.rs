//! The forgetful bot's memory of a clue, and how it searches when that fails.
//!
//! It is a toy that gives reports something to measure, not a model of people. Among pursuers it
//! plays as the perfect bot does. In a section played alone, it has seen the way at the start.

use std::collections::BTreeSet;

use labyrinth_terminals::{Phase, Ticks};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::campaign::ClueRule;
use crate::clue;
use crate::floor::{Plates, Walk};
use crate::grid::{Flood, Heading, Square};
use crate::run::{KeyPlace, Press, Run};
use crate::section::SectionState;
use crate::seed::Dice;
use crate::symbol::Symbol;

/// Each bot's memory halves in a time drawn from this range, after reading for the whole clue time.
/// It is short because a bot runs all the way and never hesitates.
const HALF_LIFE_S: std::ops::Range<f32> = 5.0..20.0;

/// Where there is Hold, the share of the clue time that it spends on one look.
const LOOK_SHARE: f32 = 0.4;

/// With less than this share of a clue's usual time, it takes in only part of the clue.
const GRASP_SHARE: f32 = 0.35;

/// After this many steps down a wrong branch, it goes back to Hold if it can.
const DOUBT_STEPS: u32 = 10;

/// This near a plate it is in the plates' chamber.
const CHAMBER_STEPS: u32 = 2;

pub(super) struct Memory {
    dice: Dice,
    half_life_s: f32,
    trip: Trip,
}

/// What it knows and has done in one area.
#[derive(Default)]
struct Trip {
    area: usize,
    read: Ticks,
    last_look: Ticks,
    visited: BTreeSet<Square>,
    /// The fork where it went wrong, and the steps since.
    astray: Option<(Square, u32)>,
    /// The order that it is trying on the plates.
    guess: Vec<Symbol>,
    returning: bool,
    /// It has forgotten, and the clue can be called up.
    calls_up: bool,
    /// The steps to its goal from every square, kept for a section without doors.
    from_goal: Option<(Square, Flood)>,
}

impl Trip {
    /// At least the first step of the shortest walk. Where there are no doors one search serves
    /// the whole trip, so that a step takes no longer in a large maze than in a small one.
    fn walk(&mut self, state: &SectionState, here: Square, to: Square) -> Option<Walk> {
        let floor = state.floor();
        if !floor.barriers().is_empty() {
            return state.walk(here, to);
        }
        self.from_goal.take_if(|(goal, _)| *goal != to);
        let (_, flood) = (self.from_goal).get_or_insert_with(|| (to, floor.grid.flood(to)));
        let mut ways = floor.grid.open_neighbours(here);
        let next = ways.find(|&way| flood.steps_to(way) < flood.steps_to(here))?;
        Some(Walk {
            squares: vec![here, next],
            stops: vec![to],
        })
    }
}

impl Memory {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::seed_from_u64(seed);
        Self {
            half_life_s: dice.random_range(HALF_LIFE_S),
            dice,
            trip: Trip::default(),
        }
    }

    pub fn forget_trip(&mut self) {
        self.trip = Trip::default();
    }

    /// Whether it is on its way back for another look.
    pub fn is_returning(&self) -> bool {
        self.trip.returning
    }

    /// Whether to call up the clue in this tick.
    pub fn take_call_up(&mut self) -> bool {
        std::mem::take(&mut self.trip.calls_up)
    }

    fn begin_trip(&mut self, area: usize) {
        if self.trip.area != area {
            self.trip = Trip {
                area,
                ..Trip::default()
            };
        }
    }

    /// Reads the clue for a tick, `looked` into this look. Says whether to press Hold now.
    pub fn read(&mut self, run: &Run, area: usize, looked: Ticks) -> bool {
        self.begin_trip(area);
        let trip = &mut self.trip;
        (trip.last_look, trip.astray, trip.returning) = (run.tick(), None, false);
        trip.read += Ticks::ONE;
        trip.guess.clear();
        looked.share_of(run.campaign().areas[area].clue_time) >= LOOK_SHARE
    }

    /// Whether it has read for the usual clue time, which an assist may have made endless.
    pub fn has_read_enough(&self, run: &Run, area: usize) -> bool {
        self.trip.area == area && self.trip.read >= run.campaign().areas[area].clue_time
    }

    /// The next squares to walk towards a world square, or none where it knows the way.
    pub fn next(&mut self, run: &Run, goal: Square) -> Option<Vec<Square>> {
        let (state, leg, area) = (
            run.section_here()?,
            run.leg_towards(goal)?,
            run.place().area,
        );
        let pursued = state.section().mode.profile().pursued;
        if run.campaign().areas[area].clue_rule == ClueRule::Never {
            self.begin_trip(area);
        }
        if pursued || run.forfeited(area) || area != self.trip.area {
            return None;
        }
        let here = leg.from;
        if leg.out == Some(Heading::Up) {
            return around_plates(state, here, leg.to);
        }
        let walk = self.trip.walk(state, here, leg.to)?;
        let (&right, &stop) = (walk.squares.get(1)?, walk.stops.first()?);
        self.trip.visited.insert(here);
        let plates = state.section().plates.as_ref();
        let in_chamber = plates.filter(|plates| {
            plates
                .plates
                .iter()
                .any(|p| p.square.steps_to(here) <= CHAMBER_STEPS)
        });
        match in_chamber {
            Some(plates)
                if !state.is_unlocked(plates.door)
                    && walk.stops.contains(&plates.door)
                    && plates.symbol_at(stop).is_some() =>
            {
                self.try_plates(run, state, plates, here)
            }
            None if run.key() == KeyPlace::Chute(area) || run.terminal(area).is_none() => {
                Some(vec![self.search(run, state, here, right)])
            }
            _ => Some(vec![right]),
        }
    }

    fn search(&mut self, run: &Run, state: &SectionState, here: Square, right: Square) -> Square {
        let trip = &mut self.trip;
        let ways = state.section().grid.open_neighbours(here);
        let unexplored = |way: &Square| {
            state.is_passable(*way) && !trip.visited.contains(way) && *way != state.section().exit
        };
        let mut choices: Vec<_> = ways.filter(unexplored).collect();
        trip.astray
            .take_if(|(fork, _)| *fork == here || !trip.visited.contains(&right));
        if let Some((_, steps)) = &mut trip.astray {
            *steps += 1;
            trip.returning = *steps > DOUBT_STEPS && is_held(run, trip.area);
            return choices.choose(&mut self.dice).copied().unwrap_or(right);
        }
        choices.retain(|&way| way != right);
        if choices.is_empty() || self.recalls(run) {
            return right;
        }
        choices.push(right);
        let way = choices.choose(&mut self.dice).copied().unwrap_or(right);
        self.trip.astray = (way != right).then_some((here, 0));
        way
    }

    fn try_plates(
        &mut self,
        run: &Run,
        state: &SectionState,
        plates: &Plates,
        here: Square,
    ) -> Option<Vec<Square>> {
        let stepped = state.plates_stepped.len();
        let has_failed = stepped == 0
            && self
                .trip
                .guess
                .last()
                .is_some_and(|&last| plates.square_of(last) == Some(here));
        if has_failed || self.trip.guess.is_empty() {
            self.trip.returning = has_failed && is_held(run, self.trip.area);
            self.trip.guess = self.recall_order(run, &plates.order);
        }
        match plates.square_of(*self.trip.guess.get(stepped)?)? {
            // A plate counts again only after stepping off it.
            plate if plate == here || self.trip.returning => {
                let grid = &state.section().grid;
                grid.open_neighbours(here)
                    .find(|&side| plates.symbol_at(side).is_none())
                    .map(|side| vec![side])
            }
            plate => around_plates(state, here, plate),
        }
    }

    /// The order, with the symbols that it cannot place shuffled among themselves.
    fn recall_order(&mut self, run: &Run, order: &[Symbol]) -> Vec<Symbol> {
        let places: Vec<usize> = (0..order.len()).filter(|_| !self.recalls(run)).collect();
        let mut symbols: Vec<_> = places.iter().map(|&place| order[place]).collect();
        symbols.shuffle(&mut self.dice);
        let mut guess = order.to_vec();
        places
            .into_iter()
            .zip(symbols)
            .for_each(|(place, symbol)| guess[place] = symbol);
        guess
    }

    /// How much of the clue it has had the time to take in, from 0 to 1.
    fn grasp(&self, run: &Run) -> f32 {
        let area = &run.campaign().areas[self.trip.area];
        let section = area.section.as_deref().filter(|_| !area.clues.is_empty());
        section.map_or(1.0, |section| {
            let needed_s = GRASP_SHARE * clue::time_for(&area.clues, section).seconds();
            (self.trip.read.seconds() / needed_s).min(1.0)
        })
    }

    fn recalls(&mut self, run: &Run) -> bool {
        let studied = self
            .trip
            .read
            .share_of(run.campaign().areas[self.trip.area].clue_time);
        let halvings = (run.tick() - self.trip.last_look).seconds()
            / (self.half_life_s * (0.5 + studied / 2.0));
        let remembers = self.dice.random::<f32>() < self.grasp(run) * libm::exp2f(-halvings);
        if !remembers && run.accepts(Press::CallUpClue) {
            (self.trip.calls_up, self.trip.last_look) = (true, run.tick());
        }
        remembers || self.trip.calls_up
    }
}

fn is_held(run: &Run, area: usize) -> bool {
    run.terminal(area)
        .is_some_and(|terminal| terminal.phase == Phase::Held)
}

/// The squares after `from` on a way that treads no plate but perhaps its last.
fn around_plates(state: &SectionState, from: Square, to: Square) -> Option<Vec<Square>> {
    let section = state.section();
    let is_plate = |square| {
        section
            .plates
            .as_ref()
            .is_some_and(|plates| plates.symbol_at(square).is_some())
    };
    let route = section.grid.route_through(from, to, |square| {
        square == to || (state.is_unlocked(square) && !is_plate(square))
    })?;
    Some(route[1..].to_vec()).filter(|route| !route.is_empty())
}
