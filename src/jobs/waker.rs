//! Wakes a sleeping window when there is something for it to do, so that it need not keep looking.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// The pauses between the wakings that follow a nudge. They serve, in turn, a changed file that has
/// settled, the start of a check, a tooltip, and the copy that is kept against a crash.
const FOLLOW_UPS_MS: [u64; 4] = [120, 220, 300, 500];

/// How often a job that is under way shows its progress.
const PROGRESS_MS: u64 = 400;

static NUDGES: OnceLock<Sender<()>> = OnceLock::new();
static RUNNING_JOBS: AtomicUsize = AtomicUsize::new(0);

/// From now on, `wake` is called at each [`nudge`], a few times after it, and while any job runs.
pub fn wake_with(wake: impl Fn() + Send + 'static) {
    let (sender, nudges) = channel();
    if NUDGES.set(sender).is_ok() {
        let is_busy = || RUNNING_JOBS.load(Ordering::Relaxed) > 0;
        super::spawn(move || serve(&nudges, is_busy, wake));
    }
}

/// Says that something has happened which the next few frames must follow up.
pub fn nudge() {
    if let Some(nudges) = NUDGES.get() {
        let _ = nudges.send(());
    }
}

fn serve(nudges: &Receiver<()>, is_busy: impl Fn() -> bool, wake: impl Fn()) {
    let mut follow_ups = [].iter();
    loop {
        let pause_ms = follow_ups
            .next()
            .copied()
            .or(is_busy().then_some(PROGRESS_MS));
        match nudges.recv_timeout(pause_ms.map_or(Duration::MAX, Duration::from_millis)) {
            Ok(()) => follow_ups = FOLLOW_UPS_MS.iter(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        wake();
    }
}

/// Counts a job as running, until this is dropped.
pub(super) struct Busy;

impl Busy {
    pub fn begin() -> Self {
        RUNNING_JOBS.fetch_add(1, Ordering::Relaxed);
        nudge();
        Self
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        RUNNING_JOBS.fetch_sub(1, Ordering::Relaxed);
        nudge();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nudge_wakes_the_window_a_few_times_and_then_it_sleeps() {
        let ((nudge, nudges), (wake, wakings)) = (channel(), channel());
        crate::jobs::spawn(move || serve(&nudges, || false, || wake.send(()).unwrap()));
        nudge.send(()).unwrap();
        let count = 1 + FOLLOW_UPS_MS.len();
        assert_eq!(wakings.iter().take(count).count(), count);
        let longer_than_any_pause = Duration::from_millis(600);
        assert!(wakings.recv_timeout(longer_than_any_pause).is_err());
    }
}
