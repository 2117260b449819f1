//! A process that saves and records while it is killed, starved of disk, or run twice.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use labyrinth::store::{Home, RecordingFile, Session, read_recording};
use labyrinth_rules::recording::{Recording, Verdict};
use labyrinth_rules::run::Input;
use labyrinth_rules::scores::HighScores;
use labyrinth_terminals::TICKS_PER_SECOND;

use crate::store::{enter_score, home, new_game, newest, resume};

/// Makes the test binary a player, who continues the game in this folder.
const PLAYER_HOME: &str = "LABYRINTH_TEST_PLAYER_HOME";
/// Makes that player begin a game instead.
const PLAYER_BEGINS: &str = "LABYRINTH_TEST_PLAYER_BEGINS";
const PLAYER_ROUNDS: &str = "LABYRINTH_TEST_PLAYER_ROUNDS";
const PLAYER_TEST: &str =
    "faults::killed_at_40_moments_it_continues_and_loses_no_save_and_no_more_than_a_second";

/// Over a second, so that each round also writes a chunk that nobody asked for.
const ROUND_TICKS: u32 = 150;

/// Plays and saves as fast as it can, and says what it has done.
fn be_the_player(home: &Home, rounds: u64) -> ! {
    println!("\nstarting 0");
    let mut session = match env::var_os(PLAYER_BEGINS) {
        Some(_) => new_game(home),
        None => resume(home).unwrap(),
    };
    let tell = |session: &mut Session, what| {
        let notices = session.take_notices();
        notices
            .iter()
            .for_each(|notice| println!("notice {notice}"));
        println!("{what} {}", session.run().tick().0);
    };
    for _ in 0..rounds {
        for _ in 0..ROUND_TICKS {
            session.step(Input::at(session.run().pose()), &mut Vec::new());
        }
        tell(&mut session, "played");
        session.flush();
        tell(&mut session, "saved");
    }
    if let (_, notice) = enter_score(home, std::process::id().into())
        && !notice.is_empty()
    {
        println!("notice {notice}");
    }
    drop(session);
    std::process::exit(0)
}

