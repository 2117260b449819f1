//! What all modes share: the things on a grid, walking among them, doors, plates and pursuit.
//!
//! Nothing here knows which mode is being played. A mode lays [`Mark`]s and [`Barrier`]s on a
//! [`Floor`], and makes its tick out of the steps that [`FloorState`] offers.

mod doors;
mod event;
mod faults;
mod input;
mod mark;
mod parts;
mod plates;
mod pursuer;
mod seen;
mod state;
mod taken;
mod tally;
mod walk;

pub(crate) use doors::{BARRIER_TICKS, BarrierState};
pub use event::{FloorEvent, GuideAnswer};
pub(crate) use faults::faults_of;
pub use faults::{Fault, Review};
pub use input::{BallKeyIs, Goal, Pace, SectionInput, SectionPress, Setting};
pub use mark::{Item, Mark};
pub use parts::{Barrier, BarrierKind, Chute, Landmark, LandmarkKind, Parts, Plate, Plates};
pub(crate) use pursuer::Pursuer;
pub use pursuer::{PursuerKind, PursuerView};
pub use seen::Seen;
pub(crate) use state::{Fading, LIGHT_TICKS};
pub use state::{FloorState, SectionStatus};
pub use taken::Taken;
pub use tally::Tally;
pub use walk::Walk;

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::grid::Square;

/// The player's walking speed. The pursuers' speeds are set against it.
pub const WALK_SQUARES_PER_S: f32 = 2.5;

/// The player's running speed.
pub(crate) const RUN_SQUARES_PER_S: f32 = 4.0;

/// Parts that have been checked, with what their mode lays on them.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    parts: Parts,
    /// The boxes and keys, each with its bit in the set of things that the player holds.
    finds: BTreeMap<Square, (Mark, u16)>,
    barriers: Vec<Barrier>,
    /// Per square, its barrier's place in that list. Every search asks this of every square.
    /// Empty if there are no barriers.
    barrier_index: Vec<Option<u8>>,
}

impl Floor {
    /// Needs parts, marks and barriers in which no fault was found.
    pub(crate) fn new(parts: Parts, laid: &[(Square, Mark)], barriers: Vec<Barrier>) -> Self {
        let finds = laid
            .iter()
            .enumerate()
            .filter_map(|(index, &(square, mark))| {
                let bit = match mark {
                    Mark::Box(item) => item.bit(),
                    Mark::Key | Mark::GuardedKey => 1 << index,
                    _ => return None,
                };
                Some((square, (mark, bit)))
            });
        let mut barrier_index = Vec::new();
        for (barrier, index) in barriers.iter().zip(0..=u8::MAX) {
            barrier_index.resize(parts.grid.area(), None);
            if let Some(square) = parts.grid.index(barrier.square) {
                barrier_index[square] = Some(index);
            }
        }
        Self {
            finds: finds.collect(),
            parts,
            barriers,
            barrier_index,
        }
    }

    pub(crate) fn into_parts(self) -> Parts {
        self.parts
    }

    /// Every door and seal. Views refer to them by place in this list.
    pub fn barriers(&self) -> &[Barrier] {
        &self.barriers
    }

    /// The barriers that are shut at the start, which is all but seals.
    pub fn doors(&self) -> impl Iterator<Item = Barrier> {
        (self.barriers.iter().copied()).filter(|barrier| barrier.kind != BarrierKind::Seal)
    }

    /// The place in [`Floor::barriers`] of the barrier on a square.
    pub fn barrier_at(&self, square: Square) -> Option<usize> {
        self.barrier_index
            .get(self.grid.index(square)?)?
            .map(usize::from)
    }

    /// Whether the player picks something up on this square.
    pub(crate) fn has_pickup(&self, square: Square) -> bool {
        self.collectibles.contains(&square) || self.finds.contains_key(&square)
    }

    /// What a player has to do, in order: in a campaign fetch the Ball Key, then finish.
    pub(crate) fn errands(&self, setting: Setting) -> Vec<Goal> {
        let chute = self.chute.filter(|_| setting == Setting::Campaign);
        let fetch = chute.map(|chute| Goal::Square(chute.square));
        fetch.into_iter().chain([Goal::Finish]).collect()
    }
}

impl Deref for Floor {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.parts
    }
}
