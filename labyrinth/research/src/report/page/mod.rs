//! The report's page: one file, with no script and nothing to fetch.

/// Appends formatted text to a string.
macro_rules! put {
    ($out:expr, $($text:tt)*) => {{
        use std::fmt::Write;
        let _ = write!($out, $($text)*);
    }};
}

mod area;
mod map;
mod measures;
mod plots;
mod terminal;
mod text;
mod verdict;

use labyrinth_text::Escaped;

use super::Report;
use super::cohort::{Cohort, grouped};
use super::tables::assists_text;
use labyrinth_rules::recording::Player;
use text::count;

const STYLE: &str = include_str!("style.css");

/// Even if a name did get through as markup, it could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(super) fn html(report: &Report, cohorts: &[Cohort]) -> String {
    let mut out = String::new();
    put!(
        out,
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <link rel=\"icon\" href=\"data:,\"><title>Labyrinth: is Hold worth having?</title>\
         <style>\n{STYLE}</style></head><body>\n"
    );
    heading(&mut out, report, cohorts);
    for (cohort, number) in cohorts.iter().zip(1..) {
        put!(out, "<section class=\"cohort\" id=\"part-{number}\">");
        let part = if cohorts.len() > 1 {
            format!("Part {number} · ")
        } else {
            String::new()
        };
        put!(out, "<p class=\"kicker\">{part}{}</p>\n", label(cohort));
        verdict::section(&mut out, cohort);
        measures::section(&mut out, cohort);
        area::sections(&mut out, cohort, number);
        out += "</section>\n";
    }
    out += "</main><footer>The CSV files beside this page hold every number, and \
            <code>dictionary.csv</code> explains each column.</footer></body></html>\n";
    out
}

fn heading(out: &mut String, report: &Report, cohorts: &[Cohort]) {
    let sittings = report.runs.iter().map(|run| run.sittings).sum();
    let played_s: f64 = report
        .runs
        .iter()
        .map(|run| run.length.rounded_seconds())
        .sum();
    put!(
        out,
        "<header><div><p class=\"kicker\">Labyrinth · the memory factor</p><h1>Is Hold worth having?</h1>\
         <p>{} in {}, with {} of play</p></div></header>\n<main>",
        count(report.runs.len(), "run"),
        count(sittings, "recording"),
        text::duration(played_s),
    );
    let bots = report
        .runs
        .iter()
        .filter(|run| run.identity.player != Player::Human)
        .count();
    let subject = match bots {
        0 => None,
        _ if bots == report.runs.len() => Some("This report is made from bots. It is"),
        _ => Some("Some parts of this report are made from bots, and kept apart. They are"),
    };
    if let Some(subject) = subject {
        put!(
            out,
            "<p class=\"banner\"><b>{subject} no evidence about people.</b> Bots only test the method.</p>\n"
        );
    }
    files(out, report);
    if cohorts.len() > 1 {
        put!(
            out,
            "<nav><p>Different players, content or assists are never pooled, so there are {} parts.</p><ol>",
            cohorts.len()
        );
        for (cohort, number) in cohorts.iter().zip(1..) {
            put!(
                out,
                "<li><a href=\"#part-{number}\">{}</a></li>",
                label(cohort)
            );
        }
        *out += "</ol></nav>\n";
    }
}

/// What was left out, or is not whole.
fn files(out: &mut String, report: &Report) {
    let mut lines = Vec::new();
    for same in grouped(&report.skipped, |a, b| a.cause == b.cause) {
        let names: Vec<_> = same
            .iter()
            .map(|file| format!("<code>{}</code>", Escaped(&file.name)))
            .collect();
        lines.push(format!(
            "Skipped {}: {}.",
            names.join(", "),
            Escaped(&same[0].cause)
        ));
    }
    if report.repeats > 0 {
        lines.push(format!(
            "{} repeated another, and did not count again.",
            count(report.repeats, "file")
        ));
    }
    let cut: Vec<_> = report
        .runs
        .iter()
        .filter(|run| !run.complete)
        .map(|run| run.participant())
        .collect();
    if !cut.is_empty() {
        lines.push(format!(
            "Incomplete, with a recording cut off or missing: {}.",
            Escaped(&cut.join(", "))
        ));
    }
    text::list(out, "notices", &lines);
}

fn label(cohort: &Cohort) -> String {
    let who = match cohort.player() {
        Player::Human => "people".to_owned(),
        Player::Bot(name) => format!("the {} bot", Escaped(name)),
    };
    format!(
        "{} · {who} · {} · assists: {} · content {}",
        Escaped(cohort.title()),
        count(cohort.runs.len(), "run"),
        assists_text(cohort.assists),
        cohort.runs[0].content,
    )
}
