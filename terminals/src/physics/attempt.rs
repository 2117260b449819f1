//! One try at a maze, from the ball's drop to its escape or loss.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::panel::Panel;
use super::world::{Ball, World};
use crate::maze::distance;
use crate::{
    BALL_RADIUS, BallStage, BallView, Event, Failure, HOLE_RADIUS, Hazard, Lever, Maze,
    SWITCH_RADIUS, Ticks, WALL_THICKNESS,
};

/// The timer never runs faster than this, however many switches trip.
const MAX_RATE_PERCENT: u32 = 800;

/// The change of speed in one tick that makes the faintest and the loudest knock, in ring widths
/// a second. Rolling stays below the first.
const KNOCK_JOLT: [f32; 2] = [1.5, 14.0];

/// How long a ball takes to sink into a hole.
pub(crate) const SWALLOW_TIME: Ticks = Ticks::from_seconds(0.5);

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Solved,
    Timeout,
    Hole,
    AntiBall,
}

impl Outcome {
    pub(crate) fn failure(self) -> Option<Failure> {
        match self {
            Self::Solved => None,
            Self::Timeout => Some(Failure::Timeout),
            Self::Hole => Some(Failure::Hole),
            Self::AntiBall => Some(Failure::AntiBall),
        }
    }
}

/// A set of a maze's hazards, by their place in [`Maze::hazards`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Met(u32);

impl Met {
    pub fn has(self, hazard: usize) -> bool {
        self.0 >> hazard & 1 == 1
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What all copies of an attempt share.
struct Course {
    /// Each hazard with the middle of its cell.
    hazards: Vec<(Hazard, [f32; 2])>,
    /// From here on the ball is wholly outside the outer wall.
    clear_radius: f32,
}

/// A copy goes on exactly as the original would.
#[derive(Clone)]
pub(crate) struct Attempt {
    course: Arc<Course>,
    pub(super) world: World,
    pub(super) panel: Panel,
    /// `None` for a timer that stands still.
    pub limit: Option<Ticks>,
    elapsed: Ticks,
    /// In hundredths of a tick, so that switches need no rounding.
    timer_spent: u64,
    rate_percent: u32,
    met: Met,
    /// The anti-ball as it was lost, and when.
    lost_anti_ball: Option<(BallView, Ticks)>,
}

impl fmt::Debug for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attempt({:?} after {:?})", self.ball(), self.elapsed)
    }
}

impl Attempt {
    pub fn new(maze: &Maze) -> Self {
        let hazards = maze
            .hazards()
            .iter()
            .map(|&hazard| (hazard, hazard.cell().centre()));
        let clear_radius = maze.radius() + WALL_THICKNESS / 2.0 + BALL_RADIUS;
        Self {
            course: Arc::new(Course {
                hazards: hazards.collect(),
                clear_radius,
            }),
            world: World::new(maze),
            panel: Panel::at(maze.start_angle_rad()),
            limit: Some(maze.time_limit()),
            elapsed: Ticks::ZERO,
            timer_spent: 0,
            rate_percent: 100,
            met: Met::default(),
            lost_anti_ball: None,
        }
    }

    /// Advances one tick. Stop at the first outcome.
    pub fn step(&mut self, lever: Lever, mut emit: impl FnMut(Event)) -> Option<Outcome> {
        self.elapsed += Ticks::ONE;
        self.timer_spent += u64::from(self.rate_percent);
        self.panel.turn(lever);
        let rotors = self
            .course
            .hazards
            .iter()
            .filter_map(|(hazard, _)| hazard.rotor());
        for (nth, rotor) in rotors.enumerate() {
            self.world.turn_rotor(nth, rotor.angle_after(self.elapsed));
        }
        self.world.step(&self.panel);

        let [faint, loud] = KNOCK_JOLT;
        for ball in [Some(self.world.ball), self.world.anti_ball]
            .into_iter()
            .flatten()
        {
            if ball.jolt > faint {
                emit(Event::Knock {
                    force: (ball.jolt / loud).min(1.0),
                });
            }
        }
        self.judge_anti_ball(&mut emit);
        if self.is_out(self.position()) {
            return Some(Outcome::Solved);
        }
        let out_of_time = self.limit.is_some_and(|limit| self.timer_spent() >= limit);
        self.meet_hazards(&mut emit)
            .or(out_of_time.then_some(Outcome::Timeout))
    }