/// `command` starts the test binary.
fn start_player(mut command: Command, folder: &Path, rounds: u64) -> Child {
    (command.args(["--exact", PLAYER_TEST, "--nocapture"]))
        .env(PLAYER_HOME, folder)
        .env(PLAYER_ROUNDS, rounds.to_string())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

fn test_binary() -> Command {
    Command::new(env::current_exe().unwrap())
}

/// All that a player said, who must have played every round.
fn said_by(player: Child, rounds: u32) -> String {
    let output = player.wait_with_output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{said}");
    assert_eq!(said.matches("\nplayed ").count(), rounds as usize, "{said}");
    said
}

fn last_tick_said(what: &str, lines: &[String]) -> Option<u32> {
    (lines.iter().rev()).find_map(|line| line.strip_prefix(what)?.trim().parse().ok())
}

fn saved_tick(home: &Home) -> u32 {
    let game = home.load(&newest(home)).unwrap();
    assert!(game.fallback.is_none());
    game.run.tick().0
}

fn verified(file: &RecordingFile) -> Recording {
    let recording = read_recording(&file.path).unwrap();
    assert_eq!(recording.verify(), Ok(Verdict::Verified));
    recording
}

/// A folder with a game to continue, and no recording.
fn folder_with_a_save() -> (tempfile::TempDir, Home) {
    let (folder, home) = home();
    drop(new_game(&home));
    fs::remove_dir_all(home.recordings_folder()).unwrap();
    (folder, home)
}

#[test]
fn killed_at_40_moments_it_continues_and_loses_no_save_and_no_more_than_a_second() {
    if let Some(folder) = env::var_os(PLAYER_HOME) {
        let rounds = env::var(PLAYER_ROUNDS).unwrap().parse().unwrap();
        be_the_player(&Home::at(folder), rounds);
    }
    kill_and_continue(40);
}

#[test]
#[ignore = "long"]
fn killed_at_1000_moments_it_loses_nothing() {
    kill_and_continue(1000);
}

fn kill_and_continue(moments: usize) {
    let (folder, home) = folder_with_a_save();
    let mut saved = 0;
    for moment in 0..moments {
        let mut player = start_player(test_binary(), folder.path(), u64::MAX);
        let mut lines = (BufReader::new(player.stdout.take().unwrap()).lines()).map(Result::unwrap);
        // A moment after it begins to open its files, to save, or to record.
        let cue = ["starting", "played", "played", "saved"][moment % 4];
        let cued = lines.find(|line| line.starts_with(cue));
        let mut said = vec![cued.expect("the player could not continue")];
        thread::sleep(Duration::from_micros(moment as u64 * 7919 % 6000));
        player.kill().unwrap();
        player.wait().unwrap();
        said.extend(lines);

        let promised = last_tick_said("saved", &said).unwrap_or(saved);
        saved = saved_tick(&home);
        assert!(saved >= promised, "moment {moment}");
        assert!(
            !said.iter().any(|line| line.starts_with("notice")),
            "{said:?}"
        );
        let recordings = home.recordings();
        if cue != "starting" || last_tick_said("played", &said).is_some() {
            let recording = verified(&recordings[0]);
            let played = last_tick_said("played", &said).unwrap_or(promised);
            let kept = recording.last_tick().0;
            assert!(
                kept >= promised && kept + TICKS_PER_SECOND >= played,
                "moment {moment}"
            );
            assert!(!recording.is_complete());
        }
        (recordings.iter()).for_each(|file| fs::remove_file(&file.path).unwrap());
    }
    drop(resume(&home).unwrap());
    let left = fs::read_dir(home.saves_folder()).unwrap().count();
    assert_eq!(
        left, 3,
        "only the save, the one before and the lock are left"
    );
}

#[test]
fn copies_that_run_at_once_keep_every_save_recording_and_score() {
    let (folder, home) = home();
    let players = [(); 4].map(|()| {
        let mut command = test_binary();
        command.env(PLAYER_BEGINS, "yes");
        start_player(command, folder.path(), 10)
    });
    for said in players.map(|player| said_by(player, 10)) {
        assert!(!said.contains("notice"), "{said}");
    }
    let saved = home.saved_games().map(|(_, game)| game.run.tick().0);
    assert_eq!(Vec::from_iter(saved), [10 * ROUND_TICKS; 4]);
    let whole = |file: &&RecordingFile| verified(file).length().0 == 10 * ROUND_TICKS;
    assert_eq!(home.recordings().iter().filter(whole).count(), 4);
    assert_eq!(home.read::<HighScores>().unwrap().table("cave").len(), 4);
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_gets_a_notice_and_play_goes_on_with_the_last_save_kept() {
    let (folder, home) = folder_with_a_save();
    let mut limited = Command::new("bash");
    // 3 KiB holds the start of a recording, and no save.
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 3; exec "$0" "$@""#]);
    limited.arg(env::current_exe().unwrap());
    let said = said_by(start_player(limited, folder.path(), 20), 20);
    for notice in ["Progress cannot be saved", "not being recorded"] {
        assert_eq!(said.matches(notice).count(), 1, "{said}");
    }
    assert_eq!(saved_tick(&home), 0);
    assert!(!verified(&home.recordings()[0]).is_complete());
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_gets_a_notice_and_its_game_can_be_continued() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let (folder, home) = folder_with_a_save();
    let mut command = test_binary();
    // Nothing is read-only to the superuser, so nobody plays, with a binary that nobody can reach.
    if folder.path().metadata().unwrap().uid() == 0 {
        let copy = folder.path().join("player");
        let copied = Command::new("cp")
            .args([&env::current_exe().unwrap(), &copy])
            .status();
        assert!(copied.unwrap().success());
        command = Command::new(copy);
        command.uid(65534).current_dir(folder.path());
    }
    let run_id = home.load(&newest(&home)).unwrap().save.run_id;
    fs::remove_file(home.saves_folder().join(format!("{run_id}.lock"))).unwrap();
    let set_mode = |mode| {
        for path in [folder.path(), &home.saves_folder()] {
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    set_mode(0o555);
    let said = said_by(start_player(command, folder.path(), 2), 2);
    set_mode(0o755);
    for notice in [
        "cannot be saved",
        "not being recorded",
        "scores.ron cannot be written",
    ] {
        assert_eq!(said.matches(notice).count(), 1, "{said}");
    }
    assert_eq!(saved_tick(&home), 0);
}
