use proptest::prelude::*;

use super::*;
use crate::samples::{self, CLEAN, OPEN, cell, read, with};
use crate::{Cell, Edge, Ticks};

/// A file of format version 1 with every field. It must read the same for ever.
const VERSION_1: &str = include_str!("version-1.ron");

fn errors(text: &str) -> Vec<String> {
    let errors = TerminalSpec::read(&Source::new("f", text)).unwrap_err();
    errors.iter().map(ToString::to_string).collect()
}

#[test]
fn version_1_reads_and_is_written_back_as_it_was() {
    let (spec, maze) = read(VERSION_1);
    assert_eq!(
        (maze.rings(), maze.exit(), maze.time_limit()),
        (3, cell(3, 10), Ticks(3060))
    );
    assert_eq!(maze.hazard_kinds(), crate::HazardKind::ALL[..4]);
    assert_eq!(spec.to_ron(), VERSION_1);
}

#[test]
fn version_2_reads_and_is_written_back_as_it_was() {
    let text = include_str!("version-2.ron");
    let mut spec = read(text).0;
    assert_eq!(spec.to_ron(), text);
    assert_eq!(
        spec.solution_script(),
        Some(samples::script("R2.5 L1 W0.25"))
    );
    spec.version = 1;
    spec.raise_version();
    assert_eq!(spec.version, 2);
}

/// Best times are filed under a hash of the hazards' bytes, and reports hash a whole terminal.
#[test]
fn a_terminal_of_version_1_keeps_its_stored_form() {
    let spec = read(VERSION_1).0;
    assert_eq!(
        postcard::to_stdvec(&spec.hazards).unwrap(),
        [
            4, 0, 6, 22, 1, 4, 0, 4, 6, 0, 0, 180, 193, 2, 4, 20, 3, 6, 10, 0, 0, 0, 64
        ]
    );
    let stored = ron::to_string(&spec).unwrap();
    assert!(
        ["idea", "solution", "medals_s"]
            .iter()
            .all(|field| !stored.contains(field))
    );
}

#[test]
fn what_is_offered_to_the_player_is_checked() {
    let fields = "idea: \" \", solution: \"R1 X\", medals_s: (gold: 9, silver: 8, bronze: 20)";
    let errors = errors(&with(OPEN, fields));
    let expected = [
        "give the idea here",
        "word 2 of the lever script",
        "`silver` must be from 9 to 600",
    ];
    assert_eq!(errors.len(), 3);
    assert!(
        errors
            .iter()
            .zip(expected)
            .all(|(error, words)| error.contains(words)),
        "{errors:?}"
    );
}

#[test]
fn all_errors_of_meaning_come_at_once_and_point_at_their_values() {
    let text = "Terminal(
time_limit_s: NaN, clue_time_s: -3, start_angle_deg: 1e30,
rings: [(gaps: [1, 6]), (walls: [2, -1, 2])],
exit: 99999999999,
hazards: [Hole(ring: 5, cell: 0), Hole(ring: 1, cell: 1), Switch(ring: 1, cell: 1),
  Rotor(ring: 2, cell: 0, span: 6, blades: 2, deg_per_s: inf)],
teaching: \" \", naive: [(lever: \"R1 X\")], needs: [SlackWins(at_least: 101, why: \"\")])";
    let expected = [
        "f:2:15: `time_limit_s` must be from 1 to 600, not NaN",
        "f:2:33: `clue_time_s` must be from 1 to 600, not -3.0",
        "f:2:54: `start_angle_deg` must be from -360 to 360, not 1e30",
        "f:3:20: ring 1 has cells 0 to 5, and no cell 6",
        "f:3:37: ring 2 has cells 0 to 11, and no cell -1",
        "f:3:41: cell 2 is listed twice",
        "f:4:7: ring 2 has cells 0 to 11, and no cell 99999999999",
        "f:5:22: this maze has rings 1 to 2, and no ring 5",
        "f:5:59: ring 1, cell 1 is taken by the hole before this",
        "f:6:58: a rotor on ring 2 turns 1 to 114 degrees a second either way, not inf",
        "f:6:33: `span` must be from 1 to 5, not 6",
        "f:7:11: give the reason here, in a few words",
        "f:7:32: word 2 of the lever script, `X`, must start with R (right), L (left) or W (wait), as in `R2.5 L1 W0.25`",
        "f:7:70: `at_least` must be from 0 to 100, not 101",
        "f:7:80: give the reason here, in a few words",
    ];
    assert_eq!(errors(text), expected);
}

