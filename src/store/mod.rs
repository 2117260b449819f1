//! The player's files on disk, and the sitting that writes them as a run is played.

mod autosave;
mod builder;
mod error;
mod files;
mod home;
mod kept;
mod lock;
mod parcel;
mod recordings;
mod saves;
mod search;
mod session;
#[cfg(feature = "window")]
mod watcher;

pub(crate) use builder::Haste;
pub use builder::{BuildError, Builder};
pub use error::StoreError;
pub(crate) use files::*;
pub use home::Home;
pub use kept::Kept;
pub(crate) use lock::Lock;
pub(crate) use recordings::read_header;
pub use recordings::{RecordingFile, read_recording};
pub use saves::{SaveName, SavedGame};
pub use search::Unused;
pub(crate) use search::{Place, Search, open_recording};
pub use session::{Record, Session, SessionOptions};
#[cfg(feature = "window")]
pub(crate) use watcher::FileWatcher;
