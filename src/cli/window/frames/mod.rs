//! `bench frames`: the window's figures, each beside its baseline in one run.

mod figures;
mod side;

use std::{path::PathBuf, sync::Arc};

use clap::ValueEnum;
use labyrinth_rules::campaign::Campaign;

use crate::{
    cli::{Document, Failure, Reply, bench, campaign_of, playable::area_index},
    game,
};
use side::Side;

#[derive(clap::Args)]
pub struct Args {
    /// The campaign, section or terminal to play [default: the built-in campaign]
    file: Option<PathBuf>,

    /// Measure only these parts
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,

    /// Fly through this area alone, counted from 1
    #[arg(long, value_name = "N")]
    area: Option<usize>,

    #[command(flatten)]
    window: game::Options,

    /// Measures one side only. A process can open a window just once, so the command runs itself for each.
    #[arg(long, hide = true, value_enum)]
    side: Option<Side>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Frames and memory through every area
    Flight,
    /// Frames in a world ten times as large
    Scale,
    /// The time that the game's own systems take
    Systems,
    /// The start, and a paused window
    Waits,
    /// The editor's frames while it checks a maze
    Editor,
}

impl Args {
    /// The campaign, and the index of the area if one is asked for.
    fn open(&self) -> Result<(Arc<Campaign>, Option<usize>), Failure> {
        let document = self.file.as_deref().map(Document::open).transpose()?;
        let campaign = campaign_of(document.as_ref())?;
        let area = area_index(&campaign, self.area)?;
        Ok((campaign, area))
    }
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    if let Some(side) = args.side {
        return side::measure_here(side, args);
    }
    // Opened here too, so that a broken file is reported before any window is.
    args.open()?;
    let parts = match &args.only[..] {
        [] => Part::value_variants(),
        some => some,
    };
    let measure = |side| side::measure_apart(side, args);
    let mut figures = Vec::new();
    for part in parts {
        figures.extend(match part {
            Part::Flight => figures::flight([
                measure(Side::Empty)?,
                measure(Side::Flight)?,
                measure(Side::Empty)?,
            ]),
            Part::Scale => figures::scale(&measure(Side::Scale)?),
            Part::Systems => {
                figures::systems(&measure(Side::EmptySystems)?, &measure(Side::Systems)?)
            }
            Part::Waits => figures::waits(std::time::SystemTime::now(), &measure(Side::Waits)?),
            Part::Editor => figures::editor(&measure(Side::Editor)?),
        });
    }
    Ok(bench::reply(&figures))
}
