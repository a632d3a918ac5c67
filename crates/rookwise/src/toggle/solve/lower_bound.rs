//! Lower bounds that need no algebra.

use crate::toggle::Goal;
use crate::toggle::circuit::Circuit;
use crate::toggle::circuit::wiring::Wiring;

/// With more links than this, `independent_lights` costs more than it is worth.
const MOST_LINKS: usize = 1 << 24;

impl Circuit {
    /// A lower bound on the presses of any solution.
    pub(super) fn lower_bound(&self) -> u64 {
        // A backward press gives a light many forward turns at once.
        if self.has_backward_presses() {
            return self.independent_lights();
        }
        let most_turns = match &self.wiring {
            Wiring::Rook | Wiring::Blocked(_) => self.longest_cross(),
            Wiring::Lines => self.size().rows.max(self.size().columns),
            Wiring::Pattern(pattern) => pattern.offsets.iter().map(|offset| usize::from(offset.2)).sum(),
            Wiring::Listed(buttons) => {
                let turns =
                    buttons.iter().map(|links| links.iter().map(|(_, turns)| usize::from(turns)).sum());
                turns.max().unwrap_or(0)
            }
        };
        // Each light must get at least the turns that it needs, and one press gives at most `most_turns` in total.
        let needed = self.common_states().map(|common| self.needs(common).digits.weight()).min().unwrap_or(0);
        needed.div_ceil(most_turns.max(1) as u64).max(self.independent_lights())
    }

    /// Lights that must change and share no button need a press each. Counts a greedy set of such lights.
    fn independent_lights(&self) -> u64 {
        if self.goal == Goal::Equal || self.lines() > 0 || self.links() > MOST_LINKS {
            return 0;
        }
        let needs = self.needs(0).digits;
        let mut links = Vec::new();
        for button in 0..self.buttons() {
            self.reach(button, |light, _| {
                links.extend((needs.get(light) != 0).then_some((light as u32, button as u32)))
            });
        }
        links.sort_unstable();
        let mut is_taken = vec![false; self.buttons()];
        let independent = links.chunk_by(|a, b| a.0 == b.0).filter(|links| {
            let is_independent = links.iter().all(|&(_, button)| !is_taken[button as usize]);
            links.iter().for_each(|&(_, button)| is_taken[button as usize] |= is_independent);
            is_independent
        });
        independent.count() as u64
    }
}
