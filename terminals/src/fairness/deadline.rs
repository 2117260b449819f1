//! When a run of a known script can no longer finish.
//!
//! The script says how the panel will stand at every moment. A ball passes from one cell to the
//! next only while gravity is not dead against it, so working back from the exit gives each cell
//! the last moment at which a ball in it could still get out. Every allowance here is generous,
//! and a long test holds that no win is missed.

use std::collections::BinaryHeap;
use std::f32::consts::{PI, TAU};

use crate::maze::Way;
use crate::physics::{Panel, down_bearing};
use crate::{Attempt, Cell, Edge, Maze, Script, Ticks};

/// The panel's angle is looked at this often.
pub(super) const SAMPLE: Ticks = Ticks(6);

/// For a ball that is already on its way when the moment has passed.
const GRACE: Ticks = Ticks::from_seconds(0.25);

/// How far gravity may point from the way that a ball goes: outwards, inwards and along a ring.
const OUTWARD_SPREAD_RAD: f32 = 1.9;
const INWARD_SPREAD_RAD: f32 = 1.8;
const ALONG_SPREAD_RAD: f32 = 2.2;

/// With one wall beside an inward gap, how far gravity may point past it towards the open side.
const UNBACKED_SPREAD_RAD: f32 = 0.8;

/// The bearings of gravity that let a ball make one step.
#[derive(Clone, Copy)]
struct Window {
    from_rad: f32,
    width_rad: f32,
}

impl Window {
    /// From `before_rad` anticlockwise of a bearing to `after_rad` clockwise of it.
    fn about(bearing_rad: f32, before_rad: f32, after_rad: f32) -> Self {
        Self {
            from_rad: (bearing_rad - before_rad).rem_euclid(TAU),
            width_rad: before_rad + after_rad,
        }
    }

    fn of_step(maze: &Maze, from: Cell, to: Cell) -> Self {
        let gap_rad = from.max(to).middle_rad();
        if let Some(way) = Way::of_move(from, to) {
            let edge_rad = from.middle_rad() + way.sign() * from.width_rad() / 2.0;
            return Self::about(
                edge_rad + way.sign() * PI / 2.0,
                ALONG_SPREAD_RAD,
                ALONG_SPREAD_RAD,
            );
        }
        if to.ring > from.ring {
            return Self::about(gap_rad, OUTWARD_SPREAD_RAD, OUTWARD_SPREAD_RAD);
        }
        let half_rad = from.width_rad() / 2.0;
        let sides = [Way::Clockwise, Way::Anticlockwise].map(|way| way.side(from));
        let is_door = |edge: &Edge| {
            let mut doors = maze.hazards().iter().flat_map(|hazard| hazard.doors());
            doors.any(|door| door.edge == *edge)
        };
        let [before_rad, after_rad] = match sides.map(|edge| maze.plan().has_wall(edge)) {
            _ if sides.iter().any(is_door) => [INWARD_SPREAD_RAD; 2],
            [true, false] => [INWARD_SPREAD_RAD - half_rad, UNBACKED_SPREAD_RAD],
            [false, true] => [UNBACKED_SPREAD_RAD, INWARD_SPREAD_RAD - half_rad],
            [true, true] | [false, false] => [INWARD_SPREAD_RAD; 2],
        };
        Self::about(gap_rad + PI, before_rad, after_rad)
    }

    /// For a bearing within one turn.
    fn holds(self, down_rad: f32) -> bool {
        let past_rad = down_rad - self.from_rad;
        (0.0..=self.width_rad).contains(&past_rad) || past_rad + TAU <= self.width_rad
    }
}

/// For each cell, by [`Cell::ordinal`]: the cells that lead into it, and when they do.
pub(super) struct Steps(Vec<Vec<(Cell, Window)>>);

impl Steps {
    pub fn new(maze: &Maze) -> Self {
        let arrivals = |to| {
            let from = maze.plan().ways_from(to);
            from.map(|from| (from, Window::of_step(maze, from, to)))
                .collect()
        };
        Self(Cell::all(maze.rings()).map(arrivals).collect())
    }

    pub fn deadlines(&self, maze: &Maze, script: &Script) -> Deadlines {
        let mut panel = Panel::at(maze.start_angle_rad());
        let angles = script.levers().map(|lever| {
            panel.turn(lever);
            panel.angle_rad()
        });
        let downs: Vec<f32> = (angles.take(maze.time_limit().0 as usize))
            .step_by(SAMPLE.0 as usize)
            .map(|angle_rad| down_bearing(angle_rad).rem_euclid(TAU))
            .collect();

        let mut last = vec![None; self.0.len()];
        let mut latest_first = BinaryHeap::from([(downs.len(), maze.exit())]);
        while let Some((samples, to)) = latest_first.pop() {
            if last[to.ordinal()].is_some() {
                continue;
            }
            last[to.ordinal()] = Some(Ticks(samples as u32 * SAMPLE.0) + GRACE);
            for &(from, window) in &self.0[to.ordinal()] {
                let leaves = downs[..samples]
                    .iter()
                    .rposition(|&down| window.holds(down));
                latest_first.extend(leaves.map(|sample| (sample, from)));
            }
        }
        Deadlines {
            rings: maze.rings(),
            last,
        }
    }
}

pub(super) struct Deadlines {
    rings: u8,
    /// By [`Cell::ordinal`]. `None` where a ball could never get out.
    last: Vec<Option<Ticks>>,
}

impl Deadlines {
    pub fn is_hopeless(&self, attempt: &Attempt) -> bool {
        Cell::containing(attempt.position(), self.rings).is_some_and(|cell| {
            self.last[cell.ordinal()].is_none_or(|last| attempt.elapsed() > last)
        })
    }
}
