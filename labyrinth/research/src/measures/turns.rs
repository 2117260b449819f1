//! The choices made at junctions, and the trips back to the terminal.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use labyrinth_terminals::Ticks;

use super::clue_use::Looks;
use super::path::Step;
use super::route::{Compass, is_fork};
use labyrinth_rules::grid::{Heading, Square};
use labyrinth_rules::recording::Timed;
use labyrinth_rules::run::Event;
use labyrinth_rules::section::Section;

/// The first choice at a junction on one outing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    pub tick: Ticks,
    pub square: Square,
    /// The open ways on, without the one that the player came by.
    pub options: Vec<Heading>,
    /// Off the route, this is the way back.
    pub right: Vec<Heading>,
    pub chosen: Heading,
    /// Counted from 1. A return for another look at the clue begins the next.
    pub outing: usize,
    pub first_met: bool,
    /// Whether the junction lies on the shortest walk.
    pub on_route: bool,
    /// The moves from this choice until the player was next here, or the trial ended.
    pub moves_until_back: usize,
    /// Since the clue was last seen, if it ever was.
    pub delay: Option<Ticks>,
    pub junctions_since_look: Option<usize>,
}

impl Turn {
    pub fn is_wrong(&self) -> bool {
        !self.right.contains(&self.chosen)
    }

    /// How often someone who picks any way on would be wrong.
    pub fn chance_of_error(&self) -> f64 {
        let wrong = self.options.iter().filter(|way| !self.right.contains(way));
        wrong.count() as f64 / self.options.len().max(1) as f64
    }
}

/// A visit to the terminal's court, by places in a trial's path.
pub(super) struct Trip {
    /// The steps that head straight for the entrance, and those in the court.
    homeward: Range<usize>,
    /// The moves in the court, and those walked both on the way back and on the way out again.
    pub moves: usize,
    /// The time from the first of those moves to the last, with the look at the clue.
    pub took: Ticks,
}

/// `path` is in the section's own squares, so the court's rows are negative.
pub(super) fn trips(section: &Section, path: &[Step]) -> Vec<Trip> {
    let in_court = |step: &Step| step.square.row < 0;
    if !path.iter().any(in_court) {
        return Vec::new();
    }
    let from_entrance = section.grid.flood(section.entrance);
    let depth = |at: usize| from_entrance.steps_to(path[at].square);
    // `counted` is where the last trip's way out ends, so that no move is in two trips.
    let (mut trips, mut searched, mut counted) = (Vec::new(), 1, 0);
    while let Some(found) = path.iter().skip(searched).position(in_court) {
        let left = searched + found - 1;
        let back = left
            + 1
            + path[left + 1..]
                .iter()
                .take_while(|step| in_court(step))
                .count();
        let heads_home = |&at: &usize| !path[at + 1].jumped && depth(at) > depth(at + 1);
        let turned = (0..left)
            .rev()
            .take_while(heads_home)
            .last()
            .unwrap_or(left);
        let retraces = |&far: &usize| {
            path.get(back + far)
                .is_some_and(|step| step.square == path[left - far].square)
        };
        let reach = left.saturating_sub(turned.max(counted));
        let retraced = (1..=reach).take_while(retraces).count();
        let moves = back.min(path.len() - 1) - left + 2 * retraced;
        trips.push(Trip {
            homeward: turned..back,
            moves,
            took: path[(back + retraced).min(path.len() - 1)].tick - path[left - retraced].tick,
        });
        (searched, counted) = (back + 1, back + retraced);
    }
    trips
}

/// What the choices in one trial are judged from.
pub(super) struct Walked<'a> {
    pub section: &'a Arc<Section>,
    pub goal: Square,
    pub shortest: &'a [Square],
    pub path: &'a [Step],
    pub trips: &'a [Trip],
    pub events: &'a [Timed<Event>],
    pub looks: &'a Looks<'a>,
}

impl Walked<'_> {
    pub fn turns(&self) -> Vec<Turn> {
        let mut compass = Compass::new(self.section, self.goal);
        let mut events = self.events.iter().peekable();
        let (mut met, mut decided) = (BTreeSet::new(), BTreeSet::new());
        let (mut turns, mut outing) = (Vec::<Turn>::new(), 1);
        let mut trips = self.trips.iter().peekable();
        let route: BTreeSet<_> = self.shortest.iter().collect();
        for (at, pair) in self.path.windows(2).enumerate() {
            let (here, next) = (pair[0], pair[1]);
            while let Some((_, event)) = events.next_if(|(tick, _)| *tick <= here.tick) {
                if let Event::Section { event, .. } = event {
                    compass.note(*event);
                }
            }
            trips.next_if(|trip| trip.homeward.end <= at);
            let looked = self.looks.last_before(next.tick);
            if !decided.is_empty() && turns.last().is_some_and(|last| looked > Some(last.tick)) {
                decided.clear();
                outing += 1;
            }
            let returning = trips.peek().is_some_and(|trip| trip.homeward.contains(&at));
            let is_new =
                is_fork(&self.section.grid, here.square) && !decided.contains(&here.square);
            let heading = here.square.heading_to(next.square);
            let Some(chosen) = heading.filter(|_| is_new && !returning && !next.jumped) else {
                continue;
            };
            let came_from = at.checked_sub(1).map(|before| self.path[before].square);
            let right = compass.right_ways(here.square);
            // Stepping back puts the choice off.
            if right.is_empty() || (came_from == Some(next.square) && !right.contains(&next.square))
            {
                continue;
            }
            let is_option = |way: &Square| {
                Some(*way) != came_from && (compass.is_unlocked(*way) || right.contains(way))
            };
            let options = self
                .section
                .grid
                .open_neighbours(here.square)
                .filter(is_option);
            let towards = |way| here.square.heading_to(way);
            turns.push(Turn {
                tick: next.tick,
                square: here.square,
                options: options.filter_map(towards).collect(),
                right: right.iter().copied().filter_map(towards).collect(),
                chosen,
                outing,
                first_met: met.insert(here.square),
                on_route: route.contains(&here.square),
                moves_until_back: 1
                    + (self.path[at + 1..].iter())
                        .take_while(|step| step.square != here.square)
                        .count(),
                delay: self.looks.delay_at(next.tick),
                junctions_since_look: looked.map(|_| decided.len()),
            });
            decided.insert(here.square);
        }
        turns
    }
}
