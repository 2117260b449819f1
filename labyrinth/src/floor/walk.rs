//! The shortest walk with every door enforced: by way of boxes, keys and plates as needed.
//!
//! Only a few squares change anything. They become the nodes of a small graph, whose edges are the
//! shortest routes between them. Searching that graph takes the same time on a grid of any size.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::directed::dijkstra::dijkstra;

use super::{BarrierKind, FloorEvent, FloorState};
use crate::grid::{Flood, Square};

/// A walk, and the squares on it where something is taken, trodden or opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    /// With both its ends.
    pub squares: Vec<Square>,
    /// Without its start, and with its end.
    pub stops: Vec<Square>,
}

impl Walk {
    pub fn steps(&self) -> usize {
        self.squares.len() - 1
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    square: Square,
    /// A bit for each item, or for each key of a cave.
    held: u16,
    plates: PlateProgress,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PlateProgress {
    Stepped { count: usize, right: bool },
    DoorOpen,
}

impl FloorState {
    /// The shortest walk as things stand, pursuers aside.
    pub fn walk(&self, from: Square, to: Square) -> Option<Walk> {
        let mut nodes = self.live_squares();
        nodes.insert(to);
        let flood = |from| {
            self.floor
                .grid
                .search(from, |square| !nodes.contains(&square), |_| false)
        };

        let mut edges: BTreeMap<Square, Vec<(Square, u32)>> = BTreeMap::new();
        let onward = |progress: &Progress| {
            let edges = edges.entry(progress.square).or_insert_with(|| {
                let flood = flood(progress.square);
                let edge = |&node: &Square| Some((node, approach(&flood, node)?.0 + 1));
                nodes.iter().filter_map(edge).collect()
            });
            edges
                .iter()
                .filter_map(|&(node, steps)| Some((self.enter(*progress, node)?, steps)))
                .collect::<Vec<_>>()
        };
        let (visits, _) = dijkstra(&self.progress_at(from), onward, |progress| {
            progress.square == to
        })?;

        let stops: Vec<_> = visits[1..].iter().map(|progress| progress.square).collect();
        let mut squares = vec![from];
        for &stop in &stops {
            let flood = flood(*squares.last()?);
            squares.extend(&flood.route_to(approach(&flood, stop)?.1)?[1..]);
            squares.push(stop);
        }
        Some(Walk { squares, stops })
    }

    /// Follows a recorded event, as far as it changes the shortest walk.
    pub fn assume<B>(&mut self, event: FloorEvent<B>) {
        match event {
            FloorEvent::BoxOpened { square, .. } => self.assume_passed(square),
            FloorEvent::BarrierOpened(barrier) => self.assume_passed(barrier.square),
            FloorEvent::PlateStepped(symbol) => self.plates_stepped.push(symbol),
            FloorEvent::PlatesJudged { .. } => self.plates_stepped.clear(),
            _ => {}
        }
    }

    /// Counts the door on a square as open, or what lies there as taken.
    pub fn assume_passed(&mut self, square: Square) {
        match self.floor.barrier_at(square) {
            Some(index) => self.barriers[index].unlocked = true,
            None => self.pick_up::<()>(square, &mut Vec::new()),
        }
    }

    /// The squares that can still stop the player or give them something.
    fn live_squares(&self) -> BTreeSet<Square> {
        let floor = &self.floor;
        let doors = floor
            .barriers()
            .iter()
            .map(|barrier| barrier.square)
            .filter(|&door| !self.is_unlocked(door));
        let finds = (floor.finds.keys().copied()).filter(|square| !self.taken.contains(square));
        doors.chain(finds).chain(self.live_plates()).collect()
    }

    /// The plates, until their door is open.
    pub(crate) fn live_plates(&self) -> impl Iterator<Item = Square> + '_ {
        let plates = self
            .floor
            .plates
            .iter()
            .filter(|plates| !self.is_unlocked(plates.door));
        plates
            .flat_map(|plates| &plates.plates)
            .map(|plate| plate.square)
    }

    fn progress_at(&self, square: Square) -> Progress {
        let plates = match &self.floor.plates {
            Some(plates) if !self.is_unlocked(plates.door) => PlateProgress::Stepped {
                count: self.plates_stepped.len(),
                right: plates.order.starts_with(&self.plates_stepped),
            },
            _ => PlateProgress::DoorOpen,
        };
        let held = self.held() | self.bit_at(square);
        Progress {
            square,
            held,
            plates,
        }
    }

    fn bit_at(&self, square: Square) -> u16 {
        self.floor.finds.get(&square).map_or(0, |&(_, bit)| bit)
    }

    /// What stepping onto a node leads to, if the step is allowed.
    fn enter(&self, before: Progress, square: Square) -> Option<Progress> {
        let floor = &self.floor;
        let barrier = floor
            .barrier_at(square)
            .filter(|_| !self.is_unlocked(square));
        let admitted = match barrier.map(|index| floor.barriers()[index].kind) {
            // Whether the goal is met does not depend on the way taken.
            None | Some(BarrierKind::GoalDoor) => true,
            Some(BarrierKind::PlateDoor) => before.plates == PlateProgress::DoorOpen,
            Some(kind) => floor.opens(kind, before.held),
        };
        let mut plates = before.plates;
        if let (PlateProgress::Stepped { count, right }, Some(laid)) = (plates, &floor.plates)
            && let Some(symbol) = laid.symbol_at(square)
        {
            let right = right && laid.order.get(count) == Some(&symbol);
            plates = match (count + 1 >= laid.order.len(), right) {
                (true, true) => PlateProgress::DoorOpen,
                (true, false) => PlateProgress::Stepped {
                    count: 0,
                    right: true,
                },
                (false, _) => PlateProgress::Stepped {
                    count: count + 1,
                    right,
                },
            };
        }
        admitted.then_some(Progress {
            square,
            held: before.held | self.bit_at(square),
            plates,
        })
    }
}

/// The reached square beside `node` that is nearest to the flood's start, and its steps.
fn approach(flood: &Flood, node: Square) -> Option<(u32, Square)> {
    node.neighbours()
        .into_iter()
        .filter_map(|beside| Some((flood.steps_to(beside)?, beside)))
        .min()
}
