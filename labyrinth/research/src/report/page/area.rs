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
    findings: &[Finding],
    part: usize,
) -> Markup {
    html! { article.card.versions[versions.len() > 1] {
        @for (at, version) in versions.iter().enumerate() {
            @let anchor = format!("area-{part}-{}", version.id);
            section id=(anchor) {
                div {
                    h3 { (version.name()) " " small { (facts(version.area())) } }
                    @if version.number.is_some() {
                        p.caption {
                            (count(version.stays.len(), "player")) " on " (version.id) "."
                            @let changes = versions[..at].last().map(|earlier| version.changes_since(earlier).join(", "));
                            @if let Some(changes) = changes.filter(|changes| !changes.is_empty()) { " Changed: " b { (changes) } "." }
                        }
                    }
                }
                (figures(version, model, findings, &format!("floor-{anchor}-{}", version.area_number())))
            }
        }
    } }
}

fn figures(version: &Version, model: &ModelTimes, findings: &[Finding], anchor: &str) -> Markup {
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
            div { h4 { "The eight measures" } (measures::by_condition(entries)) }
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
