//! `edit`: opens the window on the editor.

use std::path::PathBuf;

use labyrinth_editing::project::Project;

use crate::cli::{Failure, Reply};
use crate::editor::{self, RealDisk};
use crate::game::{self, User};

#[derive(clap::Args)]
pub struct Args {
    /// A terminal, section, court or campaign, or a py_maze maze [default: ask what to make]
    file: Option<PathBuf>,

    #[command(flatten)]
    window: game::Options,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let open = |path| Project::open(&RealDisk, path);
    let project = args.file.as_deref().map(open).transpose()?;
    game::run(super::app(args.window, User::Player)?, |world| {
        editor::open(world, project)
    })?;
    Ok(Reply::text(""))
}
