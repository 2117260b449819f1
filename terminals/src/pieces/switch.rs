//! A switch speeds the timer up, once, when the Maze Ball rolls over it.

use std::f32::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::shape::{BEZEL, Finish::*, INK, Motion, Relief::*, arrowhead, rectangle};
use super::{
    Check, Effects, Field, Figure, Hazard, Moment, Part, Piece, PieceSpec, Slot, Value, Works,
};
use crate::grid::distance;
use crate::world::Builder;
use crate::{Cell, Event};

/// A switch trips when the Maze Ball's centre comes this near to its own, in ring widths.
const RADIUS: f32 = 0.33;

const RATE: RangeInclusive<f32> = 1.1..=4.0;

/// The timer never runs faster than this, however many switches trip.
const MAX_RATE_PERCENT: u32 = 800;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwitchSpec {
    pub ring: i64,
    pub cell: i64,
    #[serde(default = "usual_rate")]
    pub rate: f32,
}

fn usual_rate() -> f32 {
    1.5
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switch {
    pub cell: Cell,
    /// The timer's new speed, against its speed so far.
    pub(crate) rate_percent: u32,
}

impl PieceSpec for SwitchSpec {
    type Sound = Switch;

    const ABOUT: &str = "Speeds the timer up when the Maze Ball rolls over it.";

    fn icon() -> Vec<Figure> {
        plate(0xe8b82a, INK, 0.16)
    }

    fn new(ring: i64, cell: i64) -> Self {
        let rate = usual_rate();
        Self { ring, cell, rate }
    }

    fn with(self, switch: &Switch) -> Self {
        let rate = switch.rate_percent as f32 / 100.0;
        Self { rate, ..self }
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Value::Real(&mut self.rate, RATE).named("rate", "Multiplies the timer's speed")]
    }

    fn check(&self, cell: Option<Cell>, check: &mut Check) -> Option<Switch> {
        let rate = check.within("rate", self.rate, RATE)?;
        Some(Switch {
            cell: cell?,
            rate_percent: (rate * 100.0).round() as u32,
        })
    }
}

/// A square with the sign for fast forward.
fn plate(ground: u32, mark: u32, height: f32) -> Vec<Figure> {
    let arrow = Matte.figure(mark, Flat(height + 0.01), arrowhead(0.38, 0.24));
    vec![
        Metal.figure(BEZEL, Raised(0.07), rectangle(0.72, 0.72)),
        Glowing.figure(ground, Raised(height), rectangle(0.58, 0.58)),
        arrow.clone().at([-0.1, 0.0], FRAC_PI_2),
        arrow.at([0.13, 0.0], FRAC_PI_2),
    ]
}

impl Piece for Switch {
    fn effects(&self) -> Effects {
        Effects {
            hurries: true,
            ..Effects::default()
        }
    }

    fn install(&self, _: usize, _: &[Hazard], _: &mut Builder) -> Box<dyn Works> {
        Box::new(Trip {
            centre: self.cell.centre(),
            rate_percent: self.rate_percent,
            tripped: false,
        })
    }

    fn parts(&self, slot: Slot) -> Vec<Part> {
        let centre = self.cell.centre();
        let here = |figures: Vec<Figure>| figures.into_iter().map(|f| f.at(centre, 0.0)).collect();
        vec![
            Part::new(slot, Motion::Before, here(SwitchSpec::icon())),
            Part::new(slot, Motion::After, here(plate(0x8f2418, 0xf4ead2, 0.09))),
        ]
    }
}

#[derive(Clone)]
struct Trip {
    centre: [f32; 2],
    rate_percent: u32,
    tripped: bool,
}

impl Works for Trip {
    fn react(&mut self, moment: &mut Moment) {
        if !self.tripped && distance(moment.world.ball.centre(), self.centre) < RADIUS {
            self.tripped = true;
            moment.meet();
            let rate = &mut moment.timer.rate_percent;
            *rate = (*rate * self.rate_percent / 100).min(MAX_RATE_PERCENT);
            (moment.emit)(Event::SwitchTripped);
        }
    }

    fn amount(&self) -> f32 {
        f32::from(self.tripped)
    }

    fn is_changed(&self) -> bool {
        self.tripped
    }
}
