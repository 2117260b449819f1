//! Times to beat, taken from the careful player and the solver.

use super::{MIN_TIME_FACTOR, Slack, Solution, propose_time_limit_s};
use crate::{Attempt, Maze, Medals, Outcome, Script, Ticks};

/// A hold is shortened in these steps.
const TRIM: Ticks = Ticks::from_seconds(0.25);

/// Silver is the careful player's median, and bronze the least time limit that is fair to it. Gold
/// lies half way from silver to the quickest script known, which proves that it can be reached.
pub fn propose_medals(maze: &Maze, exact: &Solution, slack: &Slack) -> Option<Medals> {
    let median = slack.careful.median_rolled()?;
    let scripts = slack.plan.iter().chain([&exact.script]);
    let quickest = scripts
        .filter_map(|script| trimmed_time(maze, script))
        .min()?;
    Some(Medals {
        gold: propose_time_limit_s(Ticks(quickest.0.midpoint(median.0)).min(median), 1.0),
        silver: propose_time_limit_s(median, 1.0),
        bronze: propose_time_limit_s(median, MIN_TIME_FACTOR),
    })
}

/// The time of a winning script, once each hold is as short as it can be.
fn trimmed_time(maze: &Maze, script: &Script) -> Option<Ticks> {
    let mut holds = script.holds().to_vec();
    let mut before = Attempt::new(maze);
    let finish = |before: &Attempt, holds: &[_]| {
        let (mut attempt, mut rest) = (before.clone(), Script::default());
        holds
            .iter()
            .for_each(|&(lever, time)| rest.push(lever, time));
        let levers = rest
            .levers()
            .take((rest.duration() + Ticks::from_seconds(1.0)).0 as usize);
        let outcome = { levers }.find_map(|lever| attempt.step(lever, |_| {}));
        (outcome == Some(Outcome::Solved)).then(|| attempt.elapsed())
    };
    let mut best = finish(&before, &holds)?;
    for at in 0..holds.len() {
        while holds[at].1 >= TRIM {
            holds[at].1 = holds[at].1 - TRIM;
            match finish(&before, &holds[at..]).filter(|&time| time < best) {
                Some(time) => best = time,
                None => {
                    holds[at].1 += TRIM;
                    break;
                }
            }
        }
        let (lever, time) = holds[at];
        if before.hold(lever, time).is_some() {
            break;
        }
    }
    Some(best)
}
