//! Gives the editor's model the machine's files and the built-in ones.

use std::io;
use std::path::{Path, PathBuf};

use labyrinth_editing::project::Disk;

use crate::{content, store};

pub struct RealDisk;

impl Disk for RealDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        store::read_plain(path)
    }

    fn read_part(&self, folder: &Path, name: &str) -> io::Result<Vec<u8>> {
        store::read_inside(folder, name)
    }

    fn built_in(&self, name: &str) -> Option<&'static [u8]> {
        content::built_in_bytes(name)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if store::exists(path) && !store::is_file(path) {
            return Err(io::Error::other("it is not a plain file"));
        }
        // The new file is renamed into place, which a write-protection would not stop.
        if store::is_read_only(path) {
            return Err(io::Error::other("it is read-only"));
        }
        store::write_atomically(path, bytes)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        store::real_path(path)
    }
}
