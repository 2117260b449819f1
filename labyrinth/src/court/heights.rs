//! Reads a drawing of heights, and proves that its floors meet with no step but a stair.

use labyrinth_text::Problem;

use super::{ScenerySpec, drawn_at, letters};
use crate::grid::{Grid, Heading, Square};

/// The height of one level.
pub const LEVEL_M: f32 = 0.4;

/// The most levels that a stair may climb in one square.
const STEEPEST_LEVELS: f32 = 3.0;

/// A stair's character in a drawing of heights.
pub const STAIR: char = '/';

/// Heights nearer than this are the same.
const LEVEL_ENOUGH_M: f32 = 1e-3;

/// The ground of one square.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    /// At its middle.
    pub floor_m: f32,
    pub stair: Option<Stair>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stair {
    pub up: Heading,
    /// From one side of the square to the other.
    pub rise_m: f32,
}

impl Level {
    /// The height at an offset from the square's middle, in squares.
    pub fn at_m(self, columns: f32, rows: f32) -> f32 {
        self.floor_m
            + self.stair.map_or(0.0, |stair| {
                let (x, y) = stair.up.offset();
                stair.rise_m * (columns * x as f32 + rows * y as f32)
            })
    }

    pub fn highest_m(self) -> f32 {
        self.floor_m + self.stair.map_or(0.0, |stair| stair.rise_m / 2.0)
    }

    pub fn lowest_m(self) -> f32 {
        self.floor_m - self.stair.map_or(0.0, |stair| stair.rise_m / 2.0)
    }

    /// The heights of the two ends of one side, in an order that is the same from both its squares.
    fn side_m(self, side: Heading) -> [f32; 2] {
        let (x, y) = side.offset();
        let (x, y) = (x as f32 / 2.0, y as f32 / 2.0);
        [-1.0, 1.0].map(|end| self.at_m(x + end * y.abs(), y + end * x.abs()))
    }
}

/// The height that a character stands for. A capital is no height, since it is more likely a
/// letter that was copied from the rows.
fn given_m(sign: char) -> Option<f32> {
    let level = sign.to_digit(36).filter(|_| !sign.is_ascii_uppercase())?;
    Some(level as f32 * LEVEL_M)
}

impl ScenerySpec {
    /// The way up each stair that leads somewhere, even if the rest of the drawing is unfinished.
    pub fn ways_up(&self, grid: &Grid) -> impl Iterator<Item = (Square, Heading)> {
        let drawing = letters(&self.heights, grid);
        grid.open_squares().filter_map(move |square| {
            let sign = |at: Square| drawing[(at.row * grid.columns() + at.column) as usize];
            let is_stair = |at| sign(at) == STAIR;
            let level =
                is_stair(square).then(|| flight(grid, square, is_stair, |at| given_m(sign(at))))?;
            Some((square, level.ok()?.stair?.up))
        })
    }
}

/// The level of every square, in the grid's order. `upright` tells the walls, which stand on the
/// highest floor beside them unless they are drawn higher still.
pub(super) fn read(
    heights: &[String],
    grid: &Grid,
    upright: impl Fn(Square) -> bool,
) -> Result<Vec<Level>, Vec<Problem>> {
    let drawing = letters(heights, grid);
    let index = |square: Square| (square.row * grid.columns() + square.column) as usize;
    let sign = |square: Square| drawing[index(square)];
    let given = |square: Square| given_m(sign(square));
    let fault = |square, message: String| Problem::new(drawn_at("heights", square), message);
    let mut problems = Vec::new();
    let mut levels = vec![Level::default(); grid.area()];
    for square in grid.squares() {
        match (sign(square), given(square)) {
            (_, Some(floor_m)) => levels[index(square)].floor_m = floor_m,
            (STAIR, _) if grid.is_open(square) => {
                match flight(grid, square, |square| sign(square) == STAIR, given) {
                    Ok(level) => levels[index(square)] = level,
                    Err(why) => problems.push(fault(square, why.to_string())),
                }
            }
            (STAIR | ' ' | '.' | '#', _) => {}
            (other, _) => problems.push(fault(
                square,
                format!("{other:?} is no height; use `0` to `9`, `a` to `z`, or `/` for a stair"),
            )),
        }
    }
    for square in grid
        .open_squares()
        .filter(|_| problems.is_empty())
        .collect::<Vec<_>>()
    {
        for side in [Heading::Right, Heading::Down] {
            let next = square.step(side);
            if !grid.is_open(next) {
                continue;
            }
            let own = levels[index(square)].side_m(side);
            let other = levels[index(next)].side_m(side.reversed());
            if (0..2).any(|end| (own[end] - other[end]).abs() > LEVEL_ENOUGH_M) {
                let message = format!(
                    "the floors at {square} and {next} are at different heights; put a stair \
                     between them, or a square that cannot be walked"
                );
                problems.push(fault(next, message));
            }
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    for square in grid.squares().filter(|&square| grid.is_wall(square)) {
        let around = (0..9).map(|n| square.offset(n % 3 - 1, n / 3 - 1));
        let floors = around.filter(|&near| grid.is_open(near));
        let beside_m = floors
            .map(|near| levels[index(near)].highest_m())
            .fold(0.0, f32::max);
        levels[index(square)].floor_m = match given(square) {
            Some(own_m) if !upright(square) => own_m,
            own_m => own_m.unwrap_or(0.0).max(beside_m),
        };
    }
    Ok(levels)
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum BadStair {
    #[error("a stair must run straight between two floors of different heights")]
    LeadsNowhere,
    #[error("this stair climbs more than {STEEPEST_LEVELS} levels in a square; make it longer")]
    TooSteep,
}

/// One square's part of the straight run of stairs that it lies in.
fn flight(
    grid: &Grid,
    square: Square,
    is_stair: impl Fn(Square) -> bool,
    given: impl Fn(Square) -> Option<f32>,
) -> Result<Level, BadStair> {
    // The floor that the run ends at, and how many squares away that is.
    let end = |way: Heading| {
        let steps = (1..).map(|steps| (steps, square.stride(way, steps)));
        let mut floor = steps.take_while(|&(_, next)| grid.is_open(next));
        let (steps, landing) = floor.find(|&(_, next)| !is_stair(next))?;
        Some((steps as f32, given(landing).unwrap_or(0.0)))
    };
    let climbs = |up: Heading| {
        let ((above, top_m), (below, foot_m)) = (end(up)?, end(up.reversed())?);
        let rise_m = (top_m - foot_m) / (above + below - 1.0);
        (rise_m > 0.0).then_some((foot_m + rise_m * (below - 0.5), Stair { up, rise_m }))
    };
    let (floor_m, stair) = Heading::ALL
        .into_iter()
        .find_map(climbs)
        .ok_or(BadStair::LeadsNowhere)?;
    match stair.rise_m > STEEPEST_LEVELS * LEVEL_M + LEVEL_ENOUGH_M {
        true => Err(BadStair::TooSteep),
        false => Ok(Level {
            floor_m,
            stair: Some(stair),
        }),
    }
}
