//! Carries out a plan by sight.
//!
//! The player turns until the panel seems to stand as the plan has it, and waits until the ball is
//! seen where it should be and the blades have come round. If the ball is somewhere else, it backs
//! off and tries that part again. It simulates nothing.

use std::collections::VecDeque;

use super::human::Human;
use super::moves::Move;
use super::{Moves, Pilot, Situation};
use crate::grid::shortest_turn;
use crate::physics::Panel;
use crate::{Attempt, Lever, Ticks};

/// How much further the player turns for a ball that has not yet gone where it should.
const OVERRUN_RAD: f32 = 0.6;

/// How much longer the player waits for such a ball.
const OVERSTAY: Ticks = Ticks::from_seconds(0.75);

/// A moment that was missed by more than this is waited for again.
const TOO_LATE: Ticks = Ticks::from_seconds(0.3);

/// What is seen may be this much older than the delay explains.
const LOOSE_SIGHT: Ticks = Ticks::from_seconds(0.1);

/// The lever's part in keeping the panel still.
const STEADYING: f32 = 0.5;

/// Backing off ends this near to its angle.
const NEAR_RAD: f32 = 0.15;

/// After this many fresh starts the player gives the plan up, and follows the route.
const MOST_RETRIES: u8 = 6;

#[derive(Clone, Copy)]
struct Sight {
    situation: Situation,
    position: [f32; 2],
    angle_rad: f32,
    /// Where the hand felt the panel to be at that time.
    felt_rad: f32,
}

#[derive(Clone, Copy)]
enum Task {
    Moving,
    /// To this angle of the plan, to take it up again in this situation.
    BackingOff(f32, Situation),
    /// The plan never was in this situation.
    Lost(Situation),
}

pub(super) struct Careful<'a> {
    moves: &'a Moves,
    pilot: &'a Pilot,
    delay: Ticks,
    sights: VecDeque<Sight>,
    /// The panel as it would move for a steady hand. The player knows by feel how far it has
    /// turned since the last thing seen.
    felt: Panel,
    task: Task,
    at: usize,
    began: Ticks,
    /// Of the moment at which this move is to end.
    timing_error_s: f32,
    /// Whole turns that the panel is ahead of the plan's.
    offset_rad: f32,
    retries: u8,
}

impl<'a> Careful<'a> {
    pub fn new(moves: &'a Moves, pilot: &'a Pilot, delay: Ticks, human: &mut Human) -> Self {
        Self {
            moves,
            pilot,
            delay,
            sights: VecDeque::new(),
            felt: Panel::at(0.0),
            task: Task::Moving,
            at: 0,
            began: Ticks::ZERO,
            timing_error_s: human.timing_error_s(),
            offset_rad: 0.0,
            retries: 0,
        }
    }

    pub fn lever(&mut self, attempt: &Attempt, human: &mut Human) -> Lever {
        self.sights.push_back(Sight {
            situation: self.moves.corridors.situation(attempt),
            position: attempt.position(),
            angle_rad: attempt.panel_angle_rad(),
            felt_rad: self.felt.angle_rad(),
        });
        let is_due = self.sights.len() > self.delay.0 as usize;
        let Some(seen) = self.sights.pop_front_if(|_| is_due) else {
            return Lever::REST;
        };
        let deflection = self.decide(seen, attempt.elapsed(), human);
        self.felt.turn(Lever::nearest(deflection));
        human.push(deflection)
    }

    fn decide(&mut self, seen: Sight, now: Ticks, human: &mut Human) -> f32 {
        let error_rad = human.aim_error_rad();
        let coast_rad = seen.angle_rad + self.felt.coast_rad() - seen.felt_rad + error_rad;
        match self.task {
            Task::Lost(situation) | Task::BackingOff(_, situation)
                if situation != seen.situation =>
            {
                self.recover(seen);
                0.0
            }
            Task::Lost(_) => (self.pilot.aim(seen.position, seen.angle_rad))
                .map_or(0.0, |aim| Pilot::deflection(aim.turn_rad + error_rad)),
            Task::BackingOff(to_rad, _) => {
                let turn_rad = to_rad + self.offset_rad - coast_rad;
                if turn_rad.abs() < NEAR_RAD {
                    self.task = Task::Moving;
                    self.begin(self.at, now, human);
                }
                Pilot::deflection(turn_rad)
            }
            Task::Moving => self.make_move(seen, coast_rad - self.offset_rad, now, human),
        }
    }

    fn make_move(&mut self, seen: Sight, coast_rad: f32, now: Ticks, human: &mut Human) -> f32 {
        let moves = self.moves;
        let (step, next) = (&moves.list[self.at], moves.list.get(self.at + 1));
        let turn_rad = moves.frame(step.ends).coast_rad - coast_rad;
        let as_planned = || {
            let from = Ticks(step.ends.0.saturating_sub((self.delay + LOOSE_SIGHT).0));
            next.is_some() && moves.shows(seen.situation, from, step.ends + LOOSE_SIGHT)
        };
        let (done, failed, deflection) = if step.lever == Lever::REST {
            let missed_turn = step.watched.iter().max().copied().unwrap_or_default();
            let overdue = now > self.began + (step.ends - step.begins) + OVERSTAY + missed_turn;
            let fine = as_planned();
            let steadying = Pilot::deflection(turn_rad).clamp(-STEADYING, STEADYING);
            (fine && self.is_time(step, now), overdue && !fine, steadying)
        } else {
            let past_rad = -turn_rad * step.lever.axis();
            let waits_next = next.is_some_and(|next| next.lever == Lever::REST);
            let done = past_rad >= 0.0 && (waits_next || as_planned());
            (done, past_rad > OVERRUN_RAD, step.lever.axis())
        };
        if done {
            self.begin(self.at + 1, now, human);
        } else if failed {
            self.recover(seen);
        }
        deflection
    }

    /// Whether a wait is over: when the blades stand as in the plan, or else after as long.
    fn is_time(&self, wait: &Move, now: Ticks) -> bool {
        let judged_s = now.seconds() - self.timing_error_s;
        if wait.watched.is_empty() {
            return judged_s >= (self.began + (wait.ends - wait.begins)).seconds();
        }
        wait.watched.iter().all(|period| {
            (judged_s - wait.ends.seconds()).rem_euclid(period.seconds()) <= TOO_LATE.seconds()
        })
    }

    fn begin(&mut self, at: usize, now: Ticks, human: &mut Human) {
        (self.at, self.began) = (at, now);
        self.timing_error_s = human.timing_error_s();
    }

    fn recover(&mut self, seen: Sight) {
        let place = self.moves.rejoin(seen.situation, self.at);
        self.task = match place.filter(|_| self.retries < MOST_RETRIES) {
            Some((at, time)) => {
                let to_rad = self.moves.frame(time).coast_rad;
                self.offset_rad = seen.angle_rad - to_rad - shortest_turn(seen.angle_rad - to_rad);
                self.at = at;
                self.retries += 1;
                Task::BackingOff(to_rad, seen.situation)
            }
            None => Task::Lost(seen.situation),
        };
    }
}
