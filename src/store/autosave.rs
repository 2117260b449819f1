//! Writes saves on a thread of their own, so that waiting for the disk never costs a frame.

use std::fmt::Display;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use labyrinth_rules::save::Save;

use super::saves::SaveWriter;
use super::{Home, SaveName, StoreError};
use crate::jobs::{self, JoinHandle};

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

pub(super) struct Autosave {
    orders: Sender<Order>,
    thread: JoinHandle<()>,
}

struct Order {
    /// Without one, the game is over and its files go.
    save: Option<Save>,
    /// Dropped once this order, or a later one, has been carried out or has failed.
    _waiter: Sender<()>,
}

impl Autosave {
    /// Without a `writer`, every save first tries to claim the files.
    pub fn start(
        home: Home,
        name: SaveName,
        mut writer: Option<SaveWriter>,
        notices: Notices,
    ) -> Self {
        let (orders, inbox) = mpsc::channel::<Order>();
        let thread = jobs::spawn(move || {
            let mut carry_out = |save: &Option<Save>| {
                let claim = || home.claim(&name, |notice| notices.add(notice));
                let claimed = writer.take().map_or_else(claim, Ok)?;
                match save {
                    Some(save) => writer.insert(claimed).write(save),
                    None => claimed.delete(),
                }
            };
            while let Ok(first) = inbox.recv() {
                // On a slow disk only the newest of the waiting saves is worth writing.
                let waiting: Vec<Order> = inbox.try_iter().collect();
                let newest = &waiting.last().unwrap_or(&first).save;
                // Files that cannot be deleted lose nobody any progress.
                let result = carry_out(newest);
                notices.report_save(if newest.is_some() { result } else { Ok(()) });
            }
        });
        Self { orders, thread }
    }

    /// Receiving from what this gives waits until the order has been dealt with.
    pub fn order(&self, save: Option<Save>) -> Receiver<()> {
        let (_waiter, done) = mpsc::channel();
        let _ = self.orders.send(Order { save, _waiter });
        done
    }

    /// Finishes what has been ordered, and lets go of the files.
    pub fn stop(self) {
        drop(self.orders);
        let _ = self.thread.join();
    }
}
