//! Files as people type them, through the commands.

use crate::folder::Folder;

const MAZE: &str = "#######\nS   # #\n### # #\n#     E\n#######\n";

#[test]
fn a_text_maze_is_a_section_in_every_command() {
    let folder = Folder::with("maze.txt", MAZE);
    assert_eq!(folder.json("info maze.txt", 0)["shortest_steps"], 8);
    for line in [
        "check maze.txt",
        "draw maze.txt -o maze.svg",
        "autoplay maze.txt",
        "convert maze.txt -o maze.ron",
    ] {
        folder.json(line, 0);
    }
    assert_eq!(
        folder.json("info maze.ron", 0),
        folder.json("info maze.txt", 0)
    );
}

#[test]
fn convert_reads_another_alphabet_with_a_legend() {
    let folder = Folder::with("maze.txt", MAZE.replace('#', "-").replace('S', "P"));
    folder.json("convert maze.txt -o maze.ron", 3);
    folder.json(
        "convert maze.txt -o maze.ron --legend -=Wall --legend P=Entrance",
        0,
    );
    assert_eq!(folder.json("info maze.ron", 0)["shortest_steps"], 8);
    assert!(
        folder
            .notices("convert maze.txt -o b.ron --legend -=Wal")
            .contains("`Wall`")
    );
}

#[test]
fn every_command_says_when_a_character_is_read_as_floor() {
    let folder = Folder::with(
        "a.ron",
        r######"Section(rows: ["#S###", "#.@@#", "#X###"])"######,
    );
    for line in [
        "info a.ron",
        "autoplay a.ron",
        "draw a.ron -o a.svg",
        "convert a.ron -o b.ron",
    ] {
        assert!(
            folder.notices(line).contains("'@' is drawn 2 times"),
            "{line}"
        );
    }
}

#[test]
fn control_characters_in_a_file_never_reach_the_terminal() {
    let loud = r#""x\u{1b}[2J\u{7}\u{9b}\r""#;
    let rings = "rings: [(gaps: [1], walls: [0]), (gaps: [5], walls: [3])], exit: 2";
    let folder = Folder::with("s.ron", format!(r#"Section(seed: {loud}, rows: ["SX"])"#));
    folder.write(
        "t.ron",
        format!("Terminal(name: {loud}, time_limit_s: 9, {rings})"),
    );
    folder.write("broken.ron", "Section(\u{1b}[2J\u{9b})");
    for line in [
        "info s.ron",
        "info t.ron",
        "info broken.ron",
        "convert s.ron -o s.json",
    ] {
        for flag in ["", "--json"] {
            let output = folder.run(&format!("{line} {flag}"));
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(
                said.chars().all(|c| c == '\n' || !c.is_control()),
                "{said:?}"
            );
        }
    }
    assert_eq!(
        folder.json("info s.ron", 0)["seed"],
        "x\u{1b}[2J\u{7}\u{9b}\r"
    );
}

#[test]
fn deep_brackets_are_refused_with_the_limit_and_the_line() {
    for kind in ["Terminal", "Section", "Campaign", "Study"] {
        let folder = Folder::with("deep.ron", format!("{kind}(\nx: {}", "[".repeat(50)));
        let error = &folder.json("check deep.ron", 3)["errors"][0];
        assert_eq!(
            error["message"],
            "brackets nest deeper than the limit of 32"
        );
        assert_eq!(error["line"], 2);
    }
}
