//! Finds everything wrong with a config, each fault with its place and cause.

mod numbers;
mod places;
mod reach;

use std::fmt::Display;
use std::ops::RangeInclusive;

use labyrinth_text::path;
use labyrinth_text::{Path, Problem, did_you_mean};

use super::config::{Config, Goal};
use super::generator::Generator;
use super::level::Level;
use super::tuning::Levels;
pub(super) use reach::{doorway_fault, doorway_problems};

/// More than this would only bury the first.
const MAX_PROBLEMS: usize = 20;

#[derive(Default)]
struct Checker {
    problems: Vec<Problem>,
}

impl Checker {
    fn fail(&mut self, path: Path, message: impl Into<String>) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(Problem::new(path, message));
        }
    }

    /// Checks the field `name` of the value at `outer`. NaN is in no range.
    fn range<T>(&mut self, outer: &Path, name: &'static str, value: T, range: RangeInclusive<T>)
    where
        T: PartialOrd + Display,
    {
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            self.fail(
                outer.then(name),
                format!("`{name}` is {value}, and must be from {least} to {most}"),
            );
        }
    }

    /// Checks that `id` is one of the `known` ids of some kind of thing.
    fn known(&mut self, path: Path, kind: &str, id: &str, known: &[&str]) {
        if !known.contains(&id) {
            let hint = did_you_mean(id, known.iter().copied())
                .map_or(String::new(), |near| format!("; did you mean \"{near}\"?"));
            self.fail(
                path,
                format!("there is no {kind} with the id \"{id}\"{hint}"),
            );
        }
    }
}

pub(super) fn problems(config: &Config) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut outer = path![];
    for link in std::iter::successors(Some(config), |config| config.then.as_deref()) {
        problems.extend(
            own_problems(link)
                .into_iter()
                .map(|problem| problem.within(&outer)),
        );
        outer = outer.then("then");
    }
    problems
}

/// Each stage relies on the one before it.
fn own_problems(config: &Config) -> Vec<Problem> {
    let mut checker = Checker::default();
    checker.numbers(config);
    checker.names(config);
    if config.map.is_empty() && config.generator.is_some() {
        checker.nothing_needs_a_map(config);
    } else if checker.map(&config.map) {
        checker.places(config);
        if checker.problems.is_empty() {
            checker.reach(&Level::new(config.clone(), config.level, None));
        }
    }
    checker.problems
}

pub(super) fn generator_problems(generator: &Generator) -> Vec<Problem> {
    let mut checker = Checker::default();
    checker.generator(&path![], generator);
    checker.problems
}

pub(super) fn warnings(config: &Config, first: &Level) -> Vec<Problem> {
    let mut checker = Checker::default();
    let dots = first.dots.count() + first.energizers.count();
    let thresholds = config
        .fruit
        .iter()
        .flat_map(|fruit| &fruit.thresholds)
        .enumerate();
    for (index, threshold) in
        thresholds.filter(|_| config.goal == Goal::Clear && !config.map.is_empty())
    {
        if *threshold >= dots {
            let message =
                format!("this fruit can never be eaten: the level ends after {dots} dots");
            checker.fail(path!["fruit", "thresholds", index], message);
        }
    }
    for (index, gate) in config.gates.iter().enumerate() {
        if !gate.open && !config.keys.iter().any(|key| key.gates.contains(&gate.id)) {
            checker.fail(
                path!["gates", index],
                format!("no key opens the gate \"{}\"", gate.id),
            );
        }
    }
    if let Levels::Table(rows) = &config.levels
        && let Some(index) = rows.iter().position(|row| row.fruit.is_some())
        && first.config.fruit.is_none()
    {
        let message = "this changes the fruit, but there is none: give the game a `fruit`";
        checker.fail(path!["levels", index, "fruit"], message);
    }
    checker.problems
}
