//! The keep-or-drop rule, and the counts that it rests on.

use super::cohort::Cohort;
use super::comparison::Comparison;
use crate::measures::share;
use crate::stats::{self, ALPHA, Estimate, Verdict};
use crate::study::Topic;

/// Players really use Hold if they return to it in this share of trials, and hardly under the second.
const USED_SHARE: f64 = 0.25;
const UNUSED_SHARE: f64 = 0.10;

/// Hold is missed if this share of those who answered prefer it.
const MISSED_SHARE: f64 = 1.0 / 3.0;

pub(super) const RULE: &str = "Keep Hold if players return to it in a quarter of trials and it \
    helps or cuts give-ups, or if they clearly prefer it at no cost. Drop it if it hurts or is too small \
    to matter, even with the walks back left out, or if it goes unused (under a tenth of trials) and \
    unmissed (under a third prefer it). Otherwise leave it as an option for each area.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Advice {
    Keep,
    Drop,
    Undecided,
    /// The rule cannot be applied.
    TooSoon,
}

impl Advice {
    pub fn name(self) -> &'static str {
        match self {
            Self::Keep => "keep",
            Self::Drop => "drop",
            Self::Undecided => "undecided",
            Self::TooSoon => "too-soon",
        }
    }
}

/// Counts of the trials played with Hold on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct HoldUse {
    pub trials: usize,
    pub pressed: usize,
    pub returned_to: usize,
}

/// Counts of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Preferences {
    pub hold: usize,
    pub no_hold: usize,
    pub neither: usize,
}

impl Preferences {
    pub fn answered(self) -> usize {
        self.hold + self.no_hold + self.neither
    }

    /// By a sign test on those who have a preference.
    fn clearly_for_hold(self) -> bool {
        let signs = [vec![1.0; self.hold], vec![-1.0; self.no_hold]].concat();
        self.hold > self.no_hold && stats::sign_flip_p(&signs) < ALPHA
    }
}

/// All that the rule looks at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    /// Absent with too few players.
    pub primary: Option<Estimate>,
    pub verdict: Verdict,
    pub verdict_without_returns: Verdict,
    /// The scores lie at a floor or a ceiling, or have no spread.
    pub flat: bool,
    pub margin: f64,
    pub give_ups: Option<Estimate>,
    pub used: HoldUse,
    pub preferences: Preferences,
}

pub(super) struct Decision {
    pub evidence: Evidence,
    /// The primary measure, with the trips back to the terminal left out.
    pub without_returns: Comparison,
    pub advice: Advice,
    pub reason: &'static str,
}

impl Decision {
    pub fn of(cohort: &Cohort) -> Self {
        let with_hold = cohort.described().filter(|entry| entry.has_hold());
        let uses = with_hold.filter_map(|entry| entry.trial.clue.as_ref());
        let answers = |value: &str| {
            let key = Topic::Preference.key();
            cohort
                .answering()
                .filter(|run| run.answers.get(&key).is_some_and(|answer| answer == value))
                .count()
        };
        let give_ups = Comparison::of(cohort.scored(), |entry| Some(entry.trial.gave_up.into()));
        let without_returns = Comparison::of(cohort.scored(), |entry| {
            cohort.primary.score_without_returns(entry.trial)
        });
        let evidence = Evidence {
            primary: cohort
                .comparison
                .estimate
                .filter(|estimate| estimate.testable),
            verdict: cohort.comparison.verdict(cohort.margin),
            verdict_without_returns: without_returns.verdict(cohort.margin),
            flat: cohort.comparison.flatness().is_some(),
            margin: cohort.margin,
            give_ups: give_ups.estimate,
            used: HoldUse {
                trials: uses.clone().count(),
                pressed: uses.clone().filter(|clue| clue.holds > 0).count(),
                returned_to: uses.filter(|clue| !clue.resumes.is_empty()).count(),
            },
            preferences: Preferences {
                hold: answers("hold"),
                no_hold: answers("no-hold"),
                neither: answers("none"),
            },
        };
        let (advice, reason) = evidence.advice();
        Self {
            evidence,
            without_returns,
            advice,
            reason,
        }
    }
}

impl Evidence {
    pub fn advice(&self) -> (Advice, &'static str) {
        let Some(primary) = self.primary else {
            return (
                Advice::TooSoon,
                "The rule needs more runs of the same areas, some with Hold and some without.",
            );
        };
        if self.flat && self.verdict == Verdict::NotEnoughData {
            return (
                Advice::TooSoon,
                "The rule needs scores that can tell the conditions apart.",
            );
        }
        // The walk back is what Hold is for, so it alone is no reason to drop it.
        let holds_without_returns =
            [self.verdict, Verdict::Hurts].contains(&self.verdict_without_returns);
        let returned_to = share(self.used.returned_to, self.used.trials).unwrap_or(0.0);
        let used = returned_to >= USED_SHARE;
        let rescues = self
            .give_ups
            .is_some_and(|change| change.verdict(0.0) == Verdict::Hurts);
        let at_no_cost = primary.interval.is_some_and(|[low, _]| low > -self.margin);
        let wanted = share(self.preferences.hold, self.preferences.answered());
        match self.verdict {
            Verdict::Helps if used => (Advice::Keep, "Players return to it, and it helps them."),
            _ if used && rescues => (Advice::Keep, "Players return to it, and fewer give up."),
            _ if at_no_cost && self.preferences.clearly_for_hold() => (
                Advice::Keep,
                "Players clearly prefer it, and it costs them nothing that matters.",
            ),
            Verdict::Hurts if holds_without_returns => (Advice::Drop, "Players do worse with it."),
            Verdict::TooSmall if holds_without_returns => {
                (Advice::Drop, "It makes no difference worth having.")
            }
            _ if returned_to < UNUSED_SHARE && wanted.is_some_and(|share| share < MISSED_SHARE) => {
                (Advice::Drop, "It goes unused and unmissed.")
            }
            Verdict::Helps => (
                Advice::Undecided,
                "Players do better with it, but seldom return to it.",
            ),
            Verdict::Hurts | Verdict::TooSmall => (
                Advice::Undecided,
                "The case against it rests on the walk back, which is what Hold is for.",
            ),
            Verdict::NotEnoughData => (Advice::Undecided, "The data is inconclusive."),
        }
    }
}
