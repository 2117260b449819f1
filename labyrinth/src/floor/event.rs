//! What a section reports. Recordings store these by name.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Barrier, Item, PursuerKind};
use crate::grid::Square;
use crate::symbol::Symbol;

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FloorEvent<BoardEvent> {
    /// The player crossed into this square.
    Moved(Square),
    Collected(Square),
    /// Says nothing of whether it was the right plate.
    PlateStepped(Symbol),
    /// A whole sequence has been stepped.
    PlatesJudged {
        right: bool,
    },
    BarrierOpened(Barrier),
    BarrierShut(Barrier),
    /// The player walked up to a door without what opens it.
    BarrierRefused(Barrier),
    BoxOpened {
        square: Square,
        item: Item,
    },
    KeyTaken {
        square: Square,
        held: u8,
    },
    Hinted(Square),
    GuideSpoke(GuideAnswer),
    /// The chaser appeared, or a wraith woke, on this square.
    PursuitBegan(PursuerKind, Square),
    /// In a campaign the section has already started again, and the player belongs at its entrance.
    Caught(PursuerKind),
    Finished,
    /// Reported by the game of a mode that is played on a board.
    #[serde(rename = "MazeChase")]
    Board(BoardEvent),
}

/// What the guide says about the next door. `Display` gives the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GuideAnswer {
    StillBoxed(Item),
    Carried(Item),
    AllOpen,
}

impl GuideAnswer {
    pub(crate) fn item(self) -> Option<Item> {
        match self {
            Self::StillBoxed(item) | Self::Carried(item) => Some(item),
            Self::AllOpen => None,
        }
    }
}

impl fmt::Display for GuideAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StillBoxed(item) => {
                write!(
                    f,
                    "The {} lies in its box, somewhere this side of its door.",
                    item.symbol()
                )
            }
            Self::Carried(item) => write!(
                f,
                "You hold the {0}. Take it to the door that bears the {0}.",
                item.symbol()
            ),
            Self::AllOpen => f.write_str("No door is shut now. Only the way out is left to find."),
        }
    }
}
