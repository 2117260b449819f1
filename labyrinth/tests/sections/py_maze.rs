use std::sync::Arc;

use labyrinth_rules::floor::Setting;
use labyrinth_rules::modes::{Mode, ModeKind, ModeOptions};
use labyrinth_rules::section::{SectionFormat, SectionSpec};
use labyrinth_rules::seed::Seed;

use crate::player::{assert_refused, at, drawn, made, read};

const TEXT: &str = "# py_maze save 1\n# seed: 31\n* ***\n*  $*\n* * *\n* * *\n*** *\n";

const JSON: &str = concat!(
    r#"{"py_maze": 1, "seed": 31, "entrance": [1, 0], "exit": [3, 4], "collectibles": [[3, 1]], "solution": null, "#,
    r#""quest": {"doors": [[3, 2, 1]], "boxes": [[1, 3, 1]], "guide": [1, 1]}, "#,
    r#""grid": [[true, false, true, true, true], [true, false, false, false, true], [true, false, true, false, true], "#,
    r#"[true, false, true, false, true], [true, true, true, false, true]]}"#,
    "\n"
);

#[test]
fn both_formats_come_back_byte_for_byte_through_ron() {
    for (text, format, steps_with_doors) in [
        (TEXT, SectionFormat::PyMazeText, 6),
        (JSON, SectionFormat::PyMazeJson, 10),
    ] {
        let section = read(&SectionSpec::of(&read(text)).to_ron());
        assert_eq!(
            (
                section.route().unwrap().len() - 1,
                section.walk_to(section.exit).unwrap().steps()
            ),
            (6, steps_with_doors)
        );
        assert_eq!(format.write(&section).unwrap(), text);
        assert!(format.losses(&section).is_empty());
    }
}

#[test]
fn text_keeps_the_maze_under_a_quest_and_says_so() {
    assert_eq!(SectionFormat::PyMazeText.write(&read(JSON)).unwrap(), TEXT);
    assert_eq!(SectionFormat::PyMazeText.losses(&read(JSON)), ["the quest"]);
}

#[test]
fn the_loading_runs_mode_decides() {
    let in_mode = |text: &str, mode, seed| {
        Arc::unwrap_or_clone(read(text))
            .in_mode(mode, &ModeOptions::default(), seed)
            .unwrap()
    };
    assert_eq!(in_mode(JSON, ModeKind::Plain, 0), *read(TEXT));
    assert!(in_mode(JSON, ModeKind::Chase, 0).barriers().is_empty());
    assert_eq!(
        in_mode(JSON, ModeKind::Quest, 5),
        *read(JSON),
        "a stored chain is kept"
    );
    let quest = made(ModeKind::Quest, 11, |_| {});
    let picture = SectionFormat::PyMazeText.write(&quest).unwrap();
    assert_eq!(
        in_mode(&picture, ModeKind::Quest, 11),
        *quest,
        "the maze's own seed lays the same chain"
    );
    assert!((0..5).any(|seed| in_mode(&picture, ModeKind::Quest, seed).mode != quest.mode));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let pretty =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(JSON).unwrap())
            .unwrap();
    for (clean, same) in [(TEXT, TEXT), (JSON, JSON), (JSON, &pretty)] {
        let variants = [
            format!("\u{feff}{same}"),
            same.replace('\n', "\r\n"),
            format!("\n \n{}", same.replace('\n', "\n\n   \t\n")),
            same.trim_end().to_owned(),
        ];
        variants
            .iter()
            .for_each(|variant| assert_eq!(read(variant), read(clean), "{variant:?}"));
    }
    let commented = TEXT
        .replace("# py_maze save 1", "#py_maze save   1 \n# seed: old")
        .replace("*  $*\n", "*  $*\n# a note\n");
    assert_eq!(read(&commented), read(TEXT));
    for same in [
        format!("# py_maze saves are kept here\n{TEXT}# py_maze save from my 2nd try\n"),
        TEXT.replace('\n', " \n"),
        TEXT.replace('\n', "\t  \n   ").replacen('#', "   #", 1),
        TEXT.replace("*  $*", "*  $*  "),
    ] {
        assert_eq!(read(&same), read(TEXT), "{same:?}");
    }
    assert_eq!(read(&TEXT[17..]), read(TEXT), "no header");
    assert_eq!(
        read(&JSON.replace("[1, 0], ", "[9, 9], \"stats\": {}, ")),
        read(JSON),
        "the ends are worked out afresh"
    );
}

#[test]
fn seeds_of_any_length_and_words_are_kept() {
    for typed in [
        "-5",
        "123456789012345678901234567890",
        "\"winter\"",
        "\"007\"",
        "null",
    ] {
        let text = JSON.replace("31", typed);
        let section = read(&SectionSpec::of(&read(&text)).to_ron());
        assert_eq!(SectionFormat::PyMazeJson.write(&section).unwrap(), text);
    }
    assert_eq!(
        read(&TEXT.replace("31", "two words")).seed,
        Some(Seed::new("two words"))
    );
}

