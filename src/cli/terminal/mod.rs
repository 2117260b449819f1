//! The commands that work on a terminal.

use std::path::PathBuf;

use super::bench::Figure;
use super::check::Findings;
use super::{Document, Failure, Reply};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find a lever script that solves a terminal
    Solve { file: PathBuf },
}

#[derive(clap::Args)]
pub struct GenerateArgs {}

pub fn run(_command: &Command) -> Result<Reply, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn generate(_args: &GenerateArgs) -> Result<Reply, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn info(_document: &Document) -> Result<Reply, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn check(_document: &Document) -> Result<Findings, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

/// Returns the picture as SVG.
pub fn draw(_document: &Document, _solution: bool) -> Result<String, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn bench() -> Result<Vec<Figure>, Failure> {
    Ok(Vec::new())
}
