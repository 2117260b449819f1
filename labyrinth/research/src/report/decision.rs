//! The keep-or-drop rule, and the counts that it rests on.

use super::cohort::Cohort;
use super::comparison::Comparison;
use crate::measures::share;
use crate::stats::{self, ALPHA, Estimate, Verdict};
use crate::study::{Compare, Topic};

/// Players really use Hold if they return to it in this share of trials, and hardly under the second.
const USED_SHARE: f64 = 0.25;
const UNUSED_SHARE: f64 = 0.10;

/// Hold is missed if this share of those who answered prefer it.
const MISSED_SHARE: f64 = 1.0 / 3.0;

const HOLD_RULE: &str = "Keep Hold if players return to it in a quarter of trials and it \
    helps or cuts give-ups, or if they clearly prefer it at no cost. Drop it if it hurts or is too small \
    to matter, even with the walks back left out, or if it goes unused (under a tenth of trials) and \
    unmissed (under a third prefer it). Otherwise leave it as an option for each area.";

const MEMORY_RULE: &str = "Keep the timed clue if players clearly prefer it, or if remembering is a \
    challenge that they do not mind. Let the clue be called up anywhere if they clearly prefer that or \
    enjoy it more, or if the timer makes no difference. Otherwise leave it as an option for each area.";

const CLUE_RULE: &str = "Keep the clues if players find their way better with them. If they make no \
    difference or mislead, remembering adds nothing in these areas: drop the clues, or make them simpler.";

pub(super) fn rule(compare: Compare) -> &'static str {
    match compare {
        Compare::Hold => HOLD_RULE,
        Compare::Memory => MEMORY_RULE,
        Compare::Clue => CLUE_RULE,
    }
}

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
    pub aided: usize,
    pub unaided: usize,
    pub neither: usize,
}

impl Preferences {
    pub fn answered(self) -> usize {
        self.aided + self.unaided + self.neither
    }

    /// Whether they prefer the aided condition, if a sign test on those with a preference tells.
    fn clearly_for_aid(self) -> Option<bool> {
        let signs = [vec![1.0; self.aided], vec![-1.0; self.unaided]].concat();
        (stats::sign_flip_p(&signs) < ALPHA).then_some(self.aided > self.unaided)
    }
}

/// All that the rule looks at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    pub compare: Compare,
    /// Absent with too few players.
    pub primary: Option<Estimate>,
    pub verdict: Verdict,
    pub verdict_without_returns: Verdict,
    /// The scores lie at a floor or a ceiling, or have no spread.
    pub flat: bool,
    pub margin: f64,
    pub give_ups: Option<Estimate>,
    pub enjoyment: Option<Estimate>,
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
        let with_hold = cohort.described().filter(|entry| entry.is_aided());
        let uses = with_hold.filter_map(|entry| entry.trial.clue.as_ref());
        let answers = |value: &str| {
            let key = Topic::Preference.key();
            cohort
                .answering()
                .filter(|run| run.answers.get(&key).is_some_and(|answer| answer == value))
                .count()
        };
        let give_ups = Comparison::of(cohort.scored(), |entry| Some(entry.trial.gave_up.into()));
        let without_returns = match cohort.compare() {
            Compare::Hold => Comparison::of(cohort.scored(), |entry| {
                cohort.primary.score_without_returns(entry.trial)
            }),
            Compare::Memory | Compare::Clue => cohort.comparison.clone(),
        };
        let enjoyment = Comparison::of(cohort.scored(), |entry| {
            entry.run.rating(Topic::Enjoyment, entry.is_aided())
        });
        let compare = cohort.compare();
        let [(_, aided), (_, unaided)] = compare.wording().preferences;
        let evidence = Evidence {
            compare,
            enjoyment: enjoyment.estimate,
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
                aided: answers(aided),
                unaided: answers(unaided),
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
                "The rule needs more runs of the same areas, under both conditions.",
            );
        };
        if self.flat && self.verdict == Verdict::NotEnoughData {
            return (
                Advice::TooSoon,
                "The rule needs scores that can tell the conditions apart.",
            );
        }
        match self.compare {
            Compare::Hold => self.on_hold(primary),
            Compare::Memory => self.on_memory(),
            Compare::Clue => self.on_clue(),
        }
    }

    fn on_clue(&self) -> (Advice, &'static str) {
        match self.verdict {
            Verdict::Helps => (
                Advice::Keep,
                "Players remember enough of them to find their way better.",
            ),
            Verdict::Hurts => (Advice::Drop, "They mislead: players do better with none."),
            Verdict::TooSmall => (
                Advice::Drop,
                "Players do as well without them, so remembering adds nothing here.",
            ),
            Verdict::NotEnoughData => (Advice::Undecided, "The data is inconclusive."),
        }
    }

    fn on_memory(&self) -> (Advice, &'static str) {
        let enjoyed_more = self
            .enjoyment
            .is_some_and(|change| change.verdict(0.0) == Verdict::Helps);
        match (self.preferences.clearly_for_aid(), self.verdict) {
            (Some(false), _) => (Advice::Keep, "Players clearly prefer to play from memory."),
            (Some(true), _) => (
                Advice::Drop,
                "Players clearly prefer to have the clue at hand.",
            ),
            _ if enjoyed_more => (
                Advice::Drop,
                "Players enjoy the game more with the clue at hand.",
            ),
            (None, Verdict::Helps) if self.preferences.answered() == 0 => (
                Advice::Keep,
                "Remembering is a real challenge. Nobody has said whether they mind it.",
            ),
            (None, Verdict::Helps) => (
                Advice::Keep,
                "Remembering is a real challenge, and nothing shows that players mind it.",
            ),
            (None, Verdict::Hurts) => (Advice::Keep, "Players do better from memory."),
            (None, Verdict::TooSmall) => (
                Advice::Drop,
                "Having to remember changes nothing in how players fare.",
            ),
            (None, Verdict::NotEnoughData) => (Advice::Undecided, "The data is inconclusive."),
        }
    }

    fn on_hold(&self, primary: Estimate) -> (Advice, &'static str) {
        // The walk back is what Hold is for, so it alone is no reason to drop it.
        let holds_without_returns =
            [self.verdict, Verdict::Hurts].contains(&self.verdict_without_returns);
        let returned_to = share(self.used.returned_to, self.used.trials).unwrap_or(0.0);
        let used = returned_to >= USED_SHARE;
        let rescues = self
            .give_ups
            .is_some_and(|change| change.verdict(0.0) == Verdict::Hurts);
        let at_no_cost = primary.interval.is_some_and(|[low, _]| low > -self.margin);
        let wanted = share(self.preferences.aided, self.preferences.answered());
        match self.verdict {
            Verdict::Helps if used => (Advice::Keep, "Players return to it, and it helps them."),
            _ if used && rescues => (Advice::Keep, "Players return to it, and fewer give up."),
            _ if at_no_cost && self.preferences.clearly_for_aid() == Some(true) => (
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
