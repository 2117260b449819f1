use std::f32::consts::PI;

use super::stress::{VIOLENT, crowded};
use super::*;
use crate::grid::{distance, shortest_turn};
use crate::samples::{maze, run, untimed};
use crate::{BALL_RADIUS, Event, Lever, Maze, WALL_THICKNESS, bearing_of, cells_in_ring};

/// The ball falls straight through to `ring`, which is smooth but for the gap that it came by.
fn shaft_to(ring: u8) -> Maze {
    let open = |ring| {
        format!(
            "(gaps: [{}, {}]),",
            cells_in_ring(ring) / 2 - 1,
            cells_in_ring(ring) / 2
        )
    };
    let rings: String = (1..=ring).map(open).collect();
    let rim = if ring < crate::MAX_RINGS { "()" } else { "" };
    maze(&format!(
        "(time_limit_s: 60, rings: [{rings}{rim}], exit: 0)"
    ))
}

#[test]
fn a_ball_on_a_smooth_ring_hops_under_two_percent_of_its_radius() {
    for ring in [1, 2, 3, 5, 7, 8, 11] {
        for lever in [Lever::RIGHT, Lever(-60)] {
            let mut attempt = untimed(&shaft_to(ring));
            run(&mut attempt, "", 3.0);
            let radius = |_| {
                attempt.step(lever, |_| {});
                distance(attempt.position(), [0.0; 2])
            };
            let radii: Vec<f32> = (0..900).map(radius).collect();
            let low = radii.iter().copied().fold(f32::INFINITY, f32::min);
            let high = radii.iter().copied().fold(0.0, f32::max);
            let resting = f32::from(ring) + 1.0 - WALL_THICKNESS / 2.0 - BALL_RADIUS;
            let hop = resting - low;
            assert!(hop.abs() < 0.02 * BALL_RADIUS, "ring {ring}: hops {hop}");
            // The other way: a fast ball presses into the wall, most of all on the outer rings.
            let sink = high - resting;
            assert!(sink < 0.03 * BALL_RADIUS, "ring {ring}: sinks {sink}");
        }
    }
}

#[test]
fn a_resting_ball_answers_the_smallest_lever() {
    let mut attempt = untimed(&shaft_to(1));
    run(&mut attempt, "", 10.0);
    let rested = attempt.position();
    for _ in 0..2400 {
        attempt.step(Lever(1), |_| {});
    }
    assert!(distance(attempt.position(), rested) > 0.1);
}

#[test]
fn right_turns_the_panel_clockwise_and_the_ball_stays_at_the_bottom() {
    let mut attempt = untimed(&shaft_to(1));
    run(&mut attempt, "W2 R1.5", 12.0);
    assert!((attempt.panel_angle_rad() - 1.5).abs() < 0.01);
    assert!(
        attempt.position()[0] > 1.0,
        "the panel's right side has come down"
    );
    assert!(shortest_turn(bearing_of(attempt.position()) - (PI - 1.5)).abs() < 0.1);
}

#[test]
fn a_falling_ball_drops_straight_in_the_room_however_the_panel_turns() {
    let mut attempt = untimed(&shaft_to(1));
    attempt.panel.drive = VIOLENT;
    run(&mut attempt, "R1", 0.15);
    let down_rad = down_bearing(attempt.panel_angle_rad());
    assert!(attempt.panel_angle_rad() > 0.3);
    assert!(shortest_turn(bearing_of(attempt.position()) - down_rad).abs() < 0.04);
}

#[test]
fn a_copy_goes_on_exactly_as_the_original() {
    let mut attempt = untimed(&crowded(1));
    for words in ["R1", "L0.5 R2", "L2", "R0.3 L0.3", "R2"] {
        let mut copy = attempt.clone();
        assert_eq!(run(&mut attempt, words, 2.0), run(&mut copy, words, 2.0));
        assert_eq!(
            (attempt.ball(), attempt.stances()),
            (copy.ball(), copy.stances())
        );
    }
}

#[test]
fn our_search_for_contacts_moves_the_balls_exactly_as_rapiers_does() {
    for seed in 1..=6 {
        let mut ours = untimed(&crowded(seed));
        let mut rapiers = ours.clone();
        rapiers.world.use_rapiers_contacts();
        let words = "R2.5 L0.7 W0.3 R4 L3 R0.4 L5";
        assert_eq!(run(&mut ours, words, 16.0), run(&mut rapiers, words, 16.0));
        assert_eq!(
            (ours.ball(), ours.stances(), ours.met()),
            (rapiers.ball(), rapiers.stances(), rapiers.met())
        );
    }
}

#[test]
fn hitting_the_wall_beside_a_hazard_does_not_trigger_it() {
    // The ball is shut into two cells, with a hazard behind every wall.
    let walled = maze(
        "(time_limit_s: 60, rings: [(gaps: [2], walls: [2, 3]), (gaps: [5], walls: [5, 6]), ()], exit: 0,
        hazards: [Hole(ring: 1, cell: 1), Switch(ring: 1, cell: 3), Hole(ring: 2, cell: 4),
            Switch(ring: 2, cell: 6), Hole(ring: 3, cell: 5), Shutter(ring: 1, cell: 4), AntiBall(ring: 3, cell: 4)])",
    );
    let mut attempt = untimed(&walled);
    attempt.panel.drive = VIOLENT;
    let (outcome, events) = run(&mut attempt, &"R0.7 L1.1 R0.3 L0.2 R1.9 ".repeat(8), 30.0);
    assert_eq!((outcome, attempt.met()), (None, Met::default()));
    assert!(
        events
            .iter()
            .filter(|event| matches!(event, Event::Knock { .. }))
            .count()
            > 20
    );
}
