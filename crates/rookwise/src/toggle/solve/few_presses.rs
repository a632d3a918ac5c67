//! Boards that are a few presses from solved, by iterative deepening (Korf, 1985).
//!
//! For any wrong light, one of the buttons that turn it must be pressed, so the search branches only on those. A
//! press fixes a limited number of lights and a wrong press breaks others, so nearly every branch is pruned at
//! once.

use crate::algebra::{Costs, Digits};
use crate::budget::{Budget, Meter};
use crate::toggle::circuit::Circuit;
use crate::toggle::circuit::wiring::Wiring;

const MOST_PRESSES: usize = 12;
/// The search's work limit, counted in changes to single lights: per light of the board, and in total.
const WORK_PER_LIGHT: usize = 4000;
const MOST_WORK: usize = 1 << 26;
/// Linear algebra is faster on a board with more cells than this.
const MOST_CELLS: usize = 1 << 22;

struct Search<'a> {
    circuit: &'a Circuit,
    /// The most lights that one press changes.
    reach: usize,
    /// For each light, the buttons that turn it. Empty for the rook rules, where they are its cross.
    buttons_of: Vec<Vec<usize>>,
    needs: Vec<u8>,
    wrong: usize,
    /// Every light that is wrong, and some that have been fixed since, in the order in which they became wrong.
    maybe_wrong: Vec<usize>,
    costs: Costs,
    /// The residue of each button so far.
    presses: Digits,
    work_left: usize,
    meter: Meter<'a>,
}

/// The work limit for a circuit.
pub fn most_work(circuit: &Circuit) -> usize {
    WORK_PER_LIGHT.saturating_mul(circuit.cells()).min(MOST_WORK)
}

impl Circuit {
    /// The fewest presses, if they are few and the search finds them within its work limit. With at most b buttons
    /// for a light, a search to depth p visits O(b^p) nodes.
    pub(super) fn few_presses(&self, budget: &Budget) -> Option<Digits> {
        let (modulus, cells) = (self.modulus(), self.cells());
        if cells > MOST_CELLS || self.links() > MOST_WORK {
            return None;
        }
        let reach = match &self.wiring {
            Wiring::Rook | Wiring::Blocked(_) => self.longest_cross(),
            Wiring::Pattern(pattern) => pattern.offsets.len(),
            Wiring::Listed(buttons) => buttons.iter().map(|links| links.iter().count()).max()?,
            Wiring::Lines => return None,
        };
        let (plain, mut counts) = (self.needs(0).digits, [0; 256]);
        for light in (0..cells).filter(|&light| !self.is_free(light)) {
            counts[usize::from(plain.get(light))] += 1;
        }
        let wrong_under =
            |common: u8| counts.iter().sum::<usize>() - counts[usize::from(modulus.negate(common))];
        let mut search = None;
        for depth in 0..=MOST_PRESSES {
            for common in self.common_states().filter(|&common| wrong_under(common) <= depth * reach) {
                let search = search.get_or_insert_with(|| Search::new(self, reach, budget));
                search.spend(cells)?;
                search.needs = self.needs(common).digits.iter().collect();
                search.maybe_wrong = (0..cells).filter(|&light| search.needs[light] != 0).collect();
                search.wrong = search.maybe_wrong.len();
                if search.finishes_in(depth)? {
                    return Some(search.presses.clone());
                }
            }
        }
        None
    }
}

impl<'a> Search<'a> {
    fn new(circuit: &'a Circuit, reach: usize, budget: &'a Budget) -> Self {
        let mut buttons_of = Vec::new();
        if circuit.lines() == 0 {
            buttons_of.resize(circuit.cells(), Vec::new());
            for button in circuit.enabled() {
                circuit.reach(button, |light, _| buttons_of[light].push(button));
            }
        }
        let work_left = most_work(circuit);
        Self {
            circuit,
            reach,
            buttons_of,
            needs: Vec::new(),
            wrong: 0,
            maybe_wrong: Vec::new(),
            costs: circuit.costs(),
            presses: Digits::zeros(circuit.modulus(), circuit.buttons()),
            work_left,
            meter: budget.meter("trying a few presses"),
        }
    }

    /// Counts `work`, and returns `None` once the work limit or the budget is used up.
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work)?;
        self.meter.allows(4 * work as u64).then_some(())
    }

    /// Whether at most `depth` more presses can solve the board, or `None` if the search gives up.
    fn finishes_in(&mut self, depth: usize) -> Option<bool> {
        if self.wrong == 0 || self.wrong > depth * self.reach {
            return Some(self.wrong == 0);
        }
        let passed = self.maybe_wrong.iter().position(|&light| self.needs[light] != 0)?;
        let (light, known) = (self.maybe_wrong[passed], self.maybe_wrong.len());
        self.spend(passed)?;
        let on_lines = || self.circuit.cross(light).collect();
        for button in self.buttons_of.get(light).cloned().unwrap_or_else(on_lines) {
            let modulus = self.circuit.modulus();
            for turn in [1, modulus.negate(1)].into_iter().take(if modulus.is_two() { 1 } else { 2 }) {
                // A shortest plan is made of single presses that each cost 1 more.
                let cost = |added| self.costs.of(button, modulus.add(self.presses.get(button), added));
                if cost(turn) != cost(0) + 1 || self.circuit.disabled.contains(button) {
                    continue;
                }
                self.spend(2 * self.reach)?;
                self.press(button, turn);
                if self.finishes_in(depth - 1)? {
                    return Some(true);
                }
                self.press(button, modulus.negate(turn));
                self.maybe_wrong.truncate(known);
            }
        }
        Some(false)
    }

    fn press(&mut self, button: usize, times: u8) {
        self.presses.add_at(button, times);
        let (circuit, factor) = (self.circuit, self.circuit.modulus().negate(times));
        let mut turn = |light: usize, turns: u8| {
            if circuit.is_free(light) {
                return;
            }
            let before = self.needs[light];
            self.needs[light] = circuit.modulus().add_product(before, turns, factor);
            self.wrong = self.wrong + usize::from(self.needs[light] != 0) - usize::from(before != 0);
            self.maybe_wrong.extend((before == 0).then_some(light));
        };
        if circuit.lines() == 0 {
            circuit.reach(button, turn);
        } else {
            for light in circuit.cross(button) {
                turn(light, 1);
            }
        }
    }
}
