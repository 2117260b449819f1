//! The top of a playtest's part: what to change, the funnel, and the terminals.

use std::path::Path;

use maud::{Markup, html};

use super::plots;
use super::text::{clock, count, percent};
use crate::measures::{AttemptEnd, share};
use crate::report::cohort::{Cohort, grouped};
use crate::report::playtest::FunnelRow;
use crate::report::versions::Version;
use crate::report::{Finding, Playtest};

pub(super) fn section(
    cohort: &Cohort,
    areas: &[Vec<Version>],
    playtest: &Playtest,
    part: usize,
) -> Markup {
    let rows: Vec<_> = areas.iter().flatten().zip(&playtest.funnel).collect();
    let entries: Vec<_> = rows
        .iter()
        .flat_map(|(version, _)| version.entries.iter().copied())
        .collect();
    let charts = plots::retention_by_clue(&entries);
    html! {
        h2 { "Most worth changing" }
        @if playtest.findings.is_empty() {
            p.card {
                "Nothing stands out in " (count(cohort.runs.len(), "run")) ". "
                "A finding takes three players or more who met with the same trouble."
            }
        }
        ol.findings { @for found in &playtest.findings { li.card { (finding(found)) } } }
        h3 { "How far players got" }
        .halves.cards { (funnel(&rows, part)) (times(&rows)) }
        @if rows.iter().any(|(version, _)| !version.attempts.is_empty()) {
            h3 { "The terminals" }
            .card { (terminals(&rows)) }
        }
        @if !charts.is_empty() {
            h3 { "How fast each kind of clue fades" }
            .three.cards { @for chart in charts { (chart) } }
        }
    }
}

fn finding(found: &Finding) -> Markup {
    // The page may be passed on, and a full path may hold the name of an account.
    let path = Path::new(&found.recording);
    let name = path.file_name().filter(|_| path.has_root());
    let file = name.map_or(path, Path::new).display().to_string();
    let evidence = found
        .text
        .strip_prefix(found.kind.heading())
        .unwrap_or(&found.text);
    html! {
        p { b.figure { (found.kind.heading()) } (evidence) }
        p.caption { "Watch it: " code { (Finding { recording: file, ..found.clone() }.command()) } }
    }
}

fn funnel(rows: &[(&Version, &FunnelRow)], part: usize) -> Markup {
    let most = rows.iter().map(|(_, row)| row.reached).max().unwrap_or(0);
    let width = |players| percent(share(players, most).unwrap_or(0.0));
    html! { figure {
        h4 { "Players in each area" }
        table.rows {
            tr { td {} th { "Reached" } th { "Finished" } th { "Gave up" } th { "Stopped" } }
            @for (version, row) in rows {
                tr {
                    th {
                        a href={ "#area-" (part) "-" (version.id) } { (version.name()) }
                        .stream { i.through style={ "width:" (width(row.finished)) } {} i.stopped style={ "width:" (width(row.stopped)) } {} }
                    }
                    @for players in [row.reached, row.finished, row.gave_up, row.stopped] { td.soft[players == 0] { (players) } }
                }
            }
        }
        figcaption {
            span.key.on { "finished" } " " span.key.wrong { "stopped" }
            " A player who gives up is shown the way, and may still finish."
        }
    } }
}

fn times(rows: &[(&Version, &FunnelRow)]) -> Markup {
    html! { figure {
        h4 { "Median time, in minutes and seconds" }
        table.rows {
            tr { td {} th { "Terminal" } th { "To the key" } th { "Onward" } th { "In all" } }
            @for (version, row) in rows {
                tr {
                    th { (version.name()) }
                    @for time in [row.terminal_s, row.search_s, row.onward_s, row.total_s] { td { (time.map_or("–".to_owned(), clock)) } }
                }
            }
        }
        figcaption { "Each part counts those who got through it. Pauses are left out." }
    } }
}

fn terminals(rows: &[(&Version, &FunnelRow)]) -> Markup {
    let seconds = |time: Option<f64>| time.map_or("–".to_owned(), |time| format!("{time:.1} s"));
    html! {
        table.rows {
            tr { td {} th { "Won" } th { "Median win" } th { "Modelled player" } th { "Limit" } }
            @for (version, row) in rows.iter().filter(|(version, _)| !version.attempts.is_empty()) {
                @let ends = version.attempts.iter().map(|(_, attempt)| attempt.end);
                @let losses = grouped(ends.filter(|&end| end != AttemptEnd::Solved).map(AttemptEnd::name), PartialEq::eq);
                tr {
                    th { (version.name()) @for same in losses { " " small.whole { "· " (same.len()) " " (same[0]) } } }
                    td { (version.wins().count()) " of " (row.attempts) }
                    td { (seconds(row.median_win_s)) }
                    td { (seconds(row.model_median_s)) }
                    td { (seconds(version.attempts.iter().find_map(|(_, attempt)| Some(attempt.limit?.rounded_seconds())))) }
                }
            }
        }
        p.caption {
            "The modelled player is the one that " code { "labyrinth check" } " judges time limits by; this is its median over twenty tries. "
            "Where people are much slower, limits that pass the check are tighter than it says."
        }
    }
}
