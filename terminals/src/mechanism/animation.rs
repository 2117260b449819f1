//! Where every moving part is, worked out from the state and its age.

use std::f32::consts::PI;

use super::*;
use crate::grid::{distance, shortest_turn};
use crate::physics::down_bearing;
use crate::{
    BALL_RADIUS, BallStage, BallView, Cell, Hazard, Stance, TROUGH_OFFSET, bearing_of, polar,
};

/// The share of [`BallStage::Leaving`] that the ball spends in the trough.
const TROUGH_SHARE: f32 = 0.75;

/// The face of the panel at one moment.
#[derive(Clone, Debug)]
pub(super) struct Still {
    angle_rad: f32,
    timer_mark: f32,
    ball: Option<BallView>,
    /// In the order of [`Maze::slots`].
    stances: Vec<Stance>,
}

impl Still {
    pub fn of(attempt: &Attempt) -> Self {
        Self {
            angle_rad: attempt.panel_angle_rad(),
            timer_mark: attempt
                .limit
                .map_or(0.0, |limit| attempt.timer_spent().share_of(limit)),
            ball: Some(attempt.ball()),
            stances: attempt.stances(),
        }
    }

    /// The panel as it waits to be played.
    pub fn home(maze: &Maze) -> Self {
        Self {
            angle_rad: maze.start_angle_rad(),
            timer_mark: 0.0,
            ball: None,
            stances: maze.starting_stances(),
        }
    }

    /// Stops the balls other than the Maze Ball, each at the stage that `stage` makes of its own.
    fn halt_other_balls(&mut self, stage: impl Fn(BallStage) -> BallStage) {
        for ball in self
            .stances
            .iter_mut()
            .filter_map(|stance| stance.ball.as_mut())
        {
            *ball = ball.halted(stage(ball.stage));
        }
    }
}

/// Starts and stops gently.
fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

impl Terminal {
    pub fn phase(&self) -> Phase {
        match &self.state {
            State::Idle { .. } => Phase::Idle,
            State::Starting => Phase::Starting,
            State::Rolling(_) => Phase::Rolling,
            State::Leaving(_) => Phase::Leaving,
            State::Opening { .. } => Phase::Opening,
            State::AwaitingLook => Phase::AwaitingLook,
            State::Clue(clue) if clue.over => Phase::Closing,
            State::Clue(clue) if clue.held => Phase::Held,
            State::Clue(clue) if clue.swivel < SWIVEL_TIME => Phase::Revealing,
            State::Clue(_) => Phase::Showing,
            State::Failing { .. } => Phase::Failing,
            State::Returning => Phase::Returning,
        }
    }

    pub fn view(&self) -> TerminalView {
        let mut face = self.face();
        for (hazard, stance) in self.maze.hazards().iter().zip(&mut face.stances) {
            stance.amount = self.free_turn_rad(hazard).unwrap_or(stance.amount);
        }
        let mut view = TerminalView {
            phase: self.phase(),
            lever: self.lever.axis(),
            panel_angle_rad: face.angle_rad,
            tray_depth: self.tray_depth(),
            key_on_tray: self.holds_key(),
            timer_mark: face.timer_mark,
            ball: face.ball,
            gate_open: self.gate_open(),
            ..TerminalView::default()
        };
        view.set_stances(&self.maze, face.stances);
        match &self.state {
            State::Rolling(attempt) if attempt.limit.is_some() => {
                view.timer_rate = attempt.timer_rate()
            }
            State::AwaitingLook => view.timer_mark = 1.0,
            State::Clue(clue) => {
                let time = self.clue_time().filter(|_| !clue.over);
                let runs = time.is_some() && !clue.held && clue.faces_player();
                let left = time.map_or(1.0, |time| 1.0 - clue.seen.share_of(time));
                view.timer_mark = if clue.over { 0.0 } else { left };
                view.timer_rate = if runs { 1.0 } else { 0.0 };
                view.swivel_turns = 0.5 * ease(clue.swivel.share_of(SWIVEL_TIME));
                view.back = if clue.swivel > Ticks::ZERO {
                    Back::Clue
                } else {
                    Back::Blank
                };
                view.held = clue.held;
            }
            State::Failing { cause, .. } => view.swivel_turns = self.spin_turns(*cause),
            _ => {}
        }
        view
    }

    fn spin_turns(&self, cause: Failure) -> f32 {
        ease((self.age - pause_after(cause)).share_of(SPIN_TIME))
    }

