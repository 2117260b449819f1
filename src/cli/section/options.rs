//! The options that choose a section and its mode, shared by every command that needs one.

use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::modes::{Difficulty, ModeKind, SectionOptions};
use labyrinth_rules::section::{self, Section, SectionFile, SectionFormat};
use labyrinth_rules::seed::Seed;

use super::modes::{BoardArgs, ModeArgs};
use crate::cli::names::{Names, find};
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
    board: BoardArgs,
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
struct MazeArgs {
    /// A size by name [default: normal]
    #[arg(short, long, value_parser = Names(Difficulty::ALL.map(Difficulty::name), |typed| find(typed, "difficulties", Difficulty::ALL, Difficulty::name)))]
    difficulty: Option<Difficulty>,

    /// The width in cells, instead of the difficulty's
    #[arg(short, long, value_name = "CELLS", allow_negative_numbers = true)]
    width: Option<u32>,

    /// The height in cells, instead of the difficulty's
    #[arg(short = 'H', long, value_name = "CELLS", allow_negative_numbers = true)]
    height: Option<u32>,

    /// How to carve [default: backtracker]
    #[arg(short = 'A', long, value_parser = Names(Algorithm::ALL.map(Algorithm::name), |typed| find(typed, "algorithms", Algorithm::ALL, Algorithm::name)))]
    algorithm: Option<Algorithm>,

    /// The share of dead ends to open into loops, from 0 to 1; all of them if no share is given
    #[arg(short, long, value_name = "SHARE", num_args = 0..=1, default_missing_value = "1", allow_negative_numbers = true)]
    braid: Option<f64>,

    /// How many collectibles to scatter
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    collectibles: Option<u32>,
}

impl SectionArgs {
    fn mode(&self) -> Option<ModeKind> {
        self.mode.mode.or(self.board.implied_mode())
    }

    fn is_sized(&self) -> bool {
        self.maze.difficulty.is_some() || self.maze.width.or(self.maze.height).is_some()
    }

    pub fn any_given(&self) -> bool {
        self.mode != ModeArgs::default()
            || self.maze != MazeArgs::default()
            || self.board.any_given()
    }

    /// The options given, over the defaults of the mode.
    pub fn options(&self) -> SectionOptions {
        let (maze, mode) = (&self.maze, self.mode().unwrap_or_default());
        let (width, height) = maze.difficulty.unwrap_or_default().cells(mode);
        let defaults = SectionOptions::new(mode);
        let mut mode_options = self.mode.options(mode, Default::default());
        self.board.choose(self.is_sized(), &mut mode_options);
        SectionOptions {
            width: maze.width.unwrap_or(width),
            height: maze.height.unwrap_or(height),
            algorithm: maze.algorithm.unwrap_or(defaults.algorithm),
            braid: maze.braid.unwrap_or(defaults.braid),
            collectibles: maze.collectibles.unwrap_or(defaults.collectibles),
            mode_options,
            ..defaults
        }
    }

    /// A new section, from chance if no seed is given.
    pub fn generate(&self, seed: Option<&Seed>) -> Result<Section, Failure> {
        self.board
            .unused(self.is_sized())
            .into_iter()
            .for_each(tell);
        let seed = seed.cloned().unwrap_or_else(chance_seed);
        section::generate(&self.options(), &seed).map_err(Failure::usage)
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
            args.mode = Some(ModeKind::default());
            let held = section.mode.kind();
            if held != ModeKind::default() {
                tell(format_args!(
                    "note: this file holds a {held}; add --mode {held} to play it"
                ));
            }
        }
        args.apply(section, document, seed)
    }

    fn notice_unused(&self) {
        self.board.unused_with_a_file().into_iter().for_each(tell);
        if self.maze != MazeArgs::default() {
            tell(
                "note: the file's maze is used as it is; size, carving and collectibles apply only to a new one",
            );
        }
    }
}
