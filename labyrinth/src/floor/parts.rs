//! What a section is made of, apart from its mode.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Item, Mark};
use crate::grid::{Grid, Heading, Square};
use crate::seed::Seed;
use crate::symbol::Symbol;

/// Free to change. They are checked when a section is made of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Parts {
    pub grid: Grid,
    pub entrance: Square,
    pub exit: Square,
    /// Only a record of where the walls came from.
    pub seed: Option<Seed>,
    pub collectibles: BTreeSet<Square>,
    pub chute: Option<Chute>,
    pub plates: Option<Plates>,
    pub landmarks: Vec<Landmark>,
}

impl Parts {
    /// Walls with nothing in them.
    pub fn bare(grid: Grid, entrance: Square, exit: Square) -> Self {
        Self {
            grid,
            entrance,
            exit,
            seed: None,
            collectibles: BTreeSet::new(),
            chute: None,
            plates: None,
            landmarks: Vec::new(),
        }
    }

    /// The shortest route from entrance to exit, doors ignored.
    pub fn route(&self) -> Option<Vec<Square>> {
        self.grid.route(self.entrance, self.exit)
    }

    /// Everything that stands on a floor square: these parts' own, then what a mode has `laid`.
    pub(crate) fn things(&self, laid: &[(Square, Mark)]) -> Vec<(Square, Mark)> {
        let mut things = vec![(self.entrance, Mark::Entrance), (self.exit, Mark::Exit)];
        things.extend(self.collectibles.iter().map(|&at| (at, Mark::Collectible)));
        things.extend(
            self.chute
                .map(|chute| (chute.square, Mark::Chute(chute.wall))),
        );
        if let Some(Plates { plates, door, .. }) = &self.plates {
            things.push((*door, Mark::PlateDoor));
            things.extend(
                plates
                    .iter()
                    .map(|plate| (plate.square, Mark::Plate(plate.symbol))),
            );
        }
        things.extend(laid);
        things
    }

    /// The same, and the landmarks.
    pub(crate) fn marks(&self, laid: &[(Square, Mark)]) -> Vec<(Square, Mark)> {
        let mut marks = self.things(laid);
        marks.extend(
            (self.landmarks.iter()).map(|it| (it.square, Mark::Landmark(it.kind, it.facing))),
        );
        marks
    }

    /// The squares of [`Parts::things`].
    pub(crate) fn occupied(&self, laid: &[(Square, Mark)]) -> BTreeSet<Square> {
        self.things(laid).into_iter().map(|(at, _)| at).collect()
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
    Clock,
    Kettle,
    Bell,
    Lamp,
    Chair,
    Well,
}

impl LandmarkKind {
    pub const ALL: [Self; 12] = [
        Self::Obelisk,
        Self::Urn,
        Self::Tree,
        Self::Brazier,
        Self::Statue,
        Self::Fountain,
        Self::Clock,
        Self::Kettle,
        Self::Bell,
        Self::Lamp,
        Self::Chair,
        Self::Well,
    ];

    /// What the generator picks from. A longer list would change the section that a seed gives.
    pub(crate) const GENERATED: [Self; 6] = [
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
            Self::Clock => "clock",
            Self::Kettle => "kettle",
            Self::Bell => "bell",
            Self::Lamp => "lamp",
            Self::Chair => "chair",
            Self::Well => "well",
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

/// Recordings and reports know these by the names in quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BarrierKind {
    PlateDoor,
    /// Opens to whoever holds the item.
    #[serde(rename = "QuestDoor")]
    ItemDoor(Item),
    /// Opens to whoever holds every key.
    #[serde(rename = "CaveDoor")]
    KeyDoor,
    /// Starts open, and shuts behind the player until the section is finished.
    #[serde(rename = "CaveSeal")]
    Seal,
    /// Opens when the section is finished.
    #[serde(rename = "HallDoor")]
    GoalDoor,
}

impl BarrierKind {
    pub(crate) fn on(self, square: Square) -> Barrier {
        Barrier { kind: self, square }
    }
}
