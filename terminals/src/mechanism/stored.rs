//! What a save keeps of a terminal. The file that holds it carries the format version.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Clue, GATE_TIME, LEAVE_TIME, Options, State, Still, Terminal};
use crate::{Maze, Ticks};

/// A terminal at rest in a save. Every value of it restores to a sound terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredTerminal {
    gate_open: bool,
    looked: bool,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Empty,
    /// An attempt is never stored; it ends here.
    KeyOnTray,
    /// Solved, with the key not yet sent.
    Won,
    /// The key is sent, and the clue is yet to be shown.
    ClueDue,
    Clue {
        seen_ticks: u32,
        held: bool,
    },
}

impl Terminal {
    /// Restoring this keeps [`Self::holds_key`] as it is.
    pub fn save(&self) -> StoredTerminal {
        let stage = match self.state {
            State::Leaving(_) => Stage::Won,
            State::Opening { clue: true, .. } | State::AwaitingLook => Stage::ClueDue,
            State::Clue(clue) if !clue.over => Stage::Clue {
                seen_ticks: clue.seen.0,
                held: clue.held,
            },
            _ if self.holds_key() => Stage::KeyOnTray,
            _ => Stage::Empty,
        };
        let gate_open = self.gate > Ticks::ZERO || matches!(self.state, State::Opening { .. });
        StoredTerminal {
            gate_open,
            looked: self.looked,
            stage,
        }
    }

    pub fn restore(maze: Arc<Maze>, options: Options, stored: &StoredTerminal) -> Self {
        let mut terminal = Self::new(maze, options);
        terminal.looked = stored.looked;
        let key_sent = matches!(stored.stage, Stage::ClueDue | Stage::Clue { .. });
        if stored.gate_open || key_sent {
            terminal.gate = GATE_TIME;
        }
        match stored.stage {
            Stage::Empty => {}
            Stage::KeyOnTray => terminal.enter(State::Idle { key: true }),
            Stage::Won => {
                terminal.enter(State::Leaving(Still::home(&terminal.maze)));
                terminal.age = LEAVE_TIME;
            }
            Stage::ClueDue => terminal.offer_clue(),
            Stage::Clue { seen_ticks, held } => {
                terminal.enter(State::Clue(Clue {
                    seen: Ticks(seen_ticks),
                    held,
                    ..Clue::default()
                }));
            }
        }
        terminal
    }
}
