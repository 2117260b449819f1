//! `draw`: a picture of a terminal, a section, a court or a clue.

use std::path::PathBuf;

use super::{Document, Failure, Kind, Overwrite, Reply, campaign, section, terminal};
use crate::picture;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  labyrinth draw maze.ron -o maze.png --solution\n  \
                        labyrinth draw campaign.ron -o clue.svg --clue --area 2"
)]
pub struct Args {
    /// A terminal, section, court or campaign [default: the built-in campaign]
    file: Option<PathBuf>,

    /// Where to write; the ending picks .svg or .png
    #[arg(short, long)]
    output: PathBuf,

    /// Show the way through
    #[arg(long)]
    solution: bool,

    /// Draw the back of the panel
    #[arg(long)]
    clue: bool,

    /// Draw a campaign's courts, and the scenery that they give to their sections
    #[arg(long, conflicts_with = "clue")]
    court: bool,

    /// In a campaign, draw only this area, counted from 1
    #[arg(long, value_name = "N")]
    area: Option<usize>,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let ending = args.output.extension().map(|e| e.to_ascii_lowercase());
    let as_png = match ending.as_ref().and_then(|ending| ending.to_str()) {
        Some("png") => true,
        Some("svg") => false,
        _ => return Err(Failure::Usage("the output must end in .svg or .png".into())),
    };
    let document = args.file.as_deref().map(Document::open).transpose()?;
    let output = args.overwrite.picture(&args.output)?;
    let is_court = document.as_ref().is_some_and(|it| it.kind == Kind::Court);
    let svg = match &document {
        _ if args.court || (is_court && !args.clue) => {
            campaign::draw_courts(document.as_ref(), args.area, args.solution)?
        }
        Some(document) if document.kind == Kind::Terminal && !args.clue => {
            terminal::draw(document, args.solution)?
        }
        Some(document) if document.kind == Kind::Section && !args.clue => {
            section::draw(document, args.solution)?
        }
        _ if args.clue => campaign::draw_clues(document.as_ref(), args.area)?,
        _ => campaign::draw(document.as_ref(), args.area, args.solution)?,
    };
    let bytes = match as_png {
        true => picture::png(&svg).map_err(|error| Failure::file(&args.output, error))?,
        false => svg.into_bytes(),
    };
    output.write(bytes)?;
    Ok(Reply::text(format!("Wrote {}", args.output.display())))
}
