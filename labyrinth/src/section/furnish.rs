//! Makes a section ready for a campaign: its chute, its plates and their door, and its landmarks.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::generate::scatter;
use super::{
    Chute, GenerateError, Landmark, LandmarkKind, Plate, Plates, Section, SectionParts, Setting,
};
use crate::grid::{Flood, Grid, Heading, Square};
use crate::modes::{Mode, lay_quest, preferring};
use crate::seed::{Dice, Stream};
use crate::symbol::Symbol;

/// How many layouts are tried before giving up.
const ATTEMPTS: usize = 200;

/// The way to a chute passes at least this many junctions, or no clue would be needed.
pub const CHUTE_JUNCTIONS: usize = 3;

/// How many times farther than someone who knows the way an explorer should walk to the chute.
const EXPLORER_RATIO: f32 = 2.2;

/// The fewest steps between two landmarks, walls ignored.
const LANDMARK_SPACING: u32 = 4;

/// What to put into a section beside its chute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Furnishing {
    pub plates: Option<PlateOptions>,
    /// At most this many. Up to six are all different; two in three stand on the way to the chute.
    pub landmarks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlateOptions {
    /// From 2 to 9. The order names each once.
    pub count: usize,
    pub door: PlateDoor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlateDoor {
    BeforeChute,
    /// On the way to the exit, with the chute in reach while it is shut.
    AfterChute,
}

/// Furnishes a generated section so that [`Section::review`] finds nothing new against it in a
/// campaign. Plates get a chamber, which changes some walls, and a quest is then laid afresh.
pub fn furnish(
    section: &Section,
    furnishing: &Furnishing,
    seed: u64,
) -> Result<Section, GenerateError> {
    if furnishing
        .plates
        .is_some_and(|plates| !(2..=Symbol::ALL.len()).contains(&plates.count))
    {
        return Err(GenerateError("a plate door has 2 to 9 plates".into()));
    }
    if furnishing.plates.is_some() && matches!(section.mode, Mode::MazeChase(_)) {
        return Err(GenerateError("a maze chase has no plates".into()));
    }
    let section = &section.with_doorways()?;
    let mut dice = Stream::Furniture.dice(seed);
    // A braided quest is warned about however it is furnished.
    let warnings_allowed = matches!(section.mode, Mode::Quest(_)) && section.grid.has_loops();
    let mut last_fault = "it has no place for the chute and plates".to_owned();
    for _ in 0..ATTEMPTS {
        let Some(furnished) =
            attempt(section, furnishing, &mut dice).and_then(|parts| Section::new(parts).ok())
        else {
            continue;
        };
        let furnished = Arc::new(furnished);
        let review = furnished.review(Setting::Campaign);
        match review
            .errors
            .into_iter()
            .chain(review.warnings.into_iter().filter(|_| !warnings_allowed))
            .next()
        {
            Some(fault) => last_fault = fault.message,
            None => return Ok(Arc::unwrap_or_clone(furnished)),
        }
    }
    Err(GenerateError(format!(
        "the section cannot be furnished: {last_fault}; try a larger one or another seed"
    )))
}

fn attempt(section: &Section, furnishing: &Furnishing, dice: &mut Dice) -> Option<SectionParts> {
    let mut parts = SectionParts {
        chute: None,
        plates: None,
        landmarks: Vec::new(),
        ..(**section).clone()
    };
    let collectibles = std::mem::take(&mut parts.collectibles).len();
    let stages = if let Mode::Quest(quest) = &section.mode {
        quest.doors.len()
    } else {
        0
    };
    if stages > 0 {
        parts.mode = Mode::Plain;
    }

    let plates = match furnishing.plates {
        Some(options) => chamber(&mut parts, options.count, dice)?,
        None => Vec::new(),
    };
    let door_side = furnishing.plates.map(|options| options.door);
    if door_side == Some(PlateDoor::AfterChute) && !matches!(parts.mode, Mode::NineKeys(_)) {
        narrow_the_way_out(&mut parts);
    }
    let chute = place_chute(
        &mut parts,
        &plates,
        door_side == Some(PlateDoor::BeforeChute),
        dice,
    )?;
    parts.chute = Some(chute);
    if let Some(side) = door_side {
        let door = place_door(&parts, &plates, chute.square, side)?;
        let mut order: Vec<_> = plates.iter().map(|plate| plate.symbol).collect();
        order.shuffle(dice);
        parts.plates = Some(Plates {
            plates,
            order,
            door,
        });
    }
    if stages > 0 {
        let quest = lay_quest(&parts, stages as u8, dice);
        parts.mode = (quest.doors.len() == stages).then_some(Mode::Quest(quest))?;
    }
    place_landmarks(&mut parts, chute, furnishing.landmarks, dice)?;
    scatter(&mut parts, collectibles, dice);
    Some(parts)
}

/// Clears a room and lays plates where its pillars stood. A lane runs all round each plate, so
/// any can be stepped on, and the room crossed, without touching another.
fn chamber(parts: &mut SectionParts, count: usize, dice: &mut Dice) -> Option<Vec<Plate>> {
    let across = count.min(if count == 4 { 2 } else { 3 }) as i32;
    let down = (count as i32 + across - 1) / across;
    let (cells_across, cells_down) = (
        parts.grid.columns() / 2 - across,
        parts.grid.rows() / 2 - down,
    );
    if cells_across < 1 || cells_down < 1 {
        return None;
    }
    let corner = Square::new(
        1 + 2 * dice.random_range(0..cells_across),
        1 + 2 * dice.random_range(0..cells_down),
    );
    let room: BTreeSet<_> = Grid::solid(2 * across + 1, 2 * down + 1)
        .squares()
        .map(|square| square.offset(corner.column, corner.row))
        .collect();
    if parts
        .mode
        .things()
        .iter()
        .any(|(square, _)| room.contains(square))
    {
        return None;
    }
    let had_loops = parts.grid.has_loops();
    room.iter().for_each(|&square| parts.grid.open(square));
    if !had_loops {
        wall_up_loops(&mut parts.grid, &room, dice);
    }
    let mut symbols = Symbol::ALL;
    symbols.shuffle(dice);
    let places = (0..count as i32)
        .map(|index| corner.offset(1 + 2 * (index % across), 1 + 2 * (index / across)));
    Some(
        places
            .zip(symbols)
            .map(|(square, symbol)| Plate { square, symbol })
            .collect(),
    )
}

/// Walls up each doorway of a room that only leads round to another, so that doors still gate.
fn wall_up_loops(grid: &mut Grid, room: &BTreeSet<Square>, dice: &mut Dice) {
    let ways_out = room
        .iter()
        .flat_map(|&square| Heading::ALL.map(|heading| (square, heading)));
    let mut doorways: Vec<_> = ways_out
        .filter(|&(square, heading)| {
            !room.contains(&square.step(heading)) && grid.is_open(square.step(heading))
        })
        .collect();
    doorways.shuffle(dice);
    for (inside, heading) in doorways {
        let doorway = inside.step(heading);
        if grid
            .route_through(inside, doorway.step(heading), |square| square != doorway)
            .is_some()
        {
            grid.set_wall(doorway, true);
        }
    }
}

/// Leaves the cell before the exit one way in, so that a maze with loops has a place for a door.
fn narrow_the_way_out(parts: &mut SectionParts) {
    let cell = parts.exit.step(Heading::Up);
    for link in cell.neighbours() {
        let grid = &mut parts.grid;
        let beyond = link.offset(link.column - cell.column, link.row - cell.row);
        if grid.is_doorway(link)
            && grid
                .route_through(cell, beyond, |square| square != link)
                .is_some()
        {
            grid.set_wall(link, true);
        }
    }
}

/// Picks the chute's place among those that need a clue, preferring those that luck finds last.
fn place_chute(
    parts: &mut SectionParts,
    plates: &[Plate],
    needs_pocket: bool,
    dice: &mut Dice,
) -> Option<Chute> {
    let in_cave = matches!(parts.mode, Mode::NineKeys(_));
    let pocket = if needs_pocket && in_cave {
        Some(dig_pocket(&mut parts.grid, dice)?)
    } else {
        None
    };
    let (grid, occupied) = (&parts.grid, parts.occupied());
    let from_gate = grid.flood(parts.entrance);
    let route = from_gate.route_to(parts.exit)?;
    let hidden = |square: Square| {
        grid.is_inner(square)
            && !occupied.contains(&square)
            && plates.iter().all(|plate| plate.square.steps_to(square) > 2)
            && grid.open_neighbours(square).count() <= 2
            && pocket.is_none_or(|pocket| pocket == square)
            && chute_fault(parts, &from_gate, &route, square).is_none()
    };
    let mut places = preferring(
        from_gate
            .reached()
            .filter(|&square| hidden(square))
            .collect(),
        |square| grid.is_dead_end(square),
    );
    // With a chaser behind, a dead end may be a trap; then a plain corner has to do.
    if matches!(parts.mode, Mode::Chase(_)) && !needs_pocket && dice.random_bool(0.3) {
        places = from_gate
            .reached()
            .filter(|&square| hidden(square))
            .collect();
    }
    let places = preferring(places, |square| {
        route.iter().all(|&passer| !grid.in_sight(passer, square))
    });
    let followers = [Heading::turned_left, Heading::turned_right]
        .map(|hand| follow_wall(grid, parts.entrance, hand));
    let floor = grid.open_squares().count();
    let mut places = preferring(places, |square| {
        let enough = from_gate.steps_to(square).unwrap_or(0) as f32 * EXPLORER_RATIO;
        let index = grid.index(square).unwrap_or(0);
        floor as f32 >= enough && followers.iter().all(|steps| steps[index] as f32 >= enough)
    });
    places.sort_by_key(|&square| from_gate.steps_to(square));
    let square = *places[places.len() / 2..].choose(dice)?;

    let came_from = from_gate.step_back(square)?.heading_to(square)?;
    let wall = [came_from, came_from.turned_left(), came_from.turned_right()]
        .into_iter()
        .find(|&side| grid.is_wall(square.step(side)))?;
    Some(Chute { square, wall })
}

/// Why a chute on this square would need no clue.
pub(super) fn chute_fault(
    parts: &SectionParts,
    from_gate: &Flood,
    route: &[Square],
    square: Square,
) -> Option<&'static str> {
    let on_route = from_gate
        .steps_to(square)
        .is_some_and(|steps| route.get(steps as usize) == Some(&square));
    let way_back = std::iter::successors(from_gate.step_back(square), |&square| {
        from_gate.step_back(square)
    });
    let junctions = way_back
        .filter(|&square| parts.grid.is_junction(square))
        .take(CHUTE_JUNCTIONS)
        .count();
    if on_route {
        Some("is on the way to the exit")
    } else if parts.grid.in_sight(parts.entrance, square) {
        Some("is in sight of the gate")
    } else if junctions < CHUTE_JUNCTIONS {
        Some("is past fewer than three junctions")
    } else {
        None
    }
}

