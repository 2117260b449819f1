//! The end of a study in the real window, from its questions to its report.

use std::collections::BTreeMap;

use labyrinth::store::{Home, Session, read_recording};
use labyrinth_research::study::Study;
use labyrinth_rules::{bot::Bot, recording::Note, run::Press};
use labyrinth_text::Source;

use crate::desktop::Desktop;

const STUDY: &str = include_str!("../samples/study-v1.ron");
const CODE: &str = "CRV933";

/// Saves a game in which a bot has come to the pedestal, and has yet to set the key down.
fn save_before_the_end(home: &Home) {
    let source = Source::new("study.ron", STUDY);
    let seat = Study::read(&source).unwrap().seat(CODE).unwrap();
    let mut session = Session::take_seat(home, seat).unwrap();
    let mut bot = Bot::perfect();
    loop {
        let input = bot.act(session.run()).input_without_window(session.run());
        if input.press == Some(Press::Pedestal) {
            return;
        }
        assert_eq!(bot.finished(session.run()), None);
        session.step(input, &mut Vec::new());
    }
}

fn answers(desktop: &Desktop) -> usize {
    let files = Home::at(desktop.home()).recordings();
    let read = files
        .iter()
        .filter_map(|file| read_recording(&file.path).ok());
    read.map(|recording| {
        let notes = recording.notes().iter();
        notes
            .filter(|(_, note)| matches!(note, Note::Answer { .. }))
            .count()
    })
    .sum()
}

#[test]
fn the_closing_questions_are_answered_with_keys_and_reach_the_report() {
    let mut desktop = Desktop::new();
    let home = Home::at(desktop.home());
    save_before_the_end(&home);

    std::fs::write(desktop.folder().join("study.ron"), STUDY).unwrap();
    desktop.start(&["play", "study.ron", "--study", CODE]);
    // The pointer takes a menu's highlight along, so it stays beside the questions.
    desktop.xdotool(&["mousemove", "5", "5"]);
    desktop.until("the same command resumes the run", |_| {
        home.recordings().len() == 2
    });
    desktop.until("the key is set down", |desktop| {
        desktop.xdotool(&["mousemove_relative", "0", "40", "sleep", "0.5", "key", "e"]);
        // One more move of the pointer, once the question is up, would take its highlight along.
        desktop.xdotool(&["sleep", "2"]);
        home.saved_games()
            .any(|(_, game)| game.run.outcome().is_some())
    });
    // From Skip, Up wraps round to the last answer.
    for given in 1..=5 {
        desktop.xdotool(&["sleep", "1", "key", "Up", "sleep", "1", "key", "Return"]);
        desktop.until("the answer is recorded", |desktop| {
            answers(desktop) == given
        });
        if given == 1 {
            desktop.signal("INT");
            desktop.start(&["play", "study.ron", "--study", CODE]);
            desktop.xdotool(&["mousemove", "5", "5"]);
            desktop.until("the questions go on", |_| home.recordings().len() == 3);
            desktop.xdotool(&["sleep", "5"]);
        }
    }
    desktop.kill();

    let report = desktop
        .command(&["report", "home/recordings", "-o", "report"])
        .output()
        .unwrap();
    assert!(report.status.success(), "{report:?}");
    let mut table = csv::Reader::from_path(desktop.folder().join("report/runs.csv")).unwrap();
    let run: BTreeMap<String, String> = table.deserialize().next().unwrap().unwrap();
    let both = |topic: &str| {
        ["on", "off"]
            .map(|hold| &*run[&format!("{topic}_hold_{hold}")])
            .concat()
    };
    assert_eq!([both("enjoyment"), both("frustration")], ["5", "5"]);
    assert_eq!(
        ["preference", "took_notes", "gaming_experience"].map(|column| &*run[column]),
        ["none", "yes", "every-week"]
    );
}
