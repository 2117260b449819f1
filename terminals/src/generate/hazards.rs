//! Suggests places for hazards. Play then decides which of them are ever met.
//!
//! Few wrong turns ever see a ball, so a candidate is first played with markers down all of them.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::pieces::{AntiBall, Hole, Rotor, Switch};
use crate::{Cell, Hazard, HazardKind, Plan, cells_in_ring};

/// In ring widths a second: slow enough to time by eye.
const BLADE_SPEED: f32 = 1.8;

/// Blades cover this many cells in every six, so a gap is shut about half of the time.
const BLADE_SPAN: u8 = 2;

const SWITCH_RATE_PERCENT: u32 = 150;

/// How many cells down a wrong turn a hazard lies at most: near enough that a real mistake gets
/// there.
const DEEPEST: usize = 3;

/// The most hazards of one kind that a maze of this size gets.
pub(super) fn most(kind: HazardKind, rings: u8) -> usize {
    usize::from(match kind {
        HazardKind::Hole => 1 + rings / 3,
        HazardKind::Switch => 1 + rings / 5,
        HazardKind::Rotor => 1 + rings / 8,
        HazardKind::AntiBall => 1,
        HazardKind::Shutter | HazardKind::Bolt | HazardKind::Stone => 0,
    })
}

/// Hazards of each of `kinds`, with spare holes and switches. All but rotors go in `spots`.
/// `None` if a kind has no place.
pub(super) fn suggest(
    plan: &Plan,
    route: &[Cell],
    mut spots: Vec<Cell>,
    kinds: &[HazardKind],
    random: &mut Xoshiro256PlusPlus,
) -> Option<Vec<Hazard>> {
    spots.shuffle(random);
    // The last are dealt first, and a cell right beside the route only if there is no other.
    spots.sort_by_key(|&cell| !plan.ways_from(cell).any(|next| route.contains(&next)));
    let mut crossed: Vec<u8> = (2..=plan.rings()).collect();
    crossed.shuffle(random);

    // Dealt in rounds, so that every kind gets a place before any gets a second.
    let mut hazards = Vec::new();
    for round in 0..2 * most(HazardKind::Hole, plan.rings()) {
        for kind in HazardKind::ALL
            .into_iter()
            .filter(|kind| kinds.contains(kind))
        {
            let most = most(kind, plan.rings());
            let hazard = match kind {
                HazardKind::Hole => spots.pop().map(|cell| Hazard::Hole(Hole { cell })),
                HazardKind::Switch if round < 2 * most => spots.pop().map(|cell| {
                    Hazard::Switch(Switch {
                        cell,
                        rate_percent: SWITCH_RATE_PERCENT,
                    })
                }),
                HazardKind::AntiBall if round < most => {
                    spots.pop().map(|cell| Hazard::AntiBall(AntiBall { cell }))
                }
                HazardKind::Rotor if round < most => crossed.pop().map(|ring| rotor(ring, random)),
                _ => None,
            };
            if round == 0 && hazard.is_none() {
                return None;
            }
            hazards.extend(hazard);
        }
    }
    hazards.sort_by_key(|hazard| (hazard.kind(), hazard.cell()));
    Some(hazards)
}

/// One cell down each wrong turn.
pub(super) fn deepest_spots(plan: &Plan, route: &[Cell]) -> Vec<Cell> {
    let turns = wrong_turns(plan, route);
    turns
        .iter()
        .filter_map(|turn| turn.last().copied())
        .collect()
}

/// Switches that change nothing, in the cells that could hold a hazard, from the centre outwards.
/// A ball trips a switch just where it would fall into a hole.
pub(super) fn markers(plan: &Plan, route: &[Cell]) -> impl Iterator<Item = Hazard> + use<> {
    // A near miss is forgiven, if the wrong turn has room for that.
    let spots = |turn: Vec<Cell>| {
        let spared = usize::from(turn.len() > 1);
        turn.into_iter().skip(spared)
    };
    let turns = wrong_turns(plan, route).into_iter();
    turns.flat_map(spots).map(|cell| {
        Hazard::Switch(Switch {
            cell,
            rate_percent: 100,
        })
    })
}

/// The first cells of each wrong turn.
fn wrong_turns(plan: &Plan, route: &[Cell]) -> Vec<Vec<Cell>> {
    let mut turns = Vec::new();
    for &fork in route {
        for first in plan.ways_from(fork).filter(|cell| !route.contains(cell)) {
            let onward = |&(from, at): &(Cell, Cell)| {
                plan.ways_from(at)
                    .find(|&next| next != from)
                    .map(|next| (at, next))
            };
            let turn = std::iter::successors(Some((fork, first)), onward);
            turns.push(turn.take(DEEPEST).map(|(_, cell)| cell).collect());
        }
    }
    turns
}

/// Every route crosses every ring's inner wall, so a rotor is in the way wherever it is.
fn rotor(ring: u8, random: &mut Xoshiro256PlusPlus) -> Hazard {
    let deg_per_s = (BLADE_SPEED / f32::from(ring)).to_degrees().round();
    let way = if random.random_bool(0.5) { 1.0 } else { -1.0 };
    Hazard::Rotor(Rotor {
        cell: Cell {
            ring,
            index: random.random_range(0..6),
        },
        span: BLADE_SPAN,
        blades: cells_in_ring(ring) / 6,
        rad_per_s: (way * deg_per_s).to_radians(),
    })
}
