//! Saves, recordings and scores on disk.

use std::fs;
use std::path::PathBuf;

use labyrinth::store::{Home, Record, Session, SessionOptions, Slot, read_recording};
use labyrinth_rules::bot::Bot;
use labyrinth_rules::recording::{Note, Verdict};
use labyrinth_rules::run::{Run, Start};
use labyrinth_rules::scores::HighScore;
use labyrinth_terminals::Ticks;
use tempfile::TempDir;

pub const SLOT: Slot = Slot::ALL[0];

pub fn home() -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    (folder, home)
}

pub fn new_game(home: &Home) -> Session {
    let options = SessionOptions {
        slot: Some(SLOT),
        ..SessionOptions::default()
    };
    Session::begin(
        home,
        Run::new(crate::three_areas(), Start::default()),
        options,
    )
}

pub fn resume(home: &Home) -> Result<Session, String> {
    Session::resume(home, SLOT, Record::InHome)
}

fn play(session: &mut Session, ticks: u32) {
    let mut bot = Bot::perfect();
    for _ in 0..ticks {
        session.step(
            bot.act(session.run()).input_without_window(session.run()),
            &mut Vec::new(),
        );
    }
}

fn latest(home: &Home) -> PathBuf {
    home.saves_folder().join("slot-1.json")
}

#[test]
fn a_continued_run_keeps_its_place_and_its_id() {
    let (_folder, home) = home();
    assert!(home.load(SLOT).unwrap().is_none() && home.latest_slot().is_none());
    let mut first = new_game(&home);
    play(&mut first, 100);
    first.set_paused(true);
    first.set_paused(true);
    let (pose, id) = (first.run().pose(), first.identity().run_id);
    drop(first);

    let mut second = resume(&home).unwrap();
    assert_eq!(
        (second.run().pose(), second.run().tick(), home.latest_slot()),
        (pose, Ticks(100), Some(SLOT))
    );
    play(&mut second, 400);
    assert_eq!(second.take_notices(), [""; 0]);
    drop(second);
    let mut sittings: Vec<_> = home
        .recordings()
        .iter()
        .map(|file| read_recording(&file.path).unwrap())
        .collect();
    sittings.sort_by_key(|sitting| sitting.start_tick());
    assert_eq!(
        sittings
            .iter()
            .map(|sitting| sitting.last_tick().0)
            .collect::<Vec<_>>(),
        [100, 500]
    );
    assert_eq!(sittings[0].notes(), [(Ticks(100), Note::Paused)]);
    for sitting in sittings {
        assert_eq!(
            (sitting.header().identity.run_id, sitting.verify()),
            (id, Ok(Verdict::Verified))
        );
    }
}

#[test]
fn a_damaged_save_falls_back_says_so_and_is_never_overwritten() {
    for damage in [&b""[..], b"{\"labyrinth_save\":1,\"che", &[0; 500]] {
        let (_folder, home) = home();
        let mut session = new_game(&home);
        play(&mut session, 30);
        session.flush();
        play(&mut session, 30);
        drop(session);
        fs::write(latest(&home), damage).unwrap();

        let mut session = resume(&home).unwrap();
        assert_eq!(session.run().tick(), Ticks(30));
        assert!(session.take_notices()[0].contains("The save before it is used"));
        (0..3).for_each(|_| session.flush());
        assert_eq!(
            fs::read(home.saves_folder().join("slot-1.damaged-1.json")).unwrap(),
            damage
        );
    }
}

#[test]
fn a_newer_save_is_refused_by_name_and_left_alone() {
    let (_folder, home) = home();
    drop(new_game(&home));
    let newer = r#"{"labyrinth_save": 9}"#;
    fs::write(latest(&home), newer).unwrap();
    let refusal = resume(&home).err().unwrap();
    assert!(
        refusal.contains("slot-1.json") && refusal.contains("version 9"),
        "{refusal}"
    );
    let mut session = new_game(&home);
    session.flush();
    assert!(session.take_notices()[0].contains("will not be saved"));
    assert_eq!(fs::read_to_string(latest(&home)).unwrap(), newer);
}

#[test]
fn a_folder_that_cannot_be_written_gets_a_notice_and_play_goes_on() {
    let (folder, home) = home();
    let mut session = new_game(&home);
    session.flush();
    fs::remove_dir_all(home.saves_folder()).unwrap();
    (0..3).for_each(|_| session.flush());
    assert!(matches!(&session.take_notices()[..], [only] if only.contains("cannot be saved")));

    fs::write(folder.path().join("a-file"), "").unwrap();
    let mut session = new_game(&Home::at(folder.path().join("a-file")));
    play(&mut session, 200);
    assert_eq!(
        (session.run().tick(), session.take_notices().len()),
        (Ticks(200), 2)
    );
}

#[test]
fn two_copies_do_not_share_a_slot_or_a_recording() {
    let (_folder, home) = home();
    let mut first = new_game(&home);
    play(&mut first, 50);
    first.flush();
    let mut second = resume(&home).unwrap();
    assert!(second.take_notices()[0].contains("Another copy"));
    assert_ne!(first.recording_path(), second.recording_path());
    play(&mut second, 50);
    drop(second);
    assert_eq!(home.load(SLOT).unwrap().unwrap().run.tick(), Ticks(50));
}

#[test]
fn scores_last_and_a_damaged_or_newer_file_is_kept() {
    let (folder, home) = home();
    let enter = |score| {
        home.enter_score(
            "cave",
            HighScore {
                score,
                ..HighScore::default()
            },
        )
    };
    assert_eq!(
        [enter(5), enter(9), enter(1)],
        [Ok(Some(0)), Ok(Some(0)), Ok(Some(2))]
    );
    fs::write(home.scores_file(), "HighScores(version: 2)").unwrap();
    assert!(enter(7).unwrap_err().contains("version 2"));
    assert_eq!(
        fs::read_to_string(home.scores_file()).unwrap(),
        "HighScores(version: 2)"
    );
    fs::write(home.scores_file(), "HighSco").unwrap();
    assert!(enter(7).unwrap_err().contains("kept as"));
    assert_eq!(
        fs::read_to_string(folder.path().join("scores.damaged-1.ron")).unwrap(),
        "HighSco"
    );
    assert_eq!(home.high_scores().unwrap().table("cave")[0].score, 7);
}

#[test]
fn a_deleted_slot_is_empty_but_one_in_play_or_from_a_newer_release_stays() {
    let (folder, home) = home();
    let mut session = new_game(&home);
    play(&mut session, 10);
    session.flush();
    assert!(home.delete(SLOT).unwrap_err().contains("Another copy"));
    drop(session);
    assert!(home.load(SLOT).unwrap().is_some());
    home.delete(SLOT).unwrap();
    assert!(home.load(SLOT).unwrap().is_none());

    let newer = folder.path().join("saves/slot-1.json");
    fs::write(&newer, r#"{"labyrinth_save": 2}"#).unwrap();
    assert!(home.delete(SLOT).is_err() && newer.exists());
}
