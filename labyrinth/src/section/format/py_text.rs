//! py_maze's text save: a header, perhaps a seed, and a picture of `*`, space and `$`.

use labyrinth_text::{Diagnostic, Source};

use super::text_rows::{self, Rows};
use super::{MAX_ERRORS, WriteError, py_maze_parts, py_maze_unfit};
use crate::floor::Parts;
use crate::grid::{Grid, Square};
use crate::seed::Seed;

const HEADER: &str = "py_maze save";
const WALL: char = '*';
const FLOOR: char = ' ';
const COLLECTIBLE: char = '$';

/// The comments, with their lines' numbers from 1.
fn comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines());
    lines.filter_map(|(number, line)| Some((number, line.trim().strip_prefix('#')?.trim())))
}

/// The version that a comment gives, if it is the header and does not merely begin like it.
fn version(comment: &str) -> Option<&str> {
    let word = comment.strip_prefix(HEADER)?.trim();
    (word.contains(char::is_numeric) && !word.contains(char::is_whitespace)).then_some(word)
}

fn is_row(line: &str) -> bool {
    line.trim_start().starts_with(|first| first != '#')
}

/// Whether a drawing is py_maze's: it has the header, or walls of `*` and no entrance drawn.
pub(super) fn is_in(text: &str) -> bool {
    let rows = || text.lines().filter(|line| is_row(line));
    let begins_with_a_wall = |row: &str| row.trim_start().starts_with([WALL, COLLECTIBLE]);
    comments(text).any(|(_, comment)| version(comment).is_some())
        || rows().next().is_some_and(begins_with_a_wall) && !rows().any(|row| row.contains('S'))
}

pub(super) fn rows(text: &str) -> Rows<'_> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| is_row(line));
    let rows = Rows::of(lines);
    // To py_maze a space is floor. Only spaces outside a closed wall are sure to be a margin.
    let (mut indent, mut width) = rows.margins();
    let is_closed = |column: usize| {
        let wall = |row: &&str| row.as_bytes().get(column) == Some(&(WALL as u8));
        rows.squares.iter().all(wall)
    };
    if !is_closed(width.saturating_sub(1)) {
        width = usize::MAX;
    }
    if !is_closed(indent) {
        indent = 0;
    }
    rows.cropped(indent, width)
}

pub(super) fn read(source: &Source) -> Result<Parts, Vec<Diagnostic>> {
    text_rows::check_size(source)?;
    let rows = rows(source.text());
    let first_row = rows.lines.first().copied();
    let mut errors: Vec<(usize, usize, String)> = Vec::new();
    let mut seed = None;
    for (number, comment) in comments(source.text()) {
        if let Some(version) = version(comment) {
            if version.parse() != Ok(1) {
                let message = format!(
                    "this is a py_maze save of version `{version}`, and only version 1 can be read"
                );
                return Err(vec![source.at(number, 1, message)]);
            } else if first_row.is_some_and(|first| first < number) {
                errors.push((
                    number,
                    1,
                    "the header comes after a row of the maze; a file holds one maze".into(),
                ));
            }
        } else if let Some(value) = comment
            .strip_prefix("seed:")
            .map(str::trim)
            .filter(|value| !value.is_empty())
        {
            seed = Some(Seed::new(value));
        }
    }

    let widths = rows.widths();
    if let Some(message) = py_maze_unfit(&widths) {
        return Err(vec![source.at(first_row.unwrap_or(1), 1, message)]);
    }
    for (&number, row) in rows.lines.iter().zip(&rows.squares) {
        if let Some((stray, column)) = row
            .chars()
            .zip(rows.indent + 1..)
            .find(|(character, _)| ![WALL, FLOOR, COLLECTIBLE].contains(character))
        {
            errors.push((number, column, format!("{stray:?} is not part of a py_maze picture, which holds only `*`, space and `$`")));
        }
    }
    errors.extend(rows.ragged());
    if !errors.is_empty() {
        errors.sort();
        return Err(errors
            .into_iter()
            .take(MAX_ERRORS)
            .map(|(line, column, message)| source.at(line, column, message))
            .collect());
    }

    let character = |square: Square| {
        char::from(rows.squares[square.row as usize].as_bytes()[square.column as usize])
    };
    let grid = Grid::from_fn(widths[0] as i32, widths.len() as i32, |square| {
        character(square) == WALL
    });
    let collectibles = grid
        .squares()
        .filter(|&square| character(square) == COLLECTIBLE)
        .collect();
    Ok(Parts {
        seed,
        collectibles,
        ..py_maze_parts(grid)
    })
}

pub(super) fn write(parts: &Parts) -> Result<String, WriteError> {
    let mut text = format!("# {HEADER} 1\n");
    if let Some(seed) = &parts.seed {
        text += &format!("# seed: {}\n", seed.as_str().replace(char::is_control, " "));
    }
    for row in 0..parts.grid.rows() {
        let line: String = (0..parts.grid.columns())
            .map(|column| match Square::new(column, row) {
                square if parts.grid.is_wall(square) => WALL,
                square if parts.collectibles.contains(&square) => COLLECTIBLE,
                _ => FLOOR,
            })
            .collect();
        if line.trim().is_empty() {
            return Err(WriteError::BlankRow(row));
        }
        text += &line;
        text.push('\n');
    }
    let is_whole = rows(&text).widths().first() == Some(&(parts.grid.columns() as usize));
    is_whole.then_some(text).ok_or(WriteError::Margin)
}
