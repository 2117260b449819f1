//! `info` on a section.

use labyrinth_rules::section::Section;
use labyrinth_rules::seed::Seed;
use serde_json::{Value, json};

use super::{SectionArgs, modes};
use crate::cli::{Document, Failure, Reply};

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
        options.mode.mode.get_or_insert(modes::WITH_LEVELS);
    }
    let section = match document {
        Some(document) => args.section.load(document, args.seed.as_ref())?,
        None => options.generate(args.seed.as_ref())?,
    };
    Ok(modes::info(&section, args.level))
}

/// The facts that every floor has, and then its mode's `own`.
pub(super) fn floor_info(section: &Section, own: Vec<(&'static str, Value)>) -> Reply {
    let facts = [facts(section), own].concat();
    let lines: Vec<_> = facts
        .iter()
        .map(|(name, value)| format!("{:18}{}", name.replace('_', " "), plainly(value)))
        .collect();
    Reply::new(facts.into_iter().collect(), lines.join("\n"))
}

fn facts(section: &Section) -> Vec<(&'static str, Value)> {
    let grid = &section.grid;
    let dead_ends = grid
        .squares()
        .filter(|&at| grid.is_inner(at) && grid.is_dead_end(at));
    let plates = section.plates.as_ref().map_or(0, |it| it.plates.len());
    vec![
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
        ("doors", json!(section.doors().count())),
        ("collectibles", json!(section.collectibles.len())),
        ("dead_ends", json!(dead_ends.count())),
        ("chute", json!(section.chute.map(|chute| chute.square))),
        ("plates", json!(plates)),
        ("landmarks", json!(section.landmarks.len())),
    ]
}

fn plainly(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(_) => format!("({}, {})", value[0], value[1]),
        other => other.to_string(),
    }
}
