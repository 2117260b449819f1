//! Builds sounds out of struck partials and filtered noise.

use std::f32::consts::TAU;

use crate::signal::{Dice, Noise, RATE, ease};

/// Every onset and ending takes this long, which is what keeps a sound from clicking.
const EDGE_SECONDS: f32 = 0.003;

/// The overtones of a body, as (multiple of the pitch, level).
pub type Partials = &'static [(f32, f32)];

pub const BELL: Partials = &[(1.0, 1.0), (2.0, 0.5), (2.76, 0.35), (5.4, 0.12)];
/// A large bell: hum, prime, minor third, fifth and octave. The pairs beat as a cast bell does.
pub const TOWER_BELL: Partials = &[
    (0.5, 0.55),
    (0.503, 0.2),
    (1.0, 0.6),
    (1.004, 0.25),
    (1.189, 0.55),
    (1.5, 0.2),
    (2.0, 1.0),
    (2.006, 0.3),
    (3.0, 0.45),
    (4.1, 0.25),
    (5.35, 0.12),
];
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
            *out += sample(time_s) * ease(0.0, EDGE_SECONDS, time_s.min(seconds - time_s));
        }
        self
    }

    /// A blow that rings for about `ring_s`, its overtones dying first.
    pub fn strike(self, start_s: f32, body: Partials, hz: f32, ring_s: f32, level: f32) -> Self {
        body.iter().fold(self, |clip, &(multiple, share)| {
            let ring_s = ring_s / multiple.sqrt();
            // A point that turns and shrinks costs far less than a sine for each sample.
            let (sin, cos) = (TAU * hz * multiple / RATE).sin_cos();
            let left = (-5.5 / (ring_s * RATE)).exp();
            let (mut x, mut y) = (share * level, 0.0);
            clip.mix(start_s, ring_s, |time_s| {
                (x, y) = ((x * cos - y * sin) * left, (y * cos + x * sin) * left);
                y * ease(ring_s, 0.7 * ring_s, time_s)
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
        let mut noise = Noise::new(hz, (hz + start_s * RATE) as u32);
        self.mix(start_s, seconds, |time_s| {
            noise.sample() * shape(time_s / seconds)
        })
    }

    /// A run of small uneven blows, as from a chain or a ratchet.
    pub fn rattle(self, seconds: f32, per_second: f32, hz: f32, level: f32) -> Self {
        let mut dice = Dice::new(hz as u32);
        let mut chance = || dice.roll().abs();
        (0..(seconds * per_second) as i32).fold(self, |clip, blow| {
            clip.strike(
                (blow as f32 + 0.4 * chance()) / per_second,
                METAL,
                hz * (0.85 + 0.3 * chance()),
                0.06,
                level * (0.5 + 0.5 * chance()),
            )
        })
    }

    /// Many tiny bursts of noise that die away, as from gravel or snow under a foot.
    pub fn crunch(self, start_s: f32, seconds: f32, grains: u8, hz: f32, level: f32) -> Self {
        let mut dice = Dice::new((hz + start_s * RATE) as u32);
        (0..grains).fold(self, |clip, _| {
            let (share, pitch) = (dice.roll().abs(), 1.0 + 0.35 * dice.roll());
            let size = level * (1.0 - 0.8 * share);
            clip.rush(start_s + share * seconds, 0.012, hz * pitch, |_| size)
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
