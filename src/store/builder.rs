//! Makes the endless labyrinth's next area on a thread of its own, so that play never waits for it.

use labyrinth_rules::campaign::{AreaSpec, Round};
use labyrinth_rules::generate::{GenerateError, Proof, generate_area};
use labyrinth_rules::run::{Assists, Run};
use labyrinth_terminals::fairness::{Progress, Status};

use crate::jobs::{self, Job};

/// Makes the area of a seed and a number, counted from 0.
pub type Recipe = fn(u64, usize, &Progress) -> Result<AreaSpec, GenerateError>;

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error(transparent)]
    Generator(#[from] GenerateError),
    #[error("the generator broke down")]
    BrokeDown,
    #[error("no area may be made")]
    Stopped,
    /// The rules refuse the area that was made.
    #[error("{0}")]
    Unsound(String),
}

impl BuildError {
    pub(crate) fn unsound(cause: impl std::fmt::Display) -> Self {
        Self::Unsound(cause.to_string())
    }
}

/// Whether anybody is playing while an area is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Haste {
    /// One core is left to the window.
    Spare,
    EveryCore,
}

/// Dropping it cancels its work.
pub struct Builder {
    recipe: Recipe,
    /// No area from this one on is made.
    limit: usize,
    work: Option<Job<Result<AreaSpec, GenerateError>>>,
}

impl Default for Builder {
    fn default() -> Self {
        Self::with(|seed, area, progress| generate_area(seed, area, Proof::Full, progress))
    }
}

impl Builder {
    pub fn with(recipe: Recipe) -> Self {
        Self {
            recipe,
            limit: usize::MAX,
            work: None,
        }
    }

    /// Makes no area from this one on.
    pub fn stop_before(&mut self, area: usize) {
        self.limit = area;
    }

    /// Begins an area, unless one is under way.
    pub(crate) fn order(&mut self, seed: u64, area: usize, haste: Haste) {
        if self.work.is_some() || area >= self.limit {
            return;
        }
        let (recipe, cores) = (
            self.recipe,
            jobs::cores() - usize::from(haste == Haste::Spare),
        );
        self.work = Some(Job::start(move |progress, report| {
            let _ = report.send(jobs::on_cores(cores, || recipe(seed, area, progress)));
        }));
    }

    /// Makes a run's first area, however long it takes.
    pub fn first_run(&mut self, round: Round) -> Result<Run, BuildError> {
        self.order(round.seed.number(), round.first_area, Haste::EveryCore);
        let area = self.wait().ok_or(BuildError::Stopped)??;
        Run::endless(round, area, Assists::default()).map_err(BuildError::unsound)
    }

    /// How far the area under way has got.
    pub(crate) fn status(&self) -> Option<Status> {
        self.work.as_ref().map(Job::status)
    }

    /// The area if it is ready, or why it cannot be made.
    pub(crate) fn take(&mut self) -> Option<Result<AreaSpec, BuildError>> {
        let made = self.work.as_mut()?.news();
        self.work
            .take_if(|job| made.is_some() || job.is_finished())?;
        Some(outcome(made))
    }

    /// The same, however long it takes. There is none if none was ordered.
    pub(crate) fn wait(&mut self) -> Option<Result<AreaSpec, BuildError>> {
        Some(outcome(self.work.take()?.wait()))
    }
}

fn outcome(made: Option<Result<AreaSpec, GenerateError>>) -> Result<AreaSpec, BuildError> {
    Ok(made.ok_or(BuildError::BrokeDown)??)
}
