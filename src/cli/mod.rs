//! The command line: a file per command, and what the commands share.

mod autoplay;
mod bench;
mod book;
mod campaign;
mod check;
mod completions;
mod console;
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
mod serve;
mod share;
mod soundtrack;
mod study;
mod terminal;
#[cfg_attr(not(feature = "window"), path = "windowless.rs")]
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use labyrinth_rules::kind::Kind;

use crate::stderr::tell;
use crate::{opening, store};
pub use document::Document;
pub use failure::Failure;
use output::Overwrite;
use playable::PlayableArgs;
pub use playable::campaign_of;
use reply::Reply;
pub use section::section_svg;

/// A first-person puzzle game of brass terminals, rolling balls and clues to remember.
///
/// With no command, it opens the title screen, or plays or watches FILE.
#[derive(Parser)]
#[command(
    name = "labyrinth",
    version,
    after_help = "Examples:\n  labyrinth\n  labyrinth my.ron\n  labyrinth generate terminal --rings 5 --seed 1 -o my.ron\n  \
                  labyrinth check my.ron\n\nEach command's own --help has examples too."
)]
struct Cli {
    /// A terminal, section, court, campaign, study or recording, or a shared puzzle's code or link
    #[arg(value_parser = PathBufValueParser::new().try_map(not_a_mistyped_command))]
    file: Option<PathBuf>,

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
    /// Turn a terminal and a winning attempt into a code or a link, for a friend to race
    Share(share::Args),
    /// Have a bot play to the end
    Autoplay(autoplay::Args),
    /// Watch, describe or verify a recording
    Replay(replay::Args),
    /// Turn recordings into a playtest report, or into a study's verdict
    Report(report::Args),
    /// Prepare an experiment on Hold, on the clue's timer, or on the clues themselves
    Study(study::Args),
    /// Serve a site, or a study whose recordings then come back by themselves
    Serve(serve::Args),
    /// Write each piece of the music as a WAV file
    Soundtrack(soundtrack::Args),
    /// Measure speed and memory
    #[command(subcommand, after_help = "Example:\n  labyrinth bench rules")]
    Bench(bench::Command),
    /// Print completions for a shell
    Completions(completions::Args),
}

#[derive(Debug, thiserror::Error)]
#[error("there is no such command or file{}", .0.as_ref().map_or_else(String::new, |likely| format!("; did you mean `{likely}`?")))]
struct NoSuchCommand(Option<String>);

/// A plain word that names no file was meant as a command.
fn not_a_mistyped_command(path: PathBuf) -> Result<PathBuf, NoSuchCommand> {
    let word = path.to_string_lossy();
    if word.contains(['.', '/', '\\'])
        || store::is_file(&path)
        || opening::code_typed_as(&path).is_some()
    {
        return Ok(path);
    }
    let cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    Err(NoSuchCommand(
        labyrinth_text::did_you_mean(&word, names).map(str::to_owned),
    ))
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    console::attach();
    let cli = Cli::parse();
    let as_json = cli.json;
    match run(cli) {
        Ok(reply) => reply.print(as_json),
        Err(failure) => failure.print(as_json),
    }
}

fn run(cli: Cli) -> Result<Reply, Failure> {
    let as_json = cli.json;
    match cli.command {
        None => match &cli.file {
            Some(file) => window::open(cli.title_screen, opening::Playable::open(file)?),
            None => window::title_screen(cli.title_screen),
        },
        Some(_) if cli.file.is_some() => Err(Failure::Usage(
            "write the command first and the file after it, as in `labyrinth check my.ron`".into(),
        )),
        Some(Command::Window(command)) => window::run(&command),
        Some(Command::Info(args)) => info::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Generate(command)) => generate::run(&command),
        Some(Command::Draw(args)) => draw::run(&args),
        Some(Command::Terminal(command)) => terminal::run(&command),
        Some(Command::Section(command)) => section::run(&command),
        Some(Command::Share(args)) => share::run(&args),
        Some(Command::Autoplay(args)) => autoplay::run(&args),
        Some(Command::Replay(args)) => replay::run(&args, as_json),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Study(args)) => study::run(&args),
        Some(Command::Serve(args)) => serve::run(&args, as_json),
        Some(Command::Soundtrack(args)) => soundtrack::run(&args),
        Some(Command::Bench(command)) => bench::run(&command),
        Some(Command::Completions(args)) => Ok(completions::run(&args)),
    }
}
