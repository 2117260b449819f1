//! The files that a project reads and writes. Its caller says how they are reached.

use std::io;
use std::path::{Path, PathBuf};

pub trait Disk: Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Reads a file that a campaign in `folder` names, unless it lies outside that folder.
    fn read_part(&self, folder: &Path, name: &str) -> io::Result<Vec<u8>>;

    /// A file that ships with the game, by a name such as `campaign.ron`.
    fn built_in(&self, name: &str) -> Option<&'static [u8]>;

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// The path from the root, with its links left as they are.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// The path from the root, with every link followed.
    fn real_path(&self, path: &Path) -> PathBuf;
}

/// A file, and what it held when it was last read.
pub(super) struct Watch {
    pub path: PathBuf,
    /// `None` if it could not be read.
    known: Option<Vec<u8>>,
}

impl Watch {
    pub fn new(path: &Path, known: Option<Vec<u8>>) -> Self {
        let path = path.to_owned();
        Self { path, known }
    }

    /// What the file now holds, once for each change.
    pub fn reread(&mut self, disk: &dyn Disk) -> Option<io::Result<Vec<u8>>> {
        let now = disk.read(&self.path);
        if now.as_ref().ok() == self.known.as_ref() {
            return None;
        }
        self.known = now.as_ref().ok().cloned();
        Some(now)
    }
}
