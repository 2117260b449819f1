//! The player's files on disk, and the sitting that writes them as a run is played.

mod autosave;
mod builder;
mod files;
mod home;
mod recordings;
mod saves;
mod scores;
mod session;

pub use builder::Builder;
pub(crate) use builder::Haste;
pub(crate) use files::{Lock, read_at_most, read_source, set_aside, write_atomically};
pub use home::Home;
pub(crate) use recordings::read_header;
pub use recordings::{RecordingFile, read_recording};
pub use saves::{SavedGame, Slot};
pub use session::{Record, Session, SessionOptions};
