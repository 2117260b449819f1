//! A court's drawing as squares, read leniently so that unfinished work shows too.

use std::collections::BTreeMap;

use labyrinth_rules::court::{Fixture, STAIR, ScenerySpec, Tile, TileKind};
use labyrinth_rules::grid::{Grid, Heading, Square};

use super::super::Sketch;
use super::super::sketch::characters;
use super::{PLAIN_WALL, tile_of};

/// What a drawing of heights says of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Height {
    /// Floor then lies at level 0, and anything else as high as the floor beside it.
    Unsaid,
    Level(u8),
    Stair,
}

/// One square of a plan.
#[derive(Clone, Copy, Debug)]
pub struct Plot<'a> {
    pub sign: char,
    pub tile: &'a Tile,
    pub fixture: Option<Fixture>,
    pub height: Height,
    /// The way up, if it is a stair that leads somewhere.
    pub climbs: Option<Heading>,
}

pub struct Plan<'a> {
    /// What can be walked.
    pub grid: Grid,
    scenery: &'a ScenerySpec,
    is_court: bool,
    signs: BTreeMap<Square, char>,
    heights: BTreeMap<Square, char>,
    stairs: BTreeMap<Square, Heading>,
}

impl<'a> Plan<'a> {
    /// Of a court, or of the scenery of a `section`.
    pub fn of(scenery: &'a ScenerySpec, section: Option<&Grid>) -> Self {
        let grid = section.cloned().unwrap_or_else(|| {
            let mut grid = Sketch::blank(&scenery.rows).grid;
            for (square, sign) in characters(&scenery.rows) {
                let is_floor = tile_of(scenery, sign).is == TileKind::Floor;
                grid.set_wall(square, !is_floor && Fixture::of(sign).is_none());
            }
            grid
        });
        Self {
            stairs: scenery.ways_up(&grid).collect(),
            grid,
            scenery,
            is_court: section.is_none(),
            signs: characters(&scenery.rows).collect(),
            heights: characters(&scenery.heights).collect(),
        }
    }

    /// Whether the legend has a character.
    pub fn lists(&self, sign: char) -> bool {
        self.scenery.tile(sign).is_some()
    }

    pub fn at(&self, square: Square) -> Plot<'a> {
        let sign = self.signs.get(&square).copied().unwrap_or(PLAIN_WALL);
        Plot {
            sign,
            tile: self.scenery.tile_where(sign, self.grid.is_open(square)),
            fixture: Fixture::of(sign).filter(|_| self.is_court),
            height: match self.heights.get(&square) {
                Some(&STAIR) => Height::Stair,
                Some(sign) if !sign.is_ascii_uppercase() => {
                    (sign.to_digit(36)).map_or(Height::Unsaid, |level| Height::Level(level as u8))
                }
                _ => Height::Unsaid,
            },
            climbs: self.stairs.get(&square).copied(),
        }
    }
}
