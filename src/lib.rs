//! Labyrinth's commands, window and files on disk.
//!
//! This library is the `labyrinth` binary's own part, split from `main.rs` so that the tests can
//! drive it. It is not published and promises no stable interface.

pub mod cli;
pub mod content;
pub mod editor;
#[cfg(feature = "window")]
pub mod game;
pub mod picture;
pub mod store;
