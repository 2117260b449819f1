//! Makes the endless labyrinth's next area on a thread of its own, so that play never waits for it.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use labyrinth_rules::campaign::{self, AreaSpec, GenerateError, Proof, Round};
use labyrinth_rules::run::{Assists, Run};
use labyrinth_terminals::fairness::{Progress, Status};
use rayon::ThreadPoolBuilder;

/// Makes the area of a seed and a number, counted from 0.
pub type Recipe = fn(u64, usize, &Progress) -> Result<AreaSpec, GenerateError>;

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
    work: Option<Work>,
}

struct Work {
    progress: Arc<Progress>,
    thread: JoinHandle<Result<AreaSpec, GenerateError>>,
}

impl Default for Builder {
    fn default() -> Self {
        Self::with(|seed, area, progress| {
            campaign::generate_area(seed, area, Proof::Full, progress)
        })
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
        let (recipe, progress) = (self.recipe, Arc::new(Progress::default()));
        let shared = Arc::clone(&progress);
        let thread = thread::spawn(move || {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            let threads = (cores - usize::from(haste == Haste::Spare)).max(1);
            let make = || recipe(seed, area, &shared);
            match ThreadPoolBuilder::new().num_threads(threads).build() {
                Ok(pool) => pool.install(make),
                Err(_) => make(),
            }
        });
        self.work = Some(Work { progress, thread });
    }

    /// Makes a run's first area, however long it takes.
    pub fn first_run(&mut self, round: Round) -> Result<Run, String> {
        self.order(round.seed.number(), round.first_area, Haste::EveryCore);
        let area = self.wait().ok_or("no area may be made")??;
        Run::endless(round, area, Assists::default())
    }

    /// How far the area under way has got.
    pub(crate) fn status(&self) -> Option<Status> {
        self.work.as_ref().map(|work| work.progress.status())
    }

    /// The area if it is ready, or why it cannot be made.
    pub(crate) fn take(&mut self) -> Option<Result<AreaSpec, String>> {
        let is_ready = self.work.as_ref()?.thread.is_finished();
        is_ready.then(|| self.wait())?
    }

    /// The same, however long it takes. There is none if none was ordered.
    pub(crate) fn wait(&mut self) -> Option<Result<AreaSpec, String>> {
        Some(match self.work.take()?.thread.join() {
            Ok(made) => made.map_err(|error| error.to_string()),
            Err(_) => Err("the generator broke down".into()),
        })
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        self.work.iter().for_each(|work| work.progress.cancel());
    }
}
