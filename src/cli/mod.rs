//! The command line: a file per command, and what the commands share.

mod autoplay;
mod bench;
mod book;
mod campaign;
mod check;
mod completions;
mod court;
mod document;
mod draw;
mod failure;
mod generate;
#[cfg(test)]
mod help_tests;
mod info;
mod names;
mod output;
mod playable;
mod replay;
mod reply;
mod report;
pub(crate) mod section;
mod soundtrack;
mod study;
mod terminal;
#[cfg_attr(not(feature = "window"), path = "windowless.rs")]
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use labyrinth_rules::kind::Kind;

use crate::stderr::tell;
pub use document::Document;
pub use failure::Failure;
use output::Overwrite;
use playable::PlayableArgs;
pub use playable::campaign_of;
use reply::Reply;
pub use section::section_svg;

/// A first-person puzzle game of brass terminals, rolling balls and clues to remember.
///
/// With no command, it opens the title screen.
#[derive(Parser)]
#[command(
    name = "labyrinth",
    version,
    after_help = "Examples:\n  labyrinth\n  labyrinth generate terminal --rings 5 --seed 1 -o my.ron\n  \
                  labyrinth check my.ron\n\nEach command's own --help has examples too."
)]
struct Cli {
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    json: bool,

    #[command(flatten)]
    title_screen: window::Options,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Window(window::Command),
    /// Print facts about a terminal, section, court or campaign
    Info(info::Args),
    /// Prove everything that can be proved about content
    Check(check::Args),
    /// Make a terminal, section, court or campaign from a seed
    #[command(
        subcommand,
        after_help = "Example:\n  labyrinth generate section --mode quest --seed 7 -o quest.ron"
    )]
    Generate(generate::Command),
    /// Draw a terminal, section, court or clue as SVG or PNG
    Draw(draw::Args),
    #[command(flatten)]
    Terminal(terminal::Command),
    #[command(flatten)]
    Section(section::Command),
    /// Have a bot play to the end
    Autoplay(autoplay::Args),
    /// Watch, describe or verify a recording
    Replay(replay::Args),
    /// Turn recordings into a playtest report, or into a study's verdict
    Report(report::Args),
    /// Prepare an experiment on Hold, on the clue's timer, or on the clues themselves
    Study(study::Args),
    /// Write each piece of the music as a WAV file
    Soundtrack(soundtrack::Args),
    /// Measure speed and memory
    #[command(subcommand, after_help = "Example:\n  labyrinth bench rules")]
    Bench(bench::Command),
    /// Print completions for a shell
    Completions(completions::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match run(cli.command, cli.title_screen, cli.json) {
        Ok(reply) => reply.print(cli.json),
        Err(failure) => failure.print(cli.json),
    }
}

fn run(
    command: Option<Command>,
    title_screen: window::Options,
    as_json: bool,
) -> Result<Reply, Failure> {
    match command {
        None => window::title_screen(title_screen),
        Some(Command::Window(command)) => window::run(&command),
        Some(Command::Info(args)) => info::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Generate(command)) => generate::run(&command),
        Some(Command::Draw(args)) => draw::run(&args),
        Some(Command::Terminal(command)) => terminal::run(&command),
        Some(Command::Section(command)) => section::run(&command),
        Some(Command::Autoplay(args)) => autoplay::run(&args),
        Some(Command::Replay(args)) => replay::run(&args, as_json),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Study(args)) => study::run(&args),
        Some(Command::Soundtrack(args)) => soundtrack::run(&args),
        Some(Command::Bench(command)) => bench::run(&command),
        Some(Command::Completions(args)) => Ok(completions::run(&args)),
    }
}
