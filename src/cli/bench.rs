//! `bench`: the figures that the docs quote, each measured in one run with its baseline.

use std::hint::black_box;
use std::time::Instant;

use serde_json::{Map, Value, json};

use super::{Failure, Reply, campaign, maze_chase, report, section, tell, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Measure the rules; needs no display
    #[command(after_help = "Example:\n  labyrinth bench rules --only recordings --json")]
    Rules {
        /// Measure only these parts
        #[arg(long, value_enum, value_delimiter = ',')]
        only: Vec<Part>,
    },
    /// Time the frames of every area against an empty window
    #[command(after_help = "Example:\n  xvfb-run labyrinth bench frames --json")]
    Frames(super::window::FramesArgs),
    /// Measure the window's memory through an hour of endless play, sped up
    #[command(after_help = "Example:\n  xvfb-run labyrinth bench endless --json")]
    Endless(super::window::Options),
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Part {
    // First, since memory that another part had freed would hide its growth.
    Endless,
    Terminals,
    Sections,
    MazeChase,
    Recordings,
    Report,
}

/// One measured number. `name` is its key under `ratios`, and ends in its unit if it has one.
pub struct Figure {
    pub name: &'static str,
    pub value: f64,
    /// What was measured, against which baseline, and the target.
    pub meaning: String,
}

pub fn figure(name: &'static str, value: f64, meaning: impl Into<String>) -> Figure {
    Figure {
        name,
        value,
        meaning: meaning.into(),
    }
}

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

pub fn run(command: &Command) -> Result<Reply, Failure> {
    match command {
        Command::Rules { only } => rules(only),
        Command::Frames(args) => super::window::bench_frames(args),
        Command::Endless(options) => super::window::bench_endless(*options),
    }
}

fn rules(only: &[Part]) -> Result<Reply, Failure> {
    let parts = match only {
        [] => <Part as clap::ValueEnum>::value_variants(),
        some => some,
    };
    let mut figures = Vec::new();
    for part in parts {
        tell(format_args!("Measuring {part:?}..."));
        figures.extend(match part {
            Part::Endless => campaign::endurance::bench()?,
            Part::Terminals => terminal::bench()?,
            Part::Sections => section::bench()?,
            Part::MazeChase => maze_chase::bench()?,
            Part::Recordings => campaign::bench()?,
            Part::Report => report::bench()?,
        });
    }
    Ok(reply(&figures))
}

/// Lays out figures as a table, and as `ratios` in JSON.
pub fn reply(figures: &[Figure]) -> Reply {
    let ratios: Map<String, Value> = figures
        .iter()
        .map(|figure| (figure.name.to_owned(), figure.value.into()))
        .collect();
    let width = figures.iter().map(|f| f.name.len()).max().unwrap_or(0);
    let lines: Vec<String> = figures
        .iter()
        .map(|f| format!("{:width$}  {:>10.3}  {}", f.name, f.value, f.meaning))
        .collect();
    Reply::new(json!({ "ratios": ratios }), lines.join("\n"))
}
