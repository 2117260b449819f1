//! What the generators of all modes have in common.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Mode, ModeKind, ModeOptions};
use crate::carve::Algorithm;
use crate::floor::{Fault, Parts};
use crate::grid::Square;
use crate::seed::{Dice, Seed};

/// Makes the walls of a new section, and the mode too if the two have to be made together.
pub(crate) type Shape =
    fn(&SectionOptions, &Seed, &mut Dice, IsWinnable) -> Result<(Parts, Mode), GenerateError>;

/// Lays a mode on walls that exist. It is given the mode that they had, and may keep that.
pub(crate) type Stock = fn(&Parts, Mode, &ModeOptions, &mut Dice) -> Result<Mode, GenerateError>;

/// Whether a bot wins a section, both alone and in a campaign.
pub(crate) type IsWinnable = fn(&Parts, &Mode, &mut Dice) -> Result<bool, GenerateError>;

/// Everything that can be chosen about a generated section.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SectionOptions {
    pub mode: ModeKind,
    /// In cells. A section is twice as many squares, and one more.
    pub width: u32,
    pub height: u32,
    /// A cave is neither carved nor braided.
    pub algorithm: Algorithm,
    /// The share of dead ends to open, from 0 to 1.
    pub braid: f64,
    /// Too many fills every free square.
    pub collectibles: u32,
    pub mode_options: ModeOptions,
}

impl Default for SectionOptions {
    fn default() -> Self {
        Self::new(ModeKind::default())
    }
}

impl SectionOptions {
    /// The defaults of a mode.
    pub fn new(mode: ModeKind) -> Self {
        let (width, height) = Difficulty::Normal.cells(mode);
        Self {
            mode,
            width,
            height,
            algorithm: Algorithm::default(),
            braid: 0.0,
            collectibles: 0,
            mode_options: ModeOptions::default(),
        }
    }

    /// The widths and heights that the mode allows, in cells.
    pub fn sides(&self) -> RangeInclusive<u32> {
        self.mode.profile().sides.clone()
    }

    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        let (sides, mode) = (self.sides(), self.mode);
        for (name, cells) in [("width", self.width), ("height", self.height)] {
            if !sides.contains(&cells) {
                return Err(GenerateError::Side {
                    name,
                    cells,
                    mode,
                    sides,
                });
            }
        }
        match (0.0..=1.0).contains(&self.braid) {
            true => Ok(()),
            false => Err(GenerateError::Braid(self.braid)),
        }
    }
}

/// A size by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// Width and height in cells.
    pub const fn cells(self, mode: ModeKind) -> (u32, u32) {
        mode.profile().sizes[self as usize]
    }
}

/// Why no section could be made. The message says what to change.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GenerateError {
    #[error("the {name} is {cells}; a {mode} section has {} to {} cells a side", sides.start(), sides.end())]
    Side {
        name: &'static str,
        cells: u32,
        mode: ModeKind,
        sides: RangeInclusive<u32>,
    },
    #[error("the braid is {0}; it is a share, from 0 to 1")]
    Braid(f64),
    #[error("a quest has 1 to 9 stages, not {0}")]
    Stages(u8),
    #[error(
        "no winnable cave of {width} x {height} cells was found in {tries} tries; make it larger"
    )]
    NoWinnableCave {
        width: u32,
        height: u32,
        tries: usize,
    },
    #[error("this maze has no room for nine keys and three wraiths")]
    NoRoomForKeys,
    #[error("maze chase needs a board of its own, with dots and pursuers")]
    NeedsBoard,
    #[error("the board's top and bottom walls have no place for a doorway")]
    NoDoorway,
    #[error("a maze chase has no plates")]
    PlatesOnBoard,
    #[error("a plate door has 2 to 9 plates")]
    PlateCount,
    /// With what was wrong with the last layout that was tried.
    #[error("the section cannot be furnished: {0}; try a larger one or another seed")]
    Unfurnishable(Fault),
    #[error("{}", Vec::from_iter(.0.iter().map(Fault::to_string)).join("; "))]
    Faults(Vec<Fault>),
}

impl From<Vec<Fault>> for GenerateError {
    fn from(faults: Vec<Fault>) -> Self {
        Self::Faults(faults)
    }
}

/// The squares that are liked, or all of them if none is.
pub(crate) fn preferring(mut squares: Vec<Square>, liked: impl Fn(Square) -> bool) -> Vec<Square> {
    if squares.iter().any(|&square| liked(square)) {
        squares.retain(|&square| liked(square));
    }
    squares
}
