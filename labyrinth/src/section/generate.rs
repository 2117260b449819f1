//! Makes a section from a seed, and changes the mode of one that exists.

use std::ops::RangeInclusive;

use rand::seq::SliceRandom;

use super::{Fault, MazeChaseOptions, Section, SectionParts};
use crate::carve::{Algorithm, braid, carve};
use crate::grid::MAX_SIDE;
use crate::modes::{self, Chase, Item, Mode, ModeKind};
use crate::seed::{Dice, Seed, Stream};

/// Everything that can be chosen about a generated section.
#[derive(Clone, Debug, PartialEq)]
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
    pub maze_chase: MazeChaseOptions,
}

/// The options that belong to one mode. Every other mode ignores them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeOptions {
    pub chase: Chase,
    pub quest_stages: u8,
}

impl Default for ModeOptions {
    fn default() -> Self {
        Self {
            chase: Chase::default(),
            quest_stages: 3,
        }
    }
}

impl ModeOptions {
    pub const QUEST_STAGES: RangeInclusive<u8> = 1..=Item::COUNT;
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
        match (mode, self) {
            (ModeKind::NineKeys, Self::Easy) => (15, 12),
            (ModeKind::NineKeys, Self::Normal) => (20, 15),
            (ModeKind::NineKeys, Self::Hard) => (28, 22),
            (_, Self::Easy) => (6, 6),
            (_, Self::Normal) => (9, 11),
            (_, Self::Hard) => (16, 20),
        }
    }
}

/// Why no section could be made. The message says what to change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GenerateError(pub(crate) String);

impl From<Vec<Fault>> for GenerateError {
    fn from(faults: Vec<Fault>) -> Self {
        Self(
            faults
                .iter()
                .map(Fault::to_string)
                .collect::<Vec<_>>()
                .join("; "),
        )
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
            maze_chase: MazeChaseOptions::default(),
        }
    }

    /// The widths and heights that the mode allows, in cells.
    pub fn sides(&self) -> RangeInclusive<u32> {
        match self.mode {
            ModeKind::NineKeys => modes::CAVE_SIDES,
            ModeKind::MazeChase => 4..=99,
            _ => 2..=MAX_SIDE as u32 / 2,
        }
    }

    fn check(&self) -> Result<(), GenerateError> {
        let (sides, mode) = (self.sides(), self.mode);
        for (name, cells) in [("width", self.width), ("height", self.height)] {
            if !sides.contains(&cells) {
                let (least, most) = sides.into_inner();
                return Err(GenerateError(format!(
                    "the {name} is {cells}; a {mode} section has {least} to {most} cells a side"
                )));
            }
        }
        if !(0.0..=1.0).contains(&self.braid) {
            return Err(GenerateError(format!(
                "the braid is {}; it is a share, from 0 to 1",
                self.braid
            )));
        }
        Ok(())
    }
}

/// The same options and seed always give the same section, and the corridor modes share its walls.
pub fn generate(options: &SectionOptions, seed: &Seed) -> Result<Section, GenerateError> {
    options.check()?;
    let (width, height) = (options.width as i32, options.height as i32);
    let mut dice = Stream::Walls.dice(seed.number());
    let mut parts = match options.mode {
        ModeKind::MazeChase => return super::hall::generate(options, seed),
        ModeKind::NineKeys => modes::winnable_cave(width, height, &mut dice)?,
        _ => {
            let mut parts = carve(width, height, options.algorithm, &mut dice);
            braid(&mut parts.grid, options.braid, &mut dice);
            parts
        }
    };
    parts.seed = Some(seed.clone());
    scatter(&mut parts, options.collectibles as usize, &mut dice);
    Section::new(parts)?.in_mode(options.mode, options.mode_options, seed.number())
}

/// Adds collectibles on free squares.
pub(super) fn scatter(parts: &mut SectionParts, count: usize, dice: &mut Dice) {
    if count == 0 {
        return;
    }
    let occupied = parts.occupied();
    // A cave ends at its door, so nothing is left in the tunnel beyond.
    let beyond = |square| matches!(&parts.mode, Mode::NineKeys(cave) if cave.door == square);
    let reach = parts
        .grid
        .search(parts.entrance, |square| !beyond(square), |_| false);
    let mut free: Vec<_> = reach
        .reached()
        .filter(|square| !occupied.contains(square))
        .collect();
    let count = count.min(free.len());
    parts
        .collectibles
        .extend(free.partial_shuffle(dice, count).0.iter());
}

impl Section {
    /// The same maze in another mode. A section that has a quest or a cave keeps it; one that
    /// needs one gets it fresh from `seed`; what belongs to another mode is left out.
    pub fn in_mode(
        self,
        mode: ModeKind,
        options: ModeOptions,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        // In any other mode, a maze chase's board needs a way in and a way out.
        let mut parts = match (&self.mode, mode) {
            (Mode::MazeChase(_), other) if other != ModeKind::MazeChase => {
                self.with_doorways()?.into_parts()
            }
            _ => self.into_parts(),
        };
        let mut dice = Stream::Mode.dice(seed);
        parts.mode = match (mode, std::mem::replace(&mut parts.mode, Mode::Plain)) {
            (ModeKind::MazeChase, same @ Mode::MazeChase(_)) => same,
            (ModeKind::Plain, _) => Mode::Plain,
            (ModeKind::Chase, _) => Mode::Chase(options.chase),
            (ModeKind::Quest, Mode::Quest(quest)) if !quest.items().is_empty() => {
                Mode::Quest(quest)
            }
            (ModeKind::Quest, _) if !ModeOptions::QUEST_STAGES.contains(&options.quest_stages) => {
                return Err(GenerateError(format!(
                    "a quest has 1 to 9 stages, not {}",
                    options.quest_stages
                )));
            }
            (ModeKind::Quest, _) => {
                Mode::Quest(modes::lay_quest(&parts, options.quest_stages, &mut dice))
            }
            (ModeKind::NineKeys, Mode::NineKeys(cave)) => Mode::NineKeys(cave),
            (ModeKind::NineKeys, _) => Mode::NineKeys(modes::stock_maze(&parts, &mut dice)?),
            (ModeKind::MazeChase, _) => {
                return Err(GenerateError(
                    "maze chase needs a board of its own, with dots and pursuers".into(),
                ));
            }
        };
        Ok(Self::new(parts)?)
    }
}
