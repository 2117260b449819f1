//! Seeds, which may be numbers of any size or words.

use std::fmt;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// The generator behind all of a section's chance. It gives the same numbers on every platform.
pub(crate) type Dice = Xoshiro256PlusPlus;

/// What a section was generated from. It is kept as typed, since py_maze's integers are unbounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed(String);

impl Seed {
    pub fn new(text: &str) -> Self {
        Self(text.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The seed as 64 bits: itself if it is such a number, else its FNV-1a hash.
    pub fn number(&self) -> u64 {
        self.0.parse().unwrap_or_else(|_| {
            self.0.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            })
        })
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One of many unrelated streams of numbers that a seed gives.
pub(crate) fn dice(seed: u64, stream: u64) -> Dice {
    Dice::seed_from_u64(seed ^ stream.wrapping_mul(0xd134_2543_de82_ef95).rotate_left(29))
}
