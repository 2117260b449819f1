//! `play`: opens the window on a new run.

use std::path::Path;

use labyrinth_rules::book::Page;
use labyrinth_rules::share::{self, Shared};
use labyrinth_text::Diagnostic;

use crate::{
    cli::{Failure, PlayableArgs, Reply, book, study},
    editor::{self, follow::Follower},
    game::{
        self, User,
        play::{self, Files, FirstArea, Live},
    },
    opening::{self, Playable},
    store::{self, Session},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    content: PlayableArgs,

    /// Take part in the study that FILE holds, with the code that you were given
    #[arg(long, value_name = "CODE", requires = "file", conflicts_with_all = ["area", "seed", "mode"])]
    study: Option<String>,

    /// Play the labyrinth that has no end. The same --seed gives the same one
    #[arg(long, conflicts_with_all = ["file", "study"])]
    endless: bool,

    /// Play one puzzle of the book, such as 3.2 for the second of chapter 3, locked or not
    #[arg(long, value_name = "CHAPTER.NUMBER", conflicts_with_all = ["file", "study", "endless", "area", "seed", "mode"])]
    puzzle: Option<Page>,

    #[command(flatten)]
    window: game::Options,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    if let (Some(file), Some(code)) = (&args.content.file, &args.study) {
        let seat = study::seat(file, code)?;
        let app = super::app(args.window, User::Player)?;
        let session = Session::take_seat(app.world().resource::<Files>(), seat)
            .map_err(|why| Failure::file(file, why))?;
        game::run(app, |world| play::begin(world, Live::new(session)))?;
    } else if let Some(page) = args.puzzle {
        book::puzzle(page)?;
        game::run(super::app(args.window, User::Player)?, move |world| {
            play::begin_page(world, page)
        })?;
    } else if args.endless {
        // The area is made while the window opens.
        let first = FirstArea::order(args.content.round()?);
        game::run(super::app(args.window, User::Player)?, |world| {
            game::ui::await_first_area(world, first)
        })?;
    } else if let Some(shared) = shared_puzzle(&args.content)? {
        return super::open(args.window, Playable::Shared(Box::new(shared)));
    } else {
        // Watched from before it is read, so that no change can slip between.
        let follower = follower_of(&args.content);
        let (campaign, start) = args.content.open()?;
        game::run(super::app(args.window, User::Player)?, move |world| {
            play::begin_fresh(world, campaign, start);
            if let Some(follower) = follower {
                editor::follow_file(world, follower);
            }
        })?;
    }
    Ok(Reply::text(""))
}

/// The puzzle, if FILE is a code or a file that holds one. A pipe is not looked into, since it can be read only once.
fn shared_puzzle(content: &PlayableArgs) -> Result<Option<Shared>, Failure> {
    let may_be_code = |path: &&Path| store::is_file(path) || opening::code_typed_as(path).is_some();
    let source = (content.file.as_deref().filter(may_be_code)).map(opening::source_of);
    let code = source
        .transpose()?
        .filter(|source| share::is_code(source.text()));
    Ok(code.as_ref().map(opening::shared_in).transpose()?)
}

/// `None` unless a plain file is being played.
fn follower_of(content: &PlayableArgs) -> Option<Follower> {
    let path = content.file.clone().filter(|path| store::is_file(path))?;
    let name = path.display().to_string();
    // The area that the run began in need not last.
    let content = PlayableArgs {
        area: None,
        ..content.clone()
    };
    Some(Follower::new(path, move || match content.open() {
        Ok((campaign, _)) => Ok(campaign),
        Err(Failure::Refused(errors)) => Err(errors),
        Err(Failure::Usage(cause) | Failure::NoDisplay(cause)) => {
            Err(vec![Diagnostic::about_file(&name, cause)])
        }
    }))
}
