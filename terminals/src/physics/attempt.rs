//! One try at a maze, from the ball's drop to its escape or loss.

use std::fmt;
use std::sync::Arc;

use super::panel::Panel;
use crate::grid::distance;
use crate::pieces::{self, Moment, SWALLOW_TIME, Set, Timer, Works};
use crate::world::{Builder, World};
use crate::{
    BALL_RADIUS, BallRole, BallStage, BallView, Edge, Event, Lever, Maze, Outcome, Plan, Stance,
    Ticks, WALL_THICKNESS,
};

/// The change of speed in one tick that makes the faintest and the loudest knock, in ring widths
/// a second. Rolling stays below the first.
const KNOCK_JOLT: [f32; 2] = [1.5, 14.0];

/// The hazards that have played a part, by their place in [`Maze::hazards`].
pub(crate) type Met = Set;

/// The lasting state of an attempt: the pieces that are not as they started. A door has been
/// swapped, a weight is nearer to its other end, a pit is filled or the timer is hurried.
pub(crate) type Arrangement = Set;

/// A ball other than the Maze Ball, while it still rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OtherBall {
    /// Its place in [`Maze::hazards`].
    pub hazard: usize,
    pub role: BallRole,
    pub position: [f32; 2],
    pub velocity: [f32; 2],
}

/// A ball that has left play, as it was then.
#[derive(Clone, Copy)]
struct LostBall {
    owner: usize,
    view: BallView,
    time: Ticks,
}

/// A copy goes on exactly as the original would.
#[derive(Clone)]
pub struct Attempt {
    plan: Arc<Plan>,
    /// From here on a ball is wholly outside the outer wall.
    clear_radius: f32,
    pub(crate) world: World,
    pub(super) panel: Panel,
    /// In the order of [`Maze::slots`].
    works: Vec<Box<dyn Works>>,
    /// `None` for a timer that stands still.
    pub limit: Option<Ticks>,
    elapsed: Ticks,
    timer: Timer,
    met: Met,
    lost: Vec<LostBall>,
}

impl fmt::Debug for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attempt({:?} after {:?})", self.ball(), self.elapsed)
    }
}

impl Attempt {
    pub fn new(maze: &Maze) -> Self {
        let mut world = Builder::new(&maze.walls());
        let works = pieces::install(maze.hazards(), &mut world);
        Self {
            plan: Arc::new(maze.plan().clone()),
            clear_radius: maze.radius() + WALL_THICKNESS / 2.0 + BALL_RADIUS,
            world: world.finish(),
            panel: Panel::at(maze.start_angle_rad()),
            works,
            limit: Some(maze.time_limit()),
            elapsed: Ticks::ZERO,
            timer: Timer {
                spent: 0,
                rate_percent: 100,
            },
            met: Met::default(),
            lost: Vec::new(),
        }
    }

    /// One whose timer never runs out.
    pub(crate) fn untimed(maze: &Maze) -> Self {
        Self {
            limit: None,
            ..Self::new(maze)
        }
    }

    pub(crate) fn panel(&self) -> &Panel {
        &self.panel
    }

    /// Advances one tick. Stop at the first outcome.
    pub fn step(&mut self, lever: Lever, mut emit: impl FnMut(Event)) -> Option<Outcome> {
        self.elapsed += Ticks::ONE;
        self.timer.spent += u64::from(self.timer.rate_percent);
        self.panel.turn(lever);
        self.each_piece(&mut emit, |works, moment| works.drive(moment));
        let panel = &self.panel;
        (self.world).step(
            |ball| panel.pull(ball.position, ball.velocity),
            panel.gained_rad_per_s,
        );

        let [faint, loud] = KNOCK_JOLT;
        for (_, ball) in self.world.balls().filter(|(_, ball)| ball.jolt > faint) {
            emit(Event::Knock {
                force: (ball.jolt / loud).min(1.0),
            });
        }
        for nth in (0..self.world.loose.len()).rev() {
            self.judge_loose_ball(nth, &mut emit);
        }
        if self.is_out(self.position()) {
            return Some(Outcome::Solved);
        }
        let out_of_time = self.limit.is_some_and(|limit| self.timer_spent() >= limit);
        // Judged by where the balls ended up, so that a hazard behind a wall is never touched.
        self.each_piece(&mut emit, |works, moment| works.react(moment))
            .or(out_of_time.then_some(Outcome::Timeout))
    }

    /// Advances with the lever kept in one place for `time`, or until an outcome. Events are dropped.
    pub(crate) fn hold(&mut self, lever: Lever, time: Ticks) -> Option<Outcome> {
        (0..time.0).find_map(|_| self.step(lever, |_| {}))
    }

