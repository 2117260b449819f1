use super::*;
use crate::players::Player;
use crate::samples::{CLEAN, OPEN, cell, maze, read, script, with};
use crate::{Maze, Outcome, REACTION_MS, Recipe, Ticks};
use labyrinth_text::Problem;
use labyrinth_text::path;

/// Each gap is a short way to the other side of the last, between walls. Turning on and on jams
/// the ball in a corner or pours it back into the centre.
const ZIGZAG: &str = "Terminal(time_limit_s: 4,
    rings: [
        (gaps: [2], walls: [2, 3]),
        (gaps: [4, 5], walls: [4, 8]),
        (gaps: [7], walls: [4, 8]),
    ],
    exit: 4)";

fn quiet() -> Progress {
    Progress::default()
}

fn heedless(maze: &Maze, tries: u32) -> Tally {
    Tally::of(&Player::new(maze, None), tries, &quiet()).unwrap()
}

fn verdict(text: &str) -> Verdict {
    let (spec, maze) = read(text);
    check(&spec, &maze, &quiet()).unwrap()
}

fn messages(problems: &[Problem]) -> String {
    problems
        .iter()
        .map(|problem| format!("{}\n", problem.message))
        .collect()
}

fn winning_families(found: &Cheese) -> Vec<Family> {
    Family::ALL
        .into_iter()
        .filter(|&family| found.hits_of(family).next().is_some())
        .collect()
}

#[test]
fn the_solver_wins_past_every_hazard_with_holds_of_a_quarter_second() {
    let hazards = [
        "",
        "Hole(ring: 1, cell: 2)",
        "Rotor(ring: 2, cell: 8, span: 4, blades: 2, deg_per_s: 40)",
        "AntiBall(ring: 2, cell: 1)",
        "Switch(ring: 1, cell: 4, rate: 4)",
    ];
    for hazard in hazards {
        let maze = maze(&with(OPEN, &format!("hazards: [{hazard}]")));
        let solution = solve(&maze, &quiet()).unwrap().unwrap();
        let played = play(&maze, &script(&solution.script.to_string()));
        assert_eq!(
            (played.outcome, played.time),
            (Outcome::Solved, solution.time),
            "{hazard}"
        );
        assert!(
            solution
                .script
                .holds()
                .iter()
                .all(|&(_, time)| time >= Ticks(30))
        );
    }
}

#[test]
fn the_solver_says_where_it_got_stuck() {
    let hurried = solve(&maze(&CLEAN.replace("23", "2")), &quiet())
        .unwrap()
        .unwrap_err();
    assert!(
        hurried
            .to_string()
            .starts_with("none found: the ball got stuck at ring")
    );
    assert!(hurried.to_string().ends_with("when the time ran out"));

    let shut = maze("(time_limit_s: 9, rings: [(gaps: [0]), ()], exit: 6)");
    assert_eq!(
        solve(&shut, &quiet()).unwrap().unwrap_err().cell,
        cell(1, 3)
    );
}

#[test]
fn the_search_finds_a_maze_that_holding_wins_and_its_hits_replay() {
    let maze = maze(&OPEN.replace("10", "8"));
    let found = cheese(&maze, &quiet()).unwrap();
    assert_eq!(found.runs(), 500);
    assert!(winning_families(&found).contains(&Family::Hold));
    assert!(found.best_hits().count() <= 20);
    for hit in found.best_hits() {
        let played = play(&maze, &script(&hit.script.to_string()));
        assert_eq!((played.outcome, played.time), (Outcome::Solved, hit.time));
    }
}

#[test]
fn the_search_finds_a_maze_that_needs_wiggling() {
    let families = winning_families(&cheese(&maze(ZIGZAG), &quiet()).unwrap());
    assert!(families.contains(&Family::Wiggle), "{families:?}");
    assert!(
        !families.contains(&Family::Hold) && !families.contains(&Family::Pulse),
        "{families:?}"
    );
}

