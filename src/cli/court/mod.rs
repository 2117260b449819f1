//! The commands that work on a court alone.

mod generate;

pub use generate::{GenerateArgs, generate};

use labyrinth_rules::bot::play_through;
use labyrinth_rules::court::{Court, CourtSpec};
use serde_json::{Value, json};

use super::check::Findings;
use super::{Document, Failure, Reply, campaign_of};
use crate::content;
use crate::wording::counted;

pub fn check(document: &Document) -> Result<Findings, Failure> {
    let (source, campaign) = (&document.source, campaign_of(Some(document))?);
    let (spec, _) = CourtSpec::read_alone(source)?;
    let mut findings = Findings {
        warnings: source.locate(spec.warnings(content::library_names())),
        ..Findings::default()
    };
    let name = source.name();
    let walked = match spec.is_home() {
        true => {
            "its `X` is not on the last row, so it is taken as a campaign's home; a bot walked to the pedestal and in at the door"
        }
        false => {
            "all of its floor can be reached, and a bot walked to the terminal and out by the gate"
        }
    };
    match play_through(&campaign) {
        Ok(_) => findings.notes.push(format!("{name}: {walked}")),
        Err(mut problem) => {
            problem.path = labyrinth_text::path!["before", "rows"];
            findings.errors = source.locate([problem]);
        }
    }
    findings.notes.extend(spec.beyond.map(|_| {
        format!("{name}: to check `beyond` against its section, check the campaign that names both")
    }));
    Ok(findings)
}

pub fn info(document: &Document) -> Result<Reply, Failure> {
    let (spec, court) = CourtSpec::read_alone(&document.source)?;
    let (mut json, grid) = (facts(&court), &court.grid);
    json["kind"] = json!("court");
    json["home"] = json!(spec.is_home());
    json["dresses_section"] = json!(spec.beyond.is_some());
    let mut text = format!(
        "A court of {} x {} squares, of which {} are floor\n\
         look: {}\n\
         walk: {} from the way in to the terminal\n\
         heights: {}, and {} of stairs\n\
         things: {}\n",
        grid.columns(),
        grid.rows(),
        grid.open_squares().count(),
        (spec.before.look.as_ref()).map_or("the area's theme", |look| &look.0),
        counted(steps_to_terminal(&court), "step"),
        format_args!(
            "{:.1} m from the lowest floor to the highest",
            court.rise_m()
        ),
        counted(court.stairs().count(), "square"),
        spec.before.things.len(),
    );
    if spec.beyond.is_some() {
        text += "It dresses its section too.\n";
    }
    if spec.is_home() {
        text += "It is a home, with the pedestal in place of a terminal.\n";
    }
    Ok(Reply::new(json, text))
}

/// What `info` says of a court, alone or in a campaign.
pub(super) fn facts(court: &Court) -> Value {
    let spec = &court.scenery.spec;
    json!({
        "columns": court.grid.columns(),
        "rows": court.grid.rows(),
        "floor_squares": court.grid.open_squares().count(),
        "stair_squares": court.stairs().count(),
        "rise_m": (f64::from(court.rise_m()) * 10.0).round() / 10.0,
        "steps_to_terminal": steps_to_terminal(court),
        "look": spec.look,
        "things": spec.things.len(),
    })
}

fn steps_to_terminal(court: &Court) -> usize {
    court.walk(court.entrance, court.forecourt()).len() - 1
}
