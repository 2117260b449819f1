use labyrinth_text::*;

use crate::TerminalSpec;
use crate::samples::{CLEAN, read};
use labyrinth_text::path;

fn error(text: &str) -> String {
    Source::new("f", text)
        .parse::<TerminalSpec>()
        .unwrap_err()
        .to_string()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_reads_the_same_and_is_written_back() {
    let windows = CLEAN.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let saved = [
        windows.clone().into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for bytes in saved {
        let source = Source::decode("f", &bytes).unwrap();
        assert_eq!((source.text(), source.encode(CLEAN)), (CLEAN, bytes));
    }
}

#[test]
fn every_way_of_typing_reads_the_same() {
    let typed = [
        CLEAN.replace(' ', "\t"),
        CLEAN.replace("23", "23.0"),
        CLEAN.replace("Terminal", "#![enable(implicit_some)] /* ( /* \" */ */"),
        CLEAN.replace("])", ",],)"),
        CLEAN.replace('\n', " // é ) \"\n") + "// the end",
    ];
    for text in typed {
        assert_eq!(read(&text), read(CLEAN));
    }
}

#[test]
fn errors_of_syntax_name_their_place_and_cause() {
    let cases = [
        ("", "f:1:1: the file is empty"),
        (
            "Terminal(\n  time_limt_s: 3)",
            "f:2:3: unknown field `time_limt_s`; did you mean `time_limit_s`?",
        ),
        (
            "(time_limit: 3)",
            "f:1:2: unknown field `time_limit`; did you mean `time_limit_s`?",
        ),
        (
            "(rings: [(zzz: 1)])",
            "f:1:11: unknown field `zzz`; expected one of `gaps`, `walls`",
        ),
        (
            "(hazards: [antiball(ring: 1)])",
            "f:1:12: unknown name `antiball`; did you mean `AntiBall`?",
        ),
        (
            "Termnal()",
            "f:1:1: expected `Terminal` here, not `Termnal`",
        ),
        (
            "(exit: 1, exit: 2)",
            "f:1:11: the field `exit` is given twice",
        ),
        (
            "\n(time_limit_s: 3, rings: [])",
            "f:2:1: the field `exit` is missing",
        ),
        (
            "(hazards: [Hole(ring: 1)])",
            "f:1:12: the field `cell` is missing",
        ),
        (
            "(time_limit_s: \"30\")",
            "f:1:16: expected a number in `time_limit_s`",
        ),
        (
            "(hazards: [Hole(2, 11)])",
            "f:1:17: each value needs its field's name; write `Hole(ring: 2, cell: 11)`",
        ),
        (
            "(hazards: [Hole(ring: 2,11)])",
            "f:1:25: each value needs its field's name; write `Hole(ring: 2, cell: 11)`",
        ),
        (
            "(rings: [([1], [2])])",
            "f:1:11: each value needs its field's name; write `(gaps: [1], walls: [2])`",
        ),
        (
            "(hazards: [Anti-Ball(ring: 1)])",
            "f:1:12: unknown name `Anti-Ball`; did you mean `AntiBall`?",
        ),
        (
            "(time-limit-s: 3)",
            "f:1:2: unknown field `time-limit-s`; did you mean `time_limit_s`?",
        ),
        (
            "(time_limit_s: 12,5, exit: 1)",
            "f:1:16: a number takes a point, not a comma; write `12.5`",
        ),
        (
            "(\"exit\": 1)",
            "f:1:2: a name takes no quotes; write `exit`",
        ),
        ("# a note\n(exit: 1)", "f:1:1: a comment starts with `//`"),
        ("(exit: 1.5)", "f:1:8: expected a whole number in `exit`"),
        ("(exit: NaN)", "f:1:8: expected a whole number in `exit`"),
        ("(exit: 1e99)", "f:1:8: expected a whole number in `exit`"),
        (
            "(rings: [(gaps: 3)])",
            "f:1:17: expected a list in square brackets in `gaps`",
        ),
        (
            "(name: first)",
            "f:1:8: expected text in double quotes in `name`",
        ),
        (
            "(name: “first”)",
            "f:1:8: curly quotes do not work here; use a straight `\"`",
        ),
        (
            "(name: \"first, exit: 1)",
            "f:1:8: this text has no closing `\"`",
        ),
        (
            "(exit: 1\n time_limit_s: 3)",
            "f:2:2: expected a comma or a closing bracket before this",
        ),
        (
            "(exit = 1)",
            "f:1:7: expected a colon after the field's name",
        ),
        ("(exit: 1, # note\n)", "f:1:11: a comment starts with `//`"),
        (
            "(rings: [(),\n",
            "f:1:13: the file ends too soon; is a closing bracket missing?",
        ),
        (
            "(exit: 1, /* note)",
            "f:1:11: a `/*` comment is never closed",
        ),
        (
            "(version: -1)",
            "f:1:11: this whole number is negative or too large for its field",
        ),
    ];
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(text, expected)| (error(text), expected))
        .filter(|(a, b)| a != b)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_caret_lines_up_after_windows_line_ends_and_accents() {
    let source = Source::decode("f.ron", "(\r\nname: \"Café été\", exot: 1)".as_bytes()).unwrap();
    let expected = "\
error: f.ron:2:19: unknown field `exot`; did you mean `exit`?
  |
2 | name: \"Café été\", exot: 1)
  |                   ^^^^";
    assert_eq!(
        source
            .parse::<TerminalSpec>()
            .unwrap_err()
            .render(Severity::Error),
        expected
    );
}

#[test]
fn limits_are_named() {
    assert_eq!(
        error(&"[".repeat(100_000)),
        "f:1:33: brackets nest deeper than the limit of 32"
    );
    assert!(error(&" ".repeat(MAX_RON_BYTES + 1)).ends_with("the limit of 2 MiB for RON"));
    let huge = Source::decode("f", &vec![0; MAX_BYTES + 1]).unwrap_err();
    assert!(huge.message.ends_with("the limit of 24 MiB"));
}

#[test]
fn bytes_that_are_not_text_are_placed() {
    let place =
        |bytes: &[u8]| Source::decode("f", bytes).map_err(|error| (error.line, error.column));
    assert_eq!(place(b"(\nname: \"Caf\xe9\")"), Err((2, 11)));
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let unmarked = Source::decode("f", &utf16(CLEAN, bytes)).unwrap_err();
        assert!(unmarked.message.contains("UTF-16 with no byte-order mark"));
    }
    assert_eq!(place(b"ab\0"), Err((1, 3)));
    assert_eq!(place(b"\xff\xfea\0b"), Err((1, 2)));
}

#[test]
fn a_path_finds_its_value_through_wrappers_comments_and_text() {
    let text =
        r##"Top(a: r#"a ", [ "#, /* b: 0, */ b: Some(In(Thing(c: [1, (2, "x\"é"), ')']))))"##;
    let source = Source::new("f", text);
    let found = |path: Path| source.span_of(&path).map(|span| &text[span]);
    assert_eq!(found(path!["b", "c", 1, 0]), Some("2"));
    assert_eq!(found(path!["b", "c", 2]), Some("')'"));
    assert_eq!(
        found(path!["b", "c", 1, 1].then(Step::Character(2))),
        Some("é")
    );
    assert_eq!(found(path!["b", "d"]), None);

    let problem = Problem::new(path!["c", 7], "gone").within(&path!["b"]);
    assert_eq!(
        source.locate([problem])[0].column,
        text.find("[1").unwrap() + 1
    );
    assert_eq!(source.outline().fields, ["a", "b"]);
}

#[test]
fn a_part_keeps_its_lines_and_columns() {
    let source = Source::new("f", "Top(a: \"é\",\n b: \"é\", c: In(d: 1), e: 2)");
    let part = source.part(&path!["c"]).unwrap();
    assert_eq!(part.text().trim(), "In(d: 1)");
    let found = &part.locate([Problem::new(path!["d"], "wrong")])[0];
    assert_eq!(found.to_string(), "f:2:19: wrong");
}

#[test]
fn a_newer_version_is_known_however_ron_lets_it_be_spelt() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    let spaces = "\t\u{b}\u{c}\u{85}\u{200e}\u{200f}\u{2028}\u{2029}".chars();
    let spaced = spaces.map(|space| format!("{space}version{space}:{space}8{space}"));
    let spelt = ["0x8", "0b1000", "+8", "0_8", "8u32", "/* 1 */ 8 /* 1 */"];
    let spelt = spelt.into_iter().map(|number| format!("version: {number}"));
    for field in spaced.chain(spelt).chain(["r#version: 8".to_owned()]) {
        let source = Source::new("file", &format!("({field})"));
        assert_eq!(
            source.parse_versioned(8),
            Ok(Versioned { version: 8 }),
            "{field}"
        );
        let refusal = source.parse_versioned::<Versioned>(7).unwrap_err();
        assert!(refusal.message.contains("format version 8"), "{field}");
    }
}
