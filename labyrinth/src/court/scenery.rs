//! A place's scenery, checked against its grid: the tile and the heights of every square.

use labyrinth_text::{Problem, path};

use super::heights::{self, Level};
use super::limits::MAX_DRESSED_SIDE;
use super::{ScenerySpec, Tile, TileKind, drawn_at, letters};
use crate::grid::{Grid, Square};

/// The least room between a floor and its roof.
const HEADROOM_M: f32 = 2.2;

pub(crate) static FLOOR: Tile = Tile::of(TileKind::Floor);
pub(crate) static WALL: Tile = Tile::of(TileKind::Wall);

#[derive(Clone, Debug)]
pub struct Scenery {
    pub spec: ScenerySpec,
    columns: i32,
    /// These three are in the grid's order.
    signs: Vec<char>,
    levels: Vec<Level>,
    roofs_m: Vec<Option<f32>>,
}

impl ScenerySpec {
    /// The legend's entry for a character.
    pub fn tile(&self, sign: char) -> Option<&Tile> {
        let entry = self.legend.iter().find(|(own, _)| *own == sign);
        entry.map(|(_, tile)| tile)
    }

    /// The tile of a square that is drawn as `sign`. One that disagrees with the grid gives way to
    /// the plain floor or wall, so that a section can be edited without its scenery.
    pub fn tile_where(&self, sign: char, open: bool) -> &Tile {
        let (plain_sign, plain) = if open { ('.', &FLOOR) } else { ('#', &WALL) };
        let mut tiles = [sign, plain_sign]
            .into_iter()
            .filter_map(|sign| self.tile(sign));
        tiles
            .find(|tile| (tile.is == TileKind::Floor) == open)
            .unwrap_or(plain)
    }

    pub(crate) fn build(&self, grid: &Grid) -> Result<Scenery, Vec<Problem>> {
        let mut problems = self.beyond_limits();
        if grid.columns().max(grid.rows()) > MAX_DRESSED_SIDE {
            let message = format!(
                "only a section of up to {MAX_DRESSED_SIDE} x {MAX_DRESSED_SIDE} squares can have scenery"
            );
            problems.push(Problem::new(path![], message));
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        let signs = letters(&self.rows, grid);
        let tile = |square: Square| {
            let sign = signs[(square.row * grid.columns() + square.column) as usize];
            self.tile_where(sign, grid.is_open(square))
        };
        let levels = heights::read(&self.heights, grid, |square| tile(square).is.is_upright())?;
        let mut roofs_m = Vec::new();
        for (square, level) in grid.squares().zip(&levels) {
            let own_m = tile(square).roof_m.map(|roof_m| level.highest_m() + roof_m);
            let roof_m = own_m.or(self.ceiling_m.filter(|_| !tile(square).skylight));
            if grid.is_open(square) && roof_m.is_some_and(|m| m - level.highest_m() < HEADROOM_M) {
                let message =
                    format!("the roof at {square} is less than {HEADROOM_M} m over the floor");
                problems.push(Problem::new(drawn_at("rows", square), message));
            }
            roofs_m.push(roof_m);
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        Ok(Scenery {
            spec: self.clone(),
            columns: grid.columns(),
            signs,
            levels,
            roofs_m,
        })
    }
}

impl Scenery {
    fn index(&self, square: Square) -> Option<usize> {
        let index = usize::try_from(square.row * self.columns + square.column).ok()?;
        ((0..self.columns).contains(&square.column) && index < self.signs.len()).then_some(index)
    }

    pub(crate) fn tile(&self, square: Square, open: bool) -> &Tile {
        let sign = self.index(square).map_or(' ', |index| self.signs[index]);
        self.spec.tile_where(sign, open)
    }

    /// Over level 0.
    pub(crate) fn level(&self, square: Square) -> Level {
        self.index(square)
            .map(|index| self.levels[index])
            .unwrap_or_default()
    }

    /// Over level 0.
    pub(crate) fn roof_m(&self, square: Square) -> Option<f32> {
        self.roofs_m[self.index(square)?]
    }

    /// Whether all its floor is at one height.
    pub(crate) fn is_flat(&self) -> bool {
        self.levels.iter().all(|level| *level == Level::default())
    }

    /// Where the drawing and the grid disagree about what can be walked.
    pub(crate) fn disagreements(&self, grid: &Grid) -> Vec<Problem> {
        let differs = |(square, &sign): (Square, &char)| {
            let drawn_open = self.spec.tile(sign)?.is == TileKind::Floor;
            let (drawn, real) = if drawn_open {
                ("floor", "wall")
            } else {
                ("wall", "floor")
            };
            let message =
                format!("{sign:?} is a {drawn}, but the section has a {real} at {square}");
            (drawn_open != grid.is_open(square) && !matches!(sign, '.' | '#'))
                .then(|| Problem::new(drawn_at("rows", square), message))
        };
        let differing = grid.squares().zip(&self.signs).filter_map(differs);
        differing.chain(self.spec.overhangs(grid)).collect()
    }
}
