//! Looks at the clue, and the time since the last one.

use super::*;

#[test]
fn clue_time_counts_only_while_the_player_looks() {
    let mut script = at_the_clue(THREE_FORKS);
    script
        .face(Down, 99)
        .face(Up, 500)
        .face(Down, 60)
        .face(Left, 2400);
    let trial = trial_of(script);
    assert_eq!(
        (trial.end, trial.efficiency(), trial.time_to_key()),
        (TrialEnd::CutShort, None, None)
    );
    let clue = trial.clue.unwrap();
    assert_eq!(
        (clue.studied, clue.budget_left),
        (Ticks(160), Some(Ticks::ZERO))
    );
}

#[test]
fn a_break_counts_towards_the_delay_and_not_the_time_to_the_key() {
    let measured = |seconds| {
        let mut script = at_the_clue(THREE_FORKS);
        script
            .note(&Note::Break { seconds })
            .face(Down, 60)
            .walk(IN)
            .walk("D RR");
        script
            .note(&Note::Break { seconds })
            .walk("DD RRUURRDDDD LLDD")
            .press(Press::Chute(0));
        let trial = trial_of(script);
        (
            trial
                .turns
                .iter()
                .map(|turn| turn.delay.unwrap())
                .collect::<Vec<_>>(),
            trial.time_to_key(),
        )
    };
    let ((delays, time), (later, same_time)) = (measured(0), measured(100));
    let added: Vec<_> = later
        .iter()
        .zip(delays)
        .map(|(&later, delay)| (later - delay).seconds())
        .collect();
    assert_eq!((added, same_time), (vec![0.0, 100.0, 100.0], time));
}

#[test]
fn call_ups_are_counted_and_end_the_first_look() {
    let mut script = Script::new(&campaign_of(THREE_FORKS, "clue_rule: Anywhere"));
    script.solve().face(Down, 119).walk(IN).walk("D");
    for onward in ["RRDD", "RRUURRDDDD LLDD"] {
        script.press(Press::CallUpClue).face(Down, 59);
        script.press(Press::CallUpClue).walk(onward);
    }
    script.press(Press::Chute(0));
    let clue = trial_of(script).clue.unwrap();
    assert_eq!(
        (clue.call_ups, clue.first_look, clue.studied),
        (2, Ticks(120), Ticks(240))
    );
    assert_eq!(trial_of(hold_and_return()).clue.unwrap().call_ups, 0);
}
