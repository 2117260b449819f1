//! `edit`: opens the window on the editor.

use std::path::PathBuf;

use crate::cli::{Failure, Reply};
use crate::editor::{self, project::Project};
use crate::game::{self, User};

#[derive(clap::Args)]
pub struct Args {
    /// A terminal, section or campaign, or a py_maze maze [default: ask what to make]
    file: Option<PathBuf>,

    #[command(flatten)]
    window: game::Options,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let project = args.file.as_deref().map(Project::open).transpose()?;
    game::run(super::app(args.window, User::Player)?, |world| {
        editor::open(world, project)
    });
    Ok(Reply::text(""))
}
