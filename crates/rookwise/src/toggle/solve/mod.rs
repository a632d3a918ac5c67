//! Solving a circuit. Its wiring decides the route to a first plan: a closed form, chasing or elimination. The
//! searches for the fewest presses are chosen in [`agenda`]. Where residues cannot describe a plan, [`positions`] are
//! searched instead. Many starts of one wiring go to the [`prepared`] solver.

mod agenda;
pub mod analysis;
pub mod closest;
mod distances;
mod few_presses;
mod lines;
pub mod listing;
mod lower_bound;
mod plus;
mod positions;
pub mod prepared;
mod rook;
mod spare_buttons;
mod sparse;
mod system;

use self::agenda::Found;
use self::positions::Aim;
use self::system::Idle;
use super::circuit::wiring::Wiring;
use super::circuit::{Circuit, Lights};
use super::plan::Presses;
use super::{Goal, Proof, Toggle, Weights};
use crate::algebra::lightest::{Board, Lightest};
use crate::algebra::linear::{Solved, Wanted};
use crate::algebra::{Digits, Matrix, PENALTY};
use crate::budget::Budget;
use crate::error::Result;
use crate::puzzle::{Outcome, Solution, Solvers};

/// A wiring with more links than this for each button gains nothing from chasing.
const SPARSE_LINKS: usize = 24;

/// Quiet patterns are always built up to the first total size, and up to the second while there is time.
const FEW_PATTERN_BYTES: usize = 1 << 16;
const MOST_PATTERN_BYTES: usize = 1 << 29;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Rook,
    Lines,
    Plus,
    Chase,
    Eliminate,
}

impl Circuit {
    pub(in crate::toggle) fn route(&self) -> Route {
        let is_full = self.free_cells().next().is_none() && self.disabled.is_empty();
        match &self.wiring {
            Wiring::Rook if is_full => Route::Rook,
            Wiring::Lines => Route::Lines,
            Wiring::Pattern(pattern) if is_full && pattern.is_plus() && self.modulus().is_two() => {
                Route::Plus
            }
            Wiring::Listed(_) if self.links() > SPARSE_LINKS * self.buttons() => Route::Eliminate,
            _ => Route::Chase,
        }
    }

    /// The rook rule's own searches count every press forwards, so with other costs its board is chased like any other.
    fn search_route(&self) -> Route {
        match self.route() {
            Route::Rook if !self.costs().is_plain() => Route::Chase,
            route => route,
        }
    }

    /// The coset of all solutions, with at least the `wanted` quiet patterns built as generators.
    fn solutions(&self, route: Route, idle: Idle, wanted: Wanted<'_>) -> Result<Solved> {
        match route {
            Route::Plus => Ok(self.plus(wanted)),
            Route::Rook | Route::Lines | Route::Chase => self.chase(idle, wanted),
            Route::Eliminate => self.eliminate(wanted),
        }
    }

    fn plus(&self, wanted: Wanted<'_>) -> Solved {
        let mut solved = plus::solve(&self.needs(0), wanted);
        // Flipping every light is always possible (Sutner's theorem), and turns all off into all on. So for the
        // goal of equal lights, those presses are one more generator.
        if let (Goal::Equal, Solved::Coset(coset)) = (&self.goal, &mut solved) {
            let all = Matrix::new(self.size(), Digits::filled(self.modulus(), self.cells(), 1));
            if let Solved::Coset(flip) = plus::solve(&all, Wanted::NONE) {
                coset.generators.push(flip.member);
                coset.orders.push(2);
            }
        }
        solved
    }

    /// A first plan, with no search for a shorter one, or weights that prove the puzzle impossible.
    fn first_plan(&self, route: Route) -> Result<Result<Lightest, Digits>> {
        let costs = &self.costs();
        Ok(match route {
            Route::Rook => rook::Families::new(self).map(|mut families| match families.next_solution() {
                (presses, true) if families.waiting() == 0 && costs.is_plain() => {
                    Lightest::only(presses.digits, costs)
                }
                (presses, _) => Lightest::new(presses.digits, costs, self.lower_bound()),
            }),
            Route::Lines => self.fewest_lines().map(|presses| Lightest::only(presses, costs)),
            _ => {
                let (thinned, keeps_optimum) = self.without_spare_buttons();
                match thinned.solutions(route, Idle::Ignored, Wanted::NONE)? {
                    Solved::Refuted(weights) => Err(weights),
                    Solved::Coset(coset) if keeps_optimum && coset.orders.is_empty() => {
                        Ok(Lightest::only(coset.member, costs))
                    }
                    Solved::Coset(coset) => Ok(Lightest::new(coset.member, costs, self.lower_bound())),
                }
            }
        })
    }

