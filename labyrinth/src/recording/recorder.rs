//! Writes a recording while the run is played.

use std::io::{self, Write};

use labyrinth_terminals::{TICKS_PER_SECOND, Ticks};
use serde::Serialize;

use super::chunk::{self, Chunk, Head, Inputs, Patches, Sparse};
use super::frame::{self, Packed, tag};
use super::{FORMAT_VERSION, Header, Identity, Note, patch, this_platform};
use crate::campaign::AreaSpec;
use crate::run::{Event, Input, Pose, RULES_VERSION, Run};

/// Views are sampled twenty times a second, and on every tick with a telling event.
pub(super) const SAMPLE_INTERVAL: Ticks = Ticks(6);

/// A seek applies the patches of at most this many chunks.
pub(super) const CHUNKS_PER_FULL_VIEW: usize = 10;

/// Appends to `out` and flushes it once a second, so that a crash loses no more than that.
pub struct Recorder<W: Write> {
    out: W,
    /// The view as a reader has it after the patches so far.
    view: patch::Sampler,
    chunks: usize,
    pending: Pending,
}

/// The ticks that are not yet written.
#[derive(Default)]
struct Pending {
    inputs: Vec<Input>,
    poses: Vec<Pose>,
    fingerprints: Vec<u8>,
    events: Sparse<Event>,
    views: Patches,
}

impl<W: Write> Recorder<W> {
    /// Starts to record a run that has just been made or restored.
    pub fn new(out: W, run: &Run, identity: Identity) -> io::Result<Self> {
        let header = Header {
            game_version: env!("CARGO_PKG_VERSION").to_owned(),
            rules_version: RULES_VERSION,
            platform: this_platform(),
            ticks_per_second: TICKS_PER_SECOND,
            identity,
            state: run.store(),
            content: run.campaign().content().clone(),
            round: run.campaign().round().cloned(),
        };
        let view = patch::Sampler::new(run.view());
        let mut bytes = [frame::MAGIC, &FORMAT_VERSION.to_le_bytes()].concat();
        frame::encode(tag::HEADER, &Packed::of(&header), &mut bytes);
        frame::encode(tag::FULL_VIEW, &Packed::of(&view.whole()), &mut bytes);
        let mut recorder = Self {
            out,
            view,
            chunks: 0,
            pending: Pending::default(),
        };
        recorder.write(&bytes)?;
        Ok(recorder)
    }

    /// Adds the tick that `run` has just made from `input`, with that tick's events alone.
    pub fn record(&mut self, run: &Run, input: Input, events: &[Event]) -> io::Result<()> {
        let pending = &mut self.pending;
        pending.inputs.push(input);
        pending.poses.push(run.pose());
        pending.fingerprints.push(run.fingerprint() as u8);
        let ticks = pending.inputs.len();
        pending
            .events
            .extend(events.iter().map(|event| (ticks as u8, event.clone())));
        if ticks == chunk::MAX_TICKS {
            return self.flush(run);
        }
        if ticks.is_multiple_of(SAMPLE_INTERVAL.0 as usize) || events.iter().any(is_telling) {
            self.sample(run);
        }
        Ok(())
    }

    /// Adds a note after the last tick. Note new assists before giving them to the run.
    pub fn note(&mut self, run: &Run, note: &Note) -> io::Result<()> {
        self.append(run, tag::NOTE, &Packed::of(note))
    }

    /// Adds an area after the last tick. Flush before giving it to the run.
    pub fn add_area(&mut self, run: &Run, area: &AreaSpec) -> io::Result<()> {
        self.append(run, tag::AREA, &Packed::of(area))
    }

    /// Closes the recording, which marks it complete.
    pub fn finish(mut self, run: &Run) -> io::Result<W> {
        self.append(run, tag::END, &())?;
        Ok(self.out)
    }

    fn append(&mut self, run: &Run, tag: u8, payload: &impl Serialize) -> io::Result<()> {
        self.flush(run)?;
        let mut bytes = Vec::new();
        frame::encode(tag, payload, &mut bytes);
        self.write(&bytes)
    }

    /// Writes the ticks of a part of a second.
    pub fn flush(&mut self, run: &Run) -> io::Result<()> {
        if self.pending.inputs.is_empty() {
            return Ok(());
        }
        self.sample(run);
        let pending = std::mem::take(&mut self.pending);
        let presses: Sparse<_> = (pending.inputs.iter().zip(1..))
            .filter_map(|(input, tick)| Some((tick, input.press?)))
            .collect();
        let chunk = Chunk {
            head: Head {
                ticks: pending.inputs.len() as u8,
                checksum: run.checksum(),
                events: Packed::of(&pending.events),
                presses: Packed::of(&presses),
                views: Packed::of(&pending.views),
            },
            poses: chunk::pose_columns(&pending.poses),
            inputs: Inputs::of(&pending.inputs, &pending.poses),
            fingerprints: pending.fingerprints,
        };
        let mut bytes = Vec::new();
        frame::encode(tag::CHUNK, &chunk, &mut bytes);
        self.chunks += 1;
        if self.chunks.is_multiple_of(CHUNKS_PER_FULL_VIEW) {
            frame::encode(tag::FULL_VIEW, &Packed::of(&self.view.whole()), &mut bytes);
        }
        self.write(&bytes)
    }

    fn sample(&mut self, run: &Run) {
        let tick = self.pending.inputs.len() as u8;
        let patch = self.view.advance(run.view());
        self.pending.views.extend(patch.map(|patch| (tick, patch)));
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)?;
        self.out.flush()
    }
}

/// False for the events that come many times a second and need no picture of their own. A knock
/// does need one: the ball's path bends there.
fn is_telling(event: &Event) -> bool {
    use crate::floor::FloorEvent::Moved;
    !matches!(
        event,
        Event::PoseRefused
            | Event::Section {
                event: Moved(_),
                ..
            }
    )
}
