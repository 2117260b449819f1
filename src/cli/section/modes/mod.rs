//! What the section commands do differently for each mode.

mod chase;
mod maze_chase;
mod quest;

pub use maze_chase::BoardArgs;

use labyrinth_rules::modes::{Mode, ModeKind, ModeOptions};
use labyrinth_rules::section::Section;
use labyrinth_rules::seed::Seed;
use serde_json::json;

use super::draw::floor_svg;
use super::info::floor_info;
use crate::cli::names::{Names, find};
use crate::cli::{Document, Failure, Reply};
use crate::content::chance_seed;

/// The options that can put a maze into another mode.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct ModeArgs {
    /// How the section is played
    #[arg(short, long, value_parser = Names(ModeKind::ALL.map(ModeKind::name), |typed| find(typed, "modes", ModeKind::ALL, ModeKind::name)))]
    pub mode: Option<ModeKind>,

    #[command(flatten)]
    chase: chase::ChaseArgs,

    #[command(flatten)]
    quest: quest::QuestArgs,
}

impl ModeArgs {
    /// `options`, with those that were given for this mode in their place.
    pub fn options(&self, mode: ModeKind, mut options: ModeOptions) -> ModeOptions {
        match mode {
            ModeKind::Plain | ModeKind::NineKeys | ModeKind::MazeChase => {}
            ModeKind::Chase => self.chase.choose(&mut options.chase),
            ModeKind::Quest => options.quest = self.quest.options(),
        }
        options
    }

    /// Whatever the mode has to lay is seeded by `seed`, else by the file's own, else by chance.
    pub fn apply(
        &self,
        section: Section,
        document: &Document,
        seed: Option<&Seed>,
    ) -> Result<Section, Failure> {
        // A chase's options count for a stored chase even when no mode is named.
        let stored = Some(section.mode.kind()).filter(|&kind| kind == ModeKind::Chase);
        let Some(mode) = self.mode.or(stored) else {
            return Ok(section);
        };
        let seed = seed.or(section.seed.as_ref()).cloned();
        let options = self.options(mode, section.mode.options());
        let changed = section.in_mode(mode, &options, seed.unwrap_or_else(chance_seed).number());
        changed.map_err(|error| Failure::file(&document.path, error))
    }

    /// A notice if a generated section holds less than was asked for.
    pub fn shortfall(&self, section: &Section) -> Option<String> {
        match &section.mode {
            Mode::Plain | Mode::Chase(_) | Mode::NineKeys(_) | Mode::MazeChase(_) => None,
            Mode::Quest(quest) => self.quest.shortfall(quest),
        }
    }
}

/// The mode that `info --level` describes when no other is named.
pub const WITH_LEVELS: ModeKind = ModeKind::MazeChase;

pub fn info(section: &Section, level: Option<u32>) -> Reply {
    let own = match &section.mode {
        Mode::Plain | Mode::Quest(_) => Vec::new(),
        Mode::Chase(chase) => chase::facts(chase),
        Mode::NineKeys(cave) => vec![
            ("keys", json!(cave.keys.len())),
            ("wraiths", json!(cave.lairs().count())),
        ],
        Mode::MazeChase(definition) => return maze_chase::info(section, definition, level),
    };
    if level.is_some() {
        crate::cli::tell("note: only a maze chase has levels");
    }
    floor_info(section, own)
}

/// The section from above. `solution` adds the way through.
pub fn section_svg(section: &Section, solution: bool) -> String {
    match &section.mode {
        Mode::Plain | Mode::Chase(_) | Mode::Quest(_) | Mode::NineKeys(_) => {
            floor_svg(section, solution)
        }
        Mode::MazeChase(definition) => maze_chase::board_svg(section, definition, solution),
    }
}
