//! A card for each area: its maps, its measures and its terminal.

use labyrinth_rules::campaign::Area;
use maud::{Markup, html};

use super::map::Map;
use super::text::count;
use super::{measures, plots, terminal};
use crate::measures::{Fingerprint, route_facts};
use crate::report::cohort::Cohort;
use crate::report::run::ReportedRun;

pub(super) fn cards(cohort: &Cohort, part: usize) -> Markup {
    // A study's first group has the areas in the order of its file.
    let in_order =
        |run: &&&ReportedRun| run.enrolment.as_ref().is_some_and(|e| e.group.set_a_first);
    let model = cohort.runs.iter().find(in_order).unwrap_or(&cohort.runs[0]);
    html! {
        @for (index, (area, &id)) in model.campaign.areas.iter().zip(&model.areas).enumerate() {
            @if !model.areas[..index].contains(&id) {
                (card(cohort, area, id, &format!("floor-{part}-{index}")))
            }
        }
    }
}

fn card(cohort: &Cohort, area: &Area, id: Fingerprint, anchor: &str) -> Markup {
    let mut entries = cohort.trials.clone();
    entries.retain(|entry| entry.area_id() == id && !entry.trial.incomplete && !entry.repeat_visit);
    let attempts = (cohort.attempts.iter()).filter(|(run, attempt)| run.areas[attempt.area] == id);
    let attempts: Vec<_> = attempts.map(|&(_, attempt)| attempt).collect();
    let maze = area.maze.as_deref().filter(|_| !attempts.is_empty());
    html! {
        @if !entries.is_empty() || maze.is_some() {
            article.card {
                h3 { (area.name) " " small { (facts(area)) } }
                @if let Some(map) = Map::of(area, anchor).filter(|_| !entries.is_empty()) {
                    .three { (map.paths(&entries)) (map.heat(&entries)) (map.errors(&entries)) }
                }
                .three {
                    @if !entries.is_empty() {
                        div { h4 { "The eight measures" } (measures::by_condition(&entries)) }
                    }
                    .stack {
                        (plots::retention(&entries, "Errors by time since the clue"))
                        @if maze.is_some() { (terminal::times(&attempts)) }
                    }
                    @if let Some(maze) = maze { (terminal::losses(maze, &attempts)) }
                }
            }
        }
    }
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
