//! What the body cannot pass through. The window builds its colliders from this list, and the
//! rules judge poses by the same shapes.

use std::collections::BTreeSet;

use super::{BarrierId, Layout, Place, Prop, PropKind, SQUARE_M, Spot};
use crate::grid::{Heading, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolidKind {
    Wall,
    Prop(PropKind),
    /// Solid unless it is fully open.
    Barrier(BarrierId),
}

/// An upright box that stands on the floor, square to the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub kind: SolidKind,
    pub min: Spot,
    pub max: Spot,
    pub height_m: f32,
}

impl Solid {
    /// The wall that covers the world squares from `first` to `last`.
    fn wall(first: Square, last: Square, height_m: f32) -> Self {
        let corner = |s: Square| Spot::new(s.column as f32 * SQUARE_M, s.row as f32 * SQUARE_M);
        Self {
            kind: SolidKind::Wall,
            min: corner(first),
            max: corner(last.offset(1, 1)),
            height_m,
        }
    }

    /// The point of its footprint that is nearest to `spot`.
    pub fn nearest(&self, spot: Spot) -> Spot {
        Spot::new(
            spot.x.clamp(self.min.x, self.max.x),
            spot.z.clamp(self.min.z, self.max.z),
        )
    }
}

impl Prop {
    pub(crate) fn solid(&self) -> Option<Solid> {
        let [width, depth, height_m] = self.kind.solid_size_m()?;
        let (x, z) = match self.facing {
            Heading::Up | Heading::Down => (width / 2.0, depth / 2.0),
            Heading::Left | Heading::Right => (depth / 2.0, width / 2.0),
        };
        Some(Solid {
            kind: self
                .barrier()
                .map_or(SolidKind::Prop(self.kind), SolidKind::Barrier),
            min: Spot::new(self.at.x - x, self.at.z - z),
            max: Spot::new(self.at.x + x, self.at.z + z),
            height_m,
        })
    }
}

impl Layout {
    /// Every solid of the world.
    pub fn solids(&self) -> Vec<Solid> {
        (0..self.places.len())
            .flat_map(|place| self.solids_in(place))
            .collect()
    }

    /// The solids of one place, with its walls merged.
    pub fn solids_in(&self, place: usize) -> Vec<Solid> {
        let mut solids = merged_walls(&self.places[place]);
        solids.extend(self.props_in(place).iter().filter_map(Prop::solid));
        solids
    }

    /// The props of one place that can stop the body.
    pub(crate) fn obstacles_in(&self, place: usize) -> impl Iterator<Item = &Prop> {
        self.props_in(place)
            .iter()
            .take_while(|prop| prop.is_obstacle())
    }

    /// Every solid that a body at `spot` could touch, shut or not, with walls a square at a time.
    pub(crate) fn solids_near(&self, spot: Spot) -> impl Iterator<Item = Solid> + '_ {
        // No body reaches further than the three squares that meet at its nearest corner.
        let corner = Spot::new(spot.x - SQUARE_M / 2.0, spot.z - SQUARE_M / 2.0).square();
        let walls = (0..4)
            .map(move |n| corner.offset(n % 2, n / 2))
            .filter(|&square| self.is_wall(square))
            .map(|square| {
                Solid::wall(
                    square,
                    square,
                    self.places[self.place_at(square)].wall_height_m(),
                )
            });
        let places = self.place_at(corner)..=self.place_at(corner.offset(0, 1));
        let props = places.flat_map(|place| self.obstacles_in(place));
        walls.chain(props.filter_map(Prop::solid))
    }
}

/// One box per straight stretch of wall face, so that a body sliding along a wall meets no seam
/// to catch on. Boxes overlap at corners, and rock that touches no floor gets none.
fn merged_walls(place: &Place) -> Vec<Solid> {
    let grid = &place.grid;
    let mut stretches = BTreeSet::new();
    for (along, sides) in [
        (Heading::Right, [Heading::Up, Heading::Down]),
        (Heading::Down, [Heading::Left, Heading::Right]),
    ] {
        let walled = |square: &Square| grid.contains(*square) && grid.is_wall(*square);
        // Past the first and last rows may lie the floor of the next place.
        let bare = |square: Square| grid.is_open(square) || !(0..grid.rows()).contains(&square.row);
        let starts = grid
            .squares()
            .filter(|s| walled(s) && !walled(&s.step(along.reversed())));
        for first in starts {
            let run = std::iter::successors(Some(first), |square| Some(square.step(along)));
            let (mut last, mut faces) = (first, 0);
            for square in run.take_while(walled) {
                last = square;
                faces += usize::from(sides.iter().any(|&side| bare(square.step(side))));
            }
            // A single square with wall beside it is covered by the stretch that crosses it.
            let covered = first == last && sides.iter().any(|&side| walled(&first.step(side)));
            if faces > 0 && !covered {
                stretches.insert((first, last));
            }
        }
    }
    stretches
        .into_iter()
        .map(|(first, last)| {
            Solid::wall(
                place.world_square(first),
                place.world_square(last),
                place.wall_height_m(),
            )
        })
        .collect()
}
