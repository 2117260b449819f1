//! Maze chase's part of `bench rules`.

use std::hint::black_box;
use std::time::Duration;

use labyrinth_rules::modes::maze_chase::{Bot, Definition, Game, Generator, Input, Preset, Status};
use labyrinth_terminals::TICKS_PER_SECOND;

use super::{
    BenchError, Figure, broken, figure,
    usage::{peak_memory_mb, restart_peak_memory},
};
use crate::jobs::Instant;

/// The length of each game that is timed.
const GAME_SECONDS: u32 = 180;

/// Each second of the game counts at its quickest of this many replays, which leaves out what
/// else the machine was doing.
const ROUNDS: u32 = 9;

pub fn figures() -> Result<Vec<Figure>, BenchError> {
    let classic = times_real_time(&build(Preset::Classic)?);
    restart_peak_memory();
    // With no house, all 64 roam from the first tick.
    let largest = Generator {
        cols: 199,
        rows: 199,
        ghost_count: 64,
        house: Some(false),
        ..Generator::default()
    };
    let largest = times_real_time(&build(Preset::Garden(largest))?);
    let mut figures = vec![
        figure(
            "maze_chase_classic_x_real_time",
            classic,
            "a bot's game of classic, replayed; at least 5000",
        ),
        figure(
            "maze_chase_largest_x_real_time",
            largest,
            "the same on 199 x 199 tiles with 64 ghosts; at least 100",
        ),
    ];
    figures.extend(peak_memory_mb().map(|peak| {
        figure(
            "maze_chase_largest_peak_mb",
            peak,
            "the whole process meanwhile; under 100",
        )
    }));
    Ok(figures)
}

fn build(preset: Preset) -> Result<Definition, BenchError> {
    let definition = preset.starting_at(1).and_then(|config| config.build());
    definition.map_err(|problems| broken(format!("a preset is broken: {problems:?}")))
}

/// The pauses between lives and levels cost almost nothing, so they do not count as time played.
fn times_real_time(definition: &Definition) -> f64 {
    let (mut game, mut bot, mut events) = (Game::new(definition), Bot::default(), Vec::new());
    let (mut inputs, mut ticks_played) = (Vec::new(), 0_u32);
    for _ in 0..GAME_SECONDS * TICKS_PER_SECOND {
        ticks_played += u32::from(game.status() == Status::Playing);
        let input = Input::wishing(bot.wish(&game));
        game.step(input, &mut events);
        inputs.push(input);
    }
    let seconds = inputs.chunks(TICKS_PER_SECOND as usize);
    let mut least = vec![Duration::MAX; seconds.len()];
    for _ in 0..ROUNDS {
        let mut game = Game::new(definition);
        for (second, least) in seconds.clone().zip(&mut least) {
            let start = Instant::now();
            events.clear();
            for &input in second {
                game.step(input, &mut events);
            }
            *least = start.elapsed().min(*least);
        }
        black_box(game.score());
    }
    let taken: Duration = least.into_iter().sum();
    f64::from(ticks_played) / f64::from(TICKS_PER_SECOND) / taken.as_secs_f64()
}
