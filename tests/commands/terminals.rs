//! The terminal commands, run as a designer runs them.

use std::fs;

use serde_json::json;

use crate::folder::Folder;

const SMALL: &str = "Terminal(time_limit_s: 5, start_angle_deg: 10, name: \"Rings & <things>\",
    rings: [(gaps: [3]), (gaps: [4])], exit: 2, hazards: [Hole(ring: 1, cell: 4)])";

fn folder_with(maze: &str) -> Folder {
    Folder::with("maze.ron", maze)
}

fn assert_solves(folder: &Folder) {
    let solved = folder.json("solve maze.ron", 0);
    let tried = folder.json(&format!("try maze.ron --lever {}", solved["lever"]), 0);
    assert_eq!(
        tried,
        json!({ "outcome": "solved", "seconds": solved["seconds"] })
    );
}

#[test]
fn try_wins_with_the_script_that_solve_finds() {
    assert_solves(&folder_with(SMALL));
}

#[test]
fn a_lost_try_and_an_unsolved_maze_are_results() {
    let folder = folder_with(SMALL);
    assert_eq!(folder.json("try maze.ron --lever L9", 0)["outcome"], "hole");
    assert_eq!(
        folder.json("try maze.ron --lever \"\"", 0),
        json!({ "outcome": "timeout", "seconds": 5.0 })
    );
    folder.write(
        "maze.ron",
        SMALL.replace("time_limit_s: 5", "time_limit_s: 1"),
    );
    let unsolved = folder.json("solve maze.ron", 0);
    assert_eq!(unsolved["solved"], false);
    assert!(
        unsolved["message"]
            .as_str()
            .unwrap()
            .starts_with("none found")
    );
}

#[test]
fn a_trace_has_a_row_a_tick_and_keeps_clear_of_the_walls_that_info_gives() {
    let folder = folder_with(SMALL);
    let seconds = folder.json("try maze.ron --lever R1 --trace t.csv", 0)["seconds"]
        .as_f64()
        .unwrap();
    let trace = folder.read("t.csv");
    assert!(trace.starts_with("tick,x,y,angle_rad\n0,0.00000,0.00000,0.00000\n"));
    let numbers = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = trace.lines().skip(1).map(numbers).collect();
    assert_eq!(rows.len() as f64, (seconds * 120.0).round() + 1.0);
    assert!((rows.last().unwrap()[3] - 1.0).abs() < 0.01);

    let info = folder.json("info maze.ron", 0);
    assert_eq!(
        [&info["rings"], &info["hazards"], &info["teaching"]],
        [&json!(2), &json!(["hole"]), &json!(false)]
    );
    let walls: Vec<[f64; 4]> = serde_json::from_value(info["walls"].clone()).unwrap();
    let ends = || {
        walls
            .iter()
            .flat_map(|&[x1, y1, x2, y2]| [[x1, y1], [x2, y2]])
    };
    let clearance = |row: &Vec<f64>| {
        ends()
            .map(|[x, y]| (row[1] - x).hypot(row[2] - y))
            .fold(9.0, f64::min)
    };
    let nearest = rows.iter().map(clearance).fold(9.0, f64::min);
    assert!((0.3..0.37).contains(&nearest), "{nearest}");
}

#[test]
fn slack_and_cheese_report_their_figures() {
    let folder = folder_with(&SMALL.replace("time_limit_s: 5", "time_limit_s: 3.5"));
    let slack = folder.json("slack maze.ron", 0);
    assert_eq!(slack["tries"], 100);
    assert!(slack["wins"].is_u64() && slack["median_s"].is_f64() && slack["max_delay_ms"].is_u64());
    assert_eq!(
        slack["heedless_wins"].as_u64().map(|wins| wins <= 100),
        Some(true)
    );
    let planned = folder.json(&format!("try maze.ron --lever {}", slack["solution"]), 0);
    assert_eq!(planned["outcome"], "solved");
    let cheese = folder.json("cheese maze.ron", 0);
    assert_eq!(cheese["runs"], 500);
    let hit = &cheese["hits"][0];
    let tried = folder.json(&format!("try maze.ron --lever {}", hit["lever"]), 0);
    assert_eq!(
        tried,
        json!({ "outcome": "solved", "seconds": hit["seconds"] })
    );
}

