//! A sitting in the endless labyrinth, with its builder in the background.

use labyrinth::store::{Builder, Home, Record, Session, SessionOptions, read_recording};
use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::{AreaSpec, Round};
use labyrinth_rules::generate::{GenerateError, generate_around};
use labyrinth_rules::recording::Verdict;
use labyrinth_rules::run::{Event, KeyPlace, Run};
use labyrinth_rules::scores::HighScores;
use labyrinth_terminals::fairness::Progress;
use tempfile::TempDir;

/// The small first floor of some labyrinth, around the easiest terminal.
fn easy_area(seed: u64, area: usize, _: &Progress) -> Result<AreaSpec, GenerateError> {
    let terminal = crate::three_areas().spec().unwrap().areas[0]
        .terminal
        .clone();
    generate_around(seed + area as u64, 0, terminal.inline().unwrap().clone())
}

fn begin(home: &Home, area_number: usize, record: Record) -> Session {
    let mut builder = Builder::with(easy_area);
    let round = Round::first(7.into(), area_number).unwrap();
    let options = SessionOptions {
        saved: true,
        record,
        ..SessionOptions::default()
    };
    let mut session = Session::begin(home, builder.first_run(round).unwrap(), options);
    session.build_with(builder);
    session
}

/// Areas come whenever the builder has them ready.
fn play_until(session: &mut Session, done: impl Fn(&Run) -> bool) -> Vec<Event> {
    let (mut bot, mut events) = (Bot::perfect(), Vec::new());
    while !done(session.run()) {
        assert_eq!(bot.finished(session.run()), None, "the bot stopped first");
        if session.run().awaits_area() {
            session.wait_for_area();
        }
        let input = bot.act(session.run()).input_without_window(session.run());
        session.step(input, &mut events);
    }
    events
}

#[test]
fn a_sitting_passes_into_the_next_round_and_is_recorded_scored_and_continued() {
    let folder = TempDir::new().unwrap();
    let (home, path) = (Home::at(folder.path()), folder.path().join("run.labrec"));
    let mut session = begin(&home, 12, Record::To(path.clone()));
    let events = play_until(&mut session, |run| run.campaign().area_number(0) == 13);
    assert_eq!(session.run().key(), KeyPlace::Tray(0));
    assert!(!events.iter().any(|event| matches!(event, Event::Ended(_))));
    play_until(&mut session, |run| run.areas_cleared() == 2);
    let played = session.run().time_played();
    assert_eq!(session.take_notices(), [""; 0]);
    drop(session);

    let lengths = [path, folder.path().join("run-round-2.labrec")].map(|path| {
        let recording = read_recording(&path).unwrap();
        assert!(recording.is_complete());
        assert_eq!(recording.verify(), Ok(Verdict::Verified));
        recording.length()
    });
    assert_eq!(lengths[0] + lengths[1], played);

    let mut session = Session::resume(&home, &home.saves()[0].0, Record::Off).unwrap();
    session.build_with(Builder::with(easy_area));
    assert_eq!(session.run().time_played(), played);
    play_until(&mut session, |run| run.areas_cleared() == 3);
    drop(session);
    let scores: HighScores = home.read().unwrap();
    let [best] = scores.table(HighScores::ENDLESS) else {
        panic!("one run has one score: {scores:?}");
    };
    assert_eq!(
        (best.score, &*best.reached, &*best.seed),
        (3, "area 14", "7")
    );
}

#[test]
fn an_area_that_cannot_be_made_gets_one_notice_and_play_goes_on() {
    let folder = TempDir::new().unwrap();
    let mut session = begin(&Home::at(folder.path()), 1, Record::Off);
    session.build_with(Builder::with(|_, area, _| {
        Err(GenerateError::Floor(area + 1))
    }));
    play_until(&mut session, Run::awaits_area);
    session.wait_for_area();
    let notices = session.take_notices();
    assert!(
        notices.len() == 1 && notices[0].contains("area 2"),
        "{notices:?}"
    );
    assert_eq!(session.area_under_way(), None);
}
