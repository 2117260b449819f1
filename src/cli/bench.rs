//! `bench`: the figures that the docs quote, each measured in one run with its baseline.

use serde_json::{Map, Value, json};

use super::reply::tell;
use super::{Failure, Reply, campaign, maze_chase, report, section, terminal};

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

/// Starts the peak afresh, so that earlier benchmarks do not count.
pub fn restart_peak_memory() {
    let _ = std::fs::write("/proc/self/clear_refs", "5");
}

/// The process's peak resident memory. Only Linux tells.
pub fn peak_memory_mb() -> Option<f64> {
    status_mb("VmHWM:")
}

/// Its resident memory now.
pub fn memory_mb() -> Option<f64> {
    status_mb("VmRSS:")
}

fn status_mb(field: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(kilobytes.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// The processor time that this process has used. Only Linux tells, in hundredths of a second.
pub fn processor_seconds() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: Option<f64> = user_and_system.map(|field| field.parse::<f64>().ok()).sum();
    Some(ticks? / 100.0)
}
