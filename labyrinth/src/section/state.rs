//! A section being played: walking, the tally, barriers and hints, which all modes share.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    BallKeyIs, BarrierKind, Section, SectionEvent, SectionInput, SectionPress, SectionStatus, Seen,
    Setting, TICKS_PER_SECOND,
};
use crate::grid::{Point, Square};
use crate::modes::maze_chase::Hall;
use crate::modes::{GuideAnswer, Mode, ModeMemo, Pursuer};
use crate::symbol::Symbol;

/// How long a hint or the guide keeps a square lit: 0.6 s.
pub(super) const LIGHT_TICKS: u32 = TICKS_PER_SECOND * 6 / 10;

/// How long a barrier takes to open or shut: 0.4 s.
pub(super) const BARRIER_TICKS: u32 = TICKS_PER_SECOND * 4 / 10;

/// How near a door's centre counts as walking into it. The body stops at 0.69, and someone
/// passing along the middle of the next square comes no nearer than 1.
const DOOR_REACH: f32 = 0.95;

/// The live state of one section. Equal states given equal input stay equal.
#[derive(Clone, Debug, PartialEq)]
pub struct SectionState {
    pub(crate) section: Arc<Section>,
    pub(crate) setting: Setting,
    pub(crate) memo: ModeMemo,
    pub(crate) seed: u64,
    /// How many chance decisions have been made; with the seed, it gives the next.
    pub(crate) draws: u64,
    pub(crate) status: SectionStatus,
    pub(crate) ticks: u32,
    pub(crate) moves: u32,
    pub(crate) hints: u32,
    pub(crate) catches: u32,
    /// Absent while the player is outside.
    pub(crate) player: Option<Square>,
    pub taken: BTreeSet<Square>,
    pub barriers: Vec<BarrierState>,
    /// The shut door that the player is standing against.
    pub at_door: Option<Square>,
    pub plates_stepped: Vec<Symbol>,
    pub(crate) plate_underfoot: Option<Symbol>,
    pub(crate) pursuers: Vec<Pursuer>,
    pub(crate) hint_light: Option<Fading<Square>>,
    pub(crate) guide_light: Option<Fading<Square>>,
    pub(crate) guide_words: Option<Fading<GuideAnswer>>,
    pub(crate) seen: Seen,
    pub(crate) hall: Option<Hall>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BarrierState {
    pub unlocked: bool,
    /// From 0, shut, to [`BARRIER_TICKS`], open.
    pub travel: u32,
}

/// Something shown for a limited time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fading<T> {
    pub what: T,
    pub ticks_left: u32,
}

/// One tick with the player inside the section.
pub(crate) struct Visit<'a> {
    pub section: &'a Section,
    pub input: SectionInput,
    pub position: Point,
    pub square: Square,
    /// Whether the player came onto this square in this tick.
    pub arrived: bool,
    pub events: &'a mut Vec<SectionEvent>,
}

impl SectionState {
    /// The section as nobody has yet walked it. The seed drives the wraiths' wandering.
    pub fn new(section: Arc<Section>, setting: Setting, seed: u64) -> Self {
        let barriers = section.barriers().iter().map(|barrier| {
            let unlocked = barrier.kind == BarrierKind::CaveSeal;
            BarrierState {
                unlocked,
                travel: if unlocked { BARRIER_TICKS } else { 0 },
            }
        });
        Self {
            setting,
            memo: ModeMemo::of(&section),
            seed,
            draws: 0,
            status: SectionStatus::Underway,
            ticks: 0,
            moves: 0,
            hints: 0,
            catches: 0,
            player: None,
            taken: BTreeSet::new(),
            barriers: barriers.collect(),
            at_door: None,
            plates_stepped: Vec::new(),
            plate_underfoot: None,
            pursuers: section.mode.first_pursuers(),
            hall: section.first_hall(setting),
            hint_light: None,
            guide_light: None,
            guide_words: None,
            seen: match setting {
                Setting::Alone => Seen::nothing_of(&section.grid),
                Setting::Campaign => Seen::default(),
            },
            section,
        }
    }

    /// Advances one tick, in the order: player, pursuers, the goal, a catch.
    pub fn step(&mut self, input: SectionInput, events: &mut Vec<SectionEvent>) {
        self.animate();
        if self.status == SectionStatus::Caught {
            return;
        }
        if self.hall.is_some() {
            return self.step_hall(input, events);
        }
        let Some(position) = input
            .position
            .filter(|position| self.section.grid.is_open(position.square()))
        else {
            (self.player, self.at_door, self.plate_underfoot) = (None, None, None);
            return;
        };
        let (section, square) = (Arc::clone(&self.section), position.square());
        let arrived = self.player != Some(square);
        let mut visit = Visit {
            section: &section,
            input,
            position,
            square,
            arrived,
            events,
        };
        if self.status == SectionStatus::Underway {
            self.ticks = self.ticks.saturating_add(1);
        }
        if arrived {
            self.arrive(&mut visit);
        }
        self.tread_plates(&mut visit);
        self.try_doors(&mut visit);
        if input.press == Some(SectionPress::Hint) {
            self.hint(&mut visit);
        }
        self.play_mode(&mut visit);
        if self.status == SectionStatus::Underway {
            self.judge(&mut visit);
        }
    }

