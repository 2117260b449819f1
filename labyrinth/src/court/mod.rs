//! A court: the authored place where a terminal stands, and the scenery of the section beyond it.

mod heights;
mod limits;
mod scenery;
mod spec;

use std::sync::Arc;

use labyrinth_text::{Path, Problem, Step, path};

pub use heights::{LEVEL_M, Level, Stair};
pub use limits::MAX_SIDE;
pub use scenery::Scenery;
pub(crate) use scenery::{FLOOR, WALL};
pub use spec::{CourtSpec, FORMAT_VERSION, LibraryName, ScenerySpec, Thing, Tile, TileKind, Vista};

use crate::grid::{Grid, Heading, Square};

const ENTRANCE: char = 'S';
const EXIT: char = 'X';
const TERMINAL: char = 'T';
const GATE: char = 'G';

/// A terminal is worked, and framed by the camera, from this many squares before it.
const FORECOURT_SQUARES: i32 = 2;

/// A court that can be walked, and whose gate is the only way on.
#[derive(Clone, Debug)]
pub struct Court {
    pub grid: Grid,
    pub entrance: Square,
    pub exit: Square,
    pub terminal: Square,
    pub terminal_faces: Heading,
    pub gate: Square,
    pub gate_faces: Heading,
    pub reveal: Option<Vista>,
    pub scenery: Arc<Scenery>,
}

/// The character of a drawing that stands for a square.
fn drawn_at(field: &'static str, square: Square) -> Path {
    path![field, square.row as usize].then(Step::Character(square.column as usize))
}

/// A drawing's character for each square of a grid, with spaces where the drawing stops short.
fn letters(drawing: &[String], grid: &Grid) -> Vec<char> {
    let row = |row: usize| drawing.get(row).map_or("", String::as_str).chars();
    let padded = |index| {
        row(index)
            .chain(std::iter::repeat(' '))
            .take(grid.columns() as usize)
    };
    (0..grid.rows() as usize).flat_map(padded).collect()
}

impl CourtSpec {
    /// Builds the court, or lists what is wrong with it. Its section's scenery is built apart.
    pub fn build(&self) -> Result<Court, Vec<Problem>> {
        let mut problems = Vec::new();
        if !(1..=FORMAT_VERSION).contains(&self.version) {
            let message = format!(
                "there is no court format {}; this release reads up to {FORMAT_VERSION}",
                self.version
            );
            problems.push(Problem::new(path!["version"], message));
        }
        if let Some(reveal) = self.reveal {
            reveal.check(path!["reveal"], &mut problems);
        }
        match self.build_before() {
            Ok(court) if problems.is_empty() => return Ok(court),
            Ok(_) => {}
            Err(found) => problems.extend(found.into_iter().map(|p| p.within(&path!["before"]))),
        }
        Err(problems)
    }

