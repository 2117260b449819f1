//! The endless labyrinth, with real floors around one easy terminal.

use std::sync::Arc;

use labyrinth_research::report::{Measured, Report, RunKey};
use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::{AreaSpec, Round};
use labyrinth_rules::generate::generate_around;
use labyrinth_rules::layout::{PropKind, Spot, Theme};
use labyrinth_rules::recording::{Playback, Recorder, Recording, Verdict};
use labyrinth_rules::run::{Assists, Event, KeyPlace, Outcome, Press, Run};
use labyrinth_rules::seed::Seed;

use crate::support::*;

const SEED: u64 = 7;

fn area(index: usize) -> AreaSpec {
    let terminal = three_areas().spec().unwrap().areas[0].terminal.clone();
    generate_around(SEED, index, terminal.inline().unwrap().clone()).unwrap()
}

pub fn run_from(area_number: usize) -> Run {
    let round = Round::first(Seed::from(SEED), area_number).unwrap();
    Run::endless(round, area(area_number - 1), Assists::default()).unwrap()
}

/// The bot plays until something is so. Each area comes at the last moment, when it is waited for.
pub fn taped(run: &mut Run, done: impl Fn(&Run) -> bool) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), run, identity()).unwrap();
    let mut bot = Bot::perfect();
    while !done(run) {
        assert_eq!(bot.finished(run), None, "the bot stopped first");
        if run.awaits_area() {
            let next = area(run.wanted_area().unwrap());
            recorder.flush(run).unwrap();
            run.add_area(next.clone()).unwrap();
            recorder.add_area(run, &next).unwrap();
        }
        let input = bot.act(run).input_without_window(run);
        let events = step(run, input);
        recorder.record(run, input, &events).unwrap();
    }
    recorder.finish(run).unwrap()
}

fn recorded(run: &mut Run, done: impl Fn(&Run) -> bool) -> Arc<Recording> {
    Arc::new(Recording::read(taped(run, done)).unwrap())
}

#[test]
fn an_area_is_wanted_until_three_are_ready_and_moves_nothing_that_stands() {
    let mut run = run_from(1);
    let before = run.layout().clone();
    assert!(before.prop(0, PropKind::Pedestal).is_none());
    while let Some(next) = run.wanted_area() {
        run.add_area(area(next)).unwrap();
    }
    let after = run.layout();
    assert_eq!(run.campaign().areas.len(), 4);
    assert!(after.props.starts_with(&before.props));
    let (room, court) = (&before.places[2], after.court(1).unwrap());
    assert!(court.scenery.is_some() && court.base_m == room.base_m);
    assert!((room.grid.open_squares()).all(|own| !after.is_wall(room.world_square(own))));
    assert_eq!(after.places.last().unwrap().theme, Theme::Cloisters);
}

#[test]
fn a_player_who_waits_where_the_terminal_comes_is_stood_before_it() {
    let mut run = run_from(1);
    play_until(&mut run, Run::awaits_area);
    assert_eq!(run.areas_cleared(), 1);
    // Only a plain room has its terminal where a player can be waiting.
    let plain = AreaSpec {
        court: None,
        ..area(1)
    };
    let mut whole = reloaded(&run);
    whole.add_area(plain.clone()).unwrap();
    let terminal = *whole.layout().prop(1, PropKind::Terminal).unwrap();
    walk_at(&mut run, terminal.at);
    assert!(run.pose().spot().distance(terminal.at) < 0.1);
    run.add_area(plain).unwrap();
    assert!(!run.awaits_area() && run.accepts(Press::PlaceKey(1)));
    assert!(run.pose().spot().distance(terminal.standing_spot()) < 0.01);
}

