//! Carves corridor mazes. A maze of W x H cells is 2W+1 x 2H+1 squares, with its cells on the
//! odd columns and rows, its entrance top left and its exit bottom right.

use std::fmt;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use crate::floor::Parts;
use crate::grid::{Grid, Heading, Square};
use crate::seed::Dice;

const FIRST_CELL: Square = Square::new(1, 1);

/// A way to carve. Each leaves exactly one route between any two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Algorithm {
    /// Long winding corridors with few branches.
    #[default]
    Backtracker,
    /// Many short dead ends.
    Prim,
    /// Long straight walls and nested rooms.
    Division,
}

impl Algorithm {
    pub const ALL: [Self; 3] = [Self::Backtracker, Self::Prim, Self::Division];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Backtracker => "backtracker",
            Self::Prim => "prim",
            Self::Division => "division",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub(crate) fn carve(width: i32, height: i32, algorithm: Algorithm, dice: &mut Dice) -> Parts {
    let mut grid = Grid::solid(2 * width + 1, 2 * height + 1);
    grid.open(FIRST_CELL);
    match algorithm {
        Algorithm::Backtracker => backtrack(&mut grid, dice),
        Algorithm::Prim => grow(&mut grid, dice),
        Algorithm::Division => divide(&mut grid, dice),
    }
    let (entrance, exit) = (Square::new(1, 0), Square::new(2 * width - 1, 2 * height));
    grid.open(entrance);
    grid.open(exit);
    Parts::bare(grid, entrance, exit)
}

/// The ways from a cell to the cells beside it that are still solid.
fn ways_to_rock(grid: &Grid, cell: Square) -> impl Iterator<Item = Heading> + '_ {
    Heading::ALL.into_iter().filter(move |&heading| {
        let next = cell.stride(heading, 2);
        grid.is_inner(next) && grid.is_wall(next)
    })
}

fn tunnel(grid: &mut Grid, cell: Square, heading: Heading) -> Square {
    let next = cell.stride(heading, 2);
    grid.open(cell.step(heading));
    grid.open(next);
    next
}

fn backtrack(grid: &mut Grid, dice: &mut Dice) {
    let mut path = vec![FIRST_CELL];
    let mut ways = Vec::with_capacity(4);
    while let Some(&cell) = path.last() {
        ways.clear();
        ways.extend(ways_to_rock(grid, cell));
        match ways.choose(dice) {
            Some(&heading) => path.push(tunnel(grid, cell, heading)),
            None => drop(path.pop()),
        }
    }
}

fn grow(grid: &mut Grid, dice: &mut Dice) {
    let mut frontier: Vec<_> = ways_to_rock(grid, FIRST_CELL)
        .map(|heading| (FIRST_CELL, heading))
        .collect();
    while !frontier.is_empty() {
        let (cell, heading) = frontier.swap_remove(dice.random_range(0..frontier.len()));
        if grid.is_wall(cell.stride(heading, 2)) {
            let next = tunnel(grid, cell, heading);
            frontier.extend(ways_to_rock(grid, next).map(|heading| (next, heading)));
        }
    }
}

fn divide(grid: &mut Grid, dice: &mut Dice) {
    // Each room is its top left cell, and its width and height in cells.
    let mut rooms = vec![(FIRST_CELL, grid.columns() / 2, grid.rows() / 2)];
    while let Some((corner, width, height)) = rooms.pop() {
        if width == 1 && height == 1 {
            grid.open(corner);
        } else if width > height || (width == height && dice.random()) {
            let left = dice.random_range(1..width);
            grid.open(corner.offset(2 * left - 1, 2 * dice.random_range(0..height)));
            rooms.extend([
                (corner, left, height),
                (corner.offset(2 * left, 0), width - left, height),
            ]);
        } else {
            let top = dice.random_range(1..height);
            grid.open(corner.offset(2 * dice.random_range(0..width), 2 * top - 1));
            rooms.extend([
                (corner, width, top),
                (corner.offset(0, 2 * top), width, height - top),
            ]);
        }
    }
}

/// Opens a wall of `share` of the dead ends, which makes loops.
pub(crate) fn braid(grid: &mut Grid, share: f64, dice: &mut Dice) {
    if share <= 0.0 {
        return;
    }
    let mut dead_ends: Vec<_> = grid
        .squares()
        .filter(|&square| grid.is_inner(square) && grid.is_dead_end(square))
        .collect();
    dead_ends.shuffle(dice);
    dead_ends.truncate((dead_ends.len() as f64 * share).round_ties_even() as usize);
    for cell in dead_ends {
        let walls: Vec<_> = cell
            .neighbours()
            .into_iter()
            .filter(|&wall| grid.is_inner(wall) && grid.is_wall(wall))
            .collect();
        if grid.is_dead_end(cell)
            && let Some(&wall) = walls.choose(dice)
        {
            grid.open(wall);
        }
    }
}
