//! Runs the checks in the background, and remembers what they said.

mod courts;
mod reviews;
mod verdicts;

use std::time::Duration;

pub use courts::CourtReviews;
pub use reviews::Reviews;
pub use verdicts::{Standing, Verdicts};

/// A long check waits for this long a pause in the editing, so that a drag does not start dozens.
const SETTLING: Duration = Duration::from_millis(200);