#[test]
fn a_player_who_waits_in_a_corner_stays_there_as_the_court_comes_and_can_go_on() {
    let mut run = run_from(1);
    play_until(&mut run, Run::awaits_area);
    for square in [(4, 3), (7, 5)] {
        let spot = Spot::centre_of(run.place().world_square(square.into()));
        walk_at(&mut run, spot);
    }
    let pose = run.pose();
    run.add_area(area(1)).unwrap();
    assert_eq!(reloaded(&run).pose(), pose);
    play_until(&mut run, |run| run.key() == KeyPlace::Tray(1));
}

#[test]
fn sittings_that_gain_areas_verify_play_back_and_report_as_one_run() {
    let mut run = run_from(1);
    let first = recorded(&mut run, |run| run.key() == KeyPlace::Chute(1));
    let mut run = reloaded(&run);
    let second = recorded(&mut run, |run| run.areas_cleared() == 3);
    for (recording, areas) in [(&first, 2), (&second, 3)] {
        assert_eq!(recording.verify(), Ok(Verdict::Verified));
        let view = Playback::new(Arc::clone(recording)).view_at(recording.start_tick());
        assert_eq!(view.unwrap().areas.len(), areas);
    }
    assert_eq!(RunKey::of(first.header()), RunKey::of(second.header()));
    let mut report = Report::default();
    report.add(Measured::of(&[first, second].map(|sitting| (String::new(), sitting))).unwrap());
    let written = report.write();
    let (_, trials) = (written.files.iter())
        .find(|(name, _)| *name == "trials.csv")
        .unwrap();
    assert_eq!(str::from_utf8(trials).unwrap().lines().count(), 1 + 3);
}

#[test]
fn the_next_round_starts_at_the_origin_with_the_player_where_they_stood() {
    let mut run = run_from(12);
    let recording = recorded(&mut run, |run| run.outcome().is_some());
    assert_eq!(recording.verify(), Ok(Verdict::Verified));
    assert_eq!(run.outcome(), Some(Outcome::Finished));

    let mut next = reloaded(&run.next_round().unwrap());
    let from_terminal = |run: &Run, area| {
        let (at, spot) = (
            run.layout().prop(area, PropKind::Terminal).unwrap().at,
            run.pose().spot(),
        );
        [spot.x - at.x, spot.z - at.z].map(|metres| (metres * 1000.0).round())
    };
    assert_eq!(from_terminal(&next, 0), from_terminal(&run, 1));
    assert_eq!(next.layout().places[0].origin.row, 0);
    assert_eq!(next.campaign().area_number(0), 13);
    assert_eq!(next.campaign().spec().unwrap().areas, [area(12)]);
    assert_eq!((next.areas_cleared(), next.time_played()), (1, run.tick()));
    let accepted = Event::Terminal {
        area: 0,
        event: labyrinth_terminals::Event::KeyAccepted,
    };
    assert!(press(&mut next, Press::PlaceKey(0)).contains(&accepted));
}

#[test]
fn clue_times_shorten_for_ever_and_still_pass_the_review() {
    let share = |number: usize| {
        let mut run = run_from(number);
        let given = run.campaign().areas[0].clue_time;
        assert!(run.campaign().review_area(0).is_clean());
        let (round, clue_time_s) = (run.campaign().round().unwrap().clone(), None);
        let usual = AreaSpec {
            clue_time_s,
            ..area(number - 1)
        };
        run = Run::endless(round, usual, Assists::default()).unwrap();
        given.share_of(run.campaign().areas[0].clue_time)
    };
    let shares = [1, 13, 37, 121, 999_997].map(share);
    assert!(
        shares.is_sorted_by(|early, late| early > late),
        "{shares:?}"
    );
}

#[test]
fn a_round_takes_only_so_many_areas_and_a_campaign_none() {
    let mut run = run_from(12);
    let added = (0..9).take_while(|_| run.add_area(area(0)).is_ok());
    assert_eq!(added.count(), 4);
    assert!(new_run(&three_areas()).add_area(area(0)).is_err());
    assert!(Round::first(Seed::from(1), 0).is_err());
    assert!(Round::first(Seed::new(&"x".repeat(201)), 1).is_err());
}