#[test]
fn a_clean_maze_passes_the_whole_check() {
    let verdict = verdict(&with(CLEAN, "naive: [(lever: \"R30\")]"));
    assert_eq!(messages(&verdict.errors) + &messages(&verdict.warnings), "");
    let found = verdict.cheese.unwrap();
    assert_eq!((found.runs(), winning_families(&found)), (500, vec![]));
}

#[test]
fn the_search_plays_every_habit_once() {
    let habits = habits::habits(Ticks::from_seconds(20.0));
    let visited: std::collections::BTreeSet<_> = (0..habits.len())
        .map(|nth| nth * cheese::STRIDE % habits.len())
        .collect();
    assert_eq!(visited.len(), habits.len());
    assert!(
        habits
            .iter()
            .all(|(_, script)| script.duration().seconds() >= 20.0)
    );
}

#[test]
fn answers_do_not_depend_on_the_cores() {
    let maze = maze(ZIGZAG);
    let on = |cores| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(cores)
            .build()
            .unwrap();
        let all = || {
            (
                solve(&maze, &quiet()),
                quick_plan(&maze, 500, &quiet()),
                heedless(&maze, 9),
                sample(&maze, 30, None, &quiet()),
            )
        };
        pool.install(all)
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn the_median_does_not_depend_on_the_limit_but_the_wins_do() {
    let with_limit = |limit| heedless(&maze(&OPEN.replace("10", limit)), 11);
    let (roomy, tight) = (with_limit("30"), with_limit("2"));
    assert_eq!((roomy.wins(), tight.wins()), (11, 0));
    assert!(roomy.median().is_some() && roomy.median() == tight.median());
}

#[test]
fn a_tighter_limit_forgives_less_delay() {
    let shaft = "(time_limit_s: 1.5, rings: [(gaps: [2]), (gaps: [4, 5])], exit: 4)";
    let delay = |text: &str| {
        let maze = maze(text);
        longest_delay_ms(&maze, &slack(&maze, None, &quiet()).unwrap(), &quiet()).unwrap()
    };
    let (tight, roomy) = (delay(shaft), delay(&shaft.replace("1.5", "3")));
    assert!(
        tight < roomy && roomy >= Some(REACTION_MS),
        "{tight:?} {roomy:?}"
    );
}

#[test]
fn teaching_waives_the_shortcut_search_alone() {
    let roomy = ZIGZAG.replace("time_limit_s: 4", "time_limit_s: 7");
    assert!(messages(&verdict(&roomy).errors).contains("shortcut: wiggle wins"));
    assert_eq!(verdict(&with(&roomy, "teaching: \"First.\"")).errors, []);

    let winner = solve(&maze(&roomy), &quiet()).unwrap().unwrap().script;
    let naive = format!("teaching: \"First.\", naive: [(lever: \"W9\"), (lever: \"{winner}\")]");
    let errors = verdict(&with(&roomy, &naive)).errors;
    assert_eq!(
        errors.iter().map(|error| &error.path).collect::<Vec<_>>(),
        [&path!["naive", 1, "lever"]]
    );
}

#[test]
fn a_tight_limit_fails_unless_the_needs_are_lowered() {
    let median = heedless(&maze(ZIGZAG), TRIES).median().unwrap();
    let limit = format!("time_limit_s: {}, teaching: \"First.\"", median.seconds());
    let tight = ZIGZAG.replace("time_limit_s: 4", &limit);
    let errors = messages(&verdict(&tight).errors);
    assert!(
        errors.contains("tries and needs 90") && errors.contains("under 1.3 times"),
        "{errors}"
    );
    let needs = "needs: [SlackWins(at_least: 40, why: \"A race.\"), TimeFactor(at_least: 0.9, why: \"A race.\")]";
    assert_eq!(verdict(&with(&tight, needs)).errors, []);
}

#[test]
fn a_maze_with_no_route_fails_at_once() {
    let verdict = verdict("(time_limit_s: 600, rings: [(gaps: [0]), ()], exit: 6)");
    assert!(messages(&verdict.errors).starts_with("no route"));
    assert_eq!((verdict.errors.len(), verdict.slack), (1, None));
}

#[test]
fn a_maze_with_no_route_is_told_what_to_change() {
    let cases = [
        (
            "rings: [(gaps: [3]), ()]",
            path!["rings", 1],
            "add 6 to the `gaps` of ring 2",
        ),
        (
            "rings: [(), ()]",
            path!["rings", 0],
            "add 3 to the `gaps` of ring 1, and add 6 to the `gaps` of ring 2",
        ),
        (
            "rings: [(gaps: [0], walls: [0, 1]), (gaps: [0], walls: [0, 5])]",
            path!["rings", 1],
            "take 5 out of the `walls` of ring 2",
        ),
        (
            "rings: [(gaps: [0]), (gaps: [0], walls: [0])], hazards: [Hole(ring: 2, cell: 3)]",
            path!["hazards", 0],
            "move the hole at ring 2, cell 3",
        ),
    ];
    for (fields, path, change) in cases {
        let message = format!(
            "no route leads from the centre to the exit at ring 2, cell 6. One way to open it: {change}"
        );
        let errors = verdict(&format!("(time_limit_s: 9, exit: 6, {fields})")).errors;
        assert_eq!(errors, [Problem::new(path, message)]);
    }
}

#[test]
fn all_shortcuts_make_one_error_that_says_what_to_try() {
    let errors = verdict(&OPEN.replace("10", "8")).errors;
    let shortcuts: Vec<_> = errors
        .iter()
        .filter(|e| e.message.starts_with("shortcut"))
        .collect();
    assert_eq!(shortcuts.len(), 1, "{errors:?}");
    for words in [
        "hold wins",
        "drift wins",
        "turns inward 3 times (this one: 0)",
        "teaching",
    ] {
        assert!(shortcuts[0].message.contains(words), "{words}: {errors:?}");
    }
}

#[test]
fn a_drop_out_is_named_when_the_careful_player_falls_short() {
    let text = "(time_limit_s: 1, teaching: \"First.\", exit: 7,
        rings: [(gaps: [2], walls: [2, 3]), (gaps: [5], walls: [5, 8]), (gaps: [6, 7], walls: [6, 7, 8])])";
    let expected = Problem::new(
        path!["rings", 2, "gaps", 0],
        "drop-out: the route crosses ring 2, cell 6, where the ball can fall through this gap into ring 3, cell 6",
    );
    assert_eq!(verdict(text).warnings, [expected]);
}

