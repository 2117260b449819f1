//! `study` and `report`, through the built program.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;

use crate::THREE_AREAS;
use crate::folder::Folder;

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn bots_play_a_study_from_its_file_to_its_report() {
    let folder = Folder::new();
    let here = folder.path();
    let study = folder.json("study --players 8 -o s", 0);
    assert!((study["smallest_effect_sd"].as_f64().unwrap() - 1.190).abs() < 0.001);
    let codes = folder.column("s/codes.csv", "code");
    assert_eq!(folder.column("s/codes.csv", "group").concat(), "12341234");
    for code in &codes[..2] {
        let instructions =
            fs::read_to_string(here.join(format!("s/instructions/{code}.txt"))).unwrap();
        assert!(instructions.contains(&format!("labyrinth play study.ron --study {code}")));
        let line = format!(
            "autoplay s/study.ron --study {code} --bot forgetful --record back/{code}.labrec"
        );
        assert_eq!(folder.json(&line, 0)["finished"], true);
    }
    folder.json("autoplay s/study.ron --study NOBODY", 2);
    folder.json("autoplay s/study.ron", 3);
    fs::remove_dir_all(here.join("s")).unwrap();

    let cohort = &folder.json("report back -o r", 0)["cohorts"][0];
    assert_eq!(
        (&cohort["players_compared"], &cohort["verdict"]),
        (&2.into(), &"not enough data".into())
    );
    assert_eq!(cohort["missing_codes"], Value::from(&codes[2..]));
    let conditions = folder.column("r/trials.csv", "condition");
    assert_eq!(
        (
            conditions.len(),
            conditions.iter().filter(|name| *name == "hold-off").count()
        ),
        (14, 6)
    );
    assert!(
        folder
            .column("r/trials.csv", "holds")
            .iter()
            .any(|holds| holds != "0")
    );
    assert!(
        fs::read_to_string(here.join("r/index.html"))
            .unwrap()
            .contains("no evidence about people")
    );
}

