//! `generate section`.

use std::path::PathBuf;

use labyrinth_rules::section::{Furnishing, PlateDoor, PlateOptions, furnish};
use labyrinth_rules::seed::Seed;

use super::SectionArgs;
use super::convert::{format_of, save};
use crate::cli::{Failure, Overwrite, Reply, tell};
use crate::content::chance_seed;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    labyrinth generate section --mode quest --quest-stages 4 --seed 7 -o quest.ron\n  \
    labyrinth generate section -w 12 -H 9 --seed winter --plates 4 --landmarks 5 -o area.ron")]
pub struct GenerateArgs {
    /// Where to write; the ending picks .ron, or py_maze's .txt or .json
    #[arg(short, long)]
    output: PathBuf,

    /// A number or a word [default: by chance]
    #[arg(short, long, allow_negative_numbers = true)]
    seed: Option<Seed>,

    #[command(flatten)]
    section: SectionArgs,

    /// For a campaign: hide a chute for the Ball Key
    #[arg(long)]
    chute: bool,

    /// For a campaign: a chute, and a door opened by 2 to 9 plates
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=9))]
    plates: Option<u8>,

    /// Put the plate door after the chute instead of before it
    #[arg(long, requires = "plates")]
    door_after_chute: bool,

    /// For a campaign: a chute, and up to this many landmarks
    #[arg(long, value_name = "N")]
    landmarks: Option<u8>,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn generate(args: &GenerateArgs) -> Result<Reply, Failure> {
    let format = format_of(&args.output)?;
    let seed = args.seed.clone().unwrap_or_else(chance_seed);
    let mut section = args.section.generate(Some(&seed))?;
    if args.chute || args.plates.is_some() || args.landmarks.is_some() {
        let door = if args.door_after_chute {
            PlateDoor::AfterChute
        } else {
            PlateDoor::BeforeChute
        };
        let furnishing = Furnishing {
            plates: args.plates.map(|count| PlateOptions {
                count: count.into(),
                door,
            }),
            landmarks: args.landmarks.unwrap_or(0).into(),
        };
        section = furnish(&section, &furnishing, seed.number()).map_err(Failure::usage)?;
    }
    args.section
        .mode
        .shortfall(&section)
        .into_iter()
        .for_each(tell);
    save(section, format, &args.output, args.overwrite)
}
