//! Lays a quest's doors, boxes and guide on a maze.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::Quest;
use crate::floor::{Item, Parts};
use crate::grid::{Flood, Square};
use crate::modes::{GenerateError, Mode, ModeOptions, preferring};
use crate::seed::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// The number of doors, each with its box.
    pub stages: u8,
}

impl Options {
    pub const STAGES: RangeInclusive<u8> = 1..=Item::COUNT;
}

impl Default for Options {
    fn default() -> Self {
        Self { stages: 3 }
    }
}

pub(super) fn stock(
    parts: &Parts,
    before: Mode,
    options: &ModeOptions,
    dice: &mut Dice,
) -> Result<Mode, GenerateError> {
    let stages = options.quest.stages;
    if matches!(&before, Mode::Quest(quest) if !quest.items().is_empty()) {
        Ok(before)
    } else if Options::STAGES.contains(&stages) {
        Ok(Mode::Quest(lay(parts, stages, dice)))
    } else {
        Err(GenerateError::Stages(stages))
    }
}

/// Spaces the doors evenly along the route, and hides each one's box in the part of the maze
/// that the door before it opens. A maze too small for all the stages gets fewer, or none.
fn lay(parts: &Parts, stages: u8, dice: &mut Dice) -> Quest {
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

    let mut occupied = parts.occupied(&[]);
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
