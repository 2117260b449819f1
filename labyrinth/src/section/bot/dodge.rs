//! Plans a way past pursuers by simulating the next steps.
//!
//! The search tries steps, moves simulated pursuers ("shadows") after each, and drops every future
//! that ends in a touch. Leading a pursuer round a pillar follows from that, with no code about
//! loops. It looks two stops ahead, so that it does not fetch a key from a trap. Real wraiths stray
//! from their shadows, so the plan is simulated again at every square, and is replaced when a
//! pursuer would come too close.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use super::SectionBot;
use crate::floor::Goal;
use crate::grid::{Flood, Point, Square};
use crate::modes::Pursuit;
use crate::section::SectionState;

/// A future in which a pursuer comes nearer than this, in squares, is lost.
const FATAL: f32 = 0.9;

/// Coming nearer than this costs steps, [`UNEASE`] times the square of the shortfall, so that
/// room is left for a wraith's whims.
const COMFORT: f32 = 2.0;
const UNEASE: f32 = 14.0;

/// What waking a wraith needlessly costs, in steps.
const WAKING: f32 = 10.0;

/// How many steps of an escape that leads nowhere are taken before searching again.
const FLIGHT_STEPS: usize = 3;

/// How often the way to one stop is given up for a surer one before the risk is taken.
const QUALMS: u32 = 24;

/// How much nearer than planned a pursuer may come before the plan is replaced.
const TOLERANCE: f32 = 0.25;

/// How many futures one search may extend.
const BUDGET: usize = 9000;

/// How many steps of a plan are played out again at each square.
const HORIZON: usize = 48;

/// How far around the player pursuers are imagined to move, in columns and rows.
const REACH: i32 = 40;

/// The most searches kept for reuse: about 50 MB at most.
const KEPT_FLOODS: usize = 2048;

/// Above 1, the search prefers a good plan soon to the best one.
const HASTE: f32 = 1.7;

#[derive(Clone, Debug, Default)]
pub(super) struct Dodger {
    /// Only ever looked up, so its order cannot reach the plan.
    floods: HashMap<Square, Flood>,
    /// The nearest that the present plan expects a pursuer to come. Absent if there is no such plan.
    clearance: Option<f32>,
    qualms: u32,
    pursuit: Pursuit,
}

#[derive(Clone, Copy)]
struct Shadow {
    position: Point,
    target: Square,
    awake: bool,
}

struct Future {
    player: Square,
    shadows: Vec<Shadow>,
    /// How many stops have been reached.
    leg: usize,
    cost: f32,
    steps: usize,
    clearance: f32,
    parent: usize,
}

impl Dodger {
    /// Keeps `plan`, which starts at the player's square, or replaces it by a safer one.
    pub fn revise(
        &mut self,
        state: &SectionState,
        pursuit: Pursuit,
        plan: &mut VecDeque<Square>,
        stops: &VecDeque<Square>,
    ) {
        self.pursuit = pursuit;
        self.keep_or_replan(state, plan, stops);
        let safety = Some(stops[0]).filter(|&stop| stop == state.square_of(Goal::Finish));
        if (self.qualms < QUALMS || !plan.contains(&stops[0]))
            && let Some(&next) = plan.get(1)
            && let Some(way) = state.mode.play().safer_way(state, [plan[0], next], safety)
        {
            self.qualms += 1;
            *plan = way.into_iter().take(FLIGHT_STEPS + 1).collect();
            self.clearance = Some(FATAL);
        }
    }

