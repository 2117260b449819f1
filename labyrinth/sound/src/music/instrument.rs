//! An instrument, and one note sounding on it: a sum of sine waves, with a little noise.

use std::f32::consts::TAU;

use serde::Deserialize;

use crate::signal::{BLOCK, BLOCK_S, Block, Dice, Noise, RATE, Stereo, decay_per_sample, ease};

/// Partials are computed four at a time, which the compiler turns into vector instructions.
const LANES: usize = 4;
type Lanes = [f32; LANES];

/// Higher partials would fold back into the audible range when the mixer changes the rate.
const HIGHEST_HZ: f32 = 11_000.0;

/// A note or partial ends when it is this quiet: 90 dB under full scale.
const INAUDIBLE: f32 = 3e-5;

const VIBRATO_HZ: f32 = 5.2;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instrument {
    pub name: String,
    /// Each as (multiple of the pitch, level). Two that are nearly alike beat, as strings and tines do.
    partials: Vec<(f32, f32)>,
    /// Partials above this pitch are softened.
    mellow_hz: f32,
    attack_s: f32,
    /// How long it takes to fall silent once the note is over.
    release_s: f32,
    /// Absent for an instrument that holds its notes, as a bow or a breath does.
    #[serde(default)]
    struck: Option<Ring>,
    /// How far the pitch swings, as a share of it.
    #[serde(default)]
    vibrato: f32,
    /// The sound of the pin, hammer or breath, as (pitch in Hz, level, seconds that it lasts).
    #[serde(default)]
    noise: Option<(f32, f32, f32)>,
    /// From -1 (left) to 1 (right).
    #[serde(default)]
    pan: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ring {
    /// How long the A above middle C takes to fall by 60 dB. Lower notes ring longer.
    ring_s: f32,
    /// A partial's ring is the note's, divided by its multiple to this power.
    damping: f32,
}

impl Instrument {
    pub fn is_struck(&self) -> bool {
        self.struck.is_some()
    }
}

/// Four sine waves. Each is a point that is turned, and shrunk, a little for every sample.
#[derive(Default)]
struct Partials {
    x: Lanes,
    y: Lanes,
    turn_rad: Lanes,
    cos: Lanes,
    sin: Lanes,
}

impl Partials {
    /// Adds to each of `sums`, with every pitch raised by the share `bend`.
    fn add_to(&mut self, sums: &mut [Lanes; BLOCK], bend: f32) {
        let (mut x, mut y, mut cos, mut sin) = (self.x, self.y, self.cos, self.sin);
        for lane in 0..LANES {
            let extra = self.turn_rad[lane] * bend;
            let keep = 1.0 - extra * extra / 2.0;
            (cos[lane], sin[lane]) = (
                cos[lane] * keep - sin[lane] * extra,
                sin[lane] * keep + cos[lane] * extra,
            );
        }
        for sum in sums {
            for lane in 0..LANES {
                sum[lane] += y[lane];
                (x[lane], y[lane]) = (
                    x[lane] * cos[lane] - y[lane] * sin[lane],
                    y[lane] * cos[lane] + x[lane] * sin[lane],
                );
            }
        }
        // A partial that died early would otherwise shrink into subnormal numbers, which are slow.
        for lane in 0..LANES {
            let is_dead = x[lane].abs() + y[lane].abs() < 1e-9;
            (self.x[lane], self.y[lane]) = if is_dead {
                (0.0, 0.0)
            } else {
                (x[lane], y[lane])
            };
        }
    }

    fn size(&self) -> f32 {
        self.x.iter().chain(&self.y).map(|part| part.abs()).sum()
    }
}

/// One note as it sounds.
pub struct Voice {
    partials: Vec<Partials>,
    /// With its level, and what is left of that after each sample.
    noise: Option<(Noise, f32, f32)>,
    pan: Stereo,
    age_s: f32,
    attack_s: f32,
    length_s: f32,
    release_s: f32,
    vibrato: f32,
    vibrato_hz: f32,
}

impl Voice {
    pub fn new(instrument: &Instrument, pitch: i32, level: f32, length_s: f32, seed: u32) -> Self {
        let mut dice = Dice::new(seed);
        let hz = 440.0 * ((pitch - 69) as f32 / 12.0).exp2();
        let mut audible = instrument.partials.clone();
        audible.retain(|(multiple, _)| hz * multiple < HIGHEST_HZ);
        let partials = audible.chunks(LANES).map(|group| {
            let mut four = Partials::default();
            for (lane, &(multiple, share)) in group.iter().enumerate() {
                let size = level * share / (1.0 + (hz * multiple / instrument.mellow_hz).powi(2));
                // A blow starts every partial from rest. A bow finds each anywhere in its swing.
                let (phase_rad, left) = match instrument.struck {
                    Some(Ring { ring_s, damping }) => {
                        let ring_s = ring_s * (440.0 / hz).powf(0.4) / multiple.powf(damping);
                        (0.0, decay_per_sample(ring_s))
                    }
                    None => (dice.roll() * TAU, 1.0),
                };
                let turn_rad = TAU * hz * multiple / RATE;
                (four.x[lane], four.y[lane]) = (size * phase_rad.cos(), size * phase_rad.sin());
                (four.cos[lane], four.sin[lane]) = (left * turn_rad.cos(), left * turn_rad.sin());
                four.turn_rad[lane] = turn_rad;
            }
            four
        });
        Self {
            partials: partials.collect(),
            noise: (instrument.noise).map(|(hz, share, seconds)| {
                (
                    Noise::new(hz, seed),
                    level * share,
                    decay_per_sample(seconds),
                )
            }),
            // As on a keyboard, higher notes lie further to the right.
            pan: Stereo::panned(instrument.pan + (pitch - 69) as f32 / 80.0),
            age_s: 0.0,
            attack_s: instrument.attack_s,
            length_s,
            release_s: instrument.release_s,
            vibrato: instrument.vibrato,
            vibrato_hz: VIBRATO_HZ + 0.5 * dice.roll(),
        }
    }

    fn envelope(&self) -> f32 {
        let released_s = (self.age_s - self.length_s).max(0.0);
        ease(0.0, self.attack_s, self.age_s) * 0.001_f32.powf(released_s / self.release_s)
    }

    /// Returns whether there is more of it to come.
    pub fn add_to(&mut self, block: &mut Block) -> bool {
        // A player lets a note settle before the vibrato begins.
        let swing = (TAU * self.vibrato_hz * self.age_s).sin() * ease(0.1, 0.7, self.age_s);
        let mut sums = [[0.0; LANES]; BLOCK];
        for four in &mut self.partials {
            four.add_to(&mut sums, self.vibrato * swing);
        }
        if let Some((noise, level, left)) = &mut self.noise {
            for sum in &mut sums {
                sum[0] += noise.sample() * *level;
                *level *= *left;
            }
        }
        let from = self.envelope();
        self.age_s += BLOCK_S;
        let to = self.envelope();
        for (index, (frame, [a, b, c, d])) in block.iter_mut().zip(sums).enumerate() {
            let envelope = from + (to - from) * (index as f32 / BLOCK as f32);
            *frame += self.pan * (((a + b) + (c + d)) * envelope);
        }
        if self.age_s > self.attack_s {
            self.partials.retain(|four| four.size() * to > INAUDIBLE);
            self.noise.take_if(|(_, level, _)| *level * to < INAUDIBLE);
        }
        !self.partials.is_empty() || self.noise.is_some()
    }
}
