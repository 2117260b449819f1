//! `share`: turns a terminal, and an attempt at it, into a code or a link.

use std::path::PathBuf;

use labyrinth_research::study::SiteAddress;
use labyrinth_rules::book::{LONGEST_GHOST, Page, Progress, Puzzle, Win};
use labyrinth_rules::share::{CodeError, Rival, Shared};
use labyrinth_terminals::{Outcome, Script, TerminalSpec, fairness};
use serde_json::json;

use super::{Document, Failure, Kind, Reply, book, tell};
use crate::content;
use crate::store::Home;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  labyrinth share maze.ron --lever \"R2.5 L1 W0.25\"\n  \
                  labyrinth share --puzzle 3.2 --url https://example.org/labyrinth/"
)]
pub struct Args {
    /// A terminal, or another code
    #[arg(required_unless_present = "puzzle")]
    file: Option<PathBuf>,

    /// A puzzle of the book, such as 3.2
    #[arg(long, value_name = "CHAPTER.NUMBER", conflicts_with = "file")]
    puzzle: Option<Page>,

    /// A lever script that wins, for the ghost [default: your best attempt, if the maze is one of the book's]
    #[arg(long, value_name = "SCRIPT")]
    lever: Option<String>,

    /// The address of a site with the browser build, to make a link
    #[arg(long, value_name = "ADDRESS")]
    url: Option<SiteAddress>,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let (spec, came_with) = match &args.file {
        Some(path) => {
            let document = Document::open_as(path, Kind::Terminal)?;
            let ghost = (document.shared.as_ref()).and_then(|shared| shared.rival().win().cloned());
            (TerminalSpec::read(&document.source)?.0, ghost)
        }
        None => (
            book::puzzle(args.puzzle.unwrap_or_default())?.spec.clone(),
            None,
        ),
    };
    let refused = |cause: CodeError| Failure::file(&args.file.clone().unwrap_or_default(), cause);
    let alone = Shared::new(spec.clone(), None).map_err(refused)?;
    let attempt = match &args.lever {
        Some(script) => Some(win_by(script, alone.puzzle())?),
        None => came_with.or_else(|| best_at(alone.puzzle())),
    };
    let shared = Shared::new(spec, attempt.as_ref()).map_err(refused)?;
    let ghost_s = shared.rival().win().map(|win| win.time().rounded_seconds());
    match shared.rival() {
        Rival::Proved(win) => tell(format_args!(
            "The ghost takes {:.2} s.",
            win.time().seconds()
        )),
        Rival::Absent => tell("The code has no ghost; --lever gives it one."),
        Rival::Unproved => {
            tell("The code has no ghost, since your best attempt needs more than the usual time.")
        }
    }
    let code = shared.write(None).map_err(refused)?;
    let site = (args.url.as_ref().map(SiteAddress::as_str)).or(content::SITE);
    let link = site
        .map(|site| shared.write(Some(site)))
        .transpose()
        .map_err(refused)?;
    let json = json!({ "code": code, "link": link, "ghost_s": ghost_s });
    Ok(Reply::new(json, link.unwrap_or(code)))
}

fn win_by(typed: &str, puzzle: &Puzzle) -> Result<Win, Failure> {
    let script = (typed.parse::<Script>()).map_err(Failure::usage)?;
    Win::by_playing(&puzzle.maze, script.levers()).ok_or_else(|| {
        let played = fairness::play(&puzzle.maze, &script);
        let (ending, seconds) = (played.outcome.describe(), played.time.seconds());
        let rule = match played.outcome {
            Outcome::Solved => format!("a ghost may take at most {} s", LONGEST_GHOST.seconds()),
            _ => "a ghost must win".to_owned(),
        };
        Failure::Usage(format!(
            "{rule}, and this is how the lever script ends: {ending} after {seconds:.2} s"
        ))
    })
}

fn best_at(puzzle: &Puzzle) -> Option<Win> {
    let progress = Home::find().read::<Progress>();
    let progress = progress.map_err(|why| tell(format_args!("warning: {why}")));
    progress.ok()?.best(puzzle).cloned()
}
