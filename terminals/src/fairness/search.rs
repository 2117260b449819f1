//! Looks for a winning lever script, the most promising attempt first.
//!
//! Every quarter second, an attempt is copied three ways: right, left and wait. Only the first to
//! reach each coarse state goes on, or the search would fill with twins.
//!
//! A plan for a person needs room for error, so it is searched for with *shadows*: copies that get
//! the same lever with the panel a little further round or back, a little early or late. A step
//! counts only if they all survive it, and soon end up where the attempt did.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::f32::consts::TAU;
use std::sync::Arc;

use rayon::prelude::*;

use super::estimate::Estimate;
use super::{Cancelled, Progress, Stage};
use crate::grid::distance;
use crate::players::{Corridors, Nearness, Situation};
use crate::{Attempt, Cell, Lever, Maze, Outcome, Script, Ticks};

/// The shortest hold that a script may ask of a person.
pub(super) const HOLD: Ticks = Ticks::from_seconds(0.25);

/// A plan waits this long at the drop, and at least this long between two turns.
const PAUSE: Ticks = Ticks::from_seconds(0.5);

/// A longer wait is tried only near a blade.
const LONGEST_SETTLING: Ticks = Ticks::from_seconds(1.25);

/// How much earlier and later than the plan its shadows run.
const EARLY: Ticks = Ticks::from_seconds(0.15);
const LATE: Ticks = Ticks::from_seconds(0.25);

/// The longest that a shadow may be somewhere else, and may take to get out after the attempt.
const LONGEST_APART: Ticks = Ticks::from_seconds(1.5);

/// Attempts that are taken further at once. It is fixed, so that the cores change no answer.
const BATCH: usize = 4;

/// Panel angles this near count as the same coarse state. One hold at full speed turns further, so
/// a long turn never runs into its own last state.
const SAME_ANGLE_RAD: f32 = TAU / 26.0;

/// A ball slower than this, in ring widths a second, counts as still.
const STILL: f32 = 1.5;

/// A coarse state that was reached with its shadows astray gets this many chances.
const CHANCES: u8 = 2;

/// What each attempt already tried in a situation counts against the next, in seconds. It turns
/// the search away from a dead end that looks near to the exit.
const CROWDING_S: f32 = 0.006;

/// What each change of the lever counts against a script, in seconds, so that it is a simple one.
const CHANGE_S: f32 = 0.15;

/// A wait near a blade counts for only this share of its time. Otherwise the search would try
/// every fidget before it tried waiting for the blade to come round.
const WAITING_SHARE: f32 = 0.15;

/// What it counts against a script, in seconds, that the deadly ball is elsewhere in a shadow. A
/// plan that leaves that ball to chance seldom ends well.
const CHANCE_S: f32 = 4.0;

