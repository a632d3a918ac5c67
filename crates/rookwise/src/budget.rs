//! The caller's say over a long search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard clock, except on wasm32, where that one panics.
use web_time::Instant;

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
    clock: Arc<dyn Fn() -> f64 + Send + Sync>,
    /// The readings of the clock at which this budget begins and ends.
    span: (f64, f64),
    stop: Option<Arc<AtomicBool>>,
    abandon: Option<Arc<AtomicBool>>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    searches_on: bool,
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
            clock: Arc::new(clock),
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

    /// How much work a search may do that has this `usual` amount.
    pub(crate) fn work(&self, usual: u64) -> u64 {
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

    /// The share of this budget that is spent.
    pub(crate) fn spent(&self) -> f64 {
        let ((begin, end), now) = (self.span, (self.clock)());
        let stopped = self.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        if stopped || self.is_abandoned() || now >= end { 1.0 } else { (now - begin) / (end - begin) }
    }

    /// Whether the time has passed, or the work was told to stop.
    pub fn is_over(&self) -> bool {
        self.spent() >= 1.0
    }

    /// A budget of `share` of what is left of this one.
    pub(crate) fn portion(&self, share: f64) -> Self {
        let now = (self.clock)().min(self.span.1);
        Self { span: (now, now + (self.span.1 - now) * share), ..self.clone() }
    }

    pub(crate) fn report(&self, stage: &'static str, share: f64) {
        if let Some(listener) = &self.listener {
            listener(Progress { stage, share: share.min(1.0) });
        }
    }

    /// Whether a stage that ends only with the budget may go on. Reports it as well.
    pub(crate) fn allows(&self, stage: &'static str) -> bool {
        let spent = self.spent();
        self.report(stage, spent);
        spent < 1.0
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
