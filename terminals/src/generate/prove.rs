//! Plays a candidate, the cheapest test first, and settles its hazards and time limit on the way.

use rand::rngs::Xoshiro256PlusPlus;

use super::{Recipe, hazards, spec_of};
use crate::fairness::{Cancelled, Needs, Progress, TRIES, passes, sample, tries};
use crate::physics::{Attempt, Met};
use crate::pieces::MAX_HAZARDS;
use crate::{HazardKind, Lever, Maze, Outcome, Pilot};

/// The first look at a candidate: tries of the modelled player, and shallow runs.
const TRIAL_TRIES: u32 = 11;
const TRIAL_RUNS: usize = 40;

/// Ways of dealing out a candidate's hazards that are played before it is dropped.
const DEALS: u32 = 8;

/// The candidate with its time limit, if it passes.
pub(super) fn prove(
    mut maze: Maze,
    recipe: &Recipe,
    random: &mut Xoshiro256PlusPlus,
    progress: &Progress,
) -> Result<Option<Maze>, Cancelled> {
    if !settle_hazards(&mut maze, recipe, random, progress)? {
        return Ok(None);
    }

    let needs = Needs::USUAL;
    let slack = tries(&maze, TRIES, TRIES - needs.slack_wins, progress)?;
    let Some(median) = slack.median.filter(|_| slack.finishes >= needs.slack_wins) else {
        return Ok(None);
    };
    maze.time_limit = recipe.time_limit(median);

    // What is judged is what a reader of the file will build.
    let spec = spec_of(&maze);
    let Ok(maze) = spec.build() else {
        return Ok(None);
    };
    let fair = pilot_wins(&maze) && (recipe.quick || passes(&spec, &maze, progress)?);
    Ok(fair.then_some(maze))
}

/// The hazards that were met in a first look at a candidate.
#[derive(Clone, Copy)]
struct Trial {
    by_player: Met,
    by_shallow_play: Met,
}

/// A few tries and shallow runs, which give `maze` a rough time limit. `None` if it fails them.
fn trial(
    maze: &mut Maze,
    recipe: &Recipe,
    progress: &Progress,
) -> Result<Option<Trial>, Cancelled> {
    let played = tries(maze, TRIAL_TRIES, 1, progress)?;
    let Some(median) = played.median.filter(|_| played.finishes + 1 >= TRIAL_TRIES) else {
        return Ok(None);
    };
    maze.time_limit = recipe.time_limit(median);
    let runs = match recipe.quick && maze.hazards.is_empty() {
        true => 0,
        false => TRIAL_RUNS,
    };
    let shallow = sample(maze, runs, (!recipe.quick).then_some(0), progress)?;
    let passed = recipe.quick || shallow.best_hits().next().is_none();
    Ok(passed.then_some(Trial {
        by_player: played.met,
        by_shallow_play: shallow.met,
    }))
}

/// Whether `maze` passes a trial in which play meets each kind of hazard that it has.
fn passes_trial(maze: &mut Maze, recipe: &Recipe, progress: &Progress) -> Result<bool, Cancelled> {
    Ok(trial(maze, recipe, progress)?.is_some_and(|met| {
        keep_met_hazards(maze, |at| met.by_player.and(met.by_shallow_play).has(at))
    }))
}

/// Moves the hazards that lie down wrong turns to where shallow play strays and the modelled
/// player does not, until the candidate passes a trial. False if it never does.
fn settle_hazards(
    maze: &mut Maze,
    recipe: &Recipe,
    random: &mut Xoshiro256PlusPlus,
    progress: &Progress,
) -> Result<bool, Cancelled> {
    let mut kinds = maze.hazard_kinds();
    kinds.retain(|&kind| kind != HazardKind::Rotor);
    if kinds.is_empty() {
        return passes_trial(maze, recipe, progress);
    }
    let route = maze.survey().route;
    let rotors: Vec<_> = maze
        .hazards
        .iter()
        .copied()
        .filter(|hazard| hazard.period().is_some())
        .collect();
    let marked = rotors
        .iter()
        .copied()
        .chain(hazards::markers(&maze.plan, &route));
    maze.hazards = marked.take(MAX_HAZARDS).collect();
    let Some(met) = trial(maze, recipe, progress)? else {
        return Ok(false);
    };
    let strays: Vec<_> = (rotors.len()..maze.hazards.len())
        .filter(|&at| met.by_shallow_play.has(at) && !met.by_player.has(at))
        .map(|at| maze.hazards[at].cell())
        .collect();

    let mut played = Vec::new();
    for _ in 0..DEALS {
        let Some(mut deal) = hazards::suggest(&maze.plan, &route, strays.clone(), &kinds, random)
        else {
            break;
        };
        deal.extend(&rotors);
        deal.sort_by_key(|hazard| hazard.kind());
        if !played.contains(&deal) {
            maze.hazards.clone_from(&deal);
            if passes_trial(maze, recipe, progress)? {
                return Ok(true);
            }
            played.push(deal);
        }
    }
    Ok(false)
}

/// Takes out the hazards that play did not meet, and any spare ones. False if a kind is then gone.
fn keep_met_hazards(maze: &mut Maze, met: impl Fn(usize) -> bool) -> bool {
    let kinds = maze.hazard_kinds();
    let rings = maze.rings();
    for (at, hazard) in std::mem::take(&mut maze.hazards).into_iter().enumerate() {
        let kept = maze
            .hazards
            .iter()
            .filter(|other| other.kind() == hazard.kind())
            .count();
        if met(at) && kept < hazards::most(hazard.kind(), rings) {
            maze.hazards.push(hazard);
        }
    }
    maze.hazard_kinds() == kinds
}

/// The bots steer with the bare pilot, and have to finish whatever is generated.
fn pilot_wins(maze: &Maze) -> bool {
    let (pilot, mut attempt) = (Pilot::new(maze), Attempt::new(maze));
    let outcome = std::iter::repeat(()).find_map(|()| {
        let lever: Lever = pilot.steer(attempt.position(), attempt.panel_angle_rad());
        attempt.step(lever, |_| {})
    });
    outcome == Some(Outcome::Solved)
}
