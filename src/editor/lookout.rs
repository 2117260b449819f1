//! Wakes a sleeping editor when there is something for it to do, so that it need not keep looking.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::SystemTime;

use super::job;
use super::watch::POLL_INTERVAL;

/// The polls after any news at which the editor is woken: for a file's second reading, the start of
/// a check, a tooltip, and the copy that is kept against a crash.
const FOLLOW_UPS: [u32; 5] = [0, 1, 3, 6, 11];

/// How often work that is under way shows its progress.
const POLLS_PER_REPORT: u32 = 4;

/// Its thread ends when it is dropped.
pub struct Lookout(Arc<Mutex<Orders>>);

#[derive(Default)]
struct Orders {
    files: Vec<PathBuf>,
    /// Counts the frames that had input.
    touches: u64,
}

/// All that the lookout can see. Any change in it is news.
#[derive(Default, PartialEq)]
struct Sight {
    stamps: Vec<Option<(u64, SystemTime)>>,
    touches: u64,
    jobs: job::Census,
}

impl Lookout {
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let orders = Arc::new(Mutex::new(Orders::default()));
        let shared = Arc::downgrade(&orders);
        thread::spawn(move || {
            let mut vigil = Vigil::default();
            while let Some(sight) = shared.upgrade().map(|orders| look(&orders)) {
                if vigil.wakes_at(sight) {
                    wake();
                }
                thread::sleep(POLL_INTERVAL);
            }
        });
        Self(orders)
    }

    /// Call every frame.
    pub fn brief<'a>(&self, files: impl Iterator<Item = &'a Path>, touched: bool) {
        let mut orders = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        orders.files = files.map(PathBuf::from).collect();
        orders.touches += u64::from(touched);
    }
}

fn look(orders: &Mutex<Orders>) -> Sight {
    let (files, touches) = {
        let orders = orders.lock().unwrap_or_else(PoisonError::into_inner);
        (orders.files.clone(), orders.touches)
    };
    let stamp = |file: &PathBuf| {
        let found = file.metadata().ok()?;
        Some((found.len(), found.modified().ok()?))
    };
    Sight {
        stamps: files.iter().map(stamp).collect(),
        touches,
        jobs: job::census(),
    }
}

#[derive(Default)]
struct Vigil {
    last: Sight,
    polls_since_news: u32,
}

impl Vigil {
    fn wakes_at(&mut self, sight: Sight) -> bool {
        let polls = if sight == self.last {
            self.polls_since_news.saturating_add(1)
        } else {
            0
        };
        (self.last, self.polls_since_news) = (sight, polls);
        FOLLOW_UPS.contains(&polls)
            || (self.last.jobs.any_running() && polls % POLLS_PER_REPORT == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_file_wakes_the_editor_twice_at_once_and_then_it_sleeps() {
        let mut vigil = Vigil::default();
        let mut wakings = |bytes| -> Vec<_> {
            let sight = || Sight {
                stamps: vec![Some((bytes, SystemTime::UNIX_EPOCH))],
                ..Sight::default()
            };
            (0..100).filter(|_| vigil.wakes_at(sight())).collect()
        };
        assert_eq!(wakings(1), FOLLOW_UPS);
        assert!(wakings(1).is_empty());
        assert_eq!(wakings(2)[..2], [0, 1]);
    }
}
