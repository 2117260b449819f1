//! The rules of Nine Keys, in drawn caves.

use std::collections::BTreeSet;
use std::sync::Arc;

use labyrinth_rules::floor::{PursuerKind, PursuerView, SectionPress, SectionStatus, Setting};
use labyrinth_rules::grid::Point;
use labyrinth_rules::modes::SectionEvent;
use labyrinth_rules::section::Section;

use crate::player::{Player, at, drawn};

const NINE_KEYS: &str = "mode: NineKeys";

/// Eight keys along the top, and a wraith on the ninth at the far side of a loop.
fn ring() -> Arc<Section> {
    drawn(
        NINE_KEYS,
        "S..KKKKKKKK....+X ##.###########.## ##W............##",
    )
}

fn chamber() -> Arc<Section> {
    drawn(
        NINE_KEYS,
        "S#KKKKKKKK+X ...........# ...........# ...........# ........W..# ...........# ...........# ...........#",
    )
}

fn wraith(player: &Player) -> PursuerView {
    player.view().pursuers[0]
}

#[test]
fn a_wraith_sleeps_until_it_sees_the_player() {
    let mut player = Player::alone(&ring());
    player.appear(at(4, 0));
    player.wait(2.0);
    player.appear(at(9, 2));
    player.wait(2.0);
    assert!(!wraith(&player).awake, "behind rock, and then too far");
    player.walk("L");
    assert_eq!(
        player.count(|event| *event == SectionEvent::PursuitBegan(PursuerKind::Wraith, at(2, 2))),
        1
    );
}

#[test]
fn a_wraith_takes_five_steps_to_the_players_six() {
    let mut player = Player::alone(&ring());
    player.appear(at(8, 2));
    let start = wraith(&player).position.x;
    player.walk("RRRRRR");
    assert!((wraith(&player).position.x - start - 5.0).abs() < 0.12);
    assert!(!player.state.allows_running());
}

#[test]
fn a_wraith_follows_out_of_sight_and_its_touch_kills() {
    for seed in 0..20 {
        let mut player = Player::new(&ring(), Setting::Alone, seed);
        player.appear(at(8, 2));
        player.walk("RRRRRRUUL");
        // The very corner of a square is no shelter.
        player.stand(Point::new(13.2, 0.2));
        player.wait(15.0);
        assert_eq!(player.view().status, SectionStatus::Caught);
    }
}

#[test]
fn a_wraith_led_round_a_loop_leaves_its_key_and_nine_keys_open_the_door() {
    let mut player = Player::alone(&ring());
    player.appear(at(8, 2));
    player.walk("RRRRRRUU");
    player.walk(&format!("{}DD", "L".repeat(12)));
    assert_eq!(
        player.events.last(),
        Some(&SectionEvent::KeyTaken {
            square: at(2, 2),
            held: 9
        })
    );
    assert_eq!(
        (player.view().status, player.view().tally.score),
        (SectionStatus::Underway, Some(8 * 100 + 250))
    );
    player.walk(&format!("{}UUR", "R".repeat(12)));
    let view = player.view();
    assert_eq!(
        (view.status, view.tally.keys),
        (SectionStatus::Finished, Some((9, 9)))
    );
    assert_eq!(
        view.tally.score,
        Some(1050 + 1000 + 2 * (600 - view.tally.seconds() as u32))
    );
    assert!(
        view.pursuers.is_empty()
            && player.state.allows_running()
            && player.state.is_passable(at(0, 0))
    );
}

#[test]
fn eight_keys_do_not_open_the_door_and_the_hint_leads_to_the_ninth() {
    let mut player = Player::alone(&ring());
    player.appear(at(3, 0));
    player.walk(&"R".repeat(12));
    assert_eq!(
        (player.square(), player.view().tally.keys),
        (at(14, 0), Some((8, 9)))
    );
    player.press(SectionPress::Hint);
    assert_eq!(player.lit(), [at(14, 1)]);
}

#[test]
fn in_a_campaign_the_cave_seals_at_the_first_key_and_a_catch_puts_all_back() {
    let section = ring();
    let mut player = Player::new(&section, Setting::Campaign, 0);
    player.walk("RR");
    assert!(player.state.is_passable(section.entrance));
    player.walk("R");
    assert!(!player.state.is_passable(section.entrance));
    while player.events.last() != Some(&SectionEvent::BarrierOpened(section.barriers()[1])) {
        player.tick();
    }
    let view = player.view();
    assert_eq!(
        (view.status, view.tally.keys, view.tally.catches),
        (SectionStatus::Underway, Some((0, 9)), 1)
    );
    assert_eq!(
        (wraith(&player).awake, wraith(&player).position),
        (false, at(2, 2).centre())
    );
    assert!(player.state.is_passable(section.entrance));
}

#[test]
fn alone_the_cave_is_sealed_from_the_start_but_never_on_the_player() {
    let section = ring();
    let mut player = Player::alone(&section);
    assert!(player.state.is_passable(section.entrance));
    player.appear(section.start(Setting::Alone));
    assert_eq!(
        (player.square(), player.state.is_passable(section.entrance)),
        (at(13, 0), false)
    );
}

#[test]
fn wraiths_take_different_ways_across_a_chamber_and_the_same_for_one_seed() {
    let way = |seed| {
        let mut player = Player::new(&chamber(), Setting::Alone, seed);
        player.appear(at(3, 6));
        let mut way = Vec::new();
        while player.view().status == SectionStatus::Underway {
            way.push(wraith(&player).heading_for.square());
            player.tick();
        }
        way.dedup();
        way
    };
    assert_eq!(way(1), way(1));
    assert!((0..12).map(way).collect::<BTreeSet<_>>().len() >= 3);
}

#[test]
fn up_close_a_wraith_sometimes_blunders_past_a_sidestep() {
    let blunders = |seed| {
        let mut player = Player::new(&chamber(), Setting::Alone, seed);
        player.appear(at(2, 4));
        while wraith(&player).heading_for.x > 6.0 {
            player.tick();
        }
        // Suddenly behind it: the only sensible step is to turn round.
        let passing = wraith(&player).heading_for;
        player.appear(passing.square().offset(3, 0));
        while wraith(&player).heading_for == passing {
            player.tick();
        }
        wraith(&player).heading_for.x < passing.x
    };
    let count = (0..40).filter(|&seed| blunders(seed)).count();
    assert!((10..=30).contains(&count), "{count} of 40");
}

#[test]
fn a_wraith_in_a_dead_end_fails_the_review() {
    let review = drawn(NINE_KEYS, "S.KKKKKKKK+X #.########## #..........W").review(Setting::Alone);
    assert!(
        review.errors[0]
            .message
            .contains("no way past the wraiths was found")
    );
    assert_eq!(ring().review(Setting::Alone).errors, []);
}