/// Room for error.
#[derive(Clone, Copy, Debug)]
pub(super) enum Margin {
    None,
    /// Shadows stand this far to each side.
    Rad(f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub margin: Margin,
    pub limit: Option<Ticks>,
    /// How many attempts are taken further before the search gives up.
    pub effort: usize,
}

/// Without a script: the cell in which the ball came nearest to the exit.
pub(super) type Found = Result<Script, Cell>;

#[derive(Clone)]
struct Node {
    attempt: Attempt,
    script: Script,
    is_out: bool,
    /// What the script counts for, in seconds on the timer.
    spent_s: f32,
    /// How many attempts had been tried in its situation.
    crowd: u32,
    /// The last step, which the shadows have yet to take.
    step: (Lever, Ticks),
    /// Those that are still in the maze.
    shadows: Arc<Vec<Attempt>>,
    /// How long some of them have been elsewhere.
    apart: Ticks,
    leaves_danger_to_chance: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Coarse {
    scene: (Situation, Option<Cell>),
    cell: Option<Cell>,
    angle: u8,
    /// The signs of the panel's speed, and of the ball's along its ring.
    turning: i8,
    rolling: i8,
    lever: Lever,
    /// Of a wait, so that a ball has time to settle.
    settled: Ticks,
    phases: Option<u32>,
    /// So that scripts whose shadows are gone for good do not use up the chances of sound ones.
    apart: Ticks,
}

/// What came of taking a node further.
enum Step {
    Failed,
    Won(Script),
    /// With whether its shadows are all in step.
    Branched(Vec<Node>, bool),
}

pub(super) fn search(maze: &Maze, terms: Terms, progress: &Progress) -> Result<Found, Cancelled> {
    let stage = match terms.margin {
        Margin::None => Stage::Solving,
        Margin::Rad(_) => Stage::Planning,
    };
    progress.begin(stage, terms.effort);
    let search = Search {
        maze,
        terms,
        corridors: Corridors::new(maze),
    };
    let mut estimate = Estimate::new(maze);
    // By cost in thousandths of a second. Of equals, the newest comes first.
    let mut open: BTreeMap<(u32, Reverse<usize>), (Coarse, Node)> = BTreeMap::new();
    let (mut chances_used, mut crowds) = (HashMap::<_, u8>::new(), HashMap::<_, u32>::new());
    let mut fresh = Vec::from_iter(search.start());
    let (mut nearest, mut made, mut tried) = ((f32::MAX, Cell::CENTRE), 0, 0);
    while tried < terms.effort {
        progress.go_on()?;
        progress.reach(tried as u32);
        for mut node in fresh.drain(..) {
            let coarse = search.coarse(&node);
            let is_new =
                node.is_out || chances_used.get(&coarse).is_none_or(|&used| used < CHANCES);
            let Some(left_rad) = estimate.left_rad(&node.attempt).filter(|_| is_new) else {
                continue;
            };
            if let Some(cell) = coarse.cell.filter(|_| left_rad < nearest.0) {
                nearest = (left_rad, cell);
            }
            // A wait for a blade keeps its place in the queue, however long the blade takes.
            if coarse.phases.is_none() || coarse.lever != Lever::REST {
                node.crowd = crowds.get(&coarse.scene).copied().unwrap_or(0);
            }
            let cost_s = node.spent_s
                + left_rad * node.attempt.timer_rate()
                + node.apart.seconds()
                + CHANCE_S * f32::from(node.leaves_danger_to_chance)
                + CROWDING_S * node.crowd as f32;
            made += 1;
            open.insert(((1000.0 * cost_s) as u32, Reverse(made)), (coarse, node));
        }

        let mut batch = Vec::new();
        while batch.len() < BATCH
            && let Some((_, (coarse, node))) = open.pop_first()
        {
            let used = chances_used.entry(coarse).or_default();
            if *used < CHANCES || node.is_out {
                *used = if node.shadows.is_empty() {
                    CHANCES
                } else {
                    used.saturating_add(1)
                };
                *crowds.entry(coarse.scene).or_default() += 1;
                batch.push((coarse, node));
            }
        }
        if batch.is_empty() {
            break;
        }
        tried += batch.len();
        let steps: Vec<_> = (batch.into_par_iter())
            .map(|(coarse, node)| (coarse, search.take_further(node)))
            .collect();
        for (coarse, step) in steps {
            match step {
                Step::Failed => {}
                Step::Won(script) => return Ok(Ok(script)),
                Step::Branched(nodes, in_step) => {
                    if in_step {
                        chances_used.insert(coarse, CHANCES);
                    }
                    fresh.extend(nodes);
                }
            }
        }
    }
    Ok(Err(nearest.1))
}

struct Search<'a> {
    maze: &'a Maze,
    terms: Terms,
    corridors: Corridors,
}

impl Search<'_> {
    fn start(&self) -> Option<Node> {
        let untimed = Attempt::untimed(self.maze);
        let mut node = Node {
            attempt: untimed.clone(),
            script: Script::default(),
            is_out: false,
            spent_s: 0.0,
            crowd: 0,
            step: (Lever::REST, Ticks::ZERO),
            shadows: Arc::default(),
            apart: Ticks::ZERO,
            leaves_danger_to_chance: false,
        };
        node.attempt.limit = self.terms.limit;
        let Margin::Rad(aside_rad) = self.terms.margin else {
            return Some(node);
        };
        let has_blades = self.maze.hazards().iter().any(|h| h.period().is_some());
        let waits = match has_blades {
            true => vec![PAUSE - EARLY, PAUSE + LATE],
            false => vec![PAUSE],
        };
        let tap = untimed.panel().tap_for(aside_rad);
        let shadow = |(lever, wait): (Lever, Ticks)| {
            let mut shadow = untimed.clone();
            let ended = shadow
                .hold(lever, tap)
                .or_else(|| shadow.hold(Lever::REST, wait - tap));
            ended.is_none().then_some(shadow)
        };
        let errors = waits
            .iter()
            .flat_map(|&wait| [(Lever::LEFT, wait), (Lever::RIGHT, wait)]);
        node.shadows = Arc::new(errors.filter_map(shadow).collect());
        let first = self.branch(&node, Lever::REST, PAUSE)?;
        Some(Node {
            step: (Lever::REST, Ticks::ZERO),
            ..first
        })
    }

