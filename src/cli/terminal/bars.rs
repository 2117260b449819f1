//! A progress bar on stderr for the long checks. It shows only on a terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use labyrinth_terminals::fairness::{Cancelled, Progress};

use crate::cli::Failure;

const REFRESH: Duration = Duration::from_millis(100);

/// Runs `work` while a bar headed `label` follows its progress.
pub fn watched<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    let bar = ProgressBar::new(1).with_prefix(labyrinth_text::Printable(label).to_string());
    if bar.is_hidden() {
        return work(progress);
    }
    if let Ok(style) =
        ProgressStyle::with_template("{prefix} {msg} {wide_bar} {pos}/{len} {elapsed}")
    {
        bar.set_style(style);
    }
    let (working, finished) = mpsc::channel::<()>();
    crate::jobs::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                let status = progress.status();
                bar.set_message(match status.candidate {
                    0 => status.stage.to_string(),
                    candidate => format!("candidate {candidate}: {:15}", status.stage.to_string()),
                });
                bar.set_length(status.total.into());
                bar.set_position(status.done.into());
            }
            bar.finish_and_clear();
        });
        // Dropped even if the work panics, so that the bar's thread always ends.
        let _working = working;
        work(progress)
    })
}

impl From<Cancelled> for Failure {
    fn from(cancelled: Cancelled) -> Self {
        Self::Usage(cancelled.to_string())
    }
}
