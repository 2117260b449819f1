//! Reading within a limit, and writing that a crash cannot leave half done.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use labyrinth_text::{Diagnostic, MAX_BYTES, Source};

/// A locked file, until this is dropped.
pub struct Lock(pub File);

impl Drop for Lock {
    /// Closing is not enough: a process that another thread is starting shares the file for a moment.
    fn drop(&mut self) {
        let _ = self.0.unlock();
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

/// Replaces `path` with `bytes` in one step, making its folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a pipe or a device such as /dev/stdout would replace the device itself.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Moves a damaged file to a name of its own, where nothing will write over it.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let free = (1..)
        .map(|number| path.with_extension(format!("damaged-{number}.{ending}")))
        .find(|name| !name.exists())
        .expect("some number is free");
    fs::rename(path, &free)?;
    Ok(free)
}
