//! Every mistake in a file gets its place and its cause.

use proptest::prelude::*;

use super::properties::seeded;
use super::*;
use crate::modes::Mode;
use crate::section::{Section, SectionFile, SectionSpec};

const SOUND: &str = include_str!("sound.ron");

fn read(text: &str) -> Result<SectionFile, Vec<labyrinth_text::Diagnostic>> {
    SectionFile::read(&Source::new("board.ron", text))
}

#[test]
fn each_mistake_is_placed_and_explained() {
    assert!(read(SOUND).unwrap().warnings.is_empty());
    for (sound, broken, place, cause) in [
        (
            "#o.. ...#",
            "#o.. ..#",
            (4, 9),
            "row 1 is 8 tiles wide, but the map is 9",
        ),
        (
            "#o.. ...#",
            "#o..é...#",
            (4, 14),
            "'é' at (4, 1) is not a tile",
        ),
        (
            "at: (4, 1), p",
            "at: (4, 0), p",
            (13, 23),
            "\"a\" at (4, 0) is on a wall",
        ),
        ("at: (4, 1), p", "at: (40, 1), p", (13, 23), "off the board"),
        (
            "player: (4, 5)",
            "player: (4.25, 5)",
            (11, 13),
            "halfway between two tiles",
        ),
        (
            "player: (4, 5)",
            "player: (NaN, 5)",
            (11, 13),
            "off the board",
        ),
        ("player: (4, 5),", "", (2, 10), "needs `player"),
        (
            "id: \"b\"",
            "id: \"a\"",
            (14, 14),
            "two ghosts have the id \"a\"",
        ),
        (
            "anchor: \"a\"",
            "anchor: \"z\"",
            (14, 77),
            "no ghost with the id \"z\"",
        ),
        (
            "[\"east\"]",
            "[\"easst\"]",
            (19, 33),
            "did you mean \"east\"",
        ),
        (
            "house: (exit: (4, 1), home: (4, 3)),",
            "",
            (14, 23),
            "there is no `house`",
        ),
        (
            "exit: (4, 1)",
            "exit: (4, 5)",
            (16, 19),
            "through a `=` door",
        ),
        (
            "#.#####.#",
            "#.##.##.#",
            (7, 14),
            "the dot at (4, 4) cannot be reached",
        ),
        ("[5, 9]", "[5, 5]", (20, 43), "must rise, but 5 follows 5"),
        ("[5, 9]", "[0, 9]", (20, 40), "start from 1"),
        (
            "ghost_speed: 5",
            "ghost_speed: inf",
            (21, 34),
            "from 0.1 to 60",
        ),
        ("{\"b\"", "{\"c\"", (21, 45), "no ghost with the id \"c\""),
        ("lives: 3", "lives: 0", (22, 12), "from 1 to 999"),
        ("lives: 3", "livs: 3", (22, 5), "lives"),
        ("lives: 3", "turn_after: 0.5", (22, 17), "from 0 to 0.499"),
        ("lives: 3", "generator: (cols: 20)", (22, 23), "must be odd"),
        (
            "lives: 3",
            "generator: (ghost_count: 65)",
            (22, 30),
            "from 0 to 64",
        ),
        (
            "lives: 3",
            "generator: (rows: 11, house: true)",
            (22, 34),
            "at least 13",
        ),
        (
            "lives: 3",
            "then: (map: [\"#\"], player: (0, 0))",
            (22, 32),
            "on a wall",
        ),
        ("at: (7, 3)", "at: (4, 5)", (18, 30), "where someone starts"),
        (
            "entrance: (2, 0)",
            "entrance: (2, 1)",
            (1, 43),
            "edge of the board",
        ),
        ("mode: MazeChase, ", "", (1, 61), "needs `mode: MazeChase`"),
    ] {
        let mut text = SOUND.replacen(sound, broken, 1);
        if broken == "#.##.##.#" {
            text = text
                .replace(" ....... ", " ...#... ")
                .replace("player: (4, 5)", "player: (2, 5)")
                .replace("(4.5, 5)", "(2, 5)");
        }
        let errors = read(&text)
            .err()
            .unwrap_or_else(|| panic!("{broken} was accepted"));
        let first = &errors[0];
        assert!(first.message.contains(cause), "{broken}: {first}");
        assert_eq!((first.line, first.column), place, "{broken}: {first}");
    }
}

