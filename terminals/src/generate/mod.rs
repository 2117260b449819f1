//! Makes mazes that pass the check.
//!
//! Candidates are drawn one after another from the seed. Each meets the cheapest test first and
//! is dropped at its first failure, so nearly all the time goes into proving the one that is kept.

mod carve;
mod hazards;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::fairness::{
    Cancelled, MIN_TIME_FACTOR, Needs, Progress, TRIES, passes, propose_time_limit_s, sample, tries,
};
use crate::physics::Attempt;
use crate::{
    HazardKind, Lever, MAX_RINGS, MIN_RINGS, Maze, Outcome, Pilot, Plan, TerminalSpec, Ticks,
};
use carve::Shape;

const TIME_FACTOR: RangeInclusive<f32> = MIN_TIME_FACTOR..=10.0;
const MAX_INWARD_MOVES: u8 = 12;

/// Candidates that are played before the generator gives up.
const MAX_CANDIDATES: u32 = 500;

/// Draws for one candidate before its shape is held not to fit.
const MAX_DRAWS: u32 = 200_000;

/// The first look at a candidate: tries of the modelled player, and shallow runs.
const TRIAL_TRIES: u32 = 11;
const TRIAL_RUNS: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    /// Leaves most of the maze to wrong turns.
    #[default]
    Short,
    Long,
}

/// The levers of difficulty. Equal recipes give equal mazes.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub rings: u8,
    pub seed: u64,
    pub route: Route,
    pub hazards: Vec<HazardKind>,
    /// The time limit, as a multiple of the modelled player's median.
    pub time_factor: f32,
    /// How often the route turns back towards the centre, if not as `route` and `rings` suggest.
    pub inward_moves: Option<u8>,
    /// Skips the solver and the shortcut search, so the maze may fail the check.
    pub quick: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GenerateError {
    #[error("a maze has {MIN_RINGS} to {MAX_RINGS} rings, not {0}")]
    Rings(u8),
    #[error(
        "the time factor must be from {MIN_TIME_FACTOR}, which the check needs, to 10, not {0:?}"
    )]
    TimeFactor(f32),
    #[error("found no room for {0} inward moves and the hazards; ask for fewer, or for more rings")]
    NoRoom(u8),
    #[error(
        "none of {MAX_CANDIDATES} candidates passed; more rings, a smaller time factor or fewer \
         hazards make it likelier"
    )]
    NonePassed,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Recipe {
    pub fn new(rings: u8, seed: u64) -> Self {
        Self {
            rings,
            seed,
            route: Route::Short,
            hazards: Vec::new(),
            time_factor: 1.5,
            inward_moves: None,
            quick: false,
        }
    }

    fn shape(&self) -> Shape {
        let rings = self.rings;
        let (usual_inward, longest_run_turns, draws_per_run) = match self.route {
            Route::Short => (rings.min(3), 0.17, 1),
            Route::Long => (rings.min(3) + rings / 4, 0.33, 1 + rings / 5),
        };
        Shape {
            rings,
            inward_moves: self.inward_moves.unwrap_or(usual_inward),
            longest_run_turns,
            draws_per_run,
        }
    }
}

/// A maze that passes the check with nothing waived and no warning, unless the recipe is quick.
pub fn generate(recipe: &Recipe, progress: &Progress) -> Result<TerminalSpec, GenerateError> {
    if !(MIN_RINGS..=MAX_RINGS).contains(&recipe.rings) {
        return Err(GenerateError::Rings(recipe.rings));
    }
    if !TIME_FACTOR.contains(&recipe.time_factor) {
        return Err(GenerateError::TimeFactor(recipe.time_factor));
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(recipe.seed);
    for _ in 0..MAX_CANDIDATES {
        progress.go_on()?;
        progress.next_candidate();
        if let Some(maze) = prove(draw(recipe, &mut random)?, recipe, progress)? {
            return Ok(spec_of(&maze));
        }
    }
    Err(GenerateError::NonePassed)
}

/// A candidate, with no time limit yet.
pub(crate) fn draw(
    recipe: &Recipe,
    random: &mut Xoshiro256PlusPlus,
) -> Result<Maze, GenerateError> {
    let shape = recipe.shape();
    let draws = if shape.inward_moves <= MAX_INWARD_MOVES {
        MAX_DRAWS
    } else {
        0
    };
    let one_draw = |_| {
        let mut maze = untimed(carve::carve(shape, random)?);
        maze.hazards = hazards::suggest(&maze.plan, &maze.survey().route, &recipe.hazards, random)?;
        Some(maze)
    };
    (0..draws)
        .find_map(one_draw)
        .ok_or(GenerateError::NoRoom(shape.inward_moves))
}

fn untimed(plan: Plan) -> Maze {
    let clue_time = Ticks::from_seconds(crate::spec::DEFAULT_CLUE_TIME_S);
    Maze {
        plan,
        hazards: Vec::new(),
        start_angle_rad: 0.0,
        time_limit: Ticks::ONE,
        clue_time,
    }
}

fn spec_of(maze: &Maze) -> TerminalSpec {
    let hazards = maze.hazards.iter().map(|&hazard| hazard.into()).collect();
    TerminalSpec {
        hazards,
        ..TerminalSpec::of_plan(&maze.plan, maze.time_limit.seconds())
    }
}

/// The candidate with its time limit, if it passes.
fn prove(mut maze: Maze, recipe: &Recipe, progress: &Progress) -> Result<Option<Maze>, Cancelled> {
    let needs = Needs::USUAL;
    let limit = |median| Ticks::from_seconds(propose_time_limit_s(median, recipe.time_factor));

    let trial = tries(&maze, TRIAL_TRIES, 1, progress)?;
    let Some(median) = trial.median.filter(|_| trial.finishes + 1 >= TRIAL_TRIES) else {
        return Ok(None);
    };
    maze.time_limit = limit(median);

    if !recipe.quick || !maze.hazards.is_empty() {
        let shallow = sample(&maze, TRIAL_RUNS, (!recipe.quick).then_some(0), progress)?;
        if !recipe.quick && shallow.best_hits().next().is_some() {
            return Ok(None);
        }
        if !keep_met_hazards(&mut maze, |at| trial.met.and(shallow.met).has(at)) {
            return Ok(None);
        }
    }

    let slack = tries(&maze, TRIES, TRIES - needs.slack_wins, progress)?;
    let Some(median) = slack.median.filter(|_| slack.finishes >= needs.slack_wins) else {
        return Ok(None);
    };
    maze.time_limit = limit(median);

    // What is judged is what a reader of the file will build.
    let spec = spec_of(&maze);
    let Ok(maze) = spec.build() else {
        return Ok(None);
    };
    let fair = pilot_wins(&maze) && (recipe.quick || passes(&spec, &maze, progress)?);
    Ok(fair.then_some(maze))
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
