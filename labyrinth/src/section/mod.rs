//! A section: one floor with its mode, standing as a piece of the labyrinth.

mod bot;
mod format;
mod furnish;
mod generate;
mod review;
mod state;
mod stored;
mod view;

pub(crate) use bot::SectionBot;
pub use bot::{BotStyle, Rehearsal, rehearse};
pub use format::{
    HallSpec, Legend, LegendEntry, LegendEntryError, SectionFile, SectionFormat, SectionSpec,
    WriteError,
};
pub use furnish::{Furnishing, PlateDoor, PlateOptions, furnish};
pub use generate::generate;
pub use state::SectionState;
pub use stored::{RestoreError, StoredSection};
pub use view::{BoardView, Light, SectionView};

use std::ops::Deref;
use std::sync::Arc;

use crate::floor::{self, BarrierKind, Fault, Floor, FloorState, Mark, Parts, Setting, Walk};
use crate::grid::{MAX_SIDE, Square};
use crate::modes::{Ground, Mode};

/// A section whose parts fit together: everything stands where such a thing can stand.
/// Its parts are read as its own fields. It may still be impossible to finish.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    floor: Arc<Floor>,
    pub mode: Mode,
}

impl Section {
    /// Checks the parts and the mode, and reports all their faults at once.
    pub(crate) fn new(mut parts: Parts, mode: Mode) -> Result<Self, Vec<Fault>> {
        let (columns, rows) = (parts.grid.columns(), parts.grid.rows());
        // A board limits its number of tiles instead.
        if columns.max(rows) > MAX_SIDE && mode.profile().ground != Ground::Board {
            return Err(vec![Fault::whole(format!(
                "the grid is {columns} x {rows} squares; the limit is {MAX_SIDE} x {MAX_SIDE}"
            ))]);
        }
        // One order for every list, so that equal sections compare equal however they were made.
        parts.landmarks.sort_by_key(|landmark| landmark.square);
        let mut barriers = Vec::new();
        if let Some(plates) = &mut parts.plates {
            plates.plates.sort_by_key(|plate| plate.square);
            barriers.push(BarrierKind::PlateDoor.on(plates.door));
        }
        barriers.extend(mode.rules().barriers(&parts));
        let laid = mode.marks();
        let mut faults = floor::faults_of(&parts, &laid, &barriers);
        faults.extend(mode.rules().faults(&parts));
        if !faults.is_empty() {
            return Err(faults);
        }
        let floor = Arc::new(Floor::new(parts, &laid, barriers));
        Ok(Self { floor, mode })
    }

    pub(crate) fn into_parts(self) -> (Parts, Mode) {
        (Arc::unwrap_or_clone(self.floor).into_parts(), self.mode)
    }

    /// Everything on its squares but plain wall and floor.
    pub fn marks(&self) -> Vec<(Square, Mark)> {
        self.floor.marks(&self.mode.marks())
    }

    /// Where the player begins.
    pub fn start(&self, setting: Setting) -> Square {
        match setting {
            Setting::Alone => self.mode.rules().start_alone(self),
            Setting::Campaign => self.entrance,
        }
    }

    /// The shortest walk from the entrance of the untouched section, pursuers aside.
    pub fn walk_to(&self, to: Square) -> Option<Walk> {
        self.untouched().walk(self.entrance, to)
    }

    /// Its floor before anybody has walked on it, for working out ways.
    pub fn untouched(&self) -> FloorState {
        FloorState::new(Arc::clone(&self.floor), Setting::Campaign, 0)
    }
}

impl Deref for Section {
    type Target = Floor;

    fn deref(&self) -> &Floor {
        &self.floor
    }
}
