//! Lets another thread watch a long check, and stop it.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Starting,
    Solving,
    Planning,
    Slack,
    Cheese,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Starting => "starting",
            Self::Solving => "solving",
            Self::Planning => "planning",
            Self::Slack => "modelled players",
            Self::Cheese => "shortcut search",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub stage: Stage,
    /// Out of `total`, within the stage. A stage may end early.
    pub done: u32,
    pub total: u32,
    /// Which maze the generator is trying, from 1; otherwise 0.
    pub candidate: u32,
}

/// The work was stopped by [`Progress::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("the search was cancelled")]
pub struct Cancelled;

/// Shared between a check and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    status: Mutex<Status>,
    cancelled: AtomicBool,
    listener: Option<fn(Status)>,
}

impl Progress {
    /// For work that nobody can look in on: `listener` hears the status between its runs.
    pub fn heard_by(listener: fn(Status)) -> Self {
        Self {
            listener: Some(listener),
            ..Self::default()
        }
    }

    /// Takes on what such a listener has heard.
    pub fn mirror(&self, status: Status) {
        *self.lock() = status;
    }

    pub fn status(&self) -> Status {
        *self.lock()
    }

    /// The work returns [`Cancelled`] once each core has finished its current run.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn go_on(&self) -> Result<(), Cancelled> {
        if let Some(listener) = self.listener {
            listener(self.status());
        }
        if self.cancelled.load(Ordering::Relaxed) {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    pub(crate) fn begin(&self, stage: Stage, total: usize) {
        let mut status = self.lock();
        *status = Status {
            stage,
            done: 0,
            total: total as u32,
            ..*status
        };
    }

    pub(crate) fn advance(&self) {
        self.lock().done += 1;
    }

    pub(crate) fn reach(&self, done: u32) {
        self.lock().done = done;
    }

    pub(crate) fn next_candidate(&self) {
        self.lock().candidate += 1;
    }

    fn lock(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
