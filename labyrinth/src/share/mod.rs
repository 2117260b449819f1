//! Share codes: a terminal, and an attempt to race, as a line of text.
//!
//! A code comes from a stranger. Its size is limited before it is unpacked, its terminal is checked
//! as a file's is, and it states no time: the ghost's time is found by playing the ghost's lever.

mod packed;
mod text;

use std::sync::Arc;

use labyrinth_terminals::{Lever, TerminalSpec};

use crate::book::{Puzzle, Win};
use packed::Packed;
pub use text::{is_code, mentions_code};

/// The newest version of the code's format.
const FORMAT_VERSION: u32 = 1;

/// Room for the longest ghost with a lever that moves at random in every tick.
pub const MAX_CHARACTERS: usize = 32_000;
pub const MAX_UNPACKED_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("this is not a puzzle's code or link; a code begins with `lab{FORMAT_VERSION}-`")]
    NotACode,
    #[error("the code is from a newer release of the game")]
    Newer,
    #[error("the code is longer than the limit of {MAX_CHARACTERS} characters")]
    TooLong,
    #[error("the terminal and its ghost take more than a code's limit of {} KiB", MAX_UNPACKED_BYTES >> 10)]
    TooLarge,
    #[error("the code is cut short or mistyped; copy the whole of it again")]
    Damaged,
    /// With the first thing that is wrong.
    #[error("the terminal cannot be played: {0}")]
    Unsound(String),
}

/// The attempt that comes with a shared terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rival {
    Absent,
    Proved(Win),
    /// There was one, and its lever does not win within the time limit.
    Unproved,
}

impl Rival {
    pub fn win(&self) -> Option<&Win> {
        match self {
            Self::Proved(win) => Some(win),
            Self::Absent | Self::Unproved => None,
        }
    }
}

pub struct Shared {
    puzzle: Arc<Puzzle>,
    rival: Rival,
}

impl Shared {
    pub fn new(spec: TerminalSpec, attempt: Option<&Win>) -> Result<Self, CodeError> {
        Self::of(spec, attempt.map(Win::levers))
    }

    /// Reads the code in a text, which may be a link or a whole message, with its lines wrapped.
    pub fn read(message: &str) -> Result<Self, CodeError> {
        let bytes = text::decode(message)?;
        let packed: Packed = postcard::from_bytes(&bytes).map_err(|_| CodeError::Damaged)?;
        let (spec, ghost) = packed.unpack();
        Self::of(spec, ghost)
    }

    fn of(
        spec: TerminalSpec,
        levers: Option<impl Iterator<Item = Lever>>,
    ) -> Result<Self, CodeError> {
        let puzzle = Puzzle::of(spec)
            .map_err(|mut problems| CodeError::Unsound(problems.swap_remove(0).message))?;
        let rival = levers.map_or(Rival::Absent, |levers| {
            Win::by_playing(&puzzle.maze, levers).map_or(Rival::Unproved, Rival::Proved)
        });
        Ok(Self {
            puzzle: Arc::new(puzzle),
            rival,
        })
    }

    /// The code, or with the address of a site that has the browser build, a link. An attempt that
    /// is not proved is left out.
    pub fn write(&self, site: Option<&str>) -> Result<String, CodeError> {
        let packed = Packed::of(self.puzzle.spec.clone(), self.rival.win());
        let code = text::encode(&postcard::to_stdvec(&packed).expect("plain data always encodes"))?;
        Ok(match site {
            Some(site) => format!("{site}#{code}"),
            None => code,
        })
    }

    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    pub fn rival(&self) -> &Rival {
        &self.rival
    }
}
