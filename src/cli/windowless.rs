//! Stands in for the window's commands in a build that has no window.

use std::path::Path;

use labyrinth_rules::{bot::Bot, recording::Recording, run::Event};

use labyrinth_terminals::Ticks;

use super::{Failure, Reply};
use crate::opening::Playable;
use crate::store::Session;

#[derive(clap::Subcommand)]
pub enum Command {}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Options {}

pub type FramesArgs = Options;

fn absent<T>() -> Result<T, Failure> {
    Err(Failure::NoDisplay(
        "This build has no window, because it was made without the `window` feature.".into(),
    ))
}

pub fn run(command: &Command) -> Result<Reply, Failure> {
    match *command {}
}

pub fn title_screen(_: Options) -> Result<Reply, Failure> {
    absent()
}

pub fn open(_: Options, _: Playable) -> Result<Reply, Failure> {
    absent()
}

pub fn bench_frames(_: &FramesArgs) -> Result<Reply, Failure> {
    absent()
}

pub fn bench_endless(_: Options) -> Result<Reply, Failure> {
    absent()
}

pub fn watch_bot(
    _: Options,
    _: impl FnOnce() -> Result<(Session, Bot), Failure>,
) -> Result<(Session, Bot, Vec<Event>, bool), Failure> {
    absent()
}

pub fn watch_recording(
    _: Options,
    _: &Path,
    _: Recording,
    _: Option<Ticks>,
) -> Result<Reply, Failure> {
    absent()
}
