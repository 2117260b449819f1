//! `info` on a section.

use std::sync::Arc;

use labyrinth_rules::modes::{Mode, ModeKind};
use labyrinth_rules::section::{BarrierKind, Section};
use labyrinth_rules::seed::Seed;
use serde_json::{Value, json};

use super::SectionArgs;
use crate::cli::{Document, Failure, Reply, maze_chase, tell};

/// The options of `info` that only a section uses.
#[derive(clap::Args)]
pub struct InfoArgs {
    #[command(flatten)]
    section: SectionArgs,

    /// Seeds a quest that has to be laid, or the section if there is no file
    #[arg(short, long, allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// In maze chase, give the tuning of this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
}

impl InfoArgs {
    pub fn any_given(&self) -> bool {
        self.section.any_given() || self.level.is_some()
    }
}

/// With no document, describes the section that the options would generate.
pub fn info(document: Option<&Document>, args: &InfoArgs) -> Result<Reply, Failure> {
    let mut options = args.section.clone();
    if document.is_none() && args.level.is_some() {
        options.mode.default_to(ModeKind::MazeChase);
    }
    let section = match document {
        Some(document) => args.section.load(document, args.seed.as_ref())?,
        None => options.generate(args.seed.as_ref())?,
    };
    if let Mode::MazeChase(definition) = &section.mode {
        return Ok(maze_chase::info(&section, definition, args.level));
    }
    if args.level.is_some() {
        tell("note: only a maze chase has levels");
    }
    let facts = facts(&Arc::new(section));
    let lines: Vec<_> = facts
        .iter()
        .map(|(name, value)| format!("{:18}{}", name.replace('_', " "), plainly(value)))
        .collect();
    Ok(Reply::new(facts.into_iter().collect(), lines.join("\n")))
}

fn facts(section: &Arc<Section>) -> Vec<(&'static str, Value)> {
    let grid = &section.grid;
    let doors = section
        .barriers()
        .iter()
        .filter(|barrier| barrier.kind != BarrierKind::CaveSeal);
    let mut facts = vec![
        ("kind", json!("section")),
        ("mode", json!(section.mode.kind().name())),
        ("seed", json!(section.seed)),
        ("columns", json!(grid.columns())),
        ("rows", json!(grid.rows())),
        ("entrance", json!(section.entrance)),
        ("exit", json!(section.exit)),
        (
            "shortest_steps",
            json!(section.route().map(|route| route.len() - 1)),
        ),
        (
            "steps_with_doors",
            json!(section.walk_to(section.exit).map(|walk| walk.steps())),
        ),
        ("doors", json!(doors.count())),
        ("collectibles", json!(section.collectibles.len())),
        (
            "dead_ends",
            json!(
                grid.squares()
                    .filter(|&square| grid.is_inner(square) && grid.is_dead_end(square))
                    .count()
            ),
        ),
        ("chute", json!(section.chute.map(|chute| chute.square))),
        (
            "plates",
            json!(
                section
                    .plates
                    .as_ref()
                    .map_or(0, |plates| plates.plates.len())
            ),
        ),
        ("landmarks", json!(section.landmarks.len())),
    ];
    match &section.mode {
        Mode::Chase(chase) => facts.extend([
            ("chase_point", json!(chase.point)),
            ("chase_speed", json!(chase.speed)),
        ]),
        Mode::NineKeys(cave) => facts.extend([
            ("keys", json!(cave.keys.len())),
            (
                "wraiths",
                json!(cave.keys.iter().filter(|key| key.guarded).count()),
            ),
        ]),
        _ => {}
    }
    facts
}

fn plainly(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(_) => format!("({}, {})", value[0], value[1]),
        other => other.to_string(),
    }
}
