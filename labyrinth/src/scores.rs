//! The high-score tables, and the file that keeps them.

use std::collections::BTreeMap;

use labyrinth_text::{Diagnostic, Source};
use serde::{Deserialize, Serialize};

use crate::best_times::Help;

/// The best scores of every game that keeps them, each game in a table of its own name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HighScores {
    tables: BTreeMap<String, Vec<HighScore>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HighScore {
    pub score: u64,
    /// How long the game took.
    pub seconds: u32,
    /// How far it got, in words: "escaped", "6 keys", "level 3".
    #[serde(default)]
    pub reached: String,
    /// The section's seed, so that it can be played again.
    #[serde(default)]
    pub seed: String,
    /// When it was played, in seconds since 1970.
    #[serde(default)]
    pub unix_time: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "HighScores", deny_unknown_fields)]
struct StoredScores {
    version: u32,
    tables: BTreeMap<String, Vec<HighScore>>,
}

impl HighScores {
    /// How many scores a table keeps.
    const PLACES: usize = 10;
    pub const VERSION: u32 = 1;

    /// The table of the endless labyrinth. A run there is scored after every sitting, so it keeps
    /// only the best of each seed.
    pub const ENDLESS: &str = "endless";

    /// Ends the name of a table of scores that were made with help.
    pub const ASSISTED: &str = "-assisted";

    pub fn table_name(game: &str, help: Help) -> String {
        match help {
            Help::Unassisted => game.into(),
            Help::Assisted => format!("{game}{}", Self::ASSISTED),
        }
    }

    /// Best first.
    pub fn table(&self, name: &str) -> &[HighScore] {
        self.tables.get(name).map_or(&[], Vec::as_slice)
    }

    /// The tables that hold a score.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tables.keys().map(String::as_str)
    }

    /// Enters a score, and returns its place from 0 if it earned one. Nothing scored earns none.
    /// Of equal scores the quicker ranks higher, and then the earlier.
    pub fn enter(&mut self, name: &str, entry: HighScore) -> Option<usize> {
        let ranks_above = |other: &HighScore| {
            other.score > entry.score
                || (other.score == entry.score && other.seconds <= entry.seconds)
        };
        let place = self.table(name).partition_point(ranks_above);
        let rival = |other: &HighScore| name.starts_with(Self::ENDLESS) && other.seed == entry.seed;
        if entry.score == 0 || place >= Self::PLACES || self.table(name)[..place].iter().any(rival)
        {
            return None;
        }
        let table = self.tables.entry(name.to_owned()).or_default();
        table.retain(|other| !rival(other));
        table.insert(place, entry);
        table.truncate(Self::PLACES);
        Some(place)
    }

    pub fn read(source: &Source) -> Result<Self, Diagnostic> {
        let stored: StoredScores = source.parse_versioned(Self::VERSION)?;
        let mut scores = Self::default();
        for (name, table) in stored.tables {
            for entry in table {
                scores.enter(&name, entry);
            }
        }
        Ok(scores)
    }

    pub fn to_ron(&self) -> String {
        let stored = StoredScores {
            version: Self::VERSION,
            tables: self.tables.clone(),
        };
        let layout = ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n");
        let text = ron::ser::to_string_pretty(&stored, layout)
            .expect("numbers and strings can always be written");
        format!("HighScores{text}\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(score: u64, seconds: u32) -> HighScore {
        HighScore {
            score,
            seconds,
            ..HighScore::default()
        }
    }

    #[test]
    fn a_table_keeps_the_ten_best_and_breaks_ties_by_time() {
        let mut scores = HighScores::default();
        assert_eq!(scores.enter("cave", entry(0, 5)), None);
        for score in 1..=10 {
            assert_eq!(scores.enter("cave", entry(100 * score, 60)), Some(0));
        }
        assert_eq!(scores.enter("cave", entry(100, 60)), None);
        assert_eq!(scores.enter("cave", entry(900, 60)), Some(2));
        assert_eq!(scores.enter("cave", entry(900, 59)), Some(1));
        let kept: Vec<_> = scores
            .table("cave")
            .iter()
            .map(|entry| entry.score)
            .collect();
        assert_eq!(kept, [1000, 900, 900, 900, 800, 700, 600, 500, 400, 300]);
        assert!(scores.table("hall").is_empty());
    }

    #[test]
    fn the_endless_table_keeps_the_best_of_each_seed() {
        let mut scores = HighScores::default();
        let mut enter = |seed: &str, score| {
            let seed = seed.to_owned();
            scores.enter(
                HighScores::ENDLESS,
                HighScore {
                    seed,
                    ..entry(score, 60)
                },
            )
        };
        let places = [("a", 3), ("b", 4), ("a", 5), ("a", 2), ("b", 4)].map(|(s, n)| enter(s, n));
        assert_eq!(places, [Some(0), Some(0), Some(0), None, None]);
        assert_eq!(scores.table(HighScores::ENDLESS).len(), 2);
    }

    #[test]
    fn version_1_reads_and_what_is_written_reads_back() {
        let sample = r#"HighScores(version: 1, tables: {"nine-keys": [
            (score: 450, seconds: 70, reached: "3 keys", seed: "7", unix_time: 1700000000),
            (score: 3100, seconds: 225, reached: "escaped", seed: "winter", unix_time: 1700000500),
        ]})"#;
        let scores = HighScores::read(&Source::new("scores.ron", sample)).unwrap();
        assert_eq!(scores.table("nine-keys")[0].seed, "winter");
        assert_eq!(
            HighScores::read(&Source::new("scores.ron", &scores.to_ron())),
            Ok(scores)
        );
        let later = HighScores::read(&Source::new(
            "scores.ron",
            &sample.replace("version: 1", "version: 2"),
        ));
        assert!(later.unwrap_err().message.contains("version 2"));
    }
}