    fn is_out(&self, position: [f32; 2]) -> bool {
        distance(position, [0.0; 2]) > self.course.clear_radius
    }

    /// Judged by where the ball ended up, so that a hazard behind a wall is never touched.
    fn meet_hazards(&mut self, emit: &mut impl FnMut(Event)) -> Option<Outcome> {
        let position = self.position();
        let mut rotors = 0..;
        let mut outcome = None;
        for (at, &(hazard, centre)) in self.course.hazards.iter().enumerate() {
            let new = !self.met.has(at);
            let meets = match hazard {
                Hazard::Hole(_) => distance(position, centre) < HOLE_RADIUS,
                Hazard::Switch { .. } => new && distance(position, centre) < SWITCH_RADIUS,
                Hazard::Rotor(_) => rotors
                    .next()
                    .is_some_and(|nth| new && self.world.rotor_pushed(nth)),
                Hazard::AntiBall(_) => self.world.anti_ball.is_some_and(|other| {
                    other.position.distance(self.world.ball.position) < 2.0 * BALL_RADIUS
                }),
            };
            if !meets {
                continue;
            }
            self.met = self.met.and(Met(1 << at));
            match hazard {
                Hazard::Hole(_) => outcome = Some(Outcome::Hole),
                Hazard::AntiBall(_) => outcome = Some(Outcome::AntiBall),
                Hazard::Switch { rate_percent, .. } => {
                    self.rate_percent =
                        (self.rate_percent * rate_percent / 100).min(MAX_RATE_PERCENT);
                    emit(Event::SwitchTripped);
                }
                Hazard::Rotor(_) => {}
            }
        }
        outcome
    }

    fn judge_anti_ball(&mut self, emit: &mut impl FnMut(Event)) {
        let Some(ball) = self.world.anti_ball else {
            return;
        };
        let position = [ball.position.x, ball.position.y];
        let swallows = |&(hazard, centre): &(Hazard, [f32; 2])| {
            matches!(hazard, Hazard::Hole(_)) && distance(position, centre) < HOLE_RADIUS
        };
        let hole = self.course.hazards.iter().find(|hazard| swallows(hazard));
        if hole.is_some() || self.is_out(position) {
            let position = hole.map_or(position, |&(_, centre)| centre);
            self.lost_anti_ball = Some((
                BallView {
                    position,
                    speed: 0.0,
                    ..view_of(ball)
                },
                self.elapsed,
            ));
            self.world.remove_anti_ball();
            emit(Event::AntiBallGone);
        }
    }

    pub fn elapsed(&self) -> Ticks {
        self.elapsed
    }

    /// How much of the time limit is gone. After a switch it is more than [`Self::elapsed`].
    pub fn timer_spent(&self) -> Ticks {
        Ticks(u32::try_from(self.timer_spent / 100).unwrap_or(u32::MAX))
    }

    pub fn timer_rate(&self) -> f32 {
        self.rate_percent as f32 / 100.0
    }

    /// Clockwise, with the starting angle.
    pub fn panel_angle_rad(&self) -> f32 {
        self.panel.angle_rad()
    }

    pub fn panel_rad_per_s(&self) -> f32 {
        self.panel.rad_per_s
    }

    pub fn position(&self) -> [f32; 2] {
        [self.world.ball.position.x, self.world.ball.position.y]
    }

    pub fn ball(&self) -> BallView {
        view_of(self.world.ball)
    }

    pub fn anti_ball(&self) -> Option<BallView> {
        self.world.anti_ball.map(view_of).or_else(|| {
            let (ball, lost_at) = self.lost_anti_ball?;
            let sunk = (self.elapsed - lost_at).share_of(SWALLOW_TIME);
            (sunk < 1.0).then_some(BallView {
                stage: BallStage::Swallowed(sunk),
                ..ball
            })
        })
    }

    /// The hazards that the Maze Ball has touched.
    pub fn met(&self) -> Met {
        self.met
    }
}

fn view_of(ball: Ball) -> BallView {
    BallView {
        position: [ball.position.x, ball.position.y],
        spin_rad: ball.spin_rad,
        speed: ball.velocity.length(),
        stage: BallStage::Rolling,
    }
}
