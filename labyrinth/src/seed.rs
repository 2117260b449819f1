//! Seeds, which may be numbers of any size or words.

use std::fmt;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Deserializer, Serialize, de};

/// The generator behind all chance, except a board's own. It gives the same numbers on every platform.
pub type Dice = Xoshiro256PlusPlus;

/// What a section was generated from. It is kept as typed, since py_maze's integers are unbounded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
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
        self.0.parse().unwrap_or_else(|_| fnv1a(self.0.as_bytes()))
    }
}

/// A 64-bit hash that is the same on every platform and in every release.
pub fn fnv1a(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

/// In a typed file, a seed is a whole number or text in quotes.
impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(NumberOrWord)
        } else {
            deserializer.deserialize_str(NumberOrWord)
        }
    }
}

struct NumberOrWord;

impl de::Visitor<'_> for NumberOrWord {
    type Value = Seed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number or text in quotes")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Seed, E> {
        Ok(number.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Seed, E> {
        Ok(Seed(number.to_string()))
    }

    fn visit_str<E>(self, word: &str) -> Result<Seed, E> {
        Ok(Seed::new(word))
    }
}

impl From<&str> for Seed {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One of the unrelated streams of numbers that a seed gives, so that one use never shifts another.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Walls,
    Mode,
    Furniture,
    Court,
    /// A wraith's choice of step, counted from the start of play.
    Whim(u64),
}

impl Stream {
    pub fn dice(self, seed: u64) -> Dice {
        let stream = match self {
            Self::Walls => 0,
            Self::Mode => 1,
            Self::Furniture => 2,
            // No wraith draws this many times.
            Self::Court => u64::MAX,
            Self::Whim(draw) => draw.wrapping_add(3),
        };
        Dice::seed_from_u64(seed ^ stream.wrapping_mul(0xd134_2543_de82_ef95).rotate_left(29))
    }
}
