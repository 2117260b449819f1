//! What a section is made of, before it is checked.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Heading, Square};
use crate::modes::{Item, Mode};
use crate::seed::Seed;
use crate::symbol::Symbol;

/// The parts of a section, free to change. Making a [`super::Section`] of them checks them.
#[derive(Clone, Debug, PartialEq)]
pub struct SectionParts {
    pub grid: Grid,
    pub entrance: Square,
    pub exit: Square,
    pub mode: Mode,
    /// Only a record of where the walls came from.
    pub seed: Option<Seed>,
    pub collectibles: BTreeSet<Square>,
    pub chute: Option<Chute>,
    pub plates: Option<Plates>,
    pub landmarks: Vec<Landmark>,
}

impl SectionParts {
    /// A plain section with nothing in it.
    pub fn bare(grid: Grid, entrance: Square, exit: Square) -> Self {
        Self {
            grid,
            entrance,
            exit,
            mode: Mode::Plain,
            seed: None,
            collectibles: BTreeSet::new(),
            chute: None,
            plates: None,
            landmarks: Vec::new(),
        }
    }

    /// Every floor square that holds something, with the name of what it holds.
    pub(crate) fn things(&self) -> Vec<(Square, &'static str)> {
        let mut things = vec![(self.entrance, "the entrance"), (self.exit, "the exit")];
        things.extend(
            self.collectibles
                .iter()
                .map(|&square| (square, "a collectible")),
        );
        things.extend(self.chute.map(|chute| (chute.square, "the chute")));
        if let Some(plates) = &self.plates {
            things.push((plates.door, "the plate door"));
            things.extend(plates.plates.iter().map(|plate| (plate.square, "a plate")));
        }
        things.extend(self.mode.things());
        things
    }

    /// Every floor square that holds something.
    pub(crate) fn occupied(&self) -> BTreeSet<Square> {
        self.things()
            .into_iter()
            .map(|(square, _)| square)
            .collect()
    }
}

/// Where the Ball Key comes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chute {
    /// The floor square on which the key comes to rest.
    pub square: Square,
    /// The side of that square whose wall holds the chute's mouth.
    pub wall: Heading,
}

/// Floor plates, and the door that they open when stepped on in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plates {
    /// In reading order, each with a symbol of its own.
    pub plates: Vec<Plate>,
    /// It may leave plates out, and name one more than once.
    pub order: Vec<Symbol>,
    pub door: Square,
}

impl Plates {
    pub fn square_of(&self, symbol: Symbol) -> Option<Square> {
        self.plates
            .iter()
            .find(|plate| plate.symbol == symbol)
            .map(|plate| plate.square)
    }

    pub fn symbol_at(&self, square: Square) -> Option<Symbol> {
        self.plates
            .iter()
            .find(|plate| plate.square == square)
            .map(|plate| plate.symbol)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plate {
    pub square: Square,
    pub symbol: Symbol,
}

/// Something to steer by. It stands in or on a wall square, so it never blocks a corridor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    pub kind: LandmarkKind,
    /// A wall square.
    pub square: Square,
    /// The side of that square that looks onto the floor.
    pub facing: Heading,
}

impl Landmark {
    /// The floor square in front of it.
    pub fn seen_from(self) -> Square {
        self.square.step(self.facing)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum LandmarkKind {
    Obelisk,
    Urn,
    Tree,
    Brazier,
    Statue,
    Fountain,
}

impl LandmarkKind {
    pub const ALL: [Self; 6] = [
        Self::Obelisk,
        Self::Urn,
        Self::Tree,
        Self::Brazier,
        Self::Statue,
        Self::Fountain,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Obelisk => "obelisk",
            Self::Urn => "urn",
            Self::Tree => "tree",
            Self::Brazier => "brazier",
            Self::Statue => "statue",
            Self::Fountain => "fountain",
        }
    }
}

impl fmt::Display for LandmarkKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A floor square that is solid while it is shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Barrier {
    pub kind: BarrierKind,
    pub square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BarrierKind {
    PlateDoor,
    QuestDoor(Item),
    /// The door that nine keys open.
    CaveDoor,
    /// Closes a cave's entrance. The only barrier that starts open.
    CaveSeal,
    /// A maze chase's exit, which opens when its goal is met.
    HallDoor,
}
