//! Two-sided permutation tests. They are exact while that is quick, and sampled beyond.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use labyrinth_rules::seed::Dice;

/// The sums of each half's 2^18 signs are matched against each other.
const MOST_EXACT_SIGNS: usize = 36;

/// Eleven against eleven has 705,432 splits.
const MOST_EXACT_SPLITS: f64 = 1e6;

const SAMPLES: usize = 99_999;

/// Sums that differ by less are ties that rounding has parted.
const TIE: f64 = 1e-10;

/// How often flipping the signs at random gives a sum at least as far from zero.
pub(crate) fn sign_flip_p(differences: &[f64]) -> f64 {
    let least = differences.iter().sum::<f64>().abs() - TIE;
    // A zero is the same with either sign.
    let values: Vec<f64> = differences
        .iter()
        .copied()
        .filter(|&value| value != 0.0)
        .collect();
    if values.len() > MOST_EXACT_SIGNS {
        let flipped = |dice: &mut Dice| {
            values
                .iter()
                .map(|&value| if dice.random() { value } else { -value })
                .sum::<f64>()
        };
        return two_sided(sampled_share(|dice| flipped(dice) >= least));
    }
    let (first, second) = values.split_at(values.len() / 2);
    let (first, mut second) = (signed_sums(first), signed_sums(second));
    second.sort_by(f64::total_cmp);
    let reaching = |part: &f64| second.len() - second.partition_point(|rest| part + rest < least);
    let count: u64 = first.iter().map(|part| reaching(part) as u64).sum();
    two_sided(count as f64 / (first.len() as f64 * second.len() as f64))
}

fn signed_sums(values: &[f64]) -> Vec<f64> {
    values.iter().fold(vec![0.0], |sums, value| {
        sums.iter()
            .flat_map(|sum| [sum + value, sum - value])
            .collect()
    })
}

/// How often dealing the players into groups at random gives a difference as extreme, taken as
/// twice the smaller tail.
pub(super) fn shuffle_p(a: &[f64], b: &[f64]) -> f64 {
    let (small, large) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (seen, size) = (small.iter().sum::<f64>(), small.len());
    let mut all = [small, large].concat();
    let splits: f64 = (0..size)
        .map(|k| (all.len() - k) as f64 / (k + 1) as f64)
        .product();
    let tails: [&dyn Fn(f64) -> bool; 2] = [&|sum| sum >= seen - TIE, &|sum| sum <= seen + TIE];
    let shares = tails.map(|in_tail| match splits <= MOST_EXACT_SPLITS {
        true => count_subsets(&all, size, 0.0, in_tail) as f64 / splits.round(),
        false => sampled_share(|dice| in_tail(all.partial_shuffle(dice, size).0.iter().sum())),
    });
    two_sided(shares[0].min(shares[1]))
}

/// The ways to add `size` of the values to `sum` that `counts` accepts.
fn count_subsets(values: &[f64], size: usize, sum: f64, counts: &dyn Fn(f64) -> bool) -> usize {
    if size == 0 {
        return counts(sum).into();
    }
    let with = |at: usize| count_subsets(&values[at + 1..], size - 1, sum + values[at], counts);
    (0..=values.len() - size).map(with).sum()
}

/// Counts the observed arrangement too, so that the share is never zero. The seed is fixed, so
/// that the same data give the same report.
fn sampled_share(mut draw: impl FnMut(&mut Dice) -> bool) -> f64 {
    let mut dice = Dice::seed_from_u64(0);
    let hits = (0..SAMPLES).filter(|_| draw(&mut dice)).count();
    (hits + 1) as f64 / (SAMPLES + 1) as f64
}

fn two_sided(tail: f64) -> f64 {
    (2.0 * tail).min(1.0)
}
