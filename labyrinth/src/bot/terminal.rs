//! The part of a bot that solves terminals, by working the lever.

use labyrinth_terminals::fairness::{self, Progress, Solution};
use labyrinth_terminals::{Lever, Maze, Phase, Pilot, Ticks};

use crate::run::Run;

/// A script is known to win, but somebody may press Reset under it.
const MOST_FAILURES: u8 = 2;

#[derive(Default)]
pub(super) struct TerminalBot {
    job: Option<Job>,
}

struct Job {
    area: usize,
    pilot: Pilot,
    /// The maze's own solution, or the solver's once steering by sight has failed.
    script: Option<Vec<Lever>>,
    /// How long the present ball has rolled.
    rolled: Ticks,
    failures: u8,
    beaten: bool,
}

impl TerminalBot {
    /// The lever for the next tick, unless the maze has beaten the bot.
    pub fn lever(&mut self, run: &Run, area: usize) -> Option<Lever> {
        let (maze, view) = (
            run.campaign().areas[area].maze.as_ref()?,
            run.terminal(area)?,
        );
        self.job.take_if(|job| job.area != area);
        let job = self.job.get_or_insert_with(|| Job {
            area,
            pilot: Pilot::new(maze),
            script: Solution::stored(maze).map(|solution| levers(&solution)),
            rolled: Ticks::ZERO,
            failures: 0,
            beaten: false,
        });
        if view.phase == Phase::Rolling {
            let lever = job.script.as_ref().map_or_else(
                || job.pilot.lever(&view),
                |script| {
                    script
                        .get(job.rolled.0 as usize)
                        .copied()
                        .unwrap_or_default()
                },
            );
            job.rolled += Ticks::ONE;
            return Some(lever);
        }
        // Every attempt starts alike, so steering by sight gets no second one.
        if std::mem::take(&mut job.rolled) > Ticks::ZERO && view.phase == Phase::Failing {
            job.script = job.script.take().or_else(|| solution(maze));
            job.failures += 1;
            job.beaten = job.script.is_none() || job.failures > MOST_FAILURES;
        }
        (!job.beaten).then_some(Lever::REST)
    }
}

/// The solver's lever for each tick, if it finds a way.
fn solution(maze: &Maze) -> Option<Vec<Lever>> {
    let solution = fairness::solve(maze, &Progress::default()).ok()?.ok()?;
    Some(levers(&solution))
}

fn levers(solution: &Solution) -> Vec<Lever> {
    solution
        .script
        .levers()
        .take(solution.time.0 as usize)
        .collect()
}