    /// The solutions without spare buttons. The flag is false if buttons were left out that a shortest plan may need.
    fn coset_to_search(&self, route: Route, budget: &Budget) -> Result<(Solved, bool)> {
        let ((thinned, keeps_optimum), listing) = (self.without_spare_buttons(), budget.portion(0.3));
        let pattern_work = self.links() as u64 / if self.route() == Route::Plus { 64 } else { 2 };
        let generator = |count: usize| {
            let has_time = listing.allows(pattern_work, "finding quiet patterns");
            self.pattern_bytes(count) < if has_time { MOST_PATTERN_BYTES } else { FEW_PATTERN_BYTES }
        };
        let wanted = Wanted { generator: &generator, answer: &|| !budget.is_abandoned() };
        Ok((thinned.solutions(route, Idle::Ignored, wanted)?, keeps_optimum))
    }

    fn pattern_bytes(&self, patterns: usize) -> usize {
        patterns * (self.buttons() / if self.modulus().is_two() { 8 } else { 1 })
    }

    fn board(&self) -> Option<Board> {
        let Wiring::Pattern(pattern) = &self.wiring else { return None };
        Some(Board { width: self.size().columns, wraps: pattern.wrap })
    }
}

impl Toggle {
    /// As [`Solvers::best_prepared`], for a caller that only counts the presses.
    pub(super) fn best_in_any_order(&self, budget: &Budget) -> Result<Outcome<Self>> {
        match self.circuit.needs_positions() {
            true => self.search_positions(Aim::FewestPresses, budget),
            false => self.best_prepared(budget),
        }
    }

    /// The outcome of this puzzle, given what was found for its uniform circuit (see [`Circuit::uniform`]).
    fn outcome(&self, found: Found) -> Outcome<Self> {
        match found {
            Found::Plan(best) => {
                Outcome::Solved(Solution::new(Presses::of_residues(&self.circuit, best.member), best.bound))
            }
            Found::Refuted(weights) => {
                let weights = Weights { digits: self.circuit.stepped(weights), has_own_modulus: false };
                Outcome::Impossible(Proof::Weights(weights))
            }
            Found::Exhausted => Outcome::Impossible(Proof::Search),
            Found::AtLeast(lower_bound) => Outcome::Unknown { lower_bound },
        }
    }
}

impl Solvers for Toggle {
    fn classic(&self) -> Result<Outcome<Self>> {
        if self.circuit.needs_positions() {
            return Ok(Outcome::Unknown { lower_bound: 0 });
        }
        let circuit = self.circuit.uniform();
        Ok(self.outcome(match circuit.first_plan(circuit.route())? {
            Err(weights) => Found::Refuted(weights),
            Ok(plan) if plan.weight < PENALTY => Found::Plan(plan),
            Ok(_) => Found::AtLeast(0),
        }))
    }

    fn best(&self, budget: &Budget) -> Result<Outcome<Self>> {
        if self.circuit.needs_positions() {
            return self.search_positions(Aim::FewestRuns, budget);
        }
        let circuit = self.circuit.uniform();
        circuit.fewest(circuit.search_route(), budget).map(|found| self.outcome(found))
    }

    fn best_prepared(&self, budget: &Budget) -> Result<Outcome<Self>> {
        self.looked_up().map_or_else(|| self.best(budget), |solution| Ok(Outcome::Solved(solution)))
    }

    fn unprepared(&self) -> Self {
        self.with_circuit(self.circuit.clone())
    }

    fn check_size(&self) -> Result<()> {
        self.circuit.check_size()
    }

    fn best_from(&self, lights: &Lights, budget: &Budget) -> Result<Option<Solution<Self>>> {
        // Presses that are used up change the limits, and steps change the start of the walk.
        let outcome = if lights.walker.is_none() && lights.used.iter().all(|&used| used == 0) {
            self.starting_at(self.circuit.shown(lights)).best_prepared(budget)
        } else {
            self.with_circuit(self.circuit.resumed(lights)).best(budget)
        };
        Ok(outcome?.decided()?.into_solution())
    }
}

#[cfg(test)]
mod tests;
