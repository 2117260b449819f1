//! What goes into a game each tick, and what it reports.

use serde::{Deserialize, Serialize};

use super::tuning::GhostMode;
use crate::floor::Pace;
use crate::grid::{Heading, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Kept until it can be taken or another replaces it, so a tap is enough.
    pub wish: Option<Heading>,
    /// Slows everything that moves and every timer of play. The pauses between keep their length.
    pub pace: Pace,
    /// Slows roaming ghosts alone, as an assist.
    pub ghost_pace: Pace,
}

impl Input {
    /// This wish, at full speed.
    pub fn wishing(wish: Option<Heading>) -> Self {
        Self {
            wish,
            ..Self::default()
        }
    }
}

/// Something that happened, in the order in which it did. Ghosts and gates are given by their
/// place in the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Pellet {
        square: Square,
        score: u32,
    },
    Power {
        square: Square,
        score: u32,
    },
    GhostEaten {
        ghost: usize,
        score: u32,
    },
    FruitSpawn,
    FruitEaten {
        score: u32,
    },
    FruitExpired,
    GhostRelease {
        ghost: usize,
    },
    GhostRevived {
        ghost: usize,
    },
    /// Scatter and chase swapped.
    Mode(GhostMode),
    /// The wait before play is over.
    Start {
        level: u32,
    },
    Death {
        ghost: usize,
    },
    GameOver,
    LevelComplete {
        level: u32,
    },
    LevelStart {
        level: u32,
    },
    ExtraLife,
    Gate {
        gate: usize,
        open: bool,
    },
    /// `ghost` is `None` for the player.
    Portal {
        ghost: Option<usize>,
        from: Square,
        to: Square,
    },
    Key {
        square: Square,
        score: u32,
    },
    FrightOver,
    /// The board was emptied short of its target score.
    Refilled,
    /// The rules took the body at a doorway.
    Entered,
    /// They handed it back.
    Left,
    /// After a catch, the game has started again and the body stands at its entrance.
    SentBack,
}
