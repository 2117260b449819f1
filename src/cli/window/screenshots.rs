//! `screenshots`: pictures of named moments.

use std::path::PathBuf;

use serde_json::json;

use crate::{
    cli::{Failure, Overwrite, PlayableArgs, Reply},
    game::{
        self, User,
        automation::screenshots::{ScreenshotError, Subjects, shoot},
    },
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    content: PlayableArgs,

    /// The folder for the pictures
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Take only the pictures whose names contain one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    only: Vec<String>,

    /// Take twelve pictures a second of the first terminal being solved, and no others
    #[arg(long, conflicts_with = "only")]
    film: bool,

    /// Take only the views that the campaign's courts list, which is quicker
    #[arg(long, conflicts_with = "film")]
    vistas: bool,

    #[command(flatten)]
    window: game::Options,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let (campaign, start) = args.content.open()?;
    args.overwrite.folder_of_pictures(&args.output)?;
    let app = super::app(args.window, User::Script)?;
    let subjects = match args.film {
        true => Subjects::Film,
        false if args.vistas => Subjects::Vistas(args.only.clone()),
        false => Subjects::Stills(args.only.clone()),
    };
    let files =
        shoot(app, campaign, start, args.output.clone(), subjects).map_err(
            |error| match &error {
                ScreenshotError::Window(cause) => cause.clone().into(),
                ScreenshotError::Unwritten { path, .. } => Failure::file(path, &error),
            },
        )?;
    Ok(Reply::new(
        json!({ "files": files }),
        format!("{} pictures are in {}", files.len(), args.output.display()),
    ))
}
