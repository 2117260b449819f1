//! A winning script, read as a person would remember it: turn until the panel stands so, wait
//! until the ball is there and the blades are here, and go on.

use super::{Corridors, Nearness, Situation};
use crate::{Attempt, Lever, Maze, Outcome, Script, Ticks};

/// A script that has not won this long after its last word never will.
const LONGEST_COAST: Ticks = Ticks::from_seconds(30.0);

/// One tick of the winning attempt.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub situation: Situation,
    /// Where the panel would come to rest if the lever were let go.
    pub coast_rad: f32,
}

/// A turn or a wait.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub lever: Lever,
    pub begins: Ticks,
    pub ends: Ticks,
    /// The periods of the pieces that move by themselves, and that a ball meets next.
    pub watched: Vec<Ticks>,
}

#[derive(Clone, Debug)]
pub(crate) struct Moves {
    pub(super) corridors: Corridors,
    pub(super) list: Vec<Move>,
    /// At the drop, and after each tick.
    frames: Vec<Frame>,
}

impl Moves {
    /// `None` unless the script gets the ball out, in time or not.
    pub fn new(maze: &Maze, script: &Script) -> Option<Self> {
        let corridors = Corridors::new(maze);
        let mut attempt = Attempt::untimed(maze);
        let frame = |attempt: &Attempt| Frame {
            situation: corridors.situation(attempt),
            coast_rad: attempt.panel().coast_rad(),
        };
        let mut frames = vec![frame(&attempt)];
        let mut list: Vec<Move> = Vec::new();
        let most = (script.duration() + LONGEST_COAST).0 as usize;
        let outcome = script.levers().take(most).find_map(|lever| {
            if list.last().is_none_or(|last| last.lever != lever) {
                list.push(Move {
                    lever,
                    begins: attempt.elapsed(),
                    ends: attempt.elapsed(),
                    watched: Vec::new(),
                });
            }
            let outcome = attempt.step(lever, |_| {});
            frames.push(frame(&attempt));
            let current = list.last_mut()?;
            current.ends = attempt.elapsed();
            for period in corridors.periods(&attempt, Nearness::Beside) {
                if !current.watched.contains(&period) {
                    current.watched.push(period);
                }
            }
            outcome
        });
        look_ahead(&mut list);
        (outcome == Some(Outcome::Solved)).then_some(Self {
            corridors,
            list,
            frames,
        })
    }

    pub(super) fn duration(&self) -> Ticks {
        Ticks(self.frames.len() as u32 - 1)
    }

    pub(super) fn frame(&self, time: Ticks) -> Frame {
        self.frames[time.min(self.duration()).0 as usize]
    }

    /// Whether the plan shows this situation at some time from `from` to `to`.
    pub(super) fn shows(&self, situation: Situation, from: Ticks, to: Ticks) -> bool {
        (from.0..=to.0).any(|tick| self.frame(Ticks(tick)).situation == situation)
    }

    /// Where to take the plan up again, for a player who is in `situation` and had got to move
    /// `reached`: the move, and the time within it. A wait is the best place, since it gets the
    /// player back in step with the blades.
    pub(super) fn rejoin(&self, situation: Situation, reached: usize) -> Option<(usize, Ticks)> {
        let is_it = |&tick: &u32| self.frame(Ticks(tick)).situation == situation;
        let now = self.list[reached].ends.0;
        let last =
            ((0..=now).rev().find(is_it)).or_else(|| (now..self.duration().0).find(is_it))?;
        let first = Ticks((0..=last).rev().take_while(is_it).last()?);
        let waits_there =
            |step: &Move| step.lever == Lever::REST && (first..=Ticks(last)).contains(&step.ends);
        match self.list.iter().rposition(waits_there) {
            Some(wait) => Some((wait, self.list[wait].ends)),
            None => Some((self.list.iter().position(|step| step.ends > first)?, first)),
        }
    }
}

/// Gives each wait the periods that count between it and the next wait or, if none does, the
/// next that count after that.
fn look_ahead(list: &mut [Move]) {
    let (mut coming, mut later) = (Vec::new(), Vec::new());
    for step in list.iter_mut().rev() {
        if step.lever == Lever::REST {
            if !coming.is_empty() {
                later = std::mem::take(&mut coming);
            }
            coming = std::mem::replace(&mut step.watched, later.clone());
        } else {
            coming.extend(&step.watched);
        }
    }
}
