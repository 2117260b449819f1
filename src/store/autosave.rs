//! Writes saves on a thread of their own, so that waiting for the disk never costs a frame.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use labyrinth_rules::save::Save;

use super::saves::SlotWriter;

/// Sentences for the player, from either thread.
#[derive(Clone, Default)]
pub(super) struct Notices(Arc<Mutex<Vec<String>>>);

impl Notices {
    pub fn add(&self, notice: String) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(notice);
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(super) struct Autosave {
    orders: Sender<Order>,
    thread: JoinHandle<()>,
}

struct Order {
    save: Save,
    /// Dropped once the save, or a later one, is on disk or has failed.
    _waiter: Option<Sender<()>>,
}

impl Autosave {
    pub fn start(slot: SlotWriter, notices: Notices) -> Self {
        let (orders, inbox) = mpsc::channel();
        Self {
            orders,
            thread: thread::spawn(move || serve(&slot, &inbox, &notices)),
        }
    }

    pub fn save_soon(&self, save: Save) {
        let _ = self.orders.send(Order {
            save,
            _waiter: None,
        });
    }

    pub fn save_now(&self, save: Save) {
        let (waiter, done) = mpsc::channel();
        let _ = self.orders.send(Order {
            save,
            _waiter: Some(waiter),
        });
        let _ = done.recv();
    }

    /// Finishes what has been ordered, and frees the slot.
    pub fn stop(self) {
        drop(self.orders);
        let _ = self.thread.join();
    }
}

fn serve(slot: &SlotWriter, inbox: &Receiver<Order>, notices: &Notices) {
    let mut failing = false;
    while let Ok(first) = inbox.recv() {
        // On a slow disk only the newest of the waiting saves is worth writing.
        let waiting: Vec<Order> = inbox.try_iter().collect();
        let result = slot.write(&waiting.last().unwrap_or(&first).save);
        match &result {
            Err(error) if !failing => {
                notices.add(format!(
                    "Progress cannot be saved to {}: {error}. Play goes on.",
                    slot.path().display()
                ));
            }
            Ok(()) if failing => notices.add("Progress is being saved again.".into()),
            _ => {}
        }
        failing = result.is_err();
    }
}
