//! Puts the chute where it takes a clue to find it.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::floor::{Chute, Parts, Plate};
use crate::grid::{Flood, Grid, Heading, Square};
use crate::modes::{Ground, Mode, preferring};
use crate::seed::Dice;

/// The way to a chute passes at least this many junctions, or no clue would be needed.
const CHUTE_JUNCTIONS: usize = 3;

/// How many times farther than someone who knows the way an explorer should walk to the chute.
const EXPLORER_RATIO: f32 = 2.2;

/// Picks the chute's place among those that need a clue, preferring those that an explorer comes to late.
pub(super) fn place_chute(
    parts: &mut Parts,
    mode: &Mode,
    plates: &[Plate],
    needs_pocket: bool,
    dice: &mut Dice,
) -> Option<Chute> {
    let profile = mode.profile();
    let pocket = if needs_pocket && profile.ground == Ground::Cave {
        Some(dig_pocket(&mut parts.grid, dice)?)
    } else {
        None
    };
    let (grid, occupied) = (&parts.grid, parts.occupied(&mode.marks()));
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
    let is_chased = profile.pursued && profile.ground == Ground::Corridors;
    if is_chased && !needs_pocket && dice.random_bool(0.3) {
        places = from_gate
            .reached()
            .filter(|&square| hidden(square))
            .collect();
    }
    let places = preferring(places, |square| {
        route.iter().all(|&passer| !grid.in_sight(passer, square))
    });
    let followers = [Heading::turned_left, Heading::turned_right]
        .map(|hand| grid.follow_wall(parts.entrance, hand));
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
pub(in crate::section) fn chute_fault(
    parts: &Parts,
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
