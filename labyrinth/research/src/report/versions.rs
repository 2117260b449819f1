//! Gathers a cohort's play by area, and within an area by the version that was played.

use labyrinth_rules::campaign::{Area, AreaSpec, Content};
use labyrinth_terminals::{TerminalSpec, Ticks};

use super::cohort::{Cohort, Entry, grouped};
use super::run::ReportedRun;
use crate::measures::{Attempt, AttemptEnd, Fingerprint, Stay, median};

/// All that was played on one version of one area, less what the researcher left out.
pub(super) struct Version<'a> {
    pub id: Fingerprint,
    /// Counted from 1, if the area has several.
    pub number: Option<usize>,
    /// Never empty.
    pub stays: Vec<(&'a ReportedRun, &'a Stay)>,
    /// The trials that were recorded whole, and played once.
    pub entries: Vec<Entry<'a>>,
    pub attempts: Vec<(&'a ReportedRun, &'a Attempt)>,
}

/// What stays the same when an area is edited.
#[derive(PartialEq)]
enum Lineage<'a> {
    /// Its name, and how many earlier areas of its campaign have that name too.
    Named(&'a str, usize),
    Fixed(Fingerprint),
}

impl<'a> Lineage<'a> {
    fn of(run: &'a ReportedRun, index: usize) -> Self {
        let (areas, content) = (&run.campaign.areas, run.campaign.content());
        let name = &areas[index].name;
        match run.enrolment.is_some()
            || matches!(content, Content::Terminal(spec) if spec.name.is_empty())
        {
            true => Self::Fixed(run.areas[index]),
            false => Self::Named(
                name,
                areas[..index]
                    .iter()
                    .filter(|area| area.name == *name)
                    .count(),
            ),
        }
    }
}

/// The areas in the order of play. Each one's versions are in the order of the files given.
pub(super) fn areas_of<'a>(cohort: &Cohort<'a>) -> Vec<Vec<Version<'a>>> {
    let stays = cohort
        .runs
        .iter()
        .flat_map(|&run| run.stays.iter().map(move |stay| (run, stay)));
    let stays = stays.filter(|(run, stay)| run.why_left_out(Some(stay.area)).is_none());
    let stays = stays.map(|(run, stay)| (Lineage::of(run, stay.area), (run, stay)));
    let mut areas = Vec::new();
    for area in grouped(stays, |a, b| a.0 == b.0) {
        let id_of = |(run, stay): &(&ReportedRun, &Stay)| run.areas[stay.area];
        let versions = grouped(area.into_iter().map(|(_, stay)| stay), |a, b| {
            id_of(a) == id_of(b)
        });
        let several = versions.len() > 1;
        let version = |(stays, number): (Vec<(&'a ReportedRun, &'a Stay)>, usize)| {
            let id = id_of(&stays[0]);
            let is_own = |run: &ReportedRun, area: usize| {
                run.areas[area] == id
                    && stays
                        .iter()
                        .any(|(own, stay)| std::ptr::eq(*own, run) && stay.area == area)
            };
            let entries = cohort
                .trials
                .iter()
                .filter(|entry| !entry.trial.incomplete && !entry.repeat_visit);
            let entries = entries.filter(|entry| is_own(entry.run, entry.trial.area));
            let attempts = cohort
                .attempts
                .iter()
                .filter(|(run, attempt)| is_own(run, attempt.area));
            let (entries, attempts) = (entries.copied().collect(), attempts.copied().collect());
            Version {
                id,
                number: several.then_some(number),
                stays,
                entries,
                attempts,
            }
        };
        areas.push(
            versions
                .into_iter()
                .zip(1..)
                .map(version)
                .collect::<Vec<_>>(),
        );
    }
    areas.sort_by_key(|versions| {
        let (run, stay) = versions[versions.len() - 1].stays[0];
        run.enrolment.as_ref().map_or(stay.area, |enrolment| {
            enrolment.group.place_in_file(stay.area)
        })
    });
    areas
}

impl<'a> Version<'a> {
    pub fn area(&self) -> &'a Area {
        let (run, stay) = self.stays[0];
        &run.campaign.areas[stay.area]
    }

    /// As the game shows it.
    pub fn area_number(&self) -> usize {
        let (run, stay) = self.stays[0];
        run.campaign.area_number(stay.area)
    }

    pub fn name(&self) -> String {
        let name = &self.area().name;
        self.number
            .map_or(name.clone(), |number| format!("{name} (version {number})"))
    }

    /// The lengths of the attempts that were won.
    pub fn wins(&self) -> impl Iterator<Item = Ticks> {
        let won = self
            .attempts
            .iter()
            .filter(|(_, attempt)| attempt.end == AttemptEnd::Solved);
        won.map(|(_, attempt)| attempt.took)
    }

    pub fn median_win_s(&self) -> Option<f64> {
        median(self.wins().map(Ticks::rounded_seconds))
    }

    fn spec(&self) -> Option<&'a AreaSpec> {
        let (run, stay) = self.stays[0];
        run.campaign.spec()?.areas.get(stay.area)
    }

    /// The terminal as it was typed, without its time limit.
    fn untimed_terminal(&self) -> Option<TerminalSpec> {
        let typed = match self.stays[0].0.campaign.content() {
            Content::Terminal(spec) => spec,
            _ => self.spec()?.terminal.inline()?,
        };
        Some(TerminalSpec {
            time_limit_s: 0.0,
            ..typed.clone()
        })
    }

    /// What was edited since an earlier version, in a few words each.
    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        let time = |what: &str, of: fn(&Area) -> Option<Ticks>| {
            let (before, after) = (of(earlier.area())?.seconds(), of(self.area())?.seconds());
            (before != after).then(|| format!("{what} from {before:.1} s to {after:.1} s"))
        };
        let (old, new) = (earlier.area(), self.area());
        let parts = [
            (
                "the terminal",
                earlier.untimed_terminal() != self.untimed_terminal(),
            ),
            (
                "the court",
                earlier.spec().map(|spec| &spec.court) != self.spec().map(|spec| &spec.court),
            ),
            ("the section", old.section != new.section),
            (
                "the clues",
                earlier.spec().map(|spec| &spec.clues) != self.spec().map(|spec| &spec.clues),
            ),
            ("the clue rule", old.clue_rule != new.clue_rule),
            ("the theme", old.theme != new.theme),
            ("the inscription", old.inscription != new.inscription),
        ];
        let times = [
            time("the time limit", |area| {
                Some(area.maze.as_ref()?.time_limit())
            }),
            time("the clue time", |area| Some(area.clue_time)),
        ];
        let parts = parts
            .into_iter()
            .filter(|&(_, changed)| changed)
            .map(|(what, _)| what.to_owned());
        times.into_iter().flatten().chain(parts).collect()
    }
}
