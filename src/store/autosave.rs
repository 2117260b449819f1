//! Writes saves on a thread of their own, so that waiting for the disk never costs a frame. A
//! browser's storage keeps nobody waiting, so there they are written at once.

use std::fmt::Display;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use labyrinth_rules::save::Save;

use super::saves::SaveWriter;
use super::{Home, SaveName, StoreError};

/// What the player should be told, from either thread.
#[derive(Clone, Default)]
pub(super) struct Notices(Arc<Mutex<Untold>>);

#[derive(Default)]
struct Untold {
    sentences: Vec<String>,
    save_failure: Option<Arc<StoreError>>,
}

impl Notices {
    pub fn add(&self, notice: impl Display) {
        self.lock().sentences.push(notice.to_string());
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.lock().sentences)
    }

    /// Why the last save failed, if it did.
    pub fn save_failure(&self) -> Option<Arc<StoreError>> {
        self.lock().save_failure.clone()
    }

    /// Only a change between failing and working is worth a notice.
    fn report_save(&self, result: Result<(), StoreError>) {
        match (&result, self.save_failure()) {
            (Err(error), None) => self.add(format!("Progress cannot be saved. {error}")),
            (Ok(()), Some(_)) => self.add("Progress is being saved again."),
            _ => {}
        }
        self.lock().save_failure = result.err().map(Arc::new);
    }

    fn lock(&self) -> MutexGuard<'_, Untold> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps one game's files.
pub(super) struct Saver {
    pub home: Home,
    pub name: SaveName,
    /// Without one, every save first tries to claim the files.
    pub writer: Option<SaveWriter>,
    pub notices: Notices,
}

impl Saver {
    /// Without a save, the game is over and its files go.
    fn carry_out(&mut self, save: Option<&Save>) {
        let claim = || {
            self.home
                .claim(&self.name, |notice| self.notices.add(notice))
        };
        let claimed = self.writer.take().map_or_else(claim, Ok);
        let result = match save {
            Some(save) => claimed.and_then(|claimed| self.writer.insert(claimed).write(save)),
            // Files that cannot be deleted lose nobody any progress.
            None => claimed.and_then(SaveWriter::delete).or(Ok(())),
        };
        self.notices.report_save(result);
    }
}

#[cfg(not(target_family = "wasm"))]
pub(super) struct Autosave {
    /// Each order's sender is dropped once it, or a later one, has been carried out or has failed.
    orders: mpsc::Sender<(Option<Save>, mpsc::Sender<()>)>,
    thread: crate::jobs::JoinHandle<()>,
}

#[cfg(not(target_family = "wasm"))]
impl Autosave {
    pub fn start(mut saver: Saver) -> Self {
        let (orders, inbox) = mpsc::channel::<(Option<Save>, _)>();
        let thread = crate::jobs::spawn(move || {
            while let Ok(first) = inbox.recv() {
                // On a slow disk only the newest of the waiting saves is worth writing.
                let waiting: Vec<_> = inbox.try_iter().collect();
                saver.carry_out(waiting.last().unwrap_or(&first).0.as_ref());
            }
        });
        Self { orders, thread }
    }

    /// Receiving from what this gives waits until the order has been dealt with.
    pub fn order(&mut self, save: Option<Save>) -> Receiver<()> {
        let (waiter, done) = mpsc::channel();
        let _ = self.orders.send((save, waiter));
        done
    }

    /// Finishes what has been ordered, and lets go of the files.
    pub fn stop(self) {
        drop(self.orders);
        let _ = self.thread.join();
    }
}

#[cfg(target_family = "wasm")]
pub(super) struct Autosave(Saver);

#[cfg(target_family = "wasm")]
impl Autosave {
    pub fn start(saver: Saver) -> Self {
        Self(saver)
    }

    pub fn order(&mut self, save: Option<Save>) -> Receiver<()> {
        self.0.carry_out(save.as_ref());
        mpsc::channel().1
    }

    pub fn stop(self) {}
}
