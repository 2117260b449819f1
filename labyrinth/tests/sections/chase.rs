use std::sync::Arc;

use labyrinth_rules::floor::{
    BallKeyIs, Goal, PursuerKind, SectionStatus, Setting, WALK_SQUARES_PER_S,
};
use labyrinth_rules::grid::Point;
use labyrinth_rules::modes::chase::Chase;
use labyrinth_rules::modes::{ModeKind, SectionEvent};
use labyrinth_rules::section::{BotStyle, Section, SectionState, rehearse};
use proptest::prelude::*;

use crate::player::{Player, at, drawn, made, seeded};

/// A route of twenty steps along the top, and a branch that runs beside it.
fn corridor(point: u8, speed: u8) -> Arc<Section> {
    let fields = format!("mode: Chase, chase_point: {point}, chase_speed: {speed}");
    drawn(
        &fields,
        "S...................X #.################### #....................",
    )
}

fn chaser(player: &Player) -> Option<Point> {
    player
        .view()
        .pursuers
        .first()
        .map(|pursuer| pursuer.position)
}

#[test]
fn the_chaser_appears_at_the_entrance_at_the_chase_point() {
    for (point, steps) in [(20, 4), (55, 11), (56, 12), (90, 18)] {
        let mut player = Player::alone(&corridor(point, 0));
        player.walk(&"R".repeat(steps - 1));
        assert_eq!(chaser(&player), None);
        player.appear(at(steps as i32, 0));
        assert_eq!(chaser(&player), Some(at(0, 0).centre()));
        assert_eq!(
            player.events.last(),
            Some(&SectionEvent::PursuitBegan(PursuerKind::Chaser, at(0, 0)))
        );
    }
}

#[test]
fn moves_off_the_route_never_start_the_chase() {
    let mut player = Player::alone(&corridor(20, 5));
    player.walk(&format!("RDD{}", "R".repeat(19)));
    assert_eq!(chaser(&player), None);
}

#[test]
fn the_six_presets_rise_evenly_to_running_speed() {
    for speed in 0..=5 {
        let mut player = Player::alone(&corridor(90, speed));
        player.walk(&"R".repeat(17));
        player.appear(at(18, 0));
        player.wait(3.0);
        let covered = chaser(&player).unwrap().x - 0.5;
        assert!(
            (covered - 2.0 * f32::from(speed + 1)).abs() < 0.01,
            "{speed}: {covered}"
        );
    }
}

#[test]
fn a_new_chaser_catches_a_walker_and_not_a_runner_and_an_old_file_keeps_its_slow_one() {
    let rows = format!("S{}X", ".".repeat(400));
    let ending = |fields: &str, squares_per_s| {
        let mut player = Player::alone(&drawn(
            &format!("mode: Chase, chase_point: 20{fields}"),
            &rows,
        ));
        player.walk(&"R".repeat(81));
        // The chaser is let come near.
        while player.view().pursuers[0].steps_behind > Some(6) {
            player.tick();
        }
        player.squares_per_s = squares_per_s;
        player.walk(&"R".repeat(320));
        player.view().status
    };
    let new = format!(", chase_speed: {}", Chase::default().speed);
    assert_eq!(ending(&new, WALK_SQUARES_PER_S), SectionStatus::Caught);
    assert_eq!(ending(&new, 4.0), SectionStatus::Finished);
    assert_eq!(ending("", WALK_SQUARES_PER_S), SectionStatus::Finished);
}

#[test]
fn the_assist_slows_the_chaser() {
    let mut player = Player::alone(&corridor(90, 2));
    player.input.pursuer_pace_percent = 50;
    player.appear(at(18, 0));
    player.wait(3.0);
    assert!((chaser(&player).unwrap().x - 3.5).abs() < 0.01);
}

#[test]
fn a_catch_ends_a_lone_run_even_after_a_retreat() {
    let mut player = Player::alone(&corridor(55, 2));
    player.walk(&"R".repeat(11));
    player.walk("LL");
    player.wait(10.0);
    let ended = player.view();
    assert_eq!(
        (ended.status, ended.tally.moves),
        (SectionStatus::Caught, 13)
    );
    player.walk("RR");
    assert_eq!(player.view(), ended);
}

