//! In a browser only one tab runs the game at a time (`web/tabs.js`), so it has every file to itself.

use std::io;
use std::path::Path;

pub struct Lock;

impl Lock {
    pub(super) fn take(_guarded: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn try_take(guarded: &Path) -> io::Result<Self> {
        Self::take(guarded)
    }

    pub fn remove(self) {}
}
