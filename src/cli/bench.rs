//! `bench`: the figures that the docs quote, each measured in one run with its baseline.

use serde_json::{Map, Value, json};

use super::{Failure, Reply, report, tell};
use crate::bench::{BenchError, Figure, Part};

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
        figures.extend(part.figures(|recordings, output| {
            let (recordings, output) = (vec![recordings.into()], output.into());
            report::run(&report::Args {
                recordings,
                output,
                exclude: Vec::new(),
                overwrite: Default::default(),
            })
            .map(drop)
        })?);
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

impl From<BenchError> for Failure {
    fn from(error: BenchError) -> Self {
        match error {
            #[cfg(feature = "window")]
            BenchError::Window(error) => error.into(),
            error => Self::Usage(error.to_string()),
        }
    }
}
