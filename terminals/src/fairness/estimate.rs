//! How far an attempt is from the exit, on paper. It tells the solver what to try first.
//!
//! Distances are in radians of turning, which at full lever are also seconds. The paper knows what
//! each pad does. Any other obstacle that might give way is only dear.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use pathfinding::prelude::dijkstra_all;

use crate::grid::shortest_turn;
use crate::maze::Way;
use crate::physics::{Arrangement, down_bearing};
use crate::{Attempt, Cell, Edge, Maze, bearing_of};

/// More than the largest error of tilt, so that passing a gap or a pad always counts as progress.
const CROSSING_RAD: f32 = 3.5;

/// How far past the ball gravity points to roll it along, and to lift it or keep it aloft.
const ROLLING_RAD: RangeInclusive<f32> = 0.2..=1.5;
const LIFTING_RAD: RangeInclusive<f32> = 1.9..=2.6;

/// For a door that tilting moves, and for a door or hole that only another ball can deal with.
const TIPPING_RAD: f32 = 1.5;
const FORCING_RAD: f32 = 25.0;

/// Each pad doubles the size of the paper.
const MOST_PADS: usize = 6;

/// Which of a maze's doors are barred, a bit for each.
type Barred = u64;

/// The next cell, and the distance from here to the exit.
type Onward = Option<(Cell, f32)>;

pub(super) struct Estimate<'a> {
    maze: &'a Maze,
    /// With what it costs to pass each while it is barred.
    doors: Vec<(Edge, f32)>,
    pads: Vec<(Cell, Barred)>,
    /// By the holes that are filled and the doors that are barred, and then by [`Cell::ordinal`].
    known: HashMap<(Arrangement, Barred), Vec<Onward>>,
}

