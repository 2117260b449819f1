//! A court: the authored place where a terminal stands, and the scenery of the section beyond it.

mod catalogue;
mod heights;
mod limits;
mod scenery;
mod spec;
mod warnings;

use std::sync::Arc;

use labyrinth_text::{Path, Problem, Step, path};

pub use catalogue::{Catalogue, Shelf};
pub use heights::{LEVEL_M, Level, STAIR, Stair};
pub use limits::{MAX_DRESSED_SIDE, MAX_SIDE, ranges};
pub use scenery::Scenery;
pub(crate) use scenery::{FLOOR, WALL};
pub use spec::{CourtSpec, FORMAT_VERSION, LibraryName, ScenerySpec, Thing, Tile, TileKind, Vista};

use crate::grid::{Grid, Heading, Square};

/// What a court has exactly one of. Each stands on floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    Entrance,
    Terminal,
    /// Left out, it stands in the exit.
    Gate,
    Exit,
}

impl Fixture {
    pub const ALL: [Self; 4] = [Self::Entrance, Self::Terminal, Self::Gate, Self::Exit];

    /// Its character in a court's rows.
    pub const fn sign(self) -> char {
        match self {
            Self::Entrance => 'S',
            Self::Terminal => 'T',
            Self::Gate => 'G',
            Self::Exit => 'X',
        }
    }

    pub fn of(sign: char) -> Option<Self> {
        Self::ALL.into_iter().find(|fixture| fixture.sign() == sign)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Entrance => "entrance",
            Self::Terminal => "terminal",
            Self::Gate => "gate",
            Self::Exit => "exit",
        }
    }
}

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

impl Court {
    /// The square from which the terminal is worked.
    pub fn forecourt(&self) -> Square {
        self.terminal.step(self.terminal_faces)
    }

    /// The shortest walk between two squares of floor, with the gate open.
    pub fn walk(&self, from: Square, to: Square) -> Vec<Square> {
        let route = self.grid.route_through(from, to, |s| s != self.terminal);
        route.unwrap_or_default()
    }

    /// From the entrance to the terminal, and on to the exit.
    pub fn walk_through(&self) -> Vec<Square> {
        let mut squares = self.walk(self.entrance, self.forecourt());
        squares.extend(self.walk(self.forecourt(), self.exit).into_iter().skip(1));
        squares
    }

    /// Whether a player can walk to a square before the gate opens. The entrance does not count,
    /// since a campaign's first court has a wall there.
    pub fn is_before_gate(&self, square: Square) -> bool {
        let is_free = |s| s != self.terminal && s != self.gate;
        square != self.entrance
            && is_free(square)
            && self
                .grid
                .search(self.entrance, is_free, |_| false)
                .reaches(square)
    }

    pub fn stairs(&self) -> impl Iterator<Item = Square> {
        (self.grid.open_squares()).filter(|&square| self.scenery.level(square).stair.is_some())
    }

    /// From its lowest floor to its highest.
    pub fn rise_m(&self) -> f32 {
        let floors = || (self.grid.open_squares()).map(|square| self.scenery.level(square).floor_m);
        floors().fold(f32::MIN, f32::max) - floors().fold(f32::MAX, f32::min)
    }
}

/// What a drawing is used as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Court,
    Home,
}

/// The character of a drawing that stands for a square.
pub(crate) fn drawn_at(field: &'static str, square: Square) -> Path {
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
        self.build_as(Role::Court)
    }

    /// Builds it as a campaign's home: `T` is the pedestal, `G` the door that the Ball Key opens,
    /// and `X`, on any floor behind that door, is where the walk ends.
    pub fn build_home(&self) -> Result<Court, Vec<Problem>> {
        self.build_as(Role::Home)
    }

    fn build_as(&self, role: Role) -> Result<Court, Vec<Problem>> {
        let mut problems = Vec::new();
        if role == Role::Home && self.beyond.is_some() {
            let message = "no section lies beyond a home, so it has no `beyond`";
            problems.push(Problem::new(path!["beyond"], message));
        }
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
        match self.build_before(role) {
            Ok(court) if problems.is_empty() => return Ok(court),
            Ok(_) => {}
            Err(found) => problems.extend(found.into_iter().map(|p| p.within(&path!["before"]))),
        }
        Err(problems)
    }

    fn build_before(&self, role: Role) -> Result<Court, Vec<Problem>> {
        let spec = &self.before;
        let grid = spec.grid()?;
        let signs = letters(&spec.rows, &grid);
        let fault = |square, message: &str| vec![Problem::new(drawn_at("rows", square), message)];
        let find = |fixture: Fixture| {
            let sign = fixture.sign();
            let mut found = grid.squares().zip(&signs).filter(|(_, own)| **own == sign);
            match (found.next(), found.next()) {
                (_, Some((second, _))) => {
                    Err(fault(second, &format!("a court has only one `{sign}`")))
                }
                (first, None) => Ok(first.map(|(square, _)| square)),
            }
        };
        let need = |fixture: Fixture, what: &str| {
            let message = format!("a court needs `{}` for {what}", fixture.sign());
            find(fixture)?.ok_or_else(|| vec![Problem::new(path!["rows"], message)])
        };
        let entrance = need(Fixture::Entrance, "its way in, on the first row")?;
        let (exit_is, terminal_is) = match role {
            Role::Court => ("its way out, on the last row", "its terminal"),
            Role::Home => ("the end of the walk", "its pedestal"),
        };
        let exit = need(Fixture::Exit, exit_is)?;
        let terminal = need(Fixture::Terminal, terminal_is)?;
        let gate = find(Fixture::Gate)?.unwrap_or(exit);
        if entrance.row != 0 || grid.is_wall(entrance.step(Heading::Down)) {
            return Err(fault(
                entrance,
                "`S` must be on the first row, with floor below it",
            ));
        }
        if role == Role::Court && exit.row != grid.rows() - 1 {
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
                _ if sign == '.' || Fixture::of(sign).is_some() => grid.open(square),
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
