//! The section commands of the built program, run as a user would.

use serde_json::{Value, json};

use crate::folder::Folder;

#[test]
fn every_mode_is_generated_checked_drawn_and_finished_by_a_bot() {
    for mode in ["plain", "chase", "quest", "nine-keys"] {
        let folder = Folder::new();
        folder.json(
            &format!("generate section --mode {mode} --seed 3 -c 2 -o s.ron"),
            0,
        );
        let info = folder.json("info s.ron", 0);
        assert_eq!(
            [&info["kind"], &info["mode"], &info["collectibles"]],
            [&json!("section"), &json!(mode), &json!(2)]
        );
        let check = folder.json("check s.ron", 0);
        assert_eq!(
            [&check["ok"], &check["warnings"]],
            [&json!(true), &json!([])]
        );
        folder.json("draw s.ron -o s.svg --solution", 0);
        assert!(folder.read("s.svg").contains("<polyline"));
        assert_eq!(
            folder.json("autoplay s.ron --record s.rec", 0)["finished"],
            true,
            "{mode}"
        );
        assert_eq!(
            folder.json("replay s.rec --verify", 0)["verified"],
            true,
            "{mode}"
        );
    }
}

#[test]
fn sizes_come_from_the_difficulty_unless_given() {
    let folder = Folder::new();
    for (options, size) in [
        ("", [19, 23]),
        ("-d easy", [13, 13]),
        ("-d hard -w 4", [9, 41]),
        ("-w 2 -H 3", [5, 7]),
    ] {
        let made = folder.json(&format!("generate section {options} -o s.txt --force"), 0);
        assert_eq!(json!([made["columns"], made["rows"]]), json!(size));
        assert!(
            folder
                .read("s.txt")
                .contains(&format!("# seed: {}\n", made["seed"].as_str().unwrap()))
        );
    }
    assert_eq!(
        folder.json("info --mode plain --seed 1 -A prim --braid", 0)["dead_ends"],
        0
    );
}

#[test]
fn chase_options_are_rounded_and_clamped_and_words_give_the_default() {
    let folder = Folder::new();
    for (point, speed, wanted) in [
        ("20.5", "2.5", [21, 3]),
        ("-4", "99", [20, 5]),
        ("1e9", "-1", [90, 0]),
        ("soon", "nan", [55, 3]),
    ] {
        let info = folder.json(
            &format!("info --mode chase --chase-point {point} --chase-speed {speed}"),
            0,
        );
        assert_eq!(
            json!([info["chase_point"], info["chase_speed"]]),
            json!(wanted)
        );
    }
    assert!(
        folder
            .notices("info --mode chase --chase-point soon")
            .contains("needs a number")
    );
    assert_eq!(folder.notices("info --mode quest --chase-point soon"), "");
}

#[test]
fn bad_options_are_usage_errors_and_write_nothing() {
    let folder = Folder::new();
    let bad = [
        "-w 1",
        "-H 501",
        "-w 2.5",
        "-c -1",
        "-b 1.5",
        "-A maze",
        "-d brutal",
        "--mode tag",
        "--mode quest --quest-stages 10",
    ];
    for options in bad {
        assert_eq!(
            folder
                .run(&format!("generate section {options} -o s.ron"))
                .status
                .code(),
            Some(2),
            "{options}"
        );
    }
    assert_eq!(
        folder.run("generate section -o s.png").status.code(),
        Some(2)
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn json_keeps_a_quest_and_text_gets_a_fresh_one_from_its_seed() {
    let folder = Folder::new();
    folder.json(
        "generate section --mode quest --quest-stages 4 --seed winter -o a.json",
        0,
    );
    folder.json("convert a.json -o b.ron", 0);
    folder.json("convert b.ron -o c.json", 0);
    assert_eq!(folder.read("a.json"), folder.read("c.json"));
    assert!(
        folder
            .notices("convert b.ron -o d.txt")
            .contains("does not keep the quest")
    );
    for (arguments, doors) in [
        ("a.json", 4),
        ("a.json --mode chase", 0),
        ("a.json --mode quest", 4),
        ("d.txt", 0),
        ("d.txt --mode quest", 3),
    ] {
        assert_eq!(
            folder.json(&format!("info {arguments}"), 0)["doors"],
            doors,
            "{arguments}"
        );
    }
    folder.json("convert d.txt -o e.json --mode quest --quest-stages 4", 0);
    assert_eq!(folder.read("e.json"), folder.read("a.json"));
    folder.json(
        "convert d.txt -o f.json --mode quest --quest-stages 4 --seed 1",
        0,
    );
    assert_ne!(folder.read("f.json"), folder.read("a.json"));
}

#[test]
fn check_tells_warnings_from_failures_from_refusals() {
    let folder = Folder::new();
    folder.json(
        "generate section --mode quest --braid --seed 1 -o braided.ron",
        0,
    );
    assert!(
        folder.json("check braided.ron", 0)["warnings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("gates nothing")
    );

    folder.write("cut.txt", "# py_maze save 1\n* *\n***\n* *\n");
    let error = &folder.json("check cut.txt", 1)["errors"][0];
    assert_eq!(
        json!([error["file"], error["line"], error["column"]]),
        json!(["cut.txt", 4, 2])
    );
    assert_eq!(
        folder.json("info cut.txt", 0)["shortest_steps"],
        Value::Null
    );

    folder.write("stray.txt", "# py_maze save 1\n* *\n*o*\n* *\n");
    for command in [
        "check stray.txt",
        "info stray.txt",
        "convert stray.txt -o out.ron",
        "draw stray.txt -o out.svg",
    ] {
        let error = &folder.json(command, 3)["errors"][0];
        assert_eq!(
            json!([error["line"], error["column"]]),
            json!([3, 2]),
            "{command}"
        );
    }
}

#[test]
fn the_manuals_examples_work() {
    let folder = Folder::with("typed.txt", "%%%%%\nP   G\n%%%%%\n");
    let manual = include_str!("../../docs/sections.md").replace("\r\n", "\n");
    let blocks = |language: &str| -> Vec<&str> {
        manual
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.strip_prefix(language))
            .collect()
    };
    assert!(!blocks("ron\n").is_empty() && !blocks("sh\n").is_empty());
    for example in blocks("ron\n") {
        folder.write("example.ron", example);
        assert_eq!(folder.json("check example.ron", 0)["warnings"], json!([]));
    }
    let commands = blocks("sh\n")
        .into_iter()
        .flat_map(str::lines)
        .filter_map(|line| line.strip_prefix("labyrinth "));
    for command in commands.filter(|command| !command.starts_with("play")) {
        folder.json(&command.replace('\'', "\""), 0);
    }
}

#[test]
fn autoplay_says_how_far_a_long_walk_has_got() {
    let folder = Folder::new();
    folder.json(
        "generate section -w 80 -H 80 -c 20000 --seed 1 -o long.ron",
        0,
    );
    let steps = folder.json("info long.ron", 0)["shortest_steps"].clone();
    let notices = folder.notices("autoplay long.ron");
    let first = notices.lines().next().unwrap_or_default();
    assert!(
        first.starts_with("10:00 played: "),
        "{steps} steps: {notices}"
    );
    assert!(
        first.ends_with(&format!("the shortest walk has {steps}")),
        "{notices}"
    );
    assert_eq!(folder.notices("autoplay --mode plain --seed 1"), "");
}
