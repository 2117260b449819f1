//! Finds the recordings among files and folders, and sorts them into runs.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use labyrinth_research::report::{Measured, RunKey};
use labyrinth_rules::recording::{EXTENSION, is_recording};

use crate::store::{read_header, read_recording};

/// A file or folder that gave nothing.
pub(super) struct Refusal {
    pub path: PathBuf,
    pub cause: String,
}

/// The files of each run, going by their headers alone.
pub(super) fn runs_in(given: &[PathBuf]) -> (Vec<Vec<PathBuf>>, Vec<Refusal>) {
    let (mut files, mut refusals) = (Vec::new(), Vec::new());
    for path in given {
        let found_before = files.len();
        let cause = match fs::metadata(path) {
            Ok(found) if found.is_dir() => {
                search(path, &mut files, &mut refusals);
                (files.len() == found_before).then(|| "the folder holds no recording".to_owned())
            }
            Ok(found) if found.is_file() => {
                files.push(path.clone());
                None
            }
            Ok(_) => Some("it is neither a file nor a folder".to_owned()),
            Err(error) => Some(format!("cannot be read: {error}")),
        };
        refusals.extend(cause.map(|cause| Refusal {
            path: path.clone(),
            cause,
        }));
    }
    let mut runs = BTreeMap::<RunKey, Vec<PathBuf>>::new();
    for path in files {
        match read_header(&path) {
            Ok(header) => runs.entry(RunKey::of(&header)).or_default().push(path),
            Err(cause) => refusals.push(Refusal { path, cause }),
        }
    }
    (runs.into_values().collect(), refusals)
}

/// A link to a folder is not followed, since it could lead round in a circle.
fn search(folder: &Path, files: &mut Vec<PathBuf>, refusals: &mut Vec<Refusal>) {
    let mut entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(entries) => entries,
        Err(error) => {
            return refusals.push(Refusal {
                path: folder.to_owned(),
                cause: format!("cannot be read: {error}"),
            });
        }
    };
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(&path, files, refusals);
        } else if path.is_file() && is_meant_as_recording(&path) {
            files.push(path);
        }
    }
}

/// By its name, or by its first bytes, since mail and chat programs rename files.
fn is_meant_as_recording(path: &Path) -> bool {
    // macOS leaves a `._` file beside each real one in an archive.
    let is_companion = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    let is_named = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION));
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(16).read_to_end(&mut start));
    (is_named && !is_companion) || (read.is_ok() && is_recording(&start))
}

/// Measures one run. A copy of a file is dropped as soon as it is read.
pub(super) fn measure(files: &[PathBuf]) -> (Option<Measured>, Vec<Refusal>) {
    let (mut recordings, mut refusals) = (Vec::new(), Vec::new());
    let (mut hashes, mut copies) = (HashSet::new(), 0);
    for path in files {
        match read_recording(path) {
            Ok(read) if files.len() > 1 && !hashes.insert(read.file_hash()) => copies += 1,
            Ok(read) => recordings.push(Arc::new(read)),
            Err(cause) => refusals.push(Refusal {
                path: path.clone(),
                cause,
            }),
        }
    }
    let mut measured = Measured::of(recordings);
    if let Some(measured) = &mut measured {
        measured.repeats += copies;
    }
    (measured, refusals)
}
