//! Jobs on the desktop, where each has a thread.

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::mpsc::Sender;

use labyrinth_terminals::fairness::Progress;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use std::thread::{JoinHandle, scope, sleep, spawn};

pub use super::waker::{nudge, wake_with};
use super::{Job, Priority, Sendable, Work, waker};

/// A number that nobody can foresee.
pub fn chance() -> u64 {
    // The standard library seeds its hashers from the system's randomness.
    RandomState::new().hash_one(super::SystemTime::now())
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work`, which spreads itself over no more than this many cores.
pub fn on_cores<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    match ThreadPoolBuilder::new().num_threads(count.max(1)).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// Where the searches cannot be made to give way, they leave the window a core.
static SEARCHERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let spared = usize::from(!cfg!(target_os = "linux"));
    ThreadPoolBuilder::new()
        .num_threads((cores() - spared).max(1))
        .start_handler(|_| give_way())
        .build()
        .ok()
});

/// Lets every other thread go before this one. Only Linux has a priority for each thread in this call.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    {
        const LOWEST_PRIORITY: i32 = 19;
        let _ = rustix::process::setpriority_process(None, LOWEST_PRIORITY);
    }
}

/// A thread needs no stopping: it sees that its job is cancelled.
pub(super) enum Worker {}

impl<T: Send + 'static> Job<T> {
    /// Starts short work. A browser does it at once, within the frame.
    pub fn start(work: impl FnOnce(&Progress, &Sender<T>) + Send + 'static) -> Self {
        let (job, progress, report) = Self::new();
        let busy = waker::Busy::begin();
        spawn(move || {
            // Work that panics has ended too. Its job sees that from the closed channel.
            let _ = catch_unwind(AssertUnwindSafe(move || work(&progress, &report)));
            drop(busy);
        });
        job
    }
}

impl<T: Sendable> Job<T> {
    /// Starts long work, which takes no time from a frame on any platform.
    pub fn apart<I: Sendable>(priority: Priority, input: I, work: Work<I, T>) -> Self {
        Self::start(move |progress, reports| {
            let report = |report| reports.send(as_if_sent(report)).is_ok();
            let work = || work(as_if_sent(input), progress, &report);
            match SEARCHERS.as_ref().filter(|_| priority == Priority::Search) {
                Some(pool) => pool.install(work),
                None => work(),
            }
        })
    }
}

/// Tests encode all that passes to and from a job, as a browser does.
fn as_if_sent<T: Sendable>(value: T) -> T {
    match cfg!(test) {
        true => super::decode(&super::encode(&value)),
        false => value,
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::process::getpriority_process;

    use super::*;

    #[test]
    fn checks_and_searches_give_way_and_the_window_keeps_its_priority() {
        let own = getpriority_process(None).unwrap();
        let of = |priority| {
            Job::apart(priority, (), |(), _, report| {
                report(getpriority_process(None).unwrap());
            })
            .wait()
        };
        assert_eq!(of(Priority::Awaited), Some(own));
        let check = Job::check(|_, report| report.send(getpriority_process(None)).unwrap());
        assert_eq!(check.wait(), Some(Ok(19)));
        assert_eq!(of(Priority::Search), Some(19));
        assert_eq!(getpriority_process(None), Ok(own));
    }
}
