//! Maze chase: gather dots on a board while ghosts hunt you, alone or inside a campaign.
//!
//! A [`Config`] is what a designer types. Checking it gives a [`Definition`], which starts a
//! [`Game`]. `rules` and `play` make a section of that. Files and rules use the genre's words,
//! dots and ghosts; the scene draws them as sparks and clockwork creatures.

mod board;
mod bot;
mod check;
mod config;
mod definition;
mod event;
mod game;
mod generator;
mod ghost;
mod house;
mod level;
mod motion;
mod play;
mod player;
mod presets;
mod random;
mod rules;
mod snapshot;
mod square_set;
mod state;
mod steering;
#[cfg(test)]
mod tests;
mod tuning;
mod view;

pub use board::{Board, Doorways, Terrain};
pub use bot::Bot;
pub use config::{
    Collision, Config, Elroy, Fruit, Gate, GhostConfig, Goal, House, Key, Personality, Portal, Spot,
};
pub use definition::Definition;
pub use event::{Event, Input};
pub use game::{Game, GateError};
pub use generator::Generator;
pub(crate) use play::{MazeChaseState, StoredMazeChase};
pub use presets::Preset;
pub use rules::Options;
pub(super) use rules::PROFILE;
pub use snapshot::RestoreError;
pub use square_set::SquareSet;
pub use state::{GhostPhase, Status};
pub use tuning::{GhostMode, GhostPatch, Levels, Phase, Settings, Tuning};
pub use view::{FruitView, GhostView, PlayerView, ScoreView, View};
