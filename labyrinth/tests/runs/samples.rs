//! Files of every released format version, which must open for ever. Never write them again.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::recording::{Playback, Recording};
use labyrinth_rules::run::{KeyPlace, Run};
use labyrinth_rules::save::Save;
use labyrinth_terminals::{Phase, Ticks};

use crate::endless;
use crate::recordings::recording_of;
use crate::support::*;

pub const NAMES: [&str; 5] = ["campaign", "quest", "chase", "nine-keys", "maze-chase"];

/// How long the samples of a single mode play.
const MODE_TICKS: u32 = 720;

fn path(name: &str, ending: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join(format!("../tests/content/version-1/{name}.{ending}"))
}

pub fn saved_run(name: &str) -> Run {
    Save::decode(&fs::read(path(name, "save.json")).unwrap())
        .unwrap()
        .1
}

#[test]
fn version_1_saves_resume() {
    let mut run = saved_run("campaign");
    assert_eq!(
        (run.key(), run.solved_areas().count()),
        (KeyPlace::Chute(1), 2)
    );
    play_until(&mut run, |run| run.outcome().is_some());
    for name in &NAMES[1..] {
        let run = saved_run(name);
        assert_eq!(
            (
                run.section(0).unwrap().section().mode.kind().name(),
                run.tick().0
            ),
            (*name, MODE_TICKS)
        );
    }
}

#[test]
fn version_1_recordings_play() {
    for name in NAMES {
        let recording = Arc::new(Recording::read(fs::read(path(name, "labrec")).unwrap()).unwrap());
        assert!(
            recording.is_complete() && !recording.events().is_empty(),
            "{name}"
        );
        let mut playback = Playback::new(Arc::clone(&recording));
        let views = (0..=recording.last_tick().0 / 120 + 1)
            .map(|second| playback.view_at(Ticks(120 * second)).unwrap());
        let last = views.last().unwrap();
        match name {
            "campaign" => assert_eq!(last.key, KeyPlace::Pedestal),
            _ => assert!(last.section(0).unwrap().tally.moves > 10, "{name}"),
        }
    }
}

#[test]
fn version_1_of_the_endless_labyrinth_resumes_and_plays() {
    let run = saved_run("endless");
    let round = run.campaign().round().unwrap();
    assert_eq!((round.seed.as_str(), run.areas_cleared()), ("7", 1));
    assert_eq!(run.wanted_area(), Some(2));
    let bytes = fs::read(path("endless", "labrec")).unwrap();
    let recording = Arc::new(Recording::read(bytes).unwrap());
    let end = recording.last_tick();
    let last = Playback::new(recording).view_at(end).unwrap();
    assert_eq!(last.key, KeyPlace::Tray(1));
}

#[test]
#[ignore = "makes the samples that are missing"]
fn write_missing_samples() {
    for name in NAMES {
        let mode = ModeKind::named(name);
        let campaign = mode.map_or_else(three_areas, alone_in);
        let mut run = new_run(&campaign);
        play_until(&mut run, |run| match mode {
            Some(_) => run.tick().0 == MODE_TICKS,
            None => run.terminal(1).unwrap().phase == Phase::Showing,
        });
        let recording = recording_of(new_run(&campaign), mode.map_or(u32::MAX, |_| MODE_TICKS));
        write_if_missing(name, &run, recording);
    }
    let mut run = endless::run_from(1);
    let recording = endless::taped(&mut run, |run| run.key() == KeyPlace::Tray(1));
    write_if_missing("endless", &run, recording);
}

fn write_if_missing(name: &str, run: &Run, recording: Vec<u8>) {
    for (file, bytes) in [
        (path(name, "save.json"), save_of(run)),
        (path(name, "labrec"), recording),
    ] {
        if !file.exists() {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, bytes).unwrap();
        }
    }
}
