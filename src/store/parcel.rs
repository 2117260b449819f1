//! The one file that a study's player sends back.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;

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
        let written = zipped(&sittings).and_then(|bytes| write_atomically(&path, &bytes));
        written.map_err(StoreError::unwritable(&path))?;
        Ok(Some(std::path::absolute(&path).unwrap_or(path)))
    }
}

/// Every entry has the same fixed date, so the archive tells no more than its recordings do.
fn zipped(files: &[PathBuf]) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        archive.start_file(name, SimpleFileOptions::DEFAULT)?;
        archive.write_all(&read_at_most(file, MAX_BYTES as u64)?)?;
    }
    Ok(archive.finish()?.into_inner())
}
