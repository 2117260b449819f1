//! Shapes a cave from noise, stocks it, and keeps it only if a bot can win it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use noise::{NoiseFn, Perlin};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::wraith::wakes;
use super::{Cave, CaveKey};
use crate::grid::{Grid, Heading, Square};
use crate::modes::Mode;
use crate::section::{
    BotStyle, GenerateError, Goal, Section, SectionParts, SectionState, Setting, rehearse,
};
use crate::seed::Dice;

/// A cave's width and height in cells. A smaller one has no room to dodge; a larger one takes
/// hours to search at a walk.
pub(crate) const CAVE_SIDES: RangeInclusive<u32> = 8..=100;

/// How many caves are tried before giving up.
const ATTEMPTS: usize = 60;

/// The share of the inside that is floor. Under 0.6 the passages stop joining into loops.
const FLOOR_SHARE: f64 = 0.66;

/// Noise cycles a square: one layer makes pillars and passages, the other chambers and rock.
const PASSAGE_FREQUENCY: f64 = 0.31;
const CHAMBER_FREQUENCY: f64 = 0.11;

/// Rock up to this many squares thick is dug through where the way round is over this many steps.
const THIN_ROCK: i32 = 3;
const LONG_WAY_ROUND: u32 = 16;

/// The radius of the chamber in front of the door, in squares.
const HALL_RADIUS: f32 = 2.3;

/// How many free squares are sampled for each key; the one farthest from the other keys wins.
const KEY_SAMPLES: usize = 12;

/// A cave with an entrance at the top, and a door in the middle with a tunnel from it to the exit.
pub(crate) fn winnable_cave(
    width: i32,
    height: i32,
    dice: &mut Dice,
) -> Result<SectionParts, GenerateError> {
    for _ in 0..ATTEMPTS {
        let (mut parts, door) = shape(2 * width + 1, 2 * height + 1, dice);
        let Some(cave) = stock(&parts, door, dice) else {
            continue;
        };
        parts.mode = Mode::NineKeys(cave);
        let section = Arc::new(Section::new(parts)?);
        let won = [Setting::Alone, Setting::Campaign]
            .into_iter()
            .all(|setting| {
                let mut state = SectionState::new(Arc::clone(&section), setting, dice.random());
                rehearse(&mut state, BotStyle::Wary, &[Goal::Finish])
            });
        if won {
            return Ok(Arc::unwrap_or_clone(section).into_parts());
        }
    }
    Err(GenerateError(format!(
        "no winnable cave of {width} x {height} cells was found in {ATTEMPTS} tries; make it larger"
    )))
}

/// Nine Keys on a maze that was not made for it, with the door at its exit.
pub(crate) fn stock_maze(parts: &SectionParts, dice: &mut Dice) -> Result<Cave, GenerateError> {
    stock(parts, parts.exit, dice).ok_or_else(|| {
        GenerateError("this maze has no room for nine keys and three wraiths".into())
    })
}

fn shape(columns: i32, rows: i32, dice: &mut Dice) -> (SectionParts, Square) {
    let door = Square::new(columns / 2, rows / 2);
    let hall = door.offset(0, -2);
    let frame = Grid::solid(columns, rows);
    // The tunnel and its walls are kept solid until last, so that nothing opens into it.
    let diggable = |square: Square| {
        frame.is_inner(square) && (square.row < door.row || square.column.abs_diff(door.column) > 1)
    };

    let (passages, chambers) = (Perlin::new(dice.random()), Perlin::new(dice.random()));
    let origin: [f64; 2] = [dice.random_range(0.0..64.0), dice.random_range(0.0..64.0)];
    let openness = |square: Square| {
        let (x, y) = (f64::from(square.column), f64::from(square.row));
        // Turned against the grid, so that the noise's own lattice does not show.
        let at = |frequency: f64| {
            [
                origin[0] + (0.8 * x + 0.6 * y) * frequency,
                origin[1] + (0.8 * y - 0.6 * x) * frequency,
            ]
        };
        // Rock thickens towards the border and the tunnel, which keeps their walls ragged.
        let margin = (1..=2).find(|&steps| {
            Heading::ALL
                .iter()
                .any(|&heading| !diggable(square.stride(heading, steps)))
        });
        let rock = margin.map_or(0.0, |steps| 0.25 / f64::from(steps * steps));
        passages.get(at(PASSAGE_FREQUENCY)) + 0.55 * chambers.get(at(CHAMBER_FREQUENCY)) - rock
    };
    let mut levels: Vec<_> = frame
        .squares()
        .filter(|&square| diggable(square))
        .map(openness)
        .collect();
    levels.sort_by(f64::total_cmp);
    let waterline = levels[(levels.len() as f64 * (1.0 - FLOOR_SHARE)) as usize];
    let mut grid = Grid::from_fn(columns, rows, |square| {
        !diggable(square)
            || (openness(square) < waterline
                && square.centre().distance(hall.centre()) > HALL_RADIUS)
    });

    let entrance = Square::new(dice.random_range(2..columns - 2), 0);
    grid.open(entrance.step(Heading::Down));
    grid.open(entrance.stride(Heading::Down, 2));
    join_pockets(&mut grid, hall, entrance.step(Heading::Down), &diggable);
    dig_loops(&mut grid, &diggable, dice);
    open_pinches(&mut grid);
    grid.open(entrance);
    for row in door.row..rows {
        grid.open(Square::new(door.column, row));
    }
    (
        SectionParts::bare(grid, entrance, Square::new(door.column, rows - 1)),
        door,
    )
}

