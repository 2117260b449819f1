//! `convert`: between RON and py_maze's text and JSON.

use std::path::{Path, PathBuf};

use labyrinth_rules::section::{LegendEntry, Section, SectionFormat};
use labyrinth_rules::seed::Seed;
use serde_json::json;

use super::modes::ModeArgs;
use crate::cli::{Document, Failure, Kind, Overwrite, Reply, tell};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  labyrinth convert quest.json -o quest.ron\n  \
                        labyrinth convert maze.txt -o quest.json --mode quest\n  \
                        labyrinth convert typed.txt -o typed.ron --legend '%=Wall' --legend 'P=Entrance'"
)]
pub struct Args {
    /// A section in RON, a maze drawn as text, or a py_maze text or JSON maze
    input: PathBuf,

    /// Where to write; the ending picks .ron, .txt or .json
    #[arg(short, long)]
    output: PathBuf,

    /// Give a character of the drawing a new meaning, such as '%=Wall'. May be repeated
    #[arg(long, value_name = "C=THING", allow_hyphen_values = true)]
    legend: Vec<LegendEntry>,

    #[command(flatten)]
    mode: ModeArgs,

    /// Seeds a quest that has to be laid [default: the file's seed]
    #[arg(short, long, allow_negative_numbers = true)]
    seed: Option<Seed>,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let format = format_of(&args.output)?;
    let document = Document::open_as(&args.input, Kind::Section)?;
    let stored = super::read(&document, &args.legend)?.section;
    save(
        args.mode.apply(stored, &document, args.seed.as_ref())?,
        format,
        &args.output,
        args.overwrite,
    )
}

pub(super) fn format_of(output: &Path) -> Result<SectionFormat, Failure> {
    let format = output
        .extension()
        .and_then(|ending| SectionFormat::of_ending(ending.to_str()?));
    format.ok_or_else(|| Failure::Usage("the output must end in .ron, .txt or .json".into()))
}

/// Writes a section, and says what its format could not keep.
pub(super) fn save(
    section: Section,
    format: SectionFormat,
    output: &Path,
    overwrite: Overwrite,
) -> Result<Reply, Failure> {
    let text = format
        .write(&section)
        .map_err(|cause| Failure::file(output, cause))?;
    overwrite.write_content(&[(output, text)])?;
    let losses = format.losses(&section);
    if !losses.is_empty() {
        tell(format_args!(
            "note: this format does not keep {}; .ron keeps everything",
            losses.join(", ")
        ));
    }
    let mode = section.mode.kind().name();
    let columns = section.grid.columns();
    let rows = section.grid.rows();
    let seed = section.seed.as_ref().map(Seed::as_str);
    let file = output.display().to_string();
    let seeded = seed
        .map(|seed| format!(", seed {seed}"))
        .unwrap_or_default();
    Ok(Reply::new(
        json!({ "ok": true, "file": file, "mode": mode, "columns": columns, "rows": rows, "seed": seed, "left_out": losses }),
        format!("Wrote {file}: {columns} x {rows} squares, {mode}{seeded}"),
    ))
}
