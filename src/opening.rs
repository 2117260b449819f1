//! Works out what a file or a code is, for whoever only says "open this".

use std::path::{Path, PathBuf};
use std::sync::Arc;

use labyrinth_research::study::Study;
use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::kind::{Kind, kind_of};
use labyrinth_rules::recording::{Recording, RecordingError};
use labyrinth_rules::section::SectionFile;
use labyrinth_rules::share::{self, Shared};
use labyrinth_terminals::TerminalSpec;
use labyrinth_text::{Diagnostic, Source};

use crate::content;
use crate::store::{self, Unused};

pub const UNPROVED_GHOST: &str =
    "The ghost in this code does not win when its lever is played again, so it is left out.";

pub enum Playable {
    /// A campaign, or a terminal, section or court by itself.
    Content(Arc<Campaign>),
    Shared(Box<Shared>),
    /// It still needs a player's code.
    Study(PathBuf),
    Recording(Box<Recording>),
}

impl Playable {
    /// Goes by what the file holds, and not by its name.
    pub fn open(path: &Path) -> Result<Self, Vec<Diagnostic>> {
        let about = |cause: String| vec![Diagnostic::about_file(path.display().to_string(), cause)];
        if store::is_file(path) {
            match store::open_recording(path) {
                Ok(recording) => return Ok(Self::Recording(Box::new(recording))),
                Err(Unused::Recording(RecordingError::NotARecording)) => {}
                // An empty file could be the start of anything.
                Err(_) if store::read_start(path, 1).is_ok_and(|start| start.is_empty()) => {}
                Err(cause) => return Err(about(cause.to_string())),
            }
        }
        let source = source_of(path).map_err(|error| vec![error])?;
        if share::is_code(source.text()) {
            let shared = shared_in(&source).map_err(|error| vec![error])?;
            return Ok(Self::Shared(Box::new(shared)));
        }
        if Study::is_in(&source) {
            return Study::read(&source).map(|_| Self::Study(path.to_owned()));
        }
        let kind = kind_of(&source).map_err(|cause| about(cause.to_string()))?;
        campaign_in(path, &source, kind).map(Self::Content)
    }
}

/// Content of any kind, as it is stored, ready to play.
pub fn campaign_in(
    path: &Path,
    source: &Source,
    kind: Kind,
) -> Result<Arc<Campaign>, Vec<Diagnostic>> {
    Ok(match kind {
        Kind::Campaign => content::read_campaign(path, source)?.campaign,
        Kind::Section => Arc::new(Campaign::of_section(SectionFile::read(source)?.section)),
        Kind::Court => {
            let (spec, _) = CourtSpec::read_alone(source)?;
            Arc::new(Campaign::of_court(spec).map_err(|problems| source.locate(problems))?)
        }
        Kind::Terminal => {
            let (spec, _) = TerminalSpec::read(source)?;
            Arc::new(Campaign::of_terminal(spec).map_err(|problems| source.locate(problems))?)
        }
    })
}

/// The code or link that was typed where a file's name could stand, if it is one.
pub fn code_typed_as(path: &Path) -> Option<&str> {
    // It may come with the rest of a friend's message.
    let message = path.to_str()?;
    let word = message.split_whitespace().find(|it| share::is_code(it))?;
    // A file that is missing may be called `lab1-maze.ron`.
    let fragment = word.rsplit('#').next()?.trim_end_matches('.');
    let is_file = fragment.contains(['.', '/', '\\']) || message.ends_with(".ron");
    (!is_file && !store::exists(path)).then_some(&message[message.find(word)?..])
}

/// The text of a file, or the code that was typed in its place.
pub fn source_of(path: &Path) -> Result<Source, Diagnostic> {
    match code_typed_as(path) {
        Some(code) => Ok(Source::new("shared puzzle", code)),
        None => store::read_source(path),
    }
}

pub fn shared_in(source: &Source) -> Result<Shared, Diagnostic> {
    Shared::read(source.text())
        .map_err(|cause| Diagnostic::about_file(source.name(), cause.to_string()))
}
