//! Checks that need no board: ranges, counts and ids.

use std::ops::RangeInclusive;

use labyrinth_text::Path;
use labyrinth_text::path;

use super::super::config::{Config, Elroy, Fruit, GhostConfig, Goal};
use super::super::generator::{Generator, SIDE_FOR_A_HOUSE};
use super::super::motion::MAX_SPEED;
use super::super::tuning::{Levels, Tuning};
use super::Checker;

const SPEED: RangeInclusive<f64> = 0.1..=MAX_SPEED;
/// A single ghost may stand still, as a sentry.
const OWN_SPEED: RangeInclusive<f64> = 0.0..=MAX_SPEED;
const PAUSE: RangeInclusive<f64> = 0.0..=60.0;
/// From about one tick to a day.
const SPAN: RangeInclusive<f64> = 0.008..=86_400.0;
const POINTS: RangeInclusive<u32> = 0..=1_000_000;
/// From half a tile, the player would be on the next one.
const TURN_WINDOW: RangeInclusive<f64> = 0.0..=0.499;
const GENERATED_SIDE: RangeInclusive<u16> = 9..=199;
const MAX_GENERATED_GHOSTS: u16 = 64;
const MAX_GHOSTS: usize = 256;
/// Of portals, of gates and of keys.
const MAX_FITTINGS: usize = 1000;

impl Checker {
    pub(super) fn numbers(&mut self, config: &Config) {
        let top = &path![];
        self.range(top, "turn_before", config.turn_before, TURN_WINDOW);
        self.range(top, "turn_after", config.turn_after, TURN_WINDOW);
        self.range(top, "collision_radius", config.collision_radius, 0.05..=1.0);
        self.range(top, "lives", config.lives, 1..=999);
        self.range(top, "level", config.level, 1..=1_000_000);
        self.range(top, "target_score", config.target_score, 1..=1_000_000_000);
        self.range(top, "pellet_score", config.pellet_score, POINTS);
        self.range(top, "power_score", config.power_score, POINTS);
        for (name, seconds) in [
            ("pellet_pause", config.pellet_pause),
            ("power_pause", config.power_pause),
            ("capture_pause", config.capture_pause),
            ("revive_seconds", config.revive_seconds),
            ("start_seconds", config.start_seconds),
            ("ready_seconds", config.ready_seconds),
            ("death_seconds", config.death_seconds),
            ("death_freeze_seconds", config.death_freeze_seconds),
            ("level_complete_seconds", config.level_complete_seconds),
            ("fruit_score_seconds", config.fruit_score_seconds),
        ] {
            self.range(top, name, seconds, PAUSE);
        }
        if config.death_freeze_seconds > config.death_seconds {
            let message = format!(
                "`death_freeze_seconds` ({}) is part of `death_seconds` ({}), and cannot be longer",
                config.death_freeze_seconds, config.death_seconds
            );
            self.fail(path!["death_freeze_seconds"], message);
        }
        if config.ghost_scores.is_empty() || !config.ghost_scores.iter().all(|s| POINTS.contains(s))
        {
            let message = format!(
                "`ghost_scores` needs one or more scores of up to {}",
                POINTS.end()
            );
            self.fail(path!["ghost_scores"], message);
        }
        for (name, count, most) in [
            ("ghosts", config.ghosts.len(), MAX_GHOSTS),
            ("portals", config.portals.len(), MAX_FITTINGS),
            ("gates", config.gates.len(), MAX_FITTINGS),
            ("keys", config.keys.len(), MAX_FITTINGS),
        ] {
            if count > most {
                self.fail(
                    path![name],
                    format!("there are {count} {name}, and the limit is {most}"),
                );
            }
        }

        for (index, ghost) in config.ghosts.iter().enumerate() {
            self.ghost(&path!["ghosts", index], ghost);
        }
        for (index, key) in config.keys.iter().enumerate() {
            self.range(&path!["keys", index], "score", key.score, POINTS);
        }
        if let Some(fruit) = &config.fruit {
            self.fruit(fruit);
        }
        if let Some(generator) = &config.generator {
            self.generator(&path!["generator"], generator);
            if config.goal == Goal::Score && config.pellet_score == 0 {
                let message =
                    "generated boards need dots worth points to be sure of a `Score` goal";
                self.fail(path!["pellet_score"], message);
            }
        }
        for (path, tuning) in tunings(config) {
            self.tuning(&path, tuning);
        }
    }

    fn ghost(&mut self, path: &Path, ghost: &GhostConfig) {
        self.range(path, "ahead", ghost.ahead.unwrap_or(0), 0..=1000);
        self.range(
            path,
            "near_distance",
            ghost.near_distance.unwrap_or(0.0),
            0.0..=1000.0,
        );
        self.ghost_speeds(path, ghost.speed, &ghost.elroy);
    }

    fn ghost_speeds(&mut self, path: &Path, speed: Option<f64>, elroy: &[Elroy]) {
        self.range(path, "speed", speed.unwrap_or(0.0), OWN_SPEED);
        for (index, stage) in elroy.iter().enumerate() {
            self.range(&path.then("elroy").then(index), "speed", stage.speed, SPEED);
        }
    }

    fn fruit(&mut self, fruit: &Fruit) {
        let path = &path!["fruit"];
        self.range(path, "score", fruit.score, POINTS);
        self.range(path, "seconds", fruit.seconds.0, SPAN);
        self.range(path, "seconds", fruit.seconds.1, SPAN);
        if fruit.seconds.0 > fruit.seconds.1 {
            self.fail(
                path.then("seconds"),
                "the fruit's shortest stay must come first",
            );
        }
        let mut before = 0;
        for (index, &threshold) in fruit.thresholds.iter().enumerate() {
            if threshold <= before {
                let message = match index {
                    0 => "the fruit's thresholds start from 1".to_owned(),
                    _ => format!(
                        "the fruit's thresholds must rise, but {threshold} follows {before}"
                    ),
                };
                self.fail(path!["fruit", "thresholds", index], message);
            }
            before = threshold;
        }
    }

