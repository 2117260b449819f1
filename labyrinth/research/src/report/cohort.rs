//! Sorts what was played into sets that may be pooled: one kind of player, content and assists.

use std::cmp::Reverse;
use std::ptr;

use super::codes::Codes;
use super::comparison::Comparison;
use crate::measures::{Attempt, Fingerprint, Stay, Trial, TrialEnd, is_scored};
use crate::report::run::ReportedRun;
use crate::study::{Compare, Primary};
use labyrinth_rules::campaign::{Area, ClueRule};
use labyrinth_rules::recording::Player;
use labyrinth_rules::run::Assists;

/// Why a trial has no part in the comparison of the two conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exclusion {
    /// With `report --exclude`.
    Requested,
    Practice,
    Incomplete,
    AssistsChanged,
    Reloaded,
    /// Recordings carry no date, so nothing tells which visit was the first.
    RepeatVisit,
    NoClue,
    Pursuers,
    NoWay,
    /// The recording stops before its end, so its score is missing.
    CutShort,
    /// Outside a study, Hold could otherwise not be told from the area's own difficulty.
    OneCondition,
}

impl Exclusion {
    pub fn name(self) -> &'static str {
        match self {
            Self::Requested => "excluded by the researcher",
            Self::Practice => "the study's practice area",
            Self::Incomplete => "part of it is in no recording",
            Self::AssistsChanged => "assists changed during it",
            Self::Reloaded => "content edited during it",
            Self::RepeatVisit => "area played more than once under one code",
            Self::NoClue => "no clue to hold",
            Self::Pursuers => "pursuers force detours, so the path is not scored",
            Self::NoWay => "no way leads to the key",
            Self::CutShort => "cut short",
            Self::OneCondition => "no run here played this area with Hold set the other way",
        }
    }
}

/// A trial with its run.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub run: &'a ReportedRun,
    pub trial: &'a Trial,
    pub repeat_visit: bool,
    pub excluded: Option<Exclusion>,
}

impl<'a> Entry<'a> {
    pub fn is_aided(&self) -> bool {
        self.run.is_aided(self.trial.area)
    }

    pub fn area(&self) -> &'a Area {
        &self.run.campaign.areas[self.trial.area]
    }

    pub fn stay(&self) -> Option<&'a Stay> {
        self.run
            .stays
            .iter()
            .find(|stay| stay.area == self.trial.area)
    }

    /// How often the clue was called up, where it can be.
    pub fn call_ups(&self) -> Option<usize> {
        let clue = self.trial.clue.as_ref()?;
        (self.area().clue_rule == ClueRule::Anywhere).then_some(clue.call_ups)
    }

    pub fn area_id(&self) -> Fingerprint {
        self.run.areas[self.trial.area]
    }

    pub fn was_reloaded(&self) -> bool {
        self.run
            .reloaded
            .is_some_and(|tick| (self.trial.began..=self.trial.ended).contains(&tick))
    }
}

pub(super) struct Cohort<'a> {
    /// Never empty. A run whose assists changed is in several cohorts.
    pub runs: Vec<&'a ReportedRun>,
    /// Absent for the trials and attempts during which they changed.
    pub assists: Option<Assists>,
    pub trials: Vec<Entry<'a>>,
    pub attempts: Vec<(&'a ReportedRun, &'a Attempt)>,
    pub primary: Primary,
    pub margin: f64,
    /// Present in a study.
    pub codes: Option<Codes<'a>>,
    pub comparison: Comparison,
}

impl<'a> Cohort<'a> {
    /// People before bots, studies before free play, and then the largest first.
    pub fn all(runs: &'a [ReportedRun]) -> Vec<Self> {
        let mut cohorts = Vec::new();
        for kin in grouped(runs, |a, b| are_kin(a, b)) {
            let used = kin.iter().flat_map(|run| assists_of(run));
            for same in grouped(used, PartialEq::eq) {
                cohorts.push(Self::of(&kin, same[0]));
            }
        }
        cohorts.sort_by_key(|c| {
            (
                *c.player() != Player::Human,
                c.codes.is_none(),
                Reverse(c.trials.len()),
            )
        });
        cohorts
    }