    fn animate(&mut self) {
        for barrier in &mut self.barriers {
            barrier.travel = if barrier.unlocked {
                BARRIER_TICKS.min(barrier.travel + 1)
            } else {
                barrier.travel.saturating_sub(1)
            };
        }
        fade(&mut self.hint_light);
        fade(&mut self.guide_light);
        fade(&mut self.guide_words);
    }

    fn arrive(&mut self, visit: &mut Visit) {
        let square = visit.square;
        if let Some(left) = self.player.replace(square) {
            if self.status == SectionStatus::Underway {
                self.moves = self.moves.saturating_add(left.steps_to(square));
            }
            visit.events.push(SectionEvent::Moved(square));
        }
        self.seen.look_from(&visit.section.grid, square);
        if self.taken.contains(&square) {
            return;
        }
        let collected = visit.section.collectibles.contains(&square);
        if collected {
            visit.events.push(SectionEvent::Collected(square));
        }
        let find = self.find_at(square);
        visit.events.extend(find);
        if collected || find.is_some() {
            self.taken.insert(square);
        }
    }

    /// Opens the door that the player walks into, if they hold what it wants.
    fn try_doors(&mut self, visit: &mut Visit) {
        let mut refused = None;
        for door in visit.square.neighbours().into_iter().chain([visit.square]) {
            let Some(index) = visit.section.barrier_at(door) else {
                continue;
            };
            if self.barriers[index].unlocked || visit.position.distance(door.centre()) > DOOR_REACH
            {
                continue;
            }
            let barrier = visit.section.barriers()[index];
            if self.can_open(barrier.kind) {
                self.barriers[index].unlocked = true;
                visit.events.push(SectionEvent::BarrierOpened(barrier));
            } else if refused.is_none() {
                refused = Some(door);
                if self.at_door != refused {
                    visit.events.push(SectionEvent::BarrierRefused(barrier));
                }
            }
        }
        self.at_door = refused;
    }

    /// Lights the next square of the way on, doors ignored.
    pub(super) fn hint(&mut self, visit: &mut Visit) {
        let section = visit.section;
        let chute = section
            .chute
            .filter(|_| visit.input.ball_key == BallKeyIs::AtChute);
        let goals = match (chute, &section.mode) {
            (Some(chute), _) => vec![chute.square],
            (None, Mode::NineKeys(cave)) if self.status == SectionStatus::Underway => {
                self.cave_goals(cave)
            }
            (None, _) => vec![section.exit],
        };
        let flood = section
            .grid
            .search(visit.square, |_| true, |square| goals.contains(&square));
        if let Some(&next) = flood
            .found()
            .and_then(|goal| flood.route_to(goal))
            .unwrap_or_default()
            .get(1)
        {
            self.hints = self.hints.saturating_add(1);
            self.hint_light = Some(Fading::light(next));
            visit.events.push(SectionEvent::Hinted(next));
        }
    }

    fn judge(&mut self, visit: &mut Visit) {
        if self.goal_met(visit) {
            self.status = SectionStatus::Finished;
            self.pursuers.clear();
            self.set_barriers(BarrierKind::CaveSeal, true, visit.events);
            visit.events.push(SectionEvent::Finished);
        } else if let Some(pursuer) = self
            .pursuers
            .iter()
            .find(|pursuer| pursuer.touches(visit.position))
        {
            visit.events.push(SectionEvent::Caught(pursuer.kind));
            self.catches = self.catches.saturating_add(1);
            match self.setting {
                Setting::Alone => self.status = SectionStatus::Caught,
                Setting::Campaign => self.start_again(visit),
            }
        }
    }

    /// Puts back keys and pursuers after a catch. An opened plate door and the tally stay.
    fn start_again(&mut self, visit: &mut Visit) {
        self.pursuers = visit.section.mode.first_pursuers();
        if let Mode::NineKeys(cave) = &visit.section.mode {
            self.taken.retain(|&square| cave.key_at(square).is_none());
        }
        self.set_barriers(BarrierKind::CaveSeal, true, visit.events);
        // The player is about to be put on the seal's square, so it cannot take its time.
        if let Some(index) = visit
            .section
            .barrier_at(visit.section.entrance)
            .filter(|&index| self.barriers[index].unlocked)
        {
            self.barriers[index].travel = BARRIER_TICKS;
        }
        self.plates_stepped.clear();
        (self.player, self.at_door, self.plate_underfoot) = (None, None, None);
    }

    pub(crate) fn set_barriers(
        &mut self,
        kind: BarrierKind,
        unlocked: bool,
        events: &mut Vec<SectionEvent>,
    ) {
        for (&barrier, state) in self.section.barriers().iter().zip(&mut self.barriers) {
            if barrier.kind == kind && state.unlocked != unlocked {
                state.unlocked = unlocked;
                events.push(if unlocked {
                    SectionEvent::BarrierOpened(barrier)
                } else {
                    SectionEvent::BarrierShut(barrier)
                });
            }
        }
    }
}

impl Fading<Square> {
    pub fn light(square: Square) -> Self {
        Self {
            what: square,
            ticks_left: LIGHT_TICKS,
        }
    }
}

fn fade<T>(slot: &mut Option<Fading<T>>) {
    slot.take_if(|fading| {
        fading.ticks_left = fading.ticks_left.saturating_sub(1);
        fading.ticks_left == 0
    });
}
