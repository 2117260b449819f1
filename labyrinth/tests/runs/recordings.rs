use std::sync::{Arc, LazyLock};

use labyrinth_rules::bot::Bot;
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::recording::{Note, Playback, Recorder, Recording, RecordingError, Verdict};
use labyrinth_rules::run::{Assists, Event, Input, Run, RunView};
use labyrinth_terminals::{Allowance, Lever, Phase, Ticks};
use proptest::prelude::*;

use crate::support::*;

struct Taped {
    bytes: Vec<u8>,
    /// From before the first tick.
    views: Vec<RunView>,
    events: Vec<(Ticks, Event)>,
}

/// Records the perfect bot for at most `ticks`. `noted` may falsify the input that is written.
fn tape(mut run: Run, ticks: u32, noted: impl Fn(&Run, Input) -> Input) -> Taped {
    let mut recorder = Recorder::new(Vec::new(), &run, identity()).unwrap();
    let (mut bot, mut views, mut all) = (Bot::perfect(), vec![run.view()], Vec::new());
    while bot.finished(&run).is_none() && views.len() <= ticks as usize {
        let input = bot.act(&run).input_without_window(&run);
        let events = step(&mut run, input);
        recorder.record(&run, noted(&run, input), &events).unwrap();
        views.push(run.view());
        all.extend(events.into_iter().map(|event| (run.tick(), event)));
    }
    Taped {
        bytes: recorder.finish(&run).unwrap(),
        views,
        events: all,
    }
}

pub fn recording_of(run: Run, ticks: u32) -> Vec<u8> {
    tape(run, ticks, |_, input| input).bytes
}

static WHOLE: LazyLock<Taped> =
    LazyLock::new(|| tape(new_run(&three_areas()), u32::MAX, |_, input| input));

fn open(bytes: &[u8]) -> Result<Recording, RecordingError> {
    Recording::read(bytes.to_vec())
}

/// A record with sound checksums.
fn record(tag: u8, payload: &[u8]) -> Vec<u8> {
    let head = [&[tag][..], &(payload.len() as u32).to_le_bytes()].concat();
    [
        &head[..],
        &crc32fast::hash(&head).to_le_bytes(),
        payload,
        &crc32fast::hash(payload).to_le_bytes(),
    ]
    .concat()
}

#[test]
fn a_recording_holds_every_event_and_pose_and_verifies() {
    let recording = open(&WHOLE.bytes).unwrap();
    assert!(
        recording.is_complete() && recording.outcome().is_some() && recording.foreign().is_none()
    );
    assert_eq!(recording.events(), WHOLE.events);
    assert!(
        recording
            .poses()
            .eq(WHOLE.views.iter().map(|view| (view.tick, view.pose)))
    );
    assert_eq!(recording.verify(), Ok(Verdict::Verified));
}

#[test]
fn every_mode_records_verifies_and_plays_back() {
    for mode in ModeKind::ALL {
        let taped = tape(new_run(&alone_in(mode)), 1320, |_, input| input);
        let recording = Arc::new(open(&taped.bytes).unwrap());
        assert_eq!(recording.verify(), Ok(Verdict::Verified), "{mode}");
        let live = taped.views.last().unwrap();
        let shown = Playback::new(recording).view_at(live.tick).unwrap();
        let facts = |view: &RunView| {
            let section = view.section(0).unwrap();
            (
                section.tally,
                section.pursuers.len(),
                section.maze_chase.as_ref().map(|hall| hall.dots.clone()),
            )
        };
        assert_eq!(facts(&shown), facts(live), "{mode}");
    }
}

