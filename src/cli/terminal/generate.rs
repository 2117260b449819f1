//! `generate terminal`.

use std::path::PathBuf;

use labyrinth_terminals::{HazardKind, Recipe, Route};
use serde_json::json;

use super::watched;
use crate::cli::names::Names;
use crate::cli::{Failure, Overwrite, Reply, tell};

const UNCHECKED: &str = "--quick skipped the shortcut search, so this maze may fail `check`.";

#[derive(Clone, Copy, clap::ValueEnum)]
enum RouteLength {
    /// Leaves most of the maze to wrong turns
    Short,
    /// Takes longer to roll
    Long,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  labyrinth generate terminal --rings 6 --seed 1 --hazards hole,switch -o maze.ron"
)]
pub struct GenerateArgs {
    /// How many rings, from 2 to 12
    #[arg(long, value_name = "N")]
    rings: u8,

    /// The same seed and options give the same file
    #[arg(long, value_name = "S")]
    seed: u64,

    /// The length of the way out
    #[arg(long, value_enum, default_value = "short")]
    route: RouteLength,

    /// Any hazards, with commas between
    #[arg(long, value_delimiter = ',', value_name = "A,B", value_parser = Names(Recipe::HAZARDS.map(HazardKind::name), placeable))]
    hazards: Vec<HazardKind>,

    /// The time limit as a multiple of the careful player's median, from 1.3 to 10
    #[arg(long, default_value_t = 1.5, value_name = "X")]
    time_factor: f32,

    /// How often the route turns back towards the centre [default: 3, or more on a long route]
    #[arg(long, value_name = "N")]
    inward: Option<u8>,

    /// Skip the shortcut search
    #[arg(long)]
    quick: bool,

    /// Where to write the maze
    #[arg(short, long, value_name = "F")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: Overwrite,
}

impl GenerateArgs {
    fn recipe(&self) -> Recipe {
        Recipe {
            route: match self.route {
                RouteLength::Short => Route::Short,
                RouteLength::Long => Route::Long,
            },
            hazards: Recipe::HAZARDS
                .into_iter()
                .filter(|kind| self.hazards.contains(kind))
                .collect(),
            time_factor: self.time_factor,
            inward_moves: self.inward,
            quick: self.quick,
            ..Recipe::new(self.rings, self.seed)
        }
    }
}

pub fn generate(args: &GenerateArgs) -> Result<Reply, Failure> {
    let recipe = args.recipe();
    let command = command_line(&recipe);
    let (spec, candidates) = args.overwrite.write_generated(&args.output, &command, || {
        let (spec, candidates) = watched("", |progress| {
            (
                labyrinth_terminals::generate(&recipe, progress),
                progress.status().candidate,
            )
        });
        let spec = spec.map_err(Failure::usage)?;
        let mut heading = format!("// {command}\n");
        if recipe.quick {
            heading += &format!("// {UNCHECKED}\n");
            tell(UNCHECKED);
        }
        Ok((heading + &spec.to_ron(), (spec, candidates)))
    })?;
    let time_limit_s = super::tidy(spec.time_limit_s);
    let json = json!({
        "ok": true,
        "rings": recipe.rings,
        "time_limit_s": time_limit_s,
        "candidates": candidates,
        "checked": !recipe.quick,
    });
    let text = format!(
        "Wrote {}: {} rings, {} s.",
        args.output.display(),
        recipe.rings,
        spec.time_limit_s
    );
    Ok(Reply::new(json, text))
}

/// The command that makes the same maze again.
fn command_line(recipe: &Recipe) -> String {
    let mut line = format!(
        "labyrinth generate terminal --rings {} --seed {}",
        recipe.rings, recipe.seed
    );
    if recipe.route == Route::Long {
        line += " --route long";
    }
    if !recipe.hazards.is_empty() {
        let names: Vec<_> = recipe.hazards.iter().map(|kind| kind.name()).collect();
        line += &format!(" --hazards {}", names.join(","));
    }
    line += &format!(" --time-factor {}", recipe.time_factor);
    if let Some(moves) = recipe.inward_moves {
        line += &format!(" --inward {moves}");
    }
    line + if recipe.quick { " --quick" } else { "" }
}

/// A kind of hazard that the generator can place.
fn placeable(name: &str) -> Result<HazardKind, String> {
    let kind = name.parse().ok();
    kind.filter(|kind| Recipe::HAZARDS.contains(kind))
        .ok_or_else(|| {
            let names = Recipe::HAZARDS.map(HazardKind::name);
            format!("the hazards are {}", names.join(", "))
        })
}
