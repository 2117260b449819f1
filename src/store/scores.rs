//! The files of high scores and of best times.

use std::io;
use std::path::Path;

use labyrinth_rules::best_times::BestTimes;
use labyrinth_rules::scores::{HighScore, HighScores};
use labyrinth_text::{Diagnostic, Source};

use super::{Home, Lock, read_source, set_aside, write_atomically};

/// Records that are kept in one file, which several copies of the game may add to.
trait Records: Clone + Default + PartialEq {
    const NAME: &str;
    const NEWEST: u32;
    const READ: fn(&Source) -> Result<Self, Diagnostic>;
    const WRITE: fn(&Self) -> String;
}

impl Records for HighScores {
    const NAME: &str = "high scores";
    const NEWEST: u32 = Self::VERSION;
    const READ: fn(&Source) -> Result<Self, Diagnostic> = Self::read;
    const WRITE: fn(&Self) -> String = Self::to_ron;
}

impl Records for BestTimes {
    const NAME: &str = "best times";
    const NEWEST: u32 = Self::VERSION;
    const READ: fn(&Source) -> Result<Self, Diagnostic> = Self::read;
    const WRITE: fn(&Self) -> String = Self::to_ron;
}

/// Each error is a sentence for the player.
impl Home {
    pub fn high_scores(&self) -> Result<HighScores, String> {
        read(&self.scores_file())
    }

    /// Gives the score's place from 0, if it earned one.
    pub fn enter_score(&self, table: &str, entry: HighScore) -> Result<Option<usize>, String> {
        amend(&self.scores_file(), |scores: &mut HighScores| {
            scores.enter(table, entry)
        })
    }

    pub fn best_times(&self) -> Result<BestTimes, String> {
        read(&self.times_file())
    }

    pub(crate) fn amend_best_times<T>(
        &self,
        change: impl FnOnce(&mut BestTimes) -> T,
    ) -> Result<T, String> {
        amend(&self.times_file(), change)
    }
}

fn read<R: Records>(path: &Path) -> Result<R, String> {
    if !path.exists() {
        return Ok(R::default());
    }
    let read = read_source(path).and_then(|source| R::READ(&source));
    read.map_err(|error| format!("The {} cannot be read: {error}.", R::NAME))
}

/// A damaged file is moved to a name of its own; a newer one is left alone.
fn amend<R: Records, T>(path: &Path, change: impl FnOnce(&mut R) -> T) -> Result<T, String> {
    let unwritable = |error: io::Error| format!("The {} cannot be kept: {error}.", R::NAME);
    // Another copy of the game must not write between this reading and writing.
    let _lock = Lock::take(path).map_err(unwritable)?;
    let is_newer = |source: Source| source.outline().version > Some(R::NEWEST.into());
    let (before, notice) = match read::<R>(path) {
        Ok(records) => (records, None),
        Err(why) if read_source(path).is_ok_and(is_newer) => return Err(why),
        Err(why) => {
            let kept = set_aside(path).map_err(unwritable)?;
            let notice = format!(
                "{why} They are kept as {}, and new tables begin.",
                kept.display()
            );
            (R::default(), Some(notice))
        }
    };
    let mut records = before.clone();
    let result = change(&mut records);
    if records != before {
        write_atomically(path, R::WRITE(&records).as_bytes()).map_err(unwritable)?;
    }
    notice.map_or(Ok(result), Err)
}
