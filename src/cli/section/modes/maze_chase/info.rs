//! `info` on a maze chase.

use std::fmt::Write;

use labyrinth_rules::modes::maze_chase::{Config, Definition, Doorways, GhostConfig, Goal, Phase};
use labyrinth_rules::section::Section;
use serde_json::{Value, json};

use crate::cli::Reply;

/// Describes one level: the one asked for, or else the starting one.
pub fn info(section: &Section, definition: &Definition, level: Option<u32>) -> Reply {
    let config = definition.at_level(level.unwrap_or(definition.config().level));
    let count = |tile| {
        config
            .map
            .iter()
            .map(|row| row.matches(tile).count())
            .sum::<usize>()
    };
    let (columns, rows) = (config.map.first().map_or(0, String::len), config.map.len());
    let json = json!({
        "kind": "section",
        "mode": section.mode.kind().name(),
        "seed": section.seed,
        "columns": columns,
        "rows": rows,
        "dots": count('.'),
        "energizers": count('o'),
        "ghosts": config.ghosts.len(),
        "level": config.level,
        "lives": config.lives,
        "goal": word(config.goal),
        "target_score": (config.goal == Goal::Score).then_some(config.target_score),
        "entrance": Doorways::of(section).map(|doorways| doorways.entrance),
        "exit": Doorways::of(section).map(|doorways| doorways.exit),
        "chute": section.chute.map(|chute| chute.square),
        "tuning": tuning(&config),
    });
    let board = format!(
        "{columns} x {rows} tiles, {} dots, {} energizers",
        count('.'),
        count('o')
    );
    Reply::new(json, describe(&config, &board))
}

fn word(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn tuning(config: &Config) -> Value {
    let settings = config.tuning.settings();
    let phase =
        |(mode, seconds): (String, Option<f64>)| json!({ "mode": mode, "seconds": seconds });
    let ghost = |ghost: &GhostConfig| {
        json!({
            "id": ghost.id,
            "personality": word(ghost.personality),
            "speed": ghost.speed.unwrap_or(settings.ghost_speed),
            "release_dots": ghost.release_dots,
            "release_after_death": ghost.release_after_death.unwrap_or(ghost.release_dots),
            "elroy": ghost.elroy,
        })
    };
    let mut tuning = json!(settings);
    tuning["schedule"] = phases(&settings.schedule).map(phase).collect();
    tuning["fruit"] = json!(config.fruit.as_ref().map(|fruit| &fruit.kind));
    tuning["fruit_score"] = json!(config.fruit.as_ref().map(|fruit| fruit.score));
    tuning["ghosts"] = config.ghosts.iter().map(ghost).collect();
    tuning
}

/// The last phase has no length, since it lasts for ever.
fn phases(schedule: &[Phase]) -> impl Iterator<Item = (String, Option<f64>)> {
    let ends = |index: usize| index + 1 < schedule.len();
    (schedule.iter().enumerate())
        .map(move |(index, phase)| (word(phase.mode), ends(index).then_some(phase.seconds)))
}

fn describe(config: &Config, board: &str) -> String {
    let settings = config.tuning.settings();
    let schedule: Vec<_> = phases(&settings.schedule)
        .map(|(mode, seconds)| {
            seconds.map_or(format!("{mode} for ever"), |s| format!("{mode} {s} s"))
        })
        .collect();
    let mut text = String::new();
    let mut line = |name: &str, value: String| _ = writeln!(text, "{name:12}{value}");
    line(
        "maze chase",
        format!("level {}, {} lives", config.level, config.lives),
    );
    line("board", board.to_owned());
    line(
        "goal",
        match config.goal {
            Goal::Clear => "eat every dot and energizer".to_owned(),
            Goal::Score => format!("score {} points", config.target_score),
        },
    );
    line(
        "player",
        format!(
            "{:.2} tiles a second, {:.2} during fright",
            settings.player_speed, settings.frightened_player_speed
        ),
    );
    line(
        "ghosts",
        format!(
            "{:.2} tiles a second, {:.2} frightened, {:.2} in tunnels",
            settings.ghost_speed, settings.frightened_speed, settings.tunnel_speed
        ),
    );
    line(
        "fright",
        format!(
            "{} s, {} flashes",
            settings.frightened_seconds, settings.flashes
        ),
    );
    line("schedule", schedule.join(", "));
    if let Some(fruit) = &config.fruit {
        line(
            "fruit",
            format!(
                "{}, {} points, at {:?} dots",
                fruit.kind, fruit.score, fruit.thresholds
            ),
        );
    }
    for ghost in &config.ghosts {
        let mut about = word(ghost.personality);
        if ghost.release_dots > 0 {
            let _ = write!(about, "; waits for {} dots", ghost.release_dots);
        }
        if let Some(speed) = ghost.speed {
            let _ = write!(about, "; {speed:.2} tiles a second");
        }
        for stage in &ghost.elroy {
            let _ = write!(
                about,
                "; {:.2} tiles a second with {} dots left",
                stage.speed, stage.remaining
            );
        }
        line(&format!("  {} ", ghost.id), about);
    }
    text
}