    /// Leaves a plan of at least one step.
    fn keep_or_replan(
        &mut self,
        state: &SectionState,
        plan: &mut VecDeque<Square>,
        stops: &VecDeque<Square>,
    ) {
        let mut shadows = shadows_of(state, self.pursuit);
        let steps = plan.iter().zip(plan.iter().skip(1)).take(HORIZON);
        let clearance = steps
            .map(|(&from, &to)| self.imagine(state, &mut shadows, from, to))
            .fold(COMFORT, f32::min);
        let expected = self
            .clearance
            .map_or(COMFORT, |planned| FATAL.max(planned - TOLERANCE));
        if plan.len() > 1 && clearance >= expected {
            return;
        }
        let finish = state.square_of(Goal::Finish);
        let mut legs: Vec<_> = stops.iter().copied().take(2).collect();
        if legs.len() == 1 && ![finish, state.section.entrance].contains(&legs[0]) {
            legs.extend(
                state
                    .walk(legs[0], finish)
                    .and_then(|walk| walk.stops.into_iter().find(|&stop| stop != legs[0])),
            );
        }
        // A shut door is the last thing to plan for: what lies beyond is not yet in the search.
        if !state.is_unlocked(legs[0]) {
            legs.truncate(1);
        }
        let found = self.search(state, plan[0], &legs);
        let (way, clearance) = found.unwrap_or_else(|| self.last_chance(state, plan[0]));
        (*plan, self.clearance) = (way, Some(clearance));
    }

    /// The step that keeps farthest off when all look lost: a wraith may yet blunder.
    fn last_chance(&mut self, state: &SectionState, from: Square) -> (VecDeque<Square>, f32) {
        let steps = state.steps_around(from).map(|(to, _)| {
            (
                self.imagine(state, &mut shadows_of(state, self.pursuit), from, to),
                to,
            )
        });
        let (gap, to) = steps
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or((0.0, from));
        (VecDeque::from([from, to]), gap)
    }

    /// The best way found through `legs`, and its clearance. Failing that, the longest escape.
    fn search(
        &mut self,
        state: &SectionState,
        from: Square,
        legs: &[Square],
    ) -> Option<(VecDeque<Square>, f32)> {
        let plates: Vec<_> = state.live_plates().collect();
        let to_leg: Vec<_> = legs
            .iter()
            .map(|&leg| {
                state
                    .section
                    .grid
                    .search(leg, |square| state.is_unlocked(square), |_| false)
            })
            .collect();
        let second_leg = to_leg
            .get(1)
            .and_then(|flood| flood.steps_to(legs[0]))
            .unwrap_or(0);
        let steps_left = |square, leg: usize| {
            to_leg
                .get(leg)
                .map_or(Some(0), |flood| flood.steps_to(square))
                .map(|steps| steps + if leg == 0 { second_leg } else { 0 })
        };

        let shadows = shadows_of(state, self.pursuit);
        let mut futures = vec![Future {
            player: from,
            shadows,
            leg: 0,
            cost: 0.0,
            steps: 0,
            clearance: COMFORT,
            parent: 0,
        }];
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut tried = HashSet::new();
        let mut best = 0;
        while let Some(Reverse((_, index))) = open.pop() {
            let Future {
                player,
                leg,
                cost,
                steps,
                clearance,
                ..
            } = futures[index];
            if leg == legs.len() {
                best = index;
                break;
            }
            if tried.len() >= BUDGET {
                break;
            }
            if !tried.insert(likeness(&futures[index], &to_leg[leg])) {
                continue;
            }
            if steps > futures[best].steps {
                best = index;
            }
            let into_door = (player.steps_to(legs[leg]) == 1 && !state.is_unlocked(legs[leg]))
                .then_some((legs[leg], 1.0));
            for (next, length) in state.steps_around(player).chain(into_door) {
                let brushed = [
                    next,
                    Square::new(next.column, player.row),
                    Square::new(player.column, next.row),
                ];
                if brushed.iter().any(|square| {
                    *square != player
                        && plates.contains(square)
                        && (next, *square) != (legs[leg], legs[leg])
                }) {
                    continue;
                }
                let mut shadows = futures[index].shadows.clone();
                let gap = self.imagine(state, &mut shadows, player, next);
                let leg = leg + usize::from(next == legs[leg]);
                let Some(left) = steps_left(next, leg).filter(|_| gap >= FATAL) else {
                    continue;
                };
                let woken = futures[index].shadows.iter().zip(&shadows);
                let woken = woken
                    .filter(|(before, after)| {
                        before.awake != after.awake && !legs.contains(&before.target)
                    })
                    .count();
                let unease = (COMFORT - gap).max(0.0);
                let cost = cost + length + UNEASE * unease * unease + WAKING * woken as f32;
                // Floats that are not negative sort as their bits do.
                open.push(Reverse((
                    (cost + HASTE * left as f32).to_bits(),
                    futures.len(),
                )));
                futures.push(Future {
                    player: next,
                    shadows,
                    leg,
                    cost,
                    steps: steps + 1,
                    clearance: clearance.min(gap),
                    parent: index,
                });
            }
        }
        let way = std::iter::successors(Some(best), |&index| {
            (index > 0).then(|| futures[index].parent)
        });
        let mut way: VecDeque<_> = way.map(|index| futures[index].player).collect();
        way.make_contiguous().reverse();
        if futures[best].leg < legs.len() {
            way.truncate(FLIGHT_STEPS + 1);
        }
        (best > 0).then_some((way, futures[best].clearance))
    }

