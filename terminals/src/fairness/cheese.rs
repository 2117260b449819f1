//! The shortcut search: plays every shallow habit, and reports those that win.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU32, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::deadline::{SAMPLE, Steps};
use super::habits::habits;
use super::{Cancelled, Family, Progress, Stage};
use crate::{Attempt, Lever, Maze, Outcome, Script, Ticks};

/// Shares no factor with the number of runs, so that stepping by it visits each once and mixes
/// the families. A maze that falls to one of them then falls early.
pub(super) const STRIDE: usize = 137;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hit {
    pub family: Family,
    pub script: Script,
    pub time: Ticks,
}

/// No hits means that these runs failed, not that the maze has no shortcut.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cheese {
    /// The family of each run that was played.
    played: Vec<Family>,
    /// By family, the quickest first.
    hits: Vec<Hit>,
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

/// [`cheese`] with no run stopped for being hopeless: what that is measured and tested against.
pub fn cheese_to_the_end(maze: &Maze, progress: &Progress) -> Result<Cheese, Cancelled> {
    play_habits(maze, usize::MAX, None, None, progress)
}

/// Plays at most `runs` of the habits. With `mash_wins_allowed`, stops as soon as the maze is
/// known to fail; which runs were played by then depends on the cores, but not that it fails.
pub(crate) fn sample(
    maze: &Maze,
    runs: usize,
    mash_wins_allowed: Option<u32>,
    progress: &Progress,
) -> Result<Cheese, Cancelled> {
    play_habits(
        maze,
        runs,
        mash_wins_allowed,
        Some(&Steps::new(maze)),
        progress,
    )
}

fn play_habits(
    maze: &Maze,
    runs: usize,
    mash_wins_allowed: Option<u32>,
    steps: Option<&Steps>,
    progress: &Progress,
) -> Result<Cheese, Cancelled> {
    let habits = habits(maze.time_limit());
    let runs = runs.min(habits.len());
    progress.begin(Stage::Cheese, runs);
    let habit_of = |nth| nth * STRIDE % habits.len();
    let openings = Openings::new(maze, (0..runs).map(|nth| &habits[habit_of(nth)].1));
    let (mash_wins, regular_wins) = (AtomicU32::new(0), AtomicU32::new(0));
    let failed = |allowed| {
        regular_wins.load(Ordering::Relaxed) > 0 || mash_wins.load(Ordering::Relaxed) > allowed
    };
    let mut ends: Vec<_> = (0..runs)
        .take_while(|_| progress.go_on().is_ok() && !mash_wins_allowed.is_some_and(failed))
        .par_bridge()
        .map(|nth| {
            let at = habit_of(nth);
            let (family, script) = &habits[at];
            let mut attempt = openings.after_start_of(script).clone();
            let deadlines = steps.map(|steps| steps.deadlines(maze, script));
            let mut levers = script.levers().skip(attempt.elapsed().0 as usize);
            let mut outcome = None;
            while outcome.is_none() && !deadlines.as_ref().is_some_and(|d| d.is_hopeless(&attempt))
            {
                let mut next = levers.by_ref().take(SAMPLE.0 as usize);
                outcome = next.find_map(|lever| attempt.step(lever, |_| {}));
            }
            let won = (outcome == Some(Outcome::Solved)).then(|| attempt.elapsed());
            let wins = if *family == Family::Mash {
                &mash_wins
            } else {
                &regular_wins
            };
            wins.fetch_add(won.is_some().into(), Ordering::Relaxed);
            progress.advance();
            (*family, won, at)
        })
        .collect();
    progress.go_on()?;

    ends.sort();
    let mut found = Cheese::default();
    for (family, won, at) in ends {
        found.played.push(family);
        found.hits.extend(won.map(|time| Hit {
            family,
            script: habits[at].1.until(time),
            time,
        }));
    }
    Ok(found)
}

/// Scripts that begin with the same lever share their first seconds, so those are played once.
struct Openings {
    start: Attempt,
    /// The attempts that are still going after a first hold, by its lever and length.
    after: BTreeMap<(i8, Ticks), Attempt>,
}

impl Openings {
    fn new<'a>(maze: &Maze, scripts: impl Iterator<Item = &'a Script>) -> Self {
        let firsts: BTreeSet<_> = scripts.filter_map(Self::first_hold).collect();
        let start = Attempt::new(maze);
        let mut after = BTreeMap::new();
        for lever in [Lever::LEFT, Lever::REST, Lever::RIGHT] {
            let mut attempt = start.clone();
            for &(_, held) in firsts.iter().filter(|first| first.0 == lever.0) {
                if attempt.hold(lever, held - attempt.elapsed()).is_some() {
                    break;
                }
                after.insert((lever.0, held), attempt.clone());
            }
        }
        Self { start, after }
    }

    /// `None` for a script that is one hold, and so has nothing to branch off.
    fn first_hold(script: &Script) -> Option<(i8, Ticks)> {
        match *script.holds() {
            [(lever, held), _, ..] => Some((lever.0, held)),
            _ => None,
        }
    }

    /// An attempt that has played some of `script`.
    fn after_start_of(&self, script: &Script) -> &Attempt {
        let played = Self::first_hold(script).and_then(|first| self.after.get(&first));
        played.unwrap_or(&self.start)
    }
}
