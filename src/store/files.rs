//! Reading within a limit, and setting a damaged file aside.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use labyrinth_text::{Diagnostic, MAX_BYTES, Source};

use super::disk::{exists, is_file, open, real_path, rename, size};

pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

/// Reads a whole file, refusing one past `limit_bytes` without holding more than that.
pub fn read_at_most(path: &Path, limit_bytes: u64) -> io::Result<Vec<u8>> {
    let file = open(path)?;
    // A pipe or a device tells no size, and is found out by reading.
    let stated_bytes = size(path)?;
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
    open(path)?.take(bytes as u64).read_to_end(&mut start)?;
    Ok(start)
}

/// Reads a file of content. A pipe is refused, because it would keep the reader waiting.
pub fn read_plain(path: &Path) -> io::Result<Vec<u8>> {
    size(path)?;
    if !is_file(path) {
        return Err(io::Error::other("it is not a plain file"));
    }
    read_at_most(path, MAX_BYTES as u64)
}

/// Reads a file that a campaign in `folder` names. A link that leads out of the folder is refused.
pub fn read_inside(folder: &Path, name: &str) -> io::Result<Vec<u8>> {
    let real = real_path(&folder.join(name));
    size(&real)?;
    if !real.starts_with(real_path(folder)) || !is_file(&real) {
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
            match is_file(path) && super::read_header(path).is_ok() {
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

/// Moves a damaged file to a name of its own, where nothing will write over it. A link to it stays.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let path = &real_path(path);
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let free = (1..)
        .map(|number| path.with_extension(format!("damaged-{number}.{ending}")))
        .find(|name| !exists(name))
        .expect("some number is free");
    rename(path, &free)?;
    Ok(free)
}
