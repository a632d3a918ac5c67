//! What may have been entered wrongly, when a board from a game comes out impossible.

use super::circuit::Circuit;
use super::layout::Form;
use super::{Goal, Rule, Toggle};
use crate::budget::Budget;
use crate::error::Error;
use crate::limits::DIAGNOSED_CELLS;
use crate::puzzle::{Outcome, Solvers};

/// One setting of a board, with a new value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Another named rule.
    Rule(Rule),
    /// Whether the board wraps.
    Wrap(bool),
    /// Another state for all lights.
    Goal(u8),
}

impl Toggle {
    /// Each change of one setting under which this board can be solved. The list is empty for a puzzle that is not a
    /// board, and for a board of more than 1,024 cells.
    pub fn solvable_variants(&self) -> Vec<Change> {
        let (circuit, size) = (&self.circuit, self.size());
        let Form::Board { rule, wrap } = &self.layout.form else { return Vec::new() };
        if size.cells() > DIAGNOSED_CELLS {
            return Vec::new();
        }
        let rewired = |rule: &Rule, wrap| Circuit {
            wiring: rule.wiring(wrap, size, circuit.modulus()),
            ..circuit.clone()
        };
        // The player can see whether the buttons are cells or lines, so only rules with the same buttons are tried.
        let others =
            Rule::NAMED.iter().filter(|&other| other != rule && ![other, rule].contains(&&Rule::Lines));
        let rules = others.map(|other| (Change::Rule(other.clone()), rewired(other, *wrap)));
        let states =
            (0..self.modulus()).filter(|&state| matches!(circuit.goal, Goal::State(own) if own != state));
        let goals = states
            .map(|state| (Change::Goal(state), Circuit { goal: Goal::State(state), ..circuit.clone() }));
        let variants = rules.chain([(Change::Wrap(!wrap), rewired(rule, !wrap))]).chain(goals);
        let is_solvable = |variant| matches!(self.with_circuit(variant).classic(), Ok(Outcome::Solved(_)));
        variants.filter_map(|(change, variant)| is_solvable(variant).then_some(change)).collect()
    }

    /// Up to `most` of the solvable starts that are nearest to an impossible one. Each is a list of the lights that
    /// differ, with their new states. If the budget ends first, a nearer start may exist.
    ///
    /// # Errors
    ///
    /// Those of [`AnyPuzzle::solve_closest`](crate::spec::AnyPuzzle::solve_closest).
    pub fn nearest_starts(&self, most: usize, budget: &Budget) -> Result<Vec<Vec<(usize, u8)>>, Error> {
        self.check_closest()?;
        let nearest = self.nearest_errors(budget)?;
        let errors =
            nearest.ties.as_ref().map_or(vec![nearest.error], |ties| ties.iter().take(most).collect());
        Ok(errors.iter().map(|error| self.corrections(error)).collect())
    }
}
