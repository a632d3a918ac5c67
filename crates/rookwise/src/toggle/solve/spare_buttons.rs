//! Wirings with far more buttons than lights.
//!
//! Elimination keeps a number for each pair of buttons, and nearly all of those buttons add nothing.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::algebra::howell::{Pivot, echelon};
use crate::toggle::circuit::Circuit;

/// How many buttons are kept beyond those that are needed to reach every board.
const MOST_SPARE: usize = 600;
const MOST_LIGHTS: usize = 400;

impl Circuit {
    /// A circuit that solves the same boards, and whether it also solves each in as few presses.
    pub(super) fn without_spare_buttons(&self) -> (Cow<'_, Self>, bool) {
        if self.cells() > MOST_LIGHTS || self.buttons() <= self.cells() + MOST_SPARE {
            return (Cow::Borrowed(self), true);
        }
        let (mut thinned, mut is_whole) = (self.clone(), true);
        let (mut seen, mut pivots, mut spare) = (FxHashSet::default(), Vec::<Pivot>::new(), 0);
        for button in self.enabled() {
            let mut effect = self.effect(button).cleared_at(self.free_cells());
            if !seen.insert(effect.iter().collect::<Vec<u8>>()) {
                thinned.disabled.insert(button);
                continue;
            }
            for pivot in &pivots {
                pivot.reduce(&mut effect);
            }
            if effect.weight() > 0 {
                pivots = echelon(pivots.into_iter().map(|pivot| pivot.row).chain([effect]));
            } else if spare < MOST_SPARE || self.modulus().is_two() {
                // At a bit for each pair, two states can afford them all.
                spare += 1;
            } else {
                thinned.disabled.insert(button);
                is_whole = false;
            }
        }
        (Cow::Owned(thinned), is_whole)
    }
}
