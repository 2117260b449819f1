//! Files in a browser. `web/files.js` holds them in memory, and copies each change to the browser's
//! storage a moment later. A folder is there for as long as it holds a file.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use crate::jobs::SystemTime;

/// Where a relative path starts. It holds what the player has opened, and what the editor saves.
const WORKING_FOLDER: &str = "/files";

mod files {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./files.js")]
    extern "C" {
        pub fn read(path: &str) -> Option<Vec<u8>>;
        pub fn size(path: &str) -> Option<u32>;
        /// In milliseconds since the start of 1970.
        pub fn modified(path: &str) -> Option<f64>;
        /// The paths of all the files that begin so.
        pub fn beginning(start: &str) -> Vec<String>;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn append(path: &str, bytes: &[u8]);
        pub fn rename(from: &str, to: &str);
        pub fn remove(path: &str);
        /// Why changes do not reach the storage, for as long as they do not.
        pub fn trouble() -> Option<String>;
    }
}

fn key(path: &Path) -> String {
    real_path(path).to_string_lossy().into_owned()
}

fn found<T>(file: Option<T>) -> io::Result<T> {
    file.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such file"))
}

/// The rest of the path of each file that is somewhere inside a folder.
fn inside(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let start = format!("{}/", key(folder).trim_end_matches('/'));
    (files::beginning(&start).into_iter()).map(move |path| path[start.len()..].to_owned())
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    size(path).is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    key(path) == WORKING_FOLDER || inside(path).next().is_some()
}

pub(super) fn is_link(_: &Path) -> bool {
    false
}

pub fn is_read_only(_: &Path) -> bool {
    false
}

/// The path from the root, without any `.` or `..`.
pub fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::from(WORKING_FOLDER);
    for step in path.components() {
        match step {
            Component::RootDir => real = "/".into(),
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) => real.push(name),
            Component::CurDir | Component::Prefix(_) => {}
        }
    }
    real
}

/// What a folder holds, in the order of the names.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entry = |rest: String| Some(folder.join(rest.split('/').next()?));
    Ok(Vec::from_iter(BTreeSet::from_iter(
        inside(folder).filter_map(entry),
    )))
}

/// A file that is not there counts as removed.
pub fn remove(path: &Path) -> io::Result<()> {
    files::remove(&key(path));
    Ok(())
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    size(from).map(|_| files::rename(&key(from), &key(to)))
}

pub(super) fn size(path: &Path) -> io::Result<u64> {
    found(files::size(&key(path))).map(u64::from)
}

pub(super) fn modified(path: &Path) -> io::Result<SystemTime> {
    let time_ms = found(files::modified(&key(path)))?;
    Ok(SystemTime::UNIX_EPOCH + Duration::from_millis(time_ms as u64))
}

/// This does not fail with the storage: the file lasts until the tab is closed, and the page says so.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_folder(path) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    files::write(&key(path), bytes);
    Ok(())
}

/// The same, but what `path` held becomes `previous`, and it is an error if they will not last.
/// The two changes reach the storage together.
pub(super) fn write_keeping(path: &Path, previous: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_file(path) {
        rename(path, previous)?;
    }
    write_atomically(path, bytes)?;
    files::trouble().map_or(Ok(()), |cause| Err(io::Error::other(cause)))
}

/// Reading gives what the file held when it was opened. Writing adds to its end.
pub struct File {
    key: String,
    held: Cursor<Vec<u8>>,
}

pub(super) fn open(path: &Path) -> io::Result<File> {
    let key = key(path);
    let held = Cursor::new(found(files::read(&key))?);
    Ok(File { key, held })
}

/// Makes or empties a file that is then written bit by bit.
pub fn create(path: &Path) -> io::Result<File> {
    write_atomically(path, &[])?;
    open(path)
}

/// The same, but it fails if the file is there already.
pub(super) fn create_new(path: &Path) -> io::Result<File> {
    match exists(path) {
        true => Err(io::ErrorKind::AlreadyExists.into()),
        false => create(path),
    }
}

impl Read for File {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.held.read(into)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.held.seek(to)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        files::append(&self.key, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
