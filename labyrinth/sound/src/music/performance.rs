//! Plays a score round and round, a block at a time. It keeps no samples but its reverberation's.

use std::sync::Arc;

use super::instrument::Voice;
use super::score::{Layer, Score};
use crate::reverb::Reverb;
use crate::signal::{BLOCK, BLOCK_S, Block, Stereo, ease};

/// A part of a layer is at its full level this far above the tension at which it comes in.
const FADE_IN_TENSION: f32 = 0.25;

/// What the music answers. Each runs from 0 (nothing) to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tension {
    /// The share of a terminal's time that is spent.
    pub timer: f32,
    /// How near the nearest pursuer is.
    pub pursuit: f32,
}

impl Tension {
    /// How fast the music goes, against its written tempo.
    fn haste(self) -> f32 {
        1.0 + 0.2 * self.timer * self.timer + 0.4 * self.pursuit
    }

    fn level_of(self, layer: Layer) -> f32 {
        match layer {
            // The piece makes room for a pursuer, whose own sound tells where it is.
            Layer::Always => 1.0 - 0.5 * self.pursuit,
            Layer::Timer(from) => ease(from, from + FADE_IN_TENSION, self.timer),
            Layer::Pursuit(from) => ease(from, from + FADE_IN_TENSION, self.pursuit),
        }
    }
}

pub struct Performance {
    pub score: Arc<Score>,
    /// The place in the score. An `f32` would drift out of time as it grew.
    time_s: f64,
    next_note: usize,
    voices: Vec<Voice>,
    reverb: Reverb,
}

impl Performance {
    pub fn new(score: Arc<Score>) -> Self {
        Self {
            time_s: 0.0,
            next_note: 0,
            voices: Vec::new(),
            reverb: Reverb::new(score.acoustics),
            score,
        }
    }

    pub fn next_block(&mut self, tension: Tension) -> Block {
        self.begin_notes(tension);
        let mut block = [Stereo::SILENT; BLOCK];
        self.voices.retain_mut(|voice| voice.add_to(&mut block));
        self.reverb.answer(&mut block);
        block
    }

    fn begin_notes(&mut self, tension: Tension) {
        let score = &*self.score;
        self.time_s += f64::from(BLOCK_S * tension.haste());
        let waiting = score.notes[self.next_note..].iter();
        for note in waiting.take_while(|note| f64::from(note.start_s) < self.time_s) {
            self.next_note += 1;
            let level = note.level * tension.level_of(note.layer);
            if level > 0.0 {
                self.voices.push(Voice::new(
                    &score.instruments[note.instrument],
                    note.pitch,
                    level,
                    note.length_s / tension.haste(),
                    self.next_note as u32,
                ));
            }
        }
        if self.time_s >= f64::from(score.round_s) {
            (self.time_s, self.next_note) = (self.time_s - f64::from(score.round_s), 0);
        }
    }

    #[cfg(test)]
    pub fn notes_sounding(&self) -> usize {
        self.voices.len()
    }
}
