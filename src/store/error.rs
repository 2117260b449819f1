//! What can go wrong with a player's files.

use std::io;
use std::path::{Path, PathBuf};

use labyrinth_rules::save::SaveError;
use labyrinth_text::Diagnostic;

/// Each is a whole sentence for the player.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} cannot be read: {}.", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} cannot be written: {}.", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("The save {} cannot be used: {}.", .0.display(), .1)]
    BadSave(PathBuf, SaveError),
    #[error("This game is open in another window.")]
    InUse,
    #[error("This game has been deleted.")]
    Deleted,
    #[error("Your {0} cannot be read: {1}.")]
    Damaged(&'static str, Box<Diagnostic>),
    #[error("Your {0} are from a newer release, and are left as they are: {1}.")]
    Newer(&'static str, Box<Diagnostic>),
    /// The work was done all the same.
    #[error("A damaged file is kept as {}.", .0.display())]
    SetAside(PathBuf),
}

impl StoreError {
    pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Unwritable(path.to_owned(), error)
    }
}
