//! Plays a candidate, the cheapest test first, and settles its hazards and time limit on the way.

use rand::rngs::Xoshiro256PlusPlus;

use super::hazards::{PLACED, Purpose, suggest};
use super::{Recipe, spec_of};
use crate::fairness::{
    Cancelled, Progress, Solution, TRIES, Tally, WINS_NEEDED, passes, quick_plan, sample, solve,
};
use crate::players::Player;
use crate::{Attempt, HazardKind, Maze, Outcome, Pilot};

/// The first look at a candidate: tries of the careful player, and shallow runs.
const TRIAL_TRIES: u32 = 11;
const TRIAL_RUNS: usize = 40;

/// A piece that the heedless player gets past more often than this in a trial does not matter.
const MOST_HEEDLESS_WINS: u32 = 3;

/// Places that are suggested for one hazard, and how many of them a plan is sought for.
const SUGGESTIONS: usize = 12;
const PLANS: usize = 3;

/// A maze whose plan takes longer to find is left for an easier one.
const PLANNING_EFFORT: usize = 1500;

/// The candidate with its hazards and time limit, if it passes. `least` is what it settles for.
pub(super) fn prove(
    mut maze: Maze,
    recipe: &Recipe,
    least: Purpose,
    random: &mut Xoshiro256PlusPlus,
    progress: &Progress,
) -> Result<Option<Maze>, Cancelled> {
    let prover = Prover { recipe, progress };
    if !prover.time(&mut maze, TRIAL_TRIES)?
        || (recipe.hazards.is_empty() && prover.falls(&maze)?)
    {
        return Ok(None);
    }
    for kind in PLACED
        .into_iter()
        .filter(|kind| recipe.hazards.contains(kind))
    {
        let mut placed = prover.place(&maze, kind, Purpose::Matters, random)?;
        if placed.is_none() && least == Purpose::Scenery {
            placed = prover.place(&maze, kind, least, random)?;
        }
        let Some(placed) = placed else {
            return Ok(None);
        };
        maze = placed;
    }
    if (!recipe.hazards.is_empty() && prover.falls(&maze)?) || !prover.time(&mut maze, TRIES)? {
        return Ok(None);
    }

    // What is judged is what a reader of the file will build.
    let spec = spec_of(&maze);
    let Ok(maze) = spec.build() else {
        return Ok(None);
    };
    let fair = bots_win(&maze) && (recipe.quick || passes(&spec, &maze, progress)?);
    Ok(fair.then_some(maze))
}

struct Prover<'a> {
    recipe: &'a Recipe,
    progress: &'a Progress,
}

impl Prover<'_> {
    /// Sets the time limit from the careful player's tries. False if too many never get out.
    fn time(&self, maze: &mut Maze, tries: u32) -> Result<bool, Cancelled> {
        let tally = Tally::of(&Player::new(maze, maze.solution()), tries, self.progress)?;
        let is_sound = tally.finishes() >= (tries * WINS_NEEDED).div_ceil(TRIES);
        let median = tally.median().filter(|_| is_sound);
        if let Some(median) = median {
            maze.time_limit = self.recipe.time_limit(median);
        }
        Ok(median.is_some())
    }

    /// Whether a few shallow runs are enough to show a shortcut.
    fn falls(&self, maze: &Maze) -> Result<bool, Cancelled> {
        let runs = if self.recipe.quick { 0 } else { TRIAL_RUNS };
        let shallow = sample(maze, runs, Some(0), self.progress)?;
        Ok(shallow.best_hits().next().is_some())
    }

    /// Whether a maze's one hazard beats the heedless player, or else a script that takes the
    /// shorter way on which it lies.
    fn matters(&self, maze: &Maze, diverts: bool) -> Result<bool, Cancelled> {
        if diverts {
            let tempted = solve(&maze.without_hazards(), self.progress)?;
            return Ok(tempted.is_ok_and(|bare| Solution::of(maze, &bare.script).is_none()));
        }
        let heedless = Player::new(maze, None).stopping_at_the_limit();
        Ok(Tally::of(&heedless, TRIAL_TRIES, self.progress)?.wins() <= MOST_HEEDLESS_WINS)
    }

    /// The maze with a hazard of this kind, and a plan that gets past it.
    fn place(
        &self,
        maze: &Maze,
        kind: HazardKind,
        purpose: Purpose,
        random: &mut Xoshiro256PlusPlus,
    ) -> Result<Option<Maze>, Cancelled> {
        let mut plans = 0..PLANS;
        for _ in 0..SUGGESTIONS {
            let Some(mut changed) = suggest(maze, kind, purpose, random) else {
                continue;
            };
            let newest = maze.hazards().len();
            let diverts = changed.without_hazard(newest).survey().route != maze.survey().route;
            if purpose == Purpose::Matters
                && !self.matters(&changed.with_only_hazard(newest), diverts)?
            {
                continue;
            }
            if maze.solution().is_some() || !diverts {
                if plans.next().is_none() {
                    break;
                }
                changed.solution = quick_plan(&changed, PLANNING_EFFORT, self.progress)?;
                if changed.solution.is_none() {
                    continue;
                }
            }
            if self.time(&mut changed, TRIAL_TRIES)? {
                return Ok(Some(changed));
            }
        }
        Ok(None)
    }
}

/// Bots play a maze's solution, or else steer with the bare pilot. They have to finish whatever is
/// generated.
fn bots_win(maze: &Maze) -> bool {
    if maze.solution().is_some() {
        return Solution::stored(maze).is_some();
    }
    let (pilot, mut attempt) = (Pilot::new(maze), Attempt::new(maze));
    let outcome = std::iter::repeat(()).find_map(|()| {
        let lever = pilot.steer(attempt.position(), attempt.panel_angle_rad());
        attempt.step(lever, |_| {})
    });
    outcome == Some(Outcome::Solved)
}