impl<'a> Estimate<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let (mut doors, mut pads) = (Vec::<(Edge, f32)>::new(), Vec::new());
        for hazard in maze.hazards() {
            let cost_rad = match hazard.tips() {
                true => TIPPING_RAD,
                false => FORCING_RAD,
            };
            let mut swapped = 0;
            for door in hazard.doors() {
                let known = doors.iter().position(|&(edge, _)| edge == door.edge);
                let at = known.unwrap_or_else(|| {
                    doors.push((door.edge, cost_rad));
                    doors.len() - 1
                });
                swapped |= bit(at);
            }
            pads.extend(hazard.pressed_at().map(|cell| (cell, swapped)));
        }
        pads.truncate(MOST_PADS);
        Self {
            maze,
            doors,
            pads,
            known: HashMap::new(),
        }
    }

    /// `None` where walls or holes cut the ball off from the exit.
    pub fn left_rad(&mut self, attempt: &Attempt) -> Option<f32> {
        let Some(cell) = Cell::containing(attempt.position(), self.maze.rings()) else {
            return Some(0.0);
        };
        let doors = self.doors.iter().enumerate();
        let barred = (doors.filter(|(_, door)| attempt.is_barred(door.0)))
            .fold(0, |barred, (at, _)| barred | bit(at));
        let (changed, hazards) = (attempt.arrangement(), self.maze.hazards().iter());
        let filled = (hazards.enumerate())
            .filter(|&(at, hazard)| hazard.swallows_at().is_some() && changed.has(at))
            .map(|(at, _)| at)
            .collect();
        if !self.known.contains_key(&(filled, barred)) {
            self.survey(filled, barred);
        }
        let (next, left_rad) = self.known[&(filled, barred)][cell.ordinal()]?;
        Some(left_rad + self.within_cell_rad(attempt, cell, next))
    }

    /// What the ball's place in its cell and the panel's tilt add to the cell's own distance.
    fn within_cell_rad(&self, attempt: &Attempt, cell: Cell, next: Cell) -> f32 {
        let down_rad = down_bearing(attempt.panel_angle_rad());
        let ball_rad = bearing_of(attempt.position());
        let off_rad = |way: Way, wanted: RangeInclusive<f32>| {
            let (middle, half) = (
                wanted.start().midpoint(*wanted.end()),
                (wanted.end() - wanted.start()) / 2.0,
            );
            (shortest_turn(way.sign() * (down_rad - ball_rad) - middle).abs() - half).max(0.0)
        };
        // A lift is paid for in the step's own cost, so that coming up to it is no setback.
        let lift_rad = |way| off_rad(way, LIFTING_RAD) - LIFTING_RAD.start();
        if next == cell || next.ring > cell.ring {
            shortest_turn(down_rad - next.middle_rad()).abs()
        } else if let Some(way) = Way::of_move(cell, next) {
            let tilt_rad = match self.maze.plan().is_open_below(cell) {
                true => lift_rad(way),
                false => off_rad(way, ROLLING_RAD),
            };
            tilt_rad - way.sign() * (ball_rad - cell.middle_rad())
        } else {
            let ways = [Way::Clockwise, Way::Anticlockwise];
            let backed = |way: &Way| attempt.is_barred(way.side(cell));
            let usable = ways
                .iter()
                .filter(|way| backed(way) || !ways.iter().any(backed));
            usable.map(|&way| lift_rad(way)).fold(f32::MAX, f32::min)
        }
    }

    /// Works out the distances for every setting of the doors that the pads can make of `barred`.
    fn survey(&mut self, filled: Arrangement, barred: Barred) {
        let (maze, mut settings) = (self.maze, vec![barred]);
        for &(_, swapped) in &self.pads {
            if !settings.contains(&(barred ^ swapped)) {
                settings.extend(settings.clone().iter().map(|setting| setting ^ swapped));
            }
        }
        // Backwards, from a place beyond the exit. Costs are in hundredths of a radian.
        let arrivals = |place: &Option<(Cell, Barred)>| -> Vec<(Option<(Cell, Barred)>, u32)> {
            let Some((to, after)) = *place else {
                let out = |&setting| (Some((maze.exit(), setting)), 0);
                return settings.iter().map(out).collect();
            };
            let pad = self.pads.iter().find(|pad| pad.0 == to);
            let before = after ^ pad.map_or(0, |pad| pad.1);
            let arrival = |from| {
                let pressing_rad = pad.map_or(0.0, |_| CROSSING_RAD);
                let cost_rad = self.step_rad(from, to, filled, before)? + pressing_rad;
                Some((Some((from, before)), (100.0 * cost_rad) as u32))
            };
            maze.plan().ways_from(to).filter_map(arrival).collect()
        };
        let found = dijkstra_all(&None, arrivals);
        for setting in settings {
            let onward = |cell| {
                let &(next, cost) = found.get(&Some((cell, setting)))?;
                Some((
                    next.map_or(cell, |next| next.0),
                    CROSSING_RAD + cost as f32 / 100.0,
                ))
            };
            let cells = Cell::all(maze.rings()).map(onward).collect();
            self.known.insert((filled, setting), cells);
        }
    }

    fn step_rad(&self, from: Cell, to: Cell, filled: Arrangement, barred: Barred) -> Option<f32> {
        let mut hazards = self.maze.hazards().iter().enumerate();
        let hole_rad = match hazards.any(|(at, h)| h.swallows_at() == Some(to) && !filled.has(at)) {
            true => self.maze.has_weights().then_some(FORCING_RAD)?,
            false => 0.0,
        };
        let mut doors = self.doors.iter().enumerate();
        let door =
            doors.find(|&(at, door)| door.0 == Edge::between(from, to) && barred & bit(at) != 0);
        let moving_rad = match to.ring.cmp(&from.ring) {
            std::cmp::Ordering::Greater => CROSSING_RAD,
            std::cmp::Ordering::Less => CROSSING_RAD + LIFTING_RAD.start(),
            std::cmp::Ordering::Equal if self.maze.plan().is_open_below(from) => {
                from.width_rad() + CROSSING_RAD + LIFTING_RAD.start()
            }
            std::cmp::Ordering::Equal => from.width_rad(),
        };
        Some(moving_rad + hole_rad + door.map_or(0.0, |(_, door)| door.1))
    }
}

/// Doors past the 64th are never thought barred, which only makes the estimate worse.
fn bit(door: usize) -> Barred {
    Barred::checked_shl(1, door as u32).unwrap_or(0)
}
