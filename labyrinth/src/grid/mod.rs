//! The grid of squares that every section stands on, and the one route finder.

mod route;
mod sight;
mod square;
mod wall_follower;

pub use route::Flood;
pub use square::{Heading, Point, Square};

/// The most squares along either side of a grid: 500 cells and their walls.
pub const MAX_SIDE: i32 = 1001;

/// A rectangle of squares, each wall or floor. Everything outside it counts as wall.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Grid {
    columns: i32,
    rows: i32,
    /// Row by row, from the top left.
    walls: Vec<bool>,
}

impl Grid {
    /// A grid that is all wall.
    pub fn solid(columns: i32, rows: i32) -> Self {
        Self::from_fn(columns, rows, |_| true)
    }

    /// A grid with a wall wherever `is_wall` says so.
    pub fn from_fn(columns: i32, rows: i32, is_wall: impl FnMut(Square) -> bool) -> Self {
        let (columns, rows) = (columns.max(0), rows.max(0));
        let walls = squares_of(columns, rows).map(is_wall).collect();
        Self {
            columns,
            rows,
            walls,
        }
    }

    pub fn columns(&self) -> i32 {
        self.columns
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The number of squares, walls included.
    pub(crate) fn area(&self) -> usize {
        self.walls.len()
    }

    pub fn contains(&self, square: Square) -> bool {
        (0..self.columns).contains(&square.column) && (0..self.rows).contains(&square.row)
    }

    /// Whether the square is inside the grid and not on its outermost ring.
    pub fn is_inner(&self, square: Square) -> bool {
        (1..self.columns - 1).contains(&square.column) && (1..self.rows - 1).contains(&square.row)
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.index(square).is_some_and(|index| !self.walls[index])
    }

    pub fn is_wall(&self, square: Square) -> bool {
        !self.is_open(square)
    }

    /// Makes a square wall or floor. A square outside the grid stays wall.
    pub fn set_wall(&mut self, square: Square, wall: bool) {
        if let Some(index) = self.index(square) {
            self.walls[index] = wall;
        }
    }

    /// Makes a square floor.
    pub fn open(&mut self, square: Square) {
        self.set_wall(square, false);
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        squares_of(self.columns, self.rows)
    }

    /// Every floor square, in reading order.
    pub fn open_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.squares().filter(|&square| self.is_open(square))
    }

    /// The floor squares one step away, in the order of [`Heading::ALL`].
    pub fn open_neighbours(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        square
            .neighbours()
            .into_iter()
            .filter(|&next| self.is_open(next))
    }

    /// A floor square with one way out.
    pub fn is_dead_end(&self, square: Square) -> bool {
        self.is_open(square) && self.open_neighbours(square).count() == 1
    }

    /// A floor square with three or four ways out.
    pub fn is_junction(&self, square: Square) -> bool {
        self.is_open(square) && self.open_neighbours(square).count() >= 3
    }

    /// Whether the three other squares around one of this square's corners are all floor.
    pub fn is_in_room(&self, square: Square) -> bool {
        Heading::ALL.into_iter().any(|heading| {
            let (ahead, right) = (square.step(heading), heading.turned_right());
            [ahead, square.step(right), ahead.step(right)]
                .into_iter()
                .all(|near| self.is_open(near))
        })
    }

    /// A floor square with walls on two opposite sides and floor on the other two, as a door needs.
    pub(crate) fn is_doorway(&self, square: Square) -> bool {
        let [up, right, down, left] = square.neighbours().map(|next| self.is_open(next));
        self.is_open(square) && up == down && left == right && up != left
    }

    /// Whether a connected grid has more than one route between some two squares.
    pub fn has_loops(&self) -> bool {
        let links: usize = self
            .open_squares()
            .map(|square| self.open_neighbours(square).count())
            .sum();
        links / 2 >= self.open_squares().count()
    }

    /// The square's place in reading order.
    pub(crate) fn index(&self, square: Square) -> Option<usize> {
        self.contains(square)
            .then(|| square.row as usize * self.columns as usize + square.column as usize)
    }
}

fn squares_of(columns: i32, rows: i32) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Square::new(column, row)))
}
