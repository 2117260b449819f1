//! A card for each area: its maps, its measures and its terminal.

use labyrinth_rules::campaign::Area;
use labyrinth_rules::grid::Square;
use maud::{Markup, html};

use super::map::Map;
use super::text::count;
use super::{measures, plots, terminal};
use crate::measures::route_facts;
use crate::report::Finding;
use crate::report::playtest::ModelTimes;
use crate::report::versions::Version;

/// An area that was edited has a column for each version.
pub(super) fn card(
    versions: &[Version],
    model: &ModelTimes,
    findings: &[&Finding],
    part: usize,
) -> Markup {
    html! { article.card.versions[versions.len() > 1] {
        @if versions.len() > 1 { (before_and_after(versions)) }
        @for version in versions {
            @let anchor = format!("area-{part}-{}", version.id);
            section id=(anchor) {
                div {
                    h3 { (version.name()) }
                    p.facts { (facts(version.area())) }
                }
                (figures(version, model, findings, &format!("floor-{anchor}-{}", version.area_number())))
            }
        }
    } }
}

/// What was edited, and the versions' measures in one table, which a phone too shows side by side.
fn before_and_after(versions: &[Version]) -> Markup {
    html! { .changes {
        div {
            h3 { (versions[0].area().name) ", before and after" }
            @for (at, version) in versions.iter().enumerate() {
                @let changes = versions[..at].last().map(|earlier| version.changes_since(earlier).join(", "));
                p {
                    b { "Version " (at + 1) } " had " (count(version.stays.len(), "player")) "."
                    @if let Some(changes) = changes.filter(|changes| !changes.is_empty()) { " Changed: " b { (changes) } "." }
                    br; span.caption { "In the CSV files it is " (version.id) "." }
                }
            }
        }
        @if versions.iter().any(|version| !version.entries.is_empty()) { (measures::by_version(versions)) }
    } }
}

fn figures(version: &Version, model: &ModelTimes, findings: &[&Finding], anchor: &str) -> Markup {
    let (area, entries) = (version.area(), &version.entries);
    let attempts: Vec<_> = version
        .attempts
        .iter()
        .map(|&(_, attempt)| attempt)
        .collect();
    let own = findings
        .iter()
        .filter(|found| found.area_hash == version.id.to_string());
    let fork = own
        .filter_map(|found| found.square)
        .map(|[column, row]| Square::new(column, row))
        .next();
    html! { .three {
        @if let Some(map) = Map::of(area, anchor).filter(|_| !entries.is_empty()) {
            (map.paths(entries)) (map.heat(entries)) (map.errors(entries, fork))
            @if version.number.is_none() { div { h4 { "Measures" } (measures::by_condition(entries)) } }
        }
        @let maze = area.maze.as_deref().filter(|_| !attempts.is_empty());
        .stack {
            @for chart in plots::retention_by_clue(entries) { (chart) }
            @if maze.is_some() { (terminal::times(&attempts, model.get(&version.id).copied())) }
        }
        @if let Some(maze) = maze { (terminal::losses(maze, &attempts)) }
    } }
}

fn facts(area: &Area) -> String {
    let mut facts = Vec::new();
    if let Some(section) = &area.section {
        facts.push(section.mode.kind().name().to_owned());
        if let Some((steps, junctions)) = route_facts(section).filter(|_| area.maze.is_some()) {
            let (steps, junctions) = (count(steps, "step"), count(junctions, "junction"));
            facts.push(format!("{steps} and {junctions} to the key"));
        }
    }
    if !area.clues.is_empty() {
        facts.push(format!("clue shown for {:.0} s", area.clue_time.seconds()));
    }
    facts.extend((area.maze.as_ref()).map(|maze| count(maze.rings().into(), "ring")));
    facts.join(" · ")
}
