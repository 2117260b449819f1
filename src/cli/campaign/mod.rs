//! The commands that work on a campaign.

mod check;
mod draw;
mod generate;
mod plan;

use std::fmt::Write;

use labyrinth_rules::clue::ClueSpec;
use serde_json::json;

pub use check::check;
pub use draw::{draw, draw_clues, draw_courts};
pub use generate::{GenerateArgs, generate};

use super::{Document, Failure, Reply, campaign_of, court};
use crate::wording::counted;

pub fn info(document: Option<&Document>) -> Result<Reply, Failure> {
    let campaign = campaign_of(document)?;
    let specs = campaign.spec().map_or(&[][..], |spec| &spec.areas);
    let size = counted(campaign.areas.len(), "area");
    let mut text = format!("{}: a campaign of {size}\n", campaign.title);
    let width = campaign
        .areas
        .iter()
        .map(|area| area.name.chars().count())
        .max()
        .unwrap_or(0);
    let mut areas = Vec::new();
    for (area, spec) in campaign.areas.iter().zip(specs) {
        let (Some(maze), Some(section)) = (&area.maze, &area.section) else {
            continue;
        };
        let hazards: Vec<_> = maze
            .hazard_kinds()
            .into_iter()
            .map(|kind| kind.name())
            .collect();
        let clues: Vec<_> = spec.clues.iter().map(ClueSpec::name).collect();
        let (mode, rings) = (section.mode.kind().name(), maze.rings());
        areas.push(json!({
            "name": area.name,
            "mode": mode,
            "court": area.court.as_deref().map(court::facts),
            "rings": rings,
            "hazards": hazards,
            "clues": clues,
            "theme": area.theme.name(),
            "teaching": area.teaching,
            "hold": area.hold,
            "time_limit_s": maze.time_limit().rounded_seconds(),
            "clue_time_s": area.clue_time.rounded_seconds(),
            "columns": section.grid.columns(),
            "rows": section.grid.rows(),
            "plates": section.plates.as_ref().map_or(0, |plates| plates.order.len()),
        }));
        let number = areas.len();
        let name = &area.name;
        let clues = clues.join(", ");
        let hazards = hazards.join(", ");
        let line =
            format!("{number:3}  {name:width$}  {mode:10}  {clues:26}  {rings:2} rings  {hazards}");
        let _ = writeln!(text, "{}", line.trim_end());
    }
    Ok(Reply::new(
        json!({ "kind": "campaign", "title": campaign.title, "areas": areas }),
        text,
    ))
}
