//! Finds high ground, or a low wall, that gives a chute away.

use super::{EYE_HEIGHT_M, Layout, Prop, PropKind, Spot};
use crate::grid::Square;

/// A chute's mouth is the highest part that tells what it is.
const MOUTH_M: f32 = 1.3;

/// From this near, the chute has been reached.
const REACHED_STEPS: u32 = 4;

/// Further off, a chute is too small to make out.
const SIGHT_M: f32 = 45.0;

const STRIDE_M: f32 = 0.1;

impl Layout {
    /// The index of a place, and a square of its own from which an area's chute can be seen over
    /// a wall of its section. Every chute of a board can be, so a board has none.
    pub(crate) fn overlook(&self, area: usize) -> Option<(usize, Square)> {
        let chute = self.prop(area, PropKind::Chute)?;
        let section = &self.places[chute.place];
        let earlier = chute.place.saturating_sub(2)..=chute.place;
        if section.is_board()
            || self.places[earlier.clone()]
                .iter()
                .all(|p| p.scenery.is_none())
        {
            return None;
        }
        let from_chute = section.grid.flood(chute.square);
        earlier.rev().find_map(|index| {
            let place = &self.places[index];
            let far = |&square: &Square| {
                index != chute.place
                    || from_chute
                        .steps_to(square)
                        .is_none_or(|s| s > REACHED_STEPS)
            };
            let sees = |&square: &Square| {
                self.overlooks(Spot::centre_of(place.world_square(square)), chute)
            };
            Some((index, place.grid.open_squares().filter(far).find(sees)?))
        })
    }

    fn overlooks(&self, from: Spot, chute: &Prop) -> bool {
        let distance_m = from.distance(chute.at);
        if distance_m > SIGHT_M {
            return false;
        }
        let (eye_m, mouth_m) = (self.floor_m(from) + EYE_HEIGHT_M, chute.floor_m + MOUTH_M);
        let strides = (distance_m / STRIDE_M) as u32;
        let mut over_something = false;
        for stride in 1..strides {
            let share = stride as f32 / strides as f32;
            let between = |from: f32, to: f32| from + (to - from) * share;
            let square =
                Spot::new(between(from.x, chute.at.x), between(from.z, chute.at.z)).square();
            if self.land(square).top_m > between(eye_m, mouth_m) {
                return false;
            }
            // A look through the gate is no worse for passing over the court's own beds.
            over_something |= self.is_wall(square) && self.place_at(square) == chute.place;
        }
        over_something
    }
}
