//! Edits to a court's size, and to where its entrance, terminal, gate and exit stand.

use labyrinth_rules::court::{CourtSpec, Fixture};
use labyrinth_rules::grid::{Grid, Heading, Square};

use super::super::sketch::{characters, put};
use super::{PLAIN_FLOOR, PLAIN_WALL, Plan, fill_out};

/// Moves a fixture to a square. The terminal turns to face floor, and further if it is there already.
pub fn place(court: &mut CourtSpec, square: Square, fixture: Fixture) {
    let before = Plan::of(&court.before, None).grid;
    let old = squares_of(court, fixture);
    for &old in &old {
        // An end that moves away would leave a hole in the outer wall.
        put(&mut court.before.rows, old, bare(&before, old));
    }
    put(&mut court.before.rows, square, fixture.sign());
    if fixture == Fixture::Terminal {
        let headings = Heading::ALL.into_iter().cycle();
        let onward = headings.skip_while(|&heading| heading != court.terminal_faces);
        let has_room = |&way: &Heading| (1..=2).all(|n| before.is_open(square.stride(way, n)));
        let turned = (onward
            .skip(old.contains(&square).into())
            .take(Heading::ALL.len()))
        .find(has_room);
        court.terminal_faces = turned.unwrap_or(court.terminal_faces);
    }
}

/// What is left on a square when its fixture is taken away.
fn bare(grid: &Grid, square: Square) -> char {
    match grid.is_inner(square) {
        true => PLAIN_FLOOR,
        false => PLAIN_WALL,
    }
}

fn squares_of(court: &CourtSpec, fixture: Fixture) -> Vec<Square> {
    let own = characters(&court.before.rows).filter(|&(_, sign)| sign == fixture.sign());
    own.map(|(square, _)| square).collect()
}

/// Repeats or removes the column and the row just inside the right and bottom walls. A fixture
/// that would be cut away moves in.
pub fn resize(court: &mut CourtSpec, columns: i32, rows: i32) {
    let grid = Plan::of(&court.before, None).grid;
    let fixtures = Fixture::ALL.map(|fixture| (fixture, squares_of(court, fixture).pop()));
    let scenery = &mut court.before;
    // Where each new column or row is copied from.
    let source = |new: i32, length: i32, old_length: i32| match new == length - 1 {
        true => old_length - 1,
        false => new.min(old_length - 2).max(0),
    } as usize;
    let stretched = |drawing: &[String], blank: char| -> Vec<String> {
        let mut drawing = drawing.to_vec();
        fill_out(&mut drawing, &grid, |_| blank);
        let line = |row| {
            let old: Vec<_> = drawing[source(row, rows, grid.rows())].chars().collect();
            (0..columns)
                .map(|column| old[source(column, columns, grid.columns())])
                .collect()
        };
        (0..rows).map(line).collect()
    };
    if !scenery.heights.is_empty() {
        scenery.heights = stretched(&scenery.heights, '.');
    }
    for square in fixtures.iter().filter_map(|&(_, square)| square) {
        put(&mut scenery.rows, square, bare(&grid, square));
    }
    scenery.rows = stretched(&scenery.rows, PLAIN_WALL);
    for (fixture, square) in fixtures {
        if let Some(Square { column, row }) = square {
            let row = if row == grid.rows() - 1 {
                rows - 1
            } else {
                row.min(rows - 2)
            };
            put(
                &mut scenery.rows,
                Square::new(column.min(columns - 2), row),
                fixture.sign(),
            );
        }
    }
}
