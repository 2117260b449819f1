//! Maze chase through the built program, and its manual.

use std::sync::Arc;

use labyrinth_rules::bot::Bot;
use labyrinth_rules::floor::Pace;
use labyrinth_rules::modes::maze_chase::{Config, Generator, Tuning};
use labyrinth_rules::recording::{Playback, Recording};
use labyrinth_rules::run::{Input, Run, Start};
use labyrinth_rules::save::{RunId, Save};
use serde_json::{Value, json};

use crate::folder::Folder;

const MANUAL: &str = include_str!("../../docs/maze-chase.md");

/// The arcade's 100%, in tiles a second.
const FULL_SPEED: f64 = 9.4697;

#[track_caller]
fn ok(folder: &Folder, command: &str) -> Value {
    folder.json(command, 0)
}

fn generated(options: &str) -> Folder {
    let folder = Folder::new();
    ok(
        &folder,
        &format!("generate section --mode maze-chase --seed 1 {options} -o game.ron"),
    );
    folder
}

/// Table A.1 of the Pac-Man Dossier, a level a row: fruit points; percent of full speed for
/// player, ghost, tunnel, player in fright and frightened ghost; dots and percent for each stage
/// of Elroy; seconds of fright and flashes.
#[rustfmt::skip]
const ARCADE: [[u32; 12]; 21] = [
    [ 100,  80, 75, 40,  90, 50,  20,  80, 10,  85, 6, 5],
    [ 300,  90, 85, 45,  95, 55,  30,  90, 15,  95, 5, 5],
    [ 500,  90, 85, 45,  95, 55,  40,  90, 20,  95, 4, 5],
    [ 500,  90, 85, 45,  95, 55,  40,  90, 20,  95, 3, 5],
    [ 700, 100, 95, 50, 100, 60,  40, 100, 20, 105, 2, 5],
    [ 700, 100, 95, 50, 100, 60,  50, 100, 25, 105, 5, 5],
    [1000, 100, 95, 50, 100, 60,  50, 100, 25, 105, 2, 5],
    [1000, 100, 95, 50, 100, 60,  50, 100, 25, 105, 2, 5],
    [2000, 100, 95, 50, 100, 60,  60, 100, 30, 105, 1, 3],
    [2000, 100, 95, 50, 100, 60,  60, 100, 30, 105, 5, 5],
    [3000, 100, 95, 50, 100, 60,  60, 100, 30, 105, 2, 5],
    [3000, 100, 95, 50, 100, 60,  80, 100, 40, 105, 1, 3],
    [5000, 100, 95, 50, 100, 60,  80, 100, 40, 105, 1, 3],
    [5000, 100, 95, 50, 100, 60,  80, 100, 40, 105, 3, 5],
    [5000, 100, 95, 50, 100, 60, 100, 100, 50, 105, 1, 3],
    [5000, 100, 95, 50, 100, 60, 100, 100, 50, 105, 1, 3],
    [5000, 100, 95, 50, 100, 60, 100, 100, 50, 105, 0, 0],
    [5000, 100, 95, 50, 100, 60, 100, 100, 50, 105, 1, 3],
    [5000, 100, 95, 50, 100, 60, 120, 100, 60, 105, 0, 0],
    [5000, 100, 95, 50, 100, 60, 120, 100, 60, 105, 0, 0],
    [5000,  90, 95, 50, 100, 60, 120, 100, 60, 105, 0, 0],
];

#[test]
fn classic_has_the_arcades_table_and_its_last_level_repeats() {
    let folder = generated("--preset classic");
    let info = |level: usize| ok(&folder, &format!("info game.ron --level {level}"));
    let columns = [
        "/fruit_score",
        "/player_speed",
        "/ghost_speed",
        "/tunnel_speed",
        "/frightened_player_speed",
        "/frightened_speed",
        "/ghosts/0/elroy/0/remaining",
        "/ghosts/0/elroy/0/speed",
        "/ghosts/0/elroy/1/remaining",
        "/ghosts/0/elroy/1/speed",
        "/frightened_seconds",
        "/flashes",
    ];
    for (level, row) in (1..).zip(ARCADE) {
        let info = info(level);
        assert_eq!(
            ["columns", "rows", "dots", "energizers"].map(|key| &info[key]),
            [28, 31, 240, 4]
        );
        for (column, figure) in columns.into_iter().zip(row) {
            let unit = if column.ends_with("speed") {
                FULL_SPEED / 100.0
            } else {
                1.0
            };
            let given = info["tuning"]
                .pointer(column)
                .and_then(Value::as_f64)
                .unwrap();
            assert!(
                (given - f64::from(figure) * unit).abs() < 1e-4,
                "level {level}: {column} is {given}"
            );
        }
    }
    assert_eq!(info(30)["tuning"], info(21)["tuning"]);
    assert_eq!(ok(&folder, "info --level 30")["tuning"], info(21)["tuning"]);
}

#[test]
fn a_garden_takes_its_options_and_refuses_bad_ones() {
    let folder =
        generated("--preset garden -w 12 -H 7 --ghosts 5 --energizers 6 --target-score 900");
    let info = ok(&folder, "info game.ron");
    let facts = ["columns", "rows", "ghosts", "energizers", "target_score"].map(|key| &info[key]);
    assert_eq!(facts, [25, 15, 5, 6, 900]);
    for options in [
        "--ghosts 65",
        "-w 3",
        "-w 100",
        "-w 5 --house",
        "--tunnels 50",
        "--plates 3",
    ] {
        let command =
            format!("generate section --mode maze-chase --preset garden {options} -o bad.ron");
        assert_eq!(folder.run(&command).status.code(), Some(2), "{options}");
    }
    assert!(!folder.path().join("bad.ron").exists());
}

