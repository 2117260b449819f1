//! `generate campaign`.

use std::path::PathBuf;

use labyrinth_rules::campaign::{CampaignSpec, MAX_AREAS};
use labyrinth_rules::generate::{Proof, generate_area};
use labyrinth_rules::seed::Seed;
use serde_json::json;

use crate::cli::terminal::watched;
use crate::cli::{Failure, Overwrite, Reply};
use crate::content::chance_seed;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  labyrinth generate campaign --areas 6 --seed 7 -o campaign.ron"
)]
pub struct GenerateArgs {
    /// Where to write
    #[arg(short, long)]
    output: PathBuf,

    /// How many areas; later ones are harder
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..=MAX_AREAS as i64))]
    areas: u16,

    /// A number or a word [default: by chance]
    #[arg(short, long, allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// Skip the terminals' shortcut search, so that `check` may find fault with them
    #[arg(long)]
    quick: bool,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn generate(args: &GenerateArgs) -> Result<Reply, Failure> {
    let seed = args.seed.clone().unwrap_or_else(chance_seed);
    let proof = if args.quick {
        Proof::Quick
    } else {
        Proof::Full
    };
    let areas = (0..usize::from(args.areas)).map(|area| {
        let label = format!("area {} of {}", area + 1, args.areas);
        watched(&label, |progress| {
            generate_area(seed.number(), area, proof, progress)
        })
    });
    let recipe = format!("{} {} {}", seed.number(), args.areas, args.quick);
    args.overwrite.write_generated(&args.output, &recipe, || {
        let areas = areas.collect::<Result<_, _>>().map_err(Failure::usage)?;
        Ok((CampaignSpec::generated(seed.number(), areas).to_ron(), ()))
    })?;
    Ok(Reply::new(
        json!({ "ok": true, "file": args.output.display().to_string(), "areas": args.areas, "seed": seed.as_str() }),
        format!(
            "Wrote {}: {} areas from seed {seed}",
            args.output.display(),
            args.areas
        ),
    ))
}
