//! The puzzle book: terminals in chapters, each played alone for a medal.

mod attempt;
mod fresh;
mod ghost;
mod medal;
mod progress;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use labyrinth_terminals::{Maze, TerminalSpec};
use labyrinth_text::{Diagnostic, Problem, Source};
use serde::Deserialize;

use crate::best_times::Course;
use crate::campaign::Campaign;
pub use attempt::{Attempts, Ending, LONGEST_GHOST, Win};
pub use fresh::Challenge;
pub use ghost::Ghost;
pub use medal::{Medal, Medals};
pub use progress::{Progress, Standing};

pub struct Book {
    pub chapters: Vec<Chapter>,
}

pub struct Chapter {
    pub title: String,
    pub blurb: String,
    pub puzzles: Vec<Arc<Puzzle>>,
}

/// One terminal, ready to be played alone.
pub struct Puzzle {
    /// Its file's name without the number, so that progress outlasts a change of order.
    id: String,
    course: Course,
    pub name: String,
    /// The hint.
    pub idea: Option<String>,
    pub medals: Option<Medals>,
    pub spec: TerminalSpec,
    pub maze: Arc<Maze>,
    pub campaign: Arc<Campaign>,
}

/// A puzzle's place in the book, counted from 0. It is shown and typed from 1, as in `3.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Page {
    pub chapter: usize,
    pub puzzle: usize,
}

#[derive(Deserialize)]
#[serde(rename = "Book", deny_unknown_fields)]
struct BookSpec {
    #[serde(rename = "version")]
    _version: u32,
    chapters: Vec<ChapterSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChapterSpec {
    folder: String,
    title: String,
    blurb: String,
}

impl Book {
    const VERSION: u32 = 1;

    /// Reads the list of chapters. `files` gives the terminals in a chapter's folder, in order.
    pub fn read(
        chapters: &Source,
        mut files: impl FnMut(&str) -> Vec<Source>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let spec: BookSpec = chapters.parse_versioned(Self::VERSION)?;
        let chapter = |spec: ChapterSpec| {
            let read = |source: Source| Puzzle::read(&source).map(Arc::new);
            Ok(Chapter {
                puzzles: (files(&spec.folder).into_iter().map(read))
                    .collect::<Result<_, Vec<_>>>()?,
                title: spec.title,
                blurb: spec.blurb,
            })
        };
        let chapters = spec.chapters.into_iter().map(chapter);
        Ok(Self {
            chapters: chapters.collect::<Result<_, Vec<_>>>()?,
        })
    }

    pub fn puzzle(&self, page: Page) -> Option<&Arc<Puzzle>> {
        self.chapters.get(page.chapter)?.puzzles.get(page.puzzle)
    }

    /// Every puzzle, in order.
    pub fn pages(&self) -> impl Iterator<Item = (Page, &Arc<Puzzle>)> + Clone {
        self.chapters
            .iter()
            .enumerate()
            .flat_map(|(chapter, content)| {
                let puzzles = content.puzzles.iter().enumerate();
                puzzles.map(move |(puzzle, content)| (Page { chapter, puzzle }, content))
            })
    }
}

impl Puzzle {
    pub fn read(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (spec, _) = TerminalSpec::read(source)?;
        let file = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
        let id = file.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        Ok(Self {
            id: id.trim_end_matches(".ron").to_owned(),
            ..Self::of(spec).map_err(|problems| source.locate(problems))?
        })
    }

    /// A puzzle that is in no book.
    pub fn of(spec: TerminalSpec) -> Result<Self, Vec<Problem>> {
        Ok(Self {
            id: String::new(),
            course: Course::of_terminal(&spec),
            name: spec.name.clone(),
            idea: spec.idea.clone(),
            medals: Medals::of(&spec),
            maze: Arc::new(spec.build()?),
            campaign: Arc::new(Campaign::of_terminal(spec.clone())?),
            spec,
        })
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.chapter + 1, self.puzzle + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write the chapter, a point and the puzzle, such as 3.2")]
pub struct NotAPage;

impl FromStr for Page {
    type Err = NotAPage;

    fn from_str(typed: &str) -> Result<Self, NotAPage> {
        let index = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
        let (chapter, puzzle) = typed.split_once(['.', ',', '-']).ok_or(NotAPage)?;
        Ok(Self {
            chapter: index(chapter).ok_or(NotAPage)?,
            puzzle: index(puzzle).ok_or(NotAPage)?,
        })
    }
}
