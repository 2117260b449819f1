//! The editor's screen, its background checks, and hot reload. Its model is `labyrinth_editing`.
//!
//! Only `ui` knows egui and only `window` knows Bevy, so all else builds and tests without them.

mod checks;
mod disk;
pub mod follow;
mod safe;
#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
mod ui;
#[cfg(feature = "window")]
mod window;

pub use disk::RealDisk;
#[cfg(feature = "window")]
pub use {
    ui::Editor,
    window::{Opened, follow_file, open, plugin},
};
