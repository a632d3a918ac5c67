//! The two ways to use more of the processor: vector instructions and threads.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Level, dispatch};

use crate::budget::Budget;

/// Runs `work` compiled for the best instructions of this processor. Only code that is inlined gains,
/// so mark the closure `#[inline(always)]`.
#[inline]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _simd => work())
}

thread_local! {
    static IS_ALONE: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` with all of its searches on the calling thread. No other thread is started or woken, so it is safe in
/// a process that has been forked.
pub fn on_one_thread<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ALONE.set(self.0);
        }
    }

    let _restore = Restore(IS_ALONE.replace(true));
    work()
}

/// Applies `work` to every item, on all threads if `in_parallel`.
pub fn for_each<T: Send>(items: &mut [T], in_parallel: bool, work: impl Fn(&mut T) + Send + Sync) {
    #[cfg(feature = "threads")]
    if in_parallel && !IS_ALONE.get() {
        use rayon::prelude::*;
        return items.par_iter_mut().for_each(work);
    }
    let _ = in_parallel;
    items.iter_mut().for_each(work);
}

fn thread_count() -> usize {
    #[cfg(feature = "threads")]
    if !IS_ALONE.get() {
        return rayon::current_num_threads();
    }
    1
}

/// The least result of an exhaustive search, and whether all of it was searched.
pub struct Sweep<T> {
    pub least: Option<T>,
    pub finished: bool,
}

/// Searches the chunks `0..chunks`, of `chunk_work` each, on all threads. A least value does not depend on who found it,
/// so a finished sweep gives the same result on any number of threads.
///
/// A sweep that plainly cannot finish stops early and leaves its time to a local search.
pub fn sweep<T: Ord + Send>(
    chunks: u64,
    chunk_work: u64,
    budget: &Budget,
    search: impl Fn(u64) -> Option<T> + Send + Sync,
) -> Sweep<T> {
    if chunks == 1 {
        budget.charge(chunk_work);
        return Sweep { least: search(0), finished: true };
    }
    let budget = budget.portion(1.0);
    let next = AtomicU64::new(0);
    let threads = if budget.allows_threads() { thread_count() } else { 1 };
    let mut workers: Vec<(Option<T>, u64)> = (0..threads).map(|_| (None, 0)).collect();
    for_each(&mut workers, threads > 1, |(least, searched)| {
        loop {
            let chunk = next.fetch_add(1, Ordering::Relaxed);
            let (done, spent) = (chunk as f64 / chunks as f64, budget.spent());
            let hopeless = spent > 0.2 && done < 0.7 * spent;
            if chunk >= chunks || spent >= 1.0 || hopeless {
                break;
            }
            budget.report("trying every solution", done);
            *least = least.take().into_iter().chain(search(chunk)).min();
            *searched += 1;
            budget.charge(chunk_work);
        }
    });
    let finished = workers.iter().map(|(_, searched)| searched).sum::<u64>() == chunks;
    Sweep { least: workers.into_iter().filter_map(|(least, _)| least).min(), finished }
}
