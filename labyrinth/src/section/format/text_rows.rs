//! The rows of a maze that is drawn in a text file, and where in the file each one lies.

use std::collections::BTreeMap;

use labyrinth_text::{Diagnostic, Source};

use super::{MAX_ERRORS, ragged};
use crate::floor::Fault;
use crate::grid::Square;

/// Twice the largest maze, which leaves room for comments.
const MAX_BYTES: usize = 2 << 20;

/// How much of a text is looked at to tell a drawing from prose.
const SAMPLE_CHARACTERS: usize = 10_000;

/// Whether a text is a drawing, and neither RON nor prose.
pub(super) fn is_drawing(source: &Source) -> bool {
    let text = source.text().trim_start();
    let outline = source.outline();
    if outline.name.as_deref() == Some("Section") || text.starts_with("#![") {
        return false;
    }
    if text.starts_with(['#', '*', '$']) {
        return true;
    }
    let rows = || {
        text.lines()
            .filter(|line| !line.trim_start().starts_with("//"))
    };
    let mut counts = BTreeMap::new();
    for character in rows().flat_map(str::chars).take(SAMPLE_CHARACTERS) {
        *counts.entry(character).or_insert(0) += 1;
    }
    // Wall and floor make up most of any maze.
    let mut counts: Vec<usize> = counts.into_values().collect();
    counts.sort_unstable();
    let two_commonest: usize = counts.iter().rev().take(2).sum();
    outline.fields.is_empty() && rows().nth(1).is_some() && 2 * two_commonest > counts.iter().sum()
}

pub(super) fn check_size(source: &Source) -> Result<(), Vec<Diagnostic>> {
    if source.text().len() <= MAX_BYTES {
        return Ok(());
    }
    let limit = MAX_BYTES >> 20;
    let message = format!("the file is larger than the limit of {limit} MiB for a maze in text");
    Err(vec![Diagnostic::about_file(source.name(), message)])
}

pub(super) struct Rows<'a> {
    /// Each row, one character a square.
    pub squares: Vec<&'a str>,
    /// The number of each row's line, from 1.
    pub lines: Vec<usize>,
    /// How many characters of every line come before its first square.
    pub indent: usize,
}

impl<'a> Rows<'a> {
    pub fn of(lines: impl Iterator<Item = (usize, &'a str)>) -> Self {
        let (lines, squares) = lines.unzip();
        Self {
            squares,
            lines,
            indent: 0,
        }
    }

    /// The first column in which some row has more than space, and one past the last.
    pub fn margins(&self) -> (usize, usize) {
        let drawn = || self.squares.iter().filter(|row| !row.trim().is_empty());
        let indents = drawn().map(|row| row.chars().take_while(|c| c.is_whitespace()).count());
        let ends = drawn().map(|row| row.trim_end().chars().count());
        (indents.min().unwrap_or(0), ends.max().unwrap_or(0))
    }

    /// The rows without what lies before one column, and from another on.
    pub fn cropped(mut self, indent: usize, end: usize) -> Self {
        for row in &mut self.squares {
            let offset = |column| {
                row.char_indices()
                    .nth(column)
                    .map_or(row.len(), |(at, _)| at)
            };
            *row = &row[offset(indent)..offset(end)];
        }
        Self { indent, ..self }
    }

    pub fn widths(&self) -> Vec<usize> {
        self.squares.iter().map(|row| row.chars().count()).collect()
    }

    /// The line, column and message for each row that is not as wide as most are.
    pub fn ragged(&self) -> Vec<(usize, usize, String)> {
        let widths = self.widths();
        let place = |(row, column, message): (usize, usize, String)| {
            let advice = match self.squares[row].ends_with(' ') {
                true => "; spaces at its end count as floor",
                false => "",
            };
            (self.lines[row], self.indent + column + 1, message + advice)
        };
        ragged(&widths).take(MAX_ERRORS).map(place).collect()
    }

    pub fn at(&self, source: &Source, square: Square, message: String) -> Diagnostic {
        let line = self.lines.get(square.row.max(0) as usize);
        let column = self.indent + square.column.max(0) as usize + 1;
        source.at(line.copied().unwrap_or(1), column, message)
    }

    pub fn locate(&self, source: &Source, faults: Vec<Fault>) -> Vec<Diagnostic> {
        let place = |fault: Fault| self.at(source, fault.square.unwrap_or_default(), fault.message);
        faults.into_iter().map(place).collect()
    }

    /// The text that these rows came from, with others in their place. All its other lines stay.
    pub fn replace(&self, typed: &str, rows: Vec<impl AsRef<str>>) -> String {
        let mut rows = rows.iter().map(AsRef::as_ref);
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(typed.lines()) {
            match self.lines.binary_search(&number) {
                Ok(row) if row + 1 == self.lines.len() => lines.extend(rows.by_ref()),
                Ok(_) => lines.extend(rows.next()),
                Err(_) => lines.push(line),
            }
        }
        lines.extend(rows);
        let ends_a_line = typed.is_empty() || typed.ends_with('\n');
        lines.join("\n") + if ends_a_line { "\n" } else { "" }
    }
}
