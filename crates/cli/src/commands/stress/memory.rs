//! The peak resident memory of the largest process in a run.
//!
//! Neither of the system's two figures is enough alone. A living process is sampled, so what it takes in its last moment
//! is missed. Unix keeps the peak of all ended children together, which shows a run only if it sets a record.

#[cfg(target_os = "linux")]
use self::linux::Sampler;
#[cfg(not(target_os = "linux"))]
use self::portable::Sampler;

/// Watches one run, in bytes.
pub struct Gauge {
    sampler: Sampler,
    peak: u64,
    record: u64,
}

impl Gauge {
    pub fn new() -> Self {
        Self { sampler: Sampler::new(), peak: 0, record: peaks_of_self_and_ended_children().1 }
    }

    /// The peak so far of a process and its descendants.
    pub fn sample(&mut self, process: u32) -> u64 {
        self.peak = self.peak.max(self.sampler.largest_from(process));
        self.peak
    }

    /// The peak, once the program has been waited for.
    pub fn finish(self) -> u64 {
        // A child is charged with this process's own memory from before it starts its program.
        let (own, children) = peaks_of_self_and_ended_children();
        if children > self.record.max(own) { children.max(self.peak) } else { self.peak }
    }
}

/// Linux keeps the peak of each process and lists its children, so a sample is exact and cheap.
#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::{Path, PathBuf};

    pub struct Sampler(PathBuf);

    impl Sampler {
        pub fn new() -> Self {
            Self("/proc".into())
        }

        /// A process that ends meanwhile counts for nothing.
        pub fn largest_from(&self, process: u32) -> u64 {
            let folder = self.0.join(process.to_string());
            let threads = fs::read_dir(folder.join("task")).into_iter().flatten().flatten();
            let children: String = threads
                .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
                .collect();
            let children = children.split_whitespace().filter_map(|child| child.parse().ok());
            children.map(|child| self.largest_from(child)).chain(peak_of(&folder)).max().unwrap_or(0)
        }
    }

    fn peak_of(process: &Path) -> Option<u64> {
        let status = fs::read(process.join("status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
        Some(kibibytes.trim().parse::<u64>().ok()? << 10)
    }
}

/// Other systems give the present size of every process at once.
#[cfg(not(target_os = "linux"))]
mod portable {
    use std::time::{Duration, Instant};

    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    /// Listing the processes takes milliseconds, which would slow down the many short runs.
    const BETWEEN_SAMPLES: Duration = Duration::from_millis(20);
    /// Windows reuses the numbers of ended parents, so a chain of parents may be a circle.
    const MOST_GENERATIONS: usize = 16;

    pub struct Sampler {
        system: System,
        last: Instant,
    }

    impl Sampler {
        pub fn new() -> Self {
            Self { system: System::new(), last: Instant::now() }
        }

        pub fn largest_from(&mut self, process: u32) -> u64 {
            if self.last.elapsed() < BETWEEN_SAMPLES {
                return 0;
            }
            self.system.refresh_processes_specifics(
                ProcessesToUpdate::All,
                true,
                ProcessRefreshKind::nothing().with_memory(),
            );
            self.last = Instant::now();
            let (root, processes) = (Pid::from_u32(process), self.system.processes());
            // An older process names the root as its parent only if its true parent had the same number.
            let began = processes.get(&root).map_or(u64::MAX, sysinfo::Process::start_time);
            let descends = |&own: &Pid| {
                let ancestors = std::iter::successors(Some(own), |child| processes.get(child)?.parent());
                ancestors.take(MOST_GENERATIONS).any(|ancestor| ancestor == root)
            };
            let descendants =
                processes.iter().filter(|(own, process)| process.start_time() >= began && descends(own));
            descendants.map(|(_, process)| process.memory()).max().unwrap_or(0)
        }
    }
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
