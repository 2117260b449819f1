//! `check` for a campaign: every terminal, every floor and clue, and then the whole by playing it.

use labyrinth_rules::campaign::{CampaignFile, Explorers};
use labyrinth_rules::court::Shelf;
use labyrinth_terminals::fairness;
use labyrinth_text::{Diagnostic, path};

use crate::cli::check::Findings;
use crate::cli::terminal::watched;
use crate::cli::{Document, Failure};
use crate::content;
use crate::wording::clock;

pub fn check(document: Option<&Document>) -> Result<Findings, Failure> {
    let file = match document {
        Some(document) => content::read_campaign(&document.path, &document.source)?,
        None => content::built_in_file(),
    };
    let mut findings = Findings {
        warnings: file.warnings.clone(),
        ..Findings::default()
    };
    for area in 0..file.campaign.areas.len() {
        findings.notes.push(format!(
            "area {}, {}",
            area + 1,
            file.campaign.areas[area].name
        ));
        findings.absorb(check_terminal(&file, area)?);
        findings.absorb(check_floor(&file, area));
        findings.warnings.extend(court_warnings(&file, area));
        findings.warnings.extend(keepsake_warnings(&file, area));
    }
    let home = (file.campaign.spec()).and_then(|spec| spec.home.as_ref()?.inline());
    let warnings = home.map(|home| home.warnings(content::library_names()));
    findings
        .warnings
        .extend(file.locate_in_home(warnings.unwrap_or_default()));
    // A bot that fails for a cause already given would only repeat it.
    if findings.errors.is_empty() {
        match labyrinth_rules::bot::play_through(&file.campaign) {
            Ok(time) => findings.notes.push(format!(
                "a bot finished in {}, and had to solve every terminal",
                clock(time.seconds())
            )),
            Err(problem) => findings.errors = file.locate(vec![problem]),
        }
    }
    Ok(findings)
}

fn check_terminal(file: &CampaignFile, area: usize) -> Result<Findings, Failure> {
    let campaign = &file.campaign;
    let spec = campaign
        .spec()
        .and_then(|spec| spec.areas[area].terminal.inline());
    let (Some(spec), Some(maze)) = (spec, &campaign.areas[area].maze) else {
        return Ok(Findings::default());
    };
    let label = format!("area {} of {}", area + 1, campaign.areas.len());
    let verdict = watched(&label, |progress| fairness::check(spec, maze, progress))?;
    Ok(Findings {
        notes: crate::cli::terminal::notes("  terminal", maze, &verdict),
        errors: file.locate_in_terminal(area, verdict.errors),
        warnings: file.locate_in_terminal(area, verdict.warnings),
    })
}

fn check_floor(file: &CampaignFile, area: usize) -> Findings {
    let review = file.campaign.review_area(area);
    let notes = review
        .section
        .notes
        .into_iter()
        .chain(review.explorers.map(describe));
    Findings {
        notes: notes.map(|note| format!("  floor: {note}")).collect(),
        errors: [
            file.locate_in_section(area, review.section.errors),
            file.locate(review.errors),
        ]
        .concat(),
        warnings: [
            file.locate_in_section(area, review.section.warnings),
            file.locate(review.warnings),
        ]
        .concat(),
    }
}

fn court_warnings(file: &CampaignFile, area: usize) -> Vec<Diagnostic> {
    let court = (file.campaign.spec()).and_then(|spec| spec.areas[area].court.as_ref()?.inline());
    let warnings = court.map(|court| court.warnings(content::library_names()));
    file.locate_in_court(area, warnings.unwrap_or_default())
}

fn keepsake_warnings(file: &CampaignFile, area: usize) -> Vec<Diagnostic> {
    let at = path!["areas", area, "keepsake", "prop"];
    let keepsake = file.campaign.areas[area].keepsake.as_ref();
    let unknown =
        keepsake.and_then(|it| content::library_names().unknown(Shelf::Prop, &it.prop, at));
    file.locate(Vec::from_iter(unknown))
}

fn describe(explorers: Explorers) -> String {
    let [left, right, clueless] = [
        explorers.left_hand,
        explorers.right_hand,
        explorers.clueless,
    ]
    .map(|steps| steps.map_or("never".to_owned(), |steps| steps.to_string()));
    let informed = explorers.informed;
    format!(
        "steps to the Ball Key, doors aside: informed {informed}, left hand {left}, right hand {right}, clueless {clueless}"
    )
}
