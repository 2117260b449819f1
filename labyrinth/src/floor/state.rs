//! The state that every mode has, and the steps that a mode's tick is made of.

use std::sync::Arc;

use labyrinth_terminals::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

use super::{
    BARRIER_TICKS, BallKeyIs, BarrierKind, BarrierState, Floor, FloorEvent, Pursuer, SectionInput,
    SectionPress, Seen, Setting, Taken, Tally,
};
use crate::grid::{Point, Square};
use crate::symbol::Symbol;

/// How long a hint or the guide keeps a square lit: 0.6 s.
pub(crate) const LIGHT_TICKS: u32 = TICKS_PER_SECOND * 6 / 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SectionStatus {
    #[default]
    Underway,
    /// The mode's goal was met. Pursuers are gone and the tally has stopped.
    Finished,
    /// A pursuer ended a section played alone.
    Caught,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FloorState {
    pub(crate) floor: Arc<Floor>,
    pub(crate) setting: Setting,
    /// Drives whatever the mode leaves to chance.
    pub(crate) seed: u64,
    pub(crate) status: SectionStatus,
    pub(crate) ticks: u32,
    pub(crate) moves: u32,
    pub(crate) hints: u32,
    pub(crate) catches: u32,
    /// Absent while the player is outside.
    pub(crate) player: Option<Square>,
    /// The squares whose collectible, box or key has been taken.
    pub(crate) taken: Taken,
    pub(crate) barriers: Vec<BarrierState>,
    /// The shut door that the player is standing against.
    pub(crate) at_door: Option<Square>,
    pub(crate) plates_stepped: Vec<Symbol>,
    pub(crate) plate_underfoot: Option<Symbol>,
    pub(crate) pursuers: Vec<Pursuer>,
    pub(crate) hint_light: Option<Fading<Square>>,
    pub(crate) seen: Seen,
}

/// Something shown for a limited time, and the ticks that it has left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fading<T>(pub T, pub u32);

impl<T> Fading<T> {
    /// Counts one tick off, and empties the slot after the last.
    pub fn fade(slot: &mut Option<Self>) {
        slot.take_if(|Self(_, left)| {
            *left = left.saturating_sub(1);
            *left == 0
        });
    }
}

/// Where the player is in a tick that they spend inside the section.
pub(crate) struct Visit {
    pub input: SectionInput,
    pub position: Point,
    pub square: Square,
    /// Whether the player came onto this square in this tick.
    pub arrived: bool,
}

impl FloorState {
    /// The floor before anybody has walked on it.
    pub(crate) fn new(floor: Arc<Floor>, setting: Setting, seed: u64) -> Self {
        let barriers = floor.barriers.iter().map(|barrier| {
            let unlocked = barrier.kind == BarrierKind::Seal;
            BarrierState {
                unlocked,
                travel: if unlocked { BARRIER_TICKS } else { 0 },
            }
        });
        Self {
            setting,
            seed,
            status: SectionStatus::Underway,
            ticks: 0,
            moves: 0,
            hints: 0,
            catches: 0,
            player: None,
            taken: Taken::default(),
            barriers: barriers.collect(),
            at_door: None,
            plates_stepped: Vec::new(),
            plate_underfoot: None,
            pursuers: Vec::new(),
            hint_light: None,
            seen: match setting {
                Setting::Alone => Seen::nothing_of(&floor.grid),
                Setting::Campaign => Seen::default(),
            },
            floor,
        }
    }

    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    pub fn status(&self) -> SectionStatus {
        self.status
    }

    pub fn seen(&self) -> &Seen {
        &self.seen
    }

    pub(crate) fn is_underway(&self) -> bool {
        self.status == SectionStatus::Underway
    }

    /// The figures that all modes keep.
    pub(crate) fn shared_tally(&self) -> Tally {
        let (collected, all) = (
            self.taken.len() - self.finds_taken(),
            self.floor.collectibles.len(),
        );
        Tally {
            ticks: self.ticks,
            moves: self.moves,
            hints: self.hints,
            catches: self.catches,
            collected: (all > 0).then_some((collected as u32, all as u32)),
            ..Tally::default()
        }
    }

    /// Moves doors and fades the hint, which goes on while the player is elsewhere.
    pub(crate) fn animate(&mut self) {
        for barrier in &mut self.barriers {
            barrier.travel = match barrier.unlocked {
                true => BARRIER_TICKS.min(barrier.travel + 1),
                false => barrier.travel.saturating_sub(1),
            };
        }
        Fading::fade(&mut self.hint_light);
    }

    /// A tick of a player on foot: the tally, the map, pickups, plates and doors. Gives nothing
    /// while they are outside.
    pub(crate) fn follow_walker<B>(
        &mut self,
        input: SectionInput,
        events: &mut Vec<FloorEvent<B>>,
    ) -> Option<Visit> {
        let Some(position) = self.on_floor(input) else {
            self.leave();
            return None;
        };
        let steps = self.player.map(|left| left.steps_to(position.square()));
        let visit = self.visit(position, steps.unwrap_or(0), input, events);
        if visit.arrived {
            self.seen.look_from(&self.floor.grid, visit.square);
            self.pick_up(visit.square, events);
        }
        self.tread_plates(&visit, events);
        self.try_doors(&visit, events);
        Some(visit)
    }

    /// Where the input puts the player, unless that is off the floor.
    pub(crate) fn on_floor(&self, input: SectionInput) -> Option<Point> {
        input
            .position
            .filter(|at| self.floor.grid.is_open(at.square()))
    }

    /// Counts a tick with the player at `position`, and `steps` moves if they have changed square.
    pub(crate) fn visit<B>(
        &mut self,
        position: Point,
        steps: u32,
        input: SectionInput,
        events: &mut Vec<FloorEvent<B>>,
    ) -> Visit {
        let (square, underway) = (position.square(), u32::from(self.is_underway()));
        self.ticks = self.ticks.saturating_add(underway);
        let left = self.player.replace(square);
        let arrived = left != Some(square);
        if arrived && left.is_some() {
            self.moves = self.moves.saturating_add(steps * underway);
            events.push(FloorEvent::Moved(square));
        }
        Visit {
            input,
            position,
            square,
            arrived,
        }
    }

    pub(crate) fn leave(&mut self) {
        (self.player, self.at_door, self.plate_underfoot) = (None, None, None);
    }

    /// If the player asks for a hint, lights the next square towards the waiting Ball Key, or else
    /// towards the nearest of `goals`. Doors are ignored.
    pub(crate) fn hint<B>(
        &mut self,
        visit: &Visit,
        goals: impl FnOnce(&Self) -> Vec<Square>,
        events: &mut Vec<FloorEvent<B>>,
    ) {
        if visit.input.press != Some(SectionPress::Hint) {
            return;
        }
        let chute = (self.floor.chute).filter(|_| visit.input.ball_key == BallKeyIs::AtChute);
        let goals = chute.map_or_else(|| goals(self), |chute| vec![chute.square]);
        let flood = (self.floor.grid).search(visit.square, |_| true, |at| goals.contains(&at));
        let way = flood.found().and_then(|goal| flood.route_to(goal));
        if let Some(&next) = way.unwrap_or_default().get(1) {
            self.hints = self.hints.saturating_add(1);
            self.hint_light = Some(Fading(next, LIGHT_TICKS));
            events.push(FloorEvent::Hinted(next));
        }
    }

    /// The goal of a hint in most modes.
    pub(crate) fn the_exit(&self) -> Vec<Square> {
        vec![self.floor.exit]
    }

    /// Ends the section as won, unless it has ended already.
    pub(crate) fn finish<B>(&mut self, events: &mut Vec<FloorEvent<B>>) {
        if self.is_underway() {
            self.status = SectionStatus::Finished;
            self.pursuers.clear();
            self.set_barriers(BarrierKind::Seal, true, events);
            self.set_barriers(BarrierKind::GoalDoor, true, events);
            events.push(FloorEvent::Finished);
        }
    }

    /// Ends the section or starts it again if a pursuer touches the player. Says whether it has
    /// started again, so that the mode can put its own things back.
    pub(crate) fn judge_catch<B>(
        &mut self,
        visit: &Visit,
        events: &mut Vec<FloorEvent<B>>,
    ) -> bool {
        let Some(pursuer) = self.pursuers.iter().find(|it| it.touches(visit.position)) else {
            return false;
        };
        events.push(FloorEvent::Caught(pursuer.kind));
        self.catches = self.catches.saturating_add(1);
        if self.setting == Setting::Alone {
            self.status = SectionStatus::Caught;
            return false;
        }
        // An opened plate door and the tally stay as they are.
        self.pursuers.clear();
        self.plates_stepped.clear();
        self.leave();
        self.set_barriers(BarrierKind::Seal, true, events);
        // The player is about to be put on the entrance, so a seal there must be open at once.
        let seal = self.floor.barrier_at(self.floor.entrance);
        if let Some(index) = seal.filter(|&index| self.barriers[index].unlocked) {
            self.barriers[index].travel = BARRIER_TICKS;
        }
        true
    }
}
