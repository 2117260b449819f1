//! Quest: doors on the route, each opened by an item from a box, and a guide who knows where.

mod generate;
mod guide;

pub use generate::Options;

use std::collections::{BTreeMap, BTreeSet};

use labyrinth_terminals::TICKS_PER_SECOND;

use super::{ModeOptions, ModeState, Play, Profile, Rules, SectionEvent, plain};
use crate::floor::{
    Barrier, BarrierKind, Fading, Fault, FloorState, GuideAnswer, Item, LIGHT_TICKS, Mark, Parts,
    SectionInput, SectionPress, Tally,
};
use crate::grid::Square;

pub(super) const PROFILE: Profile = Profile {
    name: "quest",
    title: "Quest",
    gist: "Each door wants an item, and each item is in a box.",
    toured: true,
    contents: Some("the quest"),
    stock: generate::stock,
    ..plain::PROFILE
};

/// How long the guide's words stay up.
const WORDS_TICKS: u32 = 6 * TICKS_PER_SECOND;

/// The most doors, and the most boxes. It keeps the proof that a quest can be finished quick.
const MAX_DOORS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quest {
    pub doors: BTreeMap<Square, Item>,
    pub boxes: BTreeMap<Square, Item>,
    /// The guide blocks nobody.
    pub guide: Option<Square>,
}

impl Quest {
    /// Every item that a door wants or a box holds.
    pub fn items(&self) -> BTreeSet<Item> {
        (self.doors.values().chain(self.boxes.values()))
            .copied()
            .collect()
    }

    pub fn box_of(&self, item: Item) -> Option<Square> {
        let found = self.boxes.iter().find(|(_, held)| **held == item);
        found.map(|(&square, _)| square)
    }

    /// What the guide says, and the square that it lights: the box for the lowest-numbered shut
    /// door, or that door once its item is held.
    fn advice(&self, state: &FloorState) -> (GuideAnswer, Option<Square>) {
        let shut = (self.doors.iter()).filter(|(door, _)| !state.is_unlocked(**door));
        match shut.min_by_key(|(_, item)| **item) {
            None => (GuideAnswer::AllOpen, None),
            Some((&door, &item)) if state.items().any(|held| held == item) => {
                (GuideAnswer::Carried(item), Some(door))
            }
            Some((_, &item)) => (GuideAnswer::StillBoxed(item), self.box_of(item)),
        }
    }
}

impl Rules for Quest {
    fn begin(&self, _: &mut FloorState) -> ModeState {
        ModeState::Quest(QuestState {
            quest: self.clone(),
            light: None,
            words: None,
        })
    }

    fn marks(&self) -> Vec<(Square, Mark)> {
        let doors = self.doors.iter().map(|(&at, &item)| (at, Mark::Door(item)));
        let boxes = self.boxes.iter().map(|(&at, &item)| (at, Mark::Box(item)));
        let guide = self.guide.map(|at| (at, Mark::Guide));
        doors.chain(boxes).chain(guide).collect()
    }

    fn barriers(&self, _: &Parts) -> Vec<Barrier> {
        let doors = self.doors.iter();
        doors
            .map(|(&at, &item)| BarrierKind::ItemDoor(item).on(at))
            .collect()
    }

    fn options(&self) -> ModeOptions {
        let stages = self.doors.len().clamp(1, Item::COUNT.into()) as u8;
        ModeOptions {
            quest: Options { stages },
            ..ModeOptions::default()
        }
    }

    fn faults(&self, _: &Parts) -> Vec<Fault> {
        let lists = [("doors", &self.doors), ("boxes", &self.boxes)];
        let excess = lists.into_iter().filter_map(|(name, places)| {
            let message = format!("a quest has at most {MAX_DOORS} {name}");
            Some(Fault::at(*places.keys().nth(MAX_DOORS)?, message))
        });
        excess.collect()
    }

    fn oddities(&self, parts: &Parts) -> Vec<Fault> {
        let mut found = Vec::new();
        if self.doors.is_empty() {
            let message = "this quest has no doors, so it is a plain walk";
            found.push(Fault::at(parts.entrance, message));
        }
        for (&at, &item) in &self.doors {
            if self.box_of(item).is_none() {
                let number = item.number();
                let message = format!("the door at {at} wants item {number}, which no box holds");
                found.push(Fault::at(at, message));
            }
        }
        for (&at, item) in &self.boxes {
            if !self.doors.values().any(|wanted| wanted == item) {
                let number = item.number();
                let message = format!("the box at {at} holds item {number}, which no door wants");
                found.push(Fault::at(at, message));
            }
        }
        found
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct QuestState {
    quest: Quest,
    /// The square that the guide has lit, and what it has said.
    pub light: Option<Fading<Square>>,
    pub words: Option<Fading<GuideAnswer>>,
}

impl Play for QuestState {
    fn step(
        &mut self,
        state: &mut FloorState,
        input: SectionInput,
        events: &mut Vec<SectionEvent>,
    ) {
        Fading::fade(&mut self.light);
        Fading::fade(&mut self.words);
        let Some(visit) = state.follow_walker(input, events) else {
            return;
        };
        state.hint(&visit, FloorState::the_exit, events);
        if input.press == Some(SectionPress::AskGuide) && self.quest.guide.is_some() {
            let (answer, place) = self.quest.advice(state);
            self.words = Some(Fading(answer, WORDS_TICKS));
            self.light = place.map(|square| Fading(square, LIGHT_TICKS));
            events.push(SectionEvent::GuideSpoke(answer));
        } else if let Some(Fading(said, left)) = self.words
            && let (answer, _) = self.quest.advice(state)
            && answer != said
        {
            // Words that are no longer true change when the item is taken, and go when its door opens.
            self.words = (said.item() == answer.item()).then_some(Fading(answer, left));
            self.light = None;
        }
        if visit.square == state.floor.exit {
            state.finish(events);
        }
    }

    fn tally(&self, state: &FloorState, tally: &mut Tally) {
        let all = self.quest.items().len() as u32;
        tally.items = (all > 0).then(|| (state.items().count() as u32, all));
    }

    fn offers(&self, _: &FloorState, press: SectionPress) -> bool {
        press == SectionPress::Hint || self.quest.guide.is_some()
    }
}
