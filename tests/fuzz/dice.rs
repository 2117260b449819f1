//! The fuzzer's seeded choices.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Gives 0 if the bound is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound.max(1))
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// From 1 to 2^`bits`, and usually small.
    pub fn size(&mut self, bits: usize) -> usize {
        let most = self.below(bits + 1);
        let bits = self.below(most + 1);
        1 + self.below(1 << bits)
    }

    /// A number to put in the place of `old`: near it, small, or at the edge of some type.
    pub fn number(&mut self, old: f64) -> String {
        let sign = if self.one_in(5) { -1 } else { 1 };
        match self.below(8) {
            0 | 1 => (old + f64::from(sign) * self.size(3) as f64).to_string(),
            2 | 3 => self.below(13).to_string(),
            4 => (old * self.pick(&[0.001, 0.5, 1.01, 2.0, 1000.0, -1.0])).to_string(),
            5 => (*self.pick(&["1e-45", "1e-9", "0.5", "-0.0", "3e38", "-3e38", "1e308"])).into(),
            _ => {
                let edge = 1_i128 << self.pick(&[7, 8, 10, 15, 16, 20, 24, 31, 31, 32, 32, 63, 64]);
                (i128::from(sign) * (edge - self.below(3) as i128)).to_string()
            }
        }
    }

    /// Text that has hurt some program.
    pub fn awkward_text(&mut self) -> String {
        const TEXTS: [&str; 16] = [
            "",
            " ",
            "é",
            "\u{1f5dd}",
            "\u{202e}",
            "\u{feff}",
            "\u{a0}",
            "\u{1b}[2J",
            "\u{2028}",
            "\u{301}",
            "../x.ron",
            "<&\"'>",
            "=1+1",
            "\\",
            "W",
            "a b ",
        ];
        self.pick(&TEXTS).repeat(self.size(10))
    }
}
