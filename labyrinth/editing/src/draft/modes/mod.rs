//! The modes that are not drawn in `rows`, and so have edits of their own.

mod maze_chase;

pub use maze_chase::BoardThing;

use labyrinth_rules::grid::Square;
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::section::SectionSpec;

use super::{PaintError, Sketch, Thing};

pub(super) struct Board {
    pub sketch: fn(&SectionSpec) -> Sketch,
    pub paint: fn(&mut SectionSpec, Square, Thing) -> Result<(), PaintError>,
    /// To so many columns and rows.
    pub resize: fn(&mut SectionSpec, i32, i32),
    /// A board on the walls of a section that has `rows`.
    pub from_rows: fn(&SectionSpec) -> SectionSpec,
    /// A plain section on a board's walls.
    pub to_rows: fn(&SectionSpec) -> SectionSpec,
}

impl Board {
    pub fn for_mode(mode: ModeKind) -> Option<&'static Self> {
        match mode {
            ModeKind::Plain | ModeKind::Chase | ModeKind::Quest | ModeKind::NineKeys => None,
            ModeKind::MazeChase => Some(&maze_chase::BOARD),
        }
    }

    /// By what the file holds, since unfinished work may name another mode.
    pub fn of(spec: &SectionSpec) -> Option<&'static Self> {
        spec.maze_chase.is_some().then_some(&maze_chase::BOARD)
    }
}
