//! What can be proved about a section: that it can be finished, and that its doors matter.

use std::sync::Arc;

use super::furnish::chute_fault;
use super::{BotStyle, Rehearsal, Section, SectionState, rehearse};
use crate::floor::{BarrierKind, Fault, Goal, Mark, Review, Setting, Tally};
use crate::modes::{Ground, Rehearser};

/// A section and a setting for a bot to play it in.
struct Trial<'a>(&'a Arc<Section>, Setting);

impl Rehearser for Trial<'_> {
    fn escapes(&self, seed: u64, goals: &[Goal]) -> bool {
        let mut state = SectionState::new(Arc::clone(self.0), self.1, seed);
        rehearse(&mut state, BotStyle::Wary, goals)
    }

    fn wins_within(&self, ticks: u32) -> Option<Tally> {
        let mut state = SectionState::new(Arc::clone(self.0), self.1, 0);
        let mut rehearsal = Rehearsal::new(&state, BotStyle::Wary);
        for _ in 0..ticks {
            if state.is_won() || !state.is_underway() {
                break;
            }
            state.step(rehearsal.input(&state, Goal::Finish)?, &mut Vec::new());
        }
        state.is_won().then(|| state.tally())
    }
}

impl Section {
    /// Proves what it can. A section with pursuers is played by a bot, so this is not instant.
    pub fn review(self: &Arc<Self>, setting: Setting) -> Review {
        let (rules, mut review) = (self.mode.rules(), Review::default());
        if setting == Setting::Campaign {
            if let Some(fault) = rules.unfit_for_campaign(self) {
                review.errors.push(fault);
                return review;
            }
            self.review_reach(&mut review);
            self.review_for_campaign(&mut review);
        } else if !self.is_board() {
            // A board was proved when it was built, portals and gates included.
            self.review_reach(&mut review);
        }
        review.warnings.extend(rules.oddities(self));
        if review.errors.is_empty() {
            self.review_doors(setting, &mut review);
            rules.prove(self, setting, &Trial(self, setting), &mut review);
        }
        review
    }

    fn is_board(&self) -> bool {
        self.mode.profile().ground == Ground::Board
    }

    fn review_reach(&self, review: &mut Review) {
        let (reach, things) = (
            self.grid.flood(self.entrance),
            self.things(&self.mode.marks()),
        );
        for &(square, mark) in things.iter().filter(|&&(at, _)| !reach.reaches(at)) {
            let name = mark.noun();
            let needed =
                square == self.exit || self.chute.is_some_and(|chute| chute.square == square);
            let list = if needed {
                &mut review.errors
            } else {
                &mut review.warnings
            };
            list.push(Fault::at(
                square,
                format!("no route leads from the entrance to {name} at {square}"),
            ));
        }
        for square in [self.entrance, self.start(Setting::Alone)] {
            if self.doors().any(|door| door.square == square) {
                review.errors.push(Fault::at(
                    square,
                    format!("a door stands at {square}, where the player starts"),
                ));
                break;
            }
        }
        let goals = things.iter().filter(|&&(at, mark)| {
            matches!(mark, Mark::Exit | Mark::Chute(_) | Mark::CaveDoor) && reach.reaches(at)
        });
        for (goal, name) in goals.map(|&(at, mark)| (at, mark.noun())) {
            if let Some(walk) = self.walk_to(goal) {
                review.notes.push(format!(
                    "{name} is {} steps away, doors included",
                    walk.steps()
                ));
                continue;
            }
            let doors = reach
                .route_to(goal)
                .into_iter()
                .flatten()
                .filter(|&square| self.barrier_at(square).is_some());
            let door = doors
                .into_iter()
                .find(|&door| self.walk_to(door).is_none())
                .unwrap_or(goal);
            let cause = match self
                .barrier_at(door)
                .map(|index| self.barriers()[index].kind)
            {
                Some(BarrierKind::ItemDoor(item)) => format!(
                    "no box with item {} can be reached before it",
                    item.number()
                ),
                Some(BarrierKind::PlateDoor) => "its plates cannot be stepped in order".to_owned(),
                _ => "its keys cannot all be reached".to_owned(),
            };
            review.errors.push(Fault::at(
                door,
                format!("the door at {door} bars the way to {name} for good: {cause}"),
            ));
            break;
        }
    }

    /// A campaign joins a section to its courts by the first and the last row.
    pub(crate) fn misplaced_ends(&self) -> Vec<Fault> {
        let ends = [
            (self.entrance, "entrance", 0, "first"),
            (self.exit, "exit", self.grid.rows() - 1, "last"),
        ];
        ends.into_iter()
            .filter(|&(square, _, row, _)| square.row != row)
            .map(|(square, name, _, side)| {
                let message = format!("in a campaign the {name} must be in the {side} row");
                Fault::at(square, message)
            })
            .collect()
    }

    fn review_for_campaign(&self, review: &mut Review) {
        let grid = &self.grid;
        review.errors.extend(self.misplaced_ends());
        let gap = grid.open_squares().find(|&square| {
            !grid.is_inner(square) && ![self.entrance, self.exit].contains(&square)
        });
        // On a board the rules carry the body, so its tunnels may be open.
        if let Some(square) = gap.filter(|_| !self.is_board()) {
            review.errors.push(Fault::at(
                square,
                format!("the outer wall is open at {square}; a campaign needs it closed"),
            ));
        }
        let Some(chute) = self.chute else {
            return review.errors.push(Fault::whole(
                "in a campaign a section needs a chute: draw ^ > v or < beside a wall",
            ));
        };
        let from_gate = grid.flood(self.entrance);
        let route = from_gate.route_to(self.exit).unwrap_or_default();
        if let Some(fault) = chute_fault(self, &from_gate, &route, chute.square) {
            review.warnings.push(Fault::at(
                chute.square,
                format!("the chute {fault}, so it can be found without a clue"),
            ));
        }
    }

    fn review_doors(&self, setting: Setting, review: &mut Review) {
        let occupied = self.occupied(&self.mode.marks());
        for barrier in self.doors() {
            let door = barrier.square;
            let reach = self
                .grid
                .search(self.entrance, |square| square != door, |_| false);
            let gates = |square| square != door && !reach.reaches(square);
            if barrier.kind == BarrierKind::KeyDoor {
                if setting == Setting::Campaign && reach.reaches(self.exit) {
                    review.errors.push(Fault::at(
                        door,
                        "the exit can be reached without opening the cave door",
                    ));
                }
            } else if door != self.exit && !occupied.iter().copied().any(gates) {
                let message = format!(
                    "the door at {door} gates nothing: all that lies beyond it can be reached another way"
                );
                review.warnings.push(Fault::at(door, message));
            }
        }
    }
}
