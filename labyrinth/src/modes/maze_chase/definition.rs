//! A config that is known to be sound, and the levels that it stands for.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use labyrinth_text::Problem;

use super::board::{Board, Doorways};
use super::check;
use super::config::{Config, Fruit};
use super::level::Level;
use super::tuning::Levels;
use crate::grid::Square;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Definition {
    config: Arc<Config>,
    pub(super) first: Arc<Level>,
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.config == other.config
    }
}

impl Config {
    /// Checks the config. Problems are placed by their path from its outermost brackets.
    pub fn build(self) -> Result<Definition, Vec<Problem>> {
        let problems = check::problems(&self);
        if !problems.is_empty() {
            return Err(problems);
        }
        let first = Arc::new(Level::new(self.at_level(self.level), self.level, None));
        Ok(Definition {
            config: Arc::new(self),
            first,
        })
    }

    /// Needs a generator that has been checked.
    pub(super) fn at_level(&self, level: u32) -> Config {
        let (mut source, mut drawn_for) = (self, self.level);
        while level > drawn_for
            && let Some(next) = &source.then
        {
            (source, drawn_for) = (next, drawn_for + 1);
        }
        let mut config = Config {
            level,
            levels: Levels::default(),
            generator: None,
            then: None,
            ..source.clone()
        };
        if let Some(generator) = &source.generator
            && (source.map.is_empty() || level != drawn_for)
        {
            generator.furnish(&mut config, level);
        }
        source.tuning.apply(&mut config);
        if let Some(entry) = source.levels.entry(level) {
            entry.apply(&mut config);
        }
        config
    }
}

impl Definition {
    /// As it was typed.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// A game of one level, counted from 1: its table entry applied and its board generated.
    pub fn at_level(&self, level: u32) -> Config {
        self.config.at_level(level.max(1))
    }

    /// The `kind` of every fruit that some level can show.
    pub fn fruit_kinds(&self) -> BTreeSet<String> {
        let mut kinds = BTreeSet::from([Fruit::usual_kind()]);
        for config in std::iter::successors(Some(&*self.config), |config| config.then.as_deref()) {
            kinds.extend(config.fruit.iter().map(|fruit| fruit.kind.clone()));
            let rows = (1..=config.levels.len()).filter_map(|level| config.levels.entry(level));
            let rows = rows.chain([Cow::Borrowed(&config.tuning)]);
            kinds.extend(rows.filter_map(|row| row.fruit.as_ref()?.kind.clone()));
        }
        kinds
    }

    /// The tile on which the player starts, when playing alone.
    pub(super) fn start(&self) -> Square {
        self.first.player_start.square()
    }

    /// The starting level's board, with these doorways opened.
    pub fn board(&self, doorways: Option<Doorways>) -> Board {
        Board::new(&self.first.config, doorways)
    }

    /// The tiles nearest the middle of the top and bottom walls that could be opened.
    pub fn usual_doorways(&self) -> Option<Doorways> {
        let board = &self.first.board;
        let pick = |row| {
            (0..board.columns())
                .map(|column| Square::new(column, row))
                .filter(|&square| check::doorway_fault(&self.first, square).is_none())
                .min_by_key(|square| (2 * square.column + 1).abs_diff(board.columns()))
        };
        Some(Doorways {
            entrance: pick(0)?,
            exit: pick(board.rows() - 1)?,
        })
    }

    /// Why the starting level could not stand in a campaign with these doorways. The paths are `entrance`
    /// and `exit`.
    pub(crate) fn doorway_problems(&self, doorways: Doorways) -> Vec<Problem> {
        check::doorway_problems(&self.first, doorways)
    }

    /// What is allowed, but is unlikely to be meant.
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        check::warnings(&self.config, &self.first)
    }

    pub(super) fn level(&self, number: u32) -> Arc<Level> {
        match number == self.first.number {
            true => Arc::clone(&self.first),
            false => Arc::new(Level::new(self.at_level(number), number, None)),
        }
    }
}
