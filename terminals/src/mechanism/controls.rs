//! What goes into a terminal each tick, what comes out, and how it is set up.

use serde::{Deserialize, Serialize};

use crate::{Lever, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Press {
    /// Puts the Ball Key on the tray, or starts again with the key that lies there. The caller
    /// knows whether the player has the key.
    PlaceKey,
    TakeKey,
    Reset,
    Hold,
    /// Gives up any attempt, and starts the next without waiting for the panel or the tray.
    Retry,
}

/// One tick of input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    pub lever: Lever,
    pub press: Option<Press>,
    /// Whether the player is near and faces the panel.
    pub clue_in_view: bool,
}

/// How much of a timer's usual time the player gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Allowance {
    Percent(u16),
    /// The timer stands still.
    Unlimited,
}

impl Default for Allowance {
    fn default() -> Self {
        Self::Percent(100)
    }
}

impl Allowance {
    pub(crate) fn of(self, usual: Ticks) -> Option<Ticks> {
        match self {
            Self::Percent(percent) => {
                let ticks = u64::from(usual.0) * u64::from(percent) / 100;
                Some(Ticks(u32::try_from(ticks).unwrap_or(u32::MAX).max(1)))
            }
            Self::Unlimited => None,
        }
    }
}

/// What a campaign and the player's assists decide about a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Whether the Hold button works.
    pub hold: bool,
    /// Without a clue the back stays blank, and the panel does not swivel after a win.
    pub clue: bool,
    /// Whether the clue's first showing waits for [`Controls::clue_in_view`].
    pub wait_for_look: bool,
    /// Replaces the maze's own clue time.
    pub clue_time: Option<Ticks>,
    pub puzzle_allowance: Allowance,
    pub clue_allowance: Allowance,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hold: true,
            clue: true,
            wait_for_look: false,
            clue_time: None,
            puzzle_allowance: Allowance::default(),
            clue_allowance: Allowance::default(),
        }
    }
}