#[track_caller]
fn assert_refused(config: Config, cause: &str) {
    let problems = config.build().unwrap_err();
    assert!(problems[0].message.contains(cause), "{problems:?}");
}

#[test]
fn a_million_tiles_is_the_limit() {
    let field = |rows| Config {
        map: vec![".".repeat(1000); rows],
        player: Some(Spot(0.0, 0.0)),
        ..Config::default()
    };
    assert_eq!(field(1000).build().unwrap().first.dots.count(), 1_000_000);
    assert_refused(field(1001), "1001000 tiles, and the limit is 1000000");
}

#[test]
fn a_board_that_could_not_be_finished_is_refused() {
    let ghost =
        r#"ghosts: [(id: "a", at: (4, 0), home: (0, 0), personality: Chase, scatter: (0, 0))]"#;
    for (map, fields, cause) in [
        ("   ", "", "nothing to clear"),
        (
            " . ",
            "goal: Score, pellet_score: 0",
            "can earn 1000 points",
        ),
        (
            "    .",
            r#"gates: [(id: "g", at: (2, 0))], keys: [(at: (3, 0), gates: ["g"])]"#,
            "(4, 0) cannot be reached",
        ),
        (
            " .# .",
            "portals: [(from: (1, 0), direction: Right, to: (3, 0))]",
            "but none back",
        ),
        (" .#  ", ghost, "no way home"),
    ] {
        assert_refused(typed(map, &format!("player: (0, 0), {fields}")), cause);
    }
    assert_refused(Config::default(), "give a `map` or a `generator`");
}

#[test]
fn what_has_no_effect_is_warned_of() {
    let text = SOUND
        .replace("[5, 9]", "[5, 90]")
        .replace("HHH#.#", "HHH# #")
        .replace("gates: [\"east\"]", "gates: []");
    let warnings: Vec<_> = read(&text)
        .unwrap()
        .warnings
        .iter()
        .map(|warning| warning.line)
        .collect();
    assert_eq!(warnings, [20, 18]);
}

#[test]
fn a_written_file_reads_back_the_same() {
    let presets = [classic(1), garden(Generator::default())]
        .map(|config| config.build().unwrap())
        .map(|game| Section::new(game.parts(None), Mode::MazeChase(game)).unwrap());
    for section in presets.into_iter().chain([read(SOUND).unwrap().section]) {
        let spec = SectionSpec::of(&section);
        assert_eq!(read(&spec.to_ron()).unwrap().section, section);
        assert_eq!(
            serde_json::from_value::<SectionSpec>(serde_json::json!(spec)).unwrap(),
            spec
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_file_with_a_few_slips_is_refused_or_can_be_played(
        slips in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>()), 1..3),
    ) {
        let numbers = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "-1", "2147483647", "-2147483648", "1e300", "1.5"];
        let places: Vec<usize> = SOUND.match_indices(|c: char| c.is_ascii_digit() || "#.=H".contains(c)).map(|(at, _)| at).collect();
        let mut pieces: Vec<&str> = (0..SOUND.len()).map(|at| &SOUND[at..=at]).collect();
        for (place, choice) in slips {
            let at = *place.get(&places);
            let is_number = SOUND.as_bytes()[at].is_ascii_digit();
            let choices = if is_number { &numbers[..] } else { &["#", ".", " ", "o", "H", "="] };
            pieces[at] = choices[choice.index(choices.len())];
        }
        match read(&pieces.concat()) {
            Err(errors) => prop_assert!(errors.iter().all(|error| error.line > 0)),
            Ok(file) => {
                let Mode::MazeChase(definition) = &file.section.mode else { unreachable!() };
                let mut play = Play::of(definition.config().clone());
                restless(1).take(5 * SECOND as usize).for_each(|wish| play.run(wish, 1));
                prop_assert!(play.game.clone().restore(&play.game.snapshot()).is_ok());
            }
        }
    }
}
