//! Keeps two copies of the game from writing one file at once.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::create;

/// The right to write a file, until this is dropped or the process ends. It is held on an empty
/// file beside that one, which is itself replaced by every write.
///
/// Some file systems have no locks. There it is always granted, since that beats not saving.
pub struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// Waits for whoever holds it.
    pub(super) fn take(guarded: &Path) -> io::Result<Self> {
        let lock = Self::open(guarded)?;
        let _ = lock.file.lock();
        Ok(lock)
    }

    /// Fails with `WouldBlock` if somebody holds it.
    pub fn try_take(guarded: &Path) -> io::Result<Self> {
        let lock = Self::open(guarded)?;
        match lock.file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            _ => Ok(lock),
        }
    }

    /// Removes the empty file too, once what it guarded is gone.
    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }

    fn open(guarded: &Path) -> io::Result<Self> {
        let path = guarded.with_extension("lock");
        create(&path).map(|file| Self { file, path })
    }
}

impl Drop for Lock {
    /// Closing is not enough: a process that another thread is starting shares the file for a moment.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}
