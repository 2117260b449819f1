//! The top of a playtest's part: what to change, the funnel, and the terminals.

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
        ol.findings { @for found in &playtest.findings { (finding(found, part)) } }
        @if !playtest.findings_before_edits.is_empty() {
            h3 { "Before the edits" }
            ul.findings.earlier { @for found in &playtest.findings_before_edits { (finding(found, part)) } }
        }
        h3 { "How far players got" }
        .halves.cards { (funnel(areas, &rows, part)) (times(&rows)) }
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

fn finding(found: &Finding, part: usize) -> Markup {
    let heading = found.kind.heading();
    html! { li.card {
        p { b.figure { (heading) } (found.text.strip_prefix(heading).unwrap_or(&found.text)) }
        p.caption {
            a href={ "#area-" (part) "-" (found.area_hash) } {
                @if found.square.is_some() { "See it ringed on the map" } @else { "See the area" }
            }
            ", or watch it:" br; code { (found.for_page().command()) }
        }
    } }
}

fn funnel(areas: &[Vec<Version>], rows: &[(&Version, &FunnelRow)], part: usize) -> Markup {
    // A version's bar is as long as its whole area's, or an edit would look like a loss of players.
    let reached =
        |versions: &Vec<Version>| -> usize { versions.iter().map(|one| one.stays.len()).sum() };
    let most = areas.iter().map(reached).max().unwrap_or(0);
    let whole_areas = areas
        .iter()
        .flat_map(|versions| vec![reached(versions); versions.len()]);
    html! { figure {
        h4 { "Players in each area" }
        table.rows {
            tr { td {} th { "Reached" } th { "Finished" } th { "Gave up" } th { "Stopped" } }
            @for ((version, row), all) in rows.iter().zip(whole_areas) {
                @let width = |players: usize| percent(share(players * all, row.reached * most).unwrap_or(0.0));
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
            br; "A player who gives up is shown the way, and may still finish."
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
                    @let losses: Vec<_> = losses.iter().map(|same| format!("{} {}", same.len(), same[0])).collect();
                    th { (version.name()) @if !losses.is_empty() { br; small { "not won: " (losses.join(", ")) } } }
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
