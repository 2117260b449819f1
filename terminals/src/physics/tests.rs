use std::f32::consts::PI;

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::panel::Drive;
use super::*;
use crate::maze::{distance, shortest_turn};
use crate::samples::{self, OPEN, cell, maze, script, with};
use crate::{
    BALL_RADIUS, BallStage, Cell, Event, Hazard, HazardKind, Lever, Maze, Recipe, Rotor, Ticks,
    WALL_THICKNESS, Wall, bearing_of, cells_in_ring,
};

/// Four times the game's speed, reached ten times as fast.
const VIOLENT: Drive = Drive {
    top_rad_per_s: 4.0,
    rad_per_s2: 40.0,
};

/// In ring widths a second. The violent drive gets a ball to about 100.
const FLUNG_SPEED: f32 = 150.0;

fn untimed(maze: &Maze) -> Attempt {
    let mut attempt = Attempt::new(maze);
    attempt.limit = None;
    attempt
}

/// Plays for `seconds` or to the outcome.
fn run(attempt: &mut Attempt, words: &str, seconds: f32) -> (Option<Outcome>, Vec<Event>) {
    let mut events = Vec::new();
    let script = script(words);
    let mut levers = script
        .levers()
        .take(Ticks::from_seconds(seconds).0 as usize);
    let outcome = levers.find_map(|lever| attempt.step(lever, |event| events.push(event)));
    (outcome, events)
}

/// A generated maze with an anti-ball, a hole, a switch, and rotors at their top speed.
fn hazardous(seed: u64) -> Maze {
    let rings = 4 + (seed % 9) as u8;
    let hazards = vec![HazardKind::Hole, HazardKind::AntiBall, HazardKind::Switch];
    let mut maze = samples::candidate(&Recipe {
        hazards,
        ..Recipe::new(rings, seed)
    });
    let spared = maze.holes().next();
    maze.hazards
        .retain(|hazard| !matches!(*hazard, Hazard::Hole(cell) if Some(cell) != spared));
    for ring in (1..=rings).filter(|&ring| !(u64::from(ring) + seed).is_multiple_of(3)) {
        let rad_per_s = if ring % 2 == 0 { 4.0 } else { -4.0 } / f32::from(ring);
        let blades = cells_in_ring(ring) / 3;
        maze.hazards.push(Hazard::Rotor(Rotor {
            cell: cell(ring, 0),
            span: 1,
            blades,
            rad_per_s,
        }));
    }
    maze
}

fn crosses(from: [f32; 2], to: [f32; 2], [x1, y1, x2, y2]: [f32; 4]) -> bool {
    let side = |a: [f32; 2], b: [f32; 2], p: [f32; 2]| {
        (b[0] - a[0]) * (p[1] - a[1]) > (b[1] - a[1]) * (p[0] - a[0])
    };
    let (one, other) = ([x1, y1], [x2, y2]);
    side(one, other, from) != side(one, other, to) && side(from, to, one) != side(from, to, other)
}

