//! The player's files on disk: saves, recordings and scores.

mod autosave;
mod builder;
mod files;
mod home;
mod recordings;
mod saves;
mod scores;
mod session;

pub use builder::{Builder, Haste};
pub use files::{read_at_most, set_aside, write_atomically};
pub use home::Home;
pub use recordings::{RecordingFile, read_recording};
pub use saves::{SavedGame, Slot};
pub use session::{Record, Session, SessionOptions};
