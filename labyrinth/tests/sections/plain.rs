use std::sync::Arc;

use labyrinth_rules::floor::{BallKeyIs, SectionPress, SectionStatus, Setting};
use labyrinth_rules::grid::Point;
use labyrinth_rules::modes::SectionEvent;
use labyrinth_rules::section::Section;

use crate::player::{Player, at, drawn};

fn bend() -> Arc<Section> {
    drawn("", "#S### #.$.# #.#.# #v#.# ###X#")
}

fn plate_room(order: &str) -> Arc<Section> {
    let fields = format!(
        "legend: [('a', Plate(Sun)), ('b', Plate(Moon)), ('c', Plate(Star))], plate_order: [{order}]"
    );
    drawn(&fields, "#S##### #.....# #a#b#=# #####.# #c....# #####X#")
}

#[test]
fn the_tally_counts_time_moves_and_collectibles_until_the_exit() {
    let mut player = Player::alone(&bend());
    player.walk("DRLRRDD");
    assert_eq!(player.view().status, SectionStatus::Underway);
    player.wait(60.0);
    player.walk("D");
    assert_eq!(player.view().status, SectionStatus::Finished);
    player.walk("UD");
    player.wait(5.0);
    assert_eq!(
        player.view().tally.to_string(),
        "time 1:03   moves 8   collected 1/1"
    );
    assert_eq!(
        player.count(|event| matches!(event, SectionEvent::Collected(_))),
        1
    );
    assert_eq!(player.count(|event| *event == SectionEvent::Finished), 1);
}

#[test]
fn walking_into_a_wall_is_no_move_and_time_outside_is_no_time() {
    let mut player = Player::new(&bend(), Setting::Campaign, 0);
    player.walk("LR");
    let before = player.view().tally;
    player.input.position = None;
    player.wait(3.0);
    assert_eq!((before.moves, player.view().tally), (0, before));
}

#[test]
fn the_hint_lights_the_next_square_for_six_tenths_of_a_second() {
    let mut player = Player::alone(&bend());
    player.walk("DD");
    player.press(SectionPress::Hint);
    player.wait(0.59);
    assert_eq!(
        (player.lit(), player.view().tally.hints),
        (vec![at(1, 1)], 1)
    );
    player.tick();
    assert_eq!(player.lit(), []);
}

#[test]
fn the_hint_leads_to_a_waiting_ball_key() {
    let mut player = Player::new(&bend(), Setting::Campaign, 0);
    player.input.ball_key = BallKeyIs::AtChute;
    player.walk("D");
    player.press(SectionPress::Hint);
    assert_eq!(player.lit(), [at(1, 2)]);
}

#[test]
fn only_a_lone_section_maps_what_has_been_seen() {
    let section = bend();
    let seen = |player: &Player, square| player.state.seen().contains(&section.grid, square);
    let mut player = Player::alone(&section);
    assert!(seen(&player, at(1, 3)) && seen(&player, at(0, 3)) && !seen(&player, at(3, 4)));
    player.walk("DRR");
    assert!(seen(&player, at(1, 3)) && seen(&player, at(3, 4)));
    assert_eq!(
        Player::new(&section, Setting::Campaign, 0)
            .state
            .seen()
            .count(),
        0
    );
}

#[test]
fn plates_are_judged_only_once_the_whole_order_is_stepped() {
    let mut player = Player::alone(&plate_room("Moon, Sun"));
    let judged = |player: &Player, right| {
        player.count(|event| *event == SectionEvent::PlatesJudged { right })
    };
    player.walk("DDU");
    assert_eq!(
        (judged(&player, false), player.view().plates_stepped.len()),
        (0, 1)
    );
    player.walk("RRDURRD");
    assert_eq!((judged(&player, false), player.square()), (1, at(5, 1)));
    player.walk("LLDULLDURRRRDD");
    assert_eq!((judged(&player, true), player.square()), (1, at(5, 3)));
    // With the door open, plates count no more.
    player.walk("DLLLL");
    assert_eq!(
        player.count(|event| matches!(event, SectionEvent::PlateStepped(_))),
        4
    );
}

#[test]
fn a_wobble_on_a_plates_edge_is_one_step_and_a_return_is_two() {
    let section = plate_room("Sun, Sun");
    let mut player = Player::alone(&section);
    for y in [1.9, 2.05, 1.9, 2.2, 2.05, 2.2] {
        player.stand(Point::new(1.5, y));
    }
    assert_eq!(player.view().plates_stepped.len(), 1);
    player.walk("UD");
    assert!(player.state.is_unlocked(at(5, 2)));
    assert_eq!(section.walk_to(section.exit).unwrap().steps(), 13);
}

#[test]
fn a_plate_behind_its_own_door_fails_the_review() {
    let review = plate_room("Sun, Star").review(Setting::Alone);
    assert_eq!(review.errors[0].square, Some(at(5, 2)));
    assert!(
        review.errors[0]
            .message
            .contains("plates cannot be stepped in order")
    );
}
