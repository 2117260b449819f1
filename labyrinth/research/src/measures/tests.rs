//! Scripted walks through real runs. Every expected value is counted from the drawing beside it.

use std::convert::Infallible;
use std::sync::Arc;

use labyrinth_terminals::{Allowance, Ticks};

use super::script::{BACK, IN, MOVE, Script, campaign_of, person};
use super::*;
use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::grid::Heading::{Down, Left, Right, Up};
use labyrinth_rules::grid::Square;
use labyrinth_rules::modes::{ModeKind, SectionOptions};
use labyrinth_rules::recording::{Note, Recorder, Recording};
use labyrinth_rules::run::{Assists, GIVE_UP_AFTER, Outcome, Press, Run, Start};
use labyrinth_rules::save::Labels;
use labyrinth_rules::section::generate;
use labyrinth_rules::seed::Seed;

/// The chute is 19 moves in, past junctions at (3, 1), (5, 3) and (9, 5).
pub const THREE_FORKS: &str = r######"rows: [
    "###S#######",
    "#.....#...#",
    "#.###.#.#.#",
    "#.#.....#.#",
    "#.#.#####.#",
    "#.#...#...#",
    "#.###.#.#.#",
    "#...#.#v#.#",
    "#####X#####",
]"######;
pub const STRAIGHT_THERE: &str = "D RRDD RRUURRDDDD LLDD";

fn at_the_clue(section: &str) -> Script {
    let mut script = Script::new(&campaign_of(section, ""));
    script.solve();
    script
}

fn measure(recordings: &[&Arc<Recording>]) -> Playthrough {
    Playthrough::of(&join(recordings.iter().copied().cloned().collect()))
}

fn trial_of(script: Script) -> Trial {
    measure(&[&script.finish()]).trials.remove(0)
}

fn moves_of(trial: &Trial) -> [usize; 3] {
    let distance = trial.distance.unwrap();
    [distance.shortest, distance.walked, distance.returning]
}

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

fn hold_and_return() -> Script {
    let mut script = at_the_clue(THREE_FORKS);
    script.face(Down, 239).press(Press::Hold(0));
    script.walk(IN).walk("D RRDD LL RRUULL U").walk(BACK);
    script
        .face(Down, 1)
        .press(Press::Hold(0))
        .face(Down, 83 + 119)
        .press(Press::Hold(0));
    script.walk(IN).walk(STRAIGHT_THERE).press(Press::Chute(0));
    script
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

/// Finds the key, and gives up at the plate door beyond it.
pub fn giving_up_after_the_key() -> Script {
    let mut script = at_the_clue(
        r######"rows: [
            "#S#####",
            "#..v###",
            "#.#####",
            "#.....#",
            "#.a.b.#",
            "#.....#",
            "###=###",
            "###X###",
        ], legend: [('a', Plate(Sun)), ('b', Plate(Moon))], plate_order: [Moon, Sun]"######,
    );
    script.walk(IN).walk("DRR").press(Press::Chute(0));
    script.face(Up, GIVE_UP_AFTER.0).press(Press::GiveUp);
    script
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

pub fn played_by(mut bot: Bot, campaign: &Arc<Campaign>) -> Playthrough {
    let mut run = Run::new(Arc::clone(campaign), Start::default());
    let mut recorder = Recorder::new(Vec::new(), &run, person(1, Labels::new())).unwrap();
    let Ok(finished) = bot.play(&mut run, |run, input, events| {
        recorder.record(run, input, events).unwrap();
        Ok::<_, Infallible>(())
    });
    assert!(finished);
    measure(&[&Arc::new(
        Recording::read(recorder.finish(&run).unwrap()).unwrap(),
    )])
}

#[test]
fn the_perfect_bot_walks_the_shortest_way_in_sections_played_alone() {
    for (mode, braid) in [
        (ModeKind::Plain, 0.0),
        (ModeKind::Plain, 0.5),
        (ModeKind::Quest, 0.0),
    ] {
        let options = SectionOptions {
            width: 6,
            height: 6,
            braid,
            collectibles: 2,
            ..SectionOptions::new(mode)
        };
        let campaign = Arc::new(Campaign::of_section(
            generate(&options, &Seed::from(3)).unwrap(),
        ));
        let trial = played_by(Bot::perfect(), &campaign).trials.remove(0);
        let [shortest, walked, _] = moves_of(&trial);
        assert_eq!(
            (walked, trial.efficiency(), trial.wrong_turn_rate()),
            (shortest, Some(1.0), Some(0.0)),
            "{mode}"
        );
    }
}

#[test]
fn the_perfect_bot_has_an_efficiency_of_one() {
    let source = labyrinth_text::Source::new(
        "test",
        include_str!("../../../../tests/content/three-areas.ron"),
    );
    let campaign = Arc::new(Campaign::build(source.parse().unwrap()).unwrap());
    let trials = played_by(Bot::perfect(), &campaign).trials;
    let perfect: Vec<_> = trials.iter().filter_map(Trial::efficiency).collect();
    assert!(
        perfect.len() >= 2 && perfect.iter().all(|&efficiency| efficiency == 1.0),
        "{perfect:?}"
    );
}

#[test]
fn a_maze_chase_played_alone_is_won_at_its_first_cleared_level() {
    let text = r########"Section(mode: MazeChase, maze_chase: (
        map: ["#######", "# ....#", "#######"], player: (1, 1), ghosts: []))"########;
    let source = labyrinth_text::Source::new("test", text);
    let section = labyrinth_rules::section::SectionFile::read(&source)
        .unwrap()
        .section;
    let run = played_by(Bot::perfect(), &Arc::new(Campaign::of_section(section)));
    assert_eq!(
        (run.outcome, run.trials[0].end),
        (Some(Outcome::Finished), TrialEnd::Found)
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
