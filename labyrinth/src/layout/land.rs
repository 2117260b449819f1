//! What each square of the world is made of, and how high it lies.

use super::{Layout, Place, SQUARE_M, Spot, Theme, WALL_HEIGHT_M};
use crate::court::{FLOOR, Level, Tile, TileKind, WALL};
use crate::grid::Square;

/// How far under a place's level 0 the sides of a drop reach.
const DROP_M: f32 = 16.0;

/// Water lies this far under its banks, unless its tile says otherwise.
const WATER_SINK_M: f32 = 0.25;

static ROCK: Tile = Tile::of(TileKind::Rock);
static DROP: Tile = Tile::of(TileKind::Drop);

/// One square, with its heights in the world.
#[derive(Clone, Copy, Debug)]
pub struct Land<'a> {
    pub tile: &'a Tile,
    /// The floor, or the foot of a wall.
    pub level: Level,
    /// What is seen from above: the top of a wall, or the ground. For a stair, its lower end.
    pub top_m: f32,
    /// Absent under the sky, and where a wall reaches the roof.
    pub roof_m: Option<f32>,
}

impl Place {
    /// Whether it is a cave that has no scenery of its own.
    fn is_plain_cave(&self) -> bool {
        self.scenery.is_none() && self.theme == Theme::Caves
    }

    /// A square of its own grid, or of what lies around that.
    pub fn land(&self, own: Square) -> Land<'_> {
        let (inside, open) = (self.grid.contains(own), self.grid.is_open(own));
        let scenery = self.scenery.as_deref();
        let tile = match scenery {
            Some(scenery) if inside => scenery.tile(own, open),
            Some(scenery) if self.is_board() => scenery.spec.surround.as_ref().unwrap_or(&WALL),
            Some(_) => &DROP,
            None if open => &FLOOR,
            None if self.is_plain_cave() => &ROCK,
            None => &WALL,
        };
        let level = scenery
            .map(|scenery| scenery.level(own))
            .unwrap_or_default();
        let roof_at = |square| match scenery {
            Some(scenery) => scenery.roof_m(square),
            None => self.is_plain_cave().then_some(WALL_HEIGHT_M),
        };
        let top_m = match (tile.is, tile.height_m) {
            (TileKind::Drop, _) => -DROP_M,
            (kind, Some(height_m)) if kind.is_upright() => level.floor_m + height_m,
            (kind, None) if kind.is_upright() && inside && self.is_board() => self.wall_height_m(),
            (kind, None) if kind.is_upright() => {
                let around = (0..9).map(|n| own.offset(n % 3 - 1, n / 3 - 1));
                around
                    .filter_map(roof_at)
                    .fold(level.floor_m + WALL_HEIGHT_M, f32::max)
            }
            (TileKind::Water, _) => level.floor_m - tile.sink_m.unwrap_or(WATER_SINK_M),
            _ => level.lowest_m() - tile.sink_m.unwrap_or(0.0),
        };
        let roof_m = roof_at(own).filter(|&roof_m| roof_m > top_m);
        Land {
            tile,
            level: Level {
                floor_m: level.floor_m + self.base_m,
                ..level
            },
            top_m: top_m + self.base_m,
            roof_m: roof_m.map(|roof_m| roof_m + self.base_m),
        }
    }

    /// The height of the ground at a spot of the world, as this place has it.
    pub fn floor_m(&self, spot: Spot) -> f32 {
        let (square, Some(scenery)) = (spot.square(), &self.scenery) else {
            return self.base_m;
        };
        let middle = Spot::centre_of(square);
        let (columns, rows) = (
            (spot.x - middle.x) / SQUARE_M,
            (spot.z - middle.z) / SQUARE_M,
        );
        self.base_m + scenery.level(self.own_square(square)).at_m(columns, rows)
    }
}

impl Layout {
    pub fn land(&self, square: Square) -> Land<'_> {
        let place = &self.places[self.place_at(square)];
        place.land(place.own_square(square))
    }

    /// The height of the ground. Each square has one floor, so a pose needs no height of its own.
    pub fn floor_m(&self, spot: Spot) -> f32 {
        self.places[self.place_at(spot.square())].floor_m(spot)
    }
}
