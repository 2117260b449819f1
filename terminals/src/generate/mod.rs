//! Makes mazes that pass the check.
//!
//! Candidates are drawn one after another from the seed. Each meets the cheapest test first and
//! is dropped at its first failure, so nearly all the time goes into proving the one that is kept.

mod carve;
mod hazards;
mod prove;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::fairness::{Cancelled, MIN_TIME_FACTOR, Progress, propose_time_limit_s};
use crate::{HazardKind, MAX_RINGS, MIN_RINGS, Maze, Plan, TerminalSpec, Ticks};
use carve::Shape;
use hazards::Purpose;
use prove::prove;

const TIME_FACTOR: RangeInclusive<f32> = MIN_TIME_FACTOR..=10.0;
const MAX_INWARD_MOVES: u8 = 12;

/// Candidates that are played before the generator gives up.
const MAX_CANDIDATES: u32 = 500;

/// Candidates that are played before a hazard may go where it does not matter. The smallest mazes
/// have no other room.
const CHOOSY_CANDIDATES: u32 = 20;

/// Draws for one candidate before its shape is held not to fit.
const MAX_DRAWS: u32 = 200_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    /// Leaves most of the maze to wrong turns.
    #[default]
    Short,
    Long,
}

/// The levers of difficulty. Equal recipes give equal mazes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub rings: u8,
    pub seed: u64,
    pub route: Route,
    pub hazards: Vec<HazardKind>,
    /// The time limit, as a multiple of the careful player's median.
    pub time_factor: f32,
    /// How often the route turns back towards the centre, if not as `route` and `rings` suggest.
    pub inward_moves: Option<u8>,
    /// Skips the shortcut search, so the maze may fail the check.
    pub quick: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum GenerateError {
    #[error("a maze has {MIN_RINGS} to {MAX_RINGS} rings, not {0}")]
    Rings(u8),
    #[error(
        "the time factor must be from {MIN_TIME_FACTOR}, which the check needs, to 10, not {0:?}"
    )]
    TimeFactor(f32),
    #[error("the generator cannot place a {0}; add it to the file or in the editor")]
    Hazard(HazardKind),
    #[error("found no room for {0} inward moves; ask for fewer, or for more rings")]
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
    /// The hazards that the generator can place.
    pub const HAZARDS: [HazardKind; 5] = hazards::PLACED;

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

    fn time_limit(&self, median: Ticks) -> Ticks {
        Ticks::from_seconds(propose_time_limit_s(median, self.time_factor))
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
    if let Some(&kind) = (recipe.hazards.iter()).find(|kind| !Recipe::HAZARDS.contains(kind)) {
        return Err(GenerateError::Hazard(kind));
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(recipe.seed);
    for candidate in 0..MAX_CANDIDATES {
        progress.go_on()?;
        progress.next_candidate();
        let least = match candidate < CHOOSY_CANDIDATES {
            true => Purpose::Matters,
            false => Purpose::Scenery,
        };
        let walls = draw(recipe, &mut random)?;
        if let Some(maze) = prove(walls, recipe, least, &mut random, progress)? {
            return Ok(spec_of(&maze));
        }
    }
    Err(GenerateError::NonePassed)
}

/// The walls of a candidate.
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
    (0..draws)
        .find_map(|_| carve::carve(shape, random))
        .map(untimed)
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
        solution: None,
    }
}

fn spec_of(maze: &Maze) -> TerminalSpec {
    let hazards = maze.hazards.iter().map(|&hazard| hazard.into()).collect();
    let mut spec = TerminalSpec {
        hazards,
        solution: maze.solution().map(ToString::to_string),
        ..TerminalSpec::of_plan(&maze.plan, maze.time_limit.seconds())
    };
    spec.raise_version();
    spec
}
