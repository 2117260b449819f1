//! Quest: doors on the route, each opened by an item from a box, and a guide who knows where.

mod chain;

pub(crate) use chain::{lay_quest, preferring};

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Mode;
use crate::grid::Square;
use crate::section::{
    Fading, Fault, SectionEvent, SectionPress, SectionState, TICKS_PER_SECOND, Visit,
};
use crate::symbol::Symbol;

/// How long the guide's words stay up.
const WORDS_TICKS: u32 = 6 * TICKS_PER_SECOND;

/// The most doors, and the most boxes. It keeps the proof that a quest can be finished quick.
const MAX_DOORS: usize = 64;

/// What opens a door: item 1 to 9, each with a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Item(u8);

impl Item {
    pub(crate) const COUNT: u8 = Symbol::ALL.len() as u8;

    /// The nine items, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn symbol(self) -> Symbol {
        Symbol::ALL[usize::from(self.0) - 1]
    }
}

impl TryFrom<i64> for Item {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let item = Self::all().find(|item| i64::from(item.0) == number);
        item.ok_or_else(|| {
            format!(
                "there is no item {number}; items are numbered from 1 to {}",
                Self::COUNT
            )
        })
    }
}

impl From<Item> for i64 {
    fn from(item: Item) -> Self {
        item.0.into()
    }
}

/// The chain of a quest.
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
        self.doors
            .values()
            .chain(self.boxes.values())
            .copied()
            .collect()
    }

    pub(super) fn faults(&self, faults: &mut Vec<Fault>) {
        for (name, places) in [("doors", &self.doors), ("boxes", &self.boxes)] {
            let excess = places.keys().nth(MAX_DOORS);
            faults.extend(excess.map(|&square| {
                Fault::at(square, format!("a quest has at most {MAX_DOORS} {name}"))
            }));
        }
    }

    pub fn box_of(&self, item: Item) -> Option<Square> {
        self.boxes
            .iter()
            .find(|(_, held)| **held == item)
            .map(|(&square, _)| square)
    }
}

/// What the guide says of the errand in hand. Displayed, it is the sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GuideAnswer {
    StillBoxed(Item),
    Carried(Item),
    AllOpen,
}

impl GuideAnswer {
    fn item(self) -> Option<Item> {
        match self {
            Self::StillBoxed(item) | Self::Carried(item) => Some(item),
            Self::AllOpen => None,
        }
    }
}

impl fmt::Display for GuideAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StillBoxed(item) => {
                write!(
                    f,
                    "The {} lies in its box, somewhere this side of its door.",
                    item.symbol()
                )
            }
            Self::Carried(item) => write!(
                f,
                "You hold the {0}. Take it to the door that bears the {0}.",
                item.symbol()
            ),
            Self::AllOpen => f.write_str("No door is shut now. Only the way out is left to find."),
        }
    }
}

impl SectionState {
    /// The items carried. None is ever spent.
    pub(crate) fn items(&self) -> BTreeSet<Item> {
        let Mode::Quest(quest) = &self.section.mode else {
            return BTreeSet::new();
        };
        quest
            .boxes
            .iter()
            .filter(|(square, _)| self.taken.contains(square))
            .map(|(_, &item)| item)
            .collect()
    }

    /// The lowest-numbered shut door's box, or that door once its item is held.
    fn errand(&self, quest: &Quest) -> (GuideAnswer, Option<Square>) {
        let shut = quest
            .doors
            .iter()
            .filter(|(door, _)| !self.is_unlocked(**door));
        match shut.min_by_key(|(_, item)| **item) {
            None => (GuideAnswer::AllOpen, None),
            Some((&door, &item)) if self.items().contains(&item) => {
                (GuideAnswer::Carried(item), Some(door))
            }
            Some((_, &item)) => (GuideAnswer::StillBoxed(item), quest.box_of(item)),
        }
    }

    pub(super) fn play_quest(&mut self, quest: &Quest, visit: &mut Visit) {
        let asked = visit.input.press == Some(SectionPress::AskGuide) && quest.guide.is_some();
        if !asked && self.guide_words.is_none() {
            return;
        }
        let (answer, place) = self.errand(quest);
        if asked {
            self.guide_words = Some(Fading {
                what: answer,
                ticks_left: WORDS_TICKS,
            });
            self.guide_light = place.map(Fading::light);
            visit.events.push(SectionEvent::GuideSpoke(answer));
        } else if let Some(words) = self.guide_words.filter(|words| words.what != answer) {
            // An answer never outlasts its errand: it follows its item from box to door, then ends.
            self.guide_words = (words.what.item() == answer.item()).then_some(Fading {
                what: answer,
                ..words
            });
            self.guide_light = None;
        }
    }
}