    fn of(kin: &[&'a ReportedRun], assists: Option<Assists>) -> Self {
        let runs: Vec<_> = kin
            .iter()
            .copied()
            .filter(|run| assists_of(run).any(|own| own == assists))
            .collect();
        let plan = runs[0].enrolment.as_ref().map(|enrolment| &enrolment.plan);
        let primary = plan.map_or(Primary::default(), |plan| plan.primary);
        let (mut trials, mut attempts) = (Vec::new(), Vec::new());
        for &run in &runs {
            let own = run.trials.iter().filter(|trial| trial.assists == assists);
            trials.extend(own.map(|trial| judge(run, trial, kin, primary)));
            let own = run
                .attempts
                .iter()
                .filter(|attempt| attempt.assists == assists);
            attempts.extend(own.map(|attempt| (run, attempt)));
        }
        if plan.is_none() {
            exclude_one_sided_areas(&mut trials);
        }
        let scored = trials.iter().filter(|entry| entry.excluded.is_none());
        Self {
            comparison: Comparison::of(scored, |entry| primary.score(entry.trial)),
            margin: plan.map_or(Primary::USUAL_MARGIN, |plan| plan.margin),
            codes: plan.map(|plan| Codes::of(&plan.codes, kin)),
            runs,
            assists,
            trials,
            attempts,
            primary,
        }
    }

    pub fn player(&self) -> &'a Player {
        &self.runs[0].identity.player
    }

    pub fn compare(&self) -> Compare {
        self.runs[0].compare()
    }

    pub fn title(&self) -> &'a str {
        let title = &self.runs[0].campaign.title;
        match self
            .runs
            .iter()
            .any(|run| is_lone_terminal(run) && run.campaign.title != *title)
        {
            true => "Terminals played alone",
            false => title,
        }
    }

    /// The trials that the comparison rests on.
    pub fn scored(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.trials.iter().filter(|entry| entry.excluded.is_none())
    }

    /// The trials that were to be compared and were cut short: aided, and not.
    pub fn cut_short(&self) -> [usize; 2] {
        let cut = self
            .trials
            .iter()
            .filter(|entry| entry.excluded == Some(Exclusion::CutShort));
        [true, false].map(|aided| {
            cut.clone()
                .filter(|entry| entry.is_aided() == aided)
                .count()
        })
    }

    /// The comparison that would result from taking the trials that were cut short as failures.
    pub fn with_cut_short_as_zero(&self) -> Comparison {
        let counts = |entry: &&Entry| matches!(entry.excluded, None | Some(Exclusion::CutShort));
        Comparison::of(self.trials.iter().filter(counts), |entry| {
            self.primary.score(entry.trial).or(Some(0.0))
        })
    }

    /// The trials to describe: with no comparison to make, all that were measured whole.
    pub fn described(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        let is_kept = |entry: &&Entry| match entry.excluded {
            None => true,
            Some(
                Exclusion::NoClue
                | Exclusion::Pursuers
                | Exclusion::NoWay
                | Exclusion::OneCondition,
            ) => self.comparison.players.is_empty(),
            Some(_) => false,
        };
        self.trials
            .iter()
            .filter(is_kept)
            .filter(|entry| entry.trial.end != TrialEnd::CutShort)
    }

    /// The runs whose answers count: one for each player.
    pub fn answering(&self) -> impl Iterator<Item = &'a ReportedRun> {
        let answered = self
            .runs
            .iter()
            .copied()
            .filter(|run| run.outcome.is_some() && run.why_left_out(None).is_none());
        let by_player = grouped(answered, |a, b| a.participant() == b.participant());
        by_player
            .into_iter()
            .filter(|runs| runs.len() == 1)
            .flatten()
    }
}

/// Groups things that are `alike`, in the order in which each kind first appears.
pub(super) fn grouped<T>(
    things: impl IntoIterator<Item = T>,
    alike: impl Fn(&T, &T) -> bool,
) -> Vec<Vec<T>> {
    let mut groups = Vec::<Vec<T>>::new();
    for thing in things {
        match groups.iter_mut().find(|group| alike(&group[0], &thing)) {
            Some(group) => group.push(thing),
            None => groups.push(vec![thing]),
        }
    }
    groups
}

