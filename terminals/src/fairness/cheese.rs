//! The shortcut search: plays every shallow habit, and reports those that win.

use std::sync::atomic::{AtomicU32, Ordering};

use rayon::prelude::*;

use super::habits::habits;
use super::{Cancelled, Family, Progress, Stage};
use crate::physics::{Attempt, Met};
use crate::{Maze, Outcome, Script, Ticks};

/// Shares no factor with the number of runs, so that stepping by it visits each once and mixes
/// the families. A maze that falls to one of them then falls early.
pub(super) const STRIDE: usize = 137;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub family: Family,
    pub script: Script,
    pub time: Ticks,
}

/// No hits means that these runs failed, not that the maze has no shortcut.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cheese {
    /// The family of each run that was played.
    played: Vec<Family>,
    /// By family, the quickest first.
    hits: Vec<Hit>,
    pub(crate) met: Met,
}

impl Cheese {
    pub fn runs(&self) -> usize {
        self.played.len()
    }

    pub fn runs_of(&self, family: Family) -> usize {
        self.played.iter().filter(|&&other| other == family).count()
    }

    /// Every win of one family, the quickest first.
    pub fn hits_of(&self, family: Family) -> impl Iterator<Item = &Hit> {
        self.hits.iter().filter(move |hit| hit.family == family)
    }

    /// The four quickest wins of each family.
    pub fn best_hits(&self) -> impl Iterator<Item = &Hit> {
        Family::ALL
            .into_iter()
            .flat_map(|family| self.hits_of(family).take(4))
    }
}

pub fn cheese(maze: &Maze, progress: &Progress) -> Result<Cheese, Cancelled> {
    sample(maze, usize::MAX, None, progress)
}

/// Plays at most `runs` of the habits. With `mash_wins_allowed`, stops as soon as the maze is
/// known to fail; which runs were played by then depends on the cores, but not that it fails.
pub(crate) fn sample(
    maze: &Maze,
    runs: usize,
    mash_wins_allowed: Option<u32>,
    progress: &Progress,
) -> Result<Cheese, Cancelled> {
    let habits = habits(maze.time_limit());
    let runs = runs.min(habits.len());
    progress.begin(Stage::Cheese, runs);
    let start = Attempt::new(maze);
    let (mash_wins, regular_wins) = (AtomicU32::new(0), AtomicU32::new(0));
    let failed = |allowed| {
        regular_wins.load(Ordering::Relaxed) > 0 || mash_wins.load(Ordering::Relaxed) > allowed
    };
    let mut ends: Vec<_> = (0..runs)
        .take_while(|_| progress.go_on().is_ok() && !mash_wins_allowed.is_some_and(failed))
        .par_bridge()
        .map(|nth| {
            let at = nth * STRIDE % habits.len();
            let (family, script) = &habits[at];
            let mut attempt = start.clone();
            let outcome = script
                .levers()
                .find_map(|lever| attempt.step(lever, |_| {}));
            let won = (outcome == Some(Outcome::Solved)).then(|| attempt.elapsed());
            let wins = if *family == Family::Mash {
                &mash_wins
            } else {
                &regular_wins
            };
            wins.fetch_add(won.is_some().into(), Ordering::Relaxed);
            progress.advance();
            (*family, won, at, attempt.met())
        })
        .collect();
    progress.go_on()?;

    ends.sort_by_key(|&(family, won, at, _)| (family, won, at));
    let mut found = Cheese::default();
    for (family, won, at, met) in ends {
        found.played.push(family);
        found.met = found.met.and(met);
        found.hits.extend(won.map(|time| Hit {
            family,
            script: habits[at].1.until(time),
            time,
        }));
    }
    Ok(found)
}
