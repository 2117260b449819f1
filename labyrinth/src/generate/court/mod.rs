//! Makes a court from a seed: an outline, something along its sides and something across its
//! middle, in tiles that suit the theme.

mod tiles;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::dice_for;
use crate::court::{CourtSpec, Fixture, STAIR, ScenerySpec, Vista};
use crate::grid::{Grid, Square};
use crate::layout::{PLAIN_ROOM_FLOOR, Theme};
use crate::seed::Stream;
use tiles::Role;

/// In the endless labyrinth a player may stand anywhere in the plain room as it becomes a court.
/// So these columns to each side of the way in, and these rows after it, are always level floor.
const CLEAR_SIDE: i32 = PLAIN_ROOM_FLOOR.0 / 2;
const CLEAR_ROWS: i32 = PLAIN_ROOM_FLOOR.1;

/// The open rows at the far end, where the terminal is worked.
const FORECOURT_ROWS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outline {
    Oblong,
    Octagon,
    Cross,
    /// Narrows towards the terminal.
    Apse,
    /// Widens from the way in.
    Fan,
}

/// What lies along both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sides {
    Borders,
    Aisles,
    Canals,
    Groves,
}

/// What lies between the way in and the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Middle {
    Pools,
    Parterre,
    Avenue,
    Moat,
    Basin,
    Terrace,
}

#[derive(Clone, Copy, Debug)]
struct Design {
    outline: Outline,
    sides: Sides,
    middle: Middle,
    /// The columns to each side of the way in, where the court is widest.
    side: i32,
    middle_rows: i32,
    /// The columns of path to each side of the way in.
    path_side: i32,
    /// How many columns to the right of the terminal the gate is.
    gate: i32,
    /// The level of the terminal and the gate.
    rise: u32,
}

/// The court of a generated area, counted from 0. It differs from the next area's in its outline,
/// its sides and its middle.
pub fn generate_court(seed: u64, area: usize, theme: Theme) -> CourtSpec {
    use {Middle::*, Outline::*, Sides::*};

    // Dice of its own leave the seed's terminals and sections as they are without courts.
    let mut streams = Stream::Court.dice(seed);
    let [own, outlines, sides, middles] = streams.random();
    let mut dice = dice_for(own, area);
    let middle = dealt(
        [Pools, Parterre, Avenue, Moat, Basin, Terrace],
        middles,
        area,
    );
    let design = Design {
        outline: dealt([Oblong, Octagon, Cross, Apse, Fan], outlines, area),
        sides: dealt([Borders, Aisles, Canals, Groves], sides, area),
        middle,
        side: dice.random_range(6..=7),
        middle_rows: if matches!(middle, Terrace | Moat) {
            2
        } else {
            3
        },
        path_side: dice.random_range(0..=1),
        gate: if dice.random() { 2 } else { -2 },
        rise: if middle == Terrace {
            dice.random_range(2..=3)
        } else {
            0
        },
    };
    let (rows, axis) = (design.rows(), (design.side + 1) as f32);
    CourtSpec::new(ScenerySpec {
        heights: design.heights(),
        vistas: vec![Vista {
            from: (axis, 1.0),
            towards: (axis, design.last_row() as f32),
            pitch_deg: 0.0,
        }],
        ..tiles::dressed(rows, theme, &mut dice)
    })
}

/// The card for an area, from a pack that is shuffled anew each time it runs out. Two areas in a
/// row never get the same one, and yet each needs to know only its own number.
fn dealt<T: Copy + PartialEq, const N: usize>(pack: [T; N], seed: u64, area: usize) -> T {
    const { assert!(N > 2, "the swap below must leave the last card where it is") };
    let shuffled = |deal: usize| {
        let mut pack = pack;
        pack.shuffle(&mut dice_for(seed, deal));
        pack
    };
    let mut cards = shuffled(area / N);
    if area >= N && cards[0] == shuffled(area / N - 1)[N - 1] {
        cards.swap(0, 1);
    }
    cards[area % N]
}

impl Design {
    /// The terminal's row, which is the last within the walls.
    fn last_row(&self) -> i32 {
        CLEAR_ROWS + self.middle_rows + FORECOURT_ROWS
    }

    /// Behind a raised gate a stair leads down again, so that a long campaign does not climb.
    fn exit_row(&self) -> i32 {
        self.last_row() + if self.rise > 0 { 3 } else { 1 }
    }

    /// Calls `sign` for each square, with its columns counted from the way in.
    fn drawing(&self, sign: impl Fn(i32, i32) -> char) -> Vec<String> {
        let line = |row| {
            (-self.side - 1..=self.side + 1)
                .map(|x| sign(x, row))
                .collect()
        };
        (0..=self.exit_row()).map(line).collect()
    }

    fn rows(&self) -> Vec<String> {
        let square = |x: i32, row| Square::new(x + self.side + 1, row);
        let walkable = Grid::from_fn(2 * self.side + 3, self.exit_row() + 1, |at| {
            !self.role(at.column - self.side - 1, at.row).is_floor()
        });
        let reached = walkable.flood(square(0, 0));
        self.drawing(|x, row| match self.role(x, row) {
            // A corner that the sides and the middle have cut off.
            role if role.is_floor() && !reached.reaches(square(x, row)) => Role::Ground.sign(),
            role => role.sign(),
        })
    }

