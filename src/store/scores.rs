//! The high-score file.

use std::fs::{self, File};
use std::io;

use labyrinth_rules::scores::{HighScore, HighScores};
use labyrinth_terminals::source::Source;

use super::{Home, set_aside, write_atomically};
use crate::content::read_source;

impl Home {
    /// The tables as they stand, or a sentence that says why they cannot be read.
    pub fn high_scores(&self) -> Result<HighScores, String> {
        let path = self.scores_file();
        if !path.exists() {
            return Ok(HighScores::default());
        }
        let read = read_source(&path).and_then(|source| HighScores::read(&source));
        read.map_err(|error| format!("The high scores cannot be read: {error}."))
    }

    /// Enters a score in the file, and gives its place from 0 if it earned one, or else a sentence
    /// for the player. A damaged file is moved to a name of its own; a newer one is left alone.
    pub fn enter_score(&self, table: &str, entry: HighScore) -> Result<Option<usize>, String> {
        let path = self.scores_file();
        let unwritable = |error: io::Error| format!("The score cannot be kept: {error}.");
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .map_err(unwritable)?;
        // Another copy of the game must not enter a score between this reading and writing.
        let lock = File::create(path.with_extension("lock")).map_err(unwritable)?;
        let _ = lock.lock();
        let is_newer = |source: Source| source.outline().version > Some(HighScores::VERSION.into());
        let (mut scores, notice) = match self.high_scores() {
            Ok(scores) => (scores, None),
            Err(why) if read_source(&path).is_ok_and(is_newer) => return Err(why),
            Err(why) => {
                let kept = set_aside(&path).map_err(unwritable)?;
                let notice = format!(
                    "{why} They are kept as {}, and new tables begin.",
                    kept.display()
                );
                (HighScores::default(), Some(notice))
            }
        };
        let place = scores.enter(table, entry);
        if place.is_some() {
            write_atomically(&path, scores.to_ron().as_bytes()).map_err(unwritable)?;
        }
        notice.map_or(Ok(place), Err)
    }
}
