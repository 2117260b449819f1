//! Tests of the rules, and what they share.

mod bad_input;
mod ghosts;
mod measured;
mod player;
mod progress;
mod properties;
mod section;
mod snapshots;

use labyrinth_terminals::TICKS_PER_SECOND;
use labyrinth_text::Source;

use super::motion::{Position, TILE, Walker};
use super::*;
use crate::floor::Pace;
use crate::grid::Heading::{self, Down, Left, Right, Up};
use crate::grid::Square;

const SECOND: u32 = TICKS_PER_SECOND;

/// A config of this map, its rows parted by `/`, and these further fields.
fn typed(map: &str, fields: &str) -> Config {
    let text = format!("(map: {:?}, {fields})", map.split('/').collect::<Vec<_>>());
    Source::new("test", &text)
        .parse()
        .unwrap_or_else(|error| panic!("{error}"))
}

fn classic(level: u32) -> Config {
    Preset::Classic.starting_at(level).unwrap()
}

fn garden(generator: Generator) -> Config {
    Preset::Garden(generator).starting_at(1).unwrap()
}

/// A game, and the events that it has given.
struct Play {
    game: Game,
    events: Vec<Event>,
}

impl Play {
    /// At the moment that play starts.
    fn of(config: Config) -> Self {
        let mut play = Self {
            game: Game::new(&config.build().unwrap()),
            events: Vec::new(),
        };
        play.until_event(None, |event| matches!(event, Event::Start { .. }));
        play.events.clear();
        play
    }

    fn typed(map: &str, fields: &str) -> Self {
        Self::of(typed(map, fields))
    }

    fn run(&mut self, wish: impl Into<Option<Heading>>, ticks: u32) {
        let input = Input::wishing(wish.into());
        (0..ticks).for_each(|_| self.game.step(input, &mut self.events));
    }

    /// Says how many ticks it took.
    #[track_caller]
    fn until(&mut self, wish: impl Into<Option<Heading>>, is_done: impl Fn(&Self) -> bool) -> u32 {
        let wish = wish.into();
        let done_after = |_: &u32| {
            self.run(wish, 1);
            is_done(self)
        };
        (1..2000 * SECOND)
            .find(done_after)
            .expect("it never happened")
    }

    #[track_caller]
    fn until_event(
        &mut self,
        wish: impl Into<Option<Heading>>,
        is_it: impl Fn(&Event) -> bool,
    ) -> u32 {
        let seen = self.events.len();
        self.until(wish, |play| play.events[seen..].iter().any(&is_it))
    }

    fn player(&self) -> (i32, i32) {
        self.game.state.player.square().into()
    }

    fn ghost(&self, index: usize) -> (i32, i32) {
        self.game.state.ghosts[index].walker.square().into()
    }

    fn phase(&self, index: usize) -> GhostPhase {
        self.game.state.ghosts[index].phase
    }
}

fn standing(square: (i32, i32), heading: Heading) -> Walker {
    Walker::new(Position::centre_of(square.into()), heading)
}

/// How far a walker went in its last tick, in tiles.
fn last_step(walker: &Walker) -> f64 {
    let (across, down) = (walker.at.x - walker.before.x, walker.at.y - walker.before.y);
    across.abs().max(down.abs()) as f64 / TILE as f64
}

/// Wishes that change about every half second.
fn restless(seed: u64) -> impl Iterator<Item = Option<Heading>> {
    let mut random = random::Random::new(seed);
    std::iter::repeat_with(move || Heading::ALL.get(random.below(120)).copied())
}
