//! The player's files, and the sitting that writes them as a run is played. A browser has its own
//! version of the three modules that reach the disk.

mod autosave;
mod builder;
#[cfg_attr(target_family = "wasm", path = "browser/disk.rs")]
mod disk;
mod error;
mod files;
mod home;
#[cfg(not(target_family = "wasm"))]
mod hosted;
mod kept;
#[cfg_attr(target_family = "wasm", path = "browser/lock.rs")]
mod lock;
mod parcel;
mod recordings;
mod saves;
mod search;
mod session;
#[cfg(feature = "window")]
#[cfg_attr(target_family = "wasm", path = "browser/watcher.rs")]
mod watcher;

pub(crate) use builder::Haste;
pub use builder::{BuildError, Builder};
pub(crate) use disk::*;
pub use error::StoreError;
pub(crate) use files::*;
pub use home::Home;
#[cfg(not(target_family = "wasm"))]
pub(crate) use hosted::{AppendError, Returned, Site, StudyFolder};
pub use kept::Kept;
pub(crate) use lock::Lock;
#[cfg(target_family = "wasm")]
pub(crate) use parcel::download;
pub(crate) use recordings::read_header;
pub use recordings::{RecordingFile, read_recording};
pub use saves::{SaveName, SavedGame};
pub use search::Unused;
pub(crate) use search::{Place, Search, open_recording};
pub use session::{Record, Session, SessionOptions};
#[cfg(feature = "window")]
pub(crate) use watcher::FileWatcher;
