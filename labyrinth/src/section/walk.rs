//! The shortest walk with every door enforced: by way of boxes, keys and plates as needed.
//!
//! The few squares that change anything are the nodes of a small graph, and the route finder
//! gives its edges. The search over what has been gathered then costs nothing per square.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pathfinding::directed::dijkstra::dijkstra;

use super::{BarrierKind, Section, SectionState, Setting};
use crate::grid::{Flood, Square};
use crate::modes::{Cave, Mode};

const ALL_KEYS: u16 = (1 << Cave::KEYS) - 1;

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

impl Section {
    /// The shortest walk from the entrance of the untouched section, pursuers aside.
    pub fn walk_to(self: &Arc<Self>, to: Square) -> Option<Walk> {
        SectionState::new(Arc::clone(self), Setting::Campaign, 0).walk(self.entrance, to)
    }
}

impl SectionState {
    /// The shortest walk as things stand, pursuers aside.
    pub fn walk(&self, from: Square, to: Square) -> Option<Walk> {
        let mut nodes = self.live_squares();
        nodes.insert(to);
        let flood = |from| {
            self.section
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

    /// The squares that can still stop the player or give them something.
    fn live_squares(&self) -> BTreeSet<Square> {
        let section = &self.section;
        let doors = section
            .barriers()
            .iter()
            .map(|barrier| barrier.square)
            .filter(|&door| !self.is_unlocked(door));
        let finds: Vec<Square> = match &section.mode {
            Mode::Quest(quest) => quest.boxes.keys().copied().collect(),
            Mode::NineKeys(cave) => cave.keys.iter().map(|key| key.square).collect(),
            _ => Vec::new(),
        };
        let finds = finds
            .into_iter()
            .filter(|square| !self.taken.contains(square));
        doors.chain(finds).chain(self.live_plates()).collect()
    }

    /// The plates, until their door is open.
    pub(super) fn live_plates(&self) -> impl Iterator<Item = Square> + '_ {
        let plates = self
            .section
            .plates
            .iter()
            .filter(|plates| !self.is_unlocked(plates.door));
        plates
            .flat_map(|plates| &plates.plates)
            .map(|plate| plate.square)
    }

    fn progress_at(&self, square: Square) -> Progress {
        let plates = match &self.section.plates {
            Some(plates) if !self.is_unlocked(plates.door) => PlateProgress::Stepped {
                count: self.plates_stepped.len(),
                right: plates.order.starts_with(&self.plates_stepped),
            },
            _ => PlateProgress::DoorOpen,
        };
        let held = self
            .taken
            .iter()
            .chain([&square])
            .fold(0, |held, &square| held | self.bit_at(square));
        Progress {
            square,
            held,
            plates,
        }
    }

    fn bit_at(&self, square: Square) -> u16 {
        match &self.section.mode {
            Mode::Quest(quest) => quest
                .boxes
                .get(&square)
                .map_or(0, |item| 1 << item.number()),
            Mode::NineKeys(cave) => cave
                .keys
                .iter()
                .position(|key| key.square == square)
                .map_or(0, |index| 1 << index),
            _ => 0,
        }
    }

    /// What stepping onto a node leads to, if the step is allowed.
    fn enter(&self, before: Progress, square: Square) -> Option<Progress> {
        let section = &self.section;
        let barrier = section
            .barrier_at(square)
            .filter(|_| !self.is_unlocked(square));
        let admitted = match barrier.map(|index| section.barriers()[index].kind) {
            // Winning a hall is not a matter of the way taken.
            None | Some(BarrierKind::HallDoor) => true,
            Some(BarrierKind::PlateDoor) => before.plates == PlateProgress::DoorOpen,
            Some(BarrierKind::QuestDoor(item)) => before.held & 1 << item.number() != 0,
            Some(BarrierKind::CaveDoor) => before.held == ALL_KEYS,
            Some(BarrierKind::CaveSeal) => false,
        };
        let mut plates = before.plates;
        if let (PlateProgress::Stepped { count, right }, Some(laid)) = (plates, &section.plates)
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