/// Digs two squares into thick rock, one for a door and one behind it, and returns the second.
fn dig_pocket(grid: &mut Grid, dice: &mut Dice) -> Option<Square> {
    let fits = |&(mouth, heading): &(Square, Heading)| {
        let solid = |depth| {
            (-1..=1).all(|side| {
                grid.is_wall(
                    mouth
                        .stride(heading, depth)
                        .stride(heading.turned_right(), side),
                )
            })
        };
        grid.is_inner(mouth.stride(heading, 2)) && (1..=3).all(solid)
    };
    let mouths: Vec<_> = grid
        .open_squares()
        .flat_map(|square| Heading::ALL.map(|heading| (square, heading)))
        .filter(fits)
        .collect();
    let &(mouth, heading) = mouths.choose(dice)?;
    grid.open(mouth.step(heading));
    grid.open(mouth.stride(heading, 2));
    Some(mouth.stride(heading, 2))
}

/// Per square, the steps after which someone keeping one hand on the wall first stands there.
pub(crate) fn follow_wall(grid: &Grid, from: Square, hand: fn(Heading) -> Heading) -> Vec<u32> {
    let mut first_visits = vec![u32::MAX; grid.area()];
    let (mut square, mut heading) = (from, Heading::Down);
    for steps in 0..4 * grid.open_squares().count() as u32 {
        if let Some(index) = grid.index(square) {
            first_visits[index] = first_visits[index].min(steps);
        }
        let turns = [
            hand(heading),
            heading,
            hand(heading).reversed(),
            heading.reversed(),
        ];
        heading = turns
            .into_iter()
            .find(|&turn| grid.is_open(square.step(turn)))
            .unwrap_or(heading);
        square = square.step(heading);
    }
    first_visits
}

