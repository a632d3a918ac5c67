//! Makes a failing input as small as it can be, for any contest.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};

use rustc_hash::FxHashSet;

use crate::budget::{Budget, SLOW_STEP};
use crate::contest::sealed::Reducible;
use crate::contest::{Contest, validate};

/// The simplest input that shrinking found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk<P> {
    /// The input. It was the last one for which the test held, or the one that was given.
    pub puzzle: P,
    /// Whether every simpler neighbour was tried before the budget ended.
    pub finished: bool,
}

/// Looks for a simplest puzzle that the contest allows and on which `fails` still holds.
///
/// ```
/// use rookwise::{Budget, paint::Paint};
///
/// let picture: Paint = "AABA\nCCCC\nAABA".parse()?;
/// let has_three_colors = |picture: &Paint| {
///     let text = picture.to_string();
///     ('A'..='Z').filter(|&color| text.contains(color)).count() >= 3
/// };
/// let shrunk = rookwise::shrink(picture, &Budget::default(), has_three_colors);
/// assert_eq!(shrunk.puzzle.to_string(), "1 3\nABC\n");
/// # Ok::<(), rookwise::Error>(())
/// ```
pub fn shrink<P: Contest>(puzzle: P, budget: &Budget, mut fails: impl FnMut(&P) -> bool) -> Shrunk<P> {
    let fails = |puzzle: &P, text: &str| validate::<P>(text.as_bytes()).is_ok() && fails(puzzle);
    descend(puzzle, budget, fails)
}

/// Applies reductions for as long as `fails` holds for the result and its text.
pub(super) fn descend<P: Reducible + Display>(
    mut puzzle: P,
    budget: &Budget,
    mut fails: impl FnMut(&P, &str) -> bool,
) -> Shrunk<P> {
    // Ties in bulk go to the text that sorts first. Every step descends in this order, so shrinking ends.
    let rank = |puzzle: &P| (puzzle.bulk(), puzzle.to_string());
    let mut best = rank(&puzzle);
    let (hasher, mut tried) = (RandomState::new(), FxHashSet::default());
    let mut reductions = puzzle.reductions();
    let (mut next, mut since_success) = (0, 0);
    while since_success < reductions.len() {
        if !budget.allows(SLOW_STEP, "shrinking") {
            return Shrunk { puzzle, finished: false };
        }
        let simpler = puzzle.reduced(reductions[next]).map(|candidate| (rank(&candidate), candidate)).filter(
            |(rank, candidate)| {
                *rank < best && tried.insert(hasher.hash_one(&rank.1)) && fails(candidate, &rank.1)
            },
        );
        // After a success the same place in the new list is tried: the bolder ones have just failed.
        if let Some((rank, candidate)) = simpler {
            (best, puzzle, since_success) = (rank, candidate, 0);
            reductions = puzzle.reductions();
        } else {
            (next, since_success) = (next + 1, since_success + 1);
        }
        if next >= reductions.len() {
            next = 0;
        }
    }
    Shrunk { puzzle, finished: true }
}
