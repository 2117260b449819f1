//! One player's recordings on the server, which can grow and can never be changed.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::store::files::is_absent;

/// Many hours of play, where a study takes half of one.
const MAX_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 100;

#[derive(Debug, thiserror::Error)]
pub enum AppendError {
    /// With the length that is stored.
    #[error("the piece begins after the end of what is stored")]
    Gap(u64),
    #[error("the piece differs from what is stored in its place")]
    Differs,
    #[error("a player's recordings are limited to {} MiB in {MAX_FILES} files", MAX_BYTES >> 20)]
    Full,
    #[error("the recording cannot be written: {0}")]
    Unwritable(#[from] io::Error),
}

/// The folder is made with the first recording.
pub struct Returned(pub(super) PathBuf);

impl Returned {
    pub fn has_any(&self) -> bool {
        fs::read_dir(&self.0).is_ok_and(|mut entries| entries.next().is_some())
    }

    /// Stores the piece of a file that begins at byte `at`, and gives the file's length once all of
    /// it is on the disk. A piece may be sent again, whole or in part. A refused one leaves nothing.
    pub fn append(&mut self, name: &str, at: u64, piece: &[u8]) -> Result<u64, AppendError> {
        let path = self.0.join(name);
        let stored = match path.metadata() {
            Err(error) if is_absent(&error) => None,
            found => Some(found?.len()),
        };
        let length = stored.unwrap_or(0);
        let overlap = length.checked_sub(at).ok_or(AppendError::Gap(length))?;
        let (old, new) = piece.split_at(overlap.min(piece.len() as u64) as usize);
        let (files, bytes) = self.usage()?;
        let grows_past_limit = !new.is_empty() && bytes + new.len() as u64 > MAX_BYTES;
        if grows_past_limit || (stored.is_none() && files >= MAX_FILES) {
            return Err(AppendError::Full);
        }

        fs::create_dir_all(&self.0)?;
        let mut file = (File::options().read(true).write(true))
            .create(true)
            .truncate(false)
            .open(&path)?;
        let mut found = vec![0; old.len()];
        file.seek(SeekFrom::Start(at))?;
        file.read_exact(&mut found)?;
        if found != old {
            return Err(AppendError::Differs);
        }
        file.write_all(new)?;
        // Even with nothing new: a server that was killed may have left bytes that it never synced.
        file.sync_data()?;
        if at == 0 {
            // The player's folder, `returned`, and the study's folder.
            self.0.ancestors().take(3).try_for_each(sync_folder)?;
        }
        Ok(length + new.len() as u64)
    }

    /// The number of files, and their bytes.
    fn usage(&self) -> io::Result<(usize, u64)> {
        match fs::read_dir(&self.0) {
            Err(error) if is_absent(&error) => Ok((0, 0)),
            entries => entries?.try_fold((0, 0), |(files, bytes), entry| {
                Ok((files + 1, bytes + entry?.metadata()?.len()))
            }),
        }
    }
}

/// Makes a new name in a folder outlast a power cut. Windows cannot open a folder this way.
fn sync_folder(folder: &Path) -> io::Result<()> {
    match cfg!(unix) {
        true => File::open(Path::new(".").join(folder))?.sync_all(),
        false => Ok(()),
    }
}
