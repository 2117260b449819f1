//! Chooses what `play` and `autoplay` play: a file, a generated section, or the built-in campaign.

use std::path::PathBuf;
use std::sync::Arc;

use labyrinth_rules::campaign::{Campaign, Round};
use labyrinth_rules::run::Start;
use labyrinth_rules::seed::Seed;

use super::section::SectionArgs;
use super::{Document, Failure, Kind};
use crate::content::{self, chance_seed};
use crate::opening;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct PlayableArgs {
    /// A terminal, section, court or campaign, or a shared puzzle's code [default: the built-in campaign, or with --mode a new section]
    pub file: Option<PathBuf>,

    /// Start at this area of a campaign, counted from 1
    #[arg(long, value_name = "N")]
    pub area: Option<usize>,

    /// A number or a word, for whatever is generated or left to chance
    #[arg(short, long, allow_negative_numbers = true)]
    pub seed: Option<String>,

    #[command(flatten)]
    pub section: SectionArgs,
}

impl PlayableArgs {
    pub fn seed(&self) -> Option<Seed> {
        self.seed.as_deref().map(Seed::new)
    }

    /// The content, and where a run of it starts.
    pub fn open(&self) -> Result<(Arc<Campaign>, Start), Failure> {
        let seed = self.seed();
        let document = self.file.as_deref().map(Document::open).transpose()?;
        let alone = |section| Arc::new(Campaign::of_section(section));
        let campaign = match &document {
            None if self.section.any_given() => alone(self.section.generate(seed.as_ref())?),
            Some(file) if file.kind == Kind::Section => {
                alone(self.section.load_to_play(file, seed.as_ref())?)
            }
            Some(file) if self.section.any_given() => {
                let kind = file.kind.name();
                return Err(Failure::Usage(format!(
                    "--mode and its options are for a section, and this file is a {kind}"
                )));
            }
            document => campaign_of(document.as_ref())?,
        };
        let area = area_index(&campaign, self.area)?.unwrap_or(0);
        Ok((
            campaign,
            Start {
                area,
                seed: seed.map_or(0, |seed| seed.number()),
                ..Start::default()
            },
        ))
    }

    /// Where a run of the endless labyrinth starts.
    pub fn round(&self) -> Result<Round, Failure> {
        if self.section.any_given() {
            return Err(Failure::Usage(
                "--mode and its options are for a section, and --endless chooses its own".into(),
            ));
        }
        let seed = self.seed().unwrap_or_else(chance_seed);
        Round::first(seed, self.area.unwrap_or(1)).map_err(Failure::usage)
    }
}

/// Any document as it is stored, ready to play. No document is the built-in campaign.
pub fn campaign_of(document: Option<&Document>) -> Result<Arc<Campaign>, Failure> {
    let Some(document) = document else {
        return Ok(content::built_in());
    };
    Ok(match document.kind {
        Kind::Section => Arc::new(Campaign::of_section(
            SectionArgs::default().load_to_play(document, None)?,
        )),
        kind => opening::campaign_in(&document.path, &document.source, kind)?,
    })
}

/// Turns an `--area`, counted from 1, into an index.
pub(super) fn area_index(
    campaign: &Campaign,
    number: Option<usize>,
) -> Result<Option<usize>, Failure> {
    let count = campaign.areas.len();
    match number {
        Some(number) if !(1..=count).contains(&number) => Err(Failure::Usage(format!(
            "there is no area {number}; the areas are numbered from 1 to {count}"
        ))),
        number => Ok(number.map(|number| number - 1)),
    }
}
