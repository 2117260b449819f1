//! One try by a modelled player, from the drop to its end.

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::careful::Careful;
use super::human::Human;
use super::{Moves, Pilot};
use crate::physics::Met;
use crate::{Attempt, Cell, Lever, Maze, Outcome, Script, Ticks};

/// A modelled player acts on what was to be seen this long ago.
pub const REACTION_MS: u32 = 250;

/// A try goes on past the time limit, so that the median does not depend on the limit, until it
/// has got nowhere for this long.
const PATIENCE: Ticks = Ticks::from_seconds(20.0);

/// How a try was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Swallowed,
    Touched,
    /// It never got out.
    Stuck,
    /// It would have got out with more time.
    Late,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Loss {
    pub fate: Fate,
    /// Where the ball was when it was lost, or when the time ran out.
    pub cell: Cell,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.fate {
            Fate::Swallowed => "fell into the hole",
            Fate::Touched => "met the anti-ball",
            Fate::Stuck => "got stuck",
            Fate::Late => "ran out of time",
        };
        write!(f, "{how} at {}", self.cell)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Try {
    /// If the ball got out, in time or not: the time on the timer, and the time that it rolled.
    pub out: Option<(Ticks, Ticks)>,
    pub loss: Option<Loss>,
    pub met: Met,
}

#[derive(Clone)]
pub(crate) struct Player<'a> {
    maze: &'a Maze,
    start: Attempt,
    pilot: Pilot,
    /// Without a plan, the player follows the route.
    plan: Option<Moves>,
    delay: Ticks,
}

impl<'a> Player<'a> {
    /// A script that does not get the ball out is no plan.
    pub fn new(maze: &'a Maze, plan: Option<&Script>) -> Self {
        let player = Self {
            maze,
            start: Attempt::untimed(maze),
            pilot: Pilot::new(maze),
            plan: plan.and_then(|script| Moves::new(maze, script)),
            delay: Ticks::ZERO,
        };
        player.with_delay_ms(REACTION_MS)
    }

    pub fn has_plan(&self) -> bool {
        self.plan.is_some()
    }

    pub fn with_delay_ms(self, delay_ms: u32) -> Self {
        let delay = Ticks::from_seconds(delay_ms as f32 / 1000.0);
        Self { delay, ..self }
    }

    /// Spares the time that a late try takes, where only the wins count.
    pub fn stopping_at_the_limit(mut self) -> Self {
        self.start.limit = Some(self.maze.time_limit());
        self
    }

    pub fn play(&self, seed: u64) -> Try {
        let mut human = Human::new(seed);
        match &self.plan {
            Some(moves) => {
                let mut careful = Careful::new(moves, &self.pilot, self.delay, &mut human);
                let hope = moves.duration() + moves.duration() + PATIENCE;
                self.run(|attempt| Some((careful.lever(attempt, &mut human), hope)))
            }
            None => self.follow_the_route(human),
        }
    }

    fn follow_the_route(&self, mut human: Human) -> Try {
        let mut seen = VecDeque::from(vec![None; self.delay.0 as usize]);
        let (mut nearest_rad, mut hope) = (f32::INFINITY, PATIENCE);
        self.run(|attempt| {
            let aim = (self.pilot).aim(attempt.position(), attempt.panel_angle_rad())?;
            if aim.left_rad < nearest_rad - 0.1 {
                (nearest_rad, hope) = (aim.left_rad, attempt.elapsed() + PATIENCE);
            }
            seen.push_back(Some(aim.turn_rad));
            let lever = seen.pop_front().flatten().map_or(Lever::REST, |turn_rad| {
                let judged_rad = turn_rad + human.aim_error_rad();
                human.push(Pilot::deflection(judged_rad))
            });
            Some((lever, hope))
        })
    }

    /// `steer` gives the lever and the time until which there is hope, or nothing to give up.
    fn run(&self, mut steer: impl FnMut(&Attempt) -> Option<(Lever, Ticks)>) -> Try {
        let mut attempt = self.start.clone();
        let here = |attempt: &Attempt| {
            Cell::containing(attempt.position(), self.maze.rings()).unwrap_or(self.maze.exit())
        };
        let mut at_limit = None;
        let outcome = loop {
            let goes_on =
                |&(_, hope): &(Lever, Ticks)| attempt.elapsed() <= hope || at_limit.is_none();
            let Some((lever, _)) = steer(&attempt).filter(goes_on) else {
                break Outcome::Timeout;
            };
            if let Some(outcome) = attempt.step(lever, |_| {}) {
                break outcome;
            }
            if at_limit.is_none() && attempt.timer_spent() >= self.maze.time_limit() {
                at_limit = Some(here(&attempt));
            }
        };
        let lost = |fate| Loss {
            fate,
            cell: here(&attempt),
        };
        let late = |fate| at_limit.map(|cell| Loss { fate, cell });
        Try {
            out: (outcome == Outcome::Solved).then(|| (attempt.timer_spent(), attempt.elapsed())),
            loss: match outcome.failure() {
                None => late(Fate::Late),
                Some(cause) if cause.swallows() => Some(lost(Fate::Swallowed)),
                Some(cause) if cause.is_by_hazard() => Some(lost(Fate::Touched)),
                Some(_) => late(Fate::Stuck).or(Some(lost(Fate::Stuck))),
            },
            met: attempt.met(),
        }
    }
}
