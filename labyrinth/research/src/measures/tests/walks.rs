//! The way walked: its length, its turns and its plates.

use labyrinth_rules::grid::Square;

use super::*;

#[test]
fn two_wrong_turns() {
    let mut script = at_the_clue(THREE_FORKS);
    script
        .face(Down, 359)
        .walk(IN)
        .walk("D LLRR RRDD RRUURRDDDD DDUU LLD")
        .press(Press::Chute(0));
    let trial = trial_of(script);
    assert_eq!(
        moves_of(&trial),
        [19, 27, 0],
        "the last square is reached over"
    );
    assert_eq!(trial.efficiency(), Some(19.0 / 27.0));
    // The panel takes 41 ticks from showing its clue to coming to rest.
    assert_eq!(trial.time_to_key(), Some(Ticks(41 + 359 + 31 * 50 + 1)));
    let turns: Vec<_> = trial
        .turns
        .iter()
        .map(|turn| (turn.square, turn.chosen, &turn.right[..]))
        .collect();
    let at = Square::new;
    assert_eq!(
        turns,
        [
            (at(3, 1), Left, &[Right][..]),
            (at(5, 3), Right, &[Right]),
            (at(9, 5), Down, &[Left])
        ]
    );
    assert_eq!(
        (trial.wrong_turn_rate(), trial.wrong_turn_chance()),
        (Some(2.0 / 3.0), Some(0.5))
    );
    let delays: Vec<_> = trial
        .turns
        .iter()
        .map(|turn| (turn.delay, turn.junctions_since_look))
        .collect();
    let after = |moves: u32, junctions| (Some(Ticks(moves * 50 + 34)), Some(junctions));
    assert_eq!(delays, [after(6, 0), after(14, 1), after(24, 2)]);
    let clue = trial.clue.unwrap();
    assert_eq!(
        (clue.first_look, clue.studied, clue.holds),
        (Ticks(360), Ticks(360), 0)
    );
    assert_eq!(clue.budget_left, Some(Ticks(2400 - 1951)));
}

#[test]
fn a_trip_back_counts_against_hold_and_is_no_error() {
    let trial = trial_of(hold_and_return());
    // Ten moves in the court, and five each way between the entrance and (5, 3).
    assert_eq!(moves_of(&trial), [19, 14 + 10 + 19, 20]);
    assert_eq!(
        (trial.efficiency(), trial.efficiency_without_returns()),
        (Some(19.0 / 43.0), Some(19.0 / 23.0))
    );
    // Twenty moves, and 205 ticks at the terminal.
    assert_eq!(
        trial.distance.unwrap().time_returning,
        Ticks(20 * MOVE.0 + 205)
    );
    let turns: Vec<_> = trial
        .turns
        .iter()
        .map(|turn| (turn.outing, turn.first_met, turn.is_wrong()))
        .collect();
    assert_eq!(
        turns,
        [
            (1, true, false),
            (1, true, true),
            (2, false, false),
            (2, false, false),
            (2, true, false)
        ]
    );
    assert_eq!(
        (trial.wrong_turn_rate(), trial.errors_around_resume()),
        (Some(0.5), Some((1, 0)))
    );
    let clue = trial.clue.unwrap();
    assert_eq!((clue.first_look, clue.studied), (Ticks(240), Ticks(360)));
    assert_eq!((clue.holds, clue.resumes.len()), (2, 1));
    assert_eq!(clue.budget_left, Some(Ticks(2400 - 360 - 2 * 41)));
}

#[test]
fn the_timeline_marks_what_happened() {
    let recording = hold_and_return().finish();
    let timeline = Timeline::of(&recording);
    let world =
        |column, row| recording.campaign().layout.places[1].world_square(Square::new(column, row));
    let kinds: Vec<_> = timeline.marks.iter().map(|mark| mark.kind).collect();
    use MarkKind::{Attempt, ClueLook, Hold, KeyFound, WrongTurn};
    assert_eq!(
        kinds,
        [
            Attempt { solved: true },
            ClueLook,
            Hold,
            WrongTurn(world(5, 3)),
            ClueLook,
            Hold,
            KeyFound
        ]
    );
    assert_eq!(timeline.marks[1].until - timeline.marks[1].tick, Ticks(240));
    let path = &timeline.paths[0];
    assert_eq!(
        (path.shortest.len(), path.shortest[19], path.onward.last()),
        (20, world(7, 7), Some(&world(5, 8)))
    );
    assert!(path.settled && path.walked.iter().filter(|step| step.jumped).count() == 1);
}

