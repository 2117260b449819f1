//! The commands that open a window.

mod edit;
mod frames;
mod play;
mod screenshots;

use std::path::Path;

use bevy::app::App;
use labyrinth_rules::{bot::Bot, recording::Recording, run::Event};

use super::{Failure, Reply};
pub(super) use crate::game::Options;
use crate::{
    game::{
        self, User,
        play::{Driver, Live},
        viewer::{self, Spoilers},
        window::WindowError,
    },
    opening::Playable,
    store::Session,
};
pub use frames::{Args as FramesArgs, run as bench_frames};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play the campaign, a puzzle of the book, the endless labyrinth, a file, or a generated section
    #[command(
        after_help = "Examples:\n  labyrinth play\n  labyrinth play my-maze.ron\n  labyrinth play --mode quest --seed 7\n  labyrinth play --puzzle 3.2\n  labyrinth play --endless --seed 7"
    )]
    Play(play::Args),
    /// Draw a terminal, section or campaign, play it at once, and see whether it is fair
    #[command(after_help = "Examples:\n  labyrinth edit\n  labyrinth edit my-maze.ron")]
    Edit(edit::Args),
    /// Take a picture of each terminal phase, area and menu
    #[command(
        after_help = "Example:\n  labyrinth screenshots --quality high --only terminal -o shots"
    )]
    Screenshots(screenshots::Args),
}

pub fn run(command: &Command) -> Result<Reply, Failure> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Edit(args) => edit::run(args),
        Command::Screenshots(args) => screenshots::run(args),
    }
}

/// The game with its editor.
fn app(options: game::Options, user: User) -> Result<App, WindowError> {
    let mut app = game::app(options, user)?;
    app.add_plugins(crate::editor::plugin);
    Ok(app)
}

pub fn bench_endless(options: game::Options) -> Result<Reply, Failure> {
    let app = app(options.for_benchmarks(), User::Script)?;
    Ok(super::bench::reply(
        &crate::bench::window::endless::figures(app)?,
    ))
}

pub fn title_screen(options: game::Options) -> Result<Reply, Failure> {
    game::run(app(options, User::Player)?, game::ui::show_title)?;
    Ok(Reply::text(""))
}

/// Plays or watches what `labyrinth FILE` names.
pub fn open(options: game::Options, playable: Playable) -> Result<Reply, Failure> {
    game::run(app(options, User::Player)?, |world| {
        game::ui::begin(world, playable)
    })?;
    Ok(Reply::text(""))
}

/// Shows a bot playing. Gives back its session, the bot, all that happened, and whether it reached the end.
pub fn watch_bot(
    options: game::Options,
    begin: impl FnOnce() -> Result<(Session, Bot), Failure>,
) -> Result<(Session, Bot, Vec<Event>, bool), Failure> {
    let app = app(options, User::Player)?;
    let (session, bot) = begin()?;
    let live = Live::new(session).driven_by(Driver::Bot(Box::new(bot)));
    let Some((
        Live {
            session,
            driver: Driver::Bot(bot),
            ..
        },
        events,
    )) = game::automation::autoplay::watch(app, live)?
    else {
        return Err(Failure::Usage(
            "the bot's run was left from the pause menu".into(),
        ));
    };
    let finished = bot.finished(session.run()) == Some(true);
    Ok((session, *bot, events, finished))
}

pub fn watch_recording(
    options: game::Options,
    path: &Path,
    recording: Recording,
    at: Option<labyrinth_terminals::Ticks>,
) -> Result<Reply, Failure> {
    let mut app = app(options, User::Player)?;
    viewer::watch(app.world_mut(), recording, Spoilers::Shown)
        .map_err(|cause| Failure::file(path, cause))?;
    if let Some(tick) = at {
        app.world_mut().resource_mut::<viewer::Viewer>().seek(tick);
    }
    game::window::run(app)?;
    Ok(Reply::text(""))
}

impl From<WindowError> for Failure {
    fn from(cause: WindowError) -> Self {
        Self::NoDisplay(cause.to_string())
    }
}
