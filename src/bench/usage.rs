//! The memory and processor time that this process has used, for benchmarks.

use std::{io::Write, path::Path};

use crate::store;

/// Starts the peak afresh, so that earlier benchmarks do not count.
pub fn restart_peak_memory() {
    let _ =
        store::create(Path::new("/proc/self/clear_refs")).and_then(|mut file| file.write_all(b"5"));
}

/// The process's peak resident memory. Only Linux tells.
pub fn peak_memory_mb() -> Option<f64> {
    status_mb("VmHWM:")
}

/// Its resident memory now.
pub fn memory_mb() -> Option<f64> {
    status_mb("VmRSS:")
}

fn status_mb(field: &str) -> Option<f64> {
    let status = read("/proc/self/status")?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(kilobytes.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// The processor time that this process has used. Only Linux tells, in hundredths of a second.
pub fn processor_seconds() -> Option<f64> {
    let stat = read("/proc/self/stat")?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: Option<f64> = user_and_system.map(|field| field.parse::<f64>().ok()).sum();
    Some(ticks? / 100.0)
}

fn read(file: &str) -> Option<String> {
    String::from_utf8(store::read_plain(Path::new(file)).ok()?).ok()
}
