//! The things that a square can hold.

use serde::{Deserialize, Serialize};

use super::LandmarkKind;
use crate::grid::Heading;
use crate::symbol::Symbol;

/// One thing on a square. A square is floor unless it has a wall or a landmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mark {
    Wall,
    Floor,
    Entrance,
    Exit,
    Collectible,
    /// With the side whose wall holds its mouth.
    Chute(Heading),
    Plate(Symbol),
    PlateDoor,
    /// With the side that looks onto the floor.
    Landmark(LandmarkKind, Heading),
    Box(Item),
    Door(Item),
    Guide,
    Key,
    GuardedKey,
    CaveDoor,
}

impl Mark {
    /// How a message refers to it.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Wall => "a wall",
            Self::Floor => "floor",
            Self::Entrance => "the entrance",
            Self::Exit => "the exit",
            Self::Collectible => "a collectible",
            Self::Chute(_) => "the chute",
            Self::Plate(_) => "a plate",
            Self::PlateDoor => "the plate door",
            Self::Landmark(..) => "a landmark",
            Self::Box(_) => "a box",
            Self::Door(_) => "a door",
            Self::Guide => "the guide",
            Self::Key | Self::GuardedKey => "a key",
            Self::CaveDoor => "the cave door",
        }
    }
}

/// What opens a door: item 1 to 9, each with a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Item(u8);

impl Item {
    pub(crate) const COUNT: u8 = Symbol::ALL.len() as u8;

    /// The nine items, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Its bit in the set of things that the player holds.
    pub(super) fn bit(self) -> u16 {
        1 << self.0
    }

    pub fn symbol(self) -> Symbol {
        Symbol::ALL[usize::from(self.0) - 1]
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no item {0}; items are numbered from 1 to {count}", count = Item::COUNT)]
pub struct NoSuchItem(i64);

impl TryFrom<i64> for Item {
    type Error = NoSuchItem;

    fn try_from(number: i64) -> Result<Self, NoSuchItem> {
        let item = Self::all().find(|item| i64::from(item.0) == number);
        item.ok_or(NoSuchItem(number))
    }
}

impl From<Item> for i64 {
    fn from(item: Item) -> Self {
        item.0.into()
    }
}
