//! The report's page: one file, with no script and nothing to fetch.

mod area;
mod map;
mod measures;
mod plots;
mod terminal;
mod text;
mod verdict;

use labyrinth_rules::recording::Player;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Report;
use super::cohort::{Cohort, grouped};
use super::tables::assists_text;
use text::count;

const STYLE: PreEscaped<&str> = PreEscaped(include_str!("style.css"));

/// Even if a name did get through as markup, it could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(super) fn html(report: &Report, cohorts: &[Cohort]) -> String {
    let title = "Is Hold worth having?";
    let sittings = report.runs.iter().map(|run| run.sittings).sum();
    let played_s = report.runs.iter().map(|run| run.length.rounded_seconds());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "Labyrinth: is Hold worth having?" }
                style { (STYLE) }
            }
            body {
                header { div {
                    p.kicker { "Labyrinth" }
                    h1 { (title) }
                    p {
                        (count(report.runs.len(), "run")) " in " (count(sittings, "recording"))
                        ", with " (text::duration(played_s.sum())) " of play"
                    }
                } }
                main {
                    (about_bots(report))
                    (about_files(report))
                    (parts(cohorts))
                }
                footer {
                    "The CSV files beside this page hold every number, and "
                    code { "dictionary.csv" } " explains each column."
                }
            }
        }
    };
    page.into_string()
}

fn parts(cohorts: &[Cohort]) -> Markup {
    let numbered = || cohorts.iter().zip(1_usize..);
    html! {
        @if cohorts.len() > 1 {
            nav {
                p { "Different players, content or assists are never pooled, so there are " (cohorts.len()) " parts." }
                ol { @for (cohort, part) in numbered() { li { a href={ "#part-" (part) } { (label(cohort)) } } } }
            }
        }
        @for (cohort, part) in numbered() {
            section.cohort id={ "part-" (part) } {
                p.kicker { @if cohorts.len() > 1 { "Part " (part) " · " } (label(cohort)) }
                (verdict::section(cohort))
                (measures::section(cohort))
                (area::cards(cohort, part))
            }
        }
    }
}

fn about_bots(report: &Report) -> Markup {
    let mut is_bot = (report.runs.iter()).map(|run| run.identity.player != Player::Human);
    let subject = match is_bot.clone().all(|bot| bot) {
        true => "This report is made from bots. It is",
        false => "Some parts of this report are made from bots, and kept apart. They are",
    };
    html! {
        @if is_bot.any(|bot| bot) {
            p.banner { b { (subject) " no evidence about people." } " Bots only test the method." }
        }
    }
}

/// What was left out, or is not whole.
fn about_files(report: &Report) -> Markup {
    let mut lines = Vec::new();
    for same in grouped(&report.skipped, |a, b| a.cause == b.cause) {
        let names: Vec<_> = same.iter().map(|file| &*file.name).collect();
        lines.push(format!("Skipped {}: {}.", names.join(", "), same[0].cause));
    }
    if !report.damaged.is_empty() {
        let names = report.damaged.join(", ");
        lines.push(format!("Damaged, and used as far as the damage: {names}."));
    }
    if report.repeats > 0 {
        let files = count(report.repeats, "file");
        lines.push(format!(
            "{files} repeated another, and did not count again."
        ));
    }
    let cut = report.runs.iter().filter(|run| !run.complete);
    let cut = cut
        .map(|run| run.participant())
        .collect::<Vec<_>>()
        .join(", ");
    if !cut.is_empty() {
        lines.push(format!(
            "Incomplete, with a recording cut off or missing: {cut}."
        ));
    }
    text::list("notices", &lines)
}

fn label(cohort: &Cohort) -> String {
    let who = match cohort.player() {
        Player::Human => "people".to_owned(),
        Player::Bot(name) => format!("the {name} bot"),
    };
    format!(
        "{} · {who} · {} · assists: {} · content {}",
        cohort.title(),
        count(cohort.runs.len(), "run"),
        assists_text(cohort.assists),
        cohort.runs[0].content,
    )
}
