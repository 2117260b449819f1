//! What can be proved about a section: that it can be finished, and that its doors matter.

use std::sync::Arc;

use super::furnish::chute_fault;
use super::{BarrierKind, BotStyle, Fault, Goal, Section, SectionState, Setting, rehearse};
use crate::grid::Square;
use crate::modes::{Cave, Chase, Mode, Quest, wakes};

/// How many times the bot may try a cave, each against differently straying wraiths.
const CAVE_TRIES: u64 = 8;

/// The findings of [`Section::review`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    pub errors: Vec<Fault>,
    pub warnings: Vec<Fault>,
    /// What was shown to hold, a line each.
    pub notes: Vec<String>,
}

impl Section {
    /// Proves what it can. A section with pursuers is played by a bot, so this is not instant.
    pub fn review(self: &Arc<Self>, setting: Setting) -> Review {
        let mut review = Review::default();
        match (&self.mode, setting) {
            // Its board was proved when it was built, portals and gates included.
            (Mode::MazeChase(_), Setting::Alone) => {}
            (Mode::MazeChase(_), Setting::Campaign)
                if self.doorways().is_none() || self.chute.is_none() =>
            {
                let message = "in a campaign a maze chase needs a `hall`, with `entrance`, `exit` and `chute`";
                review.errors.push(Fault::whole(message));
                return review;
            }
            _ => self.review_reach(&mut review),
        }
        if setting == Setting::Campaign {
            self.review_for_campaign(&mut review);
        }
        if let Mode::Quest(quest) = &self.mode {
            review_quest(quest, self.entrance, &mut review);
        }
        if review.errors.is_empty() {
            self.review_doors(setting, &mut review);
            match &self.mode {
                Mode::Chase(chase) => self.review_chase(*chase, setting, &mut review),
                Mode::NineKeys(cave) => self.review_cave(cave, setting, &mut review),
                Mode::MazeChase(_) => self.review_hall(setting, &mut review),
                _ => {}
            }
        }
        review
    }

    fn review_reach(self: &Arc<Self>, review: &mut Review) {
        let reach = self.grid.flood(self.entrance);
        let mut cut_off = self.things();
        cut_off.retain(|&(square, _)| !reach.reaches(square));
        for (square, name) in cut_off {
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
            let door = self
                .barrier_at(square)
                .filter(|&index| self.barriers()[index].kind != BarrierKind::CaveSeal);
            if door.is_some() {
                review.errors.push(Fault::at(
                    square,
                    format!("a door stands at {square}, where the player starts"),
                ));
                break;
            }
        }
        let cave_door = if let Mode::NineKeys(cave) = &self.mode {
            Some((cave.door, "the cave door"))
        } else {
            None
        };
        let goals = [
            Some((self.exit, "the exit")),
            self.chute.map(|chute| (chute.square, "the chute")),
            cave_door,
        ];
        for (goal, name) in goals
            .into_iter()
            .flatten()
            .filter(|&(goal, _)| reach.reaches(goal))
        {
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
                Some(BarrierKind::QuestDoor(item)) => format!(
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
        // In a hall the rules carry the body, so its tunnels may be open.
        if let Some(square) = gap.filter(|_| self.doorways().is_none()) {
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
        for barrier in self
            .barriers()
            .iter()
            .filter(|barrier| barrier.kind != BarrierKind::CaveSeal)
        {
            let door = barrier.square;
            let reach = self
                .grid
                .search(self.entrance, |square| square != door, |_| false);
            let gates = |square| square != door && !reach.reaches(square);
            if barrier.kind == BarrierKind::CaveDoor {
                if setting == Setting::Campaign && reach.reaches(self.exit) {
                    review.errors.push(Fault::at(
                        door,
                        "the exit can be reached without opening the cave door",
                    ));
                }
            } else if door != self.exit
                && !self.things().into_iter().any(|(square, _)| gates(square))
            {
                let message = format!(
                    "the door at {door} gates nothing: all that lies beyond it can be reached another way"
                );
                review.warnings.push(Fault::at(door, message));
            }
        }
    }

    fn review_chase(self: &Arc<Self>, chase: Chase, setting: Setting, review: &mut Review) {
        let escapes = |goals: &[Goal]| {
            rehearse(
                &mut SectionState::new(Arc::clone(self), setting, 0),
                BotStyle::Wary,
                goals,
            )
        };
        let errands = self.errands(setting);
        if !escapes(&errands) {
            let message =
                "no escape from the chaser was found; add loops, slow it or start it later";
            return review.errors.push(Fault::whole(message));
        }
        review.notes.push("a bot outran the chaser".to_owned());
        let route = self.route().unwrap_or_default();
        let trigger = route
            .get(chase.trigger_index(route.len().saturating_sub(1)))
            .filter(|_| setting == Setting::Campaign);
        if let Some(&trigger) = trigger
            .filter(|&&trigger| !escapes(&[Goal::Square(trigger), Goal::Square(self.entrance)]))
        {
            let message = "once the chase begins here, no way back past the chaser to the terminal was found; add loops";
            review.warnings.push(Fault::at(trigger, message));
        }
    }

    fn review_cave(self: &Arc<Self>, cave: &Cave, setting: Setting, review: &mut Review) {
        let lairs: Vec<_> = cave
            .keys
            .iter()
            .filter(|key| key.guarded)
            .map(|key| key.square)
            .collect();
        for &lair in lairs
            .iter()
            .filter(|&&lair| wakes(&self.grid, lair, self.start(setting)))
        {
            review.warnings.push(Fault::at(
                lair,
                format!("the wraith at {lair} sees where the player starts, and wakes at once"),
            ));
        }
        let errands = self.errands(setting);
        let wins = |seed| {
            rehearse(
                &mut SectionState::new(Arc::clone(self), setting, seed),
                BotStyle::Wary,
                &errands,
            )
        };
        if (0..CAVE_TRIES).any(wins) {
            review.notes.push(format!(
                "a bot won the cave against {} wraiths",
                lairs.len()
            ));
        } else {
            let message = format!(
                "no way past the wraiths was found in {CAVE_TRIES} tries; add loops or wide places"
            );
            review.errors.push(Fault::whole(message));
        }
    }

    fn errands(&self, setting: Setting) -> Vec<Goal> {
        let chute = self.chute.filter(|_| setting == Setting::Campaign);
        chute
            .map(|chute| Goal::Square(chute.square))
            .into_iter()
            .chain([Goal::Finish])
            .collect()
    }
}

fn review_quest(quest: &Quest, entrance: Square, review: &mut Review) {
    if quest.doors.is_empty() {
        review.warnings.push(Fault::at(
            entrance,
            "this quest has no doors, so it is a plain walk",
        ));
    }
    for (&door, item) in quest
        .doors
        .iter()
        .filter(|(_, item)| quest.box_of(**item).is_none())
    {
        review.warnings.push(Fault::at(
            door,
            format!(
                "the door at {door} wants item {}, which no box holds",
                item.number()
            ),
        ));
    }
    for (&place, item) in quest
        .boxes
        .iter()
        .filter(|(_, item)| !quest.doors.values().any(|wanted| wanted == *item))
    {
        review.warnings.push(Fault::at(
            place,
            format!(
                "the box at {place} holds item {}, which no door wants",
                item.number()
            ),
        ));
    }
}
