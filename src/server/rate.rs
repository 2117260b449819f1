//! Limits how often something may be asked for.

use std::sync::{Mutex, PoisonError};

use super::refusal::Refusal;
use crate::jobs::Instant;

/// Allows a burst of requests, and after that a steady number a second.
pub(super) struct Rate {
    per_second: f64,
    burst: f64,
    /// The requests that were left at a moment.
    left: Mutex<(f64, Instant)>,
}

impl Rate {
    pub fn new(per_second: u32, burst: u32) -> Self {
        Self {
            per_second: per_second.into(),
            burst: burst.into(),
            left: Mutex::new((burst.into(), Instant::now())),
        }
    }

    pub fn admit(&self) -> Result<(), Refusal> {
        let mut left = self.left.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let earned = now.duration_since(left.1).as_secs_f64() * self.per_second;
        let requests = (left.0 + earned).min(self.burst);
        if requests < 1.0 {
            return Err(Refusal::TooFast);
        }
        *left = (requests - 1.0, now);
        Ok(())
    }
}