#[test]
fn odd_mazes_that_py_maze_accepts_load() {
    let even = read("****\n*$ *\n*  *\n****");
    assert_eq!((even.entrance, even.exit), (at(1, 1), at(2, 2)));
    assert_eq!(
        crate::player::Player::alone(&even).view().tally.collected,
        Some((1, 1))
    );
    assert_eq!(read(&SectionSpec::of(&even).to_ron()), even);
    let no_route = read("* *\n***\n* *");
    assert!(
        no_route.review(Setting::Alone).errors[0]
            .message
            .contains("no route")
    );
    let Mode::Quest(quest) = &read(&JSON.replace("[3, 2, 1]", "[3, 2, 1], [3, 2, 4]")).mode else {
        panic!("the quest is lost");
    };
    assert_eq!(
        quest.doors[&at(3, 2)].number(),
        4,
        "of two on one square, the last counts"
    );
}

#[test]
fn bad_text_is_refused_with_place_and_cause() {
    for (from, to, error) in [
        (
            "*  $*",
            "*  $**",
            "4:6: this row is 6 squares wide, but the maze's rows are 5",
        ),
        ("* ***", "\n* **", "4:5: this row is 4 squares wide"),
        (
            "*  $*",
            "* .$*",
            "4:3: '.' is not part of a py_maze picture",
        ),
        ("*  $*", "*@&#*", "4:2: '@' is not part"),
        (
            "save 1",
            "save 2",
            "1:1: this is a py_maze save of version `2`",
        ),
        (
            "*** *\n",
            "*** *\n# py_maze save 1\n",
            "8:1: the header comes after a row",
        ),
    ] {
        assert_refused(&TEXT.replace(from, to), error);
    }
    assert_refused("# py_maze save 1\n", "1:1: the maze has no rows");
    assert_refused("**\n**\n", "1:1: the maze is 2 squares wide");
    assert_refused(
        &"* *\n".repeat(1002),
        "1:1: the grid is 3 x 1002 squares; the limit is 1001 x 1001",
    );
    assert_eq!(read(&"* *\n".repeat(1001)).grid.rows(), 1001);
}

#[test]
fn bad_json_is_refused_at_the_value() {
    for (from, to, cause) in [
        ("[3, 2, 1]", "[2, 2, 1]", "a door at (2, 2) is in a wall"),
        (
            "[1, 3, 1]",
            "[1, 9, 1]",
            "a box at (1, 9) is outside the 5 x 5 grid",
        ),
        ("[1, 3, 1]", "[1, 3]", "a box is [x, y, item]"),
        ("[3, 1]", "[3.0, 1]", "a collectible is [x, y], in integers"),
        ("1]], \"boxes", "0]], \"boxes", "there is no item 0"),
        ("[1, 1]", "[0, 0]", "the guide at (0, 0) is in a wall"),
        (
            "1, \"seed",
            "1.0, \"seed",
            "`py_maze` must be the integer 1",
        ),
        ("31", "3.5", "`seed` must be an integer"),
        (
            "true, false, false",
            "1, false, false",
            "a square must be true",
        ),
        (
            "[true, true, true, false, true]",
            "[true, true, true, false]",
            "this row is 4 squares wide",
        ),
        (
            "{\"doors",
            "7, \"x\": {\"doors",
            "`quest` must be an object",
        ),
        ("\"solution", "'solution", "this is not valid JSON"),
    ] {
        let column = JSON.find(from).unwrap() + 1;
        assert_refused(&JSON.replacen(from, to, 1), &format!("1:{column}: {cause}"));
    }
    assert_refused("{\"grid\": []}", "1:1: this JSON has no `py_maze` key");
    assert_refused(
        "{\n \"py_maze\": 1,\n \"grid\": []\n}",
        "3:10: the maze has no rows",
    );
}

#[test]
fn a_maze_that_a_format_would_change_is_not_written_in_silence() {
    assert!(
        SectionFormat::PyMazeText
            .write(&drawn("", "#S# ... #X#"))
            .unwrap_err()
            .to_string()
            .contains("row 1 is all floor")
    );
    assert_eq!(
        SectionFormat::PyMazeJson.losses(&drawn("", "###S# #...# #X###")),
        ["the places of the entrance and exit"]
    );
}

#[test]
fn a_maze_that_is_written_over_its_file_keeps_the_comments() {
    let taller = read("* *\n*$*\n* *\n");
    assert_eq!(
        SectionFormat::PyMazeText.rewrite("# mine\n* *\n\n* *\n# end\n", &taller),
        Ok("# mine\n* *\n\n*$*\n* *\n# end\n".to_owned())
    );
}
