//! The benchmarks behind the figures in docs/performance.md. Each measures its baseline in the same run.

pub mod endless;
pub mod maze_chase;
pub mod recordings;
pub mod report;
pub mod sections;
pub mod terminals;
mod usage;
#[cfg(feature = "window")]
pub mod window;

use std::{error::Error, hint::black_box, path::Path};

use labyrinth_rules::campaign::MAX_AREAS;

use crate::jobs::Instant;

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error("the benchmark cannot run: {0}")]
    Setup(Box<dyn Error + Send + Sync>),
    #[error("the benchmark's game ended early, so its figures would prove nothing")]
    EndedEarly,
    #[error("the benchmark's own recording does not verify")]
    Unverified,
    #[error(
        "only a campaign of up to {} areas can be repeated ten times; leave out `scale` with --only",
        MAX_AREAS / 10
    )]
    NotRepeatable,
    #[cfg(feature = "window")]
    #[error(transparent)]
    Window(#[from] crate::game::window::WindowError),
}

fn broken(cause: impl Into<Box<dyn Error + Send + Sync>>) -> BenchError {
    BenchError::Setup(cause.into())
}

/// A part of `bench rules`.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Part {
    // First, since memory that another part had freed would hide its growth.
    Endless,
    Sections,
    MazeChase,
    Recordings,
    // Late, since the allocator keeps their memory, which would count in the others' peaks.
    Terminals,
    Report,
}

impl Part {
    /// `run_report` is the `report` command, from a folder of recordings to an output folder.
    pub fn figures<E: From<BenchError>>(
        self,
        run_report: impl FnOnce(&Path, &Path) -> Result<(), E>,
    ) -> Result<Vec<Figure>, E> {
        Ok(match self {
            Self::Endless => endless::figures()?,
            Self::Terminals => terminals::figures()?,
            Self::Sections => sections::figures()?,
            Self::MazeChase => maze_chase::figures()?,
            Self::Recordings => recordings::figures()?,
            Self::Report => report::figures(run_report)?,
        })
    }
}

/// One measured number. `name` is its key under `ratios`, and ends in its unit if it has one.
pub struct Figure {
    pub name: &'static str,
    pub value: f64,
    /// What was measured, against which baseline, and the target.
    pub meaning: String,
}

fn figure(name: &'static str, value: f64, meaning: impl Into<String>) -> Figure {
    Figure {
        name,
        value,
        meaning: meaning.into(),
    }
}

/// The result of `work`, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}
