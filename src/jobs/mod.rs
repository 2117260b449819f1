//! The machine's threads and clocks. Nothing outside this module and `store` reaches them, so that
//! another platform needs to replace only these two.

mod waker;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use labyrinth_terminals::fairness::{Progress, Status};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use std::thread::{JoinHandle, scope, sleep, spawn};
pub use std::time::{Instant, SystemTime};
pub use waker::{nudge, wake_with};

/// The time since the start of 1970.
pub fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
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

/// Work on a thread of its own, which may report more than once. Dropping it cancels it.
pub struct Job<T> {
    progress: Arc<Progress>,
    /// Never locked. It lets a job be part of the engine's resources, which threads share.
    reports: Mutex<Receiver<T>>,
    finished: bool,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress, &Sender<T>) + Send + 'static) -> Self {
        let (progress, (report, reports)) = (Arc::new(Progress::default()), channel());
        let shared = progress.clone();
        let busy = waker::Busy::begin();
        spawn(move || {
            // Work that panics has ended too. Its job sees that from the closed channel.
            let _ = catch_unwind(AssertUnwindSafe(move || work(&shared, &report)));
            drop(busy);
        });
        Self {
            progress,
            reports: reports.into(),
            finished: false,
        }
    }

    /// The same, for long work that must take no time from a frame.
    pub fn check(work: impl FnOnce(&Progress, &Sender<T>) + Send + 'static) -> Self {
        Self::start(|progress, report| {
            give_way();
            work(progress, report)
        })
    }

    /// A check that spreads itself over the cores.
    pub fn search(work: impl FnOnce(&Progress, &Sender<T>) + Send + 'static) -> Self {
        Self::check(|progress, report| match &*SEARCHERS {
            Some(pool) => pool.install(|| work(progress, report)),
            None => work(progress, report),
        })
    }

    /// The newest report since the last call.
    pub fn news(&mut self) -> Option<T> {
        let mut newest = None;
        loop {
            match self.reports().try_recv() {
                Ok(report) => newest = Some(report),
                Err(error) => {
                    self.finished = error == TryRecvError::Disconnected;
                    return newest;
                }
            }
        }
    }

    /// Waits for the next report.
    pub fn wait(mut self) -> Option<T> {
        self.reports().recv().ok()
    }

    /// Whether [`Self::news`] has given all that there will be.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn status(&self) -> Status {
        self.progress.status()
    }

    fn reports(&mut self) -> &Receiver<T> {
        self.reports
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// The result of slow work on a value that keeps changing. One job runs at a time, and the next
/// skips to the newest value.
pub struct Latest<K, T> {
    done: Option<(K, T)>,
    running: Option<(K, Job<T>)>,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Self {
            done: None,
            running: None,
        }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Latest<K, T> {
    /// Call every frame. Gives whether a new result has come.
    pub fn follow(&mut self, key: &K, work: impl FnOnce(K) -> T + Send + 'static) -> bool {
        let result = self.running.as_mut().and_then(|(_, job)| job.news());
        let arrived = result.is_some();
        if let Some(result) = result {
            self.done = self.running.take().map(|(key, _)| (key, result));
        }
        // Work that died is not tried again on the same value.
        self.running
            .take_if(|(old, job)| job.is_finished() && old != key);
        if self.running.is_none() && self.current(key).is_none() {
            let input = key.clone();
            self.running = Some((
                key.clone(),
                Job::check(move |_, report| drop(report.send(work(input)))),
            ));
        }
        arrived
    }

    pub fn current(&self, key: &K) -> Option<&T> {
        self.done
            .as_ref()
            .filter(|(done, _)| done == key)
            .map(|(_, result)| result)
    }

    /// The newest result, which may be for an earlier value.
    pub fn newest(&self) -> Option<&T> {
        self.done.as_ref().map(|(_, result)| result)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::process::getpriority_process;

    use super::*;

    #[test]
    fn checks_and_searches_give_way_and_the_window_keeps_its_priority() {
        let own = getpriority_process(None);
        let tell =
            |_: &Progress, report: &Sender<_>| report.send(getpriority_process(None)).unwrap();
        assert_eq!(Job::check(tell).wait(), Some(Ok(19)));
        assert_eq!(Job::search(tell).wait(), Some(Ok(19)));
        assert_eq!(getpriority_process(None), own);
    }
}
