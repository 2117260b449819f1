//! The game's own random numbers.

/// xoshiro128++. It is written out here because saves hold its state, and because a saved garden
/// finds its board again from the seed: the numbers may never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Random(pub [u32; 4]);

impl Random {
    pub fn new(mut seed: u64) -> Self {
        // SplitMix64, so that neighbouring seeds have nothing in common.
        let mut split = || {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ (mixed >> 31)
        };
        let (first, second) = (split(), split());
        Self([first, first >> 32, second, second >> 32].map(|word| word as u32))
    }

    fn word(&mut self) -> u32 {
        let [a, b, c, d] = self.0;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 9), d.rotate_left(11)];
        a.wrapping_add(d ^ b).rotate_left(7).wrapping_add(a)
    }

    /// A number from 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.word()) * count as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::Random;

    #[test]
    fn it_is_xoshiro128_plus_plus() {
        let mut ours = Random::new(7);
        let bytes: Vec<u8> = ours.0.iter().flat_map(|word| word.to_le_bytes()).collect();
        let mut theirs = rand::rngs::Xoshiro128PlusPlus::from_seed(bytes.try_into().unwrap());
        for _ in 0..100 {
            assert_eq!(ours.word(), theirs.next_u32());
        }
    }
}
