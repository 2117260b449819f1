//! A court, alone and in a campaign, through the commands.

use serde_json::json;

use crate::THREE_AREAS;
use crate::folder::Folder;

const COURT: &str = include_str!("../samples/court-v1.ron");

/// A folder with `court.ron`, and `c.ron`: the first of the three areas, which names it.
fn folder_with(court: &str) -> Folder {
    let second = THREE_AREAS.match_indices("Area(").nth(1).unwrap().0;
    let first = THREE_AREAS[..second].replace("clues:", "court: File(\"court.ron\"), clues:");
    let folder = Folder::with("c.ron", first + "])");
    folder.write("court.ron", court);
    folder
}

#[test]
fn a_court_alone_is_checked_described_drawn_and_played() {
    let folder = folder_with(COURT);
    let checked = folder.json("check court.ron", 0);
    assert_eq!([&checked["errors"], &checked["warnings"]], [&json!([]); 2]);
    let info = folder.json("info court.ron", 0);
    let keys = [
        "kind",
        "columns",
        "rows",
        "stair_squares",
        "rise_m",
        "steps_to_terminal",
    ];
    assert_eq!(
        json!(keys.map(|key| &info[key])),
        json!(["court", 13, 11, 3, 0.8, 9])
    );
    assert_eq!(
        folder.json("info c.ron", 0)["areas"][0]["court"]["rise_m"],
        0.8
    );
    folder.json("draw court.ron -o court.svg --solution", 0);
    for word in ["water", "hedge", "stair up", "terminal", "<polyline"] {
        assert!(folder.read("court.svg").contains(word), "{word}");
    }
    folder.json("draw c.ron --court -o both.svg", 0);
    assert!(folder.read("both.svg").contains("Ball Key"));
    folder.json("draw court.ron --clue -o clue.svg", 2);
    assert_eq!(folder.json("autoplay court.ron", 0)["finished"], true);
}

#[test]
fn findings_about_a_court_point_into_its_own_file() {
    let place_of = |found: &serde_json::Value| {
        let line = found["line"].as_u64().unwrap() as usize;
        assert_eq!(found["file"], "court.ron");
        COURT.lines().nth(line - 1).unwrap().trim()
    };
    let misspelt = folder_with(&COURT.replace("\"bench\"", "\"bensh\""));
    let broken = folder_with(&COURT.replace("#.~~~", "#.~?~"));
    for file in ["court.ron", "c.ron"] {
        let warning = &misspelt.json(&format!("check {file}"), 0)["warnings"][0];
        assert!(
            warning["message"]
                .as_str()
                .unwrap()
                .ends_with("did you mean `bench`?")
        );
        assert!(place_of(warning).starts_with("things:"));
        let error = &broken.json(&format!("check {file}"), 3)["errors"][0];
        assert!(place_of(error).starts_with("\"#.~~~"));
    }
}

#[test]
fn a_generated_court_passes_its_check_and_depends_on_its_seed() {
    let folder = Folder::new();
    for (seed, file) in [(1, "a.ron"), (1, "b.ron"), (2, "c.ron")] {
        folder.json(
            &format!("generate court --theme caves --seed {seed} -o {file}"),
            0,
        );
    }
    assert_eq!(folder.read("a.ron"), folder.read("b.ron"));
    assert_ne!(folder.read("a.ron"), folder.read("c.ron"));
    assert_eq!(folder.json("check a.ron", 0)["warnings"], json!([]));
    assert_eq!(folder.json("info a.ron", 0)["look"], "caves");
}

#[test]
fn a_home_alone_is_taken_as_one() {
    let folder = Folder::with("home.ron", include_str!("../../assets/courts/13-home.ron"));
    assert_eq!(folder.json("check home.ron", 0)["warnings"], json!([]));
    assert_eq!(folder.json("info home.ron", 0)["home"], true);
    folder.json("draw home.ron -o home.svg", 0);
    let plan = folder.read("home.svg");
    assert!(plan.contains("pedestal") && !plan.contains("terminal"));
}
