//! What recordings that are no study tell a level designer.

use std::collections::BTreeMap;

use labyrinth_terminals::Ticks;
use serde::Serialize;

use super::findings::{self, Finding};
use super::versions::Version;
use crate::measures::{Fingerprint, Stay, median};

/// The modelled player's median time at each area's terminal.
pub(super) type ModelTimes = BTreeMap<Fingerprint, Ticks>;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Playtest {
    /// The things most worth changing, the weightiest first.
    pub findings: Vec<Finding>,
    /// Those about versions that have been edited since, with what became of them.
    pub findings_before_edits: Vec<Finding>,
    pub funnel: Vec<FunnelRow>,
}

/// One version of one area. Those who reached it either finished it or stopped in it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FunnelRow {
    pub area: usize,
    pub area_name: String,
    pub area_hash: String,
    pub version: Option<usize>,
    pub reached: usize,
    pub finished: usize,
    /// They may have gone on to finish, with the way lit.
    pub gave_up: usize,
    pub stopped: usize,
    /// Medians, over those who got through each part.
    pub terminal_s: Option<f64>,
    pub search_s: Option<f64>,
    pub onward_s: Option<f64>,
    pub total_s: Option<f64>,
    pub attempts: usize,
    pub median_win_s: Option<f64>,
    pub model_median_s: Option<f64>,
}

impl Playtest {
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.findings_before_edits)
    }

    pub(super) fn of(areas: &[Vec<Version>], model: &ModelTimes) -> Self {
        let rows = areas
            .iter()
            .flatten()
            .map(|version| FunnelRow::of(version, model));
        Self {
            findings: findings::weightiest(areas, model),
            findings_before_edits: findings::before_edits(areas, model),
            funnel: rows.collect(),
        }
    }
}

impl FunnelRow {
    fn of(version: &Version, model: &ModelTimes) -> Self {
        let stays = || version.stays.iter().map(|&(_, stay)| stay);
        let time = |of: &dyn Fn(&Stay) -> Option<Ticks>| {
            median(stays().filter_map(of).map(Ticks::rounded_seconds))
        };
        let [terminal_s, search_s, onward_s] =
            [0, 1, 2].map(|part| time(&|stay| stay.parts()[part]));
        let finished = stays().filter(|stay| stay.left.is_some()).count();
        Self {
            area: version.area_number(),
            area_name: version.area().name.clone(),
            area_hash: version.id.to_string(),
            version: version.number,
            reached: version.stays.len(),
            finished,
            gave_up: stays().filter(|stay| stay.gave_up.is_some()).count(),
            stopped: version.stays.len() - finished,
            terminal_s,
            search_s,
            onward_s,
            total_s: time(&Stay::length),
            attempts: version.attempts.len(),
            median_win_s: version.median_win_s(),
            model_median_s: model.get(&version.id).map(|time| time.rounded_seconds()),
        }
    }
}
