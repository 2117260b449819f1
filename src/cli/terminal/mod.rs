//! The commands that work on a terminal.

mod bars;
mod generate;
mod search;
mod try_script;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use labyrinth_terminals::fairness::{self, Cancelled, Verdict};
use labyrinth_terminals::{Drawing, Maze, Medals, TerminalSpec, Wall};
use serde_json::json;

pub use bars::watched;
pub use generate::{GenerateArgs, generate};

use super::check::Findings;
use super::{Document, Failure, Kind, Reply, tell};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a lever script on a terminal until the attempt ends
    Try(try_script::Args),
    /// Find a lever script that solves a terminal
    #[command(after_help = "Example:\n  labyrinth solve maze.ron")]
    Solve {
        /// A terminal
        file: PathBuf,
    },
    /// Search a terminal for shortcuts: holding, pulsing, wiggling, drifting and mashing
    #[command(after_help = "Example:\n  labyrinth cheese maze.ron")]
    Cheese {
        /// A terminal
        file: PathBuf,
    },
    /// Measure how a careful and a heedless player fare, with human reflexes
    #[command(after_help = "Example:\n  labyrinth slack maze.ron")]
    Slack {
        /// A terminal
        file: PathBuf,
    },
}

pub fn run(command: &Command) -> Result<Reply, Failure> {
    match command {
        Command::Try(args) => try_script::run(args),
        Command::Solve { file } => search::solve(&open(file)?),
        Command::Cheese { file } => search::cheese(&open(file)?),
        Command::Slack { file } => search::slack(&open(file)?),
    }
}

fn open(path: &Path) -> Result<Maze, Failure> {
    let document = Document::open_as(path, Kind::Terminal)?;
    Ok(TerminalSpec::read(&document.source)?.1)
}

/// A length in ring widths or an angle, without the digits that single precision only invents.
fn tidy(value: f32) -> f64 {
    (f64::from(value) * 1e5).round() / 1e5 + 0.0
}

pub fn info(document: &Document) -> Result<Reply, Failure> {
    let (spec, maze) = TerminalSpec::read(&document.source)?;
    let survey = maze.survey();
    let walls: Vec<_> = maze
        .walls()
        .into_iter()
        .flat_map(Wall::segments)
        .map(|s| s.map(tidy))
        .collect();
    let time_limit_s = maze.time_limit().rounded_seconds();
    let clue_time_s = maze.clue_time().rounded_seconds();
    let mut json = json!({
        "kind": "terminal",
        "name": spec.name,
        "rings": maze.rings(),
        "time_limit_s": time_limit_s,
        "clue_time_s": clue_time_s,
        "start_angle_deg": tidy(spec.start_angle_deg),
        "route_cells": survey.route.len(),
        "unreachable_cells": survey.unreachable.len(),
        "hazards": maze.hazard_kinds(),
        "teaching": spec.teaching.is_some(),
        "idea": spec.idea,
        "solution": spec.solution,
        "medals_s": spec.medals_s.map(|medals| [medals.gold, medals.silver, medals.bronze].map(tidy)),
        "walls": walls,
    });

    let mut text = format!(
        "{}: a terminal of {} rings\n",
        title(&spec, document),
        maze.rings()
    );
    let _ = writeln!(
        text,
        "time limit   {time_limit_s} s\nclue time    {clue_time_s} s"
    );
    let inward = survey
        .route
        .array_windows()
        .filter(|[from, to]| to.ring < from.ring)
        .count();
    let _ = match survey.route.len() {
        0 => writeln!(text, "route        none"),
        cells => writeln!(
            text,
            "route        {cells} cells, with {inward} of its moves inward"
        ),
    };
    if !survey.unreachable.is_empty() {
        let _ = writeln!(text, "walled off   {} cells", survey.unreachable.len());
    }
    for hazard in maze.hazards() {
        let _ = writeln!(text, "{:12} {}", hazard.kind().name(), hazard.cell());
    }
    if let Some(idea) = &spec.idea {
        let _ = writeln!(text, "idea         {idea}");
    }
    if let Some(Medals {
        gold,
        silver,
        bronze,
    }) = spec.medals_s
    {
        let _ = writeln!(
            text,
            "medals       gold {gold} s, silver {silver} s, bronze {bronze} s"
        );
    }
    if let Some(why) = &spec.teaching {
        let _ = writeln!(text, "teaching     {why}");
    }
    if let Some(shared) = &document.shared {
        let ghost_s = shared.rival().win().map(|win| win.time().rounded_seconds());
        json["ghost_s"] = ghost_s.into();
        let _ = match ghost_s {
            Some(seconds) => writeln!(text, "ghost        {seconds} s, proved by playing it again"),
            None => writeln!(text, "ghost        none"),
        };
    }
    Ok(Reply::new(json, text))
}

fn title(spec: &TerminalSpec, document: &Document) -> String {
    match document.path.file_name() {
        Some(file) if spec.name.is_empty() => file.display().to_string(),
        _ => spec.name.clone(),
    }
}

pub fn check(document: &Document) -> Result<Findings, Failure> {
    let source = &document.source;
    let (spec, maze) = TerminalSpec::read(source)?;
    let verdict = watched(source.name(), |progress| {
        fairness::check(&spec, &maze, progress)
    })?;
    let illegible_name =
        labyrinth_rules::campaign::illegible(labyrinth_text::path!["name"], &spec.name);
    Ok(Findings {
        notes: notes(source.name(), &maze, &verdict),
        errors: source.locate(verdict.errors),
        warnings: source.locate(verdict.warnings.into_iter().chain(illegible_name)),
    })
}

/// What was measured, and under it whether each hazard matters.
pub fn notes(heading: &str, maze: &Maze, verdict: &Verdict) -> Vec<String> {
    let roles = maze.hazards().iter().zip(&verdict.roles);
    let roles = roles
        .map(|(hazard, role)| format!("    the {} at {} {role}", hazard.kind(), hazard.cell()));
    std::iter::once(format!("{heading}: {}", verdict.summary()))
        .chain(roles)
        .collect()
}

/// Returns the picture as SVG.
pub fn draw(document: &Document, solution: bool) -> Result<String, Failure> {
    let (spec, maze) = TerminalSpec::read(&document.source)?;
    let survey = solution.then(|| maze.survey());
    let (mut played, mut losses) = (None, Vec::new());
    if solution {
        let (exact, slack) = watched("", |progress| {
            let exact = fairness::solve(&maze, progress)?;
            let slack = fairness::slack(&maze, exact.as_ref().ok(), progress)?;
            Ok::<_, Cancelled>((exact, slack))
        })?;
        losses = slack.careful.losses();
        match slack.plan.map_or(exact.map(|solution| solution.script), Ok) {
            Ok(script) => played = Some(fairness::play(&maze, &script)),
            Err(stuck) => tell(format_args!("The ball's path is left out; {stuck}.")),
        }
    }
    let title = &title(&spec, document);
    Ok(Drawing {
        maze: &maze,
        title,
        survey: survey.as_ref(),
        played: played.as_ref(),
        losses: &losses,
    }
    .to_string())
}
