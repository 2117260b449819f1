//! Measures this process's heap and processor time, and ends it if it asks for far too much.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// No file may make a reader hold more.
pub const MEMORY_LIMIT_BYTES: usize = 200_000_000;

/// Past this an allocation fails, which ends the process before it can hurt the machine.
const FATAL_BYTES: usize = 2 << 30;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn may_take(bytes: usize) -> bool {
    let held = HELD.fetch_add(bytes, Relaxed).saturating_add(bytes);
    if held > PEAK.load(Relaxed) {
        PEAK.store(held, Relaxed);
    }
    held <= FATAL_BYTES
}

// SAFETY: every call goes to the system's allocator unchanged, or fails as any allocation may.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match may_take(layout.size()) {
            true => unsafe { System.alloc(layout) },
            false => std::ptr::null_mut(),
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        HELD.fetch_sub(layout.size(), Relaxed);
        match may_take(bytes) {
            true => unsafe { System.realloc(block, layout, bytes) },
            false => std::ptr::null_mut(),
        }
    }
}

/// The result of `work`, and the most bytes that the whole process added to its heap meanwhile.
pub fn with_peak_bytes<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    let result = work();
    (result, PEAK.load(Relaxed).saturating_sub(before))
}

/// Processor time so far, so that a busy machine is not taken for a hang. Where the system does
/// not tell it this way, the time since the first call.
pub fn cpu_seconds() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let used = || {
        let status = std::fs::read_to_string("/proc/self/stat").ok()?;
        let user_and_system = status.rsplit(')').next()?.split(' ').skip(12).take(2);
        user_and_system
            .map(|hundredths| Some(hundredths.parse::<f64>().ok()? / 100.0))
            .sum::<Option<f64>>()
    };
    used().unwrap_or_else(|| START.elapsed().as_secs_f64())
}
