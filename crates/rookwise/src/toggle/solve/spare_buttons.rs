//! Wirings with far more buttons than lights.
//!
//! Elimination stores a number for each pair of buttons, and nearly all of these buttons are redundant.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::algebra::howell::{Pivot, echelon};
use crate::toggle::circuit::Circuit;

/// How many buttons are kept beyond those that are needed to reach every board.
const MOST_SPARE: usize = 600;
const MOST_LIGHTS: usize = 400;

impl Circuit {
    /// A circuit with redundant buttons disabled, which solves the same boards. The flag is true if only duplicates
    /// were disabled, so that the fewest presses are unchanged too.
    pub(super) fn without_spare_buttons(&self) -> (Cow<'_, Self>, bool) {
        if self.cells() > MOST_LIGHTS
            || self.buttons() <= self.cells() + MOST_SPARE
            || !self.mechanics.limits.is_empty()
        {
            return (Cow::Borrowed(self), true);
        }
        let (mut thinned, mut keeps_optimum) = (self.clone(), true);
        let costs = self.costs();
        let (mut seen, mut pivots, mut spare) = (FxHashSet::default(), Vec::<Pivot>::new(), 0);
        for (button, mut effect) in self.enabled().zip(self.effect_rows()) {
            if !seen.insert((effect.clone(), costs.table(button))) {
                thinned.disabled.insert(button);
                continue;
            }
            for pivot in &pivots {
                pivot.reduce(&mut effect);
            }
            if effect.weight() > 0 {
                pivots = echelon(pivots.into_iter().map(|pivot| pivot.row).chain([effect]));
            } else if spare < MOST_SPARE || self.modulus().is_two() {
                // With two states a pair of buttons costs only one bit, so all distinct buttons are kept.
                spare += 1;
            } else {
                thinned.disabled.insert(button);
                keeps_optimum = false;
            }
        }
        (Cow::Owned(thinned), keeps_optimum)
    }
}
