//! What effects and music are both made of: frames, blocks, noise and easing.

use std::f32::consts::PI;
use std::ops::{Add, AddAssign, Mul, Sub};

/// Everything is computed at this rate, and the mixer converts the sum to the device's.
pub const SAMPLES_PER_SECOND: u32 = 32_000;
pub(crate) const RATE: f32 = SAMPLES_PER_SECOND as f32;

/// Notes begin, and levels are decided, once in this many frames.
pub(crate) const BLOCK: usize = 64;
pub(crate) const BLOCK_S: f32 = BLOCK as f32 / RATE;
pub(crate) type Block = [Stereo; BLOCK];

/// A sample, or a level, for each ear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stereo {
    pub left: f32,
    pub right: f32,
}

impl Stereo {
    pub const SILENT: Self = Self::both(0.0);

    pub const fn new(left: f32, right: f32) -> Self {
        Self { left, right }
    }

    pub const fn both(value: f32) -> Self {
        Self::new(value, value)
    }

    /// The levels of a sound from -1 (left) to 1 (right). It has the same power anywhere.
    pub fn panned(rightness: f32) -> Self {
        let rightness = rightness.clamp(-1.0, 1.0);
        Self::new((1.0 - rightness).sqrt(), (1.0 + rightness).sqrt())
    }

    /// The greater of the two in each ear.
    pub fn max(self, other: Self) -> Self {
        Self::new(self.left.max(other.left), self.right.max(other.right))
    }

    /// The size of whichever side is further from silence.
    pub fn peak(self) -> f32 {
        self.left.abs().max(self.right.abs())
    }

    pub fn mono(self) -> f32 {
        (self.left + self.right) / 2.0
    }
}

impl Add for Stereo {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.left + other.left, self.right + other.right)
    }
}

impl AddAssign for Stereo {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Stereo {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.left - other.left, self.right - other.right)
    }
}

impl Mul<f32> for Stereo {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.left * factor, self.right * factor)
    }
}

/// Eases from 0 at `from` to 1 at `to`.
pub(crate) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// `value`, moved no more than `step` towards `wanted`.
pub(crate) fn approach(value: f32, wanted: f32, step: f32) -> f32 {
    value + (wanted - value).clamp(-step, step)
}

/// What is left after each sample of something that falls by 60 dB in `ring_s`.
pub(crate) fn decay_per_sample(ring_s: f32) -> f32 {
    0.001_f32.powf(1.0 / (ring_s * RATE))
}

/// Irregular numbers that are the same every time for one seed.
#[derive(Clone)]
pub(crate) struct Dice(u32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b1))
    }

    /// A number from -1 to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mut bits = self.0;
        for shift in [16, 15] {
            bits = (bits ^ (bits >> shift)).wrapping_mul(0x2c1b_3c6d);
        }
        (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
    }
}

/// Noise in a band round one pitch, which must be under 4 kHz.
pub(crate) struct Noise {
    dice: Dice,
    tuning: f32,
    low: f32,
    band: f32,
    /// The band alone leaves a hiss far above its pitch, so it is smoothed once more.
    smooth: f32,
}

impl Noise {
    pub fn new(hz: f32, seed: u32) -> Self {
        Self {
            dice: Dice::new(seed),
            tuning: 2.0 * (PI * hz / RATE).sin(),
            low: 0.0,
            band: 0.0,
            smooth: 0.0,
        }
    }

    pub fn sample(&mut self) -> f32 {
        self.low += self.tuning * self.band;
        let before = self.band;
        self.band += self.tuning * (self.dice.roll() - self.low - self.band);
        self.smooth += ((self.band + before) / 2.0 - self.smooth) * (3.0 * self.tuning).min(0.7);
        self.smooth / self.tuning.sqrt()
    }
}
