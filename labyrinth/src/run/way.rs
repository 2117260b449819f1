//! The way from the player to any square of the world, one place at a time.

use super::Run;
use crate::grid::{Heading, Square};
use crate::layout::PropKind;

/// The part of a journey that lies in the player's own place, in that place's squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leg {
    pub from: Square,
    pub to: Square,
    /// The step from `to` into the next place, if the journey goes on.
    pub out: Option<Heading>,
}

impl Run {
    pub(crate) fn leg_towards(&self, goal: Square) -> Option<Leg> {
        let place = self.place();
        let (from, to) = (
            place.own_square(self.pose.spot().square()),
            place.own_square(goal),
        );
        let (row, out) = match to.row {
            row if row < 0 => (0, Heading::Up),
            row if row >= place.grid.rows() => (place.grid.rows() - 1, Heading::Down),
            _ => {
                return Some(Leg {
                    from,
                    to,
                    out: None,
                });
            }
        };
        let leads_on = |square: &Square| {
            place.grid.is_open(*square)
                && !self.layout().is_wall(place.world_square(square.step(out)))
        };
        let to = (0..place.grid.columns())
            .map(|column| Square::new(column, row))
            .find(leads_on)?;
        Some(Leg {
            from,
            to,
            out: Some(out),
        })
    }

    /// The world squares from the player towards `goal`, as far as the first of the next place,
    /// by way of whatever opens the doors between.
    pub(crate) fn way_towards(&self, goal: Square) -> Option<Vec<Square>> {
        let (place, Leg { from, to, out }) = (self.place(), self.leg_towards(goal)?);
        let mut squares = match self.section_here() {
            Some(section) => section.walk(from, to)?.squares,
            None => {
                let mut props = self.layout().obstacles_in(self.place);
                let furniture = props
                    .find(|prop| prop.kind != PropKind::Gate)
                    .map(|prop| prop.square);
                place
                    .grid
                    .route_through(from, to, |square| Some(square) != furniture)?
            }
        };
        squares.extend(out.map(|out| to.step(out)));
        Some(
            squares
                .into_iter()
                .map(|square| place.world_square(square))
                .collect(),
        )
    }
}
