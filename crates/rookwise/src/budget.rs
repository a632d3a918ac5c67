//! The caller's say over a long search.
//!
//! A loop tells its budget how much *work* each step is, in units of about a nanosecond, and learns whether it may go
//! on. The work of a whole job adds up in one counter, and the clock is read once for every [`SLOW_STEP`] of it. So no
//! loop keeps a count of its own, many small loops stop as promptly as one large one, and a job of less work than that
//! finishes even after the deadline.
//!
//! A [counted](Budget::counted) budget is measured in that work in place of time. What a search finds within one is
//! the same on every machine.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

// The standard clock, except on wasm32, where that one panics.
use web_time::Instant;

/// The work between two readings of the clock. A step of unknown length counts as this much.
pub(crate) const SLOW_STEP: u64 = 1 << 20;

/// How long a search may go on, and who hears of its progress.
///
/// A search whose budget ends returns the best plan that it has, with a true lower bound. Finding a
/// first plan is cut short only by [`Budget::abandon_on`].
///
/// ```
/// use std::time::Duration;
///
/// let budget = rookwise::Budget::within(Duration::from_secs(2))
///     .on_progress(|progress| eprintln!("{}: {:.0}%", progress.stage, 100.0 * progress.share));
/// ```
#[derive(Clone)]
pub struct Budget {
    scale: Scale,
    job: Arc<Job>,
    /// The readings of the scale at which this budget begins and ends.
    span: (f64, f64),
    stop: Option<Arc<AtomicBool>>,
    abandon: Option<Arc<AtomicBool>>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    searches_on: bool,
}

/// What a budget is measured in.
#[derive(Clone)]
enum Scale {
    Clock(Arc<dyn Fn() -> f64 + Send + Sync>),
    /// The work of the job. The caller's budget may still end the job early.
    Work {
        caller: Arc<Budget>,
        stage: &'static str,
    },
}

/// What a budget shares with its portions.
#[derive(Default)]
struct Job {
    work: AtomicU64,
    /// The work at the last reading of the scale by [`Budget::allows`], and the bits of that reading.
    work_at_reading: AtomicU64,
    reading: AtomicU64,
}

/// Collects the work of a loop whose steps are too short to be reported one by one.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    stage: &'static str,
    unreported: u64,
    is_allowed: bool,
}

/// How far a long search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What the search is doing, in words for a person.
    pub stage: &'static str,
    /// The share of that stage that is done, from 0 to 1.
    pub share: f64,
}

impl Budget {
    /// A budget that ends `limit` from now.
    pub fn within(limit: Duration) -> Self {
        let began = Instant::now();
        Self::by_clock(move || if limit.is_zero() { 1.0 } else { began.elapsed().div_duration_f64(limit) })
    }

    /// A budget for a platform without a clock of its own. `clock` gives the share that is spent: it rises from
    /// 0, and the budget ends at 1.
    pub fn by_clock(clock: impl Fn() -> f64 + Send + Sync + 'static) -> Self {
        Self {
            scale: Scale::Clock(Arc::new(clock)),
            job: Arc::default(),
            span: (0.0, 1.0),
            stop: None,
            abandon: None,
            listener: None,
            searches_on: false,
        }
    }

    /// A budget that ends when its clock has been read this often, on any machine.
    #[cfg(test)]
    pub(crate) fn of_readings(readings: u32) -> Self {
        let count = std::sync::atomic::AtomicU32::new(0);
        Self::by_clock(move || f64::from(count.fetch_add(1, Ordering::Relaxed)) / f64::from(readings))
    }

