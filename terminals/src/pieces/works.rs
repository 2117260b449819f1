//! How a piece takes part in an attempt.

use serde::{Deserialize, Serialize};

use rapier3d::math::Vector;

use crate::world::{LooseBall, World};
use crate::{Edge, Event, Outcome, Ticks};

/// How long a ball takes to sink out of sight.
pub(crate) const SWALLOW_TIME: Ticks = Ticks::from_seconds(0.5);

/// A set of a maze's pieces, by [`Slot::index`](super::Slot).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Set(u64);

impl Set {
    pub(crate) const CAPACITY: usize = u64::BITS as usize;

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// All that are in either.
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    /// Takes out those of `other` that are in, and puts in the rest.
    pub(crate) fn flip(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}

/// The puzzle's timer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    /// In hundredths of a tick, so that a change of rate needs no rounding.
    pub spent: u64,
    pub rate_percent: u32,
}

/// What a piece can see and change in one tick.
pub(crate) struct Moment<'a> {
    /// The piece's own place among the maze's pieces.
    pub index: usize,
    pub world: &'a mut World,
    /// Since the drop, with this tick.
    pub time: Ticks,
    /// The direction of gravity in the panel's frame, of length 1.
    pub down: Vector,
    pub timer: &'a mut Timer,
    pub met: &'a mut Set,
    /// The pieces that have been told in this tick to swap. They come later in the order.
    pub swaps: Set,
    pub outcome: Option<Outcome>,
    pub emit: &'a mut dyn FnMut(Event),
}

impl Moment<'_> {
    pub fn is_met(&self) -> bool {
        self.met.has(self.index)
    }

    pub fn meet(&mut self) {
        self.met.insert(self.index);
    }
}

/// The state of one piece in one attempt.
pub(crate) trait Works: CloneWorks + Send + Sync {
    /// Moves its bodies, before rapier steps.
    fn drive(&mut self, _moment: &mut Moment) {}

    /// If it takes this ball out of play: where the ball sinks, and what is heard if that is not
    /// the ball's usual [`Self::ball_gone`].
    fn swallow(&mut self, _ball: &LooseBall) -> Option<([f32; 2], Option<Event>)> {
        None
    }

    /// What is heard when its own ball leaves play.
    fn ball_gone(&self) -> Option<Event> {
        None
    }

    /// Answers to where the balls have got to, after rapier has stepped.
    fn react(&mut self, moment: &mut Moment);

    /// For [`Stance::amount`](super::Stance).
    fn amount(&self) -> f32 {
        0.0
    }

    /// Whether it is in the other of its two lasting states than the one that it started in.
    fn is_changed(&self) -> bool {
        false
    }

    /// The way that it bars now.
    fn bars(&self) -> Option<Edge> {
        None
    }
}

pub(crate) trait CloneWorks {
    fn clone_works(&self) -> Box<dyn Works>;
}

impl<T: Works + Clone + 'static> CloneWorks for T {
    fn clone_works(&self) -> Box<dyn Works> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Works> {
    fn clone(&self) -> Self {
        (**self).clone_works()
    }
}
