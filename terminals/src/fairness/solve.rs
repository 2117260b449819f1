//! Finds a lever script by beam search.
//!
//! Every quarter second, each kept attempt is copied three ways: right, left and wait. The copies
//! nearest the exit are kept, but only one from each coarse state, or the beam would fill with
//! twins and all of them would run into the same trap.

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::fmt;

use rayon::prelude::*;

use super::{Cancelled, Progress, Stage};
use crate::physics::{Attempt, Met};
use crate::{Cell, Lever, Maze, Outcome, Pilot, Script, Ticks};

/// The shortest hold that a script may ask of a person.
const HOLD: Ticks = Ticks::from_seconds(0.25);

/// A narrow beam solves most mazes; each wider one is tried only if the last found nothing.
const WIDTHS: [usize; 3] = [8, 32, 128];

/// A beam that has got no nearer for this many holds is given up. Slow rotors need the long wait.
const PATIENCE: u32 = 80;

/// How much a radian of wrong tilt counts against a radian of route. Turning for an inward gap
/// moves the ball nowhere for two seconds, and must still look like progress.
const TILT_WEIGHT: f32 = 0.7;

/// Panel angles this near count as the same coarse state.
const SAME_ANGLE_RAD: f32 = 0.2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub script: Script,
    pub time: Ticks,
    pub(super) met: Met,
}

/// Where the search ended. It shows that none was found, not that none exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck {
    /// The furthest that the ball got along the route.
    pub cell: Cell,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    NoRoute,
    OutOfTime,
    NoProgress,
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "none found: the ball got stuck at {}", self.cell)?;
        f.write_str(match self.cause {
            Cause::NoRoute => ", and walls or holes cut it off from the exit",
            Cause::OutOfTime => " when the time ran out",
            Cause::NoProgress => "",
        })
    }
}

#[derive(Clone)]
struct Node {
    attempt: Attempt,
    script: Script,
    outcome: Option<Outcome>,
    /// Lower is nearer the exit.
    score: f32,
}

/// A script that wins, with no hold shorter than a quarter second.
pub fn solve(maze: &Maze, progress: &Progress) -> Result<Result<Solution, Stuck>, Cancelled> {
    let survey = maze.survey();
    let mut stuck = Stuck {
        cell: Cell::CENTRE,
        cause: Cause::NoRoute,
    };
    if survey.route.is_empty() {
        let reached = Cell::all(maze.rings()).filter(|cell| !survey.unreachable.contains(cell));
        let from_exit = |cell: &Cell| crate::grid::distance(cell.centre(), maze.exit().centre());
        let nearest = reached.min_by(|a, b| from_exit(a).total_cmp(&from_exit(b)));
        return Ok(Err(Stuck {
            cell: nearest.unwrap_or(Cell::CENTRE),
            ..stuck
        }));
    }
    let search = Search {
        maze,
        pilot: Pilot::new(maze),
        route: survey.route,
        progress,
    };
    let start = Attempt::new(maze);
    for width in WIDTHS {
        match search.beam(&start, width)? {
            Ok(solution) => return Ok(Ok(solution)),
            Err(furthest) => stuck = furthest,
        }
    }
    Ok(Err(stuck))
}

struct Search<'a> {
    maze: &'a Maze,
    pilot: Pilot,
    route: Vec<Cell>,
    progress: &'a Progress,
}

impl Search<'_> {
    fn beam(&self, start: &Attempt, width: usize) -> Result<Result<Solution, Stuck>, Cancelled> {
        self.progress.begin(Stage::Solving, self.route.len());
        let script = Script::default();
        let mut beam = vec![Node {
            attempt: start.clone(),
            script,
            outcome: None,
            score: 0.0,
        }];
        let (mut best, mut furthest, mut idle) = (f32::INFINITY, 0, 0);
        let mut cause = Cause::NoProgress;
        while !beam.is_empty() && idle < PATIENCE {
            self.progress.go_on()?;
            let levers = [Lever::REST, Lever::RIGHT, Lever::LEFT];
            let mut next: Vec<Node> = (0..beam.len() * levers.len())
                .into_par_iter()
                .map(|at| self.hold(&beam[at / levers.len()], levers[at % levers.len()]))
                .collect();

            let winners = next
                .iter()
                .filter(|node| node.outcome == Some(Outcome::Solved));
            if let Some(Node {
                attempt, script, ..
            }) = winners.min_by_key(|n| n.attempt.elapsed())
            {
                let (script, time, met) = (script.clone(), attempt.elapsed(), attempt.met());
                return Ok(Ok(Solution { script, time, met }));
            }
            // Timing out straight after a step forward is the timer's fault, not the maze's.
            if idle < PATIENCE / 4 && next.iter().all(|n| n.outcome == Some(Outcome::Timeout)) {
                cause = Cause::OutOfTime;
            }
            next.retain(|node| node.outcome.is_none() && node.score.is_finite());
            next.sort_by(|a, b| a.score.total_cmp(&b.score));
            let mut seen = BTreeSet::new();
            next.retain(|node| seen.len() < width && seen.insert(self.coarse(&node.attempt)));
            beam = next;

            idle += 1;
            if let Some(leader) = beam.first().filter(|leader| leader.score < best - 0.05) {
                (best, idle) = (leader.score, 0);
            }
            let along = |node: &Node| {
                self.route
                    .iter()
                    .position(|&c| Some(c) == self.cell(&node.attempt))
            };
            furthest = beam.iter().filter_map(along).fold(furthest, usize::max);
            self.progress.reach(furthest as u32);
        }
        Ok(Err(Stuck {
            cell: self.route[furthest],
            cause,
        }))
    }

    fn hold(&self, from: &Node, lever: Lever) -> Node {
        let mut node = from.clone();
        node.script.push(lever, HOLD);
        node.outcome = (0..HOLD.0).find_map(|_| node.attempt.step(lever, |_| {}));
        let attempt = &node.attempt;
        let aim = self
            .pilot
            .aim(attempt.position(), attempt.panel_angle_rad());
        node.score = aim.map_or(f32::INFINITY, |aim| {
            (aim.left_rad + TILT_WEIGHT * aim.turn_rad.abs()) * attempt.timer_rate()
        });
        node
    }

    fn cell(&self, attempt: &Attempt) -> Option<Cell> {
        Cell::containing(attempt.position(), self.maze.rings())
    }

    fn coarse(&self, attempt: &Attempt) -> impl Ord + use<> {
        let angle = (attempt.panel_angle_rad().rem_euclid(TAU) / SAME_ANGLE_RAD) as u8;
        let other_balls: Vec<_> = (attempt.other_balls())
            .map(|ball| Cell::containing(ball.position, self.maze.rings()))
            .collect();
        (
            self.cell(attempt),
            angle,
            attempt.panel_rad_per_s().round() as i8,
            other_balls,
            attempt.arrangement(),
        )
    }
}
