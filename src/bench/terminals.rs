//! The terminal's figures in `bench rules`, on generated mazes of eight rings.

use std::sync::Arc;

use labyrinth_terminals::fairness::{self, Progress};
use labyrinth_terminals::{
    BareRapier, Controls, HazardKind, Maze, Options, Phase, Press, Recipe, Script, Terminal,
    TerminalSpec,
};

use super::{
    BenchError, Figure, broken, figure, timed,
    usage::{peak_memory_mb, processor_seconds},
};
use crate::jobs;
use crate::stderr::tell;

const RINGS: u8 = 8;
const SEEDS: u64 = 5;

/// The shortcut search is timed at this time limit, in seconds.
const CHEESE_LIMIT_S: f32 = 40.0;

/// One thread and two take turns this often, so that a machine whose speed wanders slows both.
const CHEESE_ROUNDS: usize = 3;

/// The tick and its baseline take turns this often, and the median ratio counts.
const TICK_ROUNDS: usize = 31;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn build(spec: &TerminalSpec) -> Result<Maze, BenchError> {
    spec.build()
        .map_err(|problems| broken(problems[0].message.clone()))
}

pub fn figures() -> Result<Vec<Figure>, BenchError> {
    let (mut generate_s, mut solve_s, mut solved) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 1..=SEEDS {
        let generate = |progress: &Progress| {
            labyrinth_terminals::generate(&Recipe::new(RINGS, seed), progress)
        };
        tell(format_args!("seed {seed} of {SEEDS}"));
        let (spec, seconds) = timed(|| generate(&Progress::default()));
        generate_s.push(seconds);
        let spec = spec.map_err(broken)?;
        let maze = build(&spec)?;
        let (solution, seconds) = timed(|| fairness::solve(&maze, &Progress::default()));
        solve_s.push(seconds);
        solved.push((
            spec,
            solution
                .map_err(broken)?
                .map_err(|stuck| broken(stuck.to_string()))?
                .script,
        ));
    }
    let (spec, script) = solved.swap_remove(0);
    let (tick_us, tick_ratio) = tick(&build(&spec)?, &script);

    let maze = build(&TerminalSpec {
        time_limit_s: CHEESE_LIMIT_S,
        ..spec
    })?;
    let search = || fairness::cheese(&maze, &Progress::default());
    let cheese_on = |cores| jobs::on_cores(cores, || timed(search).1);
    let (mut cheese_s, mut speed_ups) = (Vec::new(), Vec::new());
    for _ in 0..CHEESE_ROUNDS {
        let (one_core_s, two_cores_s) = (cheese_on(1), cheese_on(2));
        cheese_s.push(two_cores_s);
        speed_ups.push(one_core_s / two_cores_s);
    }

    let mut figures = vec![
        figure(
            "tick_vs_bare_rapier",
            tick_ratio,
            "a terminal's tick over rapier's step alone, on the same path; at most 1.3",
        ),
        figure("tick_us", tick_us, "a terminal's tick while the ball rolls"),
        figure(
            "solve_s",
            median(solve_s),
            "`solve` at 8 rings, median of five mazes; at most 2",
        ),
        figure(
            "cheese_s_per_40_s",
            median(cheese_s),
            "`cheese` at 8 rings and a 40 s limit, on two threads, median of three; at most 12",
        ),
        figure(
            "cheese_two_cores_vs_one",
            median(speed_ups),
            "its speed on two threads over one, median of three; at least 1.7",
        ),
        figure(
            "generate_s",
            median(generate_s),
            "`generate terminal` at 8 rings, median of five seeds; at most 45",
        ),
    ];
    let searches = [fairness::cheese, fairness::cheese_to_the_end];
    let [stopping_s, whole_s] =
        searches.map(|search| cost_s(|| search(&maze, &Progress::default())));
    figures.push(figure(
        "cheese_vs_to_the_end",
        stopping_s / whole_s,
        "its processor time over that of playing every run to its end; at most 0.5",
    ));
    figures.extend(whole_check()?);
    figures.extend(peak_memory_mb().map(|mb| {
        figure(
            "terminal_tools_peak_mb",
            mb,
            "peak memory of all the above; under 200",
        )
    }));
    Ok(figures)
}

/// Processor time where the system tells it, and otherwise time on the clock.
fn cost_s<T>(work: impl FnOnce() -> T) -> f64 {
    let before = processor_seconds();
    let (_, clock_s) = timed(work);
    (processor_seconds().zip(before)).map_or(clock_s, |(after, before)| after - before)
}

fn whole_check() -> Result<[Figure; 2], BenchError> {
    let recipe = Recipe {
        hazards: vec![HazardKind::Hole, HazardKind::Shutter, HazardKind::Rotor],
        quick: true,
        ..Recipe::new(RINGS, 1)
    };
    let progress = &Progress::default();
    let spec = labyrinth_terminals::generate(&recipe, progress).map_err(broken)?;
    let maze = build(&spec)?;
    Ok([
        figure(
            "check_processor_s",
            cost_s(|| fairness::check(&spec, &maze, progress)),
            "`check` at 8 rings with three kinds of piece, in processor time; at most 25",
        ),
        figure(
            "first_verdict_s",
            timed(|| fairness::solve(&maze, progress)).1,
            "until the editor can say that this maze can be solved; at most 2",
        ),
    ])
}

/// Microseconds a tick, and that as a multiple of the baseline's.
fn tick(maze: &Maze, script: &Script) -> (f64, f64) {
    let mut ready = Terminal::new(Arc::new(maze.clone()), Options::default());
    let mut events = Vec::new();
    while ready.phase() != Phase::Rolling {
        ready.step(
            Controls {
                press: Some(Press::PlaceKey),
                ..Controls::default()
            },
            &mut events,
        );
    }
    let baseline = BareRapier::new(maze, script);
    let round = |_| {
        let (mut terminal, bare) = (ready.clone(), baseline.clone());
        let (ticks, bare_s) = timed(|| bare.run());
        let ((), whole_s) = timed(|| {
            for lever in script.levers().take(ticks) {
                events.clear();
                terminal.step(
                    Controls {
                        lever,
                        ..Controls::default()
                    },
                    &mut events,
                );
            }
        });
        (whole_s * 1e6 / ticks as f64, whole_s / bare_s)
    };
    let (micros, ratios) = (0..TICK_ROUNDS).map(round).unzip();
    (median(micros), median(ratios))
}
