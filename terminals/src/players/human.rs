//! The errors that a person makes at the lever.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{Lever, TICK_SECONDS};

/// The standard deviation of the error in judging the tilt.
const AIM_NOISE_RAD: f32 = 0.1;

/// The standard deviation of the hand's error, as a share of the lever's travel.
const HAND_NOISE: f32 = 0.1;

/// The standard deviation of the error in choosing a moment to go.
const TIMING_NOISE_S: f32 = 0.1;

/// How long an error lasts before it has changed into another, in seconds.
const NOISE_MEMORY_S: f32 = 0.4;

pub(super) struct Human {
    random: Xoshiro256PlusPlus,
    aim: Wander,
    hand: Wander,
}

impl Human {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            aim: Wander::default(),
            hand: Wander::default(),
        }
    }

    /// Call it once a tick.
    pub fn aim_error_rad(&mut self) -> f32 {
        AIM_NOISE_RAD * self.aim.next(&mut self.random)
    }

    /// Where the lever really goes, for a deflection from -1 to 1. Call it once a tick.
    pub fn push(&mut self, deflection: f32) -> Lever {
        Lever::nearest(deflection + HAND_NOISE * self.hand.next(&mut self.random))
    }

    pub fn timing_error_s(&mut self) -> f32 {
        // Three even draws from -1 to 1 add up to a bell with a variance of 1.
        let bell: f32 = (0..3).map(|_| self.random.random_range(-1.0..1.0)).sum();
        TIMING_NOISE_S * bell
    }
}

/// An error that drifts about zero with a standard deviation of 1. Noise drawn afresh each tick
/// would average out before the panel could feel it.
#[derive(Default)]
struct Wander(f32);

impl Wander {
    fn next(&mut self, random: &mut Xoshiro256PlusPlus) -> f32 {
        let fade = TICK_SECONDS / NOISE_MEMORY_S;
        // An even draw from -1 to 1 has a variance of a third.
        self.0 += (6.0 * fade).sqrt() * random.random_range(-1.0..1.0) - fade * self.0;
        self.0
    }
}
