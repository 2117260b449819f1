//! Saves, recordings and scores on disk.

use std::fs;
use std::path::{Path, PathBuf};

use labyrinth::store::{
    Home, Record, SaveName, Session, SessionOptions, StoreError, read_recording,
};
use labyrinth_rules::best_times::{BestTimes, Course, Help};
use labyrinth_rules::bot::Bot;
use labyrinth_rules::recording::{Note, Verdict};
use labyrinth_rules::run::{Run, Start};
use labyrinth_rules::save::Save;
use labyrinth_rules::scores::{HighScore, HighScores};
use labyrinth_terminals::Ticks;
use tempfile::TempDir;

pub fn home() -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    (folder, home)
}

fn begin(home: &Home, run: Run) -> Session {
    Session::begin(
        home,
        run,
        SessionOptions {
            saved: true,
            ..SessionOptions::default()
        },
    )
}

pub fn new_game(home: &Home) -> Session {
    begin(home, Run::new(crate::three_areas(), Start::default()))
}

pub fn newest(home: &Home) -> SaveName {
    home.saves().remove(0).0
}

pub fn resume(home: &Home) -> Result<Session, StoreError> {
    Session::resume(home, &newest(home), Record::InHome)
}

/// Gives the score's place, and what the player is told.
pub fn enter_score(home: &Home, score: u64) -> (Option<usize>, String) {
    let entry = HighScore {
        score,
        ..HighScore::default()
    };
    let mut said = String::new();
    let enter = |scores: &mut HighScores| scores.enter("cave", entry);
    (
        home.amend(enter, |notice| said += &notice.to_string())
            .flatten(),
        said,
    )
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

fn latest(home: &Home, session: &Session) -> PathBuf {
    home.saves_folder()
        .join(format!("{}.json", session.identity().run_id))
}

/// How far the runs of [`released_home`] had got.
const RELEASED_TICKS: [u32; 3] = [2400, 600, 360];

/// A copy of a folder that the first release wrote, with a run in each of its three slots.
pub fn released_home() -> (TempDir, Home) {
    let (folder, home) = home();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/home-v1");
    for inner in ["", "saves", "recordings"] {
        fs::create_dir_all(folder.path().join(inner)).unwrap();
        for entry in fs::read_dir(sample.join(inner))
            .unwrap()
            .map(Result::unwrap)
        {
            if entry.path().is_file() {
                fs::copy(
                    entry.path(),
                    folder.path().join(inner).join(entry.file_name()),
                )
                .unwrap();
            }
        }
    }
    (folder, home)
}

#[test]
fn a_continued_run_keeps_its_place_and_its_id() {
    let (_folder, home) = home();
    assert!(home.saves().is_empty());
    let mut first = new_game(&home);
    play(&mut first, 100);
    first.set_paused(true);
    first.set_paused(true);
    let (pose, id) = (first.run().pose(), first.identity().run_id);
    drop(first);

    let mut second = resume(&home).unwrap();
    assert_eq!(
        (second.run().pose(), second.run().tick(), newest(&home)),
        (pose, Ticks(100), id.into())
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
        let latest = latest(&home, &session);
        drop(session);
        fs::write(&latest, damage).unwrap();

        let mut session = resume(&home).unwrap();
        assert_eq!(session.run().tick(), Ticks(30));
        assert!(session.take_notices()[0].contains("The save before it is used"));
        (0..3).for_each(|_| session.flush());
        assert_eq!(
            fs::read(latest.with_extension("damaged-1.json")).unwrap(),
            damage
        );
    }
}

#[test]
fn a_newer_save_is_refused_by_name_and_left_alone() {
    let (_folder, home) = home();
    let path = latest(&home, &new_game(&home));
    let newer = r#"{"labyrinth_save": 9}"#;
    fs::write(&path, newer).unwrap();
    let refusal = resume(&home).err().unwrap().to_string();
    assert!(
        refusal.contains(path.to_str().unwrap()) && refusal.contains("version 9"),
        "{refusal}"
    );
    assert!(home.delete(&newest(&home)).is_err());
    drop(new_game(&home));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn saving_is_known_to_fail_for_as_long_as_it_does() {
    let (_folder, home) = home();
    fs::write(home.saves_folder(), "a file where the folder should be").unwrap();
    let mut session = new_game(&home);
    play(&mut session, 200);
    (0..3).for_each(|_| session.flush());
    assert!(matches!(&session.take_notices()[..], [only] if only.contains("cannot be saved")));
    assert!(session.save_failure().is_some());

    fs::remove_file(home.saves_folder()).unwrap();
    session.flush();
    assert!(session.save_failure().is_none());
    assert_eq!(home.load(&newest(&home)).unwrap().run.tick(), Ticks(200));
}

#[test]
fn every_run_has_its_own_save_and_the_newest_is_listed_first() {
    let (_folder, home) = home();
    let mut sessions = [(); 6].map(|()| new_game(&home));
    sessions.iter_mut().for_each(Session::flush);
    for (session, ticks) in sessions.iter_mut().zip(1..) {
        // File times are coarser than a save is long.
        std::thread::sleep(std::time::Duration::from_millis(20));
        play(session, ticks);
        session.flush();
    }
    let ticks = home.saved_games().map(|(_, game)| game.run.tick().0);
    assert_eq!(Vec::from_iter(ticks), [6, 5, 4, 3, 2, 1]);
}

#[test]
fn a_game_in_play_is_neither_opened_nor_deleted_by_another_window() {
    let (_folder, home) = home();
    let mut session = new_game(&home);
    session.flush();
    let name = newest(&home);
    assert!(matches!(resume(&home), Err(StoreError::InUse)));
    assert!(matches!(home.delete(&name), Err(StoreError::InUse)));
    drop(session);
    home.delete(&name).unwrap();
    assert_eq!(fs::read_dir(home.saves_folder()).unwrap().count(), 0);
    assert!(matches!(home.load(&name), Err(StoreError::Deleted)));
}

#[test]
fn a_section_played_alone_is_saved_until_it_ends_and_a_campaign_stays() {
    let (folder, home) = home();
    let path = folder.path().join("section.ron");
    fs::write(&path, r##"Section(rows: ["#S#", "#.#", "#X#"])"##).unwrap();
    let section =
        labyrinth::cli::campaign_of(Some(&labyrinth::cli::Document::open(&path).unwrap()));
    for (campaign, left) in [(section.unwrap(), 0), (crate::three_areas(), 1)] {
        let (mut session, mut bot) = (
            begin(&home, Run::new(campaign, Start::default())),
            Bot::perfect(),
        );
        session.flush();
        assert_eq!(home.saves().len(), 1);
        while session.run().outcome().is_none() {
            let input = bot.act(session.run()).input_without_window(session.run());
            session.step(input, &mut Vec::new());
        }
        drop(session);
        assert_eq!(
            home.saved_games()
                .filter(|(_, game)| game.is_over())
                .count(),
            left
        );
        assert_eq!(fs::read_dir(home.saves_folder()).unwrap().count(), 3 * left);
    }
}

#[test]
fn scores_last_and_a_damaged_or_newer_file_is_kept() {
    let (folder, home) = home();
    let path = folder.path().join("scores.ron");
    assert_eq!(
        [5, 9, 1].map(|score| enter_score(&home, score).0),
        [Some(0), Some(0), Some(2)]
    );
    fs::write(&path, "HighScores(version: 2)").unwrap();
    assert!(matches!(enter_score(&home, 7), (None, said) if said.contains("version 2")));
    assert_eq!(fs::read_to_string(&path).unwrap(), "HighScores(version: 2)");
    fs::write(&path, "HighSco").unwrap();
    assert!(matches!(enter_score(&home, 7), (Some(0), said) if said.contains("kept as")));
    assert_eq!(
        fs::read_to_string(path.with_extension("damaged-1.ron")).unwrap(),
        "HighSco"
    );
    assert_eq!(home.read::<HighScores>().unwrap().table("cave")[0].score, 7);
}

#[test]
fn a_home_of_the_first_release_continues_its_three_runs_with_its_times_and_scores() {
    let (_folder, home) = released_home();
    drop(new_game(&home));
    let mut continued = Vec::new();
    for slot in 1..=3 {
        let bytes = fs::read(home.saves_folder().join(format!("slot-{slot}.json"))).unwrap();
        let (save, run) = Save::decode(&bytes).unwrap();
        let (name, _) = home
            .saved_games()
            .find(|(_, game)| game.save.run_id == save.run_id)
            .unwrap();
        let mut session = Session::resume(&home, &name, Record::InHome).unwrap();
        assert_eq!(session.run().view(), run.view());
        play(&mut session, 120);
        assert_eq!(session.take_notices(), [""; 0]);
        drop(session);
        continued.push(home.load(&name).unwrap().run.tick().0);
        let sittings = home.recordings_of(save.run_id);
        let verdicts = sittings
            .iter()
            .map(|path| read_recording(path).unwrap().verify());
        assert!(verdicts.eq([Ok(Verdict::Verified), Ok(Verdict::Verified)]));
    }
    assert_eq!(
        (continued, home.saves().len()),
        (RELEASED_TICKS.map(|tick| tick + 120).into(), 4)
    );

    let (_, campaign) = home
        .saved_games()
        .find(|(_, game)| game.run.tick().0 == RELEASED_TICKS[0] + 120)
        .unwrap();
    let course = Course::terminal(campaign.run.campaign(), 0).unwrap();
    let times: BestTimes = home.read().unwrap();
    assert_eq!(times.best(&course, Help::Unassisted), Some(Ticks(1234)));
    assert_eq!(times.help_of(campaign.save.run_id), Help::Assisted);
    assert_eq!(
        home.read::<HighScores>().unwrap().table("nine-keys")[0].score,
        3100
    );
    #[cfg(feature = "window")]
    assert!(
        home.read::<labyrinth::game::settings::Settings>()
            .unwrap()
            .assists
            .hint
    );
}
