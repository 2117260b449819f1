//! Targets, steering, reversals, and the way home.

use super::*;

const ALWAYS_CHASE: &str = "tuning: (schedule: [(mode: Chase, seconds: 1)])";

/// A ring of corridor, and below it a cell for the player that no ghost can reach.
const RING: &str = "#########/#       #/# ##### #/#       #/#########/#o    . #/#########";

fn chasing(up_target_bug: bool) -> Game {
    let mut game = Play::of(Config {
        up_target_bug,
        ..classic(1)
    })
    .game;
    game.state.mode_index = 1;
    game.state.ghosts[0].walker = standing((6, 23), Left);
    game
}

#[test]
fn targets_are_those_of_the_worked_examples() {
    for (facing, bug, ambush, vector) in [
        (Right, true, (14, 20), (18, 17)),
        (Left, true, (6, 20), (10, 17)),
        (Down, true, (10, 24), (14, 21)),
        (Up, true, (6, 16), (10, 13)),
        (Up, false, (10, 16), (14, 13)),
    ] {
        let mut game = chasing(bug);
        game.state.player = standing((10, 20), facing);
        let targets =
            ["ratchet", "pawl", "pinion"].map(|id| <(i32, i32)>::from(game.target(id).unwrap()));
        assert_eq!(targets, [(10, 20), ambush, vector], "facing {facing:?}");
    }
}

#[test]
fn the_shy_one_chases_from_eight_tiles_and_no_nearer() {
    let mut game = chasing(true);
    game.state.player = standing((10, 20), Left);
    for (at, target) in [((18, 20), (10, 20)), ((17, 23), (0, 31))] {
        game.state.ghosts[3].walker = standing(at, Left);
        assert_eq!(game.target("fusee"), Some(target.into()));
    }
}

#[test]
fn ahead_anchor_and_near_distance_can_be_set() {
    let mut config = classic(1);
    config.ghosts[1].ahead = Some(1);
    (config.ghosts[2].ahead, config.ghosts[2].anchor) = (Some(0), Some("fusee".into()));
    config.ghosts[3].near_distance = Some(2.0);
    let mut game = Play::of(config).game;
    game.state.mode_index = 1;
    game.state.player = standing((10, 20), Right);
    game.state.ghosts[3].walker = standing((12, 21), Left);
    let targets =
        ["pawl", "pinion", "fusee"].map(|id| <(i32, i32)>::from(game.target(id).unwrap()));
    assert_eq!(targets, [(11, 20), (8, 19), (10, 20)]);
}

#[test]
fn elroy_ignores_scatter_except_after_a_lost_life() {
    let mut game = Play::of(classic(1)).game;
    assert_eq!(game.target("ratchet"), Some(Square::new(25, -3)));
    let dots: Vec<_> = game.state.dots.iter().skip(16).collect();
    dots.into_iter()
        .for_each(|dot| _ = game.state.dots.remove(dot));
    assert_eq!(game.target("ratchet"), Some(game.state.player.square()));
    game.state.elroy_hold = true;
    assert_eq!(game.target("ratchet"), Some(Square::new(25, -3)));
}