    fn each_piece(
        &mut self,
        emit: &mut dyn FnMut(Event),
        act: impl Fn(&mut dyn Works, &mut Moment),
    ) -> Option<Outcome> {
        let mut moment = Moment {
            index: 0,
            world: &mut self.world,
            time: self.elapsed,
            down: self.panel.down(),
            timer: &mut self.timer,
            met: &mut self.met,
            swaps: Set::default(),
            outcome: None,
            emit,
        };
        for works in &mut self.works {
            act(works.as_mut(), &mut moment);
            moment.index += 1;
        }
        moment.outcome
    }

    fn is_out(&self, position: [f32; 2]) -> bool {
        distance(position, [0.0; 2]) > self.clear_radius
    }

    /// Takes a ball out of play if a piece swallows it or it has left the maze.
    fn judge_loose_ball(&mut self, nth: usize, emit: &mut impl FnMut(Event)) {
        let loose = self.world.loose[nth];
        let mut pieces = self.works.iter_mut().enumerate();
        let (position, event) =
            match pieces.find_map(|(at, works)| Some((at, works.swallow(&loose)?))) {
                Some((at, fate)) => {
                    if self.works[at].is_changed() {
                        self.met = self.met.and(Met::from_iter([at, loose.owner]));
                    }
                    fate
                }
                None if self.is_out(loose.ball.centre()) => (loose.ball.centre(), None),
                None => return,
            };
        self.lost.push(LostBall {
            owner: loose.owner,
            view: BallView {
                position,
                ..loose.ball.view()
            },
            time: self.elapsed,
        });
        self.world.remove_loose(nth);
        if let Some(event) = event.or(self.works[loose.owner].ball_gone()) {
            emit(event);
        }
    }

    pub fn elapsed(&self) -> Ticks {
        self.elapsed
    }

    /// How much of the time limit is gone. On a hurried timer it is more than [`Self::elapsed`].
    pub fn timer_spent(&self) -> Ticks {
        Ticks(u32::try_from(self.timer.spent / 100).unwrap_or(u32::MAX))
    }

    pub fn timer_rate(&self) -> f32 {
        self.timer.rate_percent as f32 / 100.0
    }

    /// Clockwise, with the starting angle.
    pub fn panel_angle_rad(&self) -> f32 {
        self.panel.angle_rad()
    }

    pub fn panel_rad_per_s(&self) -> f32 {
        self.panel.rad_per_s
    }

    pub fn position(&self) -> [f32; 2] {
        self.world.ball.centre()
    }

    /// Against the panel, in ring widths a second.
    pub fn velocity(&self) -> [f32; 2] {
        [self.world.ball.velocity.x, self.world.ball.velocity.y]
    }

    pub fn ball(&self) -> BallView {
        self.world.ball.view()
    }

    /// In the order of the maze's hazards.
    pub fn other_balls(&self) -> impl Iterator<Item = OtherBall> {
        self.world.loose.iter().map(|loose| OtherBall {
            hazard: loose.owner,
            role: loose.role,
            position: loose.ball.centre(),
            velocity: [loose.ball.velocity.x, loose.ball.velocity.y],
        })
    }

    pub fn arrangement(&self) -> Arrangement {
        (0..self.works.len())
            .filter(|&at| self.works[at].is_changed())
            .collect()
    }

    /// Whether a fixed wall stands on an edge, or one of a hazard's doors is barred there or on
    /// its way to that.
    pub fn is_barred(&self, edge: Edge) -> bool {
        self.plan.has_wall(edge) || self.works.iter().any(|works| works.bars() == Some(edge))
    }

    /// The hazards that the Maze Ball has touched, or whose doors it has, and those that any ball
    /// has pressed or filled, with that ball.
    pub fn met(&self) -> Met {
        self.met
    }

    /// In the order of [`Maze::slots`].
    pub fn stances(&self) -> Vec<Stance> {
        let mut stances: Vec<_> = self
            .works
            .iter()
            .map(|works| Stance::at(works.amount()))
            .collect();
        for loose in &self.world.loose {
            stances[loose.owner].ball = Some(loose.ball.view());
        }
        for lost in &self.lost {
            let sunk = (self.elapsed - lost.time).share_of(SWALLOW_TIME);
            stances[lost.owner].ball =
                (sunk < 1.0).then(|| lost.view.halted(BallStage::Swallowed(sunk)));
        }
        stances
    }
}
