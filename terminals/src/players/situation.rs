//! How things stand, as coarsely as a player would say it: which corridor, and which doors.

use crate::physics::Arrangement;
use crate::{Attempt, BallRole, Cell, Edge, Hazard, Maze, Ticks};

/// A stretch of one ring, between walls or doors. It is named by one of its cells, and is `None`
/// outside the maze.
type Corridor = Option<Cell>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    ball: Corridor,
    /// The harmless balls, which a plan moves on purpose.
    weights: [Corridor; 2],
    arrangement: Arrangement,
}

#[derive(Clone, Debug)]
pub(crate) struct Corridors {
    rings: u8,
    /// By [`Cell::ordinal`].
    of_cell: Vec<Cell>,
    /// For each piece that moves by itself: its period, and the corridors near it.
    moving: Vec<(Ticks, Vec<(Cell, Nearness)>)>,
}

/// How near a corridor is to the gaps that a blade sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Nearness {
    Beside,
    /// One gap further in, where a ball might wait for its moment.
    Approaching,
}

impl Corridors {
    pub fn new(maze: &Maze) -> Self {
        let doors: Vec<Edge> = (maze.hazards().iter())
            .flat_map(|hazard| hazard.doors())
            .map(|door| door.edge)
            .collect();
        let first_of = |cell: Cell| {
            let begins = |&cell: &Cell| {
                maze.plan().has_wall(Edge::Side(cell)) || doors.contains(&Edge::Side(cell))
            };
            let back = std::iter::successors(Some(cell), |cell| Some(cell.anticlockwise()));
            let whole_ring = Cell { index: 0, ..cell };
            (back.take(Cell::of_ring(cell.ring).count()).find(begins)).unwrap_or(whole_ring)
        };
        let of_cell: Vec<_> = Cell::all(maze.rings()).map(first_of).collect();
        let gaps_of =
            |ring| Cell::of_ring(ring).filter(|&cell| !maze.plan().has_wall(Edge::Inner(cell)));
        let corridor = |cell: Cell| of_cell[cell.ordinal()];
        let moving = |hazard: &Hazard| {
            let (period, ring) = (hazard.period()?.max(Ticks::ONE), hazard.cell().ring);
            let sides = gaps_of(ring).flat_map(|gap| [gap, gap.inward()]);
            let mut near: Vec<_> = sides
                .map(|cell| (corridor(cell), Nearness::Beside))
                .collect();
            let leads_there = |gap: &Cell| near.contains(&(corridor(*gap), Nearness::Beside));
            let before: Vec<_> = gaps_of(ring - 1).filter(leads_there).collect();
            near.extend(
                before
                    .iter()
                    .map(|gap| (corridor(gap.inward()), Nearness::Approaching)),
            );
            Some((period, near))
        };
        Self {
            rings: maze.rings(),
            moving: maze.hazards().iter().filter_map(moving).collect(),
            of_cell,
        }
    }

    /// The periods of the moving pieces that some ball is at least this near to.
    pub fn periods(&self, attempt: &Attempt, least: Nearness) -> impl Iterator<Item = Ticks> {
        self.moving.iter().filter_map(move |(period, near)| {
            let others = attempt.other_balls().map(|ball| ball.position);
            let mut corridors = (others.chain([attempt.position()])).filter_map(|at| self.at(at));
            let is_near = |corridor| {
                near.iter()
                    .any(|&(cell, how)| cell == corridor && how <= least)
            };
            corridors.any(is_near).then_some(*period)
        })
    }

    fn at(&self, position: [f32; 2]) -> Corridor {
        Cell::containing(position, self.rings).map(|cell| self.of_cell[cell.ordinal()])
    }

    fn of_balls(&self, attempt: &Attempt, role: BallRole) -> impl Iterator<Item = Corridor> {
        let balls = attempt.other_balls().filter(move |ball| ball.role == role);
        balls.map(|ball| self.at(ball.position))
    }

    pub fn situation(&self, attempt: &Attempt) -> Situation {
        let mut weights = self.of_balls(attempt, BallRole::Weight);
        Situation {
            ball: self.at(attempt.position()),
            weights: std::array::from_fn(|_| weights.next().flatten()),
            arrangement: attempt.arrangement(),
        }
    }

    /// Where the deadly ball is. A plan only has to keep clear of it.
    pub fn danger(&self, attempt: &Attempt) -> Corridor {
        self.of_balls(attempt, BallRole::Deadly).next().flatten()
    }
}
