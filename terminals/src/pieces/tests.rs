use super::*;
use crate::grid::distance;
use crate::samples::{OPEN, cell, maze, read, run, untimed, with};
use crate::{Attempt, Event, Lever, Outcome, TerminalSpec, bearing_of};
use labyrinth_text::Source;

/// The ball drops into ring 1, which is smooth all round. Only cell 0 leads on.
const ROUND: &str =
    "(time_limit_s: 60, rings: [(gaps: [2, 3]), (gaps: [0]), (gaps: [6])], exit: 0)";

fn attempt(walls: &str, hazards: &str) -> Attempt {
    untimed(&maze(&with(walls, &format!("hazards: [{hazards}]"))))
}

fn count(events: &[Event], wanted: Event) -> usize {
    events.iter().filter(|&&event| event == wanted).count()
}

fn ball_cell(attempt: &Attempt) -> Cell {
    Cell::containing(attempt.position(), 12).unwrap()
}

fn errors(hazards: &str) -> Vec<String> {
    let text = with(ROUND, &format!("hazards: [{hazards}]"));
    let errors = TerminalSpec::read(&Source::new("f", &text)).unwrap_err();
    errors.into_iter().map(|error| error.message).collect()
}

#[test]
fn a_hole_swallows_the_ball() {
    let mut attempt = attempt(OPEN, "Hole(ring: 1, cell: 1)");
    assert_eq!(run(&mut attempt, "W1 R9", 9.0).0, Some(Outcome::Hole));
    assert_eq!(ball_cell(&attempt), cell(1, 1));
}

#[test]
fn a_switch_trips_once_and_shortens_the_time() {
    let text = "(time_limit_s: 10, rings: [(gaps: [2, 3]), ()], exit: 0,
        hazards: [Switch(ring: 1, cell: 2, rate: 2)])";
    let mut attempt = Attempt::new(&maze(text));
    let (outcome, events) = run(&mut attempt, "R1 L1 R1 L1 R1", 10.0);
    assert_eq!(
        (outcome, count(&events, Event::SwitchTripped)),
        (Some(Outcome::Timeout), 1)
    );
    assert!(
        (5.0..5.8).contains(&attempt.elapsed().seconds()),
        "{attempt:?}"
    );
}

#[test]
fn the_anti_ball_rolls_and_its_touch_ends_the_attempt() {
    let mut attempt = attempt(OPEN, "AntiBall(ring: 1, cell: 1)");
    assert_eq!(run(&mut attempt, "L0.5", 9.0).0, Some(Outcome::AntiBall));
    assert!(
        distance(
            attempt.other_balls().next().unwrap().position,
            cell(1, 1).centre()
        ) > 0.5
    );
}

#[test]
fn the_anti_ball_can_be_lost_down_a_hole_and_does_not_fill_it() {
    let mut attempt = attempt(OPEN, "AntiBall(ring: 2, cell: 2), Hole(ring: 2, cell: 4)");
    let (outcome, events) = run(&mut attempt, "", 3.0);
    assert!(outcome.is_none() && events.contains(&Event::AntiBallGone));
    assert_eq!(attempt.stances(), [Stance::default(); 2]);
}

#[test]
fn a_rotor_holds_the_ball_until_its_blade_has_passed() {
    let text =
        "(time_limit_s: 20, start_angle_deg: 15, rings: [(gaps: [2, 3]), (gaps: [5])], exit: 5)";
    let rotor = "Rotor(ring: 2, cell: 3, span: 4, deg_per_s: 20)";
    let (mut free, mut barred) = (attempt(text, ""), attempt(text, rotor));
    assert_eq!(run(&mut free, "", 9.0).0, Some(Outcome::Solved));
    assert_eq!(run(&mut barred, "", 9.0).0, Some(Outcome::Solved));
    assert!(
        free.elapsed().seconds() < 2.0 && barred.elapsed().seconds() > 3.5,
        "{free:?} {barred:?}"
    );
    assert!(barred.met().has(0));
}

#[test]
fn a_rotor_keeps_its_speed_through_whole_turns_either_way() {
    for deg_per_s in [100.0_f32, -100.0] {
        let mut attempt = attempt(
            OPEN,
            &format!("Rotor(ring: 2, cell: 0, deg_per_s: {deg_per_s})"),
        );
        for _ in 0..Ticks::from_seconds(8.0).0 {
            assert_eq!(attempt.step(Lever::REST, |_| {}), None);
            let (_, blades) = attempt.world.bodies.iter().next().unwrap();
            let error = -blades.angvel().z - deg_per_s.to_radians();
            assert!(error.abs() < 0.01, "{error} rad/s off in {attempt:?}");
        }
    }
}

