//! The machine's threads, clocks and chance. Nothing outside this module and `store` reaches them,
//! so that the browser needs its own version of only these two.

mod latest;
#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(not(target_family = "wasm"))]
mod waker;
#[cfg(target_family = "wasm")]
mod workers;

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use labyrinth_terminals::fairness::{Progress, Status};
use serde::{Serialize, de::DeserializeOwned};

pub use host::*;
pub use latest::Latest;
#[cfg(not(target_family = "wasm"))]
use threads as host;
pub use web_time::{Instant, SystemTime};
#[cfg(target_family = "wasm")]
use workers as host;

/// The time since the start of 1970.
pub fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Who goes first when long work and the window want the same core.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// The player is waiting for it.
    Awaited,
    /// In the background, spread over the cores.
    Search,
}

/// What can pass to and from a browser's worker, which shares no memory with the window.
pub trait Sendable: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Sendable for T {}

/// Long work on an input. Its last argument sends a report, and says whether anybody still listens.
pub type Work<I, T> = fn(I, &Progress, &dyn Fn(T) -> bool);

fn encode(value: &impl Sendable) -> String {
    serde_json::to_string(value).expect("a job's input and reports are plain data")
}

fn decode<T: Sendable>(encoded: &str) -> T {
    serde_json::from_str(encoded).expect("what the program encodes, it can decode")
}

/// Work outside the frame, which may report more than once. Dropping it cancels it.
pub struct Job<T> {
    progress: Arc<Progress>,
    /// Never locked. It lets a job be part of the engine's resources, which threads share.
    reports: Mutex<Receiver<T>>,
    finished: bool,
    _worker: Option<host::Worker>,
}

impl<T: Send + 'static> Job<T> {
    /// With the ends that its work holds.
    fn new() -> (Self, Arc<Progress>, Sender<T>) {
        let (progress, (report, reports)) = (Arc::new(Progress::default()), channel());
        let job = Self {
            progress: progress.clone(),
            reports: reports.into(),
            finished: false,
            _worker: None,
        };
        (job, progress, report)
    }

    /// As [`Self::start`], for work that nobody is waiting for.
    pub fn check(work: impl FnOnce(&Progress, &Sender<T>) + Send + 'static) -> Self {
        Self::start(|progress, report| {
            give_way();
            work(progress, report)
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

    /// Waits for the next report. A browser cannot wait, so there it must have come.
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
