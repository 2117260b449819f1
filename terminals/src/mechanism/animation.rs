//! Where every moving part is, worked out from the state and its age.

use std::f32::consts::PI;

use super::*;
use crate::maze::{distance, shortest_turn};
use crate::physics::{Met, down_bearing};
use crate::{BALL_RADIUS, Hazard, HazardKind, TROUGH_OFFSET, bearing_of, polar};

/// The share of [`BallStage::Leaving`] that the ball spends in the trough.
const TROUGH_SHARE: f32 = 0.75;

/// The face of the panel at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Still {
    angle_rad: f32,
    timer_mark: f32,
    ball: Option<BallView>,
    anti_ball: Option<BallView>,
    met: Met,
}

impl Still {
    pub fn of(attempt: &Attempt) -> Self {
        Self {
            angle_rad: attempt.panel_angle_rad(),
            timer_mark: attempt
                .limit
                .map_or(0.0, |limit| attempt.timer_spent().share_of(limit)),
            ball: Some(attempt.ball()),
            anti_ball: attempt.anti_ball(),
            met: attempt.met(),
        }
    }

    /// The panel as it waits to be played.
    pub fn home(maze: &Maze) -> Self {
        Self {
            angle_rad: maze.start_angle_rad(),
            timer_mark: 0.0,
            ball: None,
            anti_ball: maze
                .anti_ball()
                .map(|cell| resting(cell.centre(), BallStage::Rolling)),
            met: Met::default(),
        }
    }
}

fn resting(position: [f32; 2], stage: BallStage) -> BallView {
    BallView {
        position,
        spin_rad: 0.0,
        speed: 0.0,
        stage,
    }
}

fn halted(ball: Option<BallView>, stage: BallStage) -> Option<BallView> {
    ball.map(|ball| BallView {
        speed: 0.0,
        stage,
        ..ball
    })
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
        let face = self.face();
        let hazards = self.maze.hazards().iter().enumerate();
        let switches = hazards.filter(|(_, hazard)| hazard.kind() == HazardKind::Switch);
        let mut view = TerminalView {
            phase: self.phase(),
            lever: self.lever.axis(),
            panel_angle_rad: face.angle_rad,
            tray_depth: self.tray_depth(),
            key_on_tray: self.holds_key(),
            timer_mark: face.timer_mark,
            ball: face.ball,
            anti_ball: face.anti_ball,
            rotor_angles_rad: self.rotor_angles_rad(),
            switches_tripped: switches.map(|(at, _)| face.met.has(at)).collect(),
            gate_open: self.gate_open(),
            ..TerminalView::default()
        };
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

    /// Rotors never stop. While the tray sinks they wind round to where every attempt finds them.
    fn rotor_angles_rad(&self) -> Vec<f32> {
        let angle = |rotor: crate::Rotor| {
            let running = rotor.angle_after(self.rotor_clock);
            if !matches!(self.state, State::Starting) {
                return running;
            }
            let ahead = shortest_turn(rotor.angle_after(self.rotor_clock - self.age + START_TIME));
            (running - ahead * ease(self.age.share_of(START_TIME))).rem_euclid(2.0 * PI)
        };
        self.maze.rotors().map(angle).collect()
    }

    fn face(&self) -> Still {
        let home = Still::home(&self.maze);
        match &self.state {
            State::Starting if self.age > TRAY_TIME => {
                let stage = BallStage::Emerging((self.age - TRAY_TIME).share_of(EMERGE_TIME));
                Still {
                    ball: Some(resting([0.0; 2], stage)),
                    ..home
                }
            }
            State::Rolling(attempt) => Still::of(attempt),
            State::Leaving(still) => {
                let share = self.age.share_of(LEAVE_TIME);
                Still {
                    ball: still
                        .ball
                        .map(|ball| self.in_trough(ball, still.angle_rad, share)),
                    anti_ball: halted(still.anti_ball, BallStage::Swallowed(share)),
                    ..*still
                }
            }
            State::Opening { still, .. } => {
                let share = self.age.share_of(GATE_TIME);
                Still {
                    angle_rad: still.angle_rad
                        + shortest_turn(home.angle_rad - still.angle_rad) * ease(share),
                    ball: None,
                    anti_ball: halted(home.anti_ball, BallStage::Emerging(share)),
                    ..*still
                }
            }
            // The face changes while it is turned away.
            State::Failing { still, cause } if self.spin_turns(*cause) >= 0.5 => Still {
                timer_mark: still.timer_mark,
                ..home
            },
            State::Failing { still, cause } => Still {
                ball: still.ball.map(|ball| self.lost(ball, still.met, *cause)),
                anti_ball: still.anti_ball.map(|ball| BallView { speed: 0.0, ..ball }),
                ..*still
            },
            _ => home,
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

    fn lost(&self, ball: BallView, met: Met, cause: Failure) -> BallView {
        let mut hazards = self.maze.hazards().iter().enumerate();
        let hole = hazards.find(|&(at, hazard)| met.has(at) && matches!(hazard, Hazard::Hole(_)));
        let Some((_, hole)) = hole.filter(|_| cause == Failure::Hole) else {
            return BallView { speed: 0.0, ..ball };
        };
        let sunk = self.age.share_of(SWALLOW_TIME);
        let (centre, drawn_in) = (hole.cell().centre(), (4.0 * sunk).min(1.0));
        let position = [0, 1].map(|axis| mix(ball.position[axis], centre[axis], drawn_in));
        BallView {
            position,
            speed: 0.0,
            stage: BallStage::Swallowed(sunk),
            ..ball
        }
    }
}