#[test]
fn a_shut_shutter_is_a_smooth_floor_and_each_pass_over_its_pad_swaps_it() {
    let door = Edge::Inner(cell(2, 0));
    // The pad is on the left, so turning right meets the door first.
    let mut attempt = attempt(
        ROUND,
        "Shutter(ring: 1, cell: 4, opens: [Gap(ring: 2, cell: 0)])",
    );
    run(&mut attempt, "W1", 1.0);
    let (_, events) = run(&mut attempt, "R3.6", 4.5);
    assert_eq!((ball_cell(&attempt), events), (cell(1, 5), vec![]));
    assert!(attempt.is_barred(door) && attempt.met().has(0));

    let (_, events) = run(&mut attempt, "R1.6", 2.5);
    assert_eq!(count(&events, Event::PadPressed), 1);
    assert!(!attempt.is_barred(door) && attempt.arrangement() != Set::default());
    let (mut onwards, mut back) = (attempt.clone(), attempt);
    run(&mut onwards, "R1 W1 R3.4", 6.5);
    assert_eq!(ball_cell(&onwards).ring, 2);
    run(&mut back, "R1 W1.5 L1.5", 5.0);
    assert!(back.is_barred(door) && back.arrangement() == Set::default());
}

#[test]
fn a_ball_that_rattles_on_a_pad_presses_it_once() {
    let walls = "(time_limit_s: 60, rings: [(gaps: [2, 3], walls: [1]), (gaps: [9])], exit: 0)";
    let mut attempt = attempt(
        walls,
        "Shutter(ring: 1, cell: 1, shuts: [Wall(ring: 2, cell: 3)])",
    );
    let (_, events) = run(
        &mut attempt,
        &format!("W1 R2.2 {}", "L0.7 R0.7 ".repeat(6)),
        12.0,
    );
    assert_eq!(count(&events, Event::PadPressed), 1);
    assert_eq!(attempt.stances(), [Stance::at(1.0); 2]);
}

#[test]
fn a_shutter_waits_for_the_ball_in_its_doorway_and_then_holds_it_in() {
    let walls = "(time_limit_s: 60, rings: [(gaps: [2, 3], walls: [1]), (gaps: [9])], exit: 0)";
    let mut attempt = attempt(
        walls,
        "Shutter(ring: 1, cell: 1, shuts: [Wall(ring: 1, cell: 2)])",
    );
    run(&mut attempt, "W1 R2.2 W1 L2.2", 8.0);
    assert_eq!(ball_cell(&attempt), cell(1, 1));
}

#[test]
fn two_pads_work_one_door() {
    let pad = |index| format!("Shutter(ring: 1, cell: {index}, opens: [Gap(ring: 3, cell: 6)]),");
    let mut attempt = attempt(ROUND, &(pad(4) + &pad(5)));
    let barred = ["W1 L1.5", "L1.1"].map(|words| {
        run(&mut attempt, words, 4.0);
        attempt.is_barred(Edge::Inner(cell(3, 6)))
    });
    assert_eq!(barred, [false, true]);
}

/// The panel's angle, in degrees, when a bolt breaks loose and when it arrives.
fn slide(attempt: &mut Attempt, lever: Lever) -> [f32; 2] {
    let mut angles = Vec::new();
    while angles.len() < 2 && attempt.elapsed().seconds() < 30.0 {
        let angle_deg = attempt.panel_angle_rad().to_degrees();
        attempt.step(lever, |event| {
            if [Event::BoltSliding, Event::BoltShot].contains(&event) {
                angles.push(angle_deg);
            }
        });
    }
    angles.try_into().unwrap()
}

