//! Sorts the recordings that a search finds into runs, and measures them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use labyrinth_research::report::{Measured, RunKey};

use crate::store::{Place, Search, Unused};

/// The files that were not used whole.
#[derive(Default)]
pub(super) struct Faults {
    pub skipped: Vec<(PathBuf, Unused)>,
    /// With the byte at which the damage begins.
    pub damaged: Vec<(PathBuf, usize)>,
}

/// The files of each run, going by their headers alone. Runs come in the order of their first files.
pub(super) fn runs_in(given: &[PathBuf], output: &Path) -> (Vec<Vec<Place>>, Faults) {
    let (mut runs, mut faults, mut numbers) = (Vec::new(), Faults::default(), BTreeMap::new());
    let found = &mut |place: Place, header: Result<_, _>| match header {
        Ok(header) => {
            let number = *numbers.entry(RunKey::of(&header)).or_insert(runs.len());
            runs.resize(numbers.len(), Vec::new());
            runs[number].push(place);
        }
        Err(why) => faults.skipped.push((place.path, why)),
    };
    let mut search = Search::new(found).avoiding(output);
    given.iter().for_each(|path| search.look_in(path));
    (runs, faults)
}

/// Measures one run. A copy of a file is dropped as soon as it is read.
pub(super) fn measure(files: &[Place]) -> (Option<Measured>, Faults) {
    let (mut recordings, mut faults) = (Vec::new(), Faults::default());
    let (mut hashes, mut copies) = (HashSet::new(), 0);
    for place in files {
        match place.read() {
            Ok(read) if files.len() > 1 && !hashes.insert(read.file_hash()) => copies += 1,
            Ok(read) => {
                faults
                    .damaged
                    .extend(read.damaged_at().map(|at| (place.path.clone(), at)));
                recordings.push((place.path.display().to_string(), Arc::new(read)));
            }
            Err(why) => faults.skipped.push((place.path.clone(), why)),
        }
    }
    let mut measured = Measured::of(&recordings);
    if let Some(measured) = &mut measured {
        measured.repeats += copies;
    }
    (measured, faults)
}
