use std::sync::Arc;

use labyrinth_rules::floor::{Goal, Setting};
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::section::{
    BotStyle, Furnishing, PlateDoor, PlateOptions, Section, SectionSpec, SectionState, furnish,
    rehearse,
};

use crate::player::{drawn, made, read};

fn furnished(mode: ModeKind, seed: u64, plates: Option<PlateOptions>) -> Arc<Section> {
    let section = made(mode, seed, |options| {
        options.braid = if mode == ModeKind::Chase { 0.6 } else { 0.0 }
    });
    Arc::new(
        furnish(
            &section,
            &Furnishing {
                plates,
                landmarks: 5,
            },
            seed,
        )
        .unwrap(),
    )
}

#[test]
fn a_chute_needs_a_clue() {
    for seed in 0..12 {
        let section = furnished(ModeKind::Plain, seed, None);
        let (grid, chute) = (&section.grid, section.chute.unwrap().square);
        let way = grid.route(section.entrance, chute).unwrap();
        assert!(
            !section.route().unwrap().contains(&chute) && !grid.in_sight(section.entrance, chute)
        );
        assert!(
            way.iter()
                .filter(|&&square| grid.is_junction(square))
                .count()
                >= 3
        );
        assert_eq!(section.landmarks.len(), 5);
        assert!(
            section
                .landmarks
                .iter()
                .any(|landmark| way.contains(&landmark.seen_from()))
        );
    }
}

#[test]
fn every_mode_can_be_furnished_with_its_door_on_either_side_and_then_won() {
    let modes = [
        ModeKind::Plain,
        ModeKind::Chase,
        ModeKind::Quest,
        ModeKind::NineKeys,
    ];
    let layouts = modes.into_iter().flat_map(|mode| {
        [
            (mode, PlateDoor::BeforeChute),
            (mode, PlateDoor::AfterChute),
        ]
    });
    for ((mode, door), count) in layouts.zip([9, 2, 3, 4, 5, 6, 4, 3]) {
        let section = furnished(mode, count as u64, Some(PlateOptions { count, door }));
        let (plates, chute) = (
            section.plates.as_ref().unwrap(),
            section.chute.unwrap().square,
        );
        assert_eq!((plates.plates.len(), plates.order.len()), (count, count));

        let off_plates = |square| square != plates.door && plates.symbol_at(square).is_none();
        let reach = section.grid.search(section.entrance, off_plates, |_| false);
        assert!(plates.plates.iter().all(|plate| {
            plate
                .square
                .neighbours()
                .iter()
                .all(|&lane| reach.reaches(lane))
        }));
        match door {
            PlateDoor::BeforeChute => assert!(!reach.reaches(chute), "{mode}"),
            PlateDoor::AfterChute => assert!(
                reach.reaches(chute) && !reach.reaches(section.exit),
                "{mode}"
            ),
        }
        let wins = |seed| {
            let mut state = SectionState::new(Arc::clone(&section), Setting::Campaign, seed);
            rehearse(
                &mut state,
                BotStyle::Wary,
                &[Goal::Square(chute), Goal::Finish],
            ) && state.is_unlocked(plates.door)
        };
        assert!((0..3).any(wins), "{mode} {door:?}");
        assert_eq!(read(&SectionSpec::of(&section).to_ron()), section);
    }
}

#[test]
fn a_section_with_no_room_is_refused_with_advice() {
    let tiny = made(ModeKind::Plain, 1, |options| {
        (options.width, options.height) = (2, 2)
    });
    assert!(
        furnish(&tiny, &Furnishing::default(), 1)
            .unwrap_err()
            .to_string()
            .contains("try a larger one")
    );
}

#[test]
fn the_review_holds_a_campaign_section_to_a_campaigns_rules() {
    let findings = |fields, rows| {
        let review = drawn(fields, rows).review(Setting::Campaign);
        review
            .errors
            .iter()
            .chain(&review.warnings)
            .map(|fault| fault.message.clone())
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert!(findings("", "#S# #.# #X#").contains("needs a chute"));
    assert!(findings("", "#S# #<# #X#").contains("is on the way to the exit"));
    assert!(findings("", "#S### #.### #..># #X###").contains("fewer than three junctions"));
    assert!(findings("", "#### S..# #>## #X##").contains("entrance must be in the first row"));
    assert!(findings("", "#S## #... #>## #X##").contains("outer wall is open at (3, 1)"));
    let bypass = "#S########## #KKKKKKKKK.# #.#+######v# #...######## #X##########";
    assert!(findings("mode: NineKeys", bypass).contains("without opening the cave door"));
}
