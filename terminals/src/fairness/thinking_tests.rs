//! Mazes that need an idea: the careful player wins them, and the heedless one does not.

use super::*;
use crate::samples::{cell, maze, read, with};
use crate::{Fate, Loss, Outcome};

/// The only way on crosses a pit at cell 3 of ring 3, which a blade covers now and then.
fn bridge(rotor: &str) -> String {
    format!(
        "Terminal(time_limit_s: 25, teaching: \"Short.\", exit: 0,
        rings: [(gaps: [3], walls: [2, 4]), (gaps: [5], walls: [0, 6]), (gaps: [0, 3], walls: [0, 1, 3, 4])],
        start_angle_deg: -20, hazards: [Hole(ring: 3, cell: 3), Rotor(ring: 3, {rotor})])"
    )
}

/// The pad lies the wrong way along ring 1.
const WRONG_WAY_FIRST: &str = "Terminal(version: 2, time_limit_s: 20, teaching: \"Short.\",
    start_angle_deg: -30, exit: 9, rings: [(gaps: [3], walls: [1, 5]), (gaps: [9], walls: [9, 10])],
    hazards: [Shutter(ring: 1, cell: 1, opens: [Gap(ring: 2, cell: 9)]), Hole(ring: 2, cell: 3)])";

fn verdict(text: &str) -> Verdict {
    let (spec, maze) = read(text);
    check(&spec, &maze, &Progress::default()).unwrap()
}

#[test]
fn the_careful_player_waits_for_the_blade_whatever_its_phase() {
    let mut heedless_wins = Vec::new();
    for phase in [0, 2, 4] {
        let text = bridge(&format!("cell: {phase}, span: 3, blades: 2, deg_per_s: 30"));
        let slack = slack(&maze(&text), None, &Progress::default()).unwrap();
        assert!(
            slack.careful.wins() >= 90,
            "{phase}: {:?}",
            slack.careful.losses()
        );
        heedless_wins.push(slack.heedless.wins());
    }
    assert!(
        heedless_wins.iter().any(|&wins| wins <= 20),
        "{heedless_wins:?}"
    );
}

#[test]
fn a_bridge_that_needs_perfect_timing_fails_even_with_the_wins_waived() {
    let cruel = bridge("cell: 0, span: 1, blades: 1, deg_per_s: 76");
    let verdict = verdict(&with(
        &cruel,
        "needs: [SlackWins(at_least: 0, why: \"Hard.\")]",
    ));
    let [error] = &verdict.errors[..] else {
        panic!("{:?}", verdict.errors);
    };
    for words in ["too few to tell", "fell into the hole at ring 3, cell 3"] {
        assert!(error.message.contains(words), "{}", error.message);
    }
    let swallowed = Loss {
        fate: Fate::Swallowed,
        cell: cell(3, 3),
    };
    assert_eq!(verdict.slack.unwrap().careful.losses()[0].0, swallowed);
}

#[test]
fn a_pad_down_a_wrong_turn_matters_and_a_walled_in_hole_does_not() {
    let verdict = verdict(WRONG_WAY_FIRST);
    assert_eq!([verdict.errors, verdict.warnings].concat(), []);
    assert_eq!(verdict.roles, [Role::Stops, Role::Idle]);
    let slack = verdict.slack.unwrap();
    assert!(slack.careful.wins() >= 90 && slack.heedless.wins() == 0);
    let medals = propose_medals(
        &maze(WRONG_WAY_FIRST),
        &verdict.solution.unwrap().unwrap(),
        &slack,
    )
    .unwrap();
    assert!(medals.gold < medals.silver && medals.silver < medals.bronze);
}

#[test]
fn a_maze_in_which_no_hazard_matters_is_warned_of() {
    let shutter = "Shutter(ring: 1, cell: 1, opens: [Gap(ring: 2, cell: 9)]), ";
    let warnings = verdict(&WRONG_WAY_FIRST.replace(shutter, "")).warnings;
    assert!(matches!(&warnings[..], [only] if only.message.starts_with("no hazard matters")));
}

#[test]
fn the_authors_solution_is_the_plan_while_it_wins() {
    let own = "W1 R2 W1 L3.5 W2";
    let slack = verdict(&with(WRONG_WAY_FIRST, &format!("solution: \"{own}\""))).slack;
    assert_eq!(slack.unwrap().plan.unwrap().to_string(), own);

    let stale = verdict(&with(WRONG_WAY_FIRST, "solution: \"L5\""));
    assert_eq!(stale.errors, []);
    assert!(
        stale.warnings[0]
            .message
            .starts_with("this script does not win")
    );
}

#[test]
fn the_solver_tips_a_bolt_and_fills_a_hole_with_a_stone() {
    let walls = "version: 2, time_limit_s: 30, start_angle_deg: -30, exit: 11,
        rings: [(gaps: [3], walls: [3, 4]), (gaps: [6], walls: [6, 0])]";
    for hazards in [
        "Bolt(ring: 2, cell: 6, slides: Anticlockwise)",
        "Hole(ring: 2, cell: 10), Stone(ring: 2, cell: 8)",
    ] {
        let maze = maze(&format!("Terminal({walls}, hazards: [{hazards}])"));
        let solution = solve(&maze, &Progress::default()).unwrap().unwrap();
        assert_eq!(
            play(&maze, &solution.script).outcome,
            Outcome::Solved,
            "{hazards}"
        );
    }
}

#[test]
fn the_solver_waits_most_of_a_round_for_a_slow_blade() {
    let slow = "Terminal(time_limit_s: 35, exit: 8,
        rings: [(gaps: [1], walls: [1, 5]), (gaps: [9], walls: [0, 5]), (gaps: [5], walls: [4, 11])],
        hazards: [Rotor(ring: 2, cell: 3, span: 4, blades: 2, deg_per_s: 18)])";
    let solution = solve(&maze(slow), &Progress::default()).unwrap().unwrap();
    assert!(solution.time.seconds() > 11.0);
}

#[test]
fn an_unwinnable_maze_blames_its_cause_and_judges_no_hazard() {
    let walled_off = verdict(&WRONG_WAY_FIRST.replace("ring: 1, cell: 1", "ring: 1, cell: 0"));
    let message = &walled_off.errors[0].message;
    assert!(
        message.contains("The shutter at ring 1, cell 0 bars"),
        "{message}"
    );

    let hurried = verdict(&WRONG_WAY_FIRST.replace("time_limit_s: 20", "time_limit_s: 2"));
    assert!(hurried.errors[0].message.contains("in so short a time"));
    assert_eq!((walled_off.roles, hurried.roles), (vec![], vec![]));
}