    fn build_before(&self) -> Result<Court, Vec<Problem>> {
        let spec = &self.before;
        let grid = spec.grid()?;
        let signs = letters(&spec.rows, &grid);
        let fault = |square, message: &str| vec![Problem::new(drawn_at("rows", square), message)];
        let find = |sign: char| {
            let mut found = grid.squares().zip(&signs).filter(|(_, own)| **own == sign);
            match (found.next(), found.next()) {
                (_, Some((second, _))) => {
                    Err(fault(second, &format!("a court has only one `{sign}`")))
                }
                (first, None) => Ok(first.map(|(square, _)| square)),
            }
        };
        let need = |sign: char, what: &str| {
            let message = format!("a court needs `{sign}` for {what}");
            find(sign)?.ok_or_else(|| vec![Problem::new(path!["rows"], message)])
        };
        let entrance = need(ENTRANCE, "its way in, on the first row")?;
        let exit = need(EXIT, "its way out, on the last row")?;
        let terminal = need(TERMINAL, "its terminal")?;
        let gate = find(GATE)?.unwrap_or(exit);
        if entrance.row != 0 || grid.is_wall(entrance.step(Heading::Down)) {
            return Err(fault(
                entrance,
                "`S` must be on the first row, with floor below it",
            ));
        }
        if exit.row != grid.rows() - 1 {
            return Err(fault(exit, "`X` must be on the last row"));
        }
        let leaks = |square: &Square| !grid.is_inner(*square) && ![entrance, exit].contains(square);
        if let Some(square) = grid.open_squares().find(leaks) {
            return Err(fault(
                square,
                "on a court's rim only `S` and `X` may be floor",
            ));
        }
        let scenery = spec.build(&grid)?;

        let forecourt: Vec<_> = (0..=FORECOURT_SQUARES)
            .map(|steps| terminal.stride(self.terminal_faces, steps))
            .collect();
        let is_level = |square: &Square| {
            let level = scenery.level(*square);
            grid.is_open(*square) && level.stair.is_none() && ![gate, entrance].contains(square)
        };
        if !forecourt.iter().all(is_level) {
            let message = format!(
                "the terminal's own square and the {FORECOURT_SQUARES} that it faces must be level floor"
            );
            return Err(fault(terminal, &message));
        }
        if let Some(&square) = [entrance, gate, exit]
            .iter()
            .find(|&&s| scenery.level(s).stair.is_some())
        {
            return Err(fault(square, "a stair cannot lie under `S`, `G` or `X`"));
        }
        let reach = |shut: Square| grid.search(entrance, |s| s != terminal && s != shut, |_| false);
        let (gate_open, gate_shut) = (reach(terminal), reach(gate));
        if let Some(square) = grid
            .open_squares()
            .find(|&s| s != terminal && !gate_open.reaches(s))
        {
            return Err(fault(
                square,
                "nobody can walk to this floor; make it a `Bed`, or open a way",
            ));
        }
        if !gate_shut.reaches(forecourt[1]) {
            return Err(fault(terminal, "the terminal is behind its own gate"));
        }
        if gate_shut.reaches(exit) {
            return Err(fault(
                gate,
                "the way out can be reached without passing the gate",
            ));
        }
        let doorway = |&side: &Heading| {
            let across = Heading::ALL
                .into_iter()
                .filter(|&way| way != side && way != side.reversed());
            gate_shut.reaches(gate.step(side))
                && across.into_iter().all(|way| grid.is_wall(gate.step(way)))
        };
        let Some(gate_faces) = Heading::ALL.into_iter().find(doorway) else {
            return Err(fault(
                gate,
                "the gate needs a square that is not floor on each side of it",
            ));
        };
        Ok(Court {
            grid,
            entrance,
            exit,
            terminal,
            terminal_faces: self.terminal_faces,
            gate,
            gate_faces,
            reveal: self.reveal,
            scenery: Arc::new(scenery),
        })
    }
}

impl ScenerySpec {
    /// What a court's rows say can be walked.
    fn grid(&self) -> Result<Grid, Vec<Problem>> {
        let limited = self.beyond_limits();
        if !limited.is_empty() {
            return Err(limited);
        }
        let width = |row: &String| row.chars().count();
        let (columns, rows) = (self.rows.first().map_or(0, width), self.rows.len());
        let sides = 3..=MAX_SIDE as usize;
        if !sides.contains(&columns) || !sides.contains(&rows) {
            let message = format!(
                "the court is {columns} x {rows} squares; each side must be from 3 to {MAX_SIDE}"
            );
            return Err(vec![Problem::new(path!["rows"], message)]);
        }
        if let Some(row) = self.rows.iter().position(|row| width(row) != columns) {
            let message = format!(
                "this row has {} squares, and the first has {columns}",
                width(&self.rows[row])
            );
            return Err(vec![Problem::new(path!["rows", row], message)]);
        }
        let mut grid = Grid::solid(columns as i32, rows as i32);
        let mut problems = Vec::new();
        for (square, sign) in grid.squares().zip(letters(&self.rows, &grid)) {
            match (sign, self.tile(sign)) {
                ('.' | ENTRANCE | EXIT | TERMINAL | GATE, _) => grid.open(square),
                ('#', _) => {}
                (_, Some(tile)) => grid.set_wall(square, tile.is != TileKind::Floor),
                (_, None) => problems.push(Problem::new(
                    drawn_at("rows", square),
                    format!("{sign:?} is not in the legend"),
                )),
            }
        }
        if problems.is_empty() {
            Ok(grid)
        } else {
            Err(problems)
        }
    }
}
