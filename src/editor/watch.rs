//! Notices when a file's content changes, however it was saved.
//!
//! It looks at the file by name, again and again, so that overwriting, renaming over it and
//! deleting it first are all the same to it.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use labyrinth_text::MAX_BYTES;

/// How often to call [`Watch::poll`]. A change is reported by the second call that sees it.
pub const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// A larger file is read again only if its size or time has changed.
const ALWAYS_READ_BYTES: u64 = 256 << 10;

/// A file's bytes, or why they cannot be had.
pub type Reading = Result<Vec<u8>, String>;

pub struct Watch {
    path: PathBuf,
    known: Reading,
    /// Seen once. It may be half of a save.
    unsettled: Option<Reading>,
    stamp: Option<(u64, SystemTime)>,
}

impl Watch {
    /// Watches for anything other than `known`.
    pub fn new(path: &Path, known: Reading) -> Self {
        Self {
            path: path.to_owned(),
            known,
            unsettled: None,
            stamp: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the file now holds, once for each change.
    pub fn poll(&mut self) -> Option<Reading> {
        let found = std::fs::metadata(&self.path).ok();
        let stamp = found.and_then(|found| Some((found.len(), found.modified().ok()?)));
        let untouched = std::mem::replace(&mut self.stamp, stamp) == stamp;
        if untouched
            && self.unsettled.is_none()
            && stamp.is_some_and(|(bytes, _)| bytes > ALWAYS_READ_BYTES)
        {
            return None;
        }
        let (now, before) = (read(&self.path), self.unsettled.take());
        if now == self.known {
            None
        } else if before.as_ref() == Some(&now) {
            self.known = now;
            before
        } else {
            self.unsettled = Some(now);
            None
        }
    }
}

/// Reads a plain file. A pipe is refused, because it would keep the window waiting.
pub fn read(path: &Path) -> Reading {
    match std::fs::metadata(path) {
        Ok(found) if !found.is_file() => Err("it is not a plain file".into()),
        _ => crate::store::read_at_most(path, MAX_BYTES as u64).map_err(|error| error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn two_polls(watch: &mut Watch) -> Vec<Reading> {
        [watch.poll(), watch.poll()].into_iter().flatten().collect()
    }

    #[test]
    fn every_way_of_saving_is_reported_once() {
        let folder = tempfile::tempdir().unwrap();
        let (path, beside) = (folder.path().join("a.ron"), folder.path().join("a.tmp"));
        fs::write(&path, "0").unwrap();
        let mut watch = Watch::new(&path, read(&path));
        assert_eq!(two_polls(&mut watch), []);

        fs::write(&path, "1").unwrap();
        assert_eq!(two_polls(&mut watch), [Ok(b"1".into())], "overwritten");

        fs::write(&beside, "2").unwrap();
        fs::rename(&beside, &path).unwrap();
        assert_eq!(two_polls(&mut watch), [Ok(b"2".into())], "renamed over");

        fs::remove_file(&path).unwrap();
        assert_eq!(watch.poll(), None);
        fs::write(&path, "3").unwrap();
        assert_eq!(
            two_polls(&mut watch),
            [Ok(b"3".into())],
            "deleted, then created"
        );

        fs::write(&path, "4 and").unwrap();
        assert_eq!(watch.poll(), None);
        fs::write(&path, "4 and the rest").unwrap();
        assert_eq!(
            two_polls(&mut watch),
            [Ok(b"4 and the rest".into())],
            "written in halves"
        );

        fs::write(&path, "4 and the rest").unwrap();
        assert_eq!(two_polls(&mut watch), [], "saved unchanged");

        fs::remove_file(&path).unwrap();
        assert!(matches!(two_polls(&mut watch)[..], [Err(_)]), "deleted");
        assert_eq!(two_polls(&mut watch), []);
    }
}
