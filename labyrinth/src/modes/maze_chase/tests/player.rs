//! Turning, portals, gates and contact.

use super::*;

/// A corridor with a way up and a way down at column 4.
const CROSS: &str = "#### ####/#### ####/         /#### ####/####.####";

fn crossing(direction: Heading, fields: &str) -> Play {
    let column = if direction == Right { 0 } else { 8 };
    Play::typed(
        CROSS,
        &format!("player: ({column}, 2), direction: {direction:?}, {fields}"),
    )
}

#[test]
fn a_wish_waits_for_the_first_opening() {
    let mut play = crossing(Right, "");
    play.run(Up, 1);
    play.run(None, 2 * SECOND);
    assert_eq!(
        play.game.state.player.at,
        Position::centre_of(Square::new(4, 0))
    );
    assert!(!play.game.view().player.moving);
}

#[test]
fn turning_back_is_immediate() {
    let mut play = crossing(Right, "");
    play.run(None, 20);
    play.run(Left, 1);
    assert!(play.game.state.player.at.x < play.game.state.player.before.x);
}

#[test]
fn a_turn_is_taken_within_its_windows_which_arcade_cornering_swaps() {
    for (direction, arcade, before, after) in [
        (Right, false, 20, 40),
        (Left, false, 20, 40),
        (Right, true, 20, 40),
        (Left, true, 40, 20),
    ] {
        let fields = format!("turn_before: 0.205, turn_after: 0.405, arcade_cornering: {arcade}");
        let turns_at = |&hundredths: &i64| {
            let mut play = crossing(direction, &fields);
            play.game.state.player = standing((4, 2), direction);
            play.game.state.player.at.x +=
                i64::from(direction.offset().0) * hundredths * TILE / 100;
            play.run(Up, 1);
            play.game.state.player.heading == Up
        };
        let window: Vec<_> = (-49..50).filter(turns_at).collect();
        assert_eq!(
            window,
            (-before..=after).collect::<Vec<_>>(),
            "{direction:?}, {arcade}"
        );
    }
}

#[test]
fn cutting_a_corner_saves_its_window_and_no_window_is_stepped_over() {
    let ticks_to_top = |fields| crossing(Right, fields).until(Up, |play| play.player() == (4, 0));
    let saved = ticks_to_top("turn_before: 0, turn_after: 0") - ticks_to_top("turn_before: 0.375");
    // 0.375 tiles at 7.6 a second.
    assert_eq!(saved, 6);
}

#[test]
fn a_portal_leads_one_way_and_costs_one_tile() {
    let fields = "player: (2, 0), portals: [(from: (0, 0), direction: Left, to: (4, 2)), (from: (0, 2), direction: Left, to: (4, 0))]";
    let mut play = Play::typed("    ./#####/     ", fields);
    let ticks = play.until(None, |play| play.player() == (2, 2));
    assert_eq!(ticks, (4.5 / 7.6 * f64::from(SECOND)).ceil() as u32);
    let crossed = Event::Portal {
        ghost: None,
        from: Square::new(0, 0),
        to: Square::new(4, 2),
    };
    assert_eq!(play.events, [crossed]);
    play.run(Right, SECOND);
    assert_eq!(play.player(), (4, 2));
}

const GATED: &str = r#"player: (2, 0), direction: Right,
    gates: [(id: "g", at: (4, 0))], keys: [(at: (0, 0), gates: ["g"], score: 7)]"#;

#[test]
fn a_key_opens_its_gate() {
    let mut play = Play::typed("       ..", GATED);
    play.run(None, SECOND);
    assert_eq!(play.player(), (3, 0));
    play.run(Left, SECOND);
    let key = Event::Key {
        square: Square::new(0, 0),
        score: 7,
    };
    assert_eq!(
        play.events,
        [
            key,
            Event::Gate {
                gate: 0,
                open: true
            }
        ]
    );
    play.until(Right, |play| play.player() == (7, 0));
    assert_eq!(play.game.score(), 17);
}

#[test]
fn a_gate_never_shuts_on_anyone() {
    let mut play = Play::typed("       ..", GATED);
    assert_eq!(
        play.game.set_gate("h", true, &mut play.events),
        Err(GateError::Unknown)
    );
    play.game.set_gate("g", true, &mut play.events).unwrap();
    while play.player() != (7, 0) {
        play.run(None, 1);
        let overlaps = (play.game.state.player.at.point().x - 4.5).abs() < 1.0;
        let shut = play.game.clone().set_gate("g", false, &mut Vec::new());
        assert_eq!(
            shut,
            if overlaps {
                Err(GateError::Occupied)
            } else {
                Ok(())
            }
        );
    }
}

/// Whether a player and a ghost who run at each other, `gap` tiles apart, meet.
fn head_on(gap: u32, fields: &str) -> bool {
    let fields = format!(
        r#"player: (0, 0), direction: Right, {fields},
        ghosts: [(id: "a", at: ({gap}, 0), personality: Chase, scatter: (0, 0))]"#
    );
    let mut play = Play::typed("            .", &fields);
    play.until(None, |play| {
        play.game.lives() < 3 || play.player().0 > play.ghost(0).0
    });
    play.game.lives() < 3
}

#[test]
fn only_the_tile_rule_lets_a_swap_pass_through() {
    let even = "tuning: (player_speed: 7, ghost_speed: 7)";
    assert!(!head_on(5, &format!("collision: Tile, {even}")));
    assert!(head_on(6, &format!("collision: Tile, {even}")));
    for gap in [5, 6] {
        assert!(head_on(gap, even));
        assert!(head_on(gap, "tuning: (player_speed: 60, ghost_speed: 60)"));
    }
}

#[test]
fn contact_is_at_the_collision_radius() {
    for radius in [0.2, 0.9] {
        let fields = format!(
            r#"player: (0, 0), direction: Right, collision_radius: {radius},
            ghosts: [(id: "a", at: (4, 0), speed: 0, personality: Chase, scatter: (0, 0))]"#
        );
        let mut play = Play::typed("      .", &fields);
        play.until(None, |play| play.game.status() == Status::Dying);
        let gap = 4.5 - play.game.state.player.at.point().x;
        assert!((radius - 0.07..=radius).contains(&gap), "{gap}");
    }
}