/// Digs from each pocket to the main cave, or fills it if it is tiny and does not hold `keep`.
fn join_pockets(grid: &mut Grid, hall: Square, keep: Square, diggable: &impl Fn(Square) -> bool) {
    const LEAST_POCKET: usize = 6;
    let rock = Grid::from_fn(grid.columns(), grid.rows(), |square| !diggable(square));
    let mut cave = grid.flood(hall);
    for square in grid.squares() {
        if grid.is_wall(square) || cave.reaches(square) {
            continue;
        }
        let pocket: Vec<_> = grid.flood(square).reached().collect();
        if pocket.len() < LEAST_POCKET && !pocket.contains(&keep) {
            pocket
                .into_iter()
                .for_each(|square| grid.set_wall(square, true));
            continue;
        }
        // One passage from each end of the pocket, so that it is a loop and not a trap.
        for from in [pocket[0], pocket[pocket.len() - 1]] {
            let dig = rock.search(from, |_| true, |square| cave.reaches(square));
            dig.found()
                .and_then(|end| dig.route_to(end))
                .into_iter()
                .flatten()
                .for_each(|square| grid.open(square));
        }
        cave = grid.flood(hall);
    }
}

/// Breaks through thin rock wherever the way round is long, which turns blind alleys into loops.
fn dig_loops(grid: &mut Grid, diggable: &impl Fn(Square) -> bool, dice: &mut Dice) {
    let mut faces: Vec<_> = grid
        .open_squares()
        .flat_map(|square| [(square, Heading::Right), (square, Heading::Down)])
        .collect();
    faces.shuffle(dice);
    for (from, heading) in faces {
        let rock = (1..=THIN_ROCK).map(|steps| from.stride(heading, steps));
        let rock: Vec<_> = rock
            .take_while(|&square| diggable(square) && grid.is_wall(square))
            .collect();
        let Some(beyond) = rock
            .last()
            .map(|last| last.step(heading))
            .filter(|&beyond| grid.is_open(beyond))
        else {
            continue;
        };
        let way_round = grid.search_near(
            from,
            LONG_WAY_ROUND as i32,
            |_| true,
            |square| square == beyond,
        );
        if way_round
            .steps_to(beyond)
            .is_none_or(|steps| steps > LONG_WAY_ROUND)
        {
            rock.into_iter().for_each(|square| grid.open(square));
        }
    }
}

/// Opens every place where two floors meet only at a corner: it looks like a way through.
fn open_pinches(grid: &mut Grid) {
    let pinch = |grid: &Grid, corner: Square| {
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(columns, rows)| grid.is_open(corner.offset(columns, rows)));
        // The upper of the two walls, since the tunnel's walls are only ever the lower.
        (a == d && b == c && a != b).then(|| corner.offset(i32::from(a), 0))
    };
    let mut opened = true;
    while opened {
        opened = false;
        for corner in grid.squares() {
            if let Some(wall) = pinch(grid, corner) {
                grid.open(wall);
                opened = true;
            }
        }
    }
}

/// Scatters the keys well apart along the loops, and sets wraiths on three that see neither start.
fn stock(parts: &SectionParts, door: Square, dice: &mut Dice) -> Option<Cave> {
    let grid = &parts.grid;
    let occupied = parts.occupied();
    let reach = grid.search(parts.entrance, |square| square != door, |_| false);
    let free: Vec<_> = reach
        .reached()
        .filter(|square| !occupied.contains(square))
        .collect();
    // Beside an island of rock there is always a loop to lead wraiths round.
    let rock = Grid::from_fn(grid.columns(), grid.rows(), |square| grid.is_open(square));
    let mainland =
        [Square::new(0, 0), Square::new(grid.columns() - 1, 0)].map(|corner| rock.flood(corner));
    let is_island =
        |square| rock.is_open(square) && mainland.iter().all(|flood| !flood.reaches(square));
    let on_loop: Vec<_> = free
        .iter()
        .copied()
        .filter(|square| square.neighbours().into_iter().any(is_island))
        .collect();
    let mut places = if on_loop.len() >= 2 * Cave::KEYS {
        on_loop
    } else {
        free
    };

    let mut spaced = vec![parts.entrance, door];
    for _ in 0..Cave::KEYS {
        let gap = |square: &Square| spaced.iter().map(|other| other.steps_to(*square)).min();
        let key = (0..KEY_SAMPLES)
            .filter_map(|_| places.choose(dice).copied())
            .max_by_key(gap)?;
        places.retain(|&square| square != key);
        spaced.push(key);
    }
    let mut keys = spaced.split_off(2);
    keys.shuffle(dice);

    let starts = [parts.entrance, Cave::start_before(door, parts)];
    let mut wraiths = 0;
    let keys = keys.into_iter().map(|square| {
        let guarded =
            wraiths < Cave::WRAITHS && starts.iter().all(|&start| !wakes(grid, square, start));
        wraiths += usize::from(guarded);
        CaveKey { square, guarded }
    });
    let keys = keys.collect();
    (wraiths == Cave::WRAITHS && door != parts.entrance).then_some(Cave { keys, door })
}
