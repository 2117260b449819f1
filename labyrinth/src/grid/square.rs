//! Places and directions on a grid.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One square, counted from 0 at the top left. Squares sort in reading order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Square {
    pub row: i32,
    pub column: i32,
}

impl Square {
    pub const fn new(column: i32, row: i32) -> Self {
        Self { row, column }
    }

    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(
            self.column.saturating_add(columns),
            self.row.saturating_add(rows),
        )
    }

    pub const fn step(self, heading: Heading) -> Self {
        self.stride(heading, 1)
    }

    /// The square `steps` away in a straight line.
    pub const fn stride(self, heading: Heading, steps: i32) -> Self {
        let (columns, rows) = heading.offset();
        self.offset(columns * steps, rows * steps)
    }

    /// The four squares beside this one, in the order of [`Heading::ALL`].
    pub fn neighbours(self) -> [Self; 4] {
        Heading::ALL.map(|heading| self.step(heading))
    }

    /// The way to `next`, if it is one step away.
    pub fn heading_to(self, next: Self) -> Option<Heading> {
        Heading::ALL
            .into_iter()
            .find(|&heading| self.step(heading) == next)
    }

    /// Steps to `other` if there were no walls.
    pub fn steps_to(self, other: Self) -> u32 {
        self.column
            .abs_diff(other.column)
            .saturating_add(self.row.abs_diff(other.row))
    }

    pub fn centre(self) -> Point {
        Point::new(self.column as f32 + 0.5, self.row as f32 + 0.5)
    }
}

impl From<(i32, i32)> for Square {
    fn from((column, row): (i32, i32)) -> Self {
        Self::new(column, row)
    }
}

impl From<Square> for (i32, i32) {
    fn from(square: Square) -> Self {
        (square.column, square.row)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.column, self.row)
    }
}

/// A direction on the grid as it is drawn: `Up` is towards row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Heading {
    Up,
    Right,
    Down,
    Left,
}

impl Heading {
    /// Clockwise. The route finder tries them in this order, which decides between equal routes.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The change in column and row.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Right => (1, 0),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
        }
    }

    pub(crate) const fn turned_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub const fn reversed(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub(crate) const fn turned_left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }
}

/// A place between squares, in square widths: square (c, r) covers x in c..c+1 and y in r..r+1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn square(self) -> Square {
        Square::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    pub fn distance(self, other: Self) -> f32 {
        // `hypot` differs between platforms; `sqrt` does not.
        let (x, y) = (other.x - self.x, other.y - self.y);
        (x * x + y * y).sqrt()
    }

    /// The point `share` of the way to `other`.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self::new(
            self.x + (other.x - self.x) * share,
            self.y + (other.y - self.y) * share,
        )
    }

    /// The point reached by going at most `distance` straight towards `other`.
    pub fn towards(self, other: Self, distance: f32) -> Self {
        let whole = self.distance(other);
        if whole <= distance {
            other
        } else {
            self.lerp(other, distance / whole)
        }
    }
}
