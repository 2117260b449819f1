//! The player's files on disk, and the sitting that writes them as a run is played.

mod autosave;
mod builder;
mod files;
mod home;
mod lock;
mod recordings;
mod saves;
mod scores;
mod session;
#[cfg(feature = "window")]
mod watcher;

pub(crate) use builder::Haste;
pub use builder::{BuildError, Builder};
pub(crate) use files::*;
pub use home::Home;
pub(crate) use lock::Lock;
pub(crate) use recordings::read_header;
pub use recordings::{RecordingFile, read_recording};
pub use saves::{SavedGame, Slot};
pub use session::{Record, Session, SessionOptions};
#[cfg(feature = "window")]
pub(crate) use watcher::FileWatcher;