#[test]
fn wobble_and_cut_corners_change_nothing() {
    let mut script = at_the_clue(THREE_FORKS);
    script.walk(IN).walk("D");
    let junction = script.run.pose().spot();
    for _ in 0..3 {
        script.glide(junction.ahead(Left, 0.9)).glide(junction);
    }
    script
        .walk("R")
        .glide(junction.ahead(Right, 2.5).ahead(Down, 0.3));
    script
        .glide(junction.ahead(Right, 2.9).ahead(Down, 0.75))
        .glide(junction.ahead(Right, 3.2).ahead(Down, 1.6));
    script.walk("D RRUURRDDDD LLDD").press(Press::Chute(0));
    let trial = trial_of(script);
    assert_eq!(
        (moves_of(&trial), trial.wrong_turn_rate()),
        ([19, 19, 0], Some(0.0))
    );
}

#[test]
fn giving_up_scores_nothing_even_if_the_key_is_then_fetched() {
    let mut script = at_the_clue(THREE_FORKS);
    script
        .walk(IN)
        .face(Up, GIVE_UP_AFTER.0)
        .press(Press::GiveUp)
        .walk(STRAIGHT_THERE)
        .press(Press::Chute(0));
    let trial = trial_of(script);
    assert_eq!(
        (trial.end, trial.efficiency(), trial.time_to_key()),
        (TrialEnd::GaveUp, Some(0.0), None)
    );
    assert_eq!(
        trial.length(),
        Some(Ticks(41 + 5 * MOVE.0 + GIVE_UP_AFTER.0 + 1))
    );
}

#[test]
fn plates_are_part_of_the_shortest_walk_and_a_room_has_no_junctions() {
    let mut script = at_the_clue(
        r######"rows: [
            "#S#####",
            "#.....#",
            "#.a.b.#",
            "#.....#",
            "###=###",
            "#v....#",
            "#####X#",
        ], legend: [('a', Plate(Sun)), ('b', Plate(Moon))], plate_order: [Moon, Sun]"######,
    );
    script
        .walk(IN)
        .walk("DDR RR LR LL RD")
        .face(Up, 60)
        .walk("DDLL")
        .press(Press::Chute(0));
    let trial = trial_of(script);
    assert_eq!(
        (moves_of(&trial), trial.turns.len()),
        ([13, 15, 0], 1),
        "only (3, 5) is a junction"
    );
    let recall = trial.recall.unwrap();
    assert_eq!(
        (recall.right_first_time(), recall.first_share_right()),
        (Some(false), Some(0.0))
    );
    assert_eq!(
        (recall.attempts_to_open, recall.chance, recall.steps.len()),
        (Some(2), 0.5, 4)
    );
}

#[test]
fn fetching_a_needed_box_is_no_wrong_turn() {
    let mut script = at_the_clue(
        r######"mode: Quest, rows: [
            "#S#####",
            "#....1#",
            "#.#####",
            "#A#####",
            "#...v.#",
            "#####X#",
        ]"######,
    );
    script.walk(IN).walk("D RRRR LLLL D");
    let near_door = script.run.pose().spot().ahead(Down, 0.3);
    script
        .glide(near_door)
        .face(Up, 60)
        .walk("DD RR")
        .press(Press::Chute(0));
    let trial = trial_of(script);
    assert_eq!(
        (moves_of(&trial), trial.wrong_turn_rate()),
        ([15, 15, 0], Some(0.0))
    );
}

#[test]
fn a_stay_goes_on_past_the_key() {
    let mut script = at_the_clue(THREE_FORKS);
    script.walk(IN).walk(STRAIGHT_THERE).press(Press::Chute(0));
    script.walk("UUR").face(Up, 600).walk("R");
    let stay = measure(&[&script.finish()]).stays.remove(0);
    assert_eq!((stay.path.len(), stay.left), (1 + 19 + 4, None));
    assert_eq!(stay.time_on[&Square::new(8, 5)], Ticks(600 + 2 * MOVE.0));
    assert_eq!(stay.parts().map(|part| part.is_some()), [true, true, false]);
}