#[test]
fn a_report_outlives_its_content_and_gets_past_bad_files() {
    let folder = Folder::new();
    let here = folder.path();
    fs::write(here.join("campaign.ron"), THREE_AREAS).unwrap();
    folder.json("autoplay campaign.ron --record in/run.labrec", 0);
    folder.json("report in/run.labrec -o before", 0);
    assert_eq!(
        folder.column("before/trials.csv", "path_efficiency")[..2],
        ["1", "1"]
    );
    fs::remove_file(here.join("campaign.ron")).unwrap();
    folder.json("report in -o after", 0);
    assert!(files_in(&here.join("before")) == files_in(&here.join("after")));

    let whole = fs::read(here.join("in/run.labrec")).unwrap();
    let (mut damaged, mut newer) = (whole.clone(), whole.clone());
    damaged[whole.len() / 2] ^= 1;
    newer[8] = 99;
    fs::create_dir(here.join("in/deeper")).unwrap();
    for (name, bytes) in [
        ("deeper/renamed.bin", &whole[..]),
        ("cut.labrec", &whole[..whole.len() / 2]),
        ("damaged.labrec", &damaged),
        ("newer.labrec", &newer),
        ("empty.labrec", &[]),
        ("notes.txt", b"not meant as a recording"),
    ] {
        fs::write(here.join("in").join(name), bytes).unwrap();
    }
    let reply = folder.json("report in in/run.labrec absent.labrec -o mixed", 0);
    assert_eq!(
        (&reply["runs"], &reply["duplicates"]),
        (&1.into(), &4.into())
    );
    assert_eq!(reply["skipped"].as_array().unwrap().len(), 4);
    let page = fs::read_to_string(here.join("mixed/index.html")).unwrap();
    for named in [
        "damaged.labrec",
        "as far as the damage",
        "notes.txt",
        "newer.labrec",
        "version 99",
        "absent.labrec",
    ] {
        assert!(page.contains(named), "{named}");
    }
    assert_eq!(
        files_in(&here.join("mixed"))["trials.csv"],
        files_in(&here.join("before"))["trials.csv"]
    );

    folder.json("report in/cut.labrec -o cut", 0);
    assert_eq!(folder.column("cut/runs.csv", "complete"), ["0"]);
    let at = &folder.json("replay in/damaged.labrec --verify", 0)["damaged_at"];
    assert!(at.as_u64().unwrap() <= whole.len() as u64 / 2);
    assert_eq!(
        &folder.json("report in/damaged.labrec -o part", 0)["damaged"][0]["damaged_at"],
        at
    );
    assert_eq!(
        folder.read("part/trials.csv"),
        folder.read("cut/trials.csv")
    );
    assert!(folder.json("replay in/run.labrec", 0)["damaged_at"].is_null());
    assert_eq!(
        folder.json("report in/newer.labrec -o none", 3)["ok"],
        false
    );
    assert!(!here.join("none").exists());
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_report_opens_zip_files_and_names_all_that_it_does_not_use() {
    let [quest, chase, cave]: [&[u8]; 3] = [
        include_bytes!("../content/version-1/quest.labrec"),
        include_bytes!("../content/version-1/chase.labrec"),
        include_bytes!("../content/version-1/nine-keys.labrec"),
    ];
    let folder = Folder::new();
    fs::create_dir(folder.path().join("in")).unwrap();
    let inner = zipped(&[
        ("chase.labrec", chase),
        ("deep.zip", &zipped(&[("cave.labrec", cave)])),
    ]);
    let mail = zipped(&[
        ("a/quest.labrec", quest),
        ("a/read me.txt", b"Hello"),
        ("inner.zip", &inner),
    ]);
    folder.write("in/mail.zip", &mail);
    folder.write("in/cut.zip", &mail[..100]);
    folder.write("in/letter.docx", zipped(&[("word/document.xml", b"<w/>")]));
    folder.write(
        "in/swollen.zip",
        zipped(&[("big.labrec", &vec![0; 16 << 20])]),
    );
    assert_eq!(
        folder.json("replay in/mail.zip/inner.zip/chase.labrec", 0)["title"],
        "Chase"
    );
    assert!(
        folder
            .notices("replay in/mail.zip --json")
            .contains("name one")
    );
    // The second time, the report's own folder is there, and is not searched.
    for _ in 0..2 {
        let reply = folder.json("report in -o in/report", 0);
        assert_eq!(reply["runs"], 2);
        let skipped = reply["skipped"].as_array().unwrap();
        let expected = [
            ("cut.zip", "cannot be unzipped"),
            ("letter.docx", "holds no recording"),
            ("mail.zip/inner.zip/deep.zip", "2 deep"),
            ("mail.zip/a/read me.txt", "not a Labyrinth recording"),
            ("swollen.zip/big.labrec", "limit"),
        ];
        assert_eq!(skipped.len(), expected.len(), "{skipped:?}");
        for (found, (file, cause)) in skipped.iter().zip(expected) {
            let says = |key: &str, words| found[key].as_str().unwrap().contains(words);
            assert!(says("file", file) && says("message", cause), "{found}");
        }
    }
}

#[test]
fn the_first_study_format_still_plays() {
    let folder = Folder::new();
    fs::write(
        folder.path().join("study.ron"),
        include_str!("../samples/study-v1.ron"),
    )
    .unwrap();
    assert_eq!(
        folder.json("autoplay study.ron --study CRV933", 0)["terminals_solved"],
        7
    );
}

#[test]
fn a_study_is_never_written_over_another() {
    let folder = Folder::new();
    let study =
        |seed: u8, code| folder.json(&format!("study --players 8 --seed {seed} -o s"), code);
    study(1, 0);
    let first = fs::read(folder.path().join("s/study.ron")).unwrap();
    study(2, 3);
    assert_eq!(fs::read(folder.path().join("s/study.ron")).unwrap(), first);
    assert_eq!(files_in(&folder.path().join("s/instructions")).len(), 8);
    study(1, 0);
}

#[test]
fn a_player_who_leaves_has_one_file_with_every_sitting_and_the_length_of_the_break() {
    use labyrinth::store::{Home, Session};
    use labyrinth_rules::run::Input;
    let folder = Folder::new();
    let home = Home::at(folder.path().join("home"));
    let source = labyrinth_text::Source::new("study", include_str!("../samples/study-v1.ron"));
    let study = labyrinth_research::study::Study::read(&source).unwrap();
    for _ in 0..2 {
        let mut session = Session::take_seat(&home, study.seat("CRV933").unwrap()).unwrap();
        (0..130).for_each(|_| session.step(Input::at(session.run().pose()), &mut Vec::new()));
        drop(session);
        let two_hours_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(7200);
        for save in fs::read_dir(folder.path().join("home/saves")).unwrap() {
            let file = fs::File::options().append(true).open(save.unwrap().path());
            file.unwrap().set_modified(two_hours_ago).unwrap();
        }
    }
    folder.json("report home/to-send/labyrinth-CRV933.zip -o r", 0);
    assert_eq!(folder.column("r/runs.csv", "sittings"), ["2"]);
    let lengths = folder.column("r/events.csv", "detail");
    assert!(lengths[0].starts_with(r#"{"seconds":72"#), "{lengths:?}");
}

/// The forgetful bot is the planted effect: it finds its way better with more help to its memory.
#[test]
#[ignore = "long"]
fn each_comparison_runs_to_a_verdict() {
    for (compare, expected) in [
        ("hold", ["hurts", "undecided"]),
        ("memory", ["helps", "keep"]),
        ("clue", ["helps", "keep"]),
    ] {
        let folder = Folder::new();
        folder.json(&format!("study --players 12 --compare {compare} -o s"), 0);
        for code in folder.column("s/codes.csv", "code") {
            let line = format!(
                "autoplay s/study.ron --study {code} --bot forgetful --record back/{code}.labrec"
            );
            folder.json(&line, 0);
        }
        let cohort = &folder.json("report back -o r", 0)["cohorts"][0];
        println!("{cohort}");
        assert_eq!(cohort["compare"], compare);
        assert_eq!([&cohort["verdict"], &cohort["advice"]], expected);
    }
}
