//! Edits to a court, and to the scenery that it gives to its section. They change single
//! characters, so the author's own stay.

mod plan;
mod shape;
#[cfg(test)]
mod tests;

use labyrinth_rules::court::{CourtSpec, Fixture, STAIR, ScenerySpec, Tile, TileKind};
use labyrinth_rules::grid::{Grid, Square};
use labyrinth_rules::layout::{Theme, WALL_HEIGHT_M};

pub use plan::{Height, Plan, Plot};
pub use shape::{place, resize};

use super::sketch::{PaintError, put};

/// The characters that need no legend.
pub const PLAIN_FLOOR: char = '.';
pub const PLAIN_WALL: char = '#';

/// The highest level that one character can name.
pub const TOP_LEVEL: u8 = 35;

/// One of a court's two drawings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The court itself.
    Before,
    /// Its section's scenery.
    Beyond,
}

impl Side {
    pub fn of(self, court: &mut CourtSpec) -> Option<&mut ScenerySpec> {
        match self {
            Self::Before => Some(&mut court.before),
            Self::Beyond => court.beyond.as_mut(),
        }
    }
}

/// A room to start from.
pub fn starter() -> CourtSpec {
    let rows = [
        "#####S#####",
        "#.........#",
        "#.........#",
        "#.~~...~~.#",
        "#.~~...~~.#",
        "#.........#",
        "#.........#",
        "#....T....#",
        "########X##",
    ];
    CourtSpec::new(ScenerySpec {
        rows: rows.map(String::from).into(),
        legend: vec![('~', Tile::of(TileKind::Water))],
        ..ScenerySpec::default()
    })
}

/// A yard and one room behind its door, to start a home from.
pub fn starter_home() -> CourtSpec {
    let rows = [
        "####S####",
        "#.......#",
        "#.......#",
        "#...T...#",
        "#.......#",
        "####G####",
        "##.....##",
        "##..X..##",
        "#########",
    ];
    CourtSpec::new(ScenerySpec {
        rows: rows.map(String::from).into(),
        ..ScenerySpec::default()
    })
}

/// Scenery that leaves a section as its theme has it.
pub fn plain_scenery(theme: Theme) -> ScenerySpec {
    match theme {
        Theme::Caves => ScenerySpec {
            legend: vec![(PLAIN_WALL, Tile::of(TileKind::Rock))],
            ceiling_m: Some(WALL_HEIGHT_M),
            ..ScenerySpec::default()
        },
        Theme::Courts | Theme::Cloisters | Theme::Clockwork => ScenerySpec::default(),
    }
}

/// What a character stands for, whether or not the legend lists it.
pub fn tile_of(scenery: &ScenerySpec, sign: char) -> &Tile {
    let is_floor = match scenery.tile(sign) {
        _ if sign == PLAIN_WALL => false,
        Some(tile) if sign != PLAIN_FLOOR => tile.is == TileKind::Floor,
        _ => true,
    };
    scenery.tile_where(sign, is_floor)
}

/// Draws a tile on a square. Over a `section` it can only dress what is there.
pub fn lay(
    scenery: &mut ScenerySpec,
    section: Option<&Grid>,
    square: Square,
    sign: char,
) -> Result<(), PaintError> {
    if let Some(grid) = section {
        match (
            grid.is_open(square),
            tile_of(scenery, sign).is == TileKind::Floor,
        ) {
            (true, false) => return Err(PaintError::SectionHasFloor),
            (false, true) => return Err(PaintError::SectionHasWall),
            _ => fill_out(&mut scenery.rows, grid, |square| plain_sign(grid, square)),
        }
    }
    put(&mut scenery.rows, square, sign);
    Ok(())
}

/// Leaves plain floor, or over a `section` whichever of plain floor and wall it has there.
pub fn erase(scenery: &mut ScenerySpec, section: Option<&Grid>, square: Square) {
    match section {
        Some(_) if scenery.rows.is_empty() => {}
        Some(grid) => drop(lay(scenery, section, square, plain_sign(grid, square))),
        None => put(&mut scenery.rows, square, PLAIN_FLOOR),
    }
}

fn plain_sign(grid: &Grid, square: Square) -> char {
    if grid.is_open(square) {
        PLAIN_FLOOR
    } else {
        PLAIN_WALL
    }
}

/// Gives a square a level, or makes it a stair.
pub fn raise(
    scenery: &mut ScenerySpec,
    grid: &Grid,
    square: Square,
    height: Height,
) -> Result<(), PaintError> {
    let sign = match height {
        Height::Stair if grid.is_wall(square) => return Err(PaintError::StairOffFloor),
        Height::Stair => STAIR,
        Height::Level(level) => char::from_digit(level.min(TOP_LEVEL).into(), 36).unwrap_or('0'),
        Height::Unsaid if scenery.heights.is_empty() => return Ok(()),
        Height::Unsaid => '.',
    };
    fill_out(&mut scenery.heights, grid, |_| '.');
    put(&mut scenery.heights, square, sign);
    Ok(())
}

/// Lengthens a drawing that stops short of its grid.
fn fill_out(drawing: &mut Vec<String>, grid: &Grid, blank: impl Fn(Square) -> char) {
    drawing.resize(drawing.len().max(grid.rows() as usize), String::new());
    for (line, row) in drawing.iter_mut().zip(0..grid.rows()) {
        let missing = line.chars().count() as i32..grid.columns();
        line.extend(missing.map(|column| blank(Square::new(column, row))));
    }
}

/// Adds a tile to the legend under a character that nothing uses yet, and gives that character.
pub fn add_tile(scenery: &mut ScenerySpec, kind: TileKind) -> Option<char> {
    let suited = match kind {
        TileKind::Floor => ",:;_",
        TileKind::Wall => "Ww",
        TileKind::Block => "Bk",
        TileKind::Hedge => "Hh",
        TileKind::Rock => "Rr",
        TileKind::Bed => "b*",
        TileKind::Water => "~=",
        TileKind::Drop => "v-",
    };
    let is_free = |&sign: &char| {
        Fixture::of(sign).is_none()
            && scenery.tile(sign).is_none()
            && scenery.rows.iter().all(|row| !row.contains(sign))
    };
    let others = ('a'..='z').chain('A'..='Z').chain('0'..='9');
    let sign = suited.chars().chain(others).find(is_free)?;
    scenery.legend.push((sign, Tile::of(kind)));
    Some(sign)
}

/// Changes what a character stands for. The two plain ones are listed only while they differ.
pub fn set_tile(scenery: &mut ScenerySpec, sign: char, tile: Tile) {
    let is_plain = (sign == PLAIN_FLOOR && tile == Tile::of(TileKind::Floor))
        || (sign == PLAIN_WALL && tile == Tile::of(TileKind::Wall));
    match scenery.legend.iter().position(|&(own, _)| own == sign) {
        Some(index) if is_plain => drop(scenery.legend.remove(index)),
        Some(index) => scenery.legend[index].1 = tile,
        None if is_plain => {}
        None => scenery.legend.push((sign, tile)),
    }
}

/// Takes a tile out of the legend. Its squares become plain floor or wall, and can be walked as before.
pub fn remove_tile(scenery: &mut ScenerySpec, sign: char) {
    let plain = match tile_of(scenery, sign).is {
        TileKind::Floor => PLAIN_FLOOR,
        _ => PLAIN_WALL,
    };
    scenery.legend.retain(|&(own, _)| own != sign);
    // An entry for `S` or `T` only says what floor lies under it.
    if Fixture::of(sign).is_none() {
        for row in &mut scenery.rows {
            *row = row.replace(sign, &plain.to_string());
        }
    }
}
