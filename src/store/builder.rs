//! Makes the endless labyrinth's next area in the background, so that play never waits for it.

use labyrinth_rules::campaign::{AreaSpec, Round};
use labyrinth_rules::generate::{GenerateError, Proof, generate_area};
use labyrinth_rules::run::{Assists, Run};
use labyrinth_terminals::fairness::{Progress, Status};

use crate::jobs::{self, Job, Priority};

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
    /// In place of the generator. It cannot be sent to a browser's worker.
    recipe: Option<Recipe>,
    /// No area from this one on is made.
    limit: usize,
    work: Option<Job<Result<AreaSpec, GenerateError>>>,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            recipe: None,
            limit: usize::MAX,
            work: None,
        }
    }
}

impl Builder {
    pub fn with(recipe: Recipe) -> Self {
        Self {
            recipe: Some(recipe),
            ..Self::default()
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
        let cores = jobs::cores() - usize::from(haste == Haste::Spare);
        self.work = Some(match self.recipe {
            Some(recipe) => Job::start(move |progress, report| {
                let _ = report.send(jobs::on_cores(cores, || recipe(seed, area, progress)));
            }),
            None => Job::apart(Priority::Awaited, (seed, area, cores), generate),
        });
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

fn generate(
    (seed, area, cores): (u64, usize, usize),
    progress: &Progress,
    report: &dyn Fn(Result<AreaSpec, GenerateError>) -> bool,
) {
    report(jobs::on_cores(cores, || {
        generate_area(seed, area, Proof::Full, progress)
    }));
}

fn outcome(made: Option<Result<AreaSpec, GenerateError>>) -> Result<AreaSpec, BuildError> {
    Ok(made.ok_or(BuildError::BrokeDown)??)
}