#[test]
fn both_presets_pass_their_check_alone_and_as_halls_and_can_be_drawn() {
    for options in [
        "--preset classic",
        "--preset garden",
        "--preset classic --chute",
        "--preset garden --landmarks 3",
    ] {
        let folder = generated(options);
        let findings = ok(&folder, "check game.ron");
        assert_eq!(findings["warnings"], json!([]), "{options}");
        assert!(findings["notes"].to_string().contains("a bot met the goal"));
        ok(&folder, "draw game.ron --solution -o game.png");
    }
}

#[test]
fn the_manuals_board_is_sound_and_a_slip_in_it_is_placed() {
    let folder = Folder::new();
    let example = MANUAL
        .split("```ron\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap();
    std::fs::write(folder.path().join("sound.ron"), example).unwrap();
    assert_eq!(ok(&folder, "check sound.ron")["warnings"], json!([]));

    std::fs::write(
        folder.path().join("slip.ron"),
        example.replace("at: (6, 1)", "at: (6, 0)"),
    )
    .unwrap();
    let reply = folder.json("info slip.ron", 3);
    let error = &reply["errors"][0];
    assert_eq!((&error["line"], &error["column"]), (&json!(18), &json!(33)));
}

#[test]
fn the_manual_gives_each_default_as_it_is() {
    let defaults = [
        json!(Config::default()),
        json!(Generator::default()),
        json!(Tuning::default().settings()),
    ];
    let fields = defaults.iter().flat_map(|value| value.as_object().unwrap());
    for (name, value) in fields {
        let is_plain = !value.is_array() && !value.is_object() && name != "frightened_player_speed";
        let row = match is_plain {
            true => format!("| `{name}` | `{}` |", value.to_string().trim_matches('"')),
            false => format!("| `{name}` |"),
        };
        assert!(MANUAL.contains(&row), "{row}");
    }
}

/// Lets a bot play and record a file, checks the recording, and gives it back.
fn autoplayed(folder: &Folder, file: &str) -> Arc<Recording> {
    assert_eq!(
        ok(folder, &format!("autoplay {file} --record bot.rec"))["finished"],
        true
    );
    assert_eq!(ok(folder, "replay bot.rec --verify")["verified"], true);
    Arc::new(Recording::read(std::fs::read(folder.path().join("bot.rec")).unwrap()).unwrap())
}

#[test]
fn autoplay_clears_level_one_of_both_presets() {
    for preset in ["classic", "garden"] {
        let recording = autoplayed(&generated(&format!("--preset {preset}")), "game.ron");
        let mut view = Playback::new(recording.clone())
            .view_at(recording.last_tick())
            .unwrap();
        let hall = view.areas.remove(0).section.unwrap().maze_chase.unwrap();
        assert_eq!(
            (hall.level, hall.dots.count(), hall.energizers.count()),
            (1, 0, 0)
        );
    }
}

#[test]
fn a_campaign_of_both_halls_is_played_through_at_a_walk_and_from_saves() {
    let folder = generated("--preset classic --target-score 600 --chute");
    ok(
        &folder,
        "generate section --preset garden -w 6 -H 6 --seed 1 --chute -o garden.ron",
    );
    let terminal = include_str!("../../assets/terminals/01-first-turn.ron");
    let area = |file| {
        format!(
            "Area(name: {file:?}, terminal: Inline({terminal}), section: File({file:?}), clues: [Map])"
        )
    };
    let campaign = format!(
        "Campaign(title: \"Halls\", areas: [{}, {}])",
        area("game.ron"),
        area("garden.ron")
    );
    std::fs::write(folder.path().join("halls.ron"), campaign).unwrap();
    let campaign = autoplayed(&folder, "halls.ron").campaign().clone();

    let (mut run, mut bot) = (Run::new(campaign, Start::default()), Bot::perfect());
    let (mut resumed, mut saves) = (None::<Run>, 0);
    while bot.finished(&run).is_none() {
        let input = Input {
            pace_percent: Pace::WALK.percent(),
            ..bot.act(&run).input_without_window(&run)
        };
        run.step(input, &mut Vec::new());
        resumed
            .iter_mut()
            .for_each(|twin| twin.step(input, &mut Vec::new()));
        if run.tick().0 % 700 == 0 && run.carried() {
            let halls = |run: &Run| [0, 1].map(|area| run.section(area).unwrap().view());
            if let Some(twin) = &resumed {
                assert_eq!((twin.pose(), halls(twin)), (run.pose(), halls(&run)));
            }
            let bytes = Save::of(&run, RunId(1), Default::default()).encode();
            (resumed, saves) = (Some(Save::decode(&bytes).unwrap().1), saves + 1);
        }
    }
    assert!(bot.finished(&run) == Some(true) && saves > 5);
    assert!(
        [0, 1]
            .iter()
            .all(|&area| run.section(area).unwrap().is_won())
    );
}

#[test]
fn a_player_too_slow_to_win_is_caught_once_for_each_life() {
    let folder = generated("--preset classic");
    let game = folder.read("game.ron");
    folder.write(
        "slow.ron",
        game.replacen("player_speed: 7.575758", "player_speed: 0.5", 1),
    );
    let played = ok(&folder, "autoplay slow.ron --record slow.rec");
    assert_eq!(
        (&played["finished"], &played["catches"]),
        (&json!(false), &json!(3))
    );
    ok(&folder, "report slow.rec -o report");
    assert_eq!(folder.column("report/trials.csv", "catches"), ["3"]);
    assert_eq!(folder.column("report/runs.csv", "outcome"), ["caught"]);
}
