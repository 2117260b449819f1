//! The campaign and recording commands.

use std::fs;
use std::process::Stdio;
use std::sync::Arc;

use labyrinth::cli::{Document, campaign_of};
use labyrinth::store::read_recording;
use labyrinth_rules::campaign::Campaign;
use serde_json::json;

use crate::THREE_AREAS;
use crate::folder::Folder;

fn three_areas() -> Arc<Campaign> {
    let folder = Folder::with("c.ron", THREE_AREAS);
    campaign_of(Some(&Document::open(&folder.path().join("c.ron")).unwrap())).unwrap()
}

/// A folder that holds the three areas as `c.ron`, with one change.
fn folder_with(from: &str, to: &str) -> Folder {
    Folder::with("c.ron", THREE_AREAS.replacen(from, to, 1))
}

#[test]
fn a_recorded_run_verifies_after_its_content_is_deleted_and_reads_when_cut() {
    let folder = folder_with("", "");
    let played = folder.json("autoplay c.ron", 0);
    assert_eq!(
        (&played["finished"], &played["terminals_solved"]),
        (&json!(true), &json!(3))
    );
    fs::remove_file(folder.path().join("c.ron")).unwrap();
    let bytes = fs::read(played["recording"].as_str().unwrap()).unwrap();
    let replay = |bytes: &[u8], code| {
        fs::write(folder.path().join("r"), bytes).unwrap();
        folder.json("replay r --verify", code)
    };
    let whole = replay(&bytes, 0);
    assert_eq!(
        [&whole["verified"], &whole["complete"], &whole["seconds"]],
        [&json!(true), &json!(true), &played["seconds"]]
    );
    let cut = replay(&bytes[..bytes.len() / 2], 0);
    assert_eq!([&cut["verified"], &cut["complete"]], [true, false]);

    let mut damaged = bytes.clone();
    damaged[bytes.len() / 2] ^= 1;
    let damaged = replay(&damaged, 0);
    assert_eq!([&damaged["verified"], &damaged["complete"]], [true, false]);
    assert!(damaged["damaged_at"].as_u64() <= Some(bytes.len() as u64 / 2));
    assert!(damaged["damaged_at"].is_u64() && whole["damaged_at"].is_null());
    let mut newer = bytes;
    newer[8] = 2;
    for (bytes, cause) in [(&newer[..], "version 2"), (b"hello", "not a Labyrinth")] {
        let refusal = replay(bytes, 3);
        assert!(
            refusal["errors"][0]["message"]
                .as_str()
                .unwrap()
                .contains(cause),
            "{refusal}"
        );
    }
}

#[test]
fn the_bare_binary_knows_its_campaign() {
    let folder = Folder::new();
    let info = folder.json("info", 0);
    assert_eq!(
        (&info["kind"], &info["areas"][0]["mode"]),
        (&json!("campaign"), &json!("plain"))
    );
    assert_eq!(info["areas"][1]["clues"], json!(["map", "plates"]));
    folder.json("draw --clue --area 2 -o clue.png", 0);
    assert!(
        fs::read(folder.path().join("clue.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn exit_codes_tell_usage_from_refusal_from_a_failed_check() {
    let folder = folder_with("clues: [Map]", "clues: [Mop]");
    let refusal = folder.json("info c.ron", 3);
    let error = &refusal["errors"][0];
    assert_eq!(
        [&refusal["ok"], &error["file"]],
        [&json!(false), &json!("c.ron")]
    );
    assert!(
        error["line"].as_u64() > Some(1) && error["column"] == 21,
        "{error}"
    );
    folder.json("check missing.ron", 3);
    folder.json("autoplay --area 99", 2);
    folder.json("autoplay --area 1 --record c.ron/inside-a-file", 3);

    // With one area the terminal's long check runs only once.
    let mut spec = three_areas().spec().unwrap().clone();
    spec.areas.truncate(1);
    spec.areas[0].clues = vec![labyrinth_rules::clue::ClueSpec::Lore("word ".repeat(150))];
    fs::write(folder.path().join("c.ron"), spec.to_ron()).unwrap();
    assert!(
        folder.json("check c.ron", 1)["errors"][0]["message"]
            .as_str()
            .unwrap()
            .contains("overflow")
    );
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let closed = || Stdio::from(writer.try_clone().unwrap());
    for (words, code) in [("info", 0), ("info missing.ron --json", 3)] {
        assert_eq!(
            folder
                .command(words)
                .stdout(closed())
                .stderr(closed())
                .status()
                .unwrap()
                .code(),
            Some(code)
        );
    }
}

#[test]
fn the_endless_labyrinth_of_a_seed_is_the_campaign_that_generate_writes() {
    let folder = Folder::new();
    let played = folder.json("autoplay --endless --seed fern --areas 1 --record r", 0);
    assert_eq!(
        [&played["finished"], &played["areas_cleared"]],
        [&json!(true), &json!(1)]
    );
    assert_eq!(folder.json("replay r --verify", 0)["verified"], true);
    folder.json("generate campaign --areas 1 --seed fern -o c.ron", 0);
    assert_eq!(folder.json("check c.ron", 0)["warnings"], json!([]));
    let written = Document::open(&folder.path().join("c.ron")).unwrap();
    let recording = read_recording(&folder.path().join("r")).unwrap();
    assert_eq!(
        campaign_of(Some(&written)).unwrap().spec().unwrap().areas,
        recording.campaign().spec().unwrap().areas
    );
    for wrong in ["c.ron", "--mode quest", "--area 0", "--areas 0"] {
        let output = folder
            .command(&format!("autoplay --endless {wrong}"))
            .output();
        assert_eq!(output.unwrap().status.code(), Some(2), "{wrong}");
    }
}

#[test]
fn a_recording_gives_the_same_measures_after_its_maze_is_edited() {
    let folder = folder_with("", "");
    folder.json("autoplay c.ron --bot forgetful --record r.labrec", 0);
    let measures = |into: &str| {
        folder.json(&format!("report r.labrec -o {into}"), 0);
        fs::read_to_string(folder.path().join(into).join("trials.csv")).unwrap()
    };
    let before = measures("before");
    let mut spec = three_areas().spec().unwrap().clone();
    spec.areas.reverse();
    fs::write(folder.path().join("c.ron"), spec.to_ron()).unwrap();
    assert_eq!(before.lines().count(), 1 + 3);
    assert_eq!(measures("after"), before);
    assert_eq!(folder.json("replay r.labrec --verify", 0)["verified"], true);
}

#[test]
fn check_names_the_letters_of_a_name_that_the_window_cannot_show() {
    let folder = folder_with("name: \"", "name: \"גן 庭 ");
    let warnings = folder.json("check c.ron", 0)["warnings"].to_string();
    for words in ["right to left", "U+05D2", "boxes", "U+5EAD"] {
        assert!(warnings.contains(words), "{warnings}");
    }
}
