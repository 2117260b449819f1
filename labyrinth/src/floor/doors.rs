//! Barriers, and the boxes and keys that open them.

use labyrinth_terminals::TICKS_PER_SECOND;

use super::state::Visit;
use super::{BarrierKind, Floor, FloorEvent, FloorState, Item, Mark};
use crate::grid::Square;

/// How long a barrier takes to open or shut: 0.4 s.
pub(crate) const BARRIER_TICKS: u32 = TICKS_PER_SECOND * 4 / 10;

/// How near a door's centre counts as walking into it, in squares. The body stops at 0.69, and
/// someone passing along the middle of the next square comes no nearer than 1.
const DOOR_REACH: f32 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BarrierState {
    pub unlocked: bool,
    /// From 0, shut, to [`BARRIER_TICKS`], open.
    pub travel: u32,
}

impl Floor {
    /// Whether a player who holds these finds opens a barrier by walking into it.
    pub(super) fn opens(&self, kind: BarrierKind, held: u16) -> bool {
        match kind {
            BarrierKind::ItemDoor(item) => held & item.bit() != 0,
            BarrierKind::KeyDoor => self.finds.values().all(|(_, bit)| held & bit != 0),
            BarrierKind::PlateDoor | BarrierKind::Seal | BarrierKind::GoalDoor => false,
        }
    }
}

impl FloorState {
    /// Whether the barrier at this place in [`Floor::barriers`] is solid: it is, unless fully open.
    pub(crate) fn is_shut(&self, barrier: usize) -> bool {
        self.barriers
            .get(barrier)
            .is_some_and(|state| !state.unlocked || state.travel < BARRIER_TICKS)
    }

    /// Whether a square is free of barriers, or has one that is open or opening.
    pub fn is_unlocked(&self, square: Square) -> bool {
        self.floor
            .barrier_at(square)
            .is_none_or(|index| self.barriers[index].unlocked)
    }

    /// Whether the body can stand on a square now.
    pub fn is_passable(&self, square: Square) -> bool {
        self.floor.grid.is_open(square)
            && self
                .floor
                .barrier_at(square)
                .is_none_or(|index| !self.is_shut(index))
    }

    /// The bits of the boxes and keys that have been taken.
    pub(super) fn held(&self) -> u16 {
        let taken = (self.floor.finds.iter()).filter(|(square, _)| self.taken.contains(square));
        taken.fold(0, |held, (_, (_, bit))| held | bit)
    }

    /// The items taken from boxes, in order. None is ever spent. Only for a floor without keys.
    pub(crate) fn items(&self) -> impl Iterator<Item = Item> + use<> {
        let held = self.held();
        Item::all().filter(move |item| held & item.bit() != 0)
    }

    /// How many of the squares taken held only a box or a key, and no collectible.
    pub(crate) fn finds_taken(&self) -> usize {
        let finds = self.floor.finds.keys();
        finds
            .filter(|at| self.taken.contains(at) && !self.floor.collectibles.contains(at))
            .count()
    }

    /// Takes whatever still lies on a square.
    pub(super) fn pick_up<B>(&mut self, square: Square, events: &mut Vec<FloorEvent<B>>) {
        if !self.floor.has_pickup(square) || !self.taken.insert(square) {
            return;
        }
        if self.floor.collectibles.contains(&square) {
            events.push(FloorEvent::Collected(square));
        }
        events.extend(self.floor.finds.get(&square).map(|&(mark, _)| match mark {
            Mark::Box(item) => FloorEvent::BoxOpened { square, item },
            _ => FloorEvent::KeyTaken {
                square,
                held: self.held().count_ones() as u8,
            },
        }));
    }

    /// Opens the door that the player walks into, if they hold what it wants.
    pub(super) fn try_doors<B>(&mut self, visit: &Visit, events: &mut Vec<FloorEvent<B>>) {
        let mut refused = None;
        for door in visit.square.neighbours().into_iter().chain([visit.square]) {
            let Some(index) = self.floor.barrier_at(door) else {
                continue;
            };
            if self.barriers[index].unlocked || visit.position.distance(door.centre()) > DOOR_REACH
            {
                continue;
            }
            let barrier = self.floor.barriers[index];
            if self.floor.opens(barrier.kind, self.held()) {
                self.barriers[index].unlocked = true;
                events.push(FloorEvent::BarrierOpened(barrier));
            } else if refused.is_none() {
                refused = Some(door);
                if self.at_door != refused {
                    events.push(FloorEvent::BarrierRefused(barrier));
                }
            }
        }
        self.at_door = refused;
    }

    pub(crate) fn set_barriers<B>(
        &mut self,
        kind: BarrierKind,
        unlocked: bool,
        events: &mut Vec<FloorEvent<B>>,
    ) {
        for (&barrier, state) in self.floor.barriers.iter().zip(&mut self.barriers) {
            if barrier.kind == kind && state.unlocked != unlocked {
                state.unlocked = unlocked;
                events.push(match unlocked {
                    true => FloorEvent::BarrierOpened(barrier),
                    false => FloorEvent::BarrierShut(barrier),
                });
            }
        }
    }
}
