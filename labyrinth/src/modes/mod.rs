//! The ways to play a section. Each mode has a file or folder here, which holds what makes it
//! different: a [`Profile`], content that implements `Rules`, and a state that implements `Play`.

pub mod chase;
mod generate;
pub mod maze_chase;
pub mod nine_keys;
mod plain;
pub mod quest;
mod rules;

pub use generate::{Difficulty, GenerateError, SectionOptions};
pub(crate) use generate::{IsWinnable, preferring};
pub use rules::{Ground, Profile};
pub(crate) use rules::{Play, Pursuit, Rehearser, Rules};

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::floor::{FloorEvent, Mark};
use crate::grid::Square;

/// Something that happened in a section during a tick.
pub type SectionEvent = FloorEvent<maze_chase::Event>;

/// What a bot keeps from tick to tick while the rules carry its body.
pub(crate) type BoardBot = maze_chase::Bot;

/// A mode by name alone.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum ModeKind {
    #[default]
    Plain,
    Chase,
    Quest,
    NineKeys,
    MazeChase,
}

/// A section's mode, with its options and the things that it lays on the grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Plain,
    Chase(chase::Chase),
    Quest(quest::Quest),
    NineKeys(nine_keys::Cave),
    MazeChase(maze_chase::Definition),
}

/// What a mode keeps while it is played, beyond the `FloorState` that all modes have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ModeState {
    Plain(plain::Plain),
    Chase(chase::ChaseState),
    Quest(quest::QuestState),
    NineKeys(nine_keys::NineKeysState),
    MazeChase(Box<maze_chase::MazeChaseState>),
}

/// What can be chosen for each mode when a section is generated. A mode reads only its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModeOptions {
    pub chase: chase::Chase,
    pub quest: quest::Options,
    pub maze_chase: maze_chase::Options,
}

impl ModeKind {
    pub const ALL: [Self; 5] = [
        Self::Plain,
        Self::Chase,
        Self::Quest,
        Self::NineKeys,
        Self::MazeChase,
    ];

    pub const fn profile(self) -> &'static Profile {
        match self {
            Self::Plain => &plain::PROFILE,
            Self::Chase => &chase::PROFILE,
            Self::Quest => &quest::PROFILE,
            Self::NineKeys => &nine_keys::PROFILE,
            Self::MazeChase => &maze_chase::PROFILE,
        }
    }

    /// Its name on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        self.profile().name
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// The only mode in which a mark counts, if it does not count in all.
    pub(crate) fn of_mark(mark: Mark) -> Option<Self> {
        match mark {
            Mark::Box(_) | Mark::Door(_) | Mark::Guide => Some(Self::Quest),
            Mark::Key | Mark::GuardedKey | Mark::CaveDoor => Some(Self::NineKeys),
            Mark::Wall
            | Mark::Floor
            | Mark::Entrance
            | Mark::Exit
            | Mark::Collectible
            | Mark::Chute(_)
            | Mark::Plate(_)
            | Mark::PlateDoor
            | Mark::Landmark(..) => None,
        }
    }
}

impl fmt::Display for ModeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Mode {
    pub fn kind(&self) -> ModeKind {
        match self {
            Self::Plain => ModeKind::Plain,
            Self::Chase(_) => ModeKind::Chase,
            Self::Quest(_) => ModeKind::Quest,
            Self::NineKeys(_) => ModeKind::NineKeys,
            Self::MazeChase(_) => ModeKind::MazeChase,
        }
    }

    pub fn profile(&self) -> &'static Profile {
        self.kind().profile()
    }

    /// What it lays on the grid.
    pub fn marks(&self) -> Vec<(Square, Mark)> {
        self.rules().marks()
    }

    /// The options that would generate another section like this one.
    pub fn options(&self) -> ModeOptions {
        self.rules().options()
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        match self {
            Self::Plain => &plain::Plain,
            Self::Chase(rules) => rules,
            Self::Quest(rules) => rules,
            Self::NineKeys(rules) => rules,
            Self::MazeChase(rules) => rules,
        }
    }
}

impl ModeState {
    pub fn play(&self) -> &dyn Play {
        match self {
            Self::Plain(play) => play,
            Self::Chase(play) => play,
            Self::Quest(play) => play,
            Self::NineKeys(play) => play,
            Self::MazeChase(play) => &**play,
        }
    }

    pub fn play_mut(&mut self) -> &mut dyn Play {
        match self {
            Self::Plain(play) => play,
            Self::Chase(play) => play,
            Self::Quest(play) => play,
            Self::NineKeys(play) => play,
            Self::MazeChase(play) => &mut **play,
        }
    }
}
