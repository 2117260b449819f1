//! Jobs in a browser, which has no threads. Long work goes to a Web Worker (`web/workers.js`).
//!
//! A worker runs another instance of this same program, so a function has the same address there,
//! and the address is enough to name the work.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::mpsc::Sender;
use std::time::Duration;

use labyrinth_terminals::fairness::{Progress, Status};
use wasm_bindgen::prelude::*;

use super::{Instant, Job, Priority, Sendable, Work, decode, encode};

/// How often a worker tells how far it has got.
const STATUS_INTERVAL: Duration = Duration::from_millis(200);

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    /// Gives the number by which the job is known.
    #[wasm_bindgen(js_name = startWork)]
    fn start_work(entry: usize, work: usize, input: &str) -> u32;
    #[wasm_bindgen(js_name = stopWork)]
    fn stop_work(job: u32);
    /// Sends a message from a worker to the window.
    fn tell(kind: Message, encoded: &str);
    /// Says that something has happened which the next few frames must follow up.
    pub fn nudge();
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Message {
    Status,
    Report,
}

type Listener = Box<dyn Fn(Message, &str)>;

thread_local! {
    static LISTENERS: RefCell<BTreeMap<u32, Listener>> = RefCell::default();
    static WAKE: RefCell<Box<dyn Fn()>> = RefCell::new(Box::new(|| {}));
    static STATUS_TOLD: Cell<Option<Instant>> = Cell::default();
}

/// A number that nobody can foresee.
pub fn chance() -> u64 {
    let half = || (js_sys::Math::random() * 2f64.powi(32)) as u64;
    half() << 32 | half()
}

/// One for the window, and one for a worker.
pub fn cores() -> usize {
    2
}

pub fn on_cores<T>(_count: usize, work: impl FnOnce() -> T) -> T {
    work()
}

/// A browser sets its workers' priority itself.
pub fn give_way() {}

/// From now on, `wake` is called at each [`nudge`], a few times after it, and at any news of a job.
pub fn wake_with(wake: impl Fn() + 'static) {
    WAKE.set(Box::new(wake));
}

#[wasm_bindgen]
pub fn wake() {
    WAKE.with_borrow(|wake| wake());
}

/// Dropping it ends the worker's job.
pub(super) struct Worker(u32);

impl Drop for Worker {
    fn drop(&mut self) {
        stop_work(self.0);
        end_job(self.0);
    }
}

impl<T: Send + 'static> Job<T> {
    /// Does short work at once.
    pub fn start(work: impl FnOnce(&Progress, &Sender<T>) + Send + 'static) -> Self {
        let (job, progress, report) = Self::new();
        work(&progress, &report);
        nudge();
        job
    }
}

impl<T: Sendable> Job<T> {
    pub fn apart<I: Sendable>(_: Priority, input: I, work: Work<I, T>) -> Self {
        let (mut job, progress, reports) = Self::new();
        let entry: Entry = enter::<I, T>;
        let number = start_work(entry as usize, work as usize, &encode(&input));
        let listener = move |kind, encoded: &str| match kind {
            Message::Status => progress.mirror(decode(encoded)),
            Message::Report => drop(reports.send(decode(encoded))),
        };
        LISTENERS.with_borrow_mut(|listeners| listeners.insert(number, Box::new(listener)));
        job._worker = Some(Worker(number));
        job
    }
}

/// In the window: a message has come from a job's worker.
#[wasm_bindgen(js_name = hearJob)]
pub fn hear_job(job: u32, kind: Message, encoded: &str) {
    LISTENERS.with_borrow(|listeners| listeners.get(&job).map(|hear| hear(kind, encoded)));
}

/// In the window: a job's work has ended or broken down.
#[wasm_bindgen(js_name = endJob)]
pub fn end_job(job: u32) {
    LISTENERS.with_borrow_mut(|listeners| listeners.remove(&job));
}

/// Takes the address of a [`Work`], and its encoded input.
type Entry = unsafe fn(usize, &str);

/// In a worker: does what [`Job::apart`] has ordered.
#[wasm_bindgen(js_name = doWork)]
pub fn do_work(entry: usize, work: usize, input: &str) {
    // SAFETY: both addresses are from one call of `apart`, in an instance of the same module.
    unsafe { std::mem::transmute::<usize, Entry>(entry)(work, input) }
}

/// # Safety
/// `work` must be the address of a `Work<I, T>`.
unsafe fn enter<I: Sendable, T: Sendable>(work: usize, input: &str) {
    // SAFETY: the caller has promised this.
    let work = unsafe { std::mem::transmute::<usize, Work<I, T>>(work) };
    let report = |report: T| {
        tell(Message::Report, &encode(&report));
        true
    };
    work(decode(input), &Progress::heard_by(tell_status), &report);
}

fn tell_status(status: Status) {
    if (STATUS_TOLD.get()).is_none_or(|told| told.elapsed() >= STATUS_INTERVAL) {
        STATUS_TOLD.set(Some(Instant::now()));
        tell(Message::Status, &encode(&status));
    }
}
