//! Labyrinth's commands, window and files on disk.
//!
//! This library exists only for `main.rs` and the tests in `tests/`, and what is public is what they
//! use. It is not published and promises no stable interface.

// Much is there for the window alone. The build that has one finds what is really dead.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod bench;
pub mod cli;
pub mod content;
mod editor;
#[cfg(feature = "window")]
pub mod game;
mod jobs;
pub mod picture;
mod stderr;
pub mod store;
mod wording;
