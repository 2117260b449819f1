//! Labyrinth's commands, window and files on disk.
//!
//! This library exists only for `main.rs` and the tests in `tests/`, and what is public is what they
//! use. It is not published and promises no stable interface.

// Much is there for the window or the commands alone. The build with both finds what is really dead.
#![cfg_attr(
    any(not(feature = "window"), target_family = "wasm"),
    allow(dead_code, unused_imports)
)]

#[cfg(not(target_family = "wasm"))]
mod bench;
#[cfg(target_family = "wasm")]
pub mod browser;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod content;
mod editor;
#[cfg(feature = "window")]
pub mod game;
mod jobs;
mod opening;
#[cfg(target_family = "wasm")]
mod page;
pub mod picture;
#[cfg(not(target_family = "wasm"))]
mod server;
mod stderr;
pub mod store;
mod wording;
