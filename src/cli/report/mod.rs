//! `report`: recordings in, one page and its CSV files out.

mod gather;

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use labyrinth_research::report::{
    EVENTS_FILE, Exclude, FILES, Finding, Measured, PAGE_FILE, Report, Skipped, Summary,
    TRAJECTORY_FILE,
};
use labyrinth_text::Diagnostic;
use rayon::prelude::*;
use serde_json::json;

use super::output::unwritable;
use super::{Failure, Overwrite, Reply, tell};
use crate::store;
use crate::wording::counted;

/// The most runs that are open at once, however many cores there are. It bounds the memory.
const RUNS_AT_ONCE: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  labyrinth report returned/ -o report")]
pub struct Args {
    /// Recordings, or folders and zip files to search for them
    #[arg(required = true, value_name = "REC")]
    pub recordings: Vec<PathBuf>,

    /// The folder for index.html and the CSV files
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,

    /// Leave out a player, or one area of theirs, and print the reason on the page; repeatable.
    /// CODE is a study's code, a run's id or the name of a recording's file
    #[arg(long, value_name = "CODE[:AREA]=WHY")]
    pub exclude: Vec<Exclude>,

    #[command(flatten)]
    pub overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let outputs = FILES.map(|name| args.overwrite.report(&args.output, name));
    let outputs = outputs.into_iter().collect::<Result<Vec<_>, _>>()?;
    let (runs, mut faults) = gather::runs_in(&args.recordings, &args.output);
    let (mut report, mut tables) = (Report::default(), None);
    for batch in runs.chunks(RUNS_AT_ONCE) {
        let measured: Vec<_> = batch
            .par_iter()
            .map(|files| gather::measure(files))
            .collect();
        for (run, found) in measured {
            faults.skipped.extend(found.skipped);
            faults.damaged.extend(found.damaged);
            let Some(run) = run else { continue };
            // Opened late, so that a batch with nothing readable leaves nothing behind.
            let tables = match &mut tables {
                Some(tables) => tables,
                None => tables.insert(LongTables::open(&args.output)?),
            };
            tables.append([&run.event_rows, &run.trajectory_rows])?;
            report.add(run);
        }
    }
    let skipped: Vec<_> = (faults.skipped.iter())
        .map(|(path, why)| Diagnostic::about_file(path.display().to_string(), why.to_string()))
        .collect();
    let Some(tables) = tables else {
        return Err(skipped.into());
    };
    let name_of = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    for (path, why) in &faults.skipped {
        tell(format_args!("warning: skipped {}: {why}", path.display()));
        report.skip(Skipped {
            name: name_of(path),
            cause: why.to_string(),
        });
    }
    let mut damaged = Vec::new();
    for (path, at) in &faults.damaged {
        let file = path.display().to_string();
        tell(format_args!(
            "warning: {file} is damaged at byte {at}; all before that is used"
        ));
        damaged.push(json!({ "file": file, "damaged_at": at }));
        report.note_damaged(name_of(path));
    }
    for exclude in &args.exclude {
        report.exclude(exclude).map_err(Failure::usage)?;
    }
    report.time_the_model();
    let written = report.write();
    // The page goes first, since it is what marks the other files as a report's.
    for (output, name) in outputs.iter().zip(FILES) {
        if let Some((_, bytes)) = written.files.iter().find(|(file, _)| *file == name) {
            output.write(bytes)?;
        }
    }
    tables.commit()?;
    let page = args.output.join(PAGE_FILE).display().to_string();
    let mut lines: Vec<_> = written.summaries.iter().map(summary).collect();
    lines.push(format!("Open {page}"));
    let json = json!({
        "ok": true,
        "page": page,
        "runs": report.runs(),
        "duplicates": report.repeats(),
        "skipped": skipped,
        "damaged": damaged,
        "cohorts": written.summaries,
    });
    Ok(Reply::new(json, lines.join("\n")))
}

fn summary(part: &Summary) -> String {
    let who = match &part.bot {
        Some(name) => format!("the {} bot, no evidence about people", name.escape_debug()),
        None => "people".to_owned(),
    };
    let runs = counted(part.runs, "run");
    let mut text = format!("{} ({runs} by {who})", part.title);
    if let Some(playtest) = &part.playtest {
        let list = |findings: &[Finding]| -> String {
            let lines = |found: &Finding| format!("\n  {}\n    {}", found.text, found.command());
            findings.iter().map(lines).collect()
        };
        text += &list(&playtest.findings);
        if playtest.findings.is_empty() {
            text += "\n  Nothing stands out.";
        }
        if !playtest.findings_before_edits.is_empty() {
            text += &format!(
                "\nBefore the edits:{}",
                list(&playtest.findings_before_edits)
            );
        }
        if part.players_compared == 0 {
            return text;
        }
    }
    text += &format!("\n  {}: {}", part.aid, part.verdict);
    if let Some((difference, [low, high])) = part.difference.zip(part.interval) {
        text += &format!(" ({difference:+.2}, 95% interval {low:+.2} to {high:+.2})");
    }
    if let Some(difference) = part.difference_without_returns
        && part.verdict_without_returns != part.verdict
    {
        text += &format!(
            "\n  Without the walks back: {} ({difference:+.2})",
            part.verdict_without_returns
        );
    }
    text.extend(part.why.map(|why| format!("\n  {why}")));
    let flagged = [
        ("Missing", &part.missing_codes),
        ("Repeated", &part.repeated_codes),
        ("Restarted", &part.restarted_codes),
    ];
    for (flag, codes) in flagged.into_iter().filter(|(_, codes)| !codes.is_empty()) {
        text += &format!("\n  {flag} codes: {}", codes.join(", ").escape_debug());
    }
    text
}

/// The two tables that are too long to hold in memory.
struct LongTables(Vec<(PathBuf, AtomicWriteFile)>);

impl LongTables {
    fn open(folder: &Path) -> Result<Self, Failure> {
        let open = |name: &str| {
            let path = folder.join(name);
            let file = store::begin_replacing(&path).map_err(unwritable(&path))?;
            Ok::<_, Failure>((path, file))
        };
        let mut tables = Self(vec![open(EVENTS_FILE)?, open(TRAJECTORY_FILE)?]);
        tables.append(Measured::headings().each_ref())?;
        Ok(tables)
    }

    fn append(&mut self, rows: [&Vec<u8>; 2]) -> Result<(), Failure> {
        let mut files = self.0.iter_mut().zip(rows);
        files.try_for_each(|((path, file), rows)| file.write_all(rows).map_err(unwritable(path)))
    }

    fn commit(self) -> Result<(), Failure> {
        self.0
            .into_iter()
            .try_for_each(|(path, file)| file.commit().map_err(unwritable(&path)))
    }
}
