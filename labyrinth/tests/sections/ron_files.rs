use labyrinth_rules::floor::{Chute, LandmarkKind};
use labyrinth_rules::grid::Heading;
use labyrinth_rules::modes::chase::Chase;
use labyrinth_rules::modes::{Mode, ModeKind};
use labyrinth_rules::section::{SectionFile, SectionFormat, SectionSpec};
use labyrinth_rules::seed::Seed;
use labyrinth_rules::symbol::Symbol;
use labyrinth_text::Source;
use proptest::prelude::*;

use crate::player::{assert_refused, at, drawn, made, read, refusals, ron, seeded};

/// Format 1, exactly as it is written. It must read for ever.
const VERSION_1: &str = r######"Section(
    version: 1,
    seed: "winter",
    mode: Chase,
    chase_point: 40,
    chase_speed: 1,
    rows: [
        "#a###u#",
        "#.....#",
        "#s#m#=#",
        "#####.#",
        "#<$...#",
        "#####X#",
    ],
    legend: [
        ('m', Plate(Moon)),
        ('s', Plate(Sun)),
        ('a', Entrance),
        ('a', Collectible),
        ('u', Landmark(Urn, Down)),
    ],
    plate_order: [Moon, Sun],
)
"######;

#[test]
fn version_1_reads_and_is_written_back_the_same() {
    let section = read(VERSION_1);
    assert_eq!((section.entrance, section.exit), (at(1, 0), at(5, 5)));
    assert_eq!(
        section.mode,
        Mode::Chase(Chase {
            point: 40,
            speed: 1
        })
    );
    assert_eq!(section.collectibles, [at(1, 0), at(2, 4)].into());
    assert_eq!(
        section.chute,
        Some(Chute {
            square: at(1, 4),
            wall: Heading::Left
        })
    );
    assert_eq!(
        section.plates.as_ref().unwrap().square_of(Symbol::Moon),
        Some(at(3, 2))
    );
    assert_eq!(
        (section.landmarks[0].kind, section.landmarks[0].seen_from()),
        (LandmarkKind::Urn, at(5, 1))
    );
    assert_eq!(SectionSpec::of(&section).to_ron(), VERSION_1);
}

#[test]
fn a_seed_may_be_a_bare_number() {
    assert_eq!(drawn("seed: -12", "SX").seed, Some(Seed::new("-12")));
}

#[test]
fn mistakes_are_refused_at_their_place() {
    for (fields, rows, error) in [
        (
            "",
            "S.. .. ..X",
            "3:1: this row is 2 squares wide, but the maze's rows are 3",
        ),
        (
            "",
            "S.? ..X",
            "2:4: '?' is drawn once and means nothing here",
        ),
        ("", "S.. .SX", "3:3: a section has only one entrance"),
        ("", "S..", "1:15: the drawing has no exit"),
        ("", "", "1:15: `rows` is empty"),
        ("", "S>X", "2:3: the chute at (1, 0) points at floor"),
        ("", "S=X", "2:3: the plate door needs a plate_order"),
        (
            "plate_order: [Sun]",
            "S=X",
            "2:3: the plate door's order names the sun, but no plate shows it",
        ),
        (
            "legend: [('p', Plate(Sun))], plate_order: [Sun]",
            "Spp=X",
            "2:4: a second plate shows the sun",
        ),
        (
            "legend: [('p', Plate(Sun))], plate_order: [Sun]",
            "SpX",
            "1:15: the drawing has no plate door",
        ),
        (
            "legend: [('u', Landmark(Urn, Up))]",
            "SuX",
            "2:3: the urn at (1, 0) faces a wall",
        ),
        (
            "legend: [('S', Wall)]",
            "SX",
            "1:15: the drawing has no entrance",
        ),
        (
            "mode: Quest, legend: [('d', Door(1)), ('d', Wall)]",
            "SdX",
            "2:3: a door at (1, 0) is in a wall",
        ),
        (
            "mode: NineKeys",
            "SKW+X",
            "2:5: the cave door needs nine keys",
        ),
        (
            "mode: Chase, chase_point: 95",
            "SX",
            "3:30: `chase_point` is 95; it must be from 20 to 90",
        ),
        (
            "mode: Qeust",
            "SX",
            "3:10: unknown name `Qeust`; did you mean `Quest`?",
        ),
        ("version: 2", "SX", "3:13: this file has format version 2"),
    ] {
        assert_refused(&ron(fields, rows), error);
    }
    assert_refused(
        &ron("", &format!("SX{}", ".".repeat(1000))),
        "1:15: the grid is 1002 x 1 squares; the limit is 1001 x 1001",
    );
    assert_eq!(
        refusals(&ron("mode: Chase, chase_speed: 6", "SS.")).len(),
        3,
        "all in one go"
    );
}

#[test]
fn another_modes_marks_are_floor_and_earn_a_warning() {
    let file = SectionFile::read(&Source::new("maze", &ron("chase_point: 5", "S1AX"))).unwrap();
    assert_eq!(file.section, *drawn("", "S..X"));
    assert_eq!((file.warnings[0].line, file.warnings[0].column), (2, 3));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn generated_sections_survive_ron(seed: u64, mode in 0..3usize, braid in 0.0..=1.0, collectibles in 0..200u32) {
        let section = made(ModeKind::ALL[mode], seed, |options| (options.braid, options.collectibles) = (braid, collectibles));
        prop_assert_eq!(read(&SectionSpec::of(&section).to_ron()), section);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_file_is_refused_with_a_place_or_read_into_something_that_can_be_reviewed(
        format in 0..3usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-#*. SX$^=@1Aé0,:\\[\\]{}\"\n]{0,2}"), 1..4),
    ) {
        let section = made(ModeKind::Quest, 1, |options| (options.width, options.height) = (3, 2));
        let format = [SectionFormat::Ron, SectionFormat::PyMazeText, SectionFormat::PyMazeJson][format];
        let mut text: Vec<char> = format.write(&section).unwrap().chars().collect();
        for (place, typed) in edits {
            let place = place.index(text.len());
            text.splice(place..=place, typed.chars());
        }
        let source = Source::new("maze", &text.into_iter().collect::<String>());
        match SectionFile::read(&source) {
            Ok(file) => {
                let section = std::sync::Arc::new(file.section);
                let errors = section.review(labyrinth_rules::floor::Setting::Alone).errors;
                prop_assert!(!errors.is_empty() || section.walk_to(section.exit).is_some());
                prop_assert_eq!(file.format.locate(&source, errors.clone()).len(), errors.len());
            }
            Err(errors) => prop_assert!((1..=source.text().lines().count() + 1).contains(&errors[0].line)),
        }
    }
}
