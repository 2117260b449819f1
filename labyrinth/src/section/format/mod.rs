//! A section's three file formats: our RON, and py_maze's text and JSON.

mod hall_spec;
mod json_place;
mod legend;
mod py_json;
mod py_text;
mod spec;
mod write;

pub use hall_spec::HallSpec;
pub use legend::Mark;
pub use spec::SectionSpec;

use std::collections::BTreeMap;

use labyrinth_text::{Diagnostic, Source};

use super::{Fault, Section, SectionParts};
use crate::grid::{Grid, MAX_SIDE, Square};
use crate::modes::Mode;

/// The most errors reported for one file.
const MAX_ERRORS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionFormat {
    Ron,
    PyMazeText,
    PyMazeJson,
}

/// A section read from a file, which can still point at the file's lines.
#[derive(Clone, Debug)]
pub struct SectionFile {
    pub section: Section,
    pub format: SectionFormat,
    /// About what is typed and has no effect.
    pub warnings: Vec<Diagnostic>,
}

impl SectionFile {
    /// Reads any of the three formats; the content decides which. A stored quest is kept.
    pub fn read(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let format = SectionFormat::of_text(source.text());
        let parts = match format {
            SectionFormat::Ron => {
                let spec: SectionSpec = source
                    .parse_versioned(SectionSpec::VERSION)
                    .map_err(|error| vec![error])?;
                let section = spec.build().map_err(|problems| source.locate(problems))?;
                return Ok(Self {
                    section,
                    format,
                    warnings: source.locate(spec.warnings()),
                });
            }
            SectionFormat::PyMazeText => py_text::read(source)?,
            SectionFormat::PyMazeJson => py_json::read(source)?,
        };
        let section = Section::new(parts).map_err(|faults| format.locate(source, faults))?;
        Ok(Self {
            section,
            format,
            warnings: Vec::new(),
        })
    }
}

impl SectionFormat {
    fn of_text(text: &str) -> Self {
        let text = text.trim_start();
        match text.chars().next() {
            Some('{') => Self::PyMazeJson,
            Some('*' | '$' | '#') if !text.starts_with("#![") => Self::PyMazeText,
            _ => Self::Ron,
        }
    }

    /// The format that a file name's ending asks for.
    pub fn of_ending(ending: &str) -> Option<Self> {
        match ending.to_ascii_lowercase().as_str() {
            "ron" => Some(Self::Ron),
            "txt" => Some(Self::PyMazeText),
            "json" => Some(Self::PyMazeJson),
            _ => None,
        }
    }

    /// Points each fault at its square in a file of this format.
    pub fn locate(self, source: &Source, mut faults: Vec<Fault>) -> Vec<Diagnostic> {
        faults.truncate(MAX_ERRORS);
        match self {
            Self::Ron
                if source
                    .outline()
                    .fields
                    .iter()
                    .any(|field| field == "maze_chase") =>
            {
                source.locate(faults.into_iter().map(SectionSpec::place_on_map))
            }
            Self::Ron => source.locate(faults.into_iter().map(SectionSpec::place)),
            Self::PyMazeText => faults
                .into_iter()
                .map(|fault| py_text::locate(source, fault))
                .collect(),
            Self::PyMazeJson => faults
                .into_iter()
                .take(py_json::most_errors(source))
                .map(|fault| py_json::locate(source, fault))
                .collect(),
        }
    }

    /// The text of a file, or why this format cannot hold the maze.
    pub fn write(self, section: &Section) -> Result<String, String> {
        if self != Self::Ron && matches!(section.mode, Mode::MazeChase(_)) {
            return Err("py_maze's formats cannot hold a maze chase; write it as .ron".into());
        }
        let grid = &section.grid;
        if self != Self::Ron && grid.columns() < PY_MAZE_LEAST_COLUMNS {
            return Err(format!(
                "py_maze's formats need at least {PY_MAZE_LEAST_COLUMNS} columns"
            ));
        }
        let (entrance, exit) = py_maze_ends(grid);
        if self != Self::Ron && (grid.is_wall(entrance) || grid.is_wall(exit)) {
            return Err("py_maze's formats need floor in the second column and in the last but one; write it as .ron".into());
        }
        match self {
            Self::Ron => Ok(SectionSpec::of(section).to_ron()),
            Self::PyMazeText => py_text::write(section),
            Self::PyMazeJson => py_json::write(section),
        }
    }

