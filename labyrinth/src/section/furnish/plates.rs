//! Makes room for plates, and finds the place for their door.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::PlateDoor;
use crate::floor::{Parts, Plate};
use crate::grid::{Grid, Heading, Square};
use crate::modes::Mode;
use crate::seed::Dice;
use crate::symbol::Symbol;

/// Clears a room and lays plates where its pillars stood. A lane runs all round each plate, so
/// any can be stepped on, and the room crossed, without touching another.
pub(super) fn chamber(
    parts: &mut Parts,
    mode: &Mode,
    count: usize,
    dice: &mut Dice,
) -> Option<Vec<Plate>> {
    let across = count.min(if count == 4 { 2 } else { 3 }) as i32;
    let down = (count as i32 + across - 1) / across;
    let (cells_across, cells_down) = (
        parts.grid.columns() / 2 - across,
        parts.grid.rows() / 2 - down,
    );
    if cells_across < 1 || cells_down < 1 {
        return None;
    }
    let corner = Square::new(
        1 + 2 * dice.random_range(0..cells_across),
        1 + 2 * dice.random_range(0..cells_down),
    );
    let room: BTreeSet<_> = Grid::solid(2 * across + 1, 2 * down + 1)
        .squares()
        .map(|square| square.offset(corner.column, corner.row))
        .collect();
    if mode.marks().iter().any(|(square, _)| room.contains(square)) {
        return None;
    }
    let had_loops = parts.grid.has_loops();
    room.iter().for_each(|&square| parts.grid.open(square));
    if !had_loops {
        wall_up_loops(&mut parts.grid, &room, dice);
    }
    let mut symbols = Symbol::ALL;
    symbols.shuffle(dice);
    let places = (0..count as i32)
        .map(|index| corner.offset(1 + 2 * (index % across), 1 + 2 * (index / across)));
    Some(
        places
            .zip(symbols)
            .map(|(square, symbol)| Plate { square, symbol })
            .collect(),
    )
}

/// Walls up each doorway of a room that only leads round to another, so that doors still gate.
fn wall_up_loops(grid: &mut Grid, room: &BTreeSet<Square>, dice: &mut Dice) {
    let ways_out = room
        .iter()
        .flat_map(|&square| Heading::ALL.map(|heading| (square, heading)));
    let mut doorways: Vec<_> = ways_out
        .filter(|&(square, heading)| {
            !room.contains(&square.step(heading)) && grid.is_open(square.step(heading))
        })
        .collect();
    doorways.shuffle(dice);
    for (inside, heading) in doorways {
        let doorway = inside.step(heading);
        if grid
            .route_through(inside, doorway.step(heading), |square| square != doorway)
            .is_some()
        {
            grid.set_wall(doorway, true);
        }
    }
}

/// Leaves the cell before the exit one way in, so that a maze with loops has a place for a door.
pub(super) fn narrow_the_way_out(parts: &mut Parts) {
    let cell = parts.exit.step(Heading::Up);
    for link in cell.neighbours() {
        let grid = &mut parts.grid;
        let beyond = link.offset(link.column - cell.column, link.row - cell.row);
        if grid.is_doorway(link)
            && grid
                .route_through(cell, beyond, |square| square != link)
                .is_some()
        {
            grid.set_wall(link, true);
        }
    }
}

/// The first doorway after the plates that cannot be walked round.
pub(super) fn place_door(
    parts: &Parts,
    mode: &Mode,
    plates: &[Plate],
    chute: Square,
    side: PlateDoor,
) -> Option<Square> {
    let grid = &parts.grid;
    let guarded = if side == PlateDoor::BeforeChute {
        chute
    } else {
        parts.exit
    };
    let way = grid.route(parts.entrance, guarded)?;
    // The player must come by the plates to come to their door.
    let last_plate = way.iter().rposition(|square| {
        plates
            .iter()
            .any(|plate| plate.square.steps_to(*square) <= 2)
    })?;
    let laid = mode.marks();
    let occupied = parts.occupied(&laid);
    way[last_plate..]
        .iter()
        .copied()
        .filter(|&door| grid.is_doorway(door) && !occupied.contains(&door))
        .find(|&door| {
            let reach = grid.search(parts.entrance, |square| square != door, |_| false);
            !reach.reaches(guarded)
                && reach.reaches(chute) == (side == PlateDoor::AfterChute)
                && laid.iter().all(|&(square, _)| reach.reaches(square))
        })
}
