//! The commands that work on a section.

use std::path::PathBuf;

use super::bench::Figure;
use super::check::Findings;
use super::{Document, Failure, Reply};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Convert a section between RON and py_maze's two formats
    Convert { input: PathBuf },
}

#[derive(clap::Args)]
pub struct GenerateArgs {}

/// The options of `info` that only a section uses.
#[derive(clap::Args)]
pub struct InfoArgs {
    /// Read the section in this mode
    #[arg(long)]
    mode: Option<String>,

    /// In maze chase, give the tuning of this level
    #[arg(long, value_name = "N")]
    level: Option<u32>,
}

impl InfoArgs {
    pub fn any_given(&self) -> bool {
        self.mode.is_some() || self.level.is_some()
    }
}

pub fn run(_command: &Command) -> Result<Reply, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

pub fn generate(_args: &GenerateArgs) -> Result<Reply, Failure> {
    Err(Failure::Usage("not built yet".into()))
}

/// With no document, describes the default section of the mode asked for.
pub fn info(_document: Option<&Document>, _args: &InfoArgs) -> Result<Reply, Failure> {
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
