//! What a verdict may and may not rest on.

use super::*;
use crate::measures::TrialEnd;
use crate::study::{Enrolment, Primary};

/// A report on the first `players` of the study, after `change` to their runs.
fn study_report(players: usize, change: impl Fn(usize, &mut Playthrough)) -> (Summary, String) {
    let (seats, mut dice) = (seats(), Dice::seed_from_u64(2));
    let play = |(at, seat)| {
        let mut run = played(seat, 7, &mut dice, |_| 0.5);
        change(at, &mut run);
        ReportedRun::of(run)
    };
    let runs = seats[..players].iter().enumerate().map(play).collect();
    let mut written = Report {
        runs,
        ..Report::default()
    }
    .write();
    (written.summaries.remove(0), text_of(&written, "index.html"))
}

#[test]
fn a_trial_that_was_cut_short_is_missing_and_decides_nothing() {
    let stop = |run: &mut Playthrough| {
        run.trials.truncate(5);
        run.trials[4].end = TrialEnd::CutShort;
    };
    // These four have Hold in the second block, which they leave during its first clue.
    let stops = |seat: usize| seat % 2 == 1 && seat < 8;
    let (cut, page) = study_report(12, |seat, run| {
        if stops(seat) {
            stop(run)
        }
    });
    let (never_begun, _) = study_report(12, |seat, run| {
        if stops(seat) {
            run.trials.truncate(4)
        }
    });
    assert_eq!(
        (cut.difference, cut.players_compared),
        (never_begun.difference, 8)
    );
    assert_eq!(
        (
            cut.verdict,
            cut.cut_short,
            cut.verdict_with_cut_short_as_zero
        ),
        ("not enough data", 4, "hurts")
    );
    assert!(
        page.contains("4 with Hold and 0 without") && page.contains("would change the verdict")
    );
}

#[test]
fn scores_at_a_floor_or_a_ceiling_give_no_verdict() {
    for (seconds, lucky, end) in [(1, 0, "floor"), (1, 1, "floor"), (6000, 0, "ceiling")] {
        let (finding, page) = study_report(12, |seat, run| {
            let mut enrolment = Enrolment::of_labels(&run.identity.labels).unwrap();
            enrolment.plan.primary = Primary::KeyWithin(seconds);
            run.identity.labels = Enrolment::labels(&enrolment.plan, &enrolment.code);
            if seat < lucky {
                run.trials[1].ended = run.trials[1].began;
            }
        });
        assert_eq!(
            (finding.verdict, finding.advice),
            ("not enough data", "too-soon")
        );
        assert_eq!(finding.interval.is_some(), lucky > 0);
        assert!(finding.why.unwrap().contains(end) && page.contains(end));
    }
}

#[test]
fn the_walk_back_alone_is_no_reason_to_drop_hold() {
    let (finding, page) = study_report(12, |_, run| {
        for trial in run
            .trials
            .iter_mut()
            .filter(|trial| run.campaign.areas[trial.area].hold)
        {
            let distance = trial.distance.as_mut().unwrap();
            distance.returning = distance.walked;
            distance.walked *= 2;
            trial.clue.as_mut().unwrap().resumes.push(trial.began);
        }
    });
    assert_eq!((finding.verdict, finding.advice), ("hurts", "undecided"));
    let headline = page
        .split("<h2>")
        .nth(1)
        .unwrap()
        .split("</h2>")
        .next()
        .unwrap();
    assert!(
        headline.contains("Hold hurts") && headline.contains("Without the walks back"),
        "{headline}"
    );
}

#[test]
fn the_plot_of_trials_shows_the_primary_measure_and_an_empty_measure_has_no_row() {
    let (_, page) = study_report(8, |_, run| {
        let mut enrolment = Enrolment::of_labels(&run.identity.labels).unwrap();
        enrolment.plan.primary = Primary::RightTurns;
        run.identity.labels = Enrolment::labels(&enrolment.plan, &enrolment.code);
    });
    assert!(page.contains("right turns in every trial"));
    assert!(page.contains("Wrong-turn rate") && !page.contains("Enjoyment, 1 to 5"));
}