pub(super) fn is_lone_terminal(run: &ReportedRun) -> bool {
    run.campaign.areas[0].section.is_none()
}

/// Whether two runs are of one campaign, before and after an edit.
fn are_versions(a: &ReportedRun, b: &ReportedRun) -> bool {
    let is_authored =
        |run: &ReportedRun| run.campaign.spec().is_some() && run.campaign.round().is_none();
    let is_shared = |area: &Area| b.campaign.areas.iter().any(|other| other.name == area.name);
    is_authored(a)
        && is_authored(b)
        && a.campaign.title == b.campaign.title
        && a.campaign.areas.iter().any(is_shared)
}

/// Whether two runs belong in one part of the page, if their assists are alike. Outside a study
/// their areas may differ, since each version of an area is measured apart.
fn are_kin(a: &ReportedRun, b: &ReportedRun) -> bool {
    let [plan_a, plan_b] =
        [a, b].map(|run| run.enrolment.as_ref().map(|enrolment| &enrolment.plan));
    let related =
        plan_a.is_none() && (are_versions(a, b) || (is_lone_terminal(a) && is_lone_terminal(b)));
    a.identity.player == b.identity.player
        && plan_a == plan_b
        && (a.content == b.content || related)
}

fn assists_of(run: &ReportedRun) -> impl Iterator<Item = Option<Assists>> {
    let trials = run.trials.iter().map(|trial| trial.assists);
    let nothing_played = run.trials.is_empty() && run.attempts.is_empty();
    let attempts = run.attempts.iter().map(|attempt| attempt.assists);
    trials
        .chain(attempts)
        .chain(nothing_played.then_some(run.assists))
}

fn judge<'a>(
    run: &'a ReportedRun,
    trial: &'a Trial,
    kin: &[&ReportedRun],
    primary: Primary,
) -> Entry<'a> {
    let area_id = run.areas[trial.area];
    let code_of = |run: &'_ ReportedRun| {
        run.enrolment
            .as_ref()
            .map(|enrolment| enrolment.code.clone())
    };
    let visited_too = |other: &&ReportedRun| {
        !ptr::eq(*other, run)
            && other.trials.iter().any(|trial| {
                other.areas[trial.area] == area_id && other.why_left_out(Some(trial.area)).is_none()
            })
            && code_of(other) == code_of(run)
    };
    let repeat_visit = run.enrolment.is_some() && kin.iter().any(visited_too);
    let entry = Entry {
        run,
        trial,
        repeat_visit,
        excluded: None,
    };
    let unscored = primary.judges_the_way() && trial.distance.is_none();
    let has_pursuers = !entry.area().section.as_deref().is_some_and(is_scored);
    let reasons = [
        (
            run.why_left_out(Some(trial.area)).is_some(),
            Exclusion::Requested,
        ),
        (run.block_of(trial.area) == Some(0), Exclusion::Practice),
        (trial.incomplete, Exclusion::Incomplete),
        (trial.assists.is_none(), Exclusion::AssistsChanged),
        (entry.was_reloaded(), Exclusion::Reloaded),
        (repeat_visit, Exclusion::RepeatVisit),
        (trial.clue.is_none(), Exclusion::NoClue),
        (unscored && has_pursuers, Exclusion::Pursuers),
        (unscored, Exclusion::NoWay),
        (trial.end == TrialEnd::CutShort, Exclusion::CutShort),
    ];
    Entry {
        excluded: reasons
            .into_iter()
            .find_map(|(applies, why)| applies.then_some(why)),
        ..entry
    }
}

fn exclude_one_sided_areas(trials: &mut [Entry]) {
    let scored = trials.iter().filter(|entry| entry.excluded.is_none());
    let seen: std::collections::BTreeSet<_> = scored
        .map(|entry| (entry.area_id(), entry.is_aided()))
        .collect();
    for entry in trials
        .iter_mut()
        .filter(|entry| !seen.contains(&(entry.area_id(), !entry.is_aided())))
    {
        entry.excluded = entry.excluded.or(Some(Exclusion::OneCondition));
    }
}
