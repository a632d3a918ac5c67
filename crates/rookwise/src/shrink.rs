//! Makes a failing input as small as it can be, for any contest.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::budget::Budget;
use crate::contest::{Contest, validate};
use crate::grid::{Cell, Size};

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
pub fn shrink<P: Contest>(mut puzzle: P, budget: &Budget, mut fails: impl FnMut(&P) -> bool) -> Shrunk<P> {
    // Ties in bulk go to the text that sorts first. Every step descends in this order, so shrinking ends.
    let rank = |puzzle: &P| (puzzle.bulk(), puzzle.to_string());
    let mut best = rank(&puzzle);
    let (hasher, mut tried) = (RandomState::new(), FxHashSet::default());
    let mut reductions = puzzle.reductions();
    let (mut next, mut since_success) = (0, 0);
    while since_success < reductions.len() {
        if !budget.allows("shrinking") {
            return Shrunk { puzzle, finished: false };
        }
        let simpler = puzzle.reduced(reductions[next]).map(|candidate| (rank(&candidate), candidate)).filter(
            |(rank, candidate)| {
                *rank < best
                    && tried.insert(hasher.hash_one(&rank.1))
                    && validate::<P>(rank.1.as_bytes()).is_ok()
                    && fails(candidate)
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

/// Pieces of `0..length` to cut out, in levels: halves, then quarters, and so on down to single items.
/// A fine level of a long range keeps only the pieces at its ends, since each costs a run.
pub(crate) fn cuts(length: usize) -> impl Iterator<Item = (u32, Range<usize>)> {
    const AT_EACH_END: usize = 16;
    let widths =
        std::iter::successors(Some(length / 2), |width| Some(width / 2)).take_while(|&width| width > 0);
    (0..).zip(widths).flat_map(move |(level, width)| {
        let pieces = length.div_ceil(width);
        let kept =
            (0..pieces).rev().filter(move |piece| *piece < AT_EACH_END || pieces - piece <= AT_EACH_END);
        kept.map(move |piece| (level, piece * width..length.min((piece + 1) * width)))
    })
}

/// Rows and columns to take out of a grid, each from a start up to an end.
#[derive(Clone, Copy)]
pub struct Cut {
    rows: (usize, usize),
    columns: (usize, usize),
}

impl Cut {
    /// The rows and the columns that are left.
    pub fn kept(self, size: Size) -> (Vec<usize>, Vec<usize>) {
        let kept = |(start, end), length| (0..start).chain(end..length).collect();
        (kept(self.rows, size.rows), kept(self.columns, size.columns))
    }
}

/// The ways to cut a grid down, the boldest first.
pub(crate) fn line_cuts(size: Size) -> Vec<Cut> {
    const NONE: (usize, usize) = (0, 0);
    let rows = cuts(size.rows).map(|(level, cut)| (level, Cut { rows: (cut.start, cut.end), columns: NONE }));
    let columns =
        cuts(size.columns).map(|(level, cut)| (level, Cut { rows: NONE, columns: (cut.start, cut.end) }));
    let mut levels: Vec<(u32, Cut)> = rows.chain(columns).collect();
    levels.sort_by_key(|(level, _)| *level);
    let mut all: Vec<Cut> = levels.into_iter().map(|(_, cut)| cut).collect();
    // A mistake that shows only on square grids survives losing a row and a column together.
    if size.rows > 1 && size.columns > 1 && size.cells() <= 64 {
        let cells = (0..size.cells()).map(|index| size.cell(index));
        all.extend(
            cells.map(|Cell { row, column }| Cut { rows: (row, row + 1), columns: (column, column + 1) }),
        );
    }
    all
}
