//! For a bot: which ways out stay open whatever the wraiths do.
//!
//! Its plans count on wraiths following as they usually do. Three that part round a pillar
//! can close a ring that it did not foresee, so each step is also held against the worst case:
//! every wraith running straight for wherever the player is about to be.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use pathfinding::directed::dijkstra::dijkstra_reach;

use super::wraith::WRAITH_SQUARES_PER_S;
use crate::floor::{FloorState, WALK_SQUARES_PER_S};
use crate::grid::Square;

/// Lengths here are in hundredths of a square, so that they can be ordered.
const SQUARE: u32 = 100;

/// A way out this long counts as open.
const FAR_ENOUGH: u32 = 10 * SQUARE;

/// How much sooner than any wraith the player must be on each square.
const MARGIN: u32 = 90;

/// How much longer another way out must be before the plan is dropped for it.
const WORTH_TURNING: u32 = 2 * SQUARE;

/// A better way than the step from `here` to `planned`, if that step could be walking into a
/// trap. It starts at `here`. Reaching `safety` is as good as getting far away.
pub(super) fn better_way(
    state: &FloorState,
    here: Square,
    planned: Square,
    safety: Option<Square>,
) -> Option<Vec<Square>> {
    let steps = |from: Square| {
        state
            .steps_around(from)
            .map(|(next, length)| (next, hundredths(length)))
    };
    let threat = threat(state);
    let way_out = |first: Square| {
        let start = hundredths(here.centre().distance(first.centre()));
        let in_time = |square: Square, walked: u32| {
            let theirs = hundredths(
                walked as f32 / SQUARE as f32 * WRAITH_SQUARES_PER_S / WALK_SQUARES_PER_S,
            );
            threat
                .get(&square)
                .is_none_or(|&needed| theirs + MARGIN < needed)
        };
        // Dijkstra's search, but a square is let in only if it is reached in time.
        let mut reached = BTreeMap::new();
        let mut open = BinaryHeap::from([Reverse((start, first, here))]);
        let (mut length, mut end) = (0, here);
        while let Some(Reverse((walked, square, from))) = open.pop() {
            if square == here || reached.contains_key(&square) || !in_time(square, walked) {
                continue;
            }
            reached.insert(square, from);
            (length, end) = (walked, square);
            if walked >= FAR_ENOUGH || safety.is_some_and(|safety| safety.steps_to(square) <= 1) {
                length = FAR_ENOUGH;
                break;
            }
            open.extend(steps(square).map(|(next, step)| Reverse((walked + step, next, square))));
        }
        let mut way: Vec<_> =
            std::iter::successors(Some(end), |square| reached.get(square).copied()).collect();
        way.reverse();
        (length, way)
    };
    let (planned_length, _) = way_out(planned);
    if planned_length + WORTH_TURNING > FAR_ENOUGH {
        return None;
    }
    let (length, way) =
        steps(here)
            .map(|(first, _)| way_out(first))
            .max_by_key(|(length, way)| {
                (
                    *length,
                    way.get(1)
                        .map(|first| threat.get(first).copied().unwrap_or(u32::MAX)),
                )
            })?;
    (length >= planned_length + WORTH_TURNING).then_some(way)
}

/// How far the nearest waking wraith has to go to each square that matters.
fn threat(state: &FloorState) -> BTreeMap<Square, u32> {
    // `None` stands for all the wraiths at once.
    let onward = |from: &Option<Square>| -> Vec<(Option<Square>, u32)> {
        match *from {
            Some(square) => state
                .steps_around(square)
                .map(|(next, length)| (Some(next), hundredths(length)))
                .collect(),
            None => (state.pursuers.iter().filter(|wraith| wraith.awake))
                .map(|wraith| {
                    (
                        Some(wraith.target()),
                        hundredths(wraith.position.distance(wraith.target().centre())),
                    )
                })
                .collect(),
        }
    };
    let near = dijkstra_reach(&None, onward)
        .take_while(|reached| reached.total_cost <= FAR_ENOUGH + MARGIN);
    near.filter_map(|reached| Some((reached.node?, reached.total_cost)))
        .collect()
}

fn hundredths(squares: f32) -> u32 {
    (squares * SQUARE as f32) as u32
}
