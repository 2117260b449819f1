//! A section's drawing as squares and things, read leniently so that unfinished work shows too.

use std::collections::BTreeMap;

use labyrinth_rules::floor::Mark;
use labyrinth_rules::grid::{Grid, Square};
use labyrinth_rules::section::{Legend, SectionSpec};

use super::modes::{Board, BoardThing};

/// Why a thing cannot be put on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PaintError {
    #[error("That does not belong in this mode.")]
    WrongMode,
    #[error("The chute needs a wall beside it.")]
    NoWall,
    #[error("A landmark needs floor beside it.")]
    NoFloor,
    #[error("A tunnel begins in the left or the right wall.")]
    NotAtSide,
    #[error("Place a gate first. A key opens the gates that have no key yet.")]
    NoGate,
    #[error(
        "The section has floor there, so only a floor tile fits. Its walls are drawn on the Section page."
    )]
    SectionHasFloor,
    #[error(
        "The section has a wall there, so a floor tile does not fit. Its walls are drawn on the Section page."
    )]
    SectionHasWall,
    #[error("A stair lies on floor.")]
    StairOffFloor,
    #[error("Choose a prop on the right first.")]
    NoProp,
}

/// Anything that a brush can put on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Mark(Mark),
    Board(BoardThing),
}

impl From<Mark> for Thing {
    fn from(mark: Mark) -> Self {
        Self::Mark(mark)
    }
}

impl Thing {
    fn mark(self) -> Option<Mark> {
        match self {
            Self::Mark(mark) => Some(mark),
            Self::Board(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    pub grid: Grid,
    /// Everything but plain wall and floor.
    pub things: BTreeMap<Square, Vec<Thing>>,
}

impl Sketch {
    pub fn of(spec: &SectionSpec) -> Self {
        if let Some(board) = Board::of(spec) {
            return (board.sketch)(spec);
        }
        let mut sketch = Self::blank(&spec.rows);
        let legend = Legend::new(&spec.legend);
        for (square, character) in characters(&spec.rows) {
            let marks = || legend.meaning(character).into_iter().flatten();
            let solid = marks().any(|mark| matches!(mark, Mark::Wall | Mark::Landmark(..)));
            sketch.grid.set_wall(square, solid);
            for &mark in marks().filter(|mark| !matches!(mark, Mark::Wall | Mark::Floor)) {
                sketch.add(square, Thing::Mark(mark));
            }
        }
        sketch
    }

    /// Solid wall, as large as the longest of these rows.
    pub(super) fn blank(rows: &[String]) -> Self {
        let side = |length: usize| length.clamp(1, labyrinth_rules::grid::MAX_SIDE as usize) as i32;
        let columns = rows
            .iter()
            .map(|row| row.chars().count())
            .max()
            .unwrap_or(0);
        Self {
            grid: Grid::solid(side(columns), side(rows.len())),
            things: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, square: Square, thing: Thing) {
        self.things.entry(square).or_default().push(thing);
    }

    pub fn at(&self, square: Square) -> &[Thing] {
        self.things.get(&square).map_or(&[], Vec::as_slice)
    }

    pub fn marks(&self) -> impl Iterator<Item = (Square, Mark)> {
        let things = self
            .things
            .iter()
            .flat_map(|(&square, things)| things.iter().map(move |&thing| (square, thing)));
        things.filter_map(|(square, thing)| Some((square, thing.mark()?)))
    }

    /// What the square's character has to mean.
    pub(super) fn marks_at(&self, square: Square) -> Vec<Mark> {
        let marks = self.at(square).iter().filter_map(|thing| thing.mark());
        match marks.collect::<Vec<_>>() {
            none if none.is_empty() => vec![if self.grid.is_wall(square) {
                Mark::Wall
            } else {
                Mark::Floor
            }],
            marks => marks,
        }
    }
}

pub(super) fn characters(rows: &[String]) -> impl Iterator<Item = (Square, char)> {
    rows.iter().zip(0..).flat_map(|(text, row)| {
        text.chars()
            .zip(0..)
            .map(move |(c, column)| (Square::new(column, row), c))
    })
}

/// Sets one character, and fills a row that is too short with wall.
pub(super) fn put(rows: &mut Vec<String>, square: Square, character: char) {
    let (column, row) = (square.column.max(0) as usize, square.row.max(0) as usize);
    rows.resize(rows.len().max(row + 1), String::new());
    let mut line: Vec<_> = rows[row].chars().collect();
    line.resize(line.len().max(column + 1), '#');
    line[column] = character;
    rows[row] = line.into_iter().collect();
}
