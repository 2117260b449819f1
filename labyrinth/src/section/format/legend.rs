//! What the characters in a section's rows stand for.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grid::Heading;
use crate::modes::{Item, ModeKind};
use crate::section::LandmarkKind;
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

/// The characters that need no legend, beside `1` to `9` for boxes and `A` to `I` for their doors.
/// Where two mean the same, the first is written.
const BUILT_IN: [(char, Mark); 16] = [
    ('#', Mark::Wall),
    ('.', Mark::Floor),
    ('*', Mark::Wall),
    (' ', Mark::Floor),
    ('S', Mark::Entrance),
    ('X', Mark::Exit),
    ('$', Mark::Collectible),
    ('^', Mark::Chute(Heading::Up)),
    ('>', Mark::Chute(Heading::Right)),
    ('v', Mark::Chute(Heading::Down)),
    ('<', Mark::Chute(Heading::Left)),
    ('=', Mark::PlateDoor),
    ('@', Mark::Guide),
    ('K', Mark::Key),
    ('W', Mark::GuardedKey),
    ('+', Mark::CaveDoor),
];

fn built_in() -> impl Iterator<Item = (char, Mark)> {
    let boxes = ('1'..).zip(Item::all().map(Mark::Box));
    let doors = ('A'..).zip(Item::all().map(Mark::Door));
    BUILT_IN.into_iter().chain(boxes).chain(doors)
}

impl Mark {
    /// What a character means without a legend.
    pub fn of(character: char) -> Option<Self> {
        built_in()
            .find(|&(known, _)| known == character)
            .map(|(_, mark)| mark)
    }

    /// The character that means this without a legend.
    pub fn character(self) -> Option<char> {
        built_in()
            .find(|&(_, mark)| mark == self)
            .map(|(character, _)| character)
    }

    /// The one mode in which this counts, if it belongs to a mode.
    pub(crate) fn mode(self) -> Option<ModeKind> {
        match self {
            Self::Box(_) | Self::Door(_) | Self::Guide => Some(ModeKind::Quest),
            Self::Key | Self::GuardedKey | Self::CaveDoor => Some(ModeKind::NineKeys),
            _ => None,
        }
    }

    /// Letters that would suit it in a legend, best first.
    pub(super) fn initials(self) -> &'static str {
        match self {
            Self::Plate(symbol) => symbol.name(),
            Self::Landmark(kind, _) => kind.name(),
            _ => "",
        }
    }
}

/// As it is typed in a legend.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(item) => write!(f, "Box({})", item.number()),
            Self::Door(item) => write!(f, "Door({})", item.number()),
            other => write!(f, "{other:?}"),
        }
    }
}