/// The hits of `count` generated mazes, with and without stopping the hopeless runs.
fn assert_stopping_misses_no_hit(count: u64) {
    let mut hits = 0;
    for seed in 0..count {
        // Short routes with tight limits, since wins at the last moment are the ones at risk.
        let recipe = Recipe {
            inward_moves: Some((seed % 5 / 2) as u8),
            ..Recipe::new(2 + (seed % 4) as u8, seed)
        };
        let mut maze = crate::samples::candidate(&recipe);
        maze.time_limit = Ticks::from_seconds(8.0 + 5.0 * (seed % 5 / 2) as f32);
        let found = cheese(&maze, &quiet()).unwrap();
        assert_eq!(
            found,
            cheese_to_the_end(&maze, &quiet()).unwrap(),
            "seed {seed}"
        );
        hits += Family::ALL
            .map(|family| found.hits_of(family).count())
            .iter()
            .sum::<usize>();
    }
    println!("{hits} hits in {count} mazes");
    assert!(hits > 0);
}

#[test]
fn stopping_hopeless_runs_misses_no_hit() {
    assert_stopping_misses_no_hit(2);
}

#[test]
#[ignore = "long"]
fn stopping_hopeless_runs_misses_no_hit_in_two_hundred_mazes() {
    assert_stopping_misses_no_hit(200);
}

#[test]
fn every_search_can_be_cancelled() {
    let (spec, maze) = read(CLEAN);
    let progress = quiet();
    let stop = |_: &Verdict| progress.cancel();
    assert_eq!(
        check_in_stages(&spec, &maze, &progress, stop),
        Err(Cancelled)
    );
    assert_eq!(progress.status().stage, Stage::Slack);
    assert_eq!(
        (solve(&maze, &progress), cheese(&maze, &progress)),
        (Err(Cancelled), Err(Cancelled))
    );
}
