//! What a terminal tells of its play. Recordings store these names, so add to them only at the end.

use serde::{Deserialize, Serialize};

use crate::Ticks;

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Solved,
    Timeout,
    Hole,
    AntiBall,
}

impl Outcome {
    pub(crate) fn failure(self) -> Option<Failure> {
        match self {
            Self::Solved => None,
            Self::Timeout => Some(Failure::Timeout),
            Self::Hole => Some(Failure::Hole),
            Self::AntiBall => Some(Failure::AntiBall),
        }
    }

    /// A sentence without its full stop.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Solved => "Solved",
            Self::Timeout => "The time ran out",
            Self::Hole => "A hole swallowed the ball",
            Self::AntiBall => "The anti-ball touched the ball",
        }
    }
}

/// Why an attempt ended without success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Failure {
    Timeout,
    Hole,
    AntiBall,
    Reset,
}

impl Failure {
    pub const ALL: [Self; 4] = [Self::Timeout, Self::Hole, Self::AntiBall, Self::Reset];

    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Hole => "hole",
            Self::AntiBall => "anti-ball",
            Self::Reset => "reset",
        }
    }

    /// What the player is told, as a sentence.
    pub fn for_player(self) -> &'static str {
        match self {
            Self::Timeout => "The time ran out.",
            Self::Hole => "A hole took the ball.",
            Self::AntiBall => "The two balls met.",
            Self::Reset => "Once more.",
        }
    }

    /// An attempt that is given up counts as out of time.
    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Timeout | Self::Reset => Outcome::Timeout,
            Self::Hole => Outcome::Hole,
            Self::AntiBall => Outcome::AntiBall,
        }
    }

    /// Whether a hazard ended the attempt, and not the timer or the player.
    pub fn is_by_hazard(self) -> bool {
        match self {
            Self::Hole | Self::AntiBall => true,
            Self::Timeout | Self::Reset => false,
        }
    }

    /// Whether the ball sinks out of sight.
    pub(crate) fn swallows(self) -> bool {
        self == Self::Hole
    }
}

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// The tray starts to sink with the key.
    KeyAccepted,
    /// The timer starts.
    BallDropped,
    /// A ball struck a wall; `force` runs from 0 to 1.
    Knock {
        force: f32,
    },
    SwitchTripped,
    /// The anti-ball fell into a hole or out of the maze.
    AntiBallGone,
    /// The ball cleared the outer wall, `after` its drop.
    Solved {
        after: Ticks,
    },
    /// `at` is where the ball was, in the panel's frame.
    Failed {
        cause: Failure,
        after: Ticks,
        at: [f32; 2],
    },
    /// The ball is in the exit hole, and the Ball Key has left for its chute.
    KeySent,
    TrayRising,
    GateOpening,
    GateOpened,
    /// The panel starts to swivel, for whatever reason.
    Swivelling,
    /// The clue has come round to face the player.
    ClueShown,
    /// The clue has turned away.
    ClueHidden,
    ClueExpired,
    HoldEngaged,
    HoldReleased,
    /// The tray is up again with the key on it.
    KeyReturned,
    KeyTaken,
    /// A ball pressed a pad, and its doors swap.
    PadPressed,
    /// A bolt broke loose.
    BoltSliding,
    /// A bolt struck the end of its slot.
    BoltShot,
    /// A stone dropped into a hole, and stays there.
    StoneLodged,
    /// A stone fell out of the maze.
    StoneGone,
}
