//! Several files as one: what a study's player sends back, and a browser's downloads.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use labyrinth_rules::recording::MAX_BYTES;
use labyrinth_rules::save::RunId;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Home, StoreError, read_at_most, write_atomically};

impl Home {
    /// Zips a run's recordings, if it has any, into a file that is named after its code.
    pub(super) fn pack_recordings(
        &self,
        run: RunId,
        code: &str,
    ) -> Result<Option<PathBuf>, StoreError> {
        let sittings = self.recordings_of(run);
        if sittings.is_empty() {
            return Ok(None);
        }
        // The code comes from a save, which anybody may have written.
        let code = code.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let path = self
            .recordings_folder()
            .with_file_name("to-send")
            .join(format!("labyrinth-{code}.zip"));
        let written = zipped(&self.recordings_folder(), &sittings)
            .and_then(|bytes| write_atomically(&path, &bytes));
        written.map_err(StoreError::unwritable(&path))?;
        Ok(Some(std::path::absolute(&path).unwrap_or(path)))
    }
}

/// Has the browser download a file. With the files that it names, it goes as a zip archive.
#[cfg(target_family = "wasm")]
pub fn download(file: &Path, parts: &[PathBuf]) -> Result<(), StoreError> {
    let (name, bytes) = match parts {
        [] => (file.to_owned(), read_at_most(file, MAX_BYTES as u64)),
        _ => {
            let folder = file.with_file_name("");
            let files = [&[file.to_owned()], parts].concat();
            (file.with_extension("zip"), zipped(&folder, &files))
        }
    };
    let bytes = bytes.map_err(|error| StoreError::Unreadable(file.to_owned(), error))?;
    crate::page::download(
        &name.file_name().unwrap_or_default().to_string_lossy(),
        &bytes,
    );
    Ok(())
}

/// Every entry has the same fixed date, so the archive tells no more than its recordings do.
fn zipped(folder: &Path, files: &[PathBuf]) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let name = file.strip_prefix(folder).unwrap_or(file).to_string_lossy();
        archive.start_file(name, SimpleFileOptions::DEFAULT)?;
        archive.write_all(&read_at_most(file, MAX_BYTES as u64)?)?;
    }
    Ok(archive.finish()?.into_inner())
}
