//! The checks that a section's parts fit together.

use std::collections::BTreeSet;
use std::fmt;

use super::{Barrier, Mark, Parts, Plates};
use crate::grid::Square;

/// The longest plate order: more than anyone can carry from a clue.
const MAX_ORDER: usize = 12;

/// Something wrong with a section, and the square to blame if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub square: Option<Square>,
    pub message: String,
}

impl Fault {
    pub(crate) fn at(square: Square, message: impl Into<String>) -> Self {
        Self {
            square: Some(square),
            message: message.into(),
        }
    }

    pub(crate) fn whole(message: impl Into<String>) -> Self {
        Self {
            square: None,
            message: message.into(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// What was found by trying to prove that a section is fair.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    pub errors: Vec<Fault>,
    pub warnings: Vec<Fault>,
    /// What was shown to hold, a line each.
    pub notes: Vec<String>,
}

/// The faults that any mode can have.
pub(crate) fn faults_of(
    parts: &Parts,
    laid: &[(Square, Mark)],
    barriers: &[Barrier],
) -> Vec<Fault> {
    let grid = &parts.grid;
    let (columns, rows) = (grid.columns(), grid.rows());
    let mut faults = Vec::new();
    let mut fault = |square: Square, message: String| faults.push(Fault::at(square, message));
    for (square, mark) in parts.things(laid) {
        let name = mark.noun();
        if !grid.contains(square) {
            let message = format!("{name} at {square} is outside the {columns} x {rows} grid");
            fault(square, message);
        } else if grid.is_wall(square) {
            fault(square, format!("{name} at {square} is in a wall"));
        }
    }
    if let Some(chute) = parts
        .chute
        .filter(|chute| grid.is_open(chute.square.step(chute.wall)))
    {
        let square = chute.square;
        let message = format!("the chute at {square} points at floor; its mouth needs a wall");
        fault(square, message);
    }
    for landmark in &parts.landmarks {
        let (kind, square) = (landmark.kind, landmark.square);
        if !grid.contains(square) || grid.is_open(square) {
            fault(
                square,
                format!("the {kind} at {square} must stand in a wall"),
            );
        } else if grid.is_wall(landmark.seen_from()) {
            let message = format!("the {kind} at {square} faces a wall, so nobody can see it");
            fault(square, message);
        }
    }
    let mut barred = BTreeSet::new();
    for Barrier { square, .. } in barriers {
        if !barred.insert(square) {
            fault(*square, format!("two doors stand at {square}"));
        }
    }
    if let Some(plates) = &parts.plates {
        plate_faults(plates, &mut faults);
    }
    faults
}

fn plate_faults(plates: &Plates, faults: &mut Vec<Fault>) {
    let (mut symbols, mut squares) = (BTreeSet::new(), BTreeSet::new());
    for plate in &plates.plates {
        if !symbols.insert(plate.symbol) {
            let message = format!(
                "a second plate shows the {}; each needs its own symbol",
                plate.symbol
            );
            faults.push(Fault::at(plate.square, message));
        }
        if !squares.insert(plate.square) {
            faults.push(Fault::at(
                plate.square,
                format!("two plates lie at {}", plate.square),
            ));
        }
    }
    if !(1..=MAX_ORDER).contains(&plates.order.len()) {
        let message = format!("the plate door needs a plate_order of 1 to {MAX_ORDER} symbols");
        faults.push(Fault::at(plates.door, message));
    }
    for symbol in plates
        .order
        .iter()
        .copied()
        .collect::<BTreeSet<_>>()
        .difference(&symbols)
    {
        let message = format!("the plate door's order names the {symbol}, but no plate shows it");
        faults.push(Fault::at(plates.door, message));
    }
}