#[test]
fn a_bolt_slides_either_way_once_past_its_tilt_and_gets_there_within_half_a_second() {
    let walls = "(time_limit_s: 60, rings: [(), (gaps: [0, 11]), ()], exit: 0)";
    for (bolt, there, tilt_deg, from, to) in [
        (
            "ring: 2, cell: 11, slides: Clockwise",
            Lever::RIGHT,
            45.0,
            Edge::Inner(cell(2, 11)),
            Edge::Inner(cell(2, 0)),
        ),
        (
            "ring: 2, cell: 0, slides: Anticlockwise",
            Lever::LEFT,
            -15.0,
            Edge::Inner(cell(2, 0)),
            Edge::Inner(cell(2, 11)),
        ),
        (
            "ring: 2, cell: 3, slides: Outward",
            Lever::RIGHT,
            80.0,
            Edge::Side(cell(2, 3)),
            Edge::Side(cell(3, 3)),
        ),
        (
            "ring: 3, cell: 3, slides: Inward",
            Lever::LEFT,
            -30.0,
            Edge::Side(cell(3, 3)),
            Edge::Side(cell(2, 3)),
        ),
    ] {
        let mut attempt = attempt(
            walls,
            &format!("Bolt({bolt}, tilt_deg: {})", f32::abs(tilt_deg)),
        );
        for (lever, tilt_deg, open, barred) in [
            (there, tilt_deg, from, to),
            (Lever(-there.0), -tilt_deg, to, from),
        ] {
            assert!(
                attempt.is_barred(open) && !attempt.is_barred(barred),
                "{bolt}"
            );
            let [loose_deg, shot_deg] = slide(&mut attempt, lever);
            assert!((loose_deg - tilt_deg).abs() < 1.0, "{bolt}: {loose_deg}");
            assert!(
                (shot_deg - loose_deg).abs().to_radians() < 0.5,
                "{bolt}: {shot_deg}"
            );
            assert!(
                !attempt.is_barred(open) && attempt.is_barred(barred),
                "{bolt}"
            );
        }
    }
}

#[test]
fn a_ball_neither_shifts_a_bolt_nor_holds_it() {
    // The bolt is the floor of a pocket, and hides in the fixed wall beside it.
    let walls = "(time_limit_s: 60, start_angle_deg: 15,
        rings: [(gaps: [2], walls: [2, 3]), (gaps: [5]), ()], exit: 0)";
    let mut attempt = attempt(
        walls,
        "Bolt(ring: 2, cell: 5, slides: Clockwise, tilt_deg: 30)",
    );
    run(&mut attempt, "W1 R0.2 L0.5 R0.4 L0.3", 4.0);
    assert_eq!(
        (attempt.stances()[0].amount, ball_cell(&attempt).ring),
        (0.0, 1)
    );
    assert!(attempt.met().has(0));
    run(&mut attempt, "L0.7", 2.0);
    assert_eq!(
        (attempt.stances()[0].amount, ball_cell(&attempt).ring),
        (1.0, 2)
    );
}

#[test]
fn a_bolt_can_start_hidden_in_a_fixed_wall() {
    let maze = maze(&with(
        ROUND,
        "hazards: [Bolt(ring: 2, cell: 11, slides: Clockwise)]",
    ));
    let (edge, starts_barred) = (Edge::Inner(cell(2, 0)), false);
    assert_eq!(
        maze.hazards()[0].doors(),
        [Door {
            edge,
            starts_barred
        }]
    );
    let mut attempt = untimed(&maze);
    run(&mut attempt, "R3.4", 5.0);
    assert!(attempt.is_barred(edge) && ball_cell(&attempt).ring == 1);
}

#[test]
fn a_stone_fills_a_hole_and_the_ball_rolls_over_it() {
    let hole = "Hole(ring: 1, cell: 1)";
    let mut attempt = attempt(ROUND, &format!("{hole}, Stone(ring: 1, cell: 2)"));
    let (outcome, events) = run(&mut attempt, "W1 R2.5", 5.0);
    assert_eq!((outcome, count(&events, Event::StoneLodged)), (None, 1));
    assert_eq!(
        (ball_cell(&attempt), attempt.other_balls().count()),
        (cell(1, 0), 0)
    );
    assert_eq!(attempt.met(), Set::from_iter([0, 1]));
    assert_eq!(attempt.stances(), [Stance::at(1.0), Stance::default()]);
}

#[test]
fn a_stone_presses_pads_trips_no_switch_and_is_gone_once_out() {
    let walls = "(time_limit_s: 60, rings: [(), (gaps: [0])], exit: 5)";
    let hazards = "Stone(ring: 2, cell: 2), Switch(ring: 2, cell: 3),
        Shutter(ring: 2, cell: 4, opens: [Gap(ring: 2, cell: 0)])";
    let mut attempt = attempt(walls, hazards);
    let (_, mut events) = run(&mut attempt, "W1 R0.3", 6.0);
    events.retain(|event| !matches!(event, Event::Knock { .. }));
    assert_eq!(events, [Event::PadPressed, Event::StoneGone]);
    assert_eq!(
        (attempt.timer_rate(), attempt.met()),
        (1.0, Set::from_iter([0, 2]))
    );
}

