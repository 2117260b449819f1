//! Sets up the landmarks that a player steers by.

use rand::seq::SliceRandom;

use crate::floor::{Chute, Landmark, LandmarkKind, Parts};
use crate::grid::Heading;
use crate::modes::Mode;
use crate::seed::Dice;

/// The fewest steps between two landmarks, walls ignored.
const LANDMARK_SPACING: u32 = 4;

/// Marks junctions on the way to the chute, since those are what a clue speaks of. A third stand
/// elsewhere, so that following landmarks is no substitute for the clue.
pub(super) fn place_landmarks(
    parts: &mut Parts,
    mode: &Mode,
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
    let mut kinds = LandmarkKind::GENERATED;
    kinds.shuffle(dice);
    let occupied = parts.occupied(&mode.marks());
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
