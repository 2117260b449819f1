//! The options that choose a section and its mode, shared by every command that needs one.

use std::ops::RangeInclusive;

use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::modes::{Chase, Mode, ModeKind};
use labyrinth_rules::section::{
    self, Difficulty, ModeOptions, Section, SectionFile, SectionFormat, SectionOptions,
};
use labyrinth_rules::seed::Seed;

use crate::cli::maze_chase::MazeChaseArgs;
use crate::cli::names::Names;
use crate::cli::{Document, Failure, tell};
use crate::content::chance_seed;

/// Everything that picks a section on the command line, but for the seed.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct SectionArgs {
    #[command(flatten)]
    pub(super) mode: ModeArgs,

    #[command(flatten)]
    maze: MazeArgs,

    #[command(flatten)]
    maze_chase: MazeChaseArgs,
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(super) struct ModeArgs {
    /// How the section is played
    #[arg(short, long, value_parser = Names(ModeKind::ALL.map(ModeKind::name), str::parse::<ModeKind>))]
    mode: Option<ModeKind>,

    /// Chase: how far along the route the chaser appears, from 20 to 90 [default: 55]
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    chase_point: Option<String>,

    /// Chase: the chaser's speed, from 0 to 5, which equals running [default: 2]
    #[arg(long, value_name = "PRESET", allow_negative_numbers = true)]
    chase_speed: Option<String>,

    /// Quest: the number of doors, each with its box, from 1 to 9 [default: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u8).range(1..=9))]
    quest_stages: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
struct MazeArgs {
    /// A size by name [default: normal]
    #[arg(short, long, value_parser = Names(Difficulty::ALL.map(Difficulty::name), difficulty))]
    difficulty: Option<Difficulty>,

    /// The width in cells, instead of the difficulty's
    #[arg(short, long, value_name = "CELLS", allow_negative_numbers = true)]
    width: Option<u32>,

    /// The height in cells, instead of the difficulty's
    #[arg(short = 'H', long, value_name = "CELLS", allow_negative_numbers = true)]
    height: Option<u32>,

    /// How to carve [default: backtracker]
    #[arg(short = 'A', long, value_parser = Names(Algorithm::ALL.map(Algorithm::name), str::parse::<Algorithm>))]
    algorithm: Option<Algorithm>,

    /// The share of dead ends to open into loops, from 0 to 1; all of them if no share is given
    #[arg(short, long, value_name = "SHARE", num_args = 0..=1, default_missing_value = "1", allow_negative_numbers = true)]
    braid: Option<f64>,

    /// How many collectibles to scatter
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    collectibles: Option<u32>,
}

fn difficulty(name: &str) -> Result<Difficulty, String> {
    let known = Difficulty::ALL
        .into_iter()
        .find(|difficulty| difficulty.name() == name);
    known.ok_or_else(|| {
        format!(
            "the difficulties are {}",
            Difficulty::ALL.map(Difficulty::name).join(", ")
        )
    })
}

impl SectionArgs {
    /// An option of maze chase implies that mode.
    pub fn mode(&self) -> Option<ModeKind> {
        self.mode
            .mode
            .or(self.maze_chase.any_given().then_some(ModeKind::MazeChase))
    }

    fn is_sized(&self) -> bool {
        self.maze.difficulty.is_some() || self.maze.width.or(self.maze.height).is_some()
    }

    pub fn any_given(&self) -> bool {
        self.mode != ModeArgs::default()
            || self.maze != MazeArgs::default()
            || self.maze_chase.any_given()
    }

    /// The options given, over the defaults of the mode.
    pub fn options(&self) -> SectionOptions {
        let (maze, mode) = (&self.maze, self.mode().unwrap_or_default());
        let (width, height) = maze.difficulty.unwrap_or_default().cells(mode);
        let defaults = SectionOptions::new(mode);
        SectionOptions {
            width: maze.width.unwrap_or(width),
            height: maze.height.unwrap_or(height),
            algorithm: maze.algorithm.unwrap_or(defaults.algorithm),
            braid: maze.braid.unwrap_or(defaults.braid),
            collectibles: maze.collectibles.unwrap_or(defaults.collectibles),
            mode_options: self.mode.options(mode, Chase::default()),
            maze_chase: self.maze_chase.options(self.is_sized()),
            ..defaults
        }
    }

    /// A new section, from chance if no seed is given.
    pub fn generate(&self, seed: Option<&Seed>) -> Result<Section, Failure> {
        self.maze_chase
            .unused(self.is_sized())
            .into_iter()
            .for_each(tell);
        let seed = seed.cloned().unwrap_or_else(chance_seed);
        section::generate(&self.options(), &seed).map_err(|error| Failure::Usage(error.to_string()))
    }

    /// The section in a file, in the mode asked for, or else in the one that it stores.
    pub fn load(&self, document: &Document, seed: Option<&Seed>) -> Result<Section, Failure> {
        self.notice_unused();
        self.mode
            .apply(super::read(document, &[])?.section, document, seed)
    }

    /// Like [`Self::load`], but a py_maze file is plain unless a mode is named, as it is in py_maze.
    pub fn load_to_play(
        &self,
        document: &Document,
        seed: Option<&Seed>,
    ) -> Result<Section, Failure> {
        self.notice_unused();
        let SectionFile {
            section, format, ..
        } = super::read(document, &[])?;
        let mut args = self.mode.clone();
        if format != SectionFormat::Ron && args.mode.is_none() {
            args.mode = Some(ModeKind::Plain);
            if section.mode.kind() == ModeKind::Quest {
                tell("note: this file holds a quest; add --mode quest to play it");
            }
        }
        args.apply(section, document, seed)
    }

    fn notice_unused(&self) {
        if self.maze_chase.any_given() {
            tell(
                "note: the file's game is used as it is; the maze-chase options apply only to a new one",
            );
        }
        if self.maze != MazeArgs::default() {
            tell(
                "note: the file's maze is used as it is; size, carving and collectibles apply only to a new one",
            );
        }
    }
}

impl ModeArgs {
    pub(super) fn default_to(&mut self, mode: ModeKind) {
        self.mode.get_or_insert(mode);
    }

    fn options(&self, mode: ModeKind, mut chase: Chase) -> ModeOptions {
        if mode == ModeKind::Chase {
            chase.point = nearest(
                "--chase-point",
                self.chase_point.as_deref(),
                Chase::POINTS,
                chase.point,
            );
            chase.speed = nearest(
                "--chase-speed",
                self.chase_speed.as_deref(),
                Chase::SPEEDS,
                chase.speed,
            );
        }
        ModeOptions {
            chase,
            quest_stages: self
                .quest_stages
                .unwrap_or(ModeOptions::default().quest_stages),
        }
    }

    /// Whatever the mode has to lay is seeded by `seed`, else by the file's own, else by chance.
    pub(super) fn apply(
        &self,
        section: Section,
        document: &Document,
        seed: Option<&Seed>,
    ) -> Result<Section, Failure> {
        let mode = match (self.mode, &section.mode) {
            (Some(mode), _) => mode,
            (None, Mode::Chase(_)) => ModeKind::Chase,
            (None, _) => return Ok(section),
        };
        let stored_chase = if let Mode::Chase(chase) = section.mode {
            chase
        } else {
            Chase::default()
        };
        let seed = seed
            .or(section.seed.as_ref())
            .cloned()
            .unwrap_or_else(chance_seed);
        let changed = section.in_mode(mode, self.options(mode, stored_chase), seed.number());
        changed.map_err(|error| Failure::file(&document.path, error))
    }
}

/// A chase option never stops a run: a number is rounded into range, and anything else is passed over.
fn nearest(option: &str, typed: Option<&str>, range: RangeInclusive<u8>, default: u8) -> u8 {
    let Some(typed) = typed else {
        return default;
    };
    match typed.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => {
            let (least, most) = range.into_inner();
            let value = (number.round() as u8).clamp(least, most);
            if f64::from(value) != number.round() {
                tell(format_args!(
                    "note: {option} runs from {least} to {most}; using {value}"
                ));
            }
            value
        }
        _ => {
            tell(format_args!(
                "note: {option} needs a number, not `{typed}`; using {default}"
            ));
            default
        }
    }
}