#[test]
fn playback_shows_what_was_seen_whether_it_plays_or_seeks() {
    let recording = Arc::new(open(&WHOLE.bytes).unwrap());
    let mut playing = Playback::new(Arc::clone(&recording));
    for live in &WHOLE.views {
        let shown = playing.view_at(live.tick).unwrap();
        assert_eq!(
            (shown.tick, shown.pose, shown.key, shown.place),
            (live.tick, live.pose, live.key, live.place)
        );
        let area = recording.campaign().layout.places[live.place].area;
        let (terminal, true_terminal) =
            (shown.terminal(area).unwrap(), live.terminal(area).unwrap());
        if let (Some(ball), Some(true_ball), Phase::Rolling) =
            (terminal.ball, true_terminal.ball, true_terminal.phase)
        {
            let error = (ball.position[0] - true_ball.position[0])
                .hypot(ball.position[1] - true_ball.position[1]);
            assert!(
                error < 0.15,
                "the ball is {error} ring widths off at {:?}",
                live.tick
            );
        }
        if live.tick.0 % 601 == 0 {
            assert_eq!(
                Playback::new(Arc::clone(&recording))
                    .view_at(live.tick)
                    .unwrap(),
                shown
            );
        }
    }
}

#[test]
fn verifying_names_the_first_tick_that_differs() {
    let rolling = WHOLE
        .views
        .iter()
        .find(|view| view.terminal(0).unwrap().phase == Phase::Rolling)
        .unwrap();
    let falsified = rolling.tick + Ticks(77);
    let reversed = |run: &Run, input: Input| match run.tick() >= falsified {
        true => Input {
            lever: if input.lever.0 > 0 {
                Lever::LEFT
            } else {
                Lever::RIGHT
            },
            ..input
        },
        false => input,
    };
    let taped = tape(new_run(&three_areas()), falsified.0 + 200, reversed);
    let verdict = open(&taped.bytes).unwrap().verify().unwrap();
    assert!(
        matches!(verdict, Verdict::Differs { tick, .. } if tick == falsified),
        "{verdict:?}, not {falsified:?}"
    );
}

#[test]
fn a_continued_run_with_pauses_and_changed_assists_verifies() {
    let mut run = new_run(&three_areas());
    play_until(&mut run, |run| {
        run.terminal(0).unwrap().phase == Phase::Showing
    });
    let (mut run, start) = (reloaded(&run), run.tick());
    let mut recorder = Recorder::new(Vec::new(), &run, identity()).unwrap();
    let assists = Assists {
        clue_time: Allowance::Percent(5),
        ..Assists::default()
    };
    for note in [
        Note::Paused,
        Note::Resumed,
        Note::Assists(assists),
        Note::Paused,
    ] {
        for _ in 0..50 {
            let input = Input::at(run.pose());
            let events = step(&mut run, input);
            recorder.record(&run, input, &events).unwrap();
        }
        recorder.note(&run, &note).unwrap();
        if let Note::Assists(assists) = note {
            run.set_assists(assists);
        }
    }
    let recording = open(&recorder.finish(&run).unwrap()).unwrap();
    assert_eq!(
        (recording.start_tick(), recording.length()),
        (start, Ticks(200))
    );
    assert_eq!(
        recording.notes()[2],
        (start + Ticks(150), Note::Assists(assists))
    );
    assert_eq!(recording.verify(), Ok(Verdict::Verified));
}

#[test]
fn the_viewer_stops_short_of_an_unfinished_runs_clue() {
    let end = |bytes: &[u8]| Playback::new(Arc::new(open(bytes).unwrap())).spoiler_free_end();
    assert_eq!(end(&WHOLE.bytes), WHOLE.views.last().unwrap().tick);
    let shown = WHOLE
        .views
        .iter()
        .find(|view| view.terminal(1).unwrap().phase == Phase::Showing)
        .unwrap()
        .tick;
    let stop = end(&recording_of(new_run(&three_areas()), shown.0 + 600));
    let at_stop = WHOLE.views[stop.0 as usize].terminal(1).unwrap();
    assert!(at_stop.gate_open == 1.0 && at_stop.swivel_turns <= 0.25);
}

#[test]
fn cut_at_any_byte_it_gives_its_whole_chunks_and_is_incomplete() {
    let bytes = recording_of(
        new_run(&Arc::new(three_areas().terminal_alone(0).unwrap())),
        300,
    );
    let mut lengths = Vec::new();
    for cut in 0..bytes.len() {
        match open(&bytes[..cut]) {
            Ok(recording) => {
                assert!(!recording.is_complete());
                lengths.push(recording.length().0);
            }
            Err(error) => assert!(
                error == RecordingError::CutInHeader && lengths.is_empty(),
                "at {cut}: {error}"
            ),
        }
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 120, 240, 300]);
    let after_a_power_cut = [&bytes[..bytes.len() - 40], &[0; 4096]].concat();
    assert_eq!(
        open(&after_a_power_cut).unwrap().verify(),
        Ok(Verdict::Verified)
    );
}

