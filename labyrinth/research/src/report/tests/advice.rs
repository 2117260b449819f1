//! The rule that turns a verdict into advice.

use crate::report::decision::{Advice, Evidence, HoldUse, Preferences};
use crate::stats::{Estimate, Verdict};
use crate::study::Compare;

#[test]
fn the_keep_or_drop_rule() {
    let estimate = |low: f64, high: f64| {
        let p = if low > 0.0 || high < 0.0 { 0.01 } else { 0.5 };
        Some(Estimate {
            mean: (low + high) / 2.0,
            interval: Some([low, high]),
            p,
            testable: true,
        })
    };
    let verdict = |of: Option<Estimate>| of.map_or(Verdict::NotEnoughData, |of| of.verdict(0.1));
    let evidence = |primary, returned_to, hold| Evidence {
        primary,
        verdict: verdict(primary),
        verdict_without_returns: verdict(primary),
        flat: false,
        compare: Compare::Hold,
        enjoyment: None,
        margin: 0.1,
        give_ups: None,
        used: HoldUse {
            trials: 36,
            pressed: 36,
            returned_to,
        },
        preferences: Preferences {
            aided: hold,
            unaided: 12 - hold,
            neither: 0,
        },
    };
    let about = |compare, primary, aided| Evidence {
        compare,
        ..evidence(primary, 0, aided)
    };
    let (helps, hurts, small, unclear) = (
        estimate(0.05, 0.3),
        estimate(-0.3, -0.05),
        estimate(-0.05, 0.05),
        estimate(-0.2, 0.2),
    );
    for (number, (evidence, advice)) in [
        (evidence(helps, 9, 6), Advice::Keep),
        (evidence(helps, 8, 6), Advice::Undecided),
        (
            Evidence {
                give_ups: hurts,
                ..evidence(unclear, 9, 6)
            },
            Advice::Keep,
        ),
        (evidence(small, 0, 10), Advice::Keep),
        (evidence(small, 20, 9), Advice::Drop),
        (evidence(hurts, 20, 12), Advice::Drop),
        (
            Evidence {
                verdict_without_returns: Verdict::TooSmall,
                ..evidence(hurts, 20, 6)
            },
            Advice::Undecided,
        ),
        (
            Evidence {
                verdict_without_returns: Verdict::Helps,
                ..evidence(small, 20, 6)
            },
            Advice::Undecided,
        ),
        (
            Evidence {
                flat: true,
                ..evidence(unclear, 3, 3)
            },
            Advice::TooSoon,
        ),
        (evidence(unclear, 3, 3), Advice::Drop),
        (evidence(unclear, 3, 4), Advice::Undecided),
        (evidence(None, 0, 0), Advice::TooSoon),
        (about(Compare::Clue, helps, 6), Advice::Keep),
        (about(Compare::Clue, small, 6), Advice::Drop),
        (about(Compare::Memory, helps, 6), Advice::Keep),
        (about(Compare::Memory, helps, 11), Advice::Drop),
        (
            Evidence {
                enjoyment: helps,
                ..about(Compare::Memory, helps, 6)
            },
            Advice::Drop,
        ),
        (about(Compare::Memory, small, 6), Advice::Drop),
        (about(Compare::Memory, small, 1), Advice::Keep),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(evidence.advice().0, advice, "case {number}");
    }
}
