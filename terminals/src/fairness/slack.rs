//! How forgiving a maze is to a player who thinks, and how little it gives to one who does not.

use serde::{Deserialize, Serialize};

use super::search::{Margin, Terms, search};
use super::{Cancelled, Progress, Solution, Tally};
use crate::players::{Player, REACTION_MS};
use crate::{Maze, Script, Ticks};

pub const TRIES: u32 = 100;

/// The wins out of [`TRIES`] that make a maze forgiving.
pub(crate) const WINS_NEEDED: u32 = 90;

/// The time limit must be at least this many times the careful player's median.
pub const MIN_TIME_FACTOR: f32 = 1.3;

/// A plan that gets out in fewer than `REHEARSAL_FINISHES` of its first tries is played no further.
const REHEARSAL_TRIES: u32 = 20;
const REHEARSAL_FINISHES: u32 = 15;

/// The room for error that plans are sought with: twice the error of aim, and then more or less.
const USUAL_MARGIN_RAD: f32 = 0.2;
const WIDE_MARGIN_RAD: f32 = 0.27;
const NARROW_MARGIN_RAD: f32 = 0.1;
const PLANNING_EFFORT: usize = 6000;

const DELAY_STEP_MS: u32 = 50;
const LONGEST_DELAY_MS: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slack {
    /// What the careful player carries out. Without one, it follows the route.
    pub plan: Option<Script>,
    pub careful: Tally,
    pub heedless: Tally,
}

/// Sends both players through the maze [`TRIES`] times.
///
/// The careful one takes the first plan that is good enough, or else the best: the maze's own
/// `solution`, following the route, the solver's plans with room for error, and at last the `exact`
/// script, if one is known.
pub fn slack(
    maze: &Maze,
    exact: Option<&Solution>,
    progress: &Progress,
) -> Result<Slack, Cancelled> {
    let heedless = Tally::of(&Player::new(maze, None), TRIES, progress)?;
    let mut choice = Choice {
        maze,
        progress,
        plan: None,
        tally: heedless.clone(),
    };
    choice.consider(maze.solution().cloned())?;
    let mut seek = |margin_rad, limit| match choice.is_good() {
        true => Ok((false, false)),
        false => {
            let script = plan(maze, margin_rad, limit, PLANNING_EFFORT, progress)?;
            Ok((script.is_some(), choice.consider(script)?))
        }
    };
    match seek(USUAL_MARGIN_RAD, None)? {
        (false, _) => seek(NARROW_MARGIN_RAD, None)?,
        (true, false) => seek(WIDE_MARGIN_RAD, None)?,
        // It is sound, so if it is not good enough, that is for being slow.
        (true, true) => {
            let hurried = Ticks::from_seconds(maze.time_limit().seconds() / MIN_TIME_FACTOR);
            seek(USUAL_MARGIN_RAD, Some(hurried))?
        }
    };
    if !choice.is_good() {
        choice.consider(exact.map(|solution| solution.script.clone()))?;
    }
    let Choice { plan, tally, .. } = choice;
    Ok(Slack {
        careful: tally.up_to(&Player::new(maze, plan.as_ref()), TRIES, progress)?,
        plan,
        heedless,
    })
}

/// The careful player's median time from drop to exit, over a few tries. It takes the maze's own
/// `solution`, or else the route, and seeks a plan only if that fails.
pub fn careful_time(maze: &Maze, progress: &Progress) -> Result<Option<Ticks>, Cancelled> {
    let tally = Tally::of(
        &Player::new(maze, maze.solution()),
        REHEARSAL_TRIES,
        progress,
    )?;
    Ok(match tally.finishes() >= REHEARSAL_FINISHES {
        true => tally.median_rolled(),
        false => slack(maze, None, progress)?.careful.median_rolled(),
    })
}

fn plan(
    maze: &Maze,
    margin_rad: f32,
    limit: Option<Ticks>,
    effort: usize,
    progress: &Progress,
) -> Result<Option<Script>, Cancelled> {
    let terms = Terms {
        margin: Margin::Rad(margin_rad),
        limit,
        effort,
    };
    Ok(search(maze, terms, progress)?.ok())
}