    fn tuning(&mut self, path: &Path, tuning: &Tuning) {
        for (name, value, range) in [
            ("player_speed", tuning.player_speed, SPEED),
            (
                "frightened_player_speed",
                tuning.frightened_player_speed,
                SPEED,
            ),
            ("ghost_speed", tuning.ghost_speed, SPEED),
            ("frightened_speed", tuning.frightened_speed, SPEED),
            ("tunnel_speed", tuning.tunnel_speed, SPEED),
            ("eyes_speed", tuning.eyes_speed, SPEED),
            ("house_speed", tuning.house_speed, SPEED),
            (
                "frightened_seconds",
                tuning.frightened_seconds,
                0.0..=*SPAN.end(),
            ),
            ("flash_period", tuning.flash_period, 0.02..=*PAUSE.end()),
            ("starvation_seconds", tuning.starvation_seconds, SPAN),
        ] {
            if let Some(value) = value {
                self.range(path, name, value, range);
            }
        }
        self.range(path, "flashes", tuning.flashes.unwrap_or(0), 0..=1000);
        if tuning.schedule.as_ref().is_some_and(Vec::is_empty) {
            self.fail(path.then("schedule"), "a schedule needs at least one phase");
        }
        for (index, phase) in tuning.schedule.iter().flatten().enumerate() {
            self.range(
                &path.then("schedule").then(index),
                "seconds",
                phase.seconds,
                SPAN,
            );
        }
        if let Some(score) = tuning.fruit.as_ref().and_then(|fruit| fruit.score) {
            self.range(&path.then("fruit"), "score", score, POINTS);
        }
        for patch in tuning.ghosts.values() {
            let elroy = patch.elroy.as_deref().unwrap_or_default();
            self.ghost_speeds(&path.then("ghosts"), patch.speed, elroy);
        }
    }

    pub(super) fn generator(&mut self, path: &Path, generator: &Generator) {
        let before = self.problems.len();
        for (name, side) in [("cols", generator.cols), ("rows", generator.rows)] {
            self.range(path, name, side, GENERATED_SIDE);
            if side % 2 == 0 && GENERATED_SIDE.contains(&side) {
                self.fail(
                    path.then(name),
                    format!("`{name}` is {side}, and must be odd"),
                );
            }
        }
        self.range(
            path,
            "ghost_count",
            generator.ghost_count,
            0..=MAX_GENERATED_GHOSTS,
        );
        if self.problems.len() > before {
            return;
        }
        self.range(path, "tunnels", generator.tunnels, 0..=generator.rows / 2);
        self.range(
            path,
            "energizers",
            generator.energizers.into(),
            0..=generator.cell_count() / 2,
        );
        if generator.house == Some(true) && !generator.has_room_for_a_house() {
            let message =
                format!("a house needs a board of at least {SIDE_FOR_A_HOUSE} tiles each way");
            self.fail(path.then("house"), message);
        }
    }

    pub(super) fn names(&mut self, config: &Config) {
        if config.ghosts.len() > MAX_GHOSTS || config.gates.len() > MAX_FITTINGS {
            return;
        }
        let mut ghosts: Vec<&str> = config
            .ghosts
            .iter()
            .map(|ghost| ghost.id.as_str())
            .collect();
        let gates: Vec<&str> = config.gates.iter().map(|gate| gate.id.as_str()).collect();
        self.unique("ghosts", &ghosts);
        self.unique("gates", &gates);
        for (index, ghost) in config.ghosts.iter().enumerate() {
            if let Some(anchor) = &ghost.anchor {
                self.known(path!["ghosts", index, "anchor"], "ghost", anchor, &ghosts);
            }
        }
        for (index, key) in config.keys.iter().enumerate() {
            for (place, id) in key.gates.iter().enumerate() {
                self.known(path!["keys", index, "gates", place], "gate", id, &gates);
            }
        }
        let generator = config
            .generator
            .as_ref()
            .filter(|g| g.ghost_count <= MAX_GENERATED_GHOSTS);
        let cast = generator
            .map(|generator| generator.cast(&config.ghosts))
            .unwrap_or_default();
        ghosts.extend(cast.iter().map(|ghost| ghost.id.as_str()));
        for (path, tuning) in tunings(config) {
            for id in tuning.ghosts.keys() {
                self.known(path.then("ghosts"), "ghost", id, &ghosts);
            }
        }
    }

    fn unique(&mut self, list: &'static str, ids: &[&str]) {
        for (index, id) in ids.iter().enumerate() {
            if id.is_empty() {
                self.fail(path![list, index, "id"], "an id cannot be empty");
            } else if ids[..index].contains(id) {
                self.fail(
                    path![list, index, "id"],
                    format!("two {list} have the id \"{id}\""),
                );
            }
        }
    }
}

/// Every tuning that was typed.
fn tunings(config: &Config) -> impl Iterator<Item = (Path, &Tuning)> {
    let rows = match &config.levels {
        Levels::Table(rows) => &rows[..],
        Levels::Classic | Levels::Garden(_) => &[],
    };
    let rows = rows
        .iter()
        .enumerate()
        .map(|(index, row)| (path!["levels", index], row));
    std::iter::once((path!["tuning"], &config.tuning)).chain(rows)
}