    /// Moves the shadows for one step of the player's, and returns how near any came.
    fn imagine(
        &mut self,
        state: &SectionState,
        shadows: &mut [Shadow],
        from: Square,
        to: Square,
    ) -> f32 {
        let (play, pursuit) = (state.mode.play(), self.pursuit);
        let pace = pursuit.squares_per_s / SectionBot::squares_per_s(state);
        let mut gap = f32::INFINITY;
        for shadow in shadows {
            shadow.awake = shadow.awake || play.wakes(&state.floor, shadow.target, to);
            if !shadow.awake {
                continue;
            }
            // The player counts as on the first square for half of the step, and then on the second.
            for (player, share) in [(from, 0.5), (to, 1.0)] {
                let mut stride = pace * from.centre().distance(to.centre()) / 2.0;
                let left = shadow.position.distance(shadow.target.centre());
                if left <= stride {
                    (shadow.position, stride) = (shadow.target.centre(), stride - left);
                    let flood = self.flood_from(state, player);
                    let ways = state
                        .steps_around(shadow.target)
                        .filter(|&(_, length)| pursuit.diagonals || length == 1.0);
                    let ways = ways.filter_map(|(next, length)| {
                        Some((flood.steps_to(next)? as f32 + length, next))
                    });
                    shadow.target = ways
                        .min_by(|a, b| a.0.total_cmp(&b.0))
                        .map_or(shadow.target, |(_, next)| next);
                }
                shadow.position = shadow.position.towards(shadow.target.centre(), stride);
                gap = gap.min(
                    shadow
                        .position
                        .distance(from.centre().lerp(to.centre(), share)),
                );
            }
        }
        gap
    }

    fn flood_from(&mut self, state: &SectionState, player: Square) -> &Flood {
        if self.floods.len() >= KEPT_FLOODS {
            self.floods.clear();
        }
        let search = || {
            state.section.grid.search_near(
                player,
                REACH,
                |square| state.is_unlocked(square),
                |_| false,
            )
        };
        self.floods.entry(player).or_insert_with(search)
    }
}

fn shadows_of(state: &SectionState, pursuit: Pursuit) -> Vec<Shadow> {
    let entrance = state.section.entrance;
    if state.pursuers.is_empty() && pursuit.from_entrance {
        return vec![Shadow {
            position: entrance.centre(),
            target: entrance,
            awake: false,
        }];
    }
    state
        .pursuers
        .iter()
        .map(|pursuer| Shadow {
            position: pursuer.position,
            target: pursuer.target(),
            awake: pursuer.awake,
        })
        .collect()
}

/// Futures that agree in this are taken to be one: the player's square and leg, how many pursuers
/// are awake, how many are between the player and the stop, and roughly where the nearest is.
fn likeness(future: &Future, to_stop: &Flood) -> (Square, usize, usize, usize, Option<(i32, i32)>) {
    let awake = || {
        future
            .shadows
            .iter()
            .filter(|shadow| shadow.awake)
            .map(|shadow| shadow.target)
    };
    let ahead = awake()
        .filter(|&shadow| to_stop.steps_to(shadow) < to_stop.steps_to(future.player))
        .count();
    let nearest = awake().min_by_key(|shadow| shadow.steps_to(future.player));
    let roughly = nearest.map(|shadow| (shadow.column / 3, shadow.row / 3));
    (future.player, future.leg, awake().count(), ahead, roughly)
}