/// Where each record begins, and then the file's length.
fn record_starts(bytes: &[u8]) -> Vec<usize> {
    let next = |&at: &usize| {
        let length = u32::from_le_bytes(*bytes.get(at + 1..)?.first_chunk()?);
        Some(at + 13 + length as usize)
    };
    std::iter::successors(Some(10), next).collect()
}

/// Changes one byte past the first two records. All the seconds before its record must be left.
fn assert_damage_costs_only_what_follows(bytes: &[u8], whole: &Recording, at: usize, flip: u8) {
    let mut changed = bytes.to_vec();
    changed[at] ^= flip;
    let mut starts = record_starts(bytes);
    starts.retain(|&start| start <= at);
    let record = starts.pop();
    let seconds = starts.iter().filter(|&&start| bytes[start] == b'C').count();
    let until = Ticks(120 * seconds as u32).min(whole.length());
    let damaged = Arc::new(Recording::read(changed).unwrap());
    assert_eq!(
        (
            damaged.length(),
            damaged.damaged_at(),
            damaged.is_complete()
        ),
        (until, record, false),
        "byte {at}"
    );
    assert_eq!(damaged.events(), whole.events_between(Ticks::ZERO, until));
    assert!(damaged.poses().eq(whole.poses().take(until.0 as usize + 1)));
    assert_eq!(Playback::new(damaged).view_at(until).unwrap().tick, until);
}

#[test]
fn every_changed_byte_is_noticed() {
    let bytes = recording_of(
        new_run(&Arc::new(three_areas().terminal_alone(0).unwrap())),
        130,
    );
    let (whole, body) = (open(&bytes).unwrap(), record_starts(&bytes)[2]);
    assert_eq!(whole.damaged_at(), None);
    for at in 0..body {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        let expected = match open(&changed).err() {
            Some(RecordingError::NotARecording) => 0..8,
            Some(RecordingError::Newer(_)) => 8..10,
            Some(RecordingError::Damaged { .. }) => 10..body,
            other => panic!("byte {at}: {other:?}"),
        };
        assert!(expected.contains(&at));
    }
    for at in body..bytes.len() {
        assert_damage_costs_only_what_follows(&bytes, &whole, at, 0x10);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_one_changed_byte_leaves_all_the_seconds_before_it(place: prop::sample::Index, flip in 1..=u8::MAX) {
        static OPENED: LazyLock<Recording> = LazyLock::new(|| open(&WHOLE.bytes).unwrap());
        let body = record_starts(&WHOLE.bytes)[2];
        let at = body + place.index(WHOLE.bytes.len() - body);
        assert_damage_costs_only_what_follows(&WHOLE.bytes, &OPENED, at, flip);
    }
}

#[test]
fn an_unknown_record_is_skipped_and_a_bomb_is_refused_unopened() {
    let bytes = recording_of(new_run(&three_areas()), 10);
    let with = |extra: &[u8]| {
        [
            &bytes[..bytes.len() - 13],
            extra,
            &bytes[bytes.len() - 13..],
        ]
        .concat()
    };
    assert!(
        open(&with(&record(b'?', b"from a later release")))
            .unwrap()
            .is_complete()
    );

    let spaces = miniz_oxide::deflate::compress_to_vec(&vec![b' '; 2 << 20], 6);
    let view = |stated: u32| record(b'V', &postcard::to_stdvec(&(stated, &spaces)).unwrap());
    for bomb in [view(u32::MAX), view(2 << 20).repeat(100)] {
        assert!(
            open(&with(&bomb))
                .err()
                .unwrap()
                .to_string()
                .contains("would unpack")
        );
    }
    let liar = record(b'N', &postcard::to_stdvec(&(100_u32, &spaces)).unwrap());
    assert!(
        open(&with(&liar))
            .err()
            .unwrap()
            .to_string()
            .contains("size that it states")
    );
}
