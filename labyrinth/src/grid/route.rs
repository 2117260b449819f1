//! The route finder: breadth first, trying up, right, down, left.

use std::collections::VecDeque;

use super::{Grid, Heading, Square};

/// Shortest routes from one square to the squares that a search reached.
#[derive(Clone, Debug)]
pub struct Flood {
    /// The rectangle that was searched.
    corner: Square,
    columns: i32,
    rows: i32,
    /// Per square: 0 if not reached, else `(steps + 1) << 2` plus the heading it was entered by.
    /// One word a square keeps the largest grid's search at 4 MB.
    marks: Vec<u32>,
    found: Option<Square>,
}

impl Grid {
    /// Routes from `from` to everywhere, doors ignored.
    pub fn flood(&self, from: Square) -> Flood {
        self.search(from, |_| true, |_| false)
    }

    /// The shortest route with both its ends, doors ignored.
    pub fn route(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        self.route_through(from, to, |_| true)
    }

    /// The shortest route with both its ends, over the floor squares that `admits` lets in.
    pub fn route_through(
        &self,
        from: Square,
        to: Square,
        admits: impl Fn(Square) -> bool,
    ) -> Option<Vec<Square>> {
        self.search(from, admits, |square| square == to)
            .route_to(to)
    }

    /// Spreads over the floor squares that `admits` lets in, and stops at the nearest goal.
    pub fn search(
        &self,
        from: Square,
        admits: impl Fn(Square) -> bool,
        is_goal: impl FnMut(Square) -> bool,
    ) -> Flood {
        self.search_near(from, self.columns.max(self.rows), admits, is_goal)
    }

    /// Like [`Grid::search`], but never more than `reach` columns or rows from `from`, so that
    /// its cost does not depend on the size of the grid.
    pub fn search_near(
        &self,
        from: Square,
        reach: i32,
        admits: impl Fn(Square) -> bool,
        mut is_goal: impl FnMut(Square) -> bool,
    ) -> Flood {
        let mut flood = Flood::unreached(self, from, reach);
        let Some(start) = flood.index(from).filter(|_| self.is_open(from)) else {
            return flood;
        };
        flood.marks[start] = 1 << 2;
        let mut queue = VecDeque::from([(from, 1)]);
        while let Some((square, depth)) = queue.pop_front() {
            if is_goal(square) {
                flood.found = Some(square);
                break;
            }
            for heading in Heading::ALL {
                let next = square.step(heading);
                if self.is_open(next)
                    && let Some(index) = flood.index(next)
                    && flood.marks[index] == 0
                    && admits(next)
                {
                    flood.marks[index] = (depth + 1) << 2 | heading as u32;
                    queue.push_back((next, depth + 1));
                }
            }
        }
        flood
    }
}

impl Flood {
    fn unreached(grid: &Grid, centre: Square, reach: i32) -> Self {
        let (first, last) = (
            centre.offset(-reach, -reach),
            centre.offset(reach + 1, reach + 1),
        );
        let corner = Square::new(
            first.column.clamp(0, grid.columns),
            first.row.clamp(0, grid.rows),
        );
        let columns = last.column.clamp(corner.column, grid.columns) - corner.column;
        let rows = last.row.clamp(corner.row, grid.rows) - corner.row;
        let marks = vec![0; columns as usize * rows as usize];
        Self {
            corner,
            columns,
            rows,
            marks,
            found: None,
        }
    }

    fn index(&self, square: Square) -> Option<usize> {
        let Square { column, row } = square.offset(-self.corner.column, -self.corner.row);
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row))
            .then(|| row as usize * self.columns as usize + column as usize)
    }

    fn mark(&self, square: Square) -> Option<u32> {
        Some(self.marks[self.index(square)?]).filter(|&mark| mark != 0)
    }

    /// The goal that stopped the search.
    pub(crate) fn found(&self) -> Option<Square> {
        self.found
    }

    pub fn reaches(&self, square: Square) -> bool {
        self.mark(square).is_some()
    }

    pub fn steps_to(&self, square: Square) -> Option<u32> {
        self.mark(square).map(|mark| (mark >> 2) - 1)
    }

    /// The square one step nearer to where the search began.
    pub(crate) fn step_back(&self, square: Square) -> Option<Square> {
        let mark = self.mark(square).filter(|mark| mark >> 2 > 1)?;
        Some(square.step(Heading::ALL[mark as usize & 3].reversed()))
    }

    /// The route from where the search began to `to`, with both its ends.
    pub fn route_to(&self, to: Square) -> Option<Vec<Square>> {
        let mut route = Vec::with_capacity(self.steps_to(to)? as usize + 1);
        route.extend(std::iter::successors(Some(to), |&square| {
            self.step_back(square)
        }));
        route.reverse();
        Some(route)
    }

    /// Every square reached, in reading order.
    pub fn reached(&self) -> impl Iterator<Item = Square> + '_ {
        super::squares_of(self.columns, self.rows)
            .map(|square| square.offset(self.corner.column, self.corner.row))
            .filter(|&square| self.reaches(square))
    }
}