#[test]
fn reaching_the_exit_beats_being_caught() {
    let brink = Point::new(19.99, 0.5);
    let mut player = Player::new(&corridor(90, 5), Setting::Campaign, 0);
    player.appear(at(18, 0));
    player.stand(brink);
    // Without the Ball Key the exit does not count, so the chaser can be let come right up.
    player.stand(Point::new(20.01, 0.5));
    while chaser(&player).unwrap().x < 19.49 {
        player.tick();
    }
    let mut without_key = player.state.clone();
    without_key.step(player.input, &mut Vec::new());
    assert_eq!(without_key.tally().catches, 1);
    player.input.ball_key = BallKeyIs::Carried;
    player.tick();
    assert_eq!(
        (player.view().status, player.view().tally.catches),
        (SectionStatus::Finished, 0)
    );
    // A finished section stays quiet.
    player.walk("LLLL");
    assert_eq!(chaser(&player), None);
}

#[test]
fn in_a_campaign_stepping_out_freezes_the_chaser_and_a_catch_starts_again() {
    let mut player = Player::new(&corridor(55, 2), Setting::Campaign, 0);
    player.walk(&"R".repeat(20));
    let frozen = chaser(&player);
    player.input.position = None;
    player.wait(30.0);
    assert_eq!(chaser(&player), frozen);
    player.appear(at(20, 0));
    while player.events.last() != Some(&SectionEvent::Caught(PursuerKind::Chaser)) {
        player.tick();
    }
    player.appear(at(0, 0));
    assert_eq!(
        (player.view().status, chaser(&player)),
        (SectionStatus::Underway, None)
    );
    player.walk(&"R".repeat(11));
    assert!(chaser(&player).is_some());
}

#[test]
fn the_wary_bot_leads_the_chaser_round_a_loop_to_get_back() {
    let fields = "mode: Chase, chase_point: 20";
    let back_again = |rows, style| {
        let mut state = SectionState::new(drawn(fields, rows), Setting::Campaign, 0);
        rehearse(
            &mut state,
            style,
            &[Goal::Square(at(6, 0)), Goal::Square(at(0, 0))],
        )
    };
    let (with_loop, without) = (
        "S............X #######.###.## #######.....##",
        "S............X",
    );
    assert!(back_again(with_loop, BotStyle::Wary));
    assert!(!back_again(with_loop, BotStyle::Heedless) && !back_again(without, BotStyle::Wary));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_step_of_the_chaser_is_on_a_shortest_way(
        seed: u64,
        braid in prop::sample::select(vec![0.0, 0.5, 1.0]),
        turns in prop::collection::vec(0..12usize, 60),
    ) {
        let maze = made(ModeKind::Chase, seed, |options| options.braid = braid);
        let mut player = Player::alone(&maze);
        let route = maze.route().unwrap();
        route[1..route.len() * 3 / 4].iter().for_each(|&square| player.step_to(square));
        let (mut aim, mut choices) = (player.view().pursuers[0].heading_for.square(), 0);
        for turn in turns {
            let ways: Vec<_> = maze.grid.open_neighbours(player.square()).collect();
            player.appear(ways[turn % ways.len()]);
            let from_player = maze.grid.flood(player.square());
            for _ in 0..30 {
                let Some(next) = player.view().pursuers.first().map(|chaser| chaser.heading_for.square()) else {
                    break;
                };
                if next != aim {
                    prop_assert_eq!(from_player.steps_to(next).map(|steps| steps + 1), from_player.steps_to(aim));
                    (aim, choices) = (next, choices + 1);
                }
                player.tick();
            }
            // The last tick's choice was made for this square, not the next.
            aim = player.view().pursuers.first().map_or(aim, |chaser| chaser.heading_for.square());
        }
        prop_assert!(choices > 0);
    }
}

#[test]
fn the_chaser_never_loses_the_trail_in_a_maze_wider_than_its_search() {
    let maze = made(ModeKind::Chase, 2, |options| {
        (options.width, options.height, options.braid) = (150, 4, 0.3);
        options.mode_options.chase.speed = 5;
    });
    let route = maze.route().unwrap();
    let steps = route.len() - 3;
    let mut player = Player::alone(&maze);
    player.appear(route[steps]);
    player.wait(steps as f32 / 4.0 - 0.25);
    assert_eq!(player.view().status, SectionStatus::Underway);
    player.wait(0.25);
    assert_eq!(player.view().status, SectionStatus::Caught);
}