    fn heights(&self) -> Vec<String> {
        let Some(raised) = char::from_digit(self.rise, 10).filter(|_| self.rise > 0) else {
            return Vec::new();
        };
        let (foot, last) = (CLEAR_ROWS + 1, self.last_row());
        self.drawing(|x, row| match row {
            _ if (foot..foot + self.middle_rows).contains(&row) && x.abs() <= 1 => STAIR,
            _ if row == last + 2 && x == self.gate => STAIR,
            _ if (foot + 1..=last + 1).contains(&row) => raised,
            _ => '0',
        })
    }

    /// The columns to each side of the way in that lie within the walls.
    fn width_at(&self, row: i32) -> i32 {
        let (from_near, from_far) = (row - 1, self.last_row() - row);
        if from_near < 0 || from_far < 0 {
            return -1;
        }
        let width = match self.outline {
            Outline::Oblong => self.side - 1,
            Outline::Octagon => CLEAR_SIDE + 1 + from_near.min(from_far),
            Outline::Cross if from_near < 3 || from_far < 2 => CLEAR_SIDE + 1,
            Outline::Cross => self.side,
            Outline::Apse => CLEAR_SIDE + from_far,
            Outline::Fan => CLEAR_SIDE + (from_near + 1) / 2,
        };
        width.min(self.side)
    }

    fn role(&self, x: i32, row: i32) -> Role {
        let (out, last) = (x.abs(), self.last_row());
        match (x, row) {
            (0, 0) => Role::Fixture(Fixture::Entrance),
            (0, _) if row == last => Role::Fixture(Fixture::Terminal),
            _ if x == self.gate && row == self.exit_row() => Role::Fixture(Fixture::Exit),
            _ if x == self.gate && row == last + 1 => Role::Fixture(Fixture::Gate),
            _ if x == self.gate && row > last => Role::Floor,
            _ if out > self.width_at(row) => match out == self.width_at(row) + 1 {
                true if row % 3 == 2 && row <= last => Role::Crest,
                _ => Role::Wall,
            },
            _ => self.across(out, row - CLEAR_ROWS - 1).unwrap_or(match out {
                _ if out <= self.path_side => Role::Path,
                _ if out <= CLEAR_SIDE => Role::Floor,
                _ => self.along(out, row),
            }),
        }
    }

    /// What the middle puts `out` columns from the way in, on its `nth` row.
    fn across(&self, out: i32, nth: i32) -> Option<Role> {
        if self.middle == Middle::Moat && nth >= self.middle_rows && out > CLEAR_SIDE {
            return Some(Role::Pool);
        }
        if !(0..self.middle_rows).contains(&nth) {
            return None;
        }
        let is_end = nth == 0 || nth == self.middle_rows - 1;
        Some(match (self.middle, out) {
            (Middle::Pools, 3) if !is_end => Role::Afloat,
            (Middle::Pools, 2..=3) | (Middle::Moat, 2..) => Role::Pool,
            (Middle::Parterre, 2..=3) if is_end => Role::Screen,
            (Middle::Parterre, 2..=3) => Role::Low,
            (Middle::Avenue, 2) if is_end => Role::Tall,
            (Middle::Avenue, 2) => Role::Ground,
            (Middle::Basin, 0) if !is_end => Role::Afloat,
            (Middle::Basin, 0..=1) => Role::Pool,
            (Middle::Terrace, 0..=1) => Role::Floor,
            (Middle::Terrace, _) if nth > 0 => Role::Parapet,
            (Middle::Terrace, 2) => Role::Lamp,
            (Middle::Terrace, _) if out % 2 == 1 => Role::Low,
            (Middle::Terrace, _) => Role::Ground,
            _ => return None,
        })
    }

    /// What the sides put `out` columns from the way in.
    fn along(&self, out: i32, row: i32) -> Role {
        let (is_first, is_last) = (out == CLEAR_SIDE + 1, out == self.width_at(row));
        match self.sides {
            Sides::Borders if !is_last => Role::Floor,
            Sides::Borders if row % 4 == 0 => Role::Lamp,
            Sides::Borders => Role::Low,
            Sides::Aisles if is_first && row % 2 == 1 => Role::Pillar,
            Sides::Aisles => Role::Aisle,
            Sides::Canals if is_last && !is_first && row % 3 == 0 => Role::Tall,
            Sides::Canals if is_last && !is_first => Role::Ground,
            Sides::Canals if is_first && row % 5 == 4 => Role::Afloat,
            Sides::Canals => Role::Pool,
            Sides::Groves if is_first && row % 5 == 4 => Role::Lamp,
            Sides::Groves if is_first => Role::Screen,
            Sides::Groves if out == CLEAR_SIDE + 2 && row % 3 == 1 => Role::Tall,
            Sides::Groves => Role::Ground,
        }
    }
}
