//! One file in the editor: its text, and the content that the text means.

use labyrinth_rules::campaign::{self, Campaign, Content, Part};
use labyrinth_rules::court;
use labyrinth_rules::kind::{Kind, kind_of};
use labyrinth_rules::section::{SectionFile, SectionFormat, SectionSpec, WriteError};
use labyrinth_text::{Diagnostic, Problem, Source, Step};

use crate::merge::merge;

/// Why a file cannot be saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritable {
    #[error("this format holds only finished mazes, and {0}. {SAVE_AS_RON}")]
    Unfinished(String),
    #[error("this format would lose {0}. {SAVE_AS_RON}")]
    WouldLose(String),
    #[error(transparent)]
    Format(#[from] WriteError),
    #[error("{0}")]
    Disk(String),
}

const SAVE_AS_RON: &str = "Save it under a name that ends in .ron";

/// A version of a file as it was on disk.
#[derive(Clone)]
pub(super) struct Original {
    pub bytes: Vec<u8>,
    pub source: Source,
    pub format: SectionFormat,
    /// What is edited: the file's own text, or RON for one of py_maze's.
    pub text: String,
    pub content: Content,
}

impl Original {
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self, Vec<Diagnostic>> {
        let source = Source::decode(name, &bytes)?;
        let (format, text, content) = match parse(&source) {
            Ok(content) => (SectionFormat::Ron, source.text().to_owned(), content),
            Err(_) if kind_of(&source) == Ok(Kind::Section) => {
                let file = SectionFile::read(&source)?;
                let spec = SectionSpec::of(&file.section);
                (file.format, spec.to_ron(), Content::Section(spec))
            }
            Err(error) => return Err(vec![error]),
        };
        Ok(Self {
            bytes,
            source,
            format,
            text,
            content,
        })
    }

    pub fn of(content: Content) -> Self {
        let text = tidy(&content);
        let (bytes, source) = (text.clone().into_bytes(), Source::new("", &text));
        Self {
            bytes,
            source,
            format: SectionFormat::Ron,
            text,
            content,
        }
    }

    /// The bytes to save for an edited `text`, in this file's own encoding and manner.
    pub fn encode(
        &self,
        text: &str,
        content: &Content,
        format: SectionFormat,
    ) -> Result<Vec<u8>, Unwritable> {
        match content {
            _ if text == self.text && format == self.format => Ok(self.bytes.clone()),
            Content::Section(spec) if format != SectionFormat::Ron => {
                Ok(self.source.encode(&self.py_maze_text(spec, format)?))
            }
            _ => Ok(self.source.encode(text)),
        }
    }

    fn py_maze_text(
        &self,
        spec: &SectionSpec,
        format: SectionFormat,
    ) -> Result<String, Unwritable> {
        let section = (spec.build())
            .map_err(|problems| Unwritable::Unfinished(problems[0].message.clone()))?;
        let after = format.write(&section)?;
        if let losses @ [_, ..] = &format.losses(&section)[..] {
            return Err(Unwritable::WouldLose(losses.join(", ")));
        }
        let typed = self.source.text();
        let merged = match format {
            _ if format != self.format => None,
            SectionFormat::PyMazeText | SectionFormat::TextMaze => {
                format.rewrite(typed, &section).ok()
            }
            _ => (SectionFile::read(&self.source).ok())
                .and_then(|before| merge(typed, &format.write(&before.section).ok()?, &after)),
        };
        let meaning = |text: &str| {
            SectionFile::read(&Source::new("", text))
                .ok()
                .map(|file| file.section)
        };
        Ok(merged
            .filter(|merged| meaning(merged) == meaning(&after))
            .unwrap_or(after))
    }
}

/// Reads RON without judging its meaning, so that unfinished work can be opened.
pub(super) fn parse(source: &Source) -> Result<Content, Diagnostic> {
    let kind = kind_of(source)
        .map_err(|cause| Diagnostic::about_file(source.name(), cause.to_string()))?;
    Ok(match kind {
        Kind::Terminal => {
            Content::Terminal(source.parse_versioned(labyrinth_terminals::FORMAT_VERSION)?)
        }
        Kind::Section => Content::Section(source.parse_versioned(SectionSpec::VERSION)?),
        Kind::Court => Content::Court(source.parse_versioned(court::FORMAT_VERSION)?),
        Kind::Campaign => Content::Campaign(source.parse_versioned(campaign::FORMAT_VERSION)?),
    })
}

pub(super) fn means(text: &str, content: &Content) -> bool {
    parse(&Source::new("", text)).is_ok_and(|read| read == *content || tidy(&read) == tidy(content))
}

pub(super) fn tidy(content: &Content) -> String {
    match content {
        Content::Campaign(spec) => spec.to_ron(),
        Content::Terminal(spec) => spec.to_ron(),
        Content::Section(spec) => spec.to_ron(),
        Content::Court(spec) => spec.to_ron(),
    }
}

/// The errors of meaning in one file. A campaign's parts in other files are not judged here.
pub(super) fn problems(content: &Content) -> Vec<Problem> {
    match content {
        Content::Terminal(spec) => spec.build().err().unwrap_or_default(),
        Content::Section(spec) => spec.build().err().unwrap_or_default(),
        Content::Court(spec) => spec.build_alone().err().unwrap_or_default(),
        Content::Campaign(spec) => {
            let elsewhere = |problem: &Problem| match problem.path.0[..] {
                [_, Step::Index(area), Step::Field("terminal")] => {
                    spec.areas[area].terminal.inline().is_none()
                }
                [_, Step::Index(area), Step::Field("section")] => {
                    spec.areas[area].section.inline().is_none()
                }
                [_, Step::Index(area), Step::Field("court")] => {
                    matches!(spec.areas[area].court, Some(Part::File(_)))
                }
                [Step::Field("home")] => matches!(spec.home, Some(Part::File(_))),
                _ => false,
            };
            let problems = Campaign::build(spec.clone()).err().unwrap_or_default();
            problems
                .into_iter()
                .filter(|problem| !elsewhere(problem))
                .collect()
        }
    }
}
