//! Shrinks a failing input whose format is not known.
//!
//! The search is delta debugging (Zeller and Hildebrandt, 2002): cut the input into 2, 4, 8… parts, and keep each
//! change to one part after which the input still fails. A plain deletion breaks most contest formats, so `layout` first
//! finds the numbers that count other things, and each deletion lowers its count. A wrong guess about the layout costs
//! only one run of the validator.

mod deletions;
mod layout;
mod merges;
mod numbers;
#[cfg(test)]
mod tests;
mod text;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use rookwise::Budget;

use self::layout::Layout;
use self::text::Text;

/// Makes one candidate. A large input has very many, so each is made only when its turn comes.
type Edit<'a> = Box<dyn Fn() -> Text + 'a>;

/// Calls `fails` with ever simpler inputs. The result is the last input for which `fails` held. Returns whether the
/// search ended within the budget.
///
/// `is_validated` says that `fails` rejects invalid inputs. Otherwise the edits that are likely to break a format are
/// left out.
pub fn shrink(input: &str, is_validated: bool, budget: &Budget, mut fails: impl FnMut(&str) -> bool) -> bool {
    let (hasher, mut tried) = (RandomState::new(), HashSet::new());
    let mut best = Text::new(input);
    let (mut parts, mut next, mut has_shrunk) = (1, 0, false);
    // Lower numbers can make every item necessary, as in an overflow. So they wait until nothing more can be deleted.
    let mut lowers_numbers = false;
    loop {
        let (layout, rank) = (Layout::of(&best), best.rank());
        let mut simpler = None;
        let mut edits = deletions::counted(&best, &layout, parts, is_validated);
        edits.extend(merges::all(&best, &layout, parts, is_validated));
        edits.extend(deletions::uncounted(&best, &layout, parts, is_validated));
        if lowers_numbers {
            edits.extend(numbers::lowered(&best, &layout, parts, is_validated));
        }
        for (place, edit) in edits.into_iter().enumerate().skip(next) {
            if budget.is_over() {
                return false;
            }
            let candidate = edit();
            let own @ (words, _, text) = &candidate.rank();
            if *words > 0 && *own < rank && tried.insert(hasher.hash_one(text)) && fails(text) {
                simpler = Some((place, candidate));
                break;
            }
        }
        match simpler {
            // The edits before this place have just failed, on almost the same input.
            Some((place, candidate)) => (best, next, has_shrunk) = (candidate, place, true),
            None if parts < best.most_parts() => (parts, next) = (2 * parts, 0),
            None if has_shrunk => (parts, next, has_shrunk) = (1, 0, false),
            None if !lowers_numbers => (parts, next, lowers_numbers) = (1, 0, true),
            None => return true,
        }
    }
}

/// Cuts `0..length` into about `parts` ranges, the last first. Gives none if half as many parts were single items.
fn cut(length: usize, parts: usize) -> impl Iterator<Item = Range<usize>> {
    let parts = if parts / 2 < length { parts.min(length) } else { 0 };
    (0..parts).rev().map(move |part| part * length / parts..(part + 1) * length / parts)
}
