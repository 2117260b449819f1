//! Mazes that the tests share.

use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::{Attempt, Cell, Event, Maze, Outcome, Recipe, Script, TerminalSpec, Ticks};
use labyrinth_text::Source;

/// Open rings whose gaps face away from each other. Holding the lever rolls over all of them.
pub const OPEN: &str = "Terminal(time_limit_s: 10, clue_time_s: 2,
    rings: [(gaps: [3]), (gaps: [0])], exit: 6)";

/// Three inward moves, which shallow play does not manage in the time.
pub const CLEAN: &str = "Terminal(time_limit_s: 23,
    rings: [
        (gaps: [1], walls: [1, 3]),
        (gaps: [1, 5, 9], walls: [0, 2, 3, 6, 8, 10]),
        (gaps: [0, 2, 3, 6, 7, 8, 10], walls: [1, 7, 9]),
    ],
    exit: 10)";

/// `text` with more fields before its last bracket.
pub fn with(text: &str, fields: &str) -> String {
    format!("{}, {fields})", text.strip_suffix(')').unwrap())
}

pub fn read(text: &str) -> (TerminalSpec, Maze) {
    TerminalSpec::read(&Source::new("sample.ron", text)).unwrap()
}

pub fn maze(text: &str) -> Maze {
    read(text).1
}

pub fn script(text: &str) -> Script {
    text.parse().unwrap()
}

pub fn cell(ring: u8, index: u8) -> Cell {
    Cell { ring, index }
}

pub fn untimed(maze: &Maze) -> Attempt {
    Attempt::untimed(maze)
}

/// Plays for `seconds` or to the outcome.
pub fn run(attempt: &mut Attempt, words: &str, seconds: f32) -> (Option<Outcome>, Vec<Event>) {
    let mut events = Vec::new();
    let script = script(words);
    let mut levers = script
        .levers()
        .take(Ticks::from_seconds(seconds).0 as usize);
    let outcome = levers.find_map(|lever| attempt.step(lever, |event| events.push(event)));
    (outcome, events)
}

/// The generator's first candidate, unplayed.
pub fn candidate(recipe: &Recipe) -> Maze {
    crate::generate::draw(recipe, &mut Xoshiro256PlusPlus::seed_from_u64(recipe.seed)).unwrap()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
