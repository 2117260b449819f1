//! A card for each area: its maps, its measures and its terminal.

use labyrinth_text::Escaped;

use super::map::Map;
use super::text::count;
use super::{measures, plots, terminal};
use crate::measures::{Fingerprint, route_facts};
use crate::report::cohort::Cohort;
use labyrinth_rules::campaign::Area;

pub(super) fn sections(out: &mut String, cohort: &Cohort, part: usize) {
    // A study's first group has the areas in the order of its file.
    let in_order = cohort
        .runs
        .iter()
        .find(|run| run.enrolment.as_ref().is_some_and(|e| e.group.set_a_first));
    let model = in_order.unwrap_or(&cohort.runs[0]);
    for (index, (area, &id)) in model.campaign.areas.iter().zip(&model.areas).enumerate() {
        if !model.areas[..index].contains(&id) {
            card(out, cohort, area, id, &format!("floor-{part}-{index}"));
        }
    }
}

fn card(out: &mut String, cohort: &Cohort, area: &Area, id: Fingerprint, anchor: &str) {
    let visits = cohort.trials.iter().filter(|entry| entry.area_id() == id);
    let entries: Vec<_> = visits
        .filter(|entry| !entry.trial.incomplete && !entry.repeat_visit)
        .copied()
        .collect();
    let attempts = cohort
        .attempts
        .iter()
        .filter(|(run, attempt)| run.areas[attempt.area] == id);
    let attempts: Vec<_> = attempts.map(|&(_, attempt)| attempt).collect();
    if entries.is_empty() && attempts.is_empty() {
        return;
    }
    put!(
        out,
        "<article class=\"card\"><h3>{} <small>{}</small></h3>",
        Escaped(&area.name),
        facts(area)
    );
    if let Some(map) = Map::of(area, anchor).filter(|_| !entries.is_empty()) {
        *out += "<div class=\"three\">";
        map.paths(out, &entries);
        map.heat(out, &entries);
        map.errors(out, &entries);
        *out += "</div>";
    }
    *out += "<div class=\"three\">";
    if !entries.is_empty() {
        *out += "<div><h4>The eight measures</h4>";
        measures::by_condition(out, &entries);
        *out += "</div>";
    }
    let maze = area.maze.as_deref().filter(|_| !attempts.is_empty());
    *out += "<div class=\"stack\">";
    plots::retention(out, &entries, "");
    maze.inspect(|_| terminal::times(out, &attempts));
    *out += "</div>";
    maze.inspect(|maze| terminal::losses(out, maze, &attempts));
    *out += "</div></article>\n";
}

fn facts(area: &Area) -> String {
    let mut facts = Vec::new();
    if let Some(section) = &area.section {
        facts.push(section.mode.kind().name().to_owned());
        if let Some((steps, junctions)) = route_facts(section).filter(|_| area.maze.is_some()) {
            facts.push(format!(
                "{} and {} to the key",
                count(steps, "step"),
                count(junctions, "junction")
            ));
        }
    }
    if !area.clues.is_empty() {
        facts.push(format!("clue shown for {:.0} s", area.clue_time.seconds()));
    }
    facts.extend(
        area.maze
            .as_ref()
            .map(|maze| count(maze.rings().into(), "ring")),
    );
    facts.join(" · ")
}