/// Throws the lever about for `steps` ticks, and counts the times that a ball went through a wall
/// and the times that it changed cell.
fn thrash(seed: u64, steps: u32) -> (u32, u32) {
    let maze = hazardous(seed);
    let walls: Vec<_> = maze.walls().into_iter().flat_map(Wall::segments).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut start = untimed(&maze);
    if seed.is_multiple_of(2) {
        start.panel.drive = VIOLENT;
    }
    let balls = |attempt: &Attempt| {
        let rolling = attempt
            .anti_ball()
            .filter(|ball| ball.stage == BallStage::Rolling);
        [Some(attempt.position()), rolling.map(|ball| ball.position)]
    };
    let (mut attempt, mut lever, mut held) = (start.clone(), Lever::RIGHT, 0);
    let (mut crossings, mut moves) = (0, 0);
    for _ in 0..steps {
        if held == 0 {
            let longest = [6, 60, 400][random.random_range(0..3)];
            held = random.random_range(1..longest);
            let reversed = Lever(if lever.0 > 0 { i8::MIN } else { i8::MAX });
            lever = if random.random_bool(0.7) {
                reversed
            } else {
                Lever(random.random())
            };
        }
        held -= 1;
        let before = balls(&attempt);
        let outcome = attempt.step(lever, |_| {});
        for ball in [Some(attempt.ball()), attempt.anti_ball()]
            .into_iter()
            .flatten()
        {
            assert!(ball.speed < FLUNG_SPEED, "seed {seed}: {ball:?}");
        }
        for (from, to) in before
            .into_iter()
            .zip(balls(&attempt))
            .filter_map(|(a, b)| a.zip(b))
        {
            assert!(to[0].is_finite() && to[1].is_finite());
            if Cell::containing(from, maze.rings()) != Cell::containing(to, maze.rings()) {
                moves += 1;
                crossings += u32::from(walls.iter().any(|&wall| crosses(from, to, wall)));
                // A curved wall lies a hair inside the cell's true edge, so look a little back too.
                let back = [0, 1].map(|axis| from[axis] * 0.998);
                crossings += u32::from(walls.iter().any(|&wall| crosses(from, back, wall)));
            }
        }
        if outcome.is_some() {
            attempt = start.clone();
        }
    }
    (crossings, moves)
}

proptest! {
    #![proptest_config(samples::seeded(18))]

    #[test]
    fn no_ball_crosses_a_wall(seed in 0..1_000_000_u64) {
        let (crossings, moves) = thrash(seed, 4000);
        prop_assert_eq!(crossings, 0);
        prop_assert!(moves > 10);
    }
}

/// In each of these a ball is beside a blade as its rotor comes full circle.
#[test]
fn no_ball_crosses_a_wall_as_a_rotor_completes_a_turn() {
    for seed in [78, 186, 264, 398] {
        assert_eq!(thrash(seed, 20_000).0, 0, "seed {seed}");
    }
}

#[test]
fn a_rotor_keeps_its_speed_through_whole_turns_either_way() {
    for deg_per_s in [100.0_f32, -100.0] {
        let rotor = format!("hazards: [Rotor(ring: 2, cell: 0, deg_per_s: {deg_per_s})]");
        let mut attempt = untimed(&maze(&with(OPEN, &rotor)));
        for _ in 0..Ticks::from_seconds(8.0).0 {
            assert_eq!(attempt.step(Lever::REST, |_| {}), None);
            let error = attempt.world.rotor_rad_per_s(0) - deg_per_s.to_radians();
            assert!(error.abs() < 0.01, "{error} rad/s off in {attempt:?}");
        }
    }
}

#[test]
#[ignore = "long"]
fn no_ball_crosses_a_wall_in_ten_million_steps() {
    let counts: Vec<_> = (0..500)
        .into_par_iter()
        .map(|seed| (seed, thrash(seed, 20_000)))
        .collect();
    let crossed: Vec<_> = counts
        .iter()
        .filter(|(_, (crossings, _))| *crossings > 0)
        .collect();
    let moves: u32 = counts.iter().map(|(_, (_, moves))| moves).sum();
    println!("{moves} changes of cell");
    assert!(crossed.is_empty(), "{crossed:?}");
    assert!(moves > 100_000);
}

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
    let mut attempt = untimed(&hazardous(1));
    for words in ["R1", "L0.5 R2", "L2", "R0.3 L0.3", "R2"] {
        let mut copy = attempt.clone();
        assert_eq!(run(&mut attempt, words, 2.0), run(&mut copy, words, 2.0));
        assert_eq!(
            (attempt.ball(), attempt.anti_ball()),
            (copy.ball(), copy.anti_ball())
        );
    }
}