    /// What writing a section in this format leaves out.
    pub fn losses(self, section: &Section) -> Vec<&'static str> {
        let mode = match (&section.mode, self) {
            (_, Self::Ron) => return Vec::new(),
            (Mode::Plain, _) | (Mode::Quest(_), Self::PyMazeJson) => None,
            (Mode::Quest(_), _) => Some("the quest"),
            (Mode::Chase(_), _) => Some("the chase"),
            (Mode::MazeChase(_), _) => Some("the dots and ghosts"),
            (Mode::NineKeys(_), _) => Some("the keys, wraiths and door"),
        };
        let others = [
            (
                py_maze_ends(&section.grid) != (section.entrance, section.exit),
                "the places of the entrance and exit",
            ),
            (section.chute.is_some(), "the chute"),
            (section.plates.is_some(), "the plates and their door"),
            (!section.landmarks.is_empty(), "the landmarks"),
        ];
        mode.into_iter()
            .chain(
                others
                    .into_iter()
                    .filter(|(lost, _)| *lost)
                    .map(|(_, what)| what),
            )
            .collect()
    }
}

/// With fewer, the entrance's and the exit's columns would not exist.
const PY_MAZE_LEAST_COLUMNS: i32 = 3;

/// py_maze stores neither end: the entrance is the topmost floor of the second column, and the
/// exit is the lowest floor of the last column but one.
fn py_maze_ends(grid: &Grid) -> (Square, Square) {
    let column = |column| (0..grid.rows()).map(move |row| Square::new(column, row));
    let last = grid.columns() - 2;
    let entrance = column(1)
        .find(|&square| grid.is_open(square))
        .unwrap_or(Square::new(1, 0));
    let exit = column(last)
        .rfind(|&square| grid.is_open(square))
        .unwrap_or(Square::new(last, grid.rows() - 1));
    (entrance, exit)
}

fn py_maze_parts(grid: Grid) -> SectionParts {
    let (entrance, exit) = py_maze_ends(&grid);
    SectionParts::bare(grid, entrance, exit)
}

/// Why py_maze rows of these widths make no grid, as a whole.
fn py_maze_unfit(widths: &[usize]) -> Option<String> {
    match widths.iter().copied().max() {
        None => Some("the maze has no rows".into()),
        Some(columns) if columns < PY_MAZE_LEAST_COLUMNS as usize => Some(format!(
            "the maze is {columns} squares wide; it needs at least {PY_MAZE_LEAST_COLUMNS}"
        )),
        Some(columns) => too_large(columns, widths.len()),
    }
}

fn too_large(columns: usize, rows: usize) -> Option<String> {
    (columns.max(rows) > MAX_SIDE as usize).then(|| {
        format!("the grid is {columns} x {rows} squares; the limit is {MAX_SIDE} x {MAX_SIDE}")
    })
}

/// Each row that is not as wide as most are: its index, the column where it goes wrong, and why.
fn ragged(widths: &[usize]) -> impl Iterator<Item = (usize, usize, String)> + '_ {
    let mut counts = BTreeMap::new();
    widths
        .iter()
        .for_each(|width| *counts.entry(width).or_insert(0) += 1);
    // Reversed, so that the first row's width wins a tie.
    let usual = widths
        .iter()
        .rev()
        .copied()
        .max_by_key(|width| counts[width])
        .unwrap_or(0);
    widths
        .iter()
        .enumerate()
        .filter(move |&(_, &width)| width != usual)
        .map(move |(row, &width)| {
            (
                row,
                width.min(usual),
                format!("this row is {width} squares wide, but the maze's rows are {usual}"),
            )
        })
}
