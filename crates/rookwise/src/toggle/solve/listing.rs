//! Counts and lists the solutions of a puzzle, in lexicographic order of the presses of each button.
//!
//! All solutions form a coset, whose size the algebra gives. The shortest ones are counted by visiting the coset if
//! it is small, and otherwise as the cheapest paths of the trellis.

use super::analysis::Factored;
use super::sparse::Twins;
use super::system::Idle;
use crate::algebra::Digits;
use crate::algebra::howell::{self, Pivot};
use crate::algebra::linear::{Solved, Wanted};
use crate::budget::Budget;
use crate::error::{Error, Field, Result};
use crate::limits::LISTED_PRESSES;
use crate::puzzle::{Outcome, Solution, Solvers};
use crate::toggle::Toggle;
use crate::toggle::circuit::Circuit;
use crate::toggle::plan::Presses;

/// A coset of at most so many solutions times buttons is visited, which is faster than building a trellis.
const SMALL_COSET: u64 = 1 << 25;
/// So many solutions are listed even after the deadline.
const FEW_SOLUTIONS: usize = 100;
/// The most bytes that the quiet patterns may take.
const MOST_PATTERN_BYTES: usize = 1 << 28;

/// Which solutions to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Which {
    /// Those with the fewest presses.
    #[default]
    Shortest,
    /// Every solution. Presses of one button that add up to a full round count as none.
    All,
}

/// How many solutions there are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Total {
    /// This many, which is proved.
    Exactly(u64),
    /// At least 2^64. The number of all solutions is known by its factors, and that of the shortest is not.
    TooLarge(Option<Factored>),
    /// The budget or the memory ended first. The listed solutions may then not be the first ones.
    AtLeast(u64),
}

/// The number of solutions, and the first of them.
pub type Listing = (Total, Vec<Solution<Toggle>>);

impl Toggle {
    pub(crate) fn listing(&self, which: Which, limit: usize, budget: &Budget) -> Result<Listing> {
        self.refuse_mechanics("counting solutions", &[])?;
        if which == Which::All {
            self.refuse_mechanics("counting all solutions", &[Field::Limit])?;
        }
        if limit.saturating_mul(self.circuit.buttons()) > LISTED_PRESSES {
            let most = LISTED_PRESSES / self.circuit.buttons();
            return Err(Error::TooLarge(format!("at most {most} solutions of this puzzle can be listed")));
        }
        let Outcome::Solved(best) = self.best(&budget.portion(0.5))?.decided()? else {
            return Ok((Total::Exactly(0), Vec::new()));
        };
        let (circuit, bound) = (self.circuit.uniform(), best.lower_bound());
        let (total, plans) = match which {
            Which::All => circuit.all_solutions(limit, budget)?,
            Which::Shortest if best.is_optimal() => circuit.shortest_solutions(bound, limit, budget)?,
            Which::Shortest => (Total::AtLeast(0), Vec::new()),
        };
        Ok(match total {
            Total::AtLeast(0) => (Total::AtLeast(1), std::iter::once(best).take(limit).collect()),
            total => (
                total,
                plans
                    .into_iter()
                    .map(|plan| Solution::new(Presses::of_residues(&circuit, plan), bound))
                    .collect(),
            ),
        })
    }
}

/// One solution, and the quiet patterns in echelon form.
type Basis = (Digits, Vec<Pivot>);

impl Circuit {
    /// The number of solutions of a solvable puzzle. If `is_listed` and the budget allows, also one solution and a
    /// basis of the quiet patterns.
    fn basis(&self, is_listed: bool, budget: &Budget) -> Result<(Factored, Option<Basis>)> {
        let goes_on =
            |count: usize| self.pattern_bytes(count) < super::FEW_PATTERN_BYTES || !budget.is_over();
        let generator =
            |count: usize| is_listed && self.pattern_bytes(count) < MOST_PATTERN_BYTES && goes_on(count);
        let wanted = Wanted { generator: &generator, answer: &|| !budget.is_abandoned() };
        let Solved::Coset(coset) = self.solutions(self.route(), Idle::Counted, wanted)? else {
            unreachable!("the puzzle has been solved")
        };
        let (total, count) = (Factored::product(&coset.orders), coset.orders.len());
        if !coset.is_complete() {
            return Ok((total, None));
        }
        let (basis, is_complete) = howell::echelon_while(coset.generators, || goes_on(count));
        Ok((total, is_complete.then_some((coset.member, basis))))
    }

