//! Honest statistics for a dozen players: t intervals, permutation tests and power.

mod permutation;
mod power;
#[cfg(test)]
mod tests;

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::measures::mean;
pub(crate) use permutation::sign_flip_p;
pub(crate) use power::smallest_effect;

/// The two-sided level of every test, and what every interval leaves out.
pub(crate) const ALPHA: f64 = 0.05;

/// With fewer players, the exact test cannot reach [`ALPHA`]: its floor is 2 in 2^n.
pub(crate) const FEWEST_PAIRS: usize = 6;

/// The same for two groups: four against four has a floor of 2 in 70.
const FEWEST_IN_GROUP: usize = 4;

/// A mean difference with its 95% interval and its permutation test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    pub p: f64,
    /// Whether there are enough players for the test ever to succeed.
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
        let half = t_critical(sample.degrees) * sample.variance_of_mean.sqrt();
        Some(Self {
            mean: sample.mean,
            low: sample.mean - half,
            high: sample.mean + half,
            p: sign_flip_p(differences),
            testable: differences.len() >= FEWEST_PAIRS,
        })
    }

    /// One group less another, by Welch's interval and shuffling labels. It takes two in each.
    pub fn two_groups(with: &[f64], without: &[f64]) -> Option<Self> {
        let (a, b) = (Sample::of(with)?, Sample::of(without)?);
        let (mean, variance) = (a.mean - b.mean, a.variance_of_mean + b.variance_of_mean);
        let weight =
            |sample: &Sample| (sample.variance_of_mean / variance).powi(2) / sample.degrees;
        let half = match variance > 0.0 {
            true => t_critical(1.0 / (weight(&a) + weight(&b))) * variance.sqrt(),
            false => 0.0,
        };
        Some(Self {
            mean,
            low: mean - half,
            high: mean + half,
            p: permutation::shuffle_p(with, without),
            testable: with.len().min(without.len()) >= FEWEST_IN_GROUP,
        })
    }

    /// An effect is claimed only if the interval and the test agree. `margin` is the smallest
    /// difference worth having.
    pub fn verdict(&self, margin: f64) -> Verdict {
        let significant = self.p < ALPHA;
        match *self {
            Self {
                testable: false, ..
            } => Verdict::NotEnoughData,
            Self { low, high, .. } if -margin < low && high < margin => Verdict::TooSmall,
            Self { low, .. } if significant && low > 0.0 => Verdict::Helps,
            Self { high, .. } if significant && high < 0.0 => Verdict::Hurts,
            _ => Verdict::NotEnoughData,
        }
    }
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
