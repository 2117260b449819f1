//! The player's files on disk.

mod files;

pub use files::{read_at_most, write_atomically};
