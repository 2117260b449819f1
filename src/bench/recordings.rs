//! `bench rules` for recordings: their size, and the speed of verifying and seeking.

use std::sync::Arc;

use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::modes::SectionOptions;
use labyrinth_rules::recording::{Identity, Playback, Player, Recorder, Recording, Verdict};
use labyrinth_rules::run::{Run, Start};
use labyrinth_rules::save::{Labels, RunId};
use labyrinth_rules::section;
use labyrinth_terminals::Ticks;

use super::{BenchError, Figure, broken, figure, timed};
use crate::content;

const SEEKS: u32 = 200;

/// How far a hand on a mouse moves the look from one tick to the next, at most.
const TREMOR_RAD: f32 = 0.01;

pub fn figures() -> Result<Vec<Figure>, BenchError> {
    let bytes = record(content::built_in(), TREMOR_RAD).map_err(broken)?;
    let size_mb = bytes.len() as f64 / 1e6;
    let (recording, read_s) = timed(|| Recording::read(bytes));
    let recording = Arc::new(recording.map_err(broken)?);
    let played_s = f64::from(recording.length().seconds());
    let (verdict, verify_s) = timed(|| recording.verify());
    if verdict.map_err(broken)? != Verdict::Verified {
        return Err(BenchError::Unverified);
    }
    let mut playback = Playback::new(Arc::clone(&recording));
    let mut slowest_seek_s = 0.0_f64;
    for seek in 0..SEEKS {
        // A stride that shares no factor with the count visits every part, never in order.
        let tick = Ticks(seek * 77 % SEEKS * (recording.length().0 / SEEKS));
        let (view, seconds) = timed(|| playback.view_at(tick));
        view.map_err(broken)?;
        slowest_seek_s = slowest_seek_s.max(seconds);
    }
    Ok(vec![
        figure(
            "recording_mb_per_hour",
            size_mb * 3600.0 / played_s,
            "the built-in campaign, played without a rest and with a shaking look; at most 10",
        ),
        figure(
            "verify_vs_real_time",
            played_s / (read_s + verify_s),
            "its time of play against reading and verifying it; at least 200",
        ),
        figure(
            "slowest_seek_ms",
            slowest_seek_s * 1e3,
            "the slowest of 200 jumps in it; under 200",
        ),
        figure(
            "recorded_step_10x_cells",
            seconds_a_step(158)? / seconds_a_step(50)?,
            "a recorded step through 158 x 158 cells full of collectibles, against one through 50 x 50",
        ),
    ])
}

/// The time that a bot's recorded walk takes for each of its steps, in a maze of this side.
fn seconds_a_step(cells: u32) -> Result<f64, BenchError> {
    let options = SectionOptions {
        width: cells,
        height: cells,
        collectibles: 2 * cells * cells,
        ..SectionOptions::default()
    };
    let section = section::generate(&options, &1.into()).map_err(broken)?;
    let steps = section.route().map_or(1, |route| route.len());
    let (bytes, seconds) = timed(|| record(Arc::new(Campaign::of_section(section)), 0.0));
    bytes.map_err(broken)?;
    Ok(seconds / steps as f64)
}

fn record(campaign: Arc<Campaign>, tremor_rad: f32) -> std::io::Result<Vec<u8>> {
    let (mut run, mut bot) = (Run::new(campaign, Start::default()), Bot::perfect());
    let identity = Identity {
        run_id: RunId(0),
        player: Player::Bot(bot.name().into()),
        labels: Labels::new(),
    };
    let mut recorder = Recorder::new(Vec::new(), &run, identity)?;
    let mut events = Vec::new();
    while bot.finished(&run).is_none() {
        let mut actions = bot.act(&run);
        // A bot's look is steadier than a person's, and would pack too well.
        actions.pitch_rad = tremor_rad * (run.tick().0 as f32 * 1.7).sin();
        let input = actions.input_without_window(&run);
        events.clear();
        run.step(input, &mut events);
        recorder.record(&run, input, &events)?;
    }
    recorder.finish(&run)
}
