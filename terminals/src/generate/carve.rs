//! Draws the walls of a maze: the route first, then the wrong turns around it.
//!
//! Drawing the route first is what keeps it playable. Each of its inward gaps gets a wall to lift
//! the ball, and no later gap is ever cut under it.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::maze::Way;
use crate::{Cell, Edge, Plan, cells_in_ring};

/// How often a wrong turn carries on from its newest cell. The rest of the time it forks.
const CARRY_ON: f64 = 0.85;

/// How much likelier a wrong turn is to follow its ring than to leave it.
const RING_BIAS: u32 = 4;

/// The route that is asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub rings: u8,
    /// Moves towards the centre. These are what shallow play cannot do.
    pub inward_moves: u8,
    /// The longest run along one ring, in turns.
    pub longest_run_turns: f32,
    /// Each run is the longest of this many draws.
    pub draws_per_run: u8,
}

/// A maze with one way between any two cells, or `None` if this draw ran into itself.
pub(super) fn carve(shape: Shape, random: &mut Xoshiro256PlusPlus) -> Option<Plan> {
    let mut carver = Carver {
        plan: Plan::bare(shape.rings, 0),
        route: vec![Cell::CENTRE],
        kept: Vec::new(),
        random,
    };
    for cell in Cell::all(shape.rings).skip(1) {
        carver.plan.set_wall(Edge::Side(cell), true);
    }
    carver.lay_route(shape)?;
    carver.fill()?;
    Some(carver.plan)
}

struct Carver<'a> {
    plan: Plan,
    route: Vec<Cell>,
    /// Walls that the route needs.
    kept: Vec<Edge>,
    random: &'a mut Xoshiro256PlusPlus,
}

impl Carver<'_> {
    /// The order of the moves between rings, from ring 1 to the last: true for inward.
    fn moves(&mut self, shape: Shape) -> Option<Vec<bool>> {
        let inward = usize::from(shape.inward_moves);
        let count = usize::from(shape.rings) - 1 + 2 * inward;
        let mut moves: Vec<_> = (0..count).map(|at| at < inward).collect();
        moves.shuffle(self.random);
        let step = |ring: u8, &inward: &bool| {
            let next = if inward { ring - 1 } else { ring + 1 };
            (1..=shape.rings).contains(&next).then_some(next)
        };
        moves.iter().try_fold(1, step).map(|_| moves)
    }

    fn lay_route(&mut self, shape: Shape) -> Option<()> {
        let moves = self.moves(shape)?;
        let index = self.random.random_range(0..cells_in_ring(1));
        let mut here = self.extend(Cell { ring: 1, index });
        // After an inward move the ball tumbles on the way it was going, so the route does too.
        let mut tumbling = None;
        for inward in moves.into_iter().map(Some).chain([None]) {
            let turning = [Way::Clockwise, Way::Anticlockwise]
                .choose(self.random)
                .copied();
            let way = tumbling.or(turning)?;
            let (run, next) = self.leg(here, way, inward, shape)?;
            for &cell in &run {
                here = self.extend(cell);
            }
            if tumbling.is_some() {
                // The ball rides the inner wall here, and would fall through any gap in it.
                self.kept.extend(run.iter().map(|&cell| Edge::Inner(cell)));
            }
            tumbling = (inward == Some(true)).then_some(way);
            if tumbling.is_some() {
                self.kept
                    .extend([way.side(here), Edge::Inner(here.inward())]);
            }
            here = next.map_or(here, |next| self.extend(next));
        }
        self.plan.set_exit(here.index);
        Some(())
    }

    /// A free run along the ring from `from`, and the free cell through the gap at its end.
    fn leg(
        &mut self,
        from: Cell,
        way: Way,
        inward: Option<bool>,
        shape: Shape,
    ) -> Option<(Vec<Cell>, Option<Cell>)> {
        let free = |cell: &Cell| !self.route.contains(cell);
        let longest = (shape.longest_run_turns * f32::from(cells_in_ring(from.ring))).ceil();
        let ahead = std::iter::successors(Some(way.next(from)), |&cell| Some(way.next(cell)));
        let mut run: Vec<_> = ahead.take_while(free).take(longest as usize).collect();
        let ends_of = |(at, &cell): (usize, &Cell)| {
            let beyond: Vec<_> = match inward {
                None => vec![None],
                Some(true) => vec![Some(cell.inward())],
                Some(false) => cell.outward().map(Some).collect(),
            };
            beyond.into_iter().map(move |next| (at + 1, next))
        };
        let ends = run.iter().enumerate().flat_map(ends_of);
        let ends: Vec<_> = ends
            .filter(|(_, next)| next.as_ref().is_none_or(free))
            .collect();
        let drawn = (0..shape.draws_per_run).filter_map(|_| ends.choose(self.random));
        let &(length, next) = drawn.max_by_key(|(length, _)| length)?;
        run.truncate(length);
        Some((run, next))
    }

    fn extend(&mut self, cell: Cell) -> Cell {
        let last = self.route[self.route.len() - 1];
        self.plan.set_wall(Edge::between(last, cell), false);
        self.route.push(cell);
        cell
    }

    /// Grows wrong turns into every other cell.
    fn fill(&mut self) -> Option<()> {
        let route: BTreeSet<Cell> = self.route.iter().copied().collect();
        let mut joined = route.clone();
        let mut growing = self.route.clone();
        growing.shuffle(self.random);
        while !growing.is_empty() {
            let at = match self.random.random_bool(CARRY_ON) {
                true => growing.len() - 1,
                false => self.random.random_range(0..growing.len()),
            };
            let cell = growing[at];
            let allowed = |next: &Cell| {
                let drop_out = next.ring > cell.ring && route.contains(&cell);
                !joined.contains(next)
                    && !drop_out
                    && !self.kept.contains(&Edge::between(cell, *next))
            };
            let choices: Vec<_> = self.plan.neighbours(cell).filter(allowed).collect();
            let weight = |next: &Cell| if next.ring == cell.ring { RING_BIAS } else { 1 };
            let Ok(&next) = choices.choose_weighted(self.random, weight) else {
                growing.remove(at);
                continue;
            };
            self.plan.set_wall(Edge::between(cell, next), false);
            joined.insert(next);
            growing.push(next);
        }
        (joined.len() == Cell::all(self.plan.rings()).count()).then_some(())
    }
}
