//! Time, counted in steps of the rules.

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// How often the rules are stepped.
pub const TICKS_PER_SECOND: u32 = 120;

/// The length of one tick, in seconds.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A span of time. Adding and subtracting saturate.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);

    /// The nearest whole number of ticks. Negative numbers and NaN give zero.
    pub const fn from_seconds(seconds: f32) -> Self {
        Self((seconds as f64 * TICKS_PER_SECOND as f64 + 0.5) as u32)
    }

    pub const fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }

    /// Seconds rounded to the millisecond, for printing.
    pub fn rounded_seconds(self) -> f64 {
        (f64::from(self.0) * 1000.0 / f64::from(TICKS_PER_SECOND)).round() / 1000.0
    }

    /// How much of `whole` this is, from 0 to 1.
    pub fn share_of(self, whole: Self) -> f32 {
        if self >= whole {
            1.0
        } else {
            self.0 as f32 / whole.0 as f32
        }
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
