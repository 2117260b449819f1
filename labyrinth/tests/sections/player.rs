//! What the tests share: sections from drawings, and a player who walks as told.

use std::sync::Arc;

use labyrinth_rules::floor::{SectionInput, SectionPress, Setting, WALK_SQUARES_PER_S};
use labyrinth_rules::grid::{Heading, Point, Square};
use labyrinth_rules::modes::{ModeKind, SectionEvent, SectionOptions};
use labyrinth_rules::section::{Section, SectionFile, SectionState, SectionView, generate};
use labyrinth_rules::seed::Seed;
use labyrinth_terminals::TICKS_PER_SECOND;
use labyrinth_text::Source;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn at(column: i32, row: i32) -> Square {
    Square::new(column, row)
}

pub fn read(text: &str) -> Arc<Section> {
    Arc::new(
        SectionFile::read(&Source::new("maze", text))
            .unwrap()
            .section,
    )
}

/// Each error as `line:column: message`.
pub fn refusals(text: &str) -> Vec<String> {
    let errors = SectionFile::read(&Source::new("maze", text)).expect_err(text);
    errors
        .iter()
        .map(|error| format!("{}:{}: {}", error.line, error.column, error.message))
        .collect()
}

#[track_caller]
pub fn assert_refused(text: &str, start: &str) {
    let errors = refusals(text);
    assert!(
        errors[0].starts_with(start),
        "{errors:?} should start with {start:?}"
    );
}

/// A file whose first row is on line 2, from column 2. Rows are separated by spaces.
pub fn ron(fields: &str, rows: &str) -> String {
    let rows: String = rows
        .split_whitespace()
        .map(|row| format!("\"{row}\",\n"))
        .collect();
    format!("Section(rows: [\n{rows}], {fields})")
}

pub fn drawn(fields: &str, rows: &str) -> Arc<Section> {
    read(&ron(fields, rows))
}

pub fn made(mode: ModeKind, seed: u64, change: impl FnOnce(&mut SectionOptions)) -> Arc<Section> {
    let mut options = SectionOptions::new(mode);
    change(&mut options);
    Arc::new(generate(&options, &Seed::from(seed)).unwrap())
}

pub struct Player {
    pub state: SectionState,
    pub input: SectionInput,
    pub events: Vec<SectionEvent>,
    pub squares_per_s: f32,
}

impl Player {
    pub fn alone(section: &Arc<Section>) -> Self {
        Self::new(section, Setting::Alone, 0)
    }

    /// Stands at the entrance.
    pub fn new(section: &Arc<Section>, setting: Setting, seed: u64) -> Self {
        let mut player = Self {
            state: SectionState::new(Arc::clone(section), setting, seed),
            input: SectionInput::OUTSIDE,
            events: Vec::new(),
            squares_per_s: WALK_SQUARES_PER_S,
        };
        player.appear(section.entrance);
        player
    }

    pub fn tick(&mut self) {
        self.state.step(self.input, &mut self.events);
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * TICKS_PER_SECOND as f32).round() as u32).for_each(|_| self.tick());
    }

    pub fn appear(&mut self, square: Square) {
        self.stand(square.centre());
    }

    pub fn stand(&mut self, position: Point) {
        self.input.position = Some(position);
        self.tick();
    }

    pub fn press(&mut self, press: SectionPress) {
        self.state.step(
            SectionInput {
                press: Some(press),
                ..self.input
            },
            &mut self.events,
        );
    }

    /// Walks a square for each of the letters U, R, D and L.
    pub fn walk(&mut self, steps: &str) {
        for letter in steps.chars() {
            let heading = Heading::ALL["URDL".find(letter).unwrap()];
            self.step_to(self.input.position.unwrap().square().step(heading));
        }
    }

    /// At a wall or a door that stays shut for a second, it turns back.
    pub fn step_to(&mut self, next: Square) {
        let from = self.input.position.unwrap();
        if !self.state.is_passable(next) {
            self.glide(from.lerp(next.centre(), 0.3));
            self.wait(1.0);
        }
        self.glide(if self.state.is_passable(next) {
            next.centre()
        } else {
            from
        });
    }

    fn glide(&mut self, to: Point) {
        while let Some(position) = self.input.position.filter(|&position| position != to) {
            self.stand(position.towards(to, self.squares_per_s / TICKS_PER_SECOND as f32));
        }
    }

    pub fn square(&self) -> Square {
        self.input.position.unwrap().square()
    }

    pub fn view(&self) -> SectionView {
        self.state.view()
    }

    pub fn count(&self, wanted: impl Fn(&SectionEvent) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub fn lit(&self) -> Vec<Square> {
        self.view()
            .lights
            .iter()
            .map(|light| light.square)
            .collect()
    }
}
