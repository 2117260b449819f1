//! A section: one grid maze with its mode, standing as a piece of the labyrinth's floor.

mod bot;
mod faults;
mod format;
mod furnish;
mod generate;
mod hall;
mod parts;
mod plates;
mod query;
mod review;
mod seen;
mod state;
mod stored;
mod tally;
mod view;
mod walk;

pub(crate) use bot::SectionBot;
pub use bot::{BotStyle, Goal, Rehearsal, rehearse};
pub use faults::Fault;
pub use format::{
    HallSpec, Legend, LegendEntry, LegendEntryError, Mark, SectionFile, SectionFormat, SectionSpec,
    WriteError,
};
pub use furnish::{Furnishing, PlateDoor, PlateOptions, furnish};
pub use generate::{Difficulty, GenerateError, ModeOptions, SectionOptions, generate};
pub use hall::MazeChaseOptions;
pub use parts::{Barrier, BarrierKind, Chute, Landmark, LandmarkKind, Plate, Plates, SectionParts};
pub use review::Review;
pub use seen::Seen;
pub use state::SectionState;
pub(crate) use state::{Fading, Visit};
pub use stored::{RestoreError, StoredSection};
pub use tally::Tally;
pub use view::{
    BallKeyIs, Light, PursuerKind, PursuerView, SectionEvent, SectionInput, SectionPress,
    SectionStatus, SectionView, Setting,
};
pub use walk::Walk;

use std::ops::Deref;

pub(crate) use labyrinth_terminals::TICKS_PER_SECOND;

use crate::grid::Square;
use crate::modes::{Cave, Mode};

/// The player's walking speed. The pursuers' speeds are set against it.
pub const WALK_SQUARES_PER_S: f32 = 2.5;

/// The player's running speed.
pub(crate) const RUN_SQUARES_PER_S: f32 = 4.0;

/// A section whose parts fit together: everything stands where such a thing can stand.
/// Its parts are read as its own fields. It may still be impossible to finish.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    parts: SectionParts,
    barriers: Vec<Barrier>,
    /// Per square, its barrier's place in that list. Every search asks this of every square.
    /// Empty if there are no barriers.
    barrier_index: Vec<Option<u8>>,
}

impl Section {
    /// Checks the parts, and reports all their faults at once.
    pub(crate) fn new(mut parts: SectionParts) -> Result<Self, Vec<Fault>> {
        // One order for every list, so that equal sections compare equal however they were made.
        parts.landmarks.sort_by_key(|landmark| landmark.square);
        if let Some(plates) = &mut parts.plates {
            plates.plates.sort_by_key(|plate| plate.square);
        }
        parts.mode.sort();
        let plate_door = parts.plates.iter().map(|plates| Barrier {
            kind: BarrierKind::PlateDoor,
            square: plates.door,
        });
        let barriers: Vec<_> = plate_door
            .chain(parts.mode.barriers(parts.entrance, parts.exit))
            .collect();
        let faults = faults::of(&parts, &barriers);
        if !faults.is_empty() {
            return Err(faults);
        }
        let mut barrier_index = Vec::new();
        for (barrier, index) in barriers.iter().zip(0..=u8::MAX) {
            barrier_index.resize(parts.grid.area(), None);
            if let Some(square) = parts.grid.index(barrier.square) {
                barrier_index[square] = Some(index);
            }
        }
        Ok(Self {
            parts,
            barriers,
            barrier_index,
        })
    }

    pub(crate) fn into_parts(self) -> SectionParts {
        self.parts
    }

    /// Every door and seal. Views refer to them by place in this list.
    pub fn barriers(&self) -> &[Barrier] {
        &self.barriers
    }

    /// The place in [`Section::barriers`] of the barrier on a square.
    pub fn barrier_at(&self, square: Square) -> Option<usize> {
        self.barrier_index
            .get(self.grid.index(square)?)?
            .map(usize::from)
    }

    /// The shortest route from entrance to exit, doors ignored.
    pub fn route(&self) -> Option<Vec<Square>> {
        self.grid.route(self.entrance, self.exit)
    }

    /// Where the player begins: at the entrance, except that a lone cave starts before its door.
    pub fn start(&self, setting: Setting) -> Square {
        match (&self.mode, setting) {
            (Mode::NineKeys(cave), Setting::Alone) => Cave::start_before(cave.door, self),
            (Mode::MazeChase(definition), Setting::Alone) => definition.start(),
            _ => self.entrance,
        }
    }
}

impl Deref for Section {
    type Target = SectionParts;

    fn deref(&self) -> &SectionParts {
        &self.parts
    }
}
