//! The best that a player could do: shortest legal walks, as the doors stood at the time.

use std::sync::Arc;

use labyrinth_rules::campaign::Area;
use labyrinth_rules::floor::FloorState;
use labyrinth_rules::grid::{Flood, Grid, Square};
use labyrinth_rules::modes::{Ground, SectionEvent};
use labyrinth_rules::section::Section;

/// Whether the way taken is the player's free choice. Pursuers force detours.
pub(crate) fn is_scored(section: &Section) -> bool {
    !section.mode.profile().pursued
}

/// Where a trial leads: to the chute, or to the exit of a section played alone.
pub(super) fn goal_of(area: &Area, section: &Section) -> Square {
    let chute = section.chute.filter(|_| area.maze.is_some());
    chute.map_or(section.exit, |chute| chute.square)
}

/// From the entrance to the trial's goal, through any plates and boxes that it takes.
pub(crate) fn shortest_walk(area: &Area) -> Option<Vec<Square>> {
    let section = area.section.as_ref()?;
    if area.maze.is_none() && section.mode.profile().ground == Ground::Board {
        return None;
    }
    Some(section.walk_to(goal_of(area, section))?.squares)
}

/// From the end of [`shortest_walk`] to the exit, with all that it opened left open.
pub(crate) fn onward_walk(section: &Arc<Section>, shortest: &[Square]) -> Option<Vec<Square>> {
    let mut compass = Compass::new(section, section.exit);
    shortest.iter().for_each(|&square| compass.pass(square));
    compass.walk_from(*shortest.last()?)
}

/// The steps and the junctions on the shortest walk to the chute.
pub(crate) fn route_facts(section: &Arc<Section>) -> Option<(usize, usize)> {
    let walk = section.walk_to(section.chute?.square)?;
    let mut forks = walk.squares[..walk.steps()].to_vec();
    forks.retain(|&square| is_fork(&section.grid, square));
    forks.sort();
    forks.dedup();
    Some((walk.steps(), forks.len()))
}

/// A place where corridors meet. A square of a room has many ways out and is no choice of way.
pub(super) fn is_fork(grid: &Grid, square: Square) -> bool {
    grid.is_junction(square) && !grid.is_in_room(square)
}

/// Knows the right ways from any square, given what a player has taken and opened.
pub(super) struct Compass {
    state: FloorState,
    goal: Square,
    /// Answers at once while no door is shut.
    from_goal: Flood,
}

impl Compass {
    pub fn new(section: &Arc<Section>, goal: Square) -> Self {
        let state = section.untouched();
        Self {
            state,
            goal,
            from_goal: section.grid.flood(goal),
        }
    }

    pub fn note(&mut self, event: SectionEvent) {
        self.state.assume(event);
    }

    /// Opens the door on a square, or takes what lies there.
    pub fn pass(&mut self, square: Square) {
        self.state.assume_passed(square);
    }

    pub fn is_unlocked(&self, square: Square) -> bool {
        self.state.is_unlocked(square)
    }

    pub fn walk_from(&self, from: Square) -> Option<Vec<Square>> {
        Some(self.state.walk(from, self.goal)?.squares)
    }

    /// Every first step of a shortest walk to the goal.
    pub fn right_ways(&self, from: Square) -> Vec<Square> {
        let section = self.state.floor();
        let ways = section.grid.open_neighbours(from);
        if section
            .barriers()
            .iter()
            .all(|door| self.is_unlocked(door.square))
        {
            let here = self.from_goal.steps_to(from);
            return ways
                .filter(|&way| self.from_goal.steps_to(way) < here)
                .collect();
        }
        let Some(best) = self.walk_from(from) else {
            return Vec::new();
        };
        // A walk that starts on a door or a plate has neither opened nor pressed it.
        let is_bare = |way| {
            let plate = section
                .plates
                .as_ref()
                .and_then(|plates| plates.symbol_at(way));
            self.is_unlocked(way) && plate.is_none()
        };
        let as_short = |way| {
            self.walk_from(way)
                .is_some_and(|walk| walk.len() < best.len())
        };
        ways.filter(|&way| best.get(1) == Some(&way) || (is_bare(way) && as_short(way)))
            .collect()
    }
}
