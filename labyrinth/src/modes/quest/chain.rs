//! Lays a quest's doors, boxes and guide on a maze.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;

use super::{Item, Quest};
use crate::grid::{Flood, Square};
use crate::section::SectionParts;
use crate::seed::Dice;

/// Spaces the doors evenly along the route, and hides each one's box in the part of the maze
/// that the door before it opens. A maze too small for all the stages gets fewer, or none.
pub(crate) fn lay_quest(parts: &SectionParts, stages: u8, dice: &mut Dice) -> Quest {
    let grid = &parts.grid;
    let route = grid.route(parts.entrance, parts.exit).unwrap_or_default();
    let steps = route.len().saturating_sub(1);
    let mut doors: Vec<Square> = (1..=usize::from(stages))
        .map(|stage| {
            ((stage * steps) as f64 / (f64::from(stages) + 1.0)).round_ties_even() as usize
        })
        .filter(|index| (1..steps).contains(index))
        .map(|index| route[index])
        .filter(|&door| {
            parts
                .plates
                .as_ref()
                .is_none_or(|plates| plates.door != door && plates.symbol_at(door).is_none())
        })
        .collect();
    doors.dedup();

    let mut occupied = parts.occupied();
    occupied.extend(&doors);
    let guide = route
        .iter()
        .copied()
        .find(|square| !occupied.contains(square));
    occupied.extend(guide);

    let mut quest = Quest {
        doors: BTreeMap::new(),
        boxes: BTreeMap::new(),
        guide,
    };
    let mut earlier: Option<Flood> = None;
    for (stage, item) in Item::all().take(doors.len()).enumerate() {
        let reach = grid.search(
            parts.entrance,
            |square| !doors[stage..].contains(&square),
            |_| false,
        );
        let free: Vec<_> = reach
            .reached()
            .filter(|square| !occupied.contains(square))
            .collect();
        let fresh = preferring(free, |square| {
            earlier
                .as_ref()
                .is_none_or(|earlier| !earlier.reaches(square))
        });
        let Some(&place) = preferring(fresh, |square| grid.is_dead_end(square)).choose(dice) else {
            break;
        };
        occupied.insert(place);
        quest.boxes.insert(place, item);
        quest.doors.insert(doors[stage], item);
        earlier = Some(reach);
    }
    if quest.doors.is_empty() {
        Quest::default()
    } else {
        quest
    }
}

/// The squares that are liked, or all of them if none is.
pub(crate) fn preferring(mut squares: Vec<Square>, liked: impl Fn(Square) -> bool) -> Vec<Square> {
    if squares.iter().any(|&square| liked(square)) {
        squares.retain(|&square| liked(square));
    }
    squares
}
