//! `study` and `report`, through the built program.

use std::collections::BTreeMap;
use std::fs;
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
    assert!((study["smallest_effect_sd"].as_f64().unwrap() - 1.156).abs() < 0.001);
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
        (&1.into(), &3.into())
    );
    assert_eq!(reply["skipped"].as_array().unwrap().len(), 4);
    let page = fs::read_to_string(here.join("mixed/index.html")).unwrap();
    for named in [
        "damaged.labrec",
        "is damaged at byte",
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
    assert_eq!(
        folder.json("report in/damaged.labrec -o none", 3)["ok"],
        false
    );
    assert!(!here.join("none").exists());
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
