//! The squares that the player has seen, for the map of a section played alone.

use crate::grid::{Grid, Square};

/// How far the player is taken to see, in squares.
const SIGHT: i32 = 8;

/// A set of squares, walls included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    /// One bit a square, in reading order. Empty in a campaign, which has no map.
    pub(crate) bits: Vec<u64>,
}

impl Seen {
    pub(super) fn nothing_of(grid: &Grid) -> Self {
        Self {
            bits: vec![0; grid.area().div_ceil(64)],
        }
    }

    pub fn contains(&self, grid: &Grid, square: Square) -> bool {
        grid.index(square).is_some_and(|index| {
            self.bits
                .get(index / 64)
                .is_some_and(|word| word >> (index % 64) & 1 == 1)
        })
    }

    /// How many squares have been seen. It changes exactly when the map does.
    pub fn count(&self) -> u32 {
        self.bits.iter().map(|word| word.count_ones()).sum()
    }

    /// Adds the floor in sight of `eye`, and the walls around that floor.
    pub(super) fn look_from(&mut self, grid: &Grid, eye: Square) {
        if self.bits.is_empty() {
            return;
        }
        for (columns, rows) in offsets(SIGHT)
            .filter(|(columns, rows)| columns * columns + rows * rows <= SIGHT * SIGHT)
        {
            let floor = eye.offset(columns, rows);
            if grid.is_open(floor) && grid.in_sight(eye, floor) {
                let around = offsets(1).map(|(columns, rows)| floor.offset(columns, rows));
                let seen =
                    around.filter(|&square| square.steps_to(floor) <= 1 || grid.is_wall(square));
                for index in seen.filter_map(|square| grid.index(square)) {
                    self.bits[index / 64] |= 1 << (index % 64);
                }
            }
        }
    }
}

fn offsets(reach: i32) -> impl Iterator<Item = (i32, i32)> {
    (-reach..=reach).flat_map(move |rows| (-reach..=reach).map(move |columns| (columns, rows)))
}
