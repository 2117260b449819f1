//! A section's file formats: our RON, a maze drawn as text, and py_maze's text and JSON.

mod census;
mod json_place;
mod legend;
mod maze_chase;
mod py_json;
mod py_text;
mod spec;
mod text_maze;
mod text_rows;
mod write;

pub use legend::{Legend, LegendEntry, LegendEntryError};
pub use maze_chase::HallSpec;
pub use spec::SectionSpec;

use std::collections::BTreeMap;

use labyrinth_text::{Diagnostic, Source};

use super::Section;
use crate::floor::{Fault, Parts};
use crate::grid::{Grid, MAX_SIDE, Square};
use crate::modes::{Ground, Mode};

/// The most errors reported for one file.
const MAX_ERRORS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionFormat {
    Ron,
    /// Nothing but a drawing, with `#` for walls, `S`, and `X` or `E`.
    TextMaze,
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

/// Why a format cannot hold a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("only RON can hold a maze chase; write it as .ron")]
    MazeChase,
    #[error("py_maze's formats need at least {PY_MAZE_LEAST_COLUMNS} columns")]
    TooNarrow,
    #[error(
        "py_maze's formats need floor in the second column and in the last but one; write it as .ron"
    )]
    NoEnds,
    #[error(
        "row {0} is all floor, and py_maze's text skips blank lines; write it as .json or .ron"
    )]
    BlankRow(i32),
    #[error(
        "the floor outside the maze's wall would be read as a margin; write it as .json or .ron"
    )]
    Margin,
    #[error(
        "a text maze has one character for each square, and this one has two things on a square; write it as .ron"
    )]
    SharedSquare,
    #[error("as JSON it has more values than the limit for reading; write it as .txt or .ron")]
    TooLargeForJson,
}

impl SectionFile {
    /// Reads any of the formats; the content decides which. A stored quest is kept.
    pub fn read(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        Self::read_with(source, &[])
    }

    /// The same, with new meanings for some characters of the drawing.
    pub fn read_with(source: &Source, legend: &[LegendEntry]) -> Result<Self, Vec<Diagnostic>> {
        let legend: Vec<_> = legend.iter().map(|entry| (entry.0, entry.1)).collect();
        let format = match SectionFormat::of(source) {
            SectionFormat::PyMazeText if !legend.is_empty() => SectionFormat::TextMaze,
            format => format,
        };
        let no_drawing = || {
            let message =
                "a legend is for a drawing in text or in `rows`, and this file has neither";
            vec![Diagnostic::about_file(source.name(), message)]
        };
        let checked = |(parts, mode)| {
            Section::new(parts, mode).map_err(|faults| format.locate(source, faults))
        };
        let (section, warnings) = match format {
            SectionFormat::Ron => {
                let mut spec: SectionSpec = source.parse_versioned(SectionSpec::VERSION)?;
                if spec.rows.is_empty() && !legend.is_empty() {
                    return Err(no_drawing());
                }
                spec.legend
                    .retain(|old| legend.iter().all(|new| new.0 != old.0));
                spec.legend.extend(legend);
                let section = spec.build().map_err(|problems| source.locate(problems))?;
                (section, source.locate(spec.warnings()))
            }
            SectionFormat::TextMaze => text_maze::read(source, &legend)?,
            SectionFormat::PyMazeText => (
                checked((py_text::read(source)?, Mode::default()))?,
                Vec::new(),
            ),
            SectionFormat::PyMazeJson if !legend.is_empty() => return Err(no_drawing()),
            SectionFormat::PyMazeJson => (checked(py_json::read(source)?)?, Vec::new()),
        };
        Ok(Self {
            section,
            format,
            warnings,
        })
    }
}

impl SectionFormat {
    /// The format that a text is meant to be in, however broken it is. RON is what remains when
    /// it looks like no other.
    pub fn of(source: &Source) -> Self {
        let text = source.text().trim_start();
        if text.starts_with('{') {
            Self::PyMazeJson
        } else if !text_rows::is_drawing(source) {
            Self::Ron
        } else if py_text::is_in(text) {
            Self::PyMazeText
        } else {
            Self::TextMaze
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
            Self::TextMaze => text_maze::rows(source.text()).locate(source, faults),
            Self::PyMazeText => py_text::rows(source.text()).locate(source, faults),
            Self::PyMazeJson => faults
                .into_iter()
                .take(py_json::most_errors(source))
                .map(|fault| py_json::locate(source, fault))
                .collect(),
        }
    }

    /// The text of a file, or why this format cannot hold the maze.
    pub fn write(self, section: &Section) -> Result<String, WriteError> {
        let grid = &section.grid;
        let (entrance, exit) = py_maze_ends(grid);
        match self {
            Self::Ron => Ok(SectionSpec::of(section).to_ron()),
            _ if section.mode.profile().ground == Ground::Board => Err(WriteError::MazeChase),
            Self::TextMaze => text_maze::write("", section),
            _ if grid.columns() < PY_MAZE_LEAST_COLUMNS => Err(WriteError::TooNarrow),
            _ if grid.is_wall(entrance) || grid.is_wall(exit) => Err(WriteError::NoEnds),
            Self::PyMazeText => py_text::write(section),
            Self::PyMazeJson => py_json::write(section),
        }
    }

    /// Writes a section over `typed`, a text in this format, and keeps the comments and the
    /// choice of characters that were in it. RON and JSON keep neither.
    pub fn rewrite(self, typed: &str, section: &Section) -> Result<String, WriteError> {
        let fresh = self.write(section)?;
        match self {
            Self::Ron | Self::PyMazeJson => Ok(fresh),
            Self::TextMaze => text_maze::write(typed, section),
            Self::PyMazeText => {
                let rows = py_text::rows(&fresh).squares;
                Ok(py_text::rows(typed).replace(typed, rows))
            }
        }
    }

    /// What writing a section in this format leaves out.
    pub fn losses(self, section: &Section) -> Vec<&'static str> {
        let mode = match (&section.mode, self) {
            (_, Self::Ron) => return Vec::new(),
            (Mode::Quest(_), Self::PyMazeJson) => None,
            (mode, _) => mode.profile().contents,
        };
        let others = [
            (
                self != Self::TextMaze
                    && py_maze_ends(&section.grid) != (section.entrance, section.exit),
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

fn py_maze_parts(grid: Grid) -> Parts {
    let (entrance, exit) = py_maze_ends(&grid);
    Parts::bare(grid, entrance, exit)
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
