//! The editor, and hot reload. It holds no rules: whatever it says about content, the rule crates
//! have said.
//!
//! Only `ui` knows egui and only `window` knows Bevy, so all else builds and tests without them.

pub mod draft;
pub mod follow;
mod job;
mod judge;
mod lookout;
mod merge;
pub mod project;
mod trial;
#[cfg(feature = "window")]
mod ui;
mod watch;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "window")]
pub use {
    ui::Editor,
    window::{Opened, follow_file, open, plugin},
};
