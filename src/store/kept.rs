//! Small files with a format version, such as the high scores, which several copies of the game may
//! change. To keep another, implement [`Kept`] and use [`Home::read`] and [`Home::amend`].

use std::path::PathBuf;

use labyrinth_rules::best_times::BestTimes;
use labyrinth_rules::book::Progress;
use labyrinth_rules::scores::HighScores;
use labyrinth_text::{Diagnostic, MAX_BYTES, Source};

use super::{Home, Lock, StoreError, is_absent, read_at_most, set_aside, write_atomically};

/// What one file holds. The default stands for a file that is not there.
pub trait Kept: Clone + Default + PartialEq {
    /// In the plural, to follow "Your".
    const WHAT: &str;
    /// The newest that can be read. A file states its own in the field `version`.
    const FORMAT_VERSION: u32;

    fn path(home: &Home) -> PathBuf;
    fn decode(source: &Source) -> Result<Self, Diagnostic>;
    fn encode(&self) -> String;
}

impl Home {
    /// It changes nothing on disk.
    pub fn read<K: Kept>(&self) -> Result<K, StoreError> {
        let path = K::path(self);
        let bytes = match read_at_most(&path, MAX_BYTES as u64) {
            Ok(bytes) => bytes,
            Err(error) if is_absent(&error) => return Ok(K::default()),
            Err(error) => return Err(StoreError::Unreadable(path, error)),
        };
        let damaged = |fault: Diagnostic| StoreError::Damaged(K::WHAT, fault.into());
        let source = Source::decode(path.display().to_string(), &bytes).map_err(damaged)?;
        K::decode(&source).map_err(|fault| {
            match source.outline().version > Some(K::FORMAT_VERSION.into()) {
                true => StoreError::Newer(K::WHAT, fault.into()),
                false => damaged(fault),
            }
        })
    }

    /// Applies `change` to what the file holds at this moment, so that another window's results
    /// stay. A damaged file is moved aside first, and a newer one is left alone. `warn` hears of
    /// either, and of a file that cannot be written. Gives `None` unless the change is kept.
    pub fn amend<K: Kept, T>(
        &self,
        change: impl FnOnce(&mut K) -> T,
        mut warn: impl FnMut(StoreError),
    ) -> Option<T> {
        self.try_amend(change, &mut warn).map_err(warn).ok()
    }

    fn try_amend<K: Kept, T>(
        &self,
        change: impl FnOnce(&mut K) -> T,
        warn: impl FnOnce(StoreError),
    ) -> Result<T, StoreError> {
        let path = K::path(self);
        let unwritable = StoreError::unwritable(&path);
        let _lock = Lock::take(&path).map_err(&unwritable)?;
        let before = match self.read::<K>() {
            Err(StoreError::Damaged(..)) => {
                warn(StoreError::SetAside(set_aside(&path).map_err(&unwritable)?));
                K::default()
            }
            read => read?,
        };
        let mut after = before.clone();
        let result = change(&mut after);
        if after != before {
            write_atomically(&path, after.encode().as_bytes()).map_err(unwritable)?;
        }
        Ok(result)
    }
}

impl Kept for HighScores {
    const WHAT: &str = "high scores";
    const FORMAT_VERSION: u32 = Self::VERSION;

    fn path(home: &Home) -> PathBuf {
        home.data_file("scores.ron")
    }

    fn decode(source: &Source) -> Result<Self, Diagnostic> {
        Self::read(source)
    }

    fn encode(&self) -> String {
        self.to_ron()
    }
}

impl Kept for BestTimes {
    const WHAT: &str = "best times";
    const FORMAT_VERSION: u32 = Self::VERSION;

    fn path(home: &Home) -> PathBuf {
        home.data_file("times.ron")
    }

    fn decode(source: &Source) -> Result<Self, Diagnostic> {
        Self::read(source)
    }

    fn encode(&self) -> String {
        self.to_ron()
    }
}

impl Kept for Progress {
    const WHAT: &str = "results in the puzzle book";
    const FORMAT_VERSION: u32 = Self::VERSION;

    fn path(home: &Home) -> PathBuf {
        home.data_file("book.ron")
    }

    fn decode(source: &Source) -> Result<Self, Diagnostic> {
        Self::read(source)
    }

    fn encode(&self) -> String {
        self.to_ron()
    }
}