    /// Ends the budget early when `flag` is set.
    #[must_use]
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Ends the budget when `flag` is set, and with it the elimination that a first plan may need. Solving then fails.
    #[must_use]
    pub fn abandon_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { abandon: Some(flag), ..self }
    }

    /// Lets chips and paint use all of the budget. Otherwise they do a fixed amount of work, and so always give the
    /// same plan.
    #[must_use]
    pub fn searching_on(self) -> Self {
        Self { searches_on: true, ..self }
    }

    /// How many steps a search may take that has this `usual` number.
    pub(crate) fn steps(&self, usual: u64) -> u64 {
        if self.searches_on { u64::MAX } else { usual }
    }

    pub(crate) fn is_abandoned(&self) -> bool {
        self.abandon.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Tells `listener` of a long search's progress, often and from any thread.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// The same budget with a new count of work, so that a small job finishes however many came before it.
    pub(crate) fn for_new_job(&self) -> Self {
        Self { job: Arc::default(), ..self.clone() }
    }

    /// A budget of so much `work`, which also ends with this one. A result that is to be the same everywhere must be
    /// dropped if this budget is over by then.
    pub(crate) fn counted(&self, work: u64, stage: &'static str) -> Self {
        let scale = Scale::Work { caller: Arc::new(self.clone()), stage };
        Self { scale, span: (0.0, work as f64), listener: None, searches_on: false, ..self.for_new_job() }
    }

    /// Threads would reach the end of a counted budget at different places in each run.
    pub(crate) fn allows_threads(&self) -> bool {
        matches!(self.scale, Scale::Clock(_))
    }

    pub(crate) fn work_done(&self) -> u64 {
        self.job.work.load(Ordering::Relaxed)
    }

    fn now(&self) -> f64 {
        match &self.scale {
            Scale::Clock(clock) => clock(),
            Scale::Work { caller, stage } if caller.allows(SLOW_STEP, stage) => self.work_done() as f64,
            Scale::Work { .. } => f64::MAX,
        }
    }

    fn share_at(&self, reading: f64) -> f64 {
        let (begin, end) = self.span;
        let is_stopped = self.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_stopped || self.is_abandoned() || reading >= end {
            1.0
        } else {
            (reading - begin) / (end - begin)
        }
    }

    /// The share of this budget that is spent.
    pub(crate) fn spent(&self) -> f64 {
        self.share_at(self.now())
    }

    /// Whether the time has passed, or the work was told to stop.
    pub fn is_over(&self) -> bool {
        self.spent() >= 1.0
    }

    /// A budget of `share` of what is left of this one.
    pub(crate) fn portion(&self, share: f64) -> Self {
        let now = self.now().min(self.span.1);
        Self { span: (now, now + (self.span.1 - now) * share), ..self.clone() }
    }

    pub(crate) fn report(&self, stage: &'static str, share: f64) {
        if let Some(listener) = &self.listener {
            listener(Progress { stage, share: share.min(1.0) });
        }
    }

    /// Counts work that is done in any case.
    pub(crate) fn charge(&self, work: u64) {
        self.job.work.fetch_add(work, Ordering::Relaxed);
    }

    /// Counts the `work` of a step, and says whether its stage may go on.
    pub(crate) fn allows(&self, work: u64, stage: &'static str) -> bool {
        let Job { work: counter, work_at_reading, reading } = &*self.job;
        let done = counter.fetch_add(work, Ordering::Relaxed) + work;
        if done >= work_at_reading.load(Ordering::Relaxed) + SLOW_STEP {
            let now = self.now();
            work_at_reading.store(done, Ordering::Relaxed);
            reading.store(now.to_bits(), Ordering::Relaxed);
            self.report(stage, self.share_at(now));
        }
        done < SLOW_STEP || self.share_at(f64::from_bits(reading.load(Ordering::Relaxed))) < 1.0
    }

    pub(crate) fn meter(&self, stage: &'static str) -> Meter<'_> {
        Meter { budget: self, stage, unreported: 0, is_allowed: self.allows(0, stage) }
    }
}

impl Meter<'_> {
    /// As [`Budget::allows`].
    #[inline(always)]
    pub fn allows(&mut self, work: u64) -> bool {
        self.unreported += work;
        if self.unreported >= SLOW_STEP / 16 {
            self.is_allowed = self.budget.allows(std::mem::take(&mut self.unreported), self.stage);
        }
        self.is_allowed
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.charge(self.unreported);
    }
}

/// Ten seconds from now.
impl Default for Budget {
    fn default() -> Self {
        Self::within(Duration::from_secs(10))
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Budget").field("spent", &self.spent()).finish_non_exhaustive()
    }
}

/// Marks the elementary steps that searches are made of, such as reading one light. A test counts them to find a loop
/// that forgets its budget.
#[inline(always)]
pub(crate) fn count_steps(_steps: usize) {
    #[cfg(test)]
    tests::STEPS.set(tests::STEPS.get() + _steps as u64);
}

#[cfg(test)]
mod tests;
