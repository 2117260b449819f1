//! The recordings on disk.

use std::io;
use std::path::{Path, PathBuf};

use labyrinth_rules::recording::{EXTENSION, Header, MAX_BYTES, Recording};
use labyrinth_rules::save::RunId;

use super::search::Unused;
use super::{File, Home, create_new, is_folder, list, modified, read_at_most, read_start};
use crate::jobs::SystemTime;

/// Enough of a file to hold any header but that of a very large campaign.
const USUAL_HEADER_BYTES: usize = 256 << 10;

/// A recording that has not been opened yet.
#[derive(Clone, Debug)]
pub struct RecordingFile {
    pub path: PathBuf,
    pub(crate) modified: SystemTime,
}

/// What was played and by whom, without reading the whole file.
pub fn read_header(path: &Path) -> Result<Header, Unused> {
    let start = read_start(path, USUAL_HEADER_BYTES)?;
    Recording::read_header(&start).or_else(|_| Ok(read_recording(path)?.header().clone()))
}

/// Opens a recording, or says why it is refused.
pub fn read_recording(path: &Path) -> Result<Recording, Unused> {
    Ok(Recording::read(read_at_most(path, MAX_BYTES as u64)?)?)
}

impl Home {
    /// The player's recordings, newest first.
    pub fn recordings(&self) -> Vec<RecordingFile> {
        let dated = |path: PathBuf| {
            let modified = modified(&path).ok()?;
            (path.extension()? == EXTENSION).then_some(RecordingFile { path, modified })
        };
        let paths = list(&self.recordings_folder()).unwrap_or_default();
        let mut files: Vec<_> = paths.into_iter().filter_map(dated).collect();
        files.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
        files
    }

    /// The recordings of one run, oldest first.
    pub fn recordings_of(&self, run: RunId) -> Vec<PathBuf> {
        let start = format!("{run}-");
        let is_of_run = |path: &PathBuf| {
            path.file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(&start))
        };
        self.recordings()
            .into_iter()
            .rev()
            .map(|file| file.path)
            .filter(is_of_run)
            .collect()
    }

    /// Makes the file for a run's next sitting. It never takes the name of another.
    pub(super) fn new_recording(&self, run_id: RunId) -> io::Result<(PathBuf, File)> {
        let folder = self.recordings_folder();
        let mut sitting = 1;
        loop {
            let path = folder.join(format!("{run_id}-{sitting}.{EXTENSION}"));
            match create_new(&path) {
                // A file in place of the folder gives the same error.
                Err(error)
                    if error.kind() == io::ErrorKind::AlreadyExists && is_folder(&folder) =>
                {
                    sitting += 1
                }
                made => return made.map(|file| (path, file)),
            }
        }
    }
}
