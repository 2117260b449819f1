//! A piece that is ready to play: every note, with its time in seconds.

use std::sync::Arc;

use labyrinth_text::{Diagnostic, Source};

use super::performance::{Performance, Tension};
use super::{Piece, arrange, instrument::Instrument};
use crate::reverb::Acoustics;
use crate::signal::{BLOCK_S, RATE, Stereo, ease};

/// A recording goes on for this long after its last note is over, and fades in the last second.
const RING_OUT_S: f32 = 4.0;

pub struct Score {
    pub title: String,
    pub(super) instruments: Vec<Instrument>,
    pub(super) acoustics: Acoustics,
    /// In the order in which they begin.
    pub(super) notes: Vec<Note>,
    /// When it begins again, after the rest at its end.
    pub(super) round_s: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub start_s: f32,
    pub length_s: f32,
    /// In semitones, with middle C at 60.
    pub pitch: i32,
    pub level: f32,
    /// An index into the score's instruments.
    pub instrument: usize,
    pub layer: Layer,
}

/// When a note is played. The numbers are the tensions at which it comes in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layer {
    Always,
    Timer(f32),
    Pursuit(f32),
}

impl Score {
    /// `open` gives a file of the music's folder by its name.
    pub fn read(piece: Piece, open: impl Fn(&str) -> Source) -> Result<Self, Diagnostic> {
        arrange::arrange(
            &open("tune.ron"),
            &open(&format!("{}.ron", piece.file_stem())),
        )
    }

    /// The length of [`Self::recording`].
    pub fn seconds(&self) -> f32 {
        let played = self.notes.iter().filter(|note| note.layer == Layer::Always);
        let ends = played.map(|note| note.start_s + note.length_s);
        ends.fold(0.0, f32::max) + RING_OUT_S
    }

    /// The piece played once with no tension, from silence to silence.
    pub fn recording(self: &Arc<Self>) -> Vec<Stereo> {
        let mut performance = Performance::new(self.clone());
        let blocks = 0..(self.seconds() / BLOCK_S) as usize;
        let mut frames =
            Vec::from_iter(blocks.flat_map(|_| performance.next_block(Tension::default())));
        for (left, frame) in frames.iter_mut().rev().take(RATE as usize).enumerate() {
            *frame = *frame * ease(0.0, RATE, left as f32);
        }
        frames
    }
}
