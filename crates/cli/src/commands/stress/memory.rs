//! The peak resident memory of the largest process in a run.
//!
//! Neither of the system's two figures is enough alone. Linux shows the peak of a living process, so what it takes in
//! its last moment is missed. Unix keeps the peak of all ended children together, which shows a run only if it sets
//! a record.

use std::fs;
use std::path::Path;

pub const IS_MEASURED: bool = cfg!(unix);

/// Watches the children of this thread, in bytes.
pub struct Gauge {
    peak: u64,
    record: u64,
}

impl Gauge {
    pub fn new() -> Self {
        Self { peak: 0, record: peaks_of_self_and_ended_children().1 }
    }

    pub fn sample(&mut self) -> u64 {
        self.peak = self.peak.max(peak_below(Path::new("/proc/thread-self")));
        self.peak
    }

    /// The peak, once the program has been waited for.
    pub fn finish(self) -> u64 {
        // A child is charged with this process's own memory from before it starts its program.
        let (own, children) = peaks_of_self_and_ended_children();
        if children > self.record.max(own) { children.max(self.peak) } else { self.peak }
    }
}

/// The largest peak among the descendants of a thread. One that ends meanwhile counts for nothing.
fn peak_below(thread: &Path) -> u64 {
    let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
    let peak_from = |child| {
        let process = Path::new("/proc").join(child);
        let threads = fs::read_dir(process.join("task")).into_iter().flatten().flatten();
        threads.map(|thread| peak_below(&thread.path())).chain(peak_of(&process)).max()
    };
    children.split_whitespace().filter_map(peak_from).max().unwrap_or(0)
}

fn peak_of(process: &Path) -> Option<u64> {
    let status = fs::read(process.join("status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<u64>().ok()? << 10)
}

#[cfg(unix)]
fn peaks_of_self_and_ended_children() -> (u64, u64) {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1 << 10 };
    let peak = |who| getrusage(who).map_or(0, |usage| usage.max_rss() as u64 * unit);
    (peak(UsageWho::RUSAGE_SELF), peak(UsageWho::RUSAGE_CHILDREN))
}

#[cfg(not(unix))]
fn peaks_of_self_and_ended_children() -> (u64, u64) {
    (0, 0)
}
