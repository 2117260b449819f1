//! A hole swallows any ball that rolls over it. Losing the Maze Ball resets the terminal, and a
//! harmless ball fills the hole for good.

use serde::Deserialize;

use super::shape::{Finish::*, Motion, Relief::Flat, disc, polygon, star};
use super::{
    Check, Effects, Figure, Hazard, Moment, Part, Piece, PieceSpec, SWALLOW_TIME, Slot, Works,
};
use crate::grid::distance;
use crate::world::{Builder, LooseBall};
use crate::{BallRole, Cell, Event, Outcome, Ticks};

/// A hole swallows a ball whose centre comes this near to its own, in ring widths.
pub(crate) const HOLE_RADIUS: f32 = 0.33;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoleSpec {
    pub ring: i64,
    pub cell: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hole {
    pub cell: Cell,
}

impl PieceSpec for HoleSpec {
    type Sound = Hole;

    const ABOUT: &str = "Swallows a ball that rolls over it.";

    fn icon() -> Vec<Figure> {
        vec![
            Glowing.figure(
                0xff8c64,
                Flat(0.03),
                star(10, HOLE_RADIUS + 0.16, HOLE_RADIUS + 0.06),
            ),
            Matte.figure(0x000000, Flat(0.04), disc(HOLE_RADIUS)),
        ]
    }

    fn new(ring: i64, cell: i64) -> Self {
        Self { ring, cell }
    }

    fn check(&self, cell: Option<Cell>, _: &mut Check) -> Option<Hole> {
        Some(Hole { cell: cell? })
    }
}

impl Piece for Hole {
    fn effects(&self) -> Effects {
        Effects {
            swallows: true,
            ..Effects::default()
        }
    }

    fn install(&self, _: usize, _: &[Hazard], _: &mut Builder) -> Box<dyn Works> {
        Box::new(Pit {
            centre: self.cell.centre(),
            filled_for: None,
        })
    }

    fn parts(&self, slot: Slot) -> Vec<Part> {
        let centre = self.cell.centre();
        let here = |figures: Vec<Figure>| figures.into_iter().map(|f| f.at(centre, 0.0)).collect();
        // Wide enough to cover the warning rim.
        let plug = vec![
            Matte.figure(0x5d6264, Flat(0.05), disc(HOLE_RADIUS + 0.165)),
            Matte.figure(0x9a9a92, Flat(0.06), polygon(7, HOLE_RADIUS)),
        ];
        vec![
            Part::new(slot, Motion::Fixed, here(HoleSpec::icon())),
            Part::new(slot, Motion::Grows(centre), here(plug)),
        ]
    }
}

#[derive(Clone)]
struct Pit {
    centre: [f32; 2],
    filled_for: Option<Ticks>,
}

impl Pit {
    fn takes(&self, position: [f32; 2]) -> bool {
        self.filled_for.is_none() && distance(position, self.centre) < HOLE_RADIUS
    }
}

impl Works for Pit {
    fn swallow(&mut self, loose: &LooseBall) -> Option<([f32; 2], Option<Event>)> {
        if !self.takes(loose.ball.centre()) {
            return None;
        }
        let fills = loose.role == BallRole::Weight;
        self.filled_for = fills.then_some(Ticks::ZERO);
        Some((self.centre, fills.then_some(Event::StoneLodged)))
    }

    fn react(&mut self, moment: &mut Moment) {
        if let Some(time) = &mut self.filled_for {
            *time += Ticks::ONE;
        } else if self.takes(moment.world.ball.centre()) {
            moment.meet();
            moment.outcome = Some(Outcome::Hole);
        }
    }

    fn amount(&self) -> f32 {
        self.filled_for
            .map_or(0.0, |time| time.share_of(SWALLOW_TIME))
    }

    fn is_changed(&self) -> bool {
        self.filled_for.is_some()
    }
}
