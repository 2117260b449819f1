//! How forgiving a maze is: the pilot plays it with a person's delay and an unsteady hand.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::{Cancelled, Progress, Stage};
use crate::physics::{Attempt, Met};
use crate::{Lever, Maze, Outcome, Pilot, TICK_SECONDS, Ticks};

pub(crate) const TRIES: u32 = 100;

/// The wins out of [`TRIES`] that make a maze forgiving.
pub(super) const WINS_NEEDED: u32 = 90;

/// The modelled player acts on what was to be seen this long ago.
pub const REACTION_MS: u32 = 250;

const DELAY_STEP_MS: u32 = 50;
const LONGEST_DELAY_MS: u32 = 1000;

/// The standard deviation of the player's error in judging the tilt.
const AIM_NOISE_RAD: f32 = 0.1;

/// The standard deviation of the hand's error, as a share of the lever's travel.
const HAND_NOISE: f32 = 0.1;

/// How long an error lasts before it has changed into another, in seconds.
const NOISE_MEMORY_S: f32 = 0.4;

/// A try goes on past the time limit, so that the median does not depend on the limit, until it
/// has got no nearer the exit for this long.
const PATIENCE: Ticks = Ticks::from_seconds(20.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slack {
    pub tries: u32,
    /// The tries that cleared the maze within its time limit.
    pub wins: u32,
    /// Of the time on the timer, over all tries, with no limit. `None` if half never got out.
    pub median: Option<Ticks>,
    /// The tries that got out, in time or not.
    pub(crate) finishes: u32,
    pub(crate) met: Met,
}

/// Sends the modelled player through the maze `TRIES` times.
pub fn slack(maze: &Maze, progress: &Progress) -> Result<Slack, Cancelled> {
    tries(maze, TRIES, TRIES, progress)
}

/// Plays the first `count` tries, and stops once more than `spare` have failed to get out.
pub(crate) fn tries(
    maze: &Maze,
    count: u32,
    spare: u32,
    progress: &Progress,
) -> Result<Slack, Cancelled> {
    progress.begin(Stage::Slack, count as usize);
    Model::new(maze, REACTION_MS, PastLimit::GoOn).play(count, spare, progress)
}

/// The time limit that gives the modelled player `factor` times its median, to a tenth of a second.
pub fn propose_time_limit_s(median: Ticks, factor: f32) -> f32 {
    ((median.seconds() * factor * 10.0).ceil() / 10.0).clamp(1.0, 600.0)
}

/// The longest delay, in steps of 50 ms up to a second, at which the player still wins 90 tries.
/// It is found by halving, from the usual delay, which gave `usual`. `None` if even no delay fails.
pub fn longest_delay_ms(
    maze: &Maze,
    usual: &Slack,
    progress: &Progress,
) -> Result<Option<u32>, Cancelled> {
    // In steps: the longest delay known to pass, and the shortest known to fail.
    let usual_steps = (REACTION_MS / DELAY_STEP_MS) as i32;
    let (mut passes, mut fails) = match usual.wins >= WINS_NEEDED {
        true => (usual_steps, (LONGEST_DELAY_MS / DELAY_STEP_MS) as i32 + 1),
        false => (-1, usual_steps),
    };
    while fails - passes > 1 {
        let steps = passes + (fails - passes) / 2;
        progress.begin(Stage::Delay, TRIES as usize);
        let model = Model::new(maze, steps as u32 * DELAY_STEP_MS, PastLimit::Stop);
        match model.play(TRIES, TRIES - WINS_NEEDED, progress)?.wins >= WINS_NEEDED {
            true => passes = steps,
            false => fails = steps,
        }
    }
    Ok(u32::try_from(passes)
        .ok()
        .map(|steps| steps * DELAY_STEP_MS))
}

#[derive(Clone, Copy, PartialEq)]
enum PastLimit {
    GoOn,
    Stop,
}

struct Model {
    start: Attempt,
    pilot: Pilot,
    limit: Ticks,
    delay: Ticks,
}

impl Model {
    fn new(maze: &Maze, delay_ms: u32, past_limit: PastLimit) -> Self {
        let mut start = Attempt::new(maze);
        start.limit = start.limit.filter(|_| past_limit == PastLimit::Stop);
        let delay = Ticks::from_seconds(delay_ms as f32 / 1000.0);
        Self {
            start,
            pilot: Pilot::new(maze),
            limit: maze.time_limit(),
            delay,
        }
    }

    fn play(&self, count: u32, spare: u32, progress: &Progress) -> Result<Slack, Cancelled> {
        let lost = AtomicU32::new(0);
        let ends: Vec<_> = (0..count)
            .take_while(|_| progress.go_on().is_ok() && lost.load(Ordering::Relaxed) <= spare)
            .par_bridge()
            .map(|seed| {
                let (time, met) = self.one_try(seed.into());
                lost.fetch_add(time.is_none().into(), Ordering::Relaxed);
                progress.advance();
                (time, met)
            })
            .collect();
        progress.go_on()?;
        let mut times: Vec<Ticks> = ends.iter().filter_map(|&(time, _)| time).collect();
        times.sort();
        Ok(Slack {
            tries: count,
            wins: times.iter().filter(|&&time| time <= self.limit).count() as u32,
            median: times.get(count as usize / 2).copied(),
            finishes: times.len() as u32,
            met: ends
                .iter()
                .fold(Met::default(), |all, &(_, met)| all.and(met)),
        })
    }

    /// The time on the timer if the ball got out, and the hazards that it met.
    fn one_try(&self, seed: u64) -> (Option<Ticks>, Met) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut attempt = self.start.clone();
        let mut seen: VecDeque<Option<f32>> =
            std::iter::repeat_n(None, self.delay.0 as usize).collect();
        let (mut aim_error, mut hand_error) = (Wander::default(), Wander::default());
        let (mut nearest_rad, mut nearer_at) = (f32::INFINITY, Ticks::ZERO);
        loop {
            let aim = self
                .pilot
                .aim(attempt.position(), attempt.panel_angle_rad());
            if let Some(aim) = aim.filter(|aim| aim.left_rad < nearest_rad - 0.1) {
                (nearest_rad, nearer_at) = (aim.left_rad, attempt.elapsed());
            }
            let stalled =
                attempt.elapsed() - nearer_at > PATIENCE && attempt.timer_spent() > self.limit;
            if aim.is_none() || stalled {
                return (None, attempt.met());
            }
            seen.push_back(aim.map(|aim| aim.turn_rad));
            let axis = seen.pop_front().flatten().map_or(0.0, |turn_rad| {
                let judged_rad = turn_rad + AIM_NOISE_RAD * aim_error.next(&mut random);
                Pilot::deflection(judged_rad) + HAND_NOISE * hand_error.next(&mut random)
            });
            if let Some(outcome) = attempt.step(Lever::nearest(axis), |_| {}) {
                return (
                    (outcome == Outcome::Solved).then(|| attempt.timer_spent()),
                    attempt.met(),
                );
            }
        }
    }
}

/// An error that drifts about zero with a standard deviation of 1. Noise drawn afresh each tick
/// would average out before the panel could feel it.
#[derive(Default)]
struct Wander(f32);

impl Wander {
    fn next(&mut self, random: &mut Xoshiro256PlusPlus) -> f32 {
        let fade = TICK_SECONDS / NOISE_MEMORY_S;
        // An even draw from -1 to 1 has a variance of a third.
        self.0 += (6.0 * fade).sqrt() * random.random_range(-1.0..1.0) - fade * self.0;
        self.0
    }
}
