//! The options that choose a maze chase.

use labyrinth_rules::modes::maze_chase::{Generator, Options, Preset};
use labyrinth_rules::modes::{ModeKind, ModeOptions};

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct BoardArgs {
    /// Maze chase: the arcade's figures on a fixed board, or a new board for each level
    /// [default: classic, or garden if a size or a garden's option is given]
    #[arg(long, value_enum)]
    preset: Option<PresetName>,

    /// Maze chase: the level to start on [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    start_level: Option<u32>,

    /// Maze chase: end a level at this many points instead of at its last dot
    #[arg(long, value_name = "POINTS")]
    target_score: Option<u32>,

    #[command(flatten)]
    garden: GardenArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum PresetName {
    Classic,
    Garden,
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
struct GardenArgs {
    /// Garden: the number of ghosts, from 0 to 64 [default: 2]
    #[arg(long, value_name = "N")]
    ghosts: Option<u16>,

    /// Garden: how many walls to open into loops [default: one for every five cells]
    #[arg(long, value_name = "N")]
    loops: Option<u32>,

    /// Garden: how many rows wrap round [default: 1]
    #[arg(long, value_name = "N")]
    tunnels: Option<u16>,

    /// Garden: whether the ghosts have a house [default: true from 6 cells each way]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    house: Option<bool>,

    /// Garden: the number of energizers [default: 4]
    #[arg(long, value_name = "N")]
    energizers: Option<u16>,
}

impl BoardArgs {
    pub fn any_given(&self) -> bool {
        *self != Self::default()
    }

    /// Giving any of these options asks for maze chase.
    pub fn implied_mode(&self) -> Option<ModeKind> {
        self.any_given().then_some(ModeKind::MazeChase)
    }

    pub fn unused_with_a_file(&self) -> Option<&'static str> {
        self.any_given().then_some("note: the file's game is used as it is; the maze-chase options apply only to a new one")
    }

    /// `sized` says whether the command line asks for a size.
    pub fn choose(&self, sized: bool, options: &mut ModeOptions) {
        let (garden, usual) = (&self.garden, Generator::default());
        let is_garden = self.preset.map_or(self.shapes_a_garden(sized), |name| {
            name == PresetName::Garden
        });
        let generator = Generator {
            ghost_count: garden.ghosts.unwrap_or(usual.ghost_count),
            loops: garden.loops,
            tunnels: garden.tunnels.unwrap_or(usual.tunnels),
            house: garden.house,
            energizers: garden.energizers.unwrap_or(usual.energizers),
            ..usual
        };
        options.maze_chase = Options {
            preset: if is_garden {
                Preset::Garden(generator)
            } else {
                Preset::Classic
            },
            level: self.start_level,
            target_score: self.target_score,
        };
    }

    /// A notice about options that the chosen preset has no use for.
    pub fn unused(&self, sized: bool) -> Option<&'static str> {
        (self.preset == Some(PresetName::Classic) && self.shapes_a_garden(sized)).then_some(
            "note: the classic board is fixed; its size and ghosts can be changed in the file",
        )
    }

    fn shapes_a_garden(&self, sized: bool) -> bool {
        sized || self.garden != GardenArgs::default()
    }
}
