//! `check`: everything that can be proved about content.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use labyrinth_research::study::Study;
use labyrinth_text::{Diagnostic, Severity};
use serde_json::json;

use super::{Document, Failure, Kind, Reply, book, campaign, court, section, study, terminal};
use crate::opening;
use crate::wording::counted;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  labyrinth check terminals/*.ron campaign.ron")]
pub struct Args {
    /// Terminals, sections, courts, campaigns or studies [default: the built-in campaign and puzzle book]
    files: Vec<PathBuf>,
}

/// What a check found in content that could be read. Any error gives exit code 1.
#[derive(Default)]
pub struct Findings {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// What was proved, a line each, for the person reading.
    pub notes: Vec<String>,
}

impl Findings {
    pub fn absorb(&mut self, other: Findings) {
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
        self.notes.extend(other.notes);
    }
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let mut findings = Findings::default();
    if args.files.is_empty() {
        findings = campaign::check(None)?;
        findings.absorb(book::check()?);
    }
    // One refused file must not hide what is wrong with the others.
    let mut refused = Vec::new();
    for path in &args.files {
        match check_file(path) {
            Ok(found) => findings.absorb(found),
            Err(Failure::Refused(diagnostics)) => refused.extend(diagnostics),
            Err(other) => return Err(other),
        }
    }
    if !refused.is_empty() {
        refused.extend(findings.errors);
        return Err(refused.into());
    }
    let ok = findings.errors.is_empty();
    let json = json!({
        "ok": ok,
        "errors": findings.errors,
        "warnings": findings.warnings,
        "notes": findings.notes,
    });
    Ok(Reply::new(json, describe(&findings)).judged(ok))
}

fn check_file(path: &Path) -> Result<Findings, Failure> {
    let source = opening::source_of(path)?;
    if Study::is_in(&source) {
        return study::check(path, &source);
    }
    let document = Document::of(path, source)?;
    match document.kind {
        Kind::Terminal => terminal::check(&document),
        Kind::Section => section::check(&document),
        Kind::Court => court::check(&document),
        Kind::Campaign => campaign::check(Some(&document)),
    }
}

fn describe(findings: &Findings) -> String {
    let mut text = String::new();
    for note in &findings.notes {
        let _ = writeln!(text, "{note}");
    }
    for warning in &findings.warnings {
        let _ = writeln!(text, "{}", warning.render(Severity::Warning));
    }
    for error in &findings.errors {
        let _ = writeln!(text, "{}", error.render(Severity::Error));
    }
    let verdict = if findings.errors.is_empty() {
        "ok"
    } else {
        "failed"
    };
    let errors = counted(findings.errors.len(), "error");
    let warnings = counted(findings.warnings.len(), "warning");
    text + &format!("{verdict}: {errors}, {warnings}")
}
