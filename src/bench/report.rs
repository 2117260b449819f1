//! `bench rules` for reports: a hundred recordings of an hour each.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use labyrinth_rules::bot::Bot;
use labyrinth_rules::layout::PlaceKind;
use labyrinth_rules::recording::{EXTENSION, Identity, Player, Recorder};
use labyrinth_rules::run::{Input, Pose, Press, Run, Start};
use labyrinth_rules::save::{Labels, RunId};
use labyrinth_terminals::Ticks;

use super::{
    BenchError, Figure, broken,
    usage::{peak_memory_mb, processor_seconds, restart_peak_memory},
};
use crate::content;
use crate::jobs::Instant;
use crate::store::{self, ScratchFolder};

const RECORDINGS: u64 = 100;
const HOUR: Ticks = Ticks::from_seconds(3600.0);

/// The stretch of its own way that the bot paces to and fro, to fill the hour.
const PACING: Ticks = Ticks::from_seconds(3.0);

/// `report` reads the recordings in its first folder, and writes into its second.
pub fn figures<E: From<BenchError>>(
    report: impl FnOnce(&Path, &Path) -> Result<(), E>,
) -> Result<Vec<Figure>, E> {
    let folder = ScratchFolder::new("bench-report").map_err(broken)?;
    measure_in(&folder.0, report)
}

fn measure_in<E: From<BenchError>>(
    folder: &Path,
    report: impl FnOnce(&Path, &Path) -> Result<(), E>,
) -> Result<Vec<Figure>, E> {
    let hours = write_recordings(folder).map_err(broken)?;
    restart_peak_memory();
    let (start, used_before) = (Instant::now(), processor_seconds());
    report(folder, &folder.join("report"))?;
    let seconds = Figure {
        name: "report_100_hours_s",
        value: start.elapsed().as_secs_f64(),
        meaning: format!(
            "{RECORDINGS} recordings of {hours:.2} hours each, to the page and every CSV file; under 30"
        ),
    };
    let processor = processor_seconds()
        .zip(used_before)
        .map(|(after, before)| Figure {
            name: "report_100_hours_processor_s",
            value: after - before,
            meaning: "its processor time, which other programs disturb less".to_owned(),
        });
    let memory = peak_memory_mb().map(|value| Figure {
        name: "report_100_hours_mb",
        value,
        meaning: "the process's peak memory meanwhile; under 500".to_owned(),
    });
    Ok([seconds]
        .into_iter()
        .chain(processor)
        .chain(memory)
        .collect())
}

/// One hour is played, and written out under many run ids. Gives its length in hours.
fn write_recordings(folder: &Path) -> io::Result<f32> {
    let mut run = Run::new(content::built_in(), Start::default());
    let headers = (0..RECORDINGS).map(|id| {
        let mut header = Vec::new();
        Recorder::new(&mut header, &run, identity(id))?;
        Ok(header)
    });
    let headers = headers.collect::<io::Result<Vec<_>>>()?;
    let whole = record_hour(&mut run)?;
    for (id, header) in headers.iter().enumerate() {
        let bytes = [header, &whole[headers[0].len()..]].concat();
        store::write_atomically(&folder.join(format!("{id}.{EXTENSION}")), &bytes)?;
    }
    Ok(run.tick().seconds() / HOUR.seconds())
}

fn identity(id: u64) -> Identity {
    Identity {
        run_id: RunId(id),
        player: Player::Bot("forgetful".to_owned()),
        labels: Labels::new(),
    }
}

/// The forgetful bot plays the campaign, and dithers at calm chutes until their share of the hour is up.
fn record_hour(run: &mut Run) -> io::Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), run, identity(0))?;
    let (mut bot, mut events, mut recent) =
        (Bot::forgetful(1), Vec::new(), VecDeque::<Pose>::new());
    let mut step = |run: &mut Run, input| {
        events.clear();
        run.step(input, &mut events);
        recorder.record(run, input, &events)
    };
    let areas = run.campaign().areas.len() as u32;
    while bot.finished(run).is_none() {
        let input = bot.act(run).input_without_window(run);
        let is_calm = matches!(
            run.place().kind,
            PlaceKind::Section(mode) if !mode.profile().pursued
        );
        let due = match input.press {
            Some(Press::Chute(area)) if is_calm => Ticks(HOUR.0 / areas * (area as u32 + 1)),
            Some(Press::Pedestal) => HOUR,
            _ => Ticks::ZERO,
        };
        while run.tick() < due {
            recent
                .iter()
                .rev()
                .chain(&recent)
                .try_for_each(|&pose| step(run, Input::at(pose)))?;
        }
        step(run, input)?;
        recent.push_back(run.pose());
        recent.drain(..recent.len().saturating_sub(PACING.0 as usize));
        // It would take the wait for being stuck.
        if due > Ticks::ZERO {
            bot = Bot::forgetful(run.tick().0.into());
        }
    }
    recorder.finish(run)
}
