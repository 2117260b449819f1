//! The rules of Labyrinth outside the terminals: floors, campaigns, runs, saves and recordings.
//!
//! This crate is a private part of the `labyrinth` binary and is not published. It reads no
//! clock, file or setting, and all its randomness comes from a seed that the caller gives.

pub mod best_times;
pub mod book;
pub mod bot;
pub mod campaign;
pub mod carve;
pub mod clue;
pub mod court;
pub mod floor;
pub mod generate;
pub mod grid;
mod json_limits;
pub mod kind;
pub mod layout;
pub mod modes;
pub mod recording;
pub mod run;
pub mod save;
pub mod scores;
pub mod section;
pub mod seed;
pub mod share;
pub mod symbol;
