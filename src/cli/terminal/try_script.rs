//! `try`: plays a lever script.

use std::fmt::Write;
use std::path::PathBuf;

use labyrinth_terminals::fairness::{self, Played};
use labyrinth_terminals::{Cell, Maze, Script};
use serde_json::json;

use super::{open, tidy};
use crate::cli::{Failure, Overwrite, Reply, output::TRACE_HEADING};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  labyrinth try maze.ron --lever \"R2.5 L1 W0.25\" --trace ball.csv"
)]
pub struct Args {
    /// A terminal, or a shared puzzle's code
    file: PathBuf,

    /// Words such as "R2.5 L1 W0.25": right, left or wait for that many seconds, from the drop
    #[arg(long, value_name = "SCRIPT")]
    lever: String,

    /// Write the ball's place and the panel's turn at every tick
    #[arg(long, value_name = "CSV")]
    trace: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let script = args.lever.parse::<Script>().map_err(Failure::usage)?;
    let maze = open(&args.file)?;
    let output = args
        .trace
        .as_deref()
        .map(|path| args.overwrite.trace(path))
        .transpose()?;
    let played = fairness::play(&maze, &script);
    if let Some(output) = output {
        output.write(trace(&maze, &played))?;
    }
    let seconds = played.time.rounded_seconds();
    let ending = played.outcome.describe();
    let cell = played
        .path()
        .last()
        .and_then(|at| Cell::containing(at, maze.rings()));
    let place = cell.map(|cell| format!(", at {cell}")).unwrap_or_default();
    let json = json!({ "outcome": played.outcome, "seconds": seconds });
    Ok(Reply::new(
        json,
        format!("{ending} after {seconds:.2} s{place}."),
    ))
}

fn trace(maze: &Maze, played: &Played) -> String {
    let mut csv = format!("{TRACE_HEADING}\n");
    for (tick, (view, [x, y])) in played.views.iter().zip(played.path()).enumerate() {
        let turn_rad = view.panel_angle_rad - maze.start_angle_rad();
        let _ = writeln!(
            csv,
            "{tick},{:.5},{:.5},{:.5}",
            tidy(x),
            tidy(y),
            tidy(turn_rad)
        );
    }
    csv
}
