//! Reading within a limit, and writing that a crash cannot leave half done.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use labyrinth_text::{Diagnostic, MAX_BYTES, Source};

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

pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

/// A file that is not there counts as removed.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if is_absent(&error) => Ok(()),
        result => result,
    }
}

/// Reads a whole file, refusing one past `limit_bytes` without holding more than that.
pub fn read_at_most(path: &Path, limit_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    // A pipe or a device tells no size, and is found out by reading.
    let stated_bytes = file.metadata()?.len();
    let mut bytes = Vec::new();
    if stated_bytes <= limit_bytes {
        bytes.reserve_exact(stated_bytes as usize);
        file.take(limit_bytes + 1).read_to_end(&mut bytes)?;
    }
    if stated_bytes.max(bytes.len() as u64) > limit_bytes {
        let cause = format!("it is larger than the limit of {} MiB", limit_bytes >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Reads no more than the first bytes of a file.
pub fn read_start(path: &Path, bytes: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?
        .take(bytes as u64)
        .read_to_end(&mut start)?;
    Ok(start)
}

/// Reads a file of content. A pipe is refused, because it would keep the reader waiting.
pub fn read_plain(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    read_at_most(path, MAX_BYTES as u64)
}

/// Reads a file that a campaign in `folder` names. A link that leads out of the folder is refused.
pub fn read_inside(folder: &Path, name: &str) -> io::Result<Vec<u8>> {
    let real = folder.join(name).canonicalize()?;
    if !real.starts_with(real_path(folder)) || !real.is_file() {
        return Err(io::Error::other(
            "it is not a file inside the campaign's own folder",
        ));
    }
    read_plain(&real)
}

/// Reads a typed file, in any encoding that a common editor saves.
pub fn read_source(path: &Path) -> Result<Source, Diagnostic> {
    let name = path.display().to_string();
    match read_at_most(path, MAX_BYTES as u64) {
        Ok(bytes) => Source::decode(&name, &bytes).map_err(|error| {
            match path.is_file() && super::read_header(path).is_ok() {
                true => Diagnostic::about_file(
                    name,
                    "this is a recording, which `replay` and `report` take",
                ),
                false => error,
            }
        }),
        Err(error) => Err(Diagnostic::about_file(
            name,
            format!("cannot be read: {error}"),
        )),
    }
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

/// The new file takes the place of `path` when it is committed.
pub fn begin_replacing(path: &Path) -> io::Result<AtomicWriteFile> {
    let real = real_path(path);
    make_folder_of(&real)?;
    AtomicWriteFile::open(real)
}

fn make_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Moves a damaged file to a name of its own, where nothing will write over it. A link to it stays.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let path = &real_path(path);
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let free = (1..)
        .map(|number| path.with_extension(format!("damaged-{number}.{ending}")))
        .find(|name| !name.exists())
        .expect("some number is free");
    fs::rename(path, &free)?;
    Ok(free)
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
