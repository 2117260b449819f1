//! Finds what is most worth changing in a playtest.

mod rules;

use serde::Serialize;

use super::playtest::ModelTimes;
use super::run::without_account;
use super::versions::Version;
use rules::{Case, FEWEST_PLAYERS, cases, players_exposed};

const MOST_FINDINGS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    TimeLimit,
    ClueTime,
    Fork,
    Hazard,
    Pursuers,
    GiveUps,
    DropOff,
}

impl Kind {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::TimeLimit => "The time limit is too tight",
            Self::ClueTime => "The clue is too short",
            Self::Fork => "A fork misleads",
            Self::Hazard => "Players are stuck at the terminal",
            Self::Pursuers => "The pursuers are too hard",
            Self::GiveUps => "Players give up",
            Self::DropOff => "Players stop playing",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub area: usize,
    pub area_name: String,
    pub area_hash: String,
    pub kind: Kind,
    /// What is wrong, the evidence, and what to try or what became of it after an edit.
    pub text: String,
    /// The recording that shows it, and the run's time at which to open that.
    pub recording: String,
    pub at_s: f64,
    /// For a fork, its column and row in the section's file.
    pub square: Option<[i32; 2]>,
}

impl Finding {
    /// The same, as a page that may be passed on shows it.
    pub(super) fn for_page(&self) -> Self {
        Self {
            recording: without_account(&self.recording).to_owned(),
            ..self.clone()
        }
    }

    /// Opens the viewer at the moment that shows it.
    pub fn command(&self) -> String {
        let mut file = self.recording.clone();
        if file.starts_with('-') {
            file.insert_str(0, "./");
        }
        // A player chose the name, so a shell must take it as nothing but a name.
        if !file
            .chars()
            .all(|c| c.is_alphanumeric() || "._-/".contains(c))
        {
            file = format!("'{}'", file.replace('\'', r"'\''"));
        }
        format!("labyrinth replay {file} --at {}", self.at_s)
    }
}

/// The things most worth changing in the areas as they now are. A cause comes before a mere
/// symptom. After that, the more players it befell the weightier it is.
pub(super) fn weightiest(areas: &[Vec<Version>], model: &ModelTimes) -> Vec<Finding> {
    let latest = areas.iter().filter_map(|versions| versions.last());
    let mut found: Vec<_> = latest
        .flat_map(|version| {
            cases(version, model)
                .into_iter()
                .map(move |case| (version, case))
        })
        .collect();
    found.sort_by_key(|(_, case)| {
        let is_symptom = matches!(case.kind, Kind::GiveUps | Kind::DropOff);
        (is_symptom, std::cmp::Reverse(case.moments.len()))
    });
    let first = found.iter().take(MOST_FINDINGS);
    first
        .map(|(version, case)| finding(version, case, case.remedy))
        .collect()
}

/// What was wrong with the versions that have been edited since, and whether the last one still has it.
pub(super) fn before_edits(areas: &[Vec<Version>], model: &ModelTimes) -> Vec<Finding> {
    let mut found = Vec::new();
    for (last, earlier) in areas.iter().filter_map(|versions| versions.split_last()) {
        for version in earlier {
            let remaining = cases(last, model);
            for case in cases(version, model) {
                let (number, players) = (earlier.len() + 1, players_exposed(last, case.kind));
                let outcome = if remaining.iter().any(|still| still.kind == case.kind) {
                    format!("Version {number} still has this kind of trouble.")
                } else if players < FEWEST_PLAYERS {
                    format!(
                        "Too few have played that part of version {number} to tell whether it is mended."
                    )
                } else {
                    format!("This is not found in version {number}, with {players} players.")
                };
                found.push(finding(version, &case, &outcome));
            }
        }
    }
    found
}

fn finding(version: &Version, case: &Case, conclusion: &str) -> Finding {
    let (run, tick) = case.moments[0];
    let (recording, at_s) = run.moment_before(tick).unwrap_or_default();
    Finding {
        area: version.area_number(),
        area_name: version.area().name.clone(),
        area_hash: version.id.to_string(),
        kind: case.kind,
        text: format!(
            "{} in {}. {} {conclusion}",
            case.kind.heading(),
            version.name(),
            case.evidence
        ),
        recording: recording.to_owned(),
        at_s,
        square: case.square.map(|square| [square.column, square.row]),
    }
}