/// The way a scattering ghost leaves (6, 5) in an open field.
fn turn(arriving: Heading, target: (i32, i32), fields: &str) -> Heading {
    let ghost = format!(r#"(id: "a", at: (0, 0), personality: Chase, scatter: {target:?})"#);
    let map = ["............"; 12].join("/");
    let mut game = Play::typed(
        &map,
        &format!("player: (11, 11), ghosts: [{ghost}], {fields}"),
    )
    .game;
    game.choose(0, Square::new(6, 5), arriving)
}

#[test]
fn ties_go_up_left_down_right() {
    assert_eq!(turn(Left, (0, 11), ""), Left, "left and down both give 61");
    assert_eq!(turn(Left, (1, 0), ""), Up);
    assert_eq!(turn(Right, (11, 10), ""), Down);
    assert_eq!(turn(Right, (11, 0), ""), Up);
}

#[test]
fn a_ghost_neither_turns_back_nor_goes_up_a_no_up_tile() {
    assert_eq!(turn(Right, (0, 5), ""), Up);
    assert_eq!(turn(Right, (6, 0), "no_up: [(6, 5)]"), Right);
}

#[test]
fn a_wandering_ghost_takes_every_way_on_even_up_a_no_up_tile() {
    let fields = r#"player: (0, 0), no_up: [(1, 1)],
        ghosts: [(id: "a", at: (2, 2), personality: Random, scatter: (0, 0))]"#;
    let mut game = Play::typed(".../.../...", fields).game;
    assert_eq!(game.target("a"), None);
    let mut counts = [0_u32; 4];
    (0..4000).for_each(|_| counts[game.choose(0, Square::new(1, 1), Right) as usize] += 1);
    // A draw of left, which is back, goes on clockwise to up.
    assert_eq!(counts.map(|count| (count + 500) / 1000), [2, 1, 1, 0]);
}

#[test]
fn a_turn_is_chosen_a_tile_early_and_then_kept() {
    let fields = format!(
        r#"player: (3, 0), direction: Up, {ALWAYS_CHASE},
        ghosts: [(id: "a", at: (0, 2), direction: Right, personality: Chase, scatter: (0, 0))]"#
    );
    let mut play = Play::typed("### #/### #/    #/### #/###.#/### #", &fields);
    play.until(None, |play| play.game.state.ghosts[0].planned == Up);
    assert_eq!(play.ghost(0), (2, 2));
    play.game.state.player = standing((3, 5), Down);
    play.until(None, |play| play.ghost(0).1 != 2);
    assert_eq!(play.ghost(0), (3, 1));
}

#[test]
fn a_swap_of_mode_and_any_energizer_turn_ghosts_back_on_their_next_tile() {
    let ghost =
        r#"ghosts: [(id: "a", at: (1, 1), direction: Right, personality: Chase, scatter: (9, 0))]"#;
    for fields in [
        "player: (7, 5), direction: Right, tuning: (schedule: [(mode: Scatter, seconds: 0.25), (mode: Chase, seconds: 1)])",
        "player: (3, 5), tuning: (frightened_seconds: 0, player_speed: 6)",
    ] {
        let mut play = Play::typed(RING, &format!("{fields}, {ghost}"));
        play.until(None, |play| play.game.state.ghosts[0].reverse);
        assert_eq!(play.ghost(0), (3, 1));
        play.until(None, |play| {
            play.game.state.ghosts[0].walker.heading != Right
        });
        assert_eq!(
            (play.ghost(0), play.game.state.ghosts[0].walker.heading),
            ((4, 1), Left)
        );
        assert!(!play.game.state.ghosts[0].frightened);
    }
}

#[test]
fn the_end_of_fright_turns_nobody_back() {
    let fields = r#"player: (1, 5), tuning: (frightened_seconds: 1),
        ghosts: [(id: "a", at: (4, 1), personality: Chase, scatter: (9, 0))]"#;
    let mut play = Play::typed(RING, fields);
    play.until_event(None, |event| *event == Event::FrightOver);
    assert!(!play.game.state.ghosts[0].reverse && !play.game.state.ghosts[0].frightened);
}

#[test]
fn a_ghost_leaves_to_the_left_unless_the_mode_changed_while_it_was_inside() {
    let mut config = classic(1);
    config
        .ghosts
        .iter_mut()
        .for_each(|ghost| ghost.speed = Some(0.0));
    let mut play = Play::of(config);
    for (ghost, heading) in [(1, Left), (2, Left), (3, Right)] {
        play.until(None, |play| play.phase(ghost) == GhostPhase::Roaming);
        let walker = play.game.state.ghosts[ghost].walker;
        assert_eq!(
            (walker.at, walker.heading),
            (Spot(13.5, 12.0).into(), heading)
        );
    }
}

#[test]
fn eaten_eyes_go_in_at_the_door_revive_in_their_slot_and_come_out_dangerous() {
    let mut play = Play::of(classic(3));
    play.until(None, |play| play.phase(3) == GhostPhase::Roaming);
    play.game.state.ghosts[3].walker = standing((1, 1), Left);
    play.game.send_home(3);
    let mut phases = vec![play.phase(3)];
    while play.phase(3) != GhostPhase::Roaming {
        play.game.move_ghost(3, &mut play.events);
        if play.phase(3) == GhostPhase::Reviving {
            assert_eq!(play.game.state.ghosts[3].walker.at, Spot(15.5, 15.0).into());
        }
        phases.push(play.phase(3));
    }
    assert_eq!(
        phases
            .iter()
            .filter(|&&phase| phase == GhostPhase::Reviving)
            .count() as u32,
        SECOND / 4
    );
    phases.dedup();
    use GhostPhase::{Entering, Exiting, Eyes, Reviving, Roaming};
    assert_eq!(phases, [Eyes, Entering, Reviving, Exiting, Roaming]);
    assert!(play.events.contains(&Event::GhostRevived { ghost: 3 }));
}

#[test]
fn with_no_house_a_ghost_revives_at_its_home_in_the_maze() {
    let fields = r#"player: (1, 0), direction: Right,
        ghosts: [(id: "a", at: (4, 0), home: (12, 0), speed: 0, personality: Chase, scatter: (0, 0))],
        tuning: (frightened_speed: 0.1)"#;
    let mut play = Play::typed(" o            .", fields);
    play.until_event(None, |event| matches!(event, Event::GhostEaten { .. }));
    play.until_event(None, |event| *event == Event::GhostRevived { ghost: 0 });
    assert_eq!(play.ghost(0), (12, 0));
    play.until_event(None, |event| *event == Event::Death { ghost: 0 });
}

#[test]
fn a_shut_gate_stops_ghosts_unless_it_lets_them_pass() {
    for (ghosts_pass, lives) in [(false, 3), (true, 2)] {
        let fields = format!(
            r#"player: (0, 0), gates: [(id: "g", at: (3, 0), ghosts_pass: {ghosts_pass})],
            ghosts: [(id: "a", at: (6, 0), personality: Chase, scatter: (0, 0))]"#
        );
        let mut play = Play::typed("  .    ", &fields);
        play.run(None, 3 * SECOND);
        assert_eq!(play.game.lives(), lives);
    }
}

#[test]
fn the_assist_slows_ghosts_and_not_the_player() {
    let mut play = Play::of(classic(1));
    play.game.step(
        Input {
            ghost_pace: 50.into(),
            ..Input::default()
        },
        &mut play.events,
    );
    let state = &play.game.state;
    let ratio = last_step(&state.ghosts[0].walker) / last_step(&state.player);
    assert!((ratio - 0.5 * 75.0 / 80.0).abs() < 1e-3, "{ratio}");
}
