use std::sync::Arc;

use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::floor::{GuideAnswer, Item, SectionPress, SectionStatus, Setting};
use labyrinth_rules::modes::quest::Quest;
use labyrinth_rules::modes::{Mode, ModeKind, ModeOptions, SectionEvent};
use labyrinth_rules::section::Section;
use proptest::prelude::*;

use crate::player::{Player, at, drawn, made, seeded};

fn two_stages() -> Arc<Section> {
    drawn("mode: Quest", "S@.A..B.X #.##.#### #1##2####")
}

fn item(number: i64) -> Item {
    Item::try_from(number).unwrap()
}

fn chain(section: &Section) -> &Quest {
    match &section.mode {
        Mode::Quest(quest) => quest,
        other => panic!("{other:?} is no quest"),
    }
}

fn laid_on(rows: &str, stages: u8) -> Quest {
    let options = ModeOptions {
        quest: labyrinth_rules::modes::quest::Options { stages },
        ..ModeOptions::default()
    };
    chain(
        &Arc::unwrap_or_clone(drawn("", rows))
            .in_mode(ModeKind::Quest, &options, 1)
            .unwrap(),
    )
    .clone()
}

#[test]
fn the_guide_tells_the_way_by_the_landmarks_on_it() {
    let legend = "mode: Quest, legend: [('u', Landmark(Urn, Down)), ('w', Landmark(Well, Down)), ('b', Landmark(Bell, Left))]";
    let section = drawn(legend, "##u#w#### S@.....AX ####.#### ####.b### ####1####");
    let told = |answer, from| chain(&section).told(&section, answer, from, &[0.0]);
    let (boxed, carried) = (
        GuideAnswer::StillBoxed(item(1)),
        GuideAnswer::Carried(item(1)),
    );
    assert_eq!(
        told(boxed, at(0, 1)),
        "The sun lies in its box. Pass the urn, turn right at the well, pass the bell, and you are there."
    );
    assert_eq!(
        told(carried, at(4, 4)),
        "Take the sun to its door. Pass the bell, turn right at the well, and go a little further."
    );
    assert_eq!(
        told(carried, at(5, 1)),
        "Take the sun to its door. Look near the well."
    );
    let bare = two_stages();
    assert_eq!(
        chain(&bare).told(&bare, boxed, at(0, 0), &[0.0; 2]),
        boxed.to_string()
    );
}

#[test]
fn a_door_refuses_at_no_cost_then_opens_for_its_item_and_stays_open() {
    let mut player = Player::alone(&two_stages());
    player.walk("RRR");
    assert_eq!((player.square(), player.view().tally.moves), (at(2, 0), 2));
    assert_eq!(
        player.count(|event| matches!(event, SectionEvent::BarrierRefused(_))),
        1
    );
    player.walk("LDD");
    assert_eq!(
        player.events.last(),
        Some(&SectionEvent::BoxOpened {
            square: at(1, 2),
            item: item(1)
        })
    );
    player.walk("UUR");
    assert_eq!(
        player.view().barriers_open,
        [0.0, 0.0],
        "standing beside a door does not open it"
    );
    player.walk("RRRR");
    assert_eq!(
        (player.square(), player.view().barriers_open),
        (at(5, 0), vec![1.0, 0.0])
    );
    assert!(
        player
            .view()
            .tally
            .to_string()
            .ends_with("moves 11   items 1/2")
    );
    player.walk("LDDUURRRR");
    assert_eq!(
        (player.view().status, player.view().items),
        (SectionStatus::Finished, vec![item(1), item(2)])
    );
}

#[test]
fn the_guide_lights_the_errand_for_a_moment_and_speaks_for_six_seconds() {
    let mut player = Player::alone(&two_stages());
    player.press(SectionPress::AskGuide);
    assert_eq!(player.lit(), [at(1, 2)]);
    player.wait(0.6);
    assert_eq!(player.lit(), []);
    player.wait(5.39);
    assert_eq!(
        player.view().guide_says,
        Some(GuideAnswer::StillBoxed(item(1)))
    );
    player.tick();
    assert_eq!(
        (player.view().guide_says, player.view().tally.ticks),
        (None, 722)
    );
}

#[test]
fn an_answer_is_reworded_at_the_box_and_dropped_at_the_door() {
    let mut player = Player::alone(&two_stages());
    player.press(SectionPress::AskGuide);
    player.walk("RDD");
    assert_eq!(
        player.view().guide_says,
        Some(GuideAnswer::Carried(item(1)))
    );
    player.walk("UURR");
    assert_eq!(player.view().guide_says, None);
    assert!(player.view().tally.seconds() < 6.0);
}

