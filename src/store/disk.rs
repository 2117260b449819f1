//! Files on the desktop, with writing that a crash cannot leave half done.

use std::fs;
pub use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::is_absent;
use crate::jobs::SystemTime;

/// The most links in a row that are followed, as on Linux.
const MAX_LINKS: usize = 40;

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub(super) fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

pub fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.permissions().readonly())
}

/// The path from the root with every link followed, even where its end does not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut path = Path::new(".").join(path);
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    let existing =
        |start: &Path| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?));
    match path.ancestors().find_map(existing) {
        Some((real, rest)) => real.components().chain(rest.components()).collect(),
        None => path,
    }
}

/// What a folder holds, in the order of the names.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// A file that is not there counts as removed.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if is_absent(&error) => Ok(()),
        result => result,
    }
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub(super) fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// In bytes. It fails if nothing is there.
pub(super) fn size(path: &Path) -> io::Result<u64> {
    Ok(fs::metadata(path)?.len())
}

pub(super) fn modified(path: &Path) -> io::Result<SystemTime> {
    fs::metadata(path)?.modified()
}

/// Replaces `path` with `bytes` in one step, making its folder if need be. A link is written
/// through, and a file keeps its mode.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, bytes);
    }
    let mut file = begin_replacing(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// The same, but what `path` held becomes `previous`. At every moment, one of the two holds the
/// last write that was finished.
pub(super) fn write_keeping(path: &Path, previous: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = real_path(path);
    let mut file = begin_replacing(&path)?;
    file.write_all(bytes)?;
    // A full disk must show before the older file is given up.
    file.sync_all()?;
    // A link may lead to another disk, where its file cannot be renamed from.
    match fs::rename(&path, real_path(previous)) {
        Err(error) if !is_absent(&error) && error.kind() != io::ErrorKind::CrossesDevices => {
            Err(error)
        }
        _ => file.commit(),
    }
}

/// Whether it is a pipe or a device such as /dev/stdout, which no file may be renamed over.
fn is_stream(path: &Path) -> bool {
    path.exists() && !real_path(path).is_file()
}

/// Fails as writing `path` would for want of a folder or of permission, and leaves nothing behind.
pub fn probe_writing(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let real = real_path(path);
    let first_new = real
        .ancestors()
        .find(|part| part.parent().is_some_and(Path::exists));
    match first_new.filter(|_| !is_stream(path)) {
        Some(first_new) => AtomicWriteFile::open(first_new)?.discard(),
        None => Ok(()),
    }
}

/// Makes or empties a file that is then written bit by bit.
pub fn create(path: &Path) -> io::Result<File> {
    make_folder_of(path)?;
    File::create(path)
}

/// The same, but it fails if the file is there already.
pub(super) fn create_new(path: &Path) -> io::Result<File> {
    make_folder_of(path)?;
    File::create_new(path)
}

/// The new file takes the place of `path` when it is committed.
pub fn begin_replacing(path: &Path) -> io::Result<AtomicWriteFile> {
    let real = real_path(path);
    make_folder_of(&real)?;
    AtomicWriteFile::open(real)
}

fn make_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// A new folder among the system's temporary files, which goes with all that it holds when this is dropped.
pub struct ScratchFolder(pub PathBuf);

impl ScratchFolder {
    pub fn new(name: &str) -> io::Result<Self> {
        let folder = std::env::temp_dir().join(format!("labyrinth-{name}-{}", std::process::id()));
        fs::create_dir(&folder).map(|()| Self(folder))
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
