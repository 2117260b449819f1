//! What a player has done in the book, what that opens, and the file that keeps it.

use labyrinth_terminals::Ticks;
use labyrinth_text::{Diagnostic, Source};
use serde::{Deserialize, Serialize};

use super::{Book, Chapter, Ending, Medal, Page, Puzzle, Win};
use crate::best_times::Course;

/// This many of a chapter's unsolved puzzles are open at once, so that a hard one stops nobody.
const OPEN_AT_ONCE: usize = 3;

const LOSSES_BEFORE_HINT: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    puzzle: String,
    /// The maze as it was when this was written. `losses` and `best` hold for that maze only.
    course: Course,
    /// In any version of the puzzle.
    solved: bool,
    losses: u32,
    best: Option<Win>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "BookProgress", deny_unknown_fields)]
pub struct Progress {
    version: u32,
    puzzles: Vec<Entry>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            puzzles: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Locked,
    Open,
    /// Solved before the maze was changed. It counts as solved, and has no time.
    Changed,
    Solved(Ticks, Option<Medal>),
}

impl Chapter {
    /// How many of its puzzles must be solved to open the next chapter: half.
    pub fn needed(&self) -> usize {
        self.puzzles.len().div_ceil(2)
    }
}

impl Progress {
    pub const VERSION: u32 = 1;

    /// A puzzle is known by its maze and, once that has changed, by its name.
    fn place_of(&self, puzzle: &Puzzle) -> Option<usize> {
        let entries = || self.puzzles.iter();
        (entries().position(|entry| entry.course == puzzle.course))
            .or_else(|| entries().position(|entry| entry.puzzle == puzzle.id))
    }

    /// What was done on the maze as it is now.
    fn current(&self, puzzle: &Puzzle) -> Option<&Entry> {
        (self.puzzles.iter()).find(|entry| entry.course == puzzle.course)
    }

    pub fn is_solved(&self, puzzle: &Puzzle) -> bool {
        (self.place_of(puzzle)).is_some_and(|place| self.puzzles[place].solved)
    }

    pub fn solved_in(&self, chapter: &Chapter) -> usize {
        (chapter
            .puzzles
            .iter()
            .filter(|puzzle| self.is_solved(puzzle)))
        .count()
    }

    pub fn best(&self, puzzle: &Puzzle) -> Option<&Win> {
        self.current(puzzle)?.best.as_ref()
    }

    /// Whether the player may ask for the puzzle's idea.
    pub fn offers_hint(&self, puzzle: &Puzzle) -> bool {
        let earned = |entry: &Entry| entry.losses >= LOSSES_BEFORE_HINT || entry.best.is_some();
        puzzle.idea.is_some() && self.current(puzzle).is_some_and(earned)
    }

    /// Counts a loss, or keeps a win if it is the quickest.
    pub fn enter(&mut self, puzzle: &Puzzle, ending: &Ending) {
        let fresh = Entry {
            puzzle: puzzle.id.clone(),
            course: puzzle.course.clone(),
            solved: self.is_solved(puzzle),
            losses: 0,
            best: None,
        };
        let place = self.place_of(puzzle).unwrap_or_else(|| {
            self.puzzles.push(fresh.clone());
            self.puzzles.len() - 1
        });
        let entry = &mut self.puzzles[place];
        if entry.course != puzzle.course {
            *entry = fresh;
        }
        entry.puzzle.clone_from(&puzzle.id);
        match ending {
            Ending::Lost(_) => entry.losses = entry.losses.saturating_add(1),
            Ending::Won(win) => {
                entry.solved = true;
                if entry
                    .best
                    .as_ref()
                    .is_none_or(|best| win.time() < best.time())
                {
                    entry.best = Some(win.clone());
                }
            }
        }
    }

    /// A chapter opens once half of the one before it is solved, or any of its own puzzles is.
    pub fn is_open(&self, book: &Book, chapter: usize) -> bool {
        let Some(before) = chapter.checked_sub(1).map(|before| &book.chapters[before]) else {
            return true;
        };
        self.solved_in(before) >= before.needed() || self.solved_in(&book.chapters[chapter]) > 0
    }

    pub fn standing(&self, book: &Book, page: Page) -> Standing {
        let Some(puzzle) = book.puzzle(page) else {
            return Standing::Locked;
        };
        let earlier = book.chapters[page.chapter].puzzles[..page.puzzle].iter();
        let unsolved_before = earlier.filter(|earlier| !self.is_solved(earlier)).count();
        match self.best(puzzle).map(Win::time) {
            Some(time) => {
                Standing::Solved(time, puzzle.medals.and_then(|medals| medals.earned(time)))
            }
            None if self.is_solved(puzzle) => Standing::Changed,
            None if self.is_open(book, page.chapter) && unsolved_before < OPEN_AT_ONCE => {
                Standing::Open
            }
            None => Standing::Locked,
        }
    }

    /// The open, unsolved puzzle that follows a page, or else the first one in the book.
    pub fn next(&self, book: &Book, after: Option<Page>) -> Option<Page> {
        let is_open = |&page: &Page| self.standing(book, page) == Standing::Open;
        let mut open = book.pages().map(|(page, _)| page).filter(is_open);
        (open.clone().find(|&page| Some(page) > after)).or_else(|| open.next())
    }

    pub fn read(source: &Source) -> Result<Self, Diagnostic> {
        source.parse_versioned(Self::VERSION)
    }

    pub fn to_ron(&self) -> String {
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let text = ron::ser::to_string_pretty(self, layout)
            .expect("numbers and strings can always be written");
        format!("BookProgress{text}\n")
    }
}
