//! What the characters in a section's rows stand for.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use labyrinth_text::Source;

use crate::floor::{Item, Mark};
use crate::grid::Heading;

/// The characters that need no legend, beside `1` to `9` for boxes and `A` to `I` for their doors.
/// Where two mean the same, the first is written.
const BUILT_IN: [(char, Mark); 16] = [
    ('#', Mark::Wall),
    ('.', Mark::Floor),
    ('*', Mark::Wall),
    (' ', Mark::Floor),
    ('S', Mark::Entrance),
    ('X', Mark::Exit),
    ('$', Mark::Collectible),
    ('^', Mark::Chute(Heading::Up)),
    ('>', Mark::Chute(Heading::Right)),
    ('v', Mark::Chute(Heading::Down)),
    ('<', Mark::Chute(Heading::Left)),
    ('=', Mark::PlateDoor),
    ('@', Mark::Guide),
    ('K', Mark::Key),
    ('W', Mark::GuardedKey),
    ('+', Mark::CaveDoor),
];

fn built_in() -> impl Iterator<Item = (char, Mark)> {
    let boxes = ('1'..).zip(Item::all().map(Mark::Box));
    let doors = ('A'..).zip(Item::all().map(Mark::Door));
    BUILT_IN.into_iter().chain(boxes).chain(doors)
}

impl Mark {
    /// Letters that would suit it in a legend, best first.
    fn initials(self) -> &'static str {
        match self {
            Self::Plate(symbol) => symbol.name(),
            Self::Landmark(kind, _) => kind.name(),
            _ => "",
        }
    }
}

/// As it is typed in a legend.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(item) => write!(f, "Box({})", item.number()),
            Self::Door(item) => write!(f, "Door({})", item.number()),
            other => write!(f, "{other:?}"),
        }
    }
}

/// Where the author of a drawing can give a character a new meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum GivenIn {
    Ron,
    CommandLine,
}

/// What every character of one drawing means: its author's entries, over the built-in ones.
#[derive(Clone, Debug)]
pub struct Legend {
    built_in: BTreeMap<char, BTreeSet<Mark>>,
    own: BTreeMap<char, BTreeSet<Mark>>,
    given_in: GivenIn,
}

impl Legend {
    /// The legend of a section in RON. A character that is listed twice stands for both things.
    pub fn new(entries: &[(char, Mark)]) -> Self {
        Self {
            built_in: gathered(built_in()),
            own: gathered(entries.iter().copied()),
            given_in: GivenIn::Ron,
        }
    }

    /// The legend of a text maze, which has few characters of its own.
    pub(super) fn of_text(built_in: &[(char, Mark)], entries: &[(char, Mark)]) -> Self {
        Self {
            built_in: gathered(built_in.iter().copied()),
            own: gathered(entries.iter().copied()),
            given_in: GivenIn::CommandLine,
        }
    }

    /// Everything on a square that shows this character, or `None` if it means nothing.
    pub fn meaning(&self, character: char) -> Option<&BTreeSet<Mark>> {
        (self.own.get(&character)).or_else(|| self.built_in.get(&character))
    }

    /// Whether the author said what this character means.
    pub(super) fn lists(&self, character: char) -> bool {
        self.own.contains_key(&character)
    }

    /// The characters that mean just these things: the author's own, then the built-in ones.
    pub fn characters(&self, marks: &BTreeSet<Mark>) -> impl Iterator<Item = char> {
        let built_in = built_in().map(|(character, _)| character);
        (self.own.keys().copied().chain(built_in))
            .filter(move |&character| self.meaning(character) == Some(marks))
    }

    /// Gives these things a letter that has no meaning yet.
    pub fn add(&mut self, marks: &BTreeSet<Mark>) -> char {
        let only = marks.first().filter(|_| marks.len() == 1);
        let letter = (only.map_or("", |mark| mark.initials()).chars())
            .chain('a'..='z')
            .chain(('J'..).filter(|letter| letter.is_alphabetic()))
            .find(|&letter| self.meaning(letter).is_none())
            .unwrap_or(char::REPLACEMENT_CHARACTER);
        self.own.insert(letter, marks.clone());
        letter
    }

    /// The end of a message, which says how to give a character this meaning.
    pub(super) fn advice(&self, character: char, mark: Mark) -> String {
        let what = match mark {
            Mark::Wall => "a wall",
            Mark::Entrance => "the entrance",
            Mark::Exit => "the exit",
            _ => "floor",
        };
        let how = match (self.given_in, character) {
            (GivenIn::Ron, _) => format!("add `legend: [({character:?}, {mark})]`"),
            (GivenIn::CommandLine, '\'') => format!("use `convert` with `--legend \"'={mark}\"`"),
            (GivenIn::CommandLine, _) => {
                format!("use `convert` with `--legend '{character}={mark}'`")
            }
        };
        format!("if {character:?} is {what}, {how}")
    }
}

fn gathered(entries: impl Iterator<Item = (char, Mark)>) -> BTreeMap<char, BTreeSet<Mark>> {
    let mut meanings: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (character, mark) in entries {
        meanings.entry(character).or_default().insert(mark);
    }
    meanings
}

/// One entry of a legend as it is typed on a command line, such as `%=Wall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LegendEntry(pub char, pub Mark);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LegendEntryError {
    #[error("write one character, `=` and its meaning, such as `%=Wall`")]
    Shape,
    #[error("{}", .0.message)]
    Meaning(labyrinth_text::Diagnostic),
}

impl FromStr for LegendEntry {
    type Err = LegendEntryError;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let mut characters = typed.chars();
        let (Some(character), Some('=')) = (characters.next(), characters.next()) else {
            return Err(LegendEntryError::Shape);
        };
        match characters.as_str().trim() {
            "" => Err(LegendEntryError::Shape),
            meaning => (Source::new("", meaning).parse())
                .map(|mark| Self(character, mark))
                .map_err(LegendEntryError::Meaning),
        }
    }
}
