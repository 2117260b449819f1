//! Share codes: what they hold, how they may arrive, and what is refused.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use labyrinth::content;
use labyrinth_rules::book::{Ending, Progress, Puzzle, Win};
use labyrinth_rules::share::{CodeError, MAX_CHARACTERS, Rival, Shared};
use labyrinth_terminals::{HazardKind, Lever, TerminalSpec};

use crate::folder::Folder;

fn first() -> &'static Puzzle {
    &content::book().chapters[0].puzzles[0]
}

fn solved(puzzle: &Puzzle) -> Win {
    let script = puzzle.spec.solution_script().unwrap();
    Win::by_playing(&puzzle.maze, script.levers()).unwrap()
}

fn code_of(puzzle: &Puzzle) -> String {
    let shared = Shared::new(puzzle.spec.clone(), Some(&solved(puzzle)));
    shared.unwrap().write(None).unwrap()
}

/// A code with a sound checksum, whatever it holds.
fn sealed(bytes: &[u8]) -> String {
    let checksum = crc32fast::hash(bytes).to_le_bytes();
    let deflated = miniz_oxide::deflate::compress_to_vec(bytes, 6);
    format!(
        "lab1-{}",
        URL_SAFE_NO_PAD.encode([&checksum[..], &deflated].concat())
    )
}

fn unsealed(code: &str) -> Vec<u8> {
    let bytes = URL_SAFE_NO_PAD.decode(&code[5..]).unwrap();
    miniz_oxide::inflate::decompress_to_vec(&bytes[4..]).unwrap()
}

#[test]
fn every_puzzle_of_the_book_comes_back_whole_from_a_short_code() {
    let mut lengths = Vec::new();
    for (page, puzzle) in content::book().pages() {
        let code = code_of(puzzle);
        let back = Shared::read(&code).unwrap();
        let sent = TerminalSpec {
            naive: Vec::new(),
            ..puzzle.spec.clone()
        };
        assert_eq!(back.puzzle().spec, sent, "{page}");
        assert_eq!(*back.rival(), Rival::Proved(solved(puzzle)), "{page}");
        lengths.push(code.len());
    }
    lengths.sort_unstable();
    println!("characters: {lengths:?}");
    assert!(lengths[lengths.len() - 1] <= 600);
}

#[test]
fn codes_of_format_1_keep_their_hazards_and_their_ghosts() {
    let mut kinds = BTreeSet::new();
    for line in include_str!("../samples/codes-v1.txt").lines() {
        let (ghost_s, code) = line.split_once(' ').unwrap();
        let shared = Shared::read(code).unwrap();
        let time = shared.rival().win().unwrap().time();
        assert_eq!(time.rounded_seconds(), ghost_s.parse::<f64>().unwrap());
        kinds.extend(shared.puzzle().maze.hazard_kinds());
    }
    assert!(
        HazardKind::ALL[..7].iter().all(|kind| kinds.contains(kind)),
        "{kinds:?}"
    );
}

#[test]
fn a_ghost_of_a_lever_that_never_rests_is_kept_tick_for_tick() {
    let script = first().spec.solution_script().unwrap();
    let tremble =
        |(tick, lever): (usize, Lever)| Lever(lever.0 - lever.0.signum() * (tick % 3) as i8);
    let win = Win::by_playing(&first().maze, script.levers().enumerate().map(tremble)).unwrap();
    let code = Shared::new(first().spec.clone(), Some(&win))
        .unwrap()
        .write(None);
    assert_eq!(
        *Shared::read(&code.unwrap()).unwrap().rival(),
        Rival::Proved(win)
    );
}

#[test]
fn a_code_is_read_however_a_message_wraps_it() {
    let code = code_of(first());
    let lines = |joint: &str| {
        let parts = code.as_bytes().chunks(60).map(String::from_utf8_lossy);
        parts.collect::<Vec<_>>().join(joint)
    };
    for message in [
        format!("\u{feff} {code}\r\n"),
        format!("https://lab1-x.example.org/lab2-y/#{code}"),
        format!("Try <https://example.org/#{code}> and tell me"),
        format!("Beat this: \"{code}\"."),
        format!("{code} a"),
        format!("{code} good luck"),
        format!("https://mail.example.org/?to=example.org%2F%23{code}&x=1"),
        code.replacen('l', "L", 1),
        lines("\r\n> "),
        lines("\u{200b}"),
    ] {
        let shared = Shared::read(&message).unwrap_or_else(|why| panic!("{message}: {why}"));
        assert_eq!(shared.puzzle().name, first().name);
        assert!(shared.rival().win().is_some());
    }
}

