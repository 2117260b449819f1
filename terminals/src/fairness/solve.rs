//! Finds a quick script that wins, however exact it has to be.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::search::{HOLD, Margin, Terms, search};
use super::{Cancelled, Progress, play};
use crate::grid::distance;
use crate::{Attempt, Cell, Lever, Maze, Outcome, Pilot, Script, Ticks};

/// Attempts that the search takes further. A maze that has a winning `solution` needs no proof.
const EFFORT: usize = 12_000;
const EFFORT_WITH_SOLUTION: usize = 2500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    pub script: Script,
    pub time: Ticks,
}

impl Solution {
    /// `None` unless the script wins in time.
    pub fn of(maze: &Maze, script: &Script) -> Option<Self> {
        let played = play(maze, script);
        (played.outcome == Outcome::Solved).then(|| Self {
            script: script.clone(),
            time: played.time,
        })
    }

    /// The one in the maze's file, if it still wins.
    pub fn stored(maze: &Maze) -> Option<Self> {
        Self::of(maze, maze.solution()?)
    }
}

/// Where the search ended. It shows that none was found, not that none exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stuck {
    /// The nearest that the ball got to the exit.
    pub cell: Cell,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Cause {
    NoRoute,
    OutOfTime,
    NoProgress,
}

impl Stuck {
    /// Whether a script was found that gets out too late.
    pub(super) fn is_late(&self) -> bool {
        self.cause == Cause::OutOfTime
    }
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

/// A script that wins, with no hold shorter than a quarter second. If the search finds none, the
/// maze's own `solution` serves, or else following the route.
pub fn solve(maze: &Maze, progress: &Progress) -> Result<Result<Solution, Stuck>, Cancelled> {
    let survey = maze.survey();
    if survey.route.is_empty() {
        let reached = Cell::all(maze.rings()).filter(|cell| !survey.unreachable.contains(cell));
        let from_exit = |cell: &Cell| distance(cell.centre(), maze.exit().centre());
        let nearest = reached.min_by(|a, b| from_exit(a).total_cmp(&from_exit(b)));
        return Ok(Err(Stuck {
            cell: nearest.unwrap_or(Cell::CENTRE),
            cause: Cause::NoRoute,
        }));
    }
    let stored = Solution::stored(maze);
    let within = |limit, cause| {
        let terms = Terms {
            margin: Margin::None,
            limit,
            effort: stored.as_ref().map_or(EFFORT, |_| EFFORT_WITH_SOLUTION),
        };
        let found = search(maze, terms, progress)?;
        Ok(found.map_err(|cell| Stuck { cell, cause }))
    };
    // Without the limit first, to tell a maze that is too long from one that is shut.
    let mut found = within(None, Cause::NoProgress)?;
    if (found.as_ref()).is_ok_and(|script| Solution::of(maze, script).is_none()) {
        found = within(Some(maze.time_limit()), Cause::OutOfTime)?;
    }
    let solution = found.map(|script| Solution {
        time: play(maze, &script).time,
        script,
    });
    Ok(solution.or_else(|stuck| stored.or_else(|| along_the_route(maze)).ok_or(stuck)))
}

/// What the pilot does, in whole holds of the lever, if that wins.
fn along_the_route(maze: &Maze) -> Option<Solution> {
    let (pilot, mut attempt, mut script) =
        (Pilot::new(maze), Attempt::new(maze), Script::default());
    loop {
        let wanted = pilot.steer(attempt.position(), attempt.panel().coast_rad());
        let lever = Lever::nearest(wanted.axis().round());
        script.push(lever, HOLD);
        if attempt.hold(lever, HOLD).is_some() {
            return Solution::of(maze, &script);
        }
    }
}
