//! A set of a board's tiles.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Square;

const WORD: usize = u32::BITS as usize;

/// One bit a tile. Clones share their bits until one changes, so a set that has not changed is
/// cloned and compared in constant time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SquareSet {
    count: u32,
    columns: i32,
    bits: Arc<Vec<u32>>,
}

impl SquareSet {
    pub(super) fn of(columns: i32, rows: i32, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut bits = vec![0_u32; (columns as usize * rows as usize).div_ceil(WORD)];
        for square in squares {
            if let Some((word, mask)) = bit_of(square, columns)
                && square.row < rows
            {
                bits[word] |= mask;
            }
        }
        Self::from_bits(columns, bits)
    }

    fn from_bits(columns: i32, bits: Vec<u32>) -> Self {
        let count = bits.iter().map(|word| word.count_ones()).sum();
        Self {
            count,
            columns,
            bits: Arc::new(bits),
        }
    }

    /// The subset that `bits` stands for, if it is one.
    pub(super) fn subset(&self, bits: &[u32]) -> Option<Self> {
        let within = bits.len() == self.bits.len()
            && bits
                .iter()
                .zip(self.bits.iter())
                .all(|(part, whole)| part & !whole == 0);
        within.then(|| Self::from_bits(self.columns, bits.to_vec()))
    }

    pub(super) fn bits(&self) -> &[u32] {
        &self.bits
    }

    /// Says whether the square was there.
    pub(super) fn remove(&mut self, square: Square) -> bool {
        let found = self.contains(square);
        if found && let Some((word, mask)) = bit_of(square, self.columns) {
            Arc::make_mut(&mut self.bits)[word] &= !mask;
            self.count -= 1;
        }
        found
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn contains(&self, square: Square) -> bool {
        bit_of(square, self.columns)
            .is_some_and(|(word, mask)| self.bits.get(word).is_some_and(|bits| bits & mask != 0))
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        let columns = self.columns.max(1) as usize;
        let words = self.bits.iter().enumerate().filter(|(_, bits)| **bits != 0);
        words
            .flat_map(|(word, bits)| {
                (0..WORD)
                    .filter(move |bit| bits >> bit & 1 != 0)
                    .map(move |bit| word * WORD + bit)
            })
            .map(move |index| Square::new((index % columns) as i32, (index / columns) as i32))
    }
}

fn bit_of(square: Square, columns: i32) -> Option<(usize, u32)> {
    ((0..columns).contains(&square.column) && square.row >= 0).then(|| {
        let index = square.row as usize * columns as usize + square.column as usize;
        (index / WORD, 1 << (index % WORD))
    })
}