    pub(in crate::toggle) fn all_solutions(
        &self,
        limit: usize,
        budget: &Budget,
    ) -> Result<(Total, Vec<Digits>)> {
        let ((total, coset), mut plans) = (self.basis(limit > 0, budget)?, Vec::new());
        if limit > 0 {
            let cause =
                format!("there are {total} solutions, which could not be put in order within the limits");
            let (member, basis) = coset.ok_or(Error::TooLarge(cause))?;
            let mut meter = budget.meter("listing the solutions");
            howell::visit_all(member, &basis, |plan| {
                plans.push(plan.clone());
                plans.len() < limit && (meter.allows(4 * plan.pass_work()) || plans.len() < FEW_SOLUTIONS)
            });
        }
        Ok((total.value.map_or(Total::TooLarge(Some(total)), Total::Exactly), plans))
    }

    fn shortest_solutions(&self, fewest: u64, limit: usize, budget: &Budget) -> Result<(Total, Vec<Digits>)> {
        // A wiring with very many buttons is too large for the algebra, and may still suit the trellis.
        let all = self.basis(false, budget).ok().and_then(|(total, _)| total.value);
        let is_small = all.is_some_and(|all| all.saturating_mul(self.buttons() as u64) <= SMALL_COSET);
        if !is_small && let Some(found) = self.shortest_paths(fewest, limit, &budget.portion(0.7)) {
            return Ok(found);
        }
        let Ok((_, Some((member, basis)))) = self.basis(true, budget) else {
            return Ok((Total::AtLeast(0), Vec::new()));
        };
        let (mut count, mut plans, mut meter) = (0, Vec::new(), budget.meter("counting the solutions"));
        let costs = self.costs();
        let is_complete = howell::visit_all(member, &basis, |plan| {
            if costs.weight(plan) == fewest {
                count += 1;
                plans.extend((plans.len() < limit).then(|| plan.clone()));
            }
            meter.allows(2 * plan.pass_work()) || is_small
        });
        Ok((if is_complete { Total::Exactly(count) } else { Total::AtLeast(count) }, plans))
    }

    fn shortest_paths(&self, fewest: u64, limit: usize, budget: &Budget) -> Option<(Total, Vec<Digits>)> {
        let mut trellis = self.trellis(Twins::Kept)?;
        let paths = trellis.paths(fewest, budget)?;
        let may_list = |&listed: &usize| {
            budget.allows(20 * self.buttons() as u64, "listing the solutions") || listed < FEW_SOLUTIONS
        };
        let listed = (0..limit).take_while(may_list).zip(paths.iter());
        let plans = listed.map(|(_, values)| trellis.presses(&values)).collect();
        Some((paths.count().map_or(Total::TooLarge(None), Total::Exactly), plans))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::grid::Size;
    use crate::toggle::{Goal, Rule, Setup};

    #[test]
    fn the_trellis_and_the_visit_list_the_same_solutions() {
        let budget = Budget::within(Duration::MAX);
        for (rule, side, modulus) in
            [(Rule::King, 5, 2), (Rule::Plus, 4, 6), (Rule::Rook, 3, 4), (Rule::X, 3, 2)]
        {
            for (seed, goal) in (0..12).zip([Goal::State(0), Goal::Equal].into_iter().cycle()) {
                let setup = Setup::new(rule.clone()).with_modulus(modulus).with_goal(goal);
                let level = Toggle::blank(Size::new(side, side), &setup).unwrap().random_level(seed);
                let fewest = level.best(&budget).unwrap().solution().unwrap().count();
                let visited = level.circuit.shortest_solutions(fewest, 30, &budget).unwrap();
                assert_eq!(level.circuit.shortest_paths(fewest, 30, &budget), Some(visited), "{level}");
            }
        }
    }
}
