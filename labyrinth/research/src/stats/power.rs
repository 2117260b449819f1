//! How large an effect must be for so many players to show it.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use super::t_critical;

const POWER: f64 = 0.8;

/// Equally likely slices of the sample variance's distribution that the power is averaged over.
const SLICES: usize = 2000;

/// The smallest effect that a crossover's t test finds four times in five, in standard deviations
/// of the players' differences. Half of them play in each order, and it takes three.
pub(crate) fn smallest_effect(players: usize) -> Option<f64> {
    let degrees = players.checked_sub(2)? as f64;
    let error = (0.25 / (players / 2) as f64 + 0.25 / players.div_ceil(2) as f64).sqrt();
    let (variance, normal) = (ChiSquared::new(degrees).ok()?, Normal::standard());
    let critical = t_critical(degrees);
    // For each slice, the size that the standardised mean must pass.
    let bar = |slice: usize| {
        let share = (slice as f64 + 0.5) / SLICES as f64;
        critical * (solve(|x| variance.cdf(x), share, 10.0 * degrees + 100.0) / degrees).sqrt()
    };
    let bars: Vec<f64> = (0..SLICES).map(bar).collect();
    let power = |effect: f64| {
        let shift = effect / error;
        let found = bars
            .iter()
            .map(|bar| normal.cdf(shift - bar) + normal.cdf(-shift - bar));
        found.sum::<f64>() / SLICES as f64
    };
    Some(solve(power, POWER, 50.0))
}

/// Where between 0 and `high` a rising function reaches `wanted`.
fn solve(rising: impl Fn(f64) -> f64, wanted: f64, mut high: f64) -> f64 {
    let mut low = 0.0;
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        *(if rising(middle) < wanted {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    high
}
