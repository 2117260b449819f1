//! Shapes a cave from noise, stocks it, and keeps it only if a bot can win it.

use noise::{NoiseFn, Perlin};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::wraith::wakes;
use super::{Cave, CaveKey};
use crate::floor::Parts;
use crate::grid::{Grid, Heading, Square};
use crate::modes::{GenerateError, IsWinnable, Mode, ModeOptions, SectionOptions};
use crate::seed::{Dice, Seed};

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
const CHAMBER_RADIUS: f32 = 2.3;

/// How many free squares are sampled for each key; the one farthest from the other keys wins.
const KEY_SAMPLES: usize = 12;

/// A cave with an entrance at the top, and a door in the middle with a tunnel from it to the exit.
pub(super) fn winnable_cave(
    options: &SectionOptions,
    _: &Seed,
    dice: &mut Dice,
    is_winnable: IsWinnable,
) -> Result<(Parts, Mode), GenerateError> {
    let (width, height) = (options.width, options.height);
    for _ in 0..ATTEMPTS {
        let (parts, door) = shape(2 * width as i32 + 1, 2 * height as i32 + 1, dice);
        if let Some(mode) = stock(&parts, door, dice).map(Mode::NineKeys)
            && is_winnable(&parts, &mode, dice)?
        {
            return Ok((parts, mode));
        }
    }
    Err(GenerateError::NoWinnableCave {
        width,
        height,
        tries: ATTEMPTS,
    })
}

/// On a maze that was not made for it, the door stands at the exit.
pub(super) fn stock_maze(
    parts: &Parts,
    before: Mode,
    _: &ModeOptions,
    dice: &mut Dice,
) -> Result<Mode, GenerateError> {
    if matches!(before, Mode::NineKeys(_)) {
        return Ok(before);
    }
    let cave = stock(parts, parts.exit, dice);
    cave.map(Mode::NineKeys).ok_or(GenerateError::NoRoomForKeys)
}

fn shape(columns: i32, rows: i32, dice: &mut Dice) -> (Parts, Square) {
    let door = Square::new(columns / 2, rows / 2);
    let chamber = door.offset(0, -2);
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
                && square.centre().distance(chamber.centre()) > CHAMBER_RADIUS)
    });

    let entrance = Square::new(dice.random_range(2..columns - 2), 0);
    grid.open(entrance.step(Heading::Down));
    grid.open(entrance.stride(Heading::Down, 2));
    join_pockets(&mut grid, chamber, entrance.step(Heading::Down), &diggable);
    dig_loops(&mut grid, &diggable, dice);
    open_pinches(&mut grid);
    grid.open(entrance);
    for row in door.row..rows {
        grid.open(Square::new(door.column, row));
    }
    (
        Parts::bare(grid, entrance, Square::new(door.column, rows - 1)),
        door,
    )
}

/// Digs from each pocket to the main cave, or fills it if it is tiny and does not hold `keep`.
fn join_pockets(
    grid: &mut Grid,
    chamber: Square,
    keep: Square,
    diggable: &impl Fn(Square) -> bool,
) {
    const LEAST_POCKET: usize = 6;
    let rock = Grid::from_fn(grid.columns(), grid.rows(), |square| !diggable(square));
    let mut cave = grid.flood(chamber);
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
        cave = grid.flood(chamber);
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
fn stock(parts: &Parts, door: Square, dice: &mut Dice) -> Option<Cave> {
    let grid = &parts.grid;
    let occupied = parts.occupied(&[]);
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
    let mut keys: Vec<_> = keys.collect();
    keys.sort_by_key(|key| key.square);
    (wraiths == Cave::WRAITHS && door != parts.entrance).then_some(Cave { keys, door })
}
