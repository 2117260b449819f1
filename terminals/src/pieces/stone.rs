//! A stone is a harmless second ball. It collides with the others, presses pads, and fills the
//! first pit that it falls into.

use serde::Deserialize;

use super::shape::{Finish::*, Motion, Relief::*, disc, polygon};
use super::{Check, Effects, Figure, Hazard, Moment, Part, Piece, PieceSpec, Slot, Works};
use crate::world::Builder;
use crate::{BALL_RADIUS, BallRole, Cell, Event};

const MAX_STONES: usize = 2;

/// Two balls this near have touched, in ring widths. Rapier may stop them a hair apart.
const TOUCH_DISTANCE: f32 = 2.0 * BALL_RADIUS + 0.01;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoneSpec {
    pub ring: i64,
    pub cell: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stone {
    /// Where it starts.
    pub cell: Cell,
}

impl PieceSpec for StoneSpec {
    type Sound = Stone;

    const ABOUT: &str =
        "A harmless second ball. It presses pads, and fills a hole that it falls into.";

    /// Dark, speckled and angular, where the Maze Ball is bright, plain and round.
    fn icon() -> Vec<Figure> {
        let body = 0.88 * BALL_RADIUS;
        let fleck = |at| {
            Glowing
                .figure(0xd8d6cc, Flat(body + 0.005), polygon(5, 0.055))
                .at(at, 0.0)
        };
        let mut figures = vec![
            Glowing.figure(0xc4c2b8, Flat(0.0), polygon(7, 1.2 * BALL_RADIUS)),
            Matte.figure(0x55585c, Round(body), disc(body)),
        ];
        figures.extend(polygon(3, 0.115).into_iter().map(fleck));
        figures
    }

    fn new(ring: i64, cell: i64) -> Self {
        Self { ring, cell }
    }

    fn check(&self, cell: Option<Cell>, _: &mut Check) -> Option<Stone> {
        Some(Stone { cell: cell? })
    }
}

impl Piece for Stone {
    fn effects(&self) -> Effects {
        Effects {
            ball: Some(BallRole::Weight),
            ..Effects::default()
        }
    }

    fn clash(&self, earlier: &[Hazard]) -> Option<String> {
        let stones = earlier.iter().filter(|old| matches!(old, Hazard::Stone(_)));
        (stones.count() >= MAX_STONES).then(|| format!("a maze has at most {MAX_STONES} stones"))
    }

    fn install(&self, index: usize, _: &[Hazard], world: &mut Builder) -> Box<dyn Works> {
        world.ball(index, BallRole::Weight, self.cell.centre());
        Box::new(*self)
    }

    fn parts(&self, slot: Slot) -> Vec<Part> {
        vec![Part::new(slot, Motion::Rolls, StoneSpec::icon())]
    }
}

impl Works for Stone {
    fn ball_gone(&self) -> Option<Event> {
        Some(Event::StoneGone)
    }

    fn react(&mut self, moment: &mut Moment) {
        let (own, maze_ball) = (moment.world.ball_of(moment.index), &moment.world.ball);
        if own.is_some_and(|own| own.position.distance(maze_ball.position) < TOUCH_DISTANCE) {
            moment.meet();
        }
    }
}
