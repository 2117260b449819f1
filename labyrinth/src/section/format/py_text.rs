//! py_maze's text save: a header, perhaps a seed, and a picture of `*`, space and `$`.

use labyrinth_text::{Diagnostic, Source};

use super::{MAX_ERRORS, py_maze_parts, py_maze_unfit, ragged};
use crate::grid::{Grid, Square};
use crate::section::{Fault, SectionParts};
use crate::seed::Seed;

const HEADER: &str = "py_maze save";
const WALL: char = '*';
const FLOOR: char = ' ';
const COLLECTIBLE: char = '$';

/// Twice the largest maze, which leaves room for comments.
const MAX_BYTES: usize = 2 << 20;

/// The lines that are not blank, with their numbers from 1.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
}

fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.starts_with('#'))
}

pub(super) fn read(source: &Source) -> Result<SectionParts, Vec<Diagnostic>> {
    if source.text().len() > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        let message =
            format!("the file is larger than the limit of {limit} MiB for py_maze's text");
        return Err(vec![Diagnostic::about_file(source.name(), message)]);
    }
    let rows: Vec<_> = rows(source.text()).collect();
    let first_row = rows.first().map(|&(number, _)| number);
    let mut errors: Vec<(usize, usize, String)> = Vec::new();
    let mut seed = None;
    let comments = lines(source.text())
        .filter_map(|(number, line)| Some((number, line.strip_prefix('#')?.trim())));
    for (number, comment) in comments {
        if let Some(version) = comment.strip_prefix(HEADER).map(str::trim) {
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

    let widths: Vec<_> = rows.iter().map(|(_, row)| row.chars().count()).collect();
    if let Some(message) = py_maze_unfit(&widths) {
        return Err(vec![source.at(first_row.unwrap_or(1), 1, message)]);
    }
    for &(number, row) in &rows {
        if let Some((stray, column)) = row
            .chars()
            .zip(1..)
            .find(|(character, _)| ![WALL, FLOOR, COLLECTIBLE].contains(character))
        {
            errors.push((number, column, format!("{stray:?} is not part of a py_maze picture, which holds only `*`, space and `$`")));
        }
    }
    errors.extend(ragged(&widths).map(|(row, column, message)| {
        let (number, text) = rows[row];
        let advice = if text.ends_with(FLOOR) {
            "; spaces at its end count as floor"
        } else {
            ""
        };
        (number, column + 1, message + advice)
    }));
    if !errors.is_empty() {
        errors.sort();
        return Err(errors
            .into_iter()
            .take(MAX_ERRORS)
            .map(|(line, column, message)| source.at(line, column, message))
            .collect());
    }

    let character =
        |square: Square| char::from(rows[square.row as usize].1.as_bytes()[square.column as usize]);
    let grid = Grid::from_fn(widths[0] as i32, rows.len() as i32, |square| {
        character(square) == WALL
    });
    let collectibles = grid
        .squares()
        .filter(|&square| character(square) == COLLECTIBLE)
        .collect();
    Ok(SectionParts {
        seed,
        collectibles,
        ..py_maze_parts(grid)
    })
}

pub(super) fn locate(source: &Source, fault: Fault) -> Diagnostic {
    let square = fault.square.unwrap_or_default();
    let line = rows(source.text())
        .nth(square.row.max(0) as usize)
        .map_or(1, |(number, _)| number);
    source.at(line, square.column.max(0) as usize + 1, fault.message)
}

pub(super) fn write(parts: &SectionParts) -> Result<String, String> {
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
            return Err(format!(
                "row {row} is all floor, and py_maze's text skips blank lines; write it as .json or .ron"
            ));
        }
        text += &line;
        text.push('\n');
    }
    Ok(text)
}
