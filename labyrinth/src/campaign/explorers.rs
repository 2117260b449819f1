//! The floor's shortcut search: how far people who never saw the clue walk to the Ball Key.
//!
//! Doors are left out for everyone, so a door never hides a chute that is easy to find.

use rand::SeedableRng;
use rand::seq::IteratorRandom;

use crate::grid::{Grid, Heading, Square};
use crate::section::Section;
use crate::seed::Dice;

/// How many clueless explorers are sent in. The middle one counts.
const CLUELESS_RUNS: u64 = 51;

/// Steps from the entrance to the chute. `None` is an explorer who never gets there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explorers {
    pub informed: u32,
    pub left_hand: Option<u32>,
    pub right_hand: Option<u32>,
    /// Takes untried ways at random, never forgets where it has been, and turns back when it must.
    pub clueless: Option<u32>,
}

impl Explorers {
    /// Every explorer must walk this many times as far as the informed player.
    const LEAST_RATIO: u32 = 2;

    /// `None` if the section has no chute that can be reached.
    pub fn sent_into(section: &Section) -> Option<Self> {
        let (grid, from, to) = (&section.grid, section.entrance, section.chute?.square);
        let informed = grid.flood(from).steps_to(to)?;
        let mut runs: Vec<_> = (0..CLUELESS_RUNS)
            .filter_map(|seed| wander(grid, from, to, seed))
            .collect();
        runs.sort_unstable();
        Some(Self {
            informed,
            left_hand: follow_wall(grid, from, to, Heading::turned_left),
            right_hand: follow_wall(grid, from, to, Heading::turned_right),
            clueless: runs.get(runs.len() / 2).copied(),
        })
    }

    /// The explorer who gets there soonest, and in how many steps.
    pub(crate) fn luckiest(&self) -> Option<(&'static str, u32)> {
        let all = [
            ("left-hand", self.left_hand),
            ("right-hand", self.right_hand),
            ("clueless", self.clueless),
        ];
        all.into_iter()
            .filter_map(|(name, steps)| Some((name, steps?)))
            .min_by_key(|(_, steps)| *steps)
    }

    pub fn clue_is_needed(&self) -> bool {
        self.luckiest()
            .is_none_or(|(_, steps)| steps >= Self::LEAST_RATIO * self.informed)
    }
}

fn follow_wall(grid: &Grid, from: Square, to: Square, hand: fn(Heading) -> Heading) -> Option<u32> {
    let steps = grid.follow_wall(from, hand)[grid.index(to)?];
    (steps != u32::MAX).then_some(steps)
}

fn wander(grid: &Grid, from: Square, to: Square, seed: u64) -> Option<u32> {
    let mut dice = Dice::seed_from_u64(seed);
    let (mut untried, mut trail, mut steps) = (grid.clone(), vec![from], 0);
    while let Some(&here) = trail.last().filter(|&&here| here != to) {
        untried.set_wall(here, true);
        match untried.open_neighbours(here).choose(&mut dice) {
            Some(next) => trail.push(next),
            None => drop(trail.pop()),
        }
        steps += 1;
    }
    (!trail.is_empty()).then_some(steps)
}