#[test]
fn a_stone_keeps_its_side_of_the_ball_in_a_corridor() {
    let mut attempt = attempt(ROUND, "Stone(ring: 1, cell: 1)");
    let apart = ["W2", "R1.5 L1 R0.3"].map(|words| {
        run(&mut attempt, words, 12.0);
        let (ball, stone) = (
            attempt.position(),
            attempt.other_balls().next().unwrap().position,
        );
        distance(ball, stone).copysign(bearing_of(stone) - bearing_of(ball))
    });
    assert!(
        (apart[0].abs() - 0.54).abs() < 0.02 && (apart[0] - apart[1]).abs() < 0.02,
        "{apart:?}"
    );
}

#[test]
fn a_faulty_piece_is_told_what_to_change() {
    let gap = "[Gap(ring: 2, cell: 0)]";
    let cases = [
        (
            "Shutter(ring: 1, cell: 1, opens: [Gap(ring: 2, cell: 1)])".into(),
            "add 1 to the `gaps` of ring 2",
        ),
        (
            "Shutter(ring: 1, cell: 1, shuts: [Wall(ring: 4, cell: 1)])".into(),
            "no ring 4",
        ),
        (
            format!("Shutter(ring: 1, cell: 1, opens: {gap}, shuts: {gap})"),
            "this door twice",
        ),
        (
            format!(
                "Shutter(ring: 1, cell: 1, opens: {gap}), Shutter(ring: 1, cell: 2, shuts: {gap})"
            ),
            "must agree",
        ),
        (
            format!(
                "Shutter(ring: 1, cell: 1, opens: {gap}), Bolt(ring: 2, cell: 1, slides: Anticlockwise)"
            ),
            "taken by the shutter",
        ),
        (
            format!(
                "Bolt(ring: 2, cell: 0, slides: Clockwise), Shutter(ring: 1, cell: 1, opens: {gap})"
            ),
            "taken by the bolt",
        ),
        (
            "Bolt(ring: 2, cell: 4, slides: Clockwise)".into(),
            "never leave the fixed walls",
        ),
        (
            "Bolt(ring: 1, cell: 4, slides: Inward)".into(),
            "into the centre",
        ),
        (
            "Bolt(ring: 2, cell: 3, slides: Inward)".into(),
            "before an even cell",
        ),
        (
            "Bolt(ring: 3, cell: 3, slides: Outward)".into(),
            "out of the maze",
        ),
        (
            "Bolt(ring: 2, cell: 0, slides: Clockwise, tilt_deg: 90)".into(),
            "from 15 to 80",
        ),
        (
            "Stone(ring: 1, cell: 0), Stone(ring: 1, cell: 1), Stone(ring: 1, cell: 2)".into(),
            "at most 2 stones",
        ),
        (
            "Stone(ring: 1, cell: 0), Shutter(ring: 1, cell: 0)".to_owned(),
            "taken by the stone",
        ),
    ];
    for (hazards, expected) in cases {
        let errors = errors(&hazards);
        assert!(
            errors.len() == 1 && errors[0].contains(expected),
            "{hazards}: {errors:?}"
        );
    }
}

#[test]
fn every_kind_comes_back_from_its_sound_form_and_from_serde() {
    for text in [
        include_str!("../spec/version-1.ron"),
        include_str!("../spec/version-2.ron"),
    ] {
        let (spec, maze) = read(text);
        let again: Vec<_> = maze
            .hazards()
            .iter()
            .map(|&hazard| HazardSpec::from(hazard))
            .collect();
        assert_eq!(again, spec.hazards);
        assert_eq!(ron::from_str(&ron::to_string(&spec).unwrap()), Ok(spec));
    }
}

#[test]
fn every_piece_has_a_shape_that_lies_on_the_panel() {
    for text in [
        include_str!("../spec/version-1.ron"),
        include_str!("../spec/version-2.ron"),
    ] {
        let maze = maze(text);
        let (parts, stances) = (maze.parts(), maze.starting_stances());
        assert!(
            maze.slots()
                .iter()
                .all(|&slot| parts.iter().any(|part| part.slot == slot))
        );
        let figures = Part::flatten(&parts, |slot| stances[slot.index]).concat();
        let mut corners = figures.iter().flat_map(|figure| &figure.outline);
        assert!(corners.all(|&corner| distance(corner, [0.0; 2]) < maze.radius() + 0.2));
    }
}