#[test]
fn our_search_for_contacts_moves_the_balls_exactly_as_rapiers_does() {
    for seed in 1..=6 {
        let mut ours = untimed(&hazardous(seed));
        let mut rapiers = ours.clone();
        rapiers.world.use_rapiers_contacts();
        let words = "R2.5 L0.7 W0.3 R4 L3 R0.4 L5";
        assert_eq!(run(&mut ours, words, 16.0), run(&mut rapiers, words, 16.0));
        assert_eq!(
            (ours.ball(), ours.anti_ball(), ours.met()),
            (rapiers.ball(), rapiers.anti_ball(), rapiers.met())
        );
    }
}

#[test]
fn a_hole_swallows_the_ball() {
    let mut attempt = untimed(&maze(&with(OPEN, "hazards: [Hole(ring: 1, cell: 1)]")));
    assert_eq!(run(&mut attempt, "W1 R9", 9.0).0, Some(Outcome::Hole));
    assert_eq!(Cell::containing(attempt.position(), 2), Some(cell(1, 1)));
}

#[test]
fn hitting_the_wall_beside_a_hazard_does_not_trigger_it() {
    // The ball is shut into two cells, with a hazard behind every wall.
    let walled = maze(
        "(time_limit_s: 60, rings: [(gaps: [2], walls: [2, 3]), (gaps: [5], walls: [5, 6]), ()], exit: 0,
        hazards: [Hole(ring: 1, cell: 1), Switch(ring: 1, cell: 3), Hole(ring: 2, cell: 4),
            Switch(ring: 2, cell: 6), Hole(ring: 3, cell: 5), AntiBall(ring: 3, cell: 4)])",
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

#[test]
fn a_switch_trips_once_and_shortens_the_time() {
    let text = "(time_limit_s: 10, rings: [(gaps: [2, 3]), ()], exit: 0,
        hazards: [Switch(ring: 1, cell: 2, rate: 2)])";
    let mut attempt = Attempt::new(&maze(text));
    let (outcome, events) = run(&mut attempt, "R1 L1 R1 L1 R1", 10.0);
    assert_eq!(outcome, Some(Outcome::Timeout));
    assert_eq!(
        events
            .iter()
            .filter(|&&event| event == Event::SwitchTripped)
            .count(),
        1
    );
    assert!(
        (5.0..5.8).contains(&attempt.elapsed().seconds()),
        "{attempt:?}"
    );
}

#[test]
fn the_anti_ball_rolls_and_its_touch_ends_the_attempt() {
    let mut attempt = untimed(&maze(&with(OPEN, "hazards: [AntiBall(ring: 1, cell: 1)]")));
    assert_eq!(run(&mut attempt, "L0.5", 9.0).0, Some(Outcome::AntiBall));
    assert!(distance(attempt.anti_ball().unwrap().position, cell(1, 1).centre()) > 0.5);
}

#[test]
fn the_anti_ball_can_be_lost_down_a_hole() {
    let hazards = "hazards: [AntiBall(ring: 2, cell: 2), Hole(ring: 2, cell: 4)]";
    let mut attempt = untimed(&maze(&with(OPEN, hazards)));
    let (outcome, events) = run(&mut attempt, "", 3.0);
    assert!(outcome.is_none() && events.contains(&Event::AntiBallGone));
    assert_eq!(attempt.anti_ball(), None);
}

#[test]
fn a_rotor_holds_the_ball_until_its_blade_has_passed() {
    let text =
        "(time_limit_s: 20, start_angle_deg: 15, rings: [(gaps: [2, 3]), (gaps: [5])], exit: 5)";
    let rotor = "hazards: [Rotor(ring: 2, cell: 3, span: 4, deg_per_s: 20)]";
    let (mut free, mut barred) = (untimed(&maze(text)), untimed(&maze(&with(text, rotor))));
    assert_eq!(run(&mut free, "", 9.0).0, Some(Outcome::Solved));
    assert_eq!(run(&mut barred, "", 9.0).0, Some(Outcome::Solved));
    assert!(
        free.elapsed().seconds() < 2.0 && barred.elapsed().seconds() > 3.5,
        "{free:?} {barred:?}"
    );
    assert!(barred.met().has(0));
}