    fn branch(&self, from: &Node, lever: Lever, time: Ticks) -> Option<Node> {
        let mut node = from.clone();
        node.script.push(lever, time);
        node.step = (lever, time);
        let outcome = node.attempt.hold(lever, time);
        let awaits_a_blade = lever == Lever::REST && self.phases(&from.attempt).is_some();
        let share = if awaits_a_blade && self.terms.limit.is_none() {
            WAITING_SHARE
        } else {
            1.0
        };
        node.spent_s += share * time.seconds() * node.attempt.timer_rate();
        node.spent_s += if lever == from.step.0 { 0.0 } else { CHANGE_S };
        node.is_out = outcome == Some(Outcome::Solved);
        (node.is_out || outcome.is_none()).then_some(node)
    }

    fn take_further(&self, mut node: Node) -> Step {
        let (lever, time) = node.step;
        let mut shadows = Arc::unwrap_or_clone(std::mem::take(&mut node.shadows));
        let mut survive = |time| {
            let mut all = true;
            shadows.retain_mut(|shadow| {
                let outcome = all.then(|| shadow.hold(lever, time)).flatten();
                all &= outcome.is_none_or(|outcome| outcome == Outcome::Solved);
                outcome.is_none()
            });
            all
        };
        if node.is_out {
            let all_out = survive(time + LONGEST_APART) && shadows.is_empty();
            return if all_out {
                Step::Won(node.script)
            } else {
                Step::Failed
            };
        }
        if !survive(time) {
            return Step::Failed;
        }

        let (situation, danger) = self.scene(&node.attempt);
        let scenes: Vec<_> = shadows.iter().map(|shadow| self.scene(shadow)).collect();
        node.apart = match scenes.iter().all(|scene| scene.0 == situation) {
            true => Ticks::ZERO,
            false => node.apart + time,
        };
        if node.apart > LONGEST_APART {
            return Step::Failed;
        }
        let agree = scenes.iter().all(|scene| scene.1 == danger);
        // Only a ball that has had time to settle tells.
        if agree || lever == Lever::REST {
            node.leaves_danger_to_chance = !agree;
        }
        let in_step = agree && node.apart == Ticks::ZERO;
        node.shadows = Arc::new(shadows);

        let is_careful = matches!(self.terms.margin, Margin::Rad(_));
        let branch = |next: Lever| match is_careful && lever != Lever::REST && next != lever {
            true if next == Lever::REST => self.branch(&node, next, PAUSE),
            true => None,
            false => self.branch(&node, next, HOLD),
        };
        let levers = [Lever::REST, Lever::RIGHT, Lever::LEFT];
        Step::Branched(levers.into_iter().filter_map(branch).collect(), in_step)
    }

    fn scene(&self, attempt: &Attempt) -> (Situation, Option<Cell>) {
        (
            self.corridors.situation(attempt),
            self.corridors.danger(attempt),
        )
    }

    /// How the blades near a ball stand, if there are any.
    fn phases(&self, attempt: &Attempt) -> Option<u32> {
        (self.corridors.periods(attempt, Nearness::Approaching))
            .map(|period| attempt.elapsed().0 % period.0 / HOLD.0)
            .reduce(|phases, phase| phases.wrapping_mul(257).wrapping_add(phase))
    }

    fn coarse(&self, node: &Node) -> Coarse {
        let attempt = &node.attempt;
        let (lever, held) = node.script.holds().last().copied().unwrap_or_default();
        let phases = self.phases(attempt);
        let ([x, y], [vx, vy]) = (attempt.position(), attempt.velocity());
        Coarse {
            scene: self.scene(attempt),
            cell: Cell::containing(attempt.position(), self.maze.rings()),
            angle: (attempt.panel_angle_rad().rem_euclid(TAU) / SAME_ANGLE_RAD) as u8,
            turning: attempt.panel_rad_per_s().round() as i8,
            rolling: ((y * vx - x * vy) / (STILL * distance([x, y], [0.0; 2]))).clamp(-1.0, 1.0)
                as i8,
            lever,
            settled: match (lever, phases) {
                (Lever::REST, None) => held.min(LONGEST_SETTLING),
                _ => Ticks::ZERO,
            },
            phases,
            apart: node.apart,
        }
    }
}
