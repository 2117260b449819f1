//! Keeps the result of slow work up to date.

use super::Job;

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
