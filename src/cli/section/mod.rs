//! The commands that work on a section.

mod convert;
mod draw;
mod generate;
mod info;
mod modes;
mod options;
pub(super) mod svg;

pub use generate::{GenerateArgs, generate};
pub use info::{InfoArgs, info};
pub use modes::section_svg;
pub use options::SectionArgs;

use std::sync::Arc;

use labyrinth_rules::section::{LegendEntry, SectionFile};
use labyrinth_text::Severity;

use super::check::Findings;
use super::{Document, Failure, Reply, tell};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Convert a section between RON and py_maze's two formats, or from a maze drawn as text
    Convert(convert::Args),
}

pub fn run(command: &Command) -> Result<Reply, Failure> {
    match command {
        Command::Convert(args) => convert::run(args),
    }
}

/// Reads a section, and says on stderr if any of its drawing is read as something else.
fn read(document: &Document, legend: &[LegendEntry]) -> Result<SectionFile, Failure> {
    let file = SectionFile::read_with(&document.source, legend)?;
    for warning in &file.warnings {
        tell(warning.render(Severity::Warning));
    }
    Ok(file)
}

pub fn check(document: &Document) -> Result<Findings, Failure> {
    let source = &document.source;
    let SectionFile {
        section,
        format,
        mut warnings,
    } = SectionFile::read(source)?;
    let setting = labyrinth_rules::floor::Setting::meant_for(&section);
    let review = Arc::new(section).review(setting);
    warnings.extend(format.locate(source, review.warnings));
    Ok(Findings {
        errors: format.locate(source, review.errors),
        warnings,
        notes: review
            .notes
            .iter()
            .map(|note| format!("{}: {note}", source.name()))
            .collect(),
    })
}

/// Returns the picture as SVG.
pub fn draw(document: &Document, solution: bool) -> Result<String, Failure> {
    let section = read(document, &[])?.section;
    Ok(section_svg(&section, solution))
}
