//! How the chaser and the wraiths follow the player without searching the whole grid.
//!
//! A pursuer keeps a trail from itself to the player, which grows and shrinks at the player's end
//! as the player moves. In a maze without loops that trail is always the shortest way. Where
//! there are loops, a search around the player replaces its end by any shorter way, each time
//! the pursuer chooses a step.

use std::collections::VecDeque;

use labyrinth_terminals::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

use super::FloorState;
use super::state::Visit;
use crate::grid::{Flood, Point, Square};

/// How many columns and rows around the player are searched for a shorter way. On a grid of up
/// to 65 squares a side that is everything.
const SEARCH_REACH: i32 = 64;

/// How much of the trail's end can be replaced at once: as many squares as a search can hold.
const REPLACEABLE: usize = (2 * SEARCH_REACH as usize + 1).pow(2);

/// How near counts as a touch. A body cannot get this far from the middle of a corridor.
const TOUCH: f32 = 0.5;

/// A wraith this near the centre of the player's square touches them anywhere on that square.
const AT_CENTRE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PursuerView {
    pub kind: PursuerKind,
    pub position: Point,
    /// The centre of the square that it is making for; its own position while it stands.
    pub heading_for: Point,
    pub awake: bool,
    /// The length of its way to the player, for showing and sounding how near it is.
    pub steps_behind: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PursuerKind {
    Chaser,
    Wraith,
    /// Only named in events: a board moves and shows its ghosts itself.
    Ghost,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pursuer {
    pub kind: PursuerKind,
    pub awake: bool,
    pub position: Point,
    /// The last square whose centre it left.
    pub came_from: Square,
    /// From the square that it is making for to the player's. Never empty.
    pub trail: VecDeque<Square>,
}

impl Pursuer {
    pub fn asleep(kind: PursuerKind, square: Square) -> Self {
        Self {
            kind,
            awake: false,
            position: square.centre(),
            came_from: square,
            trail: VecDeque::from([square]),
        }
    }

    /// The square that it stands on or is making for.
    pub fn target(&self) -> Square {
        self.trail[0]
    }

    pub fn touches(&self, player: Point) -> bool {
        let shares_square = match self.kind {
            // Two corners of one square are 1.4 apart, which would be no touch on a diagonal.
            PursuerKind::Wraith => self.position.distance(player.square().centre()) < AT_CENTRE,
            PursuerKind::Chaser | PursuerKind::Ghost => self.position.square() == player.square(),
        };
        shares_square || self.position.distance(player) < TOUCH
    }

    pub fn view(&self) -> PursuerView {
        PursuerView {
            kind: self.kind,
            position: self.position,
            heading_for: self.target().centre(),
            awake: self.awake,
            steps_behind: self.awake.then(|| self.trail.len() as u32 - 1),
        }
    }

    /// Carries the trail's end to the player's square.
    fn track(&mut self, state: &FloorState, player: Square) {
        let end = self.trail[self.trail.len() - 1];
        if end == player {
            return;
        }
        let grid = &state.floor.grid;
        let admits = |square| state.is_unlocked(square);
        let way = match end.steps_to(player) {
            1 => Some(vec![end, player]),
            // The whole grid is searched only for a player who comes back in by another way.
            _ => (grid
                .search_near(end, SEARCH_REACH, admits, |square| square == player)
                .route_to(player))
            .or_else(|| grid.route_through(end, player, admits)),
        };
        for square in way.into_iter().flatten().skip(1) {
            if self.trail.iter().rev().nth(1) == Some(&square) {
                self.trail.pop_back();
            } else {
                self.trail.push_back(square);
            }
        }
    }

    /// Takes any shorter way that lies near the player, and returns the search that found it.
    fn shorten(&mut self, state: &FloorState, player: Square) -> Flood {
        let here = self.target();
        let grid = &state.floor.grid;
        let flood = grid.search_near(
            player,
            SEARCH_REACH,
            |square| state.is_unlocked(square),
            |square| square == here,
        );
        let first = self.trail.len().saturating_sub(REPLACEABLE);
        let joins = (first..self.trail.len())
            .filter_map(|index| Some((index + flood.steps_to(self.trail[index])? as usize, index)));
        if let Some((_, index)) = joins.min() {
            let join = self.trail[index];
            self.trail.truncate(index);
            self.trail
                .extend(std::iter::successors(Some(join), |&square| {
                    flood.step_back(square)
                }));
        }
        flood
    }

    /// Makes for `next`, one of the eight squares around it, or else for the trail's next square.
    fn set_out(&mut self, next: Option<Square>) {
        self.came_from = self.target();
        match next {
            Some(next) => self.trail.push_front(next),
            None => drop(self.trail.pop_front()),
        }
    }
}

impl FloorState {
    /// Moves every waking pursuer for one tick. At each square's centre, `stray` may pick a step
    /// other than the trail's.
    pub(crate) fn pursue(
        &mut self,
        squares_per_s: f32,
        visit: &Visit,
        mut stray: impl FnMut(&Self, &Pursuer, &Flood) -> Option<Square>,
    ) {
        let pace = f32::from(visit.input.pursuer_pace_percent.min(100)) / 100.0;
        let stride = squares_per_s * pace / TICKS_PER_SECOND as f32;
        let mut pursuers = std::mem::take(&mut self.pursuers);
        for pursuer in pursuers.iter_mut().filter(|pursuer| pursuer.awake) {
            if visit.arrived {
                pursuer.track(self, visit.square);
            }
            let mut stride = stride;
            let left = pursuer.position.distance(pursuer.target().centre());
            if stride > 0.0 && left <= stride && pursuer.trail.len() > 1 {
                pursuer.position = pursuer.target().centre();
                stride -= left;
                let flood = pursuer.shorten(self, visit.square);
                if pursuer.trail.len() > 1 {
                    let next = stray(self, pursuer, &flood);
                    pursuer.set_out(next);
                }
            }
            pursuer.position = pursuer.position.towards(pursuer.target().centre(), stride);
        }
        self.pursuers = pursuers;
    }

    /// The squares one step from `from`, diagonals included, with each step's length.
    /// A diagonal needs floor on both sides, so nobody cuts through a corner.
    pub(crate) fn steps_around(&self, from: Square) -> impl Iterator<Item = (Square, f32)> + '_ {
        let free = |square| self.floor.grid.is_open(square) && self.is_unlocked(square);
        let offsets = [
            (0, -1),
            (1, 0),
            (0, 1),
            (-1, 0),
            (1, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
        ];
        offsets.into_iter().filter_map(move |(columns, rows)| {
            let next = from.offset(columns, rows);
            if columns == 0 || rows == 0 {
                return free(next).then_some((next, 1.0));
            }
            let clear = free(next) && free(from.offset(columns, 0)) && free(from.offset(0, rows));
            clear.then_some((next, std::f32::consts::SQRT_2))
        })
    }
}