#[test]
fn a_drawing_is_svg_or_png() {
    let folder = folder_with(SMALL);
    folder.json("draw maze.ron -o maze.svg --solution", 0);
    let svg = folder.read("maze.svg");
    for text in [
        ">Rings &amp; &lt;things&gt;<",
        ">route<",
        ">ball's path<",
        ">hole<",
    ] {
        assert!(svg.contains(text), "{text}");
    }
    folder.json("draw maze.ron -o maze.png", 0);
    assert!(
        fs::read(folder.path().join("maze.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn bad_input_gets_its_exit_code() {
    let folder = folder_with(&SMALL.replace("ring: 1", "ring: 7"));
    for command in [
        "info",
        "check",
        "solve",
        "cheese",
        "slack",
        "try --lever R1",
        "draw -o x.svg",
    ] {
        let error = &folder.json(&format!("{command} maze.ron"), 3)["errors"][0];
        assert_eq!(
            (&error["line"], &error["column"]),
            (&json!(2), &json!(70)),
            "{command}"
        );
    }
    folder.write("maze.ron", SMALL);
    folder.json("try maze.ron --lever R", 2);
    folder.json("generate terminal --rings 1 --seed 1 -o x.ron", 2);
    folder.json(
        "generate terminal --rings 4 --seed 1 --time-factor NaN -o x.ron",
        2,
    );
    folder.json("generate terminal --rings 4 --seed 1 -o maze.ron/x.ron", 3);
}

#[test]
fn a_quick_maze_says_so_and_its_first_line_makes_it_again() {
    let folder = Folder::new();
    let said = folder
        .run("generate terminal --rings 3 --seed 7 --inward 0 --hazards switch --quick -o a.ron");
    assert!(String::from_utf8_lossy(&said.stderr).contains("--quick skipped"));
    let file = folder.read("a.ron");
    let again = file
        .lines()
        .next()
        .unwrap()
        .strip_prefix("// labyrinth ")
        .unwrap();
    assert_eq!(
        folder.json(&format!("{again} -o b.ron"), 0)["checked"],
        false
    );
    assert_eq!(folder.read("b.ron"), file);
}

#[test]
#[ignore = "long"]
fn generated_mazes_of_every_size_and_hazard_pass_the_check() {
    let hazards =
        ["hole", "rotor", "anti-ball", "switch"].map(|name| format!("--rings 6 --hazards {name}"));
    for options in (3..=10)
        .map(|rings| format!("--rings {rings}"))
        .chain(hazards)
    {
        let folder = Folder::new();
        folder.json(
            &format!("generate terminal {options} --seed 1 -o maze.ron"),
            0,
        );
        assert_eq!(
            folder.json("check maze.ron", 0)["warnings"],
            json!([]),
            "{options}"
        );
        assert_solves(&folder);
    }
}

/// Times may differ a little from one kind of processor to another.
fn without_numbers(line: &str) -> String {
    line.replace(|c: char| c.is_ascii_digit() || c == '.', "")
        .trim()
        .to_owned()
}

/// Each `ron` block is saved under the name in its first line, and each `console` block is run.
/// A line of output that ends in `...` is cut short.
#[test]
fn the_authoring_page_does_what_it_says() {
    let folder = Folder::new();
    let mut commands = 0;
    for block in include_str!("../../docs/terminals.md")
        .split("```")
        .skip(1)
        .step_by(2)
    {
        if let Some(file) = block.strip_prefix("ron\n") {
            folder.write(file.lines().next().unwrap().trim_start_matches("// "), file);
        }
        let typed = block.strip_prefix("console").unwrap_or_default();
        for example in typed.split("\n$ labyrinth ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let output = folder.run(line);
            let fails = shown.lines().any(|shown| shown.starts_with("error"));
            assert_eq!(output.status.success(), !fails, "{line}: {output:?}");
            let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
            for shown in shown.lines().map(without_numbers) {
                let found = printed
                    .lines()
                    .any(|line| without_numbers(line).starts_with(&shown));
                assert!(found, "`{line}` does not print `{shown}`, but:\n{printed}");
            }
            commands += 1;
        }
    }
    assert!(commands >= 6);
}
