//! The sections' part of `bench rules`.

use std::hint::black_box;
use std::sync::Arc;

use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::floor::{SectionInput, SectionStatus, Setting, WALK_SQUARES_PER_S};
use labyrinth_rules::modes::chase::Chase;
use labyrinth_rules::modes::{ModeKind, SectionOptions};
use labyrinth_rules::section::{self, Section, SectionState};
use labyrinth_rules::seed::Seed;
use labyrinth_terminals::TICKS_PER_SECOND;

use super::{
    BenchError, Figure, broken, figure,
    usage::{peak_memory_mb, restart_peak_memory},
};
use crate::jobs::Instant;

/// Cells a side: the largest maze, and one with a tenth of its cells.
const LARGE: u32 = 500;
const TENTH: u32 = 158;

/// Each time is the least of this many, which leaves out what else the machine was doing.
const ROUNDS: u64 = 7;

/// How far the chased player walks, in squares.
const CHASE_STEPS: usize = 200;

pub fn figures() -> Result<Vec<Figure>, BenchError> {
    restart_peak_memory();
    let (mut slowest_s, mut steepest) = (0.0_f64, 0.0_f64);
    for algorithm in Algorithm::ALL {
        let options = |side| SectionOptions {
            width: side,
            height: side,
            algorithm,
            ..SectionOptions::default()
        };
        let large_s = least_seconds(|| carve_and_solve(&options(LARGE), 0..1))?;
        // Ten different small mazes take as long as the large one, and are timed alike.
        let tenth_s = least_seconds(|| carve_and_solve(&options(TENTH), 0..10))? / 10.0;
        (slowest_s, steepest) = (slowest_s.max(large_s), steepest.max(large_s / tenth_s));
    }
    let mut figures = vec![
        figure(
            "carve_and_solve_500_s",
            slowest_s,
            "500 x 500 cells, slowest algorithm; target under 0.5",
        ),
        figure(
            "carve_and_solve_10x_cells",
            steepest,
            "the same against a tenth of the cells; target at most 12",
        ),
    ];
    figures.extend(peak_memory_mb().map(|peak| {
        figure(
            "carve_and_solve_500_mb",
            peak,
            "the process's peak memory meanwhile; target under 100",
        )
    }));

    let (large, tenth) = (chase(LARGE)?, chase(TENTH)?);
    let search_s = least_seconds(|| Ok(black_box(large.grid.flood(large.entrance))))?;
    let (large, tenth) = (chase_ticks(&large)?, chase_ticks(&tenth)?);
    let mean = |ticks: &[f64]| ticks.iter().sum::<f64>() / ticks.len() as f64;
    let worst_s = large.iter().copied().fold(0.0, f64::max);
    figures.extend([
        figure(
            "chase_tick_us",
            mean(&large) * 1e6,
            "a tick with the chaser out, in 500 x 500 braided cells",
        ),
        figure(
            "worst_chase_tick_vs_grid_search",
            worst_s / search_s,
            "the slowest of those against one search of that grid",
        ),
        figure(
            "chase_tick_10x_cells",
            mean(&large) / mean(&tenth),
            "that tick against one in a tenth of the cells",
        ),
    ]);
    Ok(figures)
}

fn generate(options: &SectionOptions, seed: u64) -> Result<Section, BenchError> {
    section::generate(options, &Seed::from(seed)).map_err(broken)
}

/// Solving is a search of every square, so that an early exit flatters neither size.
fn carve_and_solve(
    options: &SectionOptions,
    seeds: std::ops::Range<u64>,
) -> Result<(), BenchError> {
    for seed in seeds {
        let section = generate(options, seed)?;
        black_box(section.grid.flood(section.entrance).route_to(section.exit));
    }
    Ok(())
}

fn least_seconds<T>(work: impl Fn() -> Result<T, BenchError>) -> Result<f64, BenchError> {
    (0..ROUNDS).try_fold(f64::INFINITY, |least, _| {
        let start = Instant::now();
        work()?;
        Ok(least.min(start.elapsed().as_secs_f64()))
    })
}

fn chase(side: u32) -> Result<Arc<Section>, BenchError> {
    let options = SectionOptions {
        width: side,
        height: side,
        braid: 0.5,
        ..SectionOptions::new(ModeKind::Chase)
    };
    generate(&options, 1).map(Arc::new)
}

/// The seconds that each tick takes while the player walks on from where the chase begins.
fn chase_ticks(section: &Arc<Section>) -> Result<Vec<f64>, BenchError> {
    let route = section.route().unwrap_or_default();
    let way = route
        .iter()
        .skip(Chase::default().trigger_index(route.len().saturating_sub(1)))
        .take(CHASE_STEPS);
    let way: Vec<_> = way.map(|square| square.centre()).collect();
    let ticks_per_step = (TICKS_PER_SECOND as f32 / WALK_SQUARES_PER_S) as u32;
    let positions: Vec<_> = way
        .windows(2)
        .flat_map(|step| {
            (0..ticks_per_step)
                .map(|tick| step[0].lerp(step[1], tick as f32 / ticks_per_step as f32))
        })
        .collect();
    let mut least = vec![f64::INFINITY; positions.len()];
    for _ in 0..ROUNDS {
        let mut state = SectionState::new(Arc::clone(section), Setting::Campaign, 0);
        let mut events = Vec::new();
        for (&position, least) in positions.iter().zip(&mut least) {
            let start = Instant::now();
            state.step(SectionInput::at(position), &mut events);
            *least = least.min(start.elapsed().as_secs_f64());
        }
        if state.status() != SectionStatus::Underway || state.view().pursuers.is_empty() {
            return Err(BenchError::EndedEarly);
        }
    }
    Ok(least)
}
