//! A researcher's own reasons to leave out a player or a trial.

use std::path::Path;
use std::str::FromStr;

use super::run::ReportedRun;
use crate::study::plain_code;

/// Typed as `CODE[:AREA]=WHY`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exclude {
    /// A study code, a participant, a run's id, or the end of a recording's path.
    who: String,
    /// A name, or a number in the order played.
    area: Option<String>,
    why: String,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExcludeError {
    #[error("write CODE=WHY or CODE:AREA=WHY; the page prints the reason")]
    Form,
    #[error("`{0}` cannot be excluded: no recording here has that code, run id or file name")]
    NoSuchPlayer(String),
    #[error("several runs have a file called `{0}`; give its folder too")]
    SeveralFiles(String),
    #[error("`{0}` played no area `{1}`; give its name, or its number in trials.csv")]
    NoSuchArea(String, String),
}

impl FromStr for Exclude {
    type Err = ExcludeError;

    fn from_str(typed: &str) -> Result<Self, ExcludeError> {
        let word = |part: &str| {
            Some(part.trim().to_owned())
                .filter(|word| !word.is_empty())
                .ok_or(ExcludeError::Form)
        };
        let (what, why) = typed.split_once('=').ok_or(ExcludeError::Form)?;
        let mut parts = what.splitn(2, ':');
        Ok(Self {
            who: word(parts.next().unwrap_or_default())?,
            area: parts.next().map(word).transpose()?,
            why: word(why)?,
        })
    }
}

impl Exclude {
    pub(super) fn apply(&self, runs: &mut [ReportedRun]) -> Result<(), ExcludeError> {
        let has_file = |run: &ReportedRun| {
            (run.files.iter()).any(|(_, file)| Path::new(file).ends_with(&self.who))
        };
        let ids = runs.iter().filter(|run| has_file(run));
        let mut ids = ids.map(|run| run.identity.run_id);
        let filed = ids.next();
        if ids.any(|id| Some(id) != filed) {
            return Err(ExcludeError::SeveralFiles(self.who.clone()));
        }
        let is_meant = |run: &&mut ReportedRun| {
            filed == Some(run.identity.run_id)
                || [run.participant(), run.identity.run_id.to_string()]
                    .iter()
                    .any(|name| plain_code(name) == plain_code(&self.who))
        };
        let mut found = Err(ExcludeError::NoSuchPlayer(self.who.clone()));
        for run in runs.iter_mut().filter(is_meant) {
            let area = self.area.as_ref().map(|typed| {
                area_of(run, typed)
                    .ok_or_else(|| ExcludeError::NoSuchArea(self.who.clone(), typed.clone()))
            });
            let marked = area
                .transpose()
                .map(|area| run.left_out.push((area, self.why.clone())));
            found = found.or(marked);
        }
        found
    }
}

fn area_of(run: &ReportedRun, typed: &str) -> Option<usize> {
    let mut reached = run.stays.iter().map(|stay| stay.area);
    let by_number = reached.clone().find(|area| typed.parse() == Ok(area + 1));
    by_number.or_else(|| {
        reached.find(|&area| run.campaign.areas[area].name.to_lowercase() == typed.to_lowercase())
    })
}
