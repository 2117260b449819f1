//! `generate court`.

use std::path::PathBuf;

use labyrinth_rules::generate::generate_court;
use labyrinth_rules::layout::Theme;
use labyrinth_rules::seed::Seed;
use serde_json::json;

use crate::cli::names::{Names, find};
use crate::cli::{Failure, Overwrite, Reply};
use crate::content::chance_seed;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  labyrinth generate court --theme cloisters --seed 7 -o court.ron"
)]
pub struct GenerateArgs {
    /// Where to write
    #[arg(short, long)]
    output: PathBuf,

    /// What it is made of, and its light
    #[arg(long, default_value = "courts", value_parser = Names(Theme::ALL.map(Theme::name), |typed| find(typed, "themes", Theme::ALL, Theme::name)))]
    theme: Theme,

    /// A number or a word [default: by chance]
    #[arg(short, long, allow_negative_numbers = true)]
    seed: Option<Seed>,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn generate(args: &GenerateArgs) -> Result<Reply, Failure> {
    let seed = args.seed.clone().unwrap_or_else(chance_seed);
    let theme = args.theme.name();
    let mut court = generate_court(seed.number(), 0, args.theme);
    // A court alone has no area to take its theme from.
    court.before.look = Some(theme.into());
    let recipe = format!("court {} {theme}", seed.number());
    (args.overwrite).write_generated(&args.output, &recipe, || Ok((court.to_ron(), ())))?;
    let file = args.output.display().to_string();
    Ok(Reply::new(
        json!({ "ok": true, "file": file, "theme": theme, "seed": seed.as_str() }),
        format!("Wrote {file}: a court from seed {seed}"),
    ))
}
