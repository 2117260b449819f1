//! Runs that come in several recordings, or in part of one.

use labyrinth_rules::run::Assists;

use super::*;

/// Three sittings: to the first junction, to the second with a wrong turn, and to the key.
fn sittings() -> [Arc<Recording>; 3] {
    let mut first = at_the_clue(THREE_FORKS);
    first
        .face(Down, 119)
        .press(Press::Hold(0))
        .walk(IN)
        .walk("D");
    let campaign = Arc::clone(first.run.campaign());
    let mut second = Script::continued(&campaign, &first.run.store());
    second.walk("LR RRDD");
    let mut third = Script::continued(&campaign, &second.run.store());
    // The second goes on past its last save, as it would before a crash.
    second.walk("LLDD");
    third.walk("RRUURRDDDD LLDD").press(Press::Chute(0));
    [first, second, third].map(Script::finish)
}

#[test]
fn sittings_join_into_one_trial_in_any_order_and_copies_count_once() {
    let [first, second, third] = sittings();
    let run = measure(&[&third, &first, &second, &first]);
    assert_eq!(
        (
            run.sittings,
            run.complete,
            run.trials.len(),
            run.attempts.len()
        ),
        (3, true, 1, 1)
    );
    let trial = &run.trials[0];
    assert_eq!((moves_of(trial), trial.resumed), ([19, 21, 0], true));
    assert_eq!(trial.time_to_key(), Some(Ticks(41 + 119 + 1 + 26 * 50 + 1)));
    assert_eq!(trial.clue.as_ref().unwrap().studied, Ticks(120));
}

#[test]
fn a_trial_with_a_missing_sitting_is_kept_and_not_measured() {
    let [first, second, third] = sittings();
    for run in [measure(&[&first, &third]), measure(&[&second, &third])] {
        let trial = &run.trials[0];
        assert!(trial.incomplete && !run.complete);
        assert_eq!(
            (trial.end, trial.efficiency(), trial.length()),
            (TrialEnd::Found, None, None)
        );
    }
}

#[test]
fn every_cut_of_a_recording_can_be_measured_and_yields_to_the_whole() {
    let bytes = hold_and_return().bytes();
    let whole = Arc::new(Recording::read(bytes.clone()).unwrap());
    let cuts =
        (1..20).filter_map(|part| Recording::read(bytes[..bytes.len() * part / 20].to_vec()).ok());
    for cut in cuts.map(Arc::new) {
        let alone = measure(&[&cut]);
        assert!(
            !alone.complete
                && alone
                    .trials
                    .iter()
                    .all(|trial| trial.end == TrialEnd::CutShort)
        );
        assert_eq!(measure(&[&cut, &whole]).trials, measure(&[&whole]).trials);
    }
}

#[test]
fn a_change_of_assists_is_noticed() {
    let mut script = at_the_clue(THREE_FORKS);
    let assists = Assists {
        clue_time: Allowance::Unlimited,
        ..Assists::default()
    };
    script.note(&Note::Assists(assists)).walk(IN);
    let run = measure(&[&script.finish()]);
    assert_eq!(
        (run.assists, run.trials[0].assists, run.attempts[0].assists),
        (None, None, Some(Assists::default()))
    );
}
