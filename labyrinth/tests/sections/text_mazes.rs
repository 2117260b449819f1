//! Mazes as people type them, and legends.

use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::section::{LegendEntry, Section, SectionFile, SectionFormat};
use labyrinth_text::Source;

use crate::player::{assert_refused, at, drawn, read, refusals, ron};

const TYPED: &str = "#######\nS   # #\n### # #\n#     E\n#######\n";

fn with_legend(text: &str, legend: &[&str]) -> Section {
    let legend: Vec<LegendEntry> = legend.iter().map(|entry| entry.parse().unwrap()).collect();
    let file = SectionFile::read_with(&Source::new("maze", text), &legend).unwrap();
    assert_eq!(file.warnings, []);
    file.section
}

fn warnings(text: &str) -> Vec<String> {
    let file = SectionFile::read(&Source::new("maze", text)).unwrap();
    file.warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn a_drawing_alone_is_a_section() {
    let section = read(TYPED);
    assert_eq!((section.entrance, section.exit), (at(0, 1), at(6, 3)));
    assert_eq!(section.route().unwrap().len() - 1, 8);
    assert_eq!(
        section,
        drawn("", "####### S...#.# ###.#.# #.....X #######")
    );
}

#[test]
fn the_way_it_was_typed_changes_nothing() {
    for same in [
        TYPED.replace('E', "X"),
        TYPED.replace(' ', "."),
        TYPED.replace('#', "*"),
        TYPED.replace('\n', " \t\r\n\r\n"),
        format!("\n    {}", TYPED.replace('\n', "\n    ")),
        format!("# My maze (size: 7)\n// 7 5\n{TYPED}# The end"),
    ] {
        assert_eq!(read(&same), read(TYPED), "{same:?}");
    }
    assert_eq!(read("S##\n   \n##X"), drawn("", "S## ... ##X"));
}

#[test]
fn another_alphabet_is_refused_with_the_legend_that_reads_it() {
    let other = TYPED.replace('#', "%").replace('S', "P").replace(' ', "0");
    assert_eq!(
        refusals(&other),
        [
            "1:1: '%' is drawn 22 times and means nothing here; if '%' is a wall, use `convert` with `--legend '%=Wall'`",
            "2:1: 'P' is drawn once and means nothing here; if 'P' is the entrance, use `convert` with `--legend 'P=Entrance'`",
            "2:2: '0' is drawn 11 times and means nothing here; if '0' is floor, use `convert` with `--legend '0=Floor'`",
        ]
    );
    let legend = ["%=Wall", "P=Entrance", "0=Floor"];
    assert_eq!(with_legend(&other, &legend), *read(TYPED));
    for wall in ["X", "=", "/", "1", "█"] {
        let legend = format!("{wall}=Wall");
        assert_eq!(
            with_legend(&TYPED.replace('#', wall), &[&legend]),
            *read(TYPED)
        );
        assert!(refusals(&TYPED.replace('#', wall))[0].contains(&legend));
    }
    let quest = with_legend("#####\nSkdX#\n#####", &["k=Box(2)", "d=Door(2)"]);
    assert_eq!(quest.mode.kind(), ModeKind::Quest);
}

#[test]
fn what_is_not_clear_in_a_drawing_is_refused_at_its_place() {
    for (text, error) in [
        (TYPED.replace("S  ", "S**"), "2:2: '*' is drawn 2 times"),
        (
            "# # #\nS . E\n# # #".into(),
            "1:2: there is a space between",
        ),
        (TYPED.replace('S', " "), "1:1: the drawing has no entrance"),
        (
            TYPED.replace("S ", "SX"),
            "4:7: a section has only one exit",
        ),
        (
            TYPED.replace("### #", "## #"),
            "3:7: this row is 6 squares wide",
        ),
        (
            format!("7 5\n{TYPED}"),
            "1:4: this row is 3 squares wide, but the maze's rows are 7; if it is no part",
        ),
    ] {
        assert_refused(&text, error);
    }
}

#[test]
fn a_legend_in_ron_gives_any_character_a_new_meaning() {
    let plain = drawn("", "#S## #..X ####");
    assert_eq!(
        drawn("legend: [('@', Wall), ('E', Exit)]", "@S@@ @..E @@@@"),
        plain
    );
    assert_eq!(
        drawn("legend: [('.', Wall), ('#', Floor)]", ".S.. .##X ...."),
        plain
    );
    assert_eq!(with_legend(&ron("", "@S@@ @..X @@@@"), &["@=Wall"]), *plain);
}

#[test]
fn a_drawing_is_never_read_as_something_else_in_silence() {
    assert_eq!(
        refusals(&ron("", "@S@@ @..X @@@@")),
        [
            "2:2: '@' is drawn 8 times and means Guide, which this mode does not have; if '@' is a wall, add `legend: [('@', Wall)]`"
        ]
    );
    for wall in ["W", "+", "1", "H", "X", "="] {
        let refusal = &refusals(&ron("", &"#S## #..X ####".replace('#', wall)))[0];
        assert!(refusal.contains(&format!("('{wall}', Wall)")), "{refusal}");
    }
    assert!(refusals(&ron("", "#S## #..E ####"))[0].contains("('E', Exit)"));
    assert!(warnings(&ron("", "#S### #.@@# #...X #####"))[0].contains("'@' is drawn 2 times"));
    assert!(warnings(&TYPED.replace('#', "$"))[0].contains("this maze has no walls"));
    assert!(warnings(TYPED).is_empty());
}

#[test]
fn an_edited_drawing_keeps_its_comments_and_characters() {
    let typed = format!("// mine\n{TYPED}");
    let edited = typed.replace("S   #", "S $  ");
    assert_eq!(
        SectionFormat::TextMaze.rewrite(&typed, &read(&edited)),
        Ok(edited)
    );
}

#[test]
fn a_mistyped_entry_says_what_is_wanted() {
    let refusal = |typed: &str| typed.parse::<LegendEntry>().unwrap_err().to_string();
    assert_eq!(
        refusal("%=wall"),
        "unknown name `wall`; did you mean `Wall`?"
    );
    for typed in ["", "%", "%=", "Wall=%"] {
        assert!(refusal(typed).contains("such as `%=Wall`"));
    }
}
