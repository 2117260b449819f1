//! `info`: facts about content, at once and with no search.

use std::path::PathBuf;

use super::{Document, Failure, Kind, Reply, campaign, court, section, terminal};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  labyrinth info maze.ron --json")]
pub struct Args {
    /// A terminal, section, court or campaign, or a shared puzzle's code [default: the built-in campaign]
    file: Option<PathBuf>,

    #[command(flatten)]
    section: section::InfoArgs,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let Some(path) = &args.file else {
        return match args.section.any_given() {
            true => section::info(None, &args.section),
            false => campaign::info(None),
        };
    };
    let document = Document::open(path)?;
    match document.kind {
        Kind::Terminal => terminal::info(&document),
        Kind::Section => section::info(Some(&document), &args.section),
        Kind::Court => court::info(&document),
        Kind::Campaign => campaign::info(Some(&document)),
    }
}