/// A plan with the usual room for error, if `effort` finds one.
pub(crate) fn quick_plan(
    maze: &Maze,
    effort: usize,
    progress: &Progress,
) -> Result<Option<Script>, Cancelled> {
    plan(maze, USUAL_MARGIN_RAD, None, effort, progress)
}

/// The best plan so far.
struct Choice<'a> {
    maze: &'a Maze,
    progress: &'a Progress,
    plan: Option<Script>,
    tally: Tally,
}

impl Choice<'_> {
    fn is_good(&self) -> bool {
        self.merit(&self.tally).0
    }

    /// A plan that is only too slow beats one that loses balls, since more time would mend it.
    fn merit(&self, tally: &Tally) -> (bool, bool, u32, u32) {
        let in_time = |median| has_time(self.maze, median, MIN_TIME_FACTOR);
        let percent = |count| 100 * count / tally.tries();
        (
            tally.wins() >= WINS_NEEDED && tally.median().is_some_and(in_time),
            tally.finishes() >= WINS_NEEDED,
            percent(tally.wins()),
            percent(tally.finishes()),
        )
    }

    /// Keeps the script if it is no worse. Gives whether it gets out often enough, given time.
    fn consider(&mut self, script: Option<Script>) -> Result<bool, Cancelled> {
        let player = Player::new(self.maze, script.as_ref());
        if !player.has_plan() {
            return Ok(false);
        }
        let mut tally = Tally::of(&player, REHEARSAL_TRIES, self.progress)?;
        if tally.finishes() >= REHEARSAL_FINISHES {
            tally = tally.up_to(&player, TRIES, self.progress)?;
        }
        let merit = self.merit(&tally);
        if merit.0 || merit >= self.merit(&self.tally) {
            (self.plan, self.tally) = (script, tally);
        }
        Ok(merit.1)
    }
}

pub(super) fn has_time(maze: &Maze, median: Ticks, factor: f32) -> bool {
    maze.time_limit().seconds() >= median.seconds() * factor
}

/// The time limit that gives the careful player `factor` times its median, to a tenth of a second.
pub fn propose_time_limit_s(median: Ticks, factor: f32) -> f32 {
    ((median.seconds() * factor * 10.0).ceil() / 10.0).clamp(1.0, 600.0)
}

/// The longest delay, in steps of 50 ms up to a second, at which the careful player still wins 90
/// tries. It is found by halving, from the usual delay. `None` if even no delay fails.
pub fn longest_delay_ms(
    maze: &Maze,
    usual: &Slack,
    progress: &Progress,
) -> Result<Option<u32>, Cancelled> {
    let player = Player::new(maze, usual.plan.as_ref()).stopping_at_the_limit();
    let copes = |steps: i32| {
        let player = player.clone().with_delay_ms(steps as u32 * DELAY_STEP_MS);
        let mut tally = Tally::default();
        while tally.tries() < TRIES && tally.tries() - tally.wins() <= TRIES - WINS_NEEDED {
            let tries = tally.tries() + REHEARSAL_TRIES;
            tally = tally.up_to(&player, tries, progress)?;
        }
        Ok(tally.wins() >= WINS_NEEDED)
    };
    // In steps: the longest delay known to pass, and the shortest known to fail.
    let usual_steps = (REACTION_MS / DELAY_STEP_MS) as i32;
    let (mut passes, mut fails) = match usual.careful.wins() >= WINS_NEEDED {
        true => (usual_steps, (LONGEST_DELAY_MS / DELAY_STEP_MS) as i32 + 1),
        false => (-1, usual_steps),
    };
    while fails - passes > 1 {
        let steps = passes + (fails - passes) / 2;
        match copes(steps)? {
            true => passes = steps,
            false => fails = steps,
        }
    }
    Ok(u32::try_from(passes)
        .ok()
        .map(|steps| steps * DELAY_STEP_MS))
}
