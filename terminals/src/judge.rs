//! Collects every error of meaning in a terminal's file.

use std::fmt::Display;
use std::ops::RangeInclusive;

use labyrinth_text::{Path, Problem};

use crate::{Cell, cells_in_ring};

#[derive(Default)]
pub(crate) struct Judge {
    pub problems: Vec<Problem>,
}

impl Judge {
    pub fn refuse(&mut self, path: Path, message: impl Into<String>) {
        self.problems.push(Problem::new(path, message));
    }

    /// NaN is in no range.
    pub fn within<T: PartialOrd + Display + std::fmt::Debug>(
        &mut self,
        outer: &Path,
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        if range.contains(&value) {
            return Some(value);
        }
        let (low, high) = range.into_inner();
        self.refuse(
            outer.then(field),
            format!("`{field}` must be from {low} to {high}, not {value:?}"),
        );
        None
    }

    pub fn at_most(&mut self, path: Path, what: &str, count: usize, limit: usize) -> bool {
        if count > limit {
            self.refuse(
                path,
                format!("there are {count} {what}, and the limit is {limit}"),
            );
        }
        count <= limit
    }

    pub fn cell(&mut self, path: Path, ring: u8, index: i64) -> Option<Cell> {
        let cells = cells_in_ring(ring);
        let found = u8::try_from(index).ok().filter(|&index| index < cells);
        if found.is_none() {
            let last = cells - 1;
            self.refuse(
                path,
                format!("ring {ring} has cells 0 to {last}, and no cell {index}"),
            );
        }
        found.map(|index| Cell { ring, index })
    }

    /// The cell that the fields `ring` and `cell` of the value at `path` name.
    pub fn place(&mut self, path: &Path, (ring, cell): (i64, i64), rings: u8) -> Option<Cell> {
        match u8::try_from(ring) {
            Ok(ring) if (1..=rings).contains(&ring) => self.cell(path.then("cell"), ring, cell),
            _ => {
                let message = format!("this maze has rings 1 to {rings}, and no ring {ring}");
                self.refuse(path.then("ring"), message);
                None
            }
        }
    }
}
