//! `screenshots`: pictures of named moments.

use std::path::PathBuf;

use serde_json::json;

use crate::{
    cli::{Failure, PlayableArgs, Reply},
    game::{
        self, User,
        automation::screenshots::{Album, Brief, shoot},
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

    #[command(flatten)]
    window: game::Options,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let (campaign, start) = args.content.open()?;
    let mut app = super::app(args.window, User::Script)?;
    std::fs::create_dir_all(&args.output)
        .map_err(|error| Failure::file(&args.output, format_args!("cannot be made: {error}")))?;
    let album = Album::default();
    shoot(
        &mut app,
        campaign,
        start,
        args.output.clone(),
        if args.film {
            Brief::Film
        } else {
            Brief::Stills(args.only.clone())
        },
        album.clone(),
    );
    app.run();

    let taken = album
        .lock()
        .map(|mut album| std::mem::take(&mut *album))
        .unwrap_or_default();
    let files = taken.into_iter().collect::<Result<Vec<_>, _>>();
    let files = files.map_err(|(path, cause)| {
        Failure::file(&path, format_args!("cannot be written: {cause}"))
    })?;
    Ok(Reply::new(
        json!({ "files": files }),
        format!("{} pictures are in {}", files.len(), args.output.display()),
    ))
}