#[test]
fn counts_are_bounded() {
    let rings = |count| {
        format!(
            "(time_limit_s: 9, exit: 0, rings: [{}])",
            "(),".repeat(count)
        )
    };
    assert_eq!(
        errors(&rings(1)),
        ["f:1:35: a maze has 2 to 12 rings, not 1"]
    );
    assert_eq!(
        errors(&rings(13)),
        ["f:1:35: a maze has 2 to 12 rings, not 13"]
    );
    let holes = with(
        OPEN,
        &format!("hazards: [{}]", "Hole(ring: 1, cell: 1),".repeat(33)),
    );
    assert!(errors(&holes)[0].ends_with("there are 33 hazards, and the limit is 32"));
}

#[test]
fn a_later_version_is_named_before_its_fields_are_faulted() {
    assert_eq!(
        errors("Terminal(magnets: [], version: 3)"),
        [
            "f:1:32: this file has format version 3, and this release of Labyrinth reads up to version 2"
        ]
    );
}

#[test]
fn changing_the_ring_count_keeps_a_sound_maze_with_a_route() {
    let mut spec = read(&with(CLEAN, "hazards: [Switch(ring: 3, cell: 0)]")).0;
    spec.set_ring_count(9);
    assert_eq!(
        spec.build().unwrap().survey().route.last(),
        Some(&cell(9, 40))
    );
    spec.set_ring_count(2);
    assert_eq!(
        (spec.build().unwrap().exit(), spec.hazards.len()),
        (cell(2, 10), 0)
    );
}

proptest! {
    #![proptest_config(samples::seeded(200))]

    #[test]
    fn changing_a_wall_changes_one_line_and_can_be_undone(at in 1..31_usize, inner: bool) {
        let (first, maze) = read(CLEAN);
        let cell = Cell::all(3).nth(at).unwrap();
        let edge = if inner { Edge::Inner(cell) } else { Edge::Side(cell) };
        let stood = maze.plan().has_wall(edge);
        let mut spec = first.clone();
        spec.set_wall(edge, !stood);
        prop_assert_eq!(spec.build().unwrap().plan().has_wall(edge), !stood);
        let (before, after) = (first.to_ron(), spec.to_ron());
        prop_assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 1);
        spec.set_wall(edge, stood);
        prop_assert_eq!(spec, first);
    }

    #[test]
    fn any_name_is_written_so_that_it_reads_back(name in prop::collection::vec(any::<char>(), 0..20)) {
        let spec = TerminalSpec { name: name.into_iter().collect(), ..TerminalSpec::blank(2) };
        prop_assert_eq!(read(&spec.to_ron()).0, spec);
    }
}

proptest! {
    #![proptest_config(samples::seeded(3000))]

    #[test]
    fn a_damaged_file_never_panics(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[-\\]\\[(){},:\"'/*#r\\\\.09é\t\n“ ]{0,3}"), 1..4),
    ) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        for (at, cut, typed) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + cut).min(bytes.len()), typed.bytes());
        }
        let lines = bytes.split(|&byte| byte == b'\n').count();
        let read = Source::decode("f", &bytes).map_err(|error| vec![error]).and_then(|source| TerminalSpec::read(&source));
        for error in read.err().unwrap_or_default() {
            prop_assert!((1..=lines).contains(&error.line));
            prop_assert!(error.render(labyrinth_text::Severity::Error).starts_with("error: f"));
        }
    }
}