/// The first doorway on from the plates that nothing leads round.
fn place_door(
    parts: &SectionParts,
    plates: &[Plate],
    chute: Square,
    side: PlateDoor,
) -> Option<Square> {
    let grid = &parts.grid;
    let guarded = if side == PlateDoor::BeforeChute {
        chute
    } else {
        parts.exit
    };
    let way = grid.route(parts.entrance, guarded)?;
    // The player must come by the plates to come to their door.
    let last_plate = way.iter().rposition(|square| {
        plates
            .iter()
            .any(|plate| plate.square.steps_to(*square) <= 2)
    })?;
    let occupied = parts.occupied();
    let keys: Vec<_> = parts
        .mode
        .things()
        .into_iter()
        .map(|(square, _)| square)
        .collect();
    way[last_plate..]
        .iter()
        .copied()
        .filter(|&door| grid.is_doorway(door) && !occupied.contains(&door))
        .find(|&door| {
            let reach = grid.search(parts.entrance, |square| square != door, |_| false);
            !reach.reaches(guarded)
                && reach.reaches(chute) == (side == PlateDoor::AfterChute)
                && keys.iter().all(|&key| reach.reaches(key))
        })
}

/// Marks junctions on the way to the chute, since those are what a clue speaks of. A third stand
/// elsewhere, so that following landmarks is no substitute for the clue.
fn place_landmarks(
    parts: &mut SectionParts,
    chute: Chute,
    count: usize,
    dice: &mut Dice,
) -> Option<()> {
    let grid = &parts.grid;
    let mut on_way: Vec<_> = grid
        .route(parts.entrance, chute.square)?
        .into_iter()
        .filter(|&square| grid.is_junction(square))
        .collect();
    let mut elsewhere: Vec<_> = grid
        .open_squares()
        .filter(|&square| grid.is_inner(square))
        .collect();
    on_way.shuffle(dice);
    elsewhere.shuffle(dice);
    elsewhere.sort_by_key(|&square| !grid.is_junction(square));
    let mut kinds = LandmarkKind::ALL;
    kinds.shuffle(dice);
    let occupied = parts.occupied();
    for (places, limit) in [(on_way, count - count / 3), (elsewhere, count)] {
        for place in places.into_iter().filter(|place| !occupied.contains(place)) {
            let landmarks = &mut parts.landmarks;
            let crowded = landmarks
                .iter()
                .any(|other| other.seen_from().steps_to(place) < LANDMARK_SPACING);
            let wall = Heading::ALL.into_iter().find(|&side| {
                grid.is_wall(place.step(side)) && place.step(side) != chute.square.step(chute.wall)
            });
            if let Some(side) = wall.filter(|_| !crowded && landmarks.len() < limit) {
                let kind = kinds[landmarks.len() % kinds.len()];
                landmarks.push(Landmark {
                    kind,
                    square: place.step(side),
                    facing: side.reversed(),
                });
            }
        }
    }
    Some(())
}