    fn tray_depth(&self) -> f32 {
        let travel = ease(self.age.share_of(TRAY_TIME));
        match self.state {
            State::Idle { .. } | State::AwaitingLook | State::Clue(_) => 0.0,
            State::Starting => travel,
            State::Rolling(_) | State::Leaving(_) | State::Failing { .. } => 1.0,
            State::Opening { .. } | State::Returning => 1.0 - travel,
        }
    }

    /// A piece that turns by itself never stops. While the tray sinks it winds round to where
    /// every attempt finds it.
    fn free_turn_rad(&self, hazard: &Hazard) -> Option<f32> {
        let running = hazard.turn_after(self.free_clock)?;
        if !matches!(self.state, State::Starting) {
            return Some(running);
        }
        let ahead = shortest_turn(hazard.turn_after(self.free_clock - self.age + START_TIME)?);
        Some((running - ahead * ease(self.age.share_of(START_TIME))).rem_euclid(2.0 * PI))
    }

    fn face(&self) -> Still {
        let home = || Still::home(&self.maze);
        match &self.state {
            State::Starting if self.age > TRAY_TIME => {
                let stage = BallStage::Emerging((self.age - TRAY_TIME).share_of(EMERGE_TIME));
                Still {
                    ball: Some(BallView::resting([0.0; 2], stage)),
                    ..home()
                }
            }
            State::Rolling(attempt) => Still::of(attempt),
            State::Leaving(still) => {
                let (mut face, share) = (still.clone(), self.age.share_of(LEAVE_TIME));
                face.ball = still
                    .ball
                    .map(|ball| self.in_trough(ball, still.angle_rad, share));
                face.halt_other_balls(|_| BallStage::Swallowed(share));
                face
            }
            State::Opening { still, .. } => {
                let (mut face, share) = (home(), self.age.share_of(GATE_TIME));
                face.angle_rad =
                    still.angle_rad + shortest_turn(face.angle_rad - still.angle_rad) * ease(share);
                face.timer_mark = still.timer_mark;
                face.halt_other_balls(|_| BallStage::Emerging(share));
                for (stance, left) in face.stances.iter_mut().zip(&still.stances) {
                    stance.amount = mix(left.amount, stance.amount, share);
                }
                face
            }
            // The face changes while it is turned away.
            State::Failing { still, cause } if self.spin_turns(*cause) >= 0.5 => Still {
                timer_mark: still.timer_mark,
                ..home()
            },
            State::Failing { still, cause } => {
                let mut face = still.clone();
                face.ball = still.ball.map(|ball| self.lost(ball, *cause));
                face.halt_other_balls(|stage| stage);
                face
            }
            State::Idle { .. }
            | State::Starting
            | State::AwaitingLook
            | State::Clue(_)
            | State::Returning => home(),
        }
    }

    fn in_trough(&self, ball: BallView, angle_rad: f32, share: f32) -> BallView {
        let from_rad = bearing_of(ball.position);
        let way_rad = shortest_turn(down_bearing(angle_rad) - from_rad);
        let rolled = (share / TROUGH_SHARE).min(1.0);
        let trough = self.maze.radius() + TROUGH_OFFSET;
        let radius = mix(
            distance(ball.position, [0.0; 2]),
            trough,
            (8.0 * rolled).min(1.0),
        );
        let top_speed = 1.5 * way_rad.abs() * trough / (TROUGH_SHARE * LEAVE_TIME.seconds());
        BallView {
            position: polar(radius, from_rad + way_rad * ease(rolled)),
            spin_rad: ball.spin_rad - way_rad * ease(rolled) * trough / BALL_RADIUS,
            speed: top_speed * 4.0 * rolled * (1.0 - rolled),
            stage: BallStage::Leaving(share),
        }
    }

    /// A ball that was swallowed is drawn to the middle of its cell, and sinks there.
    fn lost(&self, ball: BallView, cause: Failure) -> BallView {
        let cell = Cell::containing(ball.position, self.maze.rings());
        let Some(cell) = cell.filter(|_| cause.swallows()) else {
            return ball.halted(ball.stage);
        };
        let sunk = self.age.share_of(SWALLOW_TIME);
        let (centre, drawn_in) = (cell.centre(), (4.0 * sunk).min(1.0));
        let position = [0, 1].map(|axis| mix(ball.position[axis], centre[axis], drawn_in));
        BallView {
            position,
            speed: 0.0,
            stage: BallStage::Swallowed(sunk),
            ..ball
        }
    }
}
