//! The anti-ball is a second ball, whose touch resets the terminal.

use serde::Deserialize;

use super::shape::{Finish::*, INK, Motion, Relief::*, disc, star};
use super::{Check, Effects, Figure, Hazard, Moment, Part, Piece, PieceSpec, Slot, Works};
use crate::world::Builder;
use crate::{BALL_RADIUS, BallRole, Cell, Event, Outcome};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AntiBallSpec {
    pub ring: i64,
    pub cell: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AntiBall {
    /// Where it starts.
    pub cell: Cell,
}

impl PieceSpec for AntiBallSpec {
    type Sound = AntiBall;

    const ABOUT: &str = "A second ball, which must not touch the Maze Ball.";

    /// A burr, so that it differs from the Maze Ball by outline as well as colour.
    fn icon() -> Vec<Figure> {
        let core = 0.66 * BALL_RADIUS;
        vec![
            Glowing.figure(
                0xffe0d0,
                Flat(0.0),
                star(6, 1.7 * BALL_RADIUS, 0.95 * BALL_RADIUS),
            ),
            Glowing.figure(
                0xff4a26,
                Raised(0.04),
                star(6, 1.25 * BALL_RADIUS, 0.75 * BALL_RADIUS),
            ),
            Matte.figure(INK, Round(core), disc(core)),
        ]
    }

    fn new(ring: i64, cell: i64) -> Self {
        Self { ring, cell }
    }

    fn check(&self, cell: Option<Cell>, _: &mut Check) -> Option<AntiBall> {
        Some(AntiBall { cell: cell? })
    }
}

impl Piece for AntiBall {
    fn effects(&self) -> Effects {
        Effects {
            ball: Some(BallRole::Deadly),
            ..Effects::default()
        }
    }

    fn clash(&self, earlier: &[Hazard]) -> Option<String> {
        let second = earlier.iter().any(|old| matches!(old, Hazard::AntiBall(_)));
        second.then(|| "a maze has at most one anti-ball".into())
    }

    fn install(&self, index: usize, _: &[Hazard], world: &mut Builder) -> Box<dyn Works> {
        world.ball(index, BallRole::Deadly, self.cell.centre());
        Box::new(*self)
    }

    fn parts(&self, slot: Slot) -> Vec<Part> {
        vec![Part::new(slot, Motion::Rolls, AntiBallSpec::icon())]
    }
}

impl Works for AntiBall {
    fn ball_gone(&self) -> Option<Event> {
        Some(Event::AntiBallGone)
    }

    fn react(&mut self, moment: &mut Moment) {
        let (own, maze_ball) = (moment.world.ball_of(moment.index), &moment.world.ball);
        if own.is_some_and(|own| own.position.distance(maze_ball.position) < 2.0 * BALL_RADIUS) {
            moment.meet();
            moment.outcome = Some(Outcome::AntiBall);
        }
    }
}