#[test]
fn no_cut_or_slip_gives_another_puzzle() {
    let code = code_of(first());
    // The last two characters may hold nothing but padding.
    for at in 5..code.len() - 2 {
        let other = if &code[at..=at] == "x" { "y" } else { "x" };
        let slipped = format!("{}{other}{}", &code[..at], &code[at + 1..]);
        assert_eq!(Shared::read(&code[..at]).err(), Some(CodeError::Damaged));
        if let Ok(shared) = Shared::read(&slipped) {
            assert_eq!(shared.write(None).unwrap(), code);
        }
    }
}

#[test]
fn a_code_past_a_limit_is_refused_with_its_cause() {
    let mut no_such_format = unsealed(&code_of(first()));
    no_such_format[0] = 99;
    for (code, cause) in [
        ("hello".to_owned(), "not a puzzle's code"),
        ("lab2-AAAA".to_owned(), "newer release"),
        (
            format!("lab1-{}", "A".repeat(MAX_CHARACTERS + 1)),
            "longer than",
        ),
        (sealed(&vec![0; 20 << 20]), "limit of 64 KiB"),
        (sealed(&[0xff; 40]), "cut short"),
        (sealed(&no_such_format), "no format version 99"),
    ] {
        let refusal = Shared::read(&code).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_ghost_that_does_not_win_is_left_out_and_the_maze_still_opens() {
    let mut slow = first().spec.clone();
    slow.time_limit_s = 1.0;
    let shared = Shared::new(slow, Some(&solved(first()))).unwrap();
    assert_eq!(*shared.rival(), Rival::Unproved);

    // A code with no ghost ends with two empty lists. This one claims a win in one tick.
    let bare = Shared::new(first().spec.clone(), None).unwrap();
    let mut bytes = unsealed(&bare.write(None).unwrap());
    bytes.splice(bytes.len() - 2.., [1, 127, 1, 1]);
    let (folder, info) = (Folder::new(), format!("info {}", sealed(&bytes)));
    assert!(folder.json(&info, 0)["ghost_s"].is_null());
    assert!(folder.notices(&info).contains("does not win"));
}

#[test]
fn commands_take_a_code_a_link_or_a_file_that_holds_one() {
    let folder = Folder::with("maze.ron", first().spec.to_ron());
    let lever = format!("--lever \"{}\"", first().spec.solution.as_ref().unwrap());
    let shared = folder.json(
        &format!("share maze.ron {lever} --url https://example.org/a"),
        0,
    );
    let (code, link) = (
        shared["code"].as_str().unwrap(),
        shared["link"].as_str().unwrap(),
    );
    assert_eq!(link, format!("https://example.org/a/#{code}"));
    folder.write("code.txt", folder.run(&format!("share {link}")).stdout);

    let tried = folder.json(&format!("try maze.ron {lever}"), 0);
    let mut facts = folder.json("info maze.ron", 0);
    facts["ghost_s"] = tried["seconds"].clone();
    let message = format!("\"Try this: {}\n{}. Bye\"", &code[..60], &code[60..]);
    for name in [code, link, "code.txt", &message] {
        assert_eq!(folder.json(&format!("info {name}"), 0), facts);
        assert_eq!(folder.json(&format!("try {name} {lever}"), 0), tried);
    }
    folder.json("share maze.ron --lever W1", 2);
    for command in ["", "info", "check"] {
        let refused = folder.json(&format!("{command} {}", &code[..40]), 3);
        assert!(
            refused["errors"][0]["message"]
                .as_str()
                .unwrap()
                .contains("cut short")
        );
    }
    assert!(
        folder
            .notices("info lab1-maze.ron")
            .contains("cannot be read")
    );
}

#[test]
fn share_takes_the_best_attempt_from_the_book() {
    let folder = Folder::new();
    assert!(folder.json("share --puzzle 1.1", 0)["ghost_s"].is_null());
    let (home, win) = (
        labyrinth::store::Home::at(folder.path().join("home")),
        solved(first()),
    );
    let enter = |progress: &mut Progress| progress.enter(first(), &Ending::Won(win.clone()));
    home.amend(enter, |why| panic!("{why}"));
    assert_eq!(
        folder.json("share --puzzle 1.1", 0)["ghost_s"],
        win.time().rounded_seconds()
    );
}

#[test]
fn a_file_alone_is_read_before_the_window_opens_and_a_slip_is_still_a_wrong_command() {
    let folder = Folder::with("maze", first().spec.to_ron());
    folder.write("bad.ron", "Terminal(rings: 3)");
    folder.write(
        "run.labrec",
        include_bytes!("../content/version-1/quest.labrec"),
    );
    folder.write("study.ron", include_bytes!("../samples/study-v1.ron"));
    // With no display, 4 says that the file was accepted.
    for (line, code) in [
        ("maze", 4),
        ("run.labrec", 4),
        ("study.ron", 4),
        ("bad.ron", 3),
        ("missing.ron", 3),
        ("maze info", 2),
        ("chekc", 2),
    ] {
        assert_eq!(folder.run(line).status.code(), Some(code), "{line}");
    }
    assert!(folder.notices("chekc").contains("did you mean `check`"));
}
