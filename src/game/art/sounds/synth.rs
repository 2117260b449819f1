//! Builds sounds out of struck partials and filtered noise.

use std::f32::consts::TAU;

use crate::game::art::grain::{chance, ramp};

pub const SAMPLES_PER_SECOND: u32 = 32_000;
const RATE: f32 = SAMPLES_PER_SECOND as f32;

/// Every onset and ending takes this long, which is what keeps a sound from clicking.
const EDGE_SECONDS: f32 = 0.003;

/// The overtones of a body, as (multiple of the pitch, level).
pub type Partials = &'static [(f32, f32)];

pub const BELL: Partials = &[(1.0, 1.0), (2.0, 0.5), (2.76, 0.35), (5.4, 0.12)];
pub const METAL: Partials = &[(1.0, 1.0), (1.59, 0.7), (2.31, 0.5), (3.7, 0.3)];
pub const WOOD: Partials = &[(1.0, 1.0), (2.57, 0.4)];
pub const REED: Partials = &[(1.0, 1.0), (2.0, 0.6), (3.0, 0.5), (4.0, 0.25), (5.0, 0.2)];

pub struct Clip(Vec<f32>);

impl Clip {
    pub fn silent(seconds: f32) -> Self {
        Self(vec![0.0; (seconds * RATE) as usize])
    }

    fn mix(mut self, start_s: f32, seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        let span = self
            .0
            .iter_mut()
            .skip((start_s * RATE) as usize)
            .take((seconds * RATE) as usize);
        for (index, out) in span.enumerate() {
            let time_s = index as f32 / RATE;
            *out += sample(time_s) * ramp(0.0, EDGE_SECONDS, time_s.min(seconds - time_s));
        }
        self
    }

    /// A blow that rings for about `ring_s`, its overtones dying first.
    pub fn strike(self, start_s: f32, body: Partials, hz: f32, ring_s: f32, level: f32) -> Self {
        body.iter().fold(self, |clip, &(multiple, share)| {
            let ring_s = ring_s / multiple.sqrt();
            clip.mix(start_s, ring_s, |time_s| {
                (TAU * hz * multiple * time_s).sin()
                    * (-5.5 * time_s / ring_s).exp()
                    * share
                    * level
            })
        })
    }

    /// A held note that swells and fades while it slides between two pitches.
    pub fn moan(
        self,
        start_s: f32,
        seconds: f32,
        body: Partials,
        (from_hz, to_hz): (f32, f32),
        level: f32,
    ) -> Self {
        self.mix(start_s, seconds, |time_s| {
            let turns = time_s * (from_hz + (to_hz - from_hz) * time_s / seconds / 2.0);
            let tone: f32 = body
                .iter()
                .map(|&(multiple, share)| (TAU * turns * multiple).sin() * share)
                .sum();
            tone * level * (TAU / 2.0 * time_s / seconds).sin()
        })
    }

    /// Noise in a band round `hz`. `shape` gives its level through its length, from 0 to 1.
    pub fn rush(self, start_s: f32, seconds: f32, hz: f32, shape: impl Fn(f32) -> f32) -> Self {
        let tuning = 2.0 * (TAU / 2.0 * hz / RATE).sin();
        let (mut low, mut band, mut index) = (0.0, 0.0, 0);
        self.mix(start_s, seconds, |time_s| {
            index += 1;
            low += tuning * band;
            band += tuning * (chance(index, hz as i32, 0) * 2.0 - 1.0 - low - band);
            band / tuning.sqrt() * shape(time_s / seconds)
        })
    }

    /// A run of small uneven blows, as from a chain or a ratchet.
    pub fn rattle(self, seconds: f32, per_second: f32, hz: f32, level: f32) -> Self {
        (0..(seconds * per_second) as i32).fold(self, |clip, blow| {
            let own = |salt| chance(blow, 0, salt);
            clip.strike(
                (blow as f32 + 0.4 * own(1)) / per_second,
                METAL,
                hz * (0.85 + 0.3 * own(2)),
                0.06,
                level * (0.5 + 0.5 * own(3)),
            )
        })
    }

    /// Bells, one after another.
    pub fn peal(self, pitches_hz: &[f32], gap_s: f32, ring_s: f32, level: f32) -> Self {
        (0u8..).zip(pitches_hz).fold(self, |clip, (index, &hz)| {
            clip.strike(f32::from(index) * gap_s, BELL, hz, ring_s, level)
        })
    }

    pub fn finished(mut self) -> Vec<f32> {
        for (index, sample) in self
            .0
            .iter_mut()
            .rev()
            .take((0.02 * RATE) as usize)
            .enumerate()
        {
            *sample *= index as f32 / (0.02 * RATE);
        }
        self.0
    }

    /// Folds the end over the beginning, so that it repeats with no seam.
    pub fn looped(mut self) -> Vec<f32> {
        let overlap = (0.15 * RATE) as usize;
        let tail = self.0.split_off(self.0.len() - overlap);
        for (index, (head, tail)) in self.0.iter_mut().zip(tail).enumerate() {
            let share = index as f32 / overlap as f32;
            *head = *head * share.sqrt() + tail * (1.0 - share).sqrt();
        }
        self.0
    }
}
