//! A study that is stopped and taken up again.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use labyrinth::store::{Home, Session};
use labyrinth_research::study::Reply;
use labyrinth_research::study::{Seat, Study};
use labyrinth_rules::bot::Bot;
use labyrinth_rules::run::Input;
use labyrinth_rules::save::Save;
use labyrinth_text::Source;

use crate::store::home;

fn seat(text: &str) -> Seat {
    let study = Study::read(&Source::new("study.ron", text)).unwrap();
    study.seat("CRV933").unwrap()
}

const STUDY: &str = include_str!("../samples/study-v1.ron");

fn sit(home: &Home) -> Session {
    Session::take_seat(home, seat(STUDY)).unwrap()
}

/// Plays until there is a question, and gives its words. There is none after the last.
fn next_question(session: &mut Session) -> Option<String> {
    let mut bot = Bot::perfect();
    while session.protocol().unwrap().question().is_none() && session.run().outcome().is_none() {
        assert_eq!(bot.finished(session.run()), None);
        let input = bot.act(session.run()).input_without_window(session.run());
        session.step(input, &mut Vec::new());
    }
    Some(session.protocol()?.question()?.text.clone())
}

#[test]
fn nothing_is_kept_before_the_player_begins() {
    let (folder, home) = home();
    for _ in 0..2 {
        let mut session = sit(&home);
        assert!(session.awaits_consent());
        session.set_paused(true);
        session.flush();
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    let mut session = sit(&home);
    session.step(Input::at(session.run().pose()), &mut Vec::new());
    drop(session);
    assert_eq!((home.saves().len(), home.recordings().len()), (1, 1));
    assert!(!sit(&home).awaits_consent());
}

#[test]
fn stopped_at_every_question_it_puts_each_once_and_the_report_has_every_answer() {
    let (folder, home) = home();
    let mut asked = 0;
    loop {
        let mut session = sit(&home);
        let Some(question) = next_question(&mut session) else {
            break;
        };
        drop(session);
        assert!(home.saved_games().all(|(_, game)| !game.is_over()));
        let mut session = sit(&home);
        assert_eq!(next_question(&mut session), Some(question));
        asked += 1;
        session.answer(if asked == 6 {
            Reply::Skipped
        } else {
            Reply::Chosen(1)
        });
        drop(session);
        // The first release did not save how far the questions had got.
        if asked == 4 {
            let (_, mut game) = home.saved_games().next().unwrap();
            game.save.questions_done = None;
            let file = home
                .saves_folder()
                .join(format!("{}.json", game.save.run_id));
            fs::write(file, Save::encode(&game.save)).unwrap();
        }
    }
    assert_eq!((asked, home.saves().len()), (7, 1));

    let sittings = home.recordings().len();
    let finished = sit(&home);
    assert!(finished.run().outcome().is_some() && finished.recording_path().is_none());
    assert_eq!(
        home.recordings_of(finished.identity().run_id).len(),
        sittings
    );

    let mut report = Command::new(env!("CARGO_BIN_EXE_labyrinth"));
    let report = report
        .args(["report", "recordings", "-o", "report"])
        .current_dir(folder.path());
    assert!(report.output().unwrap().status.success());
    let mut table = csv::Reader::from_path(folder.path().join("report/runs.csv")).unwrap();
    let run: BTreeMap<String, String> = table.deserialize().next().unwrap().unwrap();
    let columns = [
        "enjoyment_hold_on",
        "frustration_hold_on",
        "enjoyment_hold_off",
        "frustration_hold_off",
        "preference",
        "took_notes",
        "gaming_experience",
    ];
    assert_eq!(
        columns.map(|column| &*run[column]),
        ["2", "2", "2", "2", "no-hold", "", "now-and-then"]
    );
}

#[test]
fn another_study_with_the_same_codes_has_a_save_of_its_own() {
    let (_folder, home) = home();
    let mut session = sit(&home);
    session.step(Input::at(session.run().pose()), &mut Vec::new());
    drop(session);
    let reworded = STUDY.replacen("Practice", "Warming up", 1);
    assert!(home.save_of(&seat(&reworded)).is_some());
    let other = Seat {
        campaign: crate::three_areas(),
        ..seat(STUDY)
    };
    assert!(home.save_of(&other).is_none());
}