#[test]
fn the_guide_answers_from_anywhere_and_the_hint_still_points_at_the_exit() {
    let mut player = Player::alone(&two_stages());
    player.walk("RDDUURRRDD");
    player.press(SectionPress::AskGuide);
    player.press(SectionPress::Hint);
    assert_eq!(player.lit(), [at(4, 1), at(6, 0)]);
    player.walk("UURR");
    player.press(SectionPress::AskGuide);
    assert_eq!(
        (player.view().guide_says, player.lit()),
        (Some(GuideAnswer::AllOpen), vec![])
    );
}

#[test]
fn without_a_guide_nobody_answers() {
    for section in [drawn("mode: Quest", "S1AX"), drawn("", "S@1AX")] {
        let mut player = Player::alone(&section);
        player.press(SectionPress::AskGuide);
        assert!(player.view().guide_says.is_none() && !player.state.offers(SectionPress::AskGuide));
    }
}

#[test]
fn doors_are_spaced_evenly_with_halves_rounded_to_even() {
    // Ten steps: a quarter is 2.5 and three quarters 7.5.
    let quest = laid_on("S$........X .##.##.####", 3);
    assert_eq!(
        quest.doors.into_iter().collect::<Vec<_>>(),
        [
            (at(2, 0), item(1)),
            (at(5, 0), item(2)),
            (at(8, 0), item(3))
        ]
    );
    assert_eq!(
        quest.boxes.into_keys().collect::<Vec<_>>(),
        [at(0, 1), at(3, 1), at(6, 1)]
    );
    assert_eq!(
        quest.guide,
        Some(at(3, 0)),
        "the first square with no door or collectible"
    );
}

#[test]
fn a_maze_too_small_gets_fewer_stages_or_none() {
    assert_eq!(laid_on("S...X .####", 9).doors.len(), 1);
    assert_eq!(laid_on("S.X", 3), Quest::default());
}

#[test]
fn the_walk_with_doors_takes_the_best_order_of_boxes() {
    let section = drawn("mode: Quest", "1...S.2 ####.## ####B## ####A## ####X##");
    assert_eq!(
        (
            section.route().unwrap().len() - 1,
            section.walk_to(section.exit).unwrap().steps()
        ),
        (4, 16)
    );
}

#[test]
fn the_review_fails_a_box_behind_its_door_and_warns_of_a_door_with_a_way_round() {
    let review = drawn("mode: Quest", "S1A.B2X").review(Setting::Alone);
    assert_eq!(
        review
            .errors
            .iter()
            .map(|fault| fault.square)
            .collect::<Vec<_>>(),
        [Some(at(4, 0))]
    );
    let review = drawn("mode: Quest", "S1.A.X ##.#.# ##...#").review(Setting::Alone);
    assert!(
        review.errors.is_empty() && review.warnings[0].message.contains("(3, 0) gates nothing")
    );
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_generated_quest_can_be_finished_in_order(
        seed: u64,
        size in (2..12u32, 2..12u32),
        stages in 1..=9u8,
        algorithm in 0..3usize,
        braid in prop::sample::select(vec![0.0, 0.0, 0.4, 1.0]),
        collectibles in 0..6u32,
    ) {
        let section = made(ModeKind::Quest, seed, |options| {
            (options.width, options.height) = size;
            (options.algorithm, options.braid, options.collectibles) = (Algorithm::ALL[algorithm], braid, collectibles);
            options.mode_options.quest.stages = stages;
        });
        let quest = chain(&section);
        let mut player = Player::alone(&section);
        player.squares_per_s = 30.0;
        let mut stops = Vec::new();
        for item in quest.items() {
            let door = quest.doors.iter().find(|(_, wanted)| **wanted == item).unwrap().0;
            stops.extend([quest.box_of(item).unwrap(), *door]);
        }
        // Each stop is reached through the doors opened so far, and no others.
        for stop in stops.into_iter().chain([section.exit]) {
            let admits = |square| square == stop || player.state.is_passable(square);
            let way = section.grid.route_through(player.square(), stop, admits);
            way.unwrap()[1..].iter().for_each(|&square| player.step_to(square));
            prop_assert_eq!(player.square(), stop);
        }
        prop_assert_eq!(player.view().status, SectionStatus::Finished);
        prop_assert!(quest.doors.len() <= stages.into());
        let review = section.review(Setting::Alone);
        prop_assert!(review.errors.is_empty());
        prop_assert!(braid > 0.0 || quest.doors.is_empty() || review.warnings.is_empty(), "{:?}", review);
    }

    #[test]
    fn each_box_lies_in_the_part_that_the_door_before_it_opens(seed: u64) {
        let section = made(ModeKind::Quest, seed, |_| {});
        let quest = chain(&section);
        prop_assert_eq!((quest.doors.len(), quest.guide), (3, Some(at(1, 1))));
        for (&place, item) in &quest.boxes {
            let way = section.grid.route(section.entrance, place).unwrap();
            let doors_passed = way.iter().filter(|square| quest.doors.contains_key(square)).count();
            prop_assert_eq!(doors_passed + 1, usize::from(item.number()));
        }
    }
}
