//! The report's page: one file, with no script and nothing to fetch.

mod answers;
mod area;
mod map;
mod measures;
mod playtest;
mod plots;
mod terminal;
mod text;
mod verdict;

use labyrinth_rules::recording::Player;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::cohort::{Cohort, grouped};
use super::tables::assists_text;
use super::versions::areas_of;
use super::{Playtest, Report};
use text::count;

/// Marks a page as one that may be replaced.
pub(super) const GENERATOR: &str = "labyrinth report";

const STYLE: PreEscaped<&str> = PreEscaped(include_str!("style.css"));

/// Even if a name did get through as markup, it could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(super) fn html(report: &Report, cohorts: &[Cohort]) -> String {
    let title = match &grouped(cohorts.iter().map(heading), PartialEq::eq)[..] {
        [alike] => alike[0],
        _ => "Recorded play",
    };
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
                meta name="generator" content=(GENERATOR);
                title { "Labyrinth: " (title) }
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
                    (parts(report, cohorts))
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

fn heading(cohort: &Cohort) -> &'static str {
    match cohort.codes {
        Some(_) => cohort.compare().wording().question,
        None => "Playtest report",
    }
}

fn parts(report: &Report, cohorts: &[Cohort]) -> Markup {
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
                (about_exclusions(cohort))
                @let areas = areas_of(cohort);
                @let playtest = cohort.codes.is_none().then(|| Playtest::of(&areas, &report.model_times));
                @if let Some(playtest) = &playtest { (playtest::section(cohort, &areas, playtest, part)) }
                @if playtest.is_none() || !cohort.comparison.players.is_empty() {
                    @if playtest.is_some() { h3 { "Is Hold worth having?" } }
                    (verdict::section(cohort))
                    (measures::section(cohort))
                    (answers::section(cohort))
                }
                @let findings: Vec<_> = playtest.iter().flat_map(Playtest::all_findings).collect();
                @for versions in &areas { (area::card(versions, &report.model_times, &findings, part)) }
            }
        }
    }
}

fn about_exclusions(cohort: &Cohort) -> Markup {
    let lines = cohort.runs.iter().flat_map(|run| {
        run.left_out.iter().map(|(area, why)| {
            let place = area.map(|area| format!(" in {}", run.campaign.areas[area].name));
            format!(
                "Excluded {}{}: {why}",
                run.known_as(),
                place.unwrap_or_default()
            )
        })
    });
    text::list("notices", &lines.collect::<Vec<_>>())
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
    let cut = text::names(cut);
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
    let content = match grouped(&cohort.runs, |a, b| a.content == b.content).len() {
        1 => format!(" · content {}", cohort.runs[0].content),
        _ => String::new(),
    };
    let (runs, assists) = (
        count(cohort.runs.len(), "run"),
        assists_text(cohort.assists),
    );
    let study = cohort
        .codes
        .as_ref()
        .map(|_| format!(" · {}", heading(cohort)));
    let study = study.unwrap_or_default();
    format!(
        "{}{study} · {who} · {runs} · assists: {assists}{content}",
        cohort.title()
    )
}
