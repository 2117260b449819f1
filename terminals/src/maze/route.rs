//! The way out, on paper.

use pathfinding::prelude::{bfs_reach, dijkstra_all};

use crate::{Cell, Edge, Hazard, Maze, Plan};

/// A direction along a ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Clockwise,
    Anticlockwise,
}

impl Way {
    /// The direction of a move between neighbours, if it stays in one ring.
    pub fn of_move(from: Cell, to: Cell) -> Option<Self> {
        let way = if from.clockwise() == to {
            Self::Clockwise
        } else {
            Self::Anticlockwise
        };
        (from.ring == to.ring).then_some(way)
    }

    /// 1 for the way that bearings grow, otherwise -1.
    pub fn sign(self) -> f32 {
        if self == Self::Clockwise { 1.0 } else { -1.0 }
    }

    pub fn next(self, cell: Cell) -> Cell {
        if self == Self::Clockwise {
            cell.clockwise()
        } else {
            cell.anticlockwise()
        }
    }

    /// The side of `cell` that lies this way.
    pub fn side(self, cell: Cell) -> Edge {
        Edge::between(cell, self.next(cell))
    }
}

/// For every cell, the next one on the easiest way out on which the ball is not swallowed. Where a harmless
/// ball might fill them, it may cross them. It takes no notice of doors.
#[derive(Clone, Debug)]
pub(crate) struct Guide {
    exit: Cell,
    /// By [`Cell::ordinal`].
    next: Vec<Option<Cell>>,
}

impl Guide {
    pub fn new(maze: &Maze) -> Self {
        let (plan, exit) = (maze.plan(), maze.exit());
        let arrivals = |&to: &Cell| {
            let from = plan.ways_from(to).filter(move |_| !maze.must_avoid(to));
            from.map(move |from| (from, effort(maze, from, to)))
        };
        let mut next = vec![None; Cell::all(plan.rings()).count()];
        for (cell, (towards, _)) in dijkstra_all(&exit, arrivals) {
            next[cell.ordinal()] = Some(towards);
        }
        Self { exit, next }
    }

    /// The cells from `start` to the exit, both included; none if there is no way.
    pub fn route_from(&self, start: Cell) -> Vec<Cell> {
        let route: Vec<_> =
            std::iter::successors(Some(start), |cell| self.next[cell.ordinal()]).collect();
        if route.last() == Some(&self.exit) {
            route
        } else {
            Vec::new()
        }
    }
}

/// Roughly the hundredths of a second that a move costs a player. It only chooses between routes
/// where a maze has loops.
fn effort(maze: &Maze, from: Cell, to: Cell) -> u32 {
    let plan = maze.plan();
    let backed = [Way::Clockwise, Way::Anticlockwise]
        .iter()
        .any(|way| plan.has_wall(way.side(from)));
    let moving = match to.ring.cmp(&from.ring) {
        std::cmp::Ordering::Greater => 30,
        std::cmp::Ordering::Less if backed => 250,
        std::cmp::Ordering::Less => 1000,
        std::cmp::Ordering::Equal => {
            let over_gap = plan.is_open_below(from);
            (100.0 * from.width_rad()) as u32 + if over_gap { 400 } else { 0 }
        }
    };
    let hazard = |hazard: &Hazard| match Some(to) {
        to if to == hazard.hurries_at() => 600,
        to if to == hazard.swallows_at() => 5000,
        _ => 0,
    };
    moving + maze.hazards().iter().map(hazard).sum::<u32>()
}

/// What can be told of a maze without playing it. Quick enough to redo on every edit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// From the centre to the exit cell, round what would swallow the ball. Empty if there is no such way.
    pub route: Vec<Cell>,
    /// Cells that are walled off from the centre.
    pub unreachable: Vec<Cell>,
    /// Gaps that are off the route but under it, so that the ball falls through. Each is named by
    /// the cell outside it, whose `gaps` entry it is.
    pub drop_outs: Vec<Cell>,
    /// Cells where the route turns inward with no wall across the corridor to lift the ball.
    pub unbacked_gaps: Vec<Cell>,
}

impl Maze {
    pub fn survey(&self) -> Survey {
        let plan = self.plan();
        let route = Guide::new(self).route_from(Cell::CENTRE);
        let mut reached = vec![false; Cell::all(self.rings()).count()];
        for cell in bfs_reach(Cell::CENTRE, |&cell| plan.ways_from(cell)) {
            reached[cell.ordinal()] = true;
        }
        Survey {
            unreachable: Cell::all(self.rings())
                .filter(|cell| !reached[cell.ordinal()])
                .collect(),
            drop_outs: drop_outs(plan, &route),
            unbacked_gaps: unbacked_gaps(plan, &route),
            route,
        }
    }
}

fn drop_outs(plan: &Plan, route: &[Cell]) -> Vec<Cell> {
    let mut found = Vec::new();
    for (at, &cell) in route.iter().enumerate() {
        let used = &route[at.saturating_sub(1)..(at + 2).min(route.len())];
        found.extend(
            plan.ways_from(cell)
                .filter(|next| next.ring > cell.ring && !used.contains(next)),
        );
    }
    found
}

fn unbacked_gaps(plan: &Plan, route: &[Cell]) -> Vec<Cell> {
    let mut found = Vec::new();
    let mut heading = None;
    for &[from, to] in route.array_windows() {
        heading = Way::of_move(from, to).or(heading);
        if to.ring < from.ring && !heading.is_some_and(|way| plan.has_wall(way.side(from))) {
            found.push(from);
        }
    }
    found
}
