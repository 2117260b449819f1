//! Honest statistics for a dozen players: t intervals, permutation tests and power.

mod permutation;
mod power;
#[cfg(test)]
mod tests;

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT};

use crate::measures::mean;
use permutation::shuffle_p;
pub(crate) use permutation::sign_flip_p;
pub(crate) use power::smallest_effect;

/// The two-sided level of every test, and what every interval leaves out.
pub(crate) const ALPHA: f64 = 0.05;

/// Fewer players get no verdict. A sign-flip test of them could not reach [`ALPHA`]: its floor is 2 in 2^n.
pub(crate) const FEWEST_PAIRS: usize = 6;

/// The same for two groups: four against four has a floor of 2 in 70.
const FEWEST_IN_GROUP: usize = 4;

/// In a crossover, the effect of practice is judged from at least this many players in each order.
const FEWEST_IN_ORDER: usize = 2;

/// A smaller standard error is rounding.
const NO_SPREAD: f64 = 1e-9;

/// A mean difference with its 95% interval and its test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    /// Absent if the scores have no spread, which says nothing of how sure the mean is.
    pub interval: Option<[f64; 2]>,
    pub p: f64,
    /// Whether there are enough players for a verdict.
    pub testable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Helps,
    Hurts,
    TooSmall,
    NotEnoughData,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Helps => "helps",
            Self::Hurts => "hurts",
            Self::TooSmall => "too small to matter",
            Self::NotEnoughData => "not enough data",
        }
    }
}

impl Estimate {
    /// From each player's difference, by Student's interval and flipping signs. It takes two.
    pub fn paired(differences: &[f64]) -> Option<Self> {
        let sample = Sample::of(differences)?;
        Some(Self {
            mean: sample.mean,
            interval: interval(sample.mean, sample.variance_of_mean, sample.degrees),
            p: sign_flip_p(differences),
            testable: differences.len() >= FEWEST_PAIRS,
        })
    }

    /// The two-period analysis of Hills and Armitage, from each player's difference in the two
    /// orders. Practice adds to one order's differences what it takes from the other's, so the
    /// mean of their two means is free of it. It takes both orders, and three players.
    pub fn crossover(orders: [&[f64]; 2]) -> Option<Self> {
        let players = orders[0].len() + orders[1].len();
        let degrees = players.checked_sub(2).filter(|&degrees| degrees > 0)? as f64;
        let (mut effect, mut squares, mut weight) = (0.0, 0.0, 0.0);
        for order in orders {
            let centre = mean(order.iter().copied())?;
            effect += centre / 2.0;
            squares += order.iter().map(|x| (x - centre).powi(2)).sum::<f64>();
            weight += 0.25 / order.len() as f64;
        }
        let variance = squares / degrees * weight;
        let interval = interval(effect, variance, degrees);
        let p = match interval {
            Some(_) => {
                2.0 * StudentsT::new(0.0, 1.0, degrees)
                    .ok()?
                    .sf(effect.abs() / variance.sqrt())
            }
            None => crossover_shuffle_p(orders),
        };
        Some(Self {
            mean: effect,
            interval,
            p,
            testable: players >= FEWEST_PAIRS
                && orders.iter().all(|order| order.len() >= FEWEST_IN_ORDER),
        })
    }

    /// One group less another, by Welch's interval and shuffling labels. It takes two in each.
    pub fn two_groups(with: &[f64], without: &[f64]) -> Option<Self> {
        let (a, b) = (Sample::of(with)?, Sample::of(without)?);
        let (mean, variance) = (a.mean - b.mean, a.variance_of_mean + b.variance_of_mean);
        let weight =
            |sample: &Sample| (sample.variance_of_mean / variance).powi(2) / sample.degrees;
        Some(Self {
            mean,
            interval: interval(mean, variance, 1.0 / (weight(&a) + weight(&b))),
            p: shuffle_p(with, without),
            testable: with.len().min(without.len()) >= FEWEST_IN_GROUP,
        })
    }

    /// An effect is claimed only if the interval and the test agree. `margin` is the smallest
    /// difference worth having.
    pub fn verdict(&self, margin: f64) -> Verdict {
        let [low, high] = self.interval.unwrap_or([self.mean; 2]);
        match self.p < ALPHA {
            _ if !self.testable => Verdict::NotEnoughData,
            _ if self.interval.is_some() && -margin < low && high < margin => Verdict::TooSmall,
            true if low > 0.0 => Verdict::Helps,
            true if high < 0.0 => Verdict::Hurts,
            _ => Verdict::NotEnoughData,
        }
    }
}

/// The permutation test of a crossover: with no effect, the change from the first block to the
/// second would be alike in both orders.
pub(crate) fn crossover_shuffle_p([first, second]: [&[f64]; 2]) -> f64 {
    let mirrored: Vec<_> = second.iter().map(|difference| -difference).collect();
    shuffle_p(first, &mirrored)
}

/// How often `tries` give `hits` or more, if each hits with `chance`.
pub(crate) fn chance_of_at_least(hits: usize, tries: usize, chance: f64) -> f64 {
    let binomial = Binomial::new(chance, tries as u64).ok();
    (binomial.zip(hits.checked_sub(1))).map_or(1.0, |(binomial, fewer)| binomial.sf(fewer as u64))
}

fn interval(mean: f64, variance: f64, degrees: f64) -> Option<[f64; 2]> {
    (variance.sqrt() > NO_SPREAD).then(|| {
        let half = t_critical(degrees) * variance.sqrt();
        [mean - half, mean + half]
    })
}

struct Sample {
    mean: f64,
    variance_of_mean: f64,
    degrees: f64,
}

impl Sample {
    fn of(values: &[f64]) -> Option<Self> {
        let mean = mean(values.iter().copied()).filter(|_| values.len() > 1)?;
        let (count, squares) = (
            values.len() as f64,
            values.iter().map(|x| (x - mean).powi(2)),
        );
        let variance_of_mean = squares.sum::<f64>() / (count - 1.0) / count;
        Some(Self {
            mean,
            variance_of_mean,
            degrees: count - 1.0,
        })
    }
}

fn t_critical(degrees: f64) -> f64 {
    StudentsT::new(0.0, 1.0, degrees).map_or(f64::INFINITY, |t| t.inverse_cdf(1.0 - ALPHA / 2.0))
}
