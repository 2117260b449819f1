//! Lines of sight.

use std::cmp::Ordering;

use super::{Grid, Square};

impl Grid {
    /// Whether no wall lies on the line between the centres of two squares. The ends may be
    /// walls themselves, and the answer is the same both ways.
    pub fn in_sight(&self, from: Square, to: Square) -> bool {
        let (across, down) = (
            i64::from(from.column.abs_diff(to.column)),
            i64::from(from.row.abs_diff(to.row)),
        );
        let (column_step, row_step) = (
            to.column.cmp(&from.column) as i32,
            to.row.cmp(&from.row) as i32,
        );
        let (mut columns, mut rows) = (0, 0);
        let mut square = from;
        while square != to {
            if square != from && self.is_wall(square) {
                return false;
            }
            let (beside, beyond) = (square.offset(column_step, 0), square.offset(0, row_step));
            // Which edge of this square the line crosses first.
            match ((2 * columns + 1) * down).cmp(&((2 * rows + 1) * across)) {
                Ordering::Less => (square, columns) = (beside, columns + 1),
                Ordering::Greater => (square, rows) = (beyond, rows + 1),
                Ordering::Equal if self.is_wall(beside) && self.is_wall(beyond) => return false,
                Ordering::Equal => {
                    square = square.offset(column_step, row_step);
                    (columns, rows) = (columns + 1, rows + 1);
                }
            }
        }
        true
    }
}
