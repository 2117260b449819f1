//! Notices when files change, however they were saved.
//!
//! It watches their folders, so that overwriting a file, renaming another over it and deleting it
//! first are all the same to it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::real_path;
use crate::jobs::{self, Instant};

/// A change counts once the files have been left alone for this long, since it may be half of a save.
const SETTLING: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
#[error("changes on disk cannot be followed: {0}")]
pub struct WatchError(#[from] notify::Error);

#[derive(Default)]
pub struct FileWatcher {
    /// As they were given.
    files: Vec<PathBuf>,
    /// Made when there first is a file to watch.
    watcher: Option<Mutex<RecommendedWatcher>>,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    /// The files as the system names them. A link is there twice: itself, and what it leads to.
    real_files: Vec<PathBuf>,
    touched: Option<Instant>,
}

impl FileWatcher {
    /// Call every frame. Gives whether any of `files` may have changed, as new ones may have.
    pub fn follow<'a>(
        &mut self,
        files: impl Iterator<Item = &'a Path>,
    ) -> Result<bool, WatchError> {
        let files: Vec<_> = files.map(PathBuf::from).collect();
        let settled = lock(&self.shared)
            .touched
            .take_if(|at| at.elapsed() >= SETTLING);
        if settled.is_none() && files == self.files {
            return Ok(false);
        }
        self.files = files;
        // The change may have made or replaced a folder, or turned a link elsewhere.
        self.watch_folders()?;
        Ok(true)
    }

    fn watch_folders(&mut self) -> notify::Result<()> {
        let names = |file: &PathBuf| {
            let folder = real_path(file.parent().unwrap_or(file));
            [
                folder.join(file.file_name().unwrap_or_default()),
                real_path(file),
            ]
        };
        let real_files: Vec<_> = self.files.iter().flat_map(names).collect();
        let nearest_folder = |file: &PathBuf| {
            file.ancestors()
                .skip(1)
                .find(|path| path.is_dir())
                .map(PathBuf::from)
        };
        let folders: BTreeSet<_> = real_files.iter().filter_map(nearest_folder).collect();
        lock(&self.shared).real_files = real_files;

        let watcher = match &mut self.watcher {
            Some(watcher) => watcher,
            none => {
                let shared = self.shared.clone();
                none.insert(notify::recommended_watcher(move |event| hear(&shared, event))?.into())
            }
        };
        let mut watcher = lock(watcher);
        for folder in self.folders.difference(&folders) {
            // A folder that is gone is no longer watched anyway.
            let _ = watcher.unwatch(folder);
        }
        self.folders = folders;
        (self.folders.iter())
            .try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))
    }
}

fn hear(shared: &Mutex<Shared>, event: notify::Result<Event>) {
    let mut shared = lock(shared);
    let leads_to_a_file =
        |path: &PathBuf| shared.real_files.iter().any(|file| file.starts_with(path));
    // After an error, anything may have been missed.
    let matters = event.map_or(true, |event| {
        event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(leads_to_a_file))
    });
    if matters {
        shared.touched = Some(Instant::now());
        jobs::nudge();
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// What the file holds when a change is next reported.
    fn next(watcher: &mut FileWatcher, path: &Path) -> Option<String> {
        let began = Instant::now();
        while !watcher.follow([path].into_iter()).unwrap() {
            assert!(began.elapsed().as_secs() < 20, "no change was reported");
            jobs::sleep(Duration::from_millis(5));
        }
        fs::read_to_string(path).ok()
    }

    #[test]
    fn every_way_of_saving_is_reported() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("not yet");
        let (path, beside) = (folder.join("a.ron"), folder.join("a.tmp"));
        let watcher = &mut FileWatcher::default();
        assert_eq!(next(watcher, &path), None);

        fs::create_dir(&folder).unwrap();
        fs::write(&path, "0").unwrap();
        assert_eq!(next(watcher, &path).unwrap(), "0", "in a new folder");

        fs::write(&path, "1").unwrap();
        assert_eq!(next(watcher, &path).unwrap(), "1", "overwritten");

        fs::write(&beside, "2").unwrap();
        fs::rename(&beside, &path).unwrap();
        assert_eq!(next(watcher, &path).unwrap(), "2", "renamed over");

        fs::remove_file(&path).unwrap();
        assert_eq!(next(watcher, &path), None, "deleted");
        fs::write(&path, "3").unwrap();
        assert_eq!(next(watcher, &path).unwrap(), "3", "made again");

        fs::write(&beside, "another file").unwrap();
        jobs::sleep(SETTLING * 3);
        let news = watcher.follow([&*path].into_iter()).unwrap();
        assert!(
            !news,
            "neither reading it nor writing beside it is a change"
        );
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_into_another_folder() {
        let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (link, real) = (here.path().join("link.ron"), there.path().join("a.ron"));
        fs::write(&real, "0").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        let watcher = &mut FileWatcher::default();
        assert_eq!(next(watcher, &link).unwrap(), "0");
        fs::write(&real, "1").unwrap();
        assert_eq!(next(watcher, &link).unwrap(), "1");
    }
}
