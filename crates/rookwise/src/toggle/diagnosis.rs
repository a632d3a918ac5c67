//! What may have been entered wrongly, when a puzzle from a game comes out impossible.

use super::layout::Form;
use super::{Goal, Rule, Toggle, Wired};
use crate::algebra::Digits;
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

/// The parts of an impossible puzzle that may have been copied wrongly.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Suspects {
    /// Lights, each with another state for it. The likeliest come first.
    pub lights: Vec<(usize, u8)>,
    /// Whether the puzzle can be solved only once all of these lights are changed. Otherwise any one is enough.
    pub needs_all: bool,
    /// The buttons of a wiring for which one other amount would make it solvable.
    pub buttons: Vec<usize>,
}

/// At most so many nearest starts are ranked.
const MOST_STARTS: usize = 1000;
/// The work for a variant whose presses must be searched in their order.
const VARIANT_WORK: u64 = 1 << 26;

impl Toggle {
    /// Where to look for the mistake in an impossible puzzle. The lights in `unsure` are ranked first. Each suspect is
    /// proved to help, but more may exist if the budget ends first.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past the limit of the closest board.
    pub fn suspects(&self, unsure: &[usize], budget: &Budget) -> Result<Suspects, Error> {
        let is_wired = self.layout.form == Form::Wired;
        let searching = if is_wired { &budget.portion(0.5) } else { budget };
        let mut starts = match self.check_closest() {
            Ok(()) => self.nearest_starts(MOST_STARTS, searching)?,
            Err(_) => self.single_corrections(searching),
        };
        starts.sort_by_key(|start| {
            (start.iter().filter(|(light, _)| !unsure.contains(light)).count(), start.clone())
        });
        let needs_all = starts.first().is_some_and(|start| start.len() > 1);
        let mut lights = if needs_all { starts.swap_remove(0) } else { starts.concat() };
        lights.dedup_by_key(|(light, _)| *light);
        let buttons =
            self.buttons().filter(|&button| is_wired && self.may_be_miswired(button, budget)).collect();
        Ok(Suspects { lights, needs_all, buttons })
    }

    /// End stops and limits leave no algebra of the nearest start, so each other state of each light is tried.
    fn single_corrections(&self, budget: &Budget) -> Vec<Vec<(usize, u8)>> {
        let start = &self.circuit.start.digits;
        let correction = |light: usize| {
            let own = start.get(light);
            let mut states: Vec<u8> =
                (0..self.circuit.modulus_of(light)).filter(|&state| state != own).collect();
            states.sort_by_key(|state| state.abs_diff(own));
            let corrected = |state: u8| {
                let states =
                    start.iter().enumerate().map(|(other, own)| if other == light { state } else { own });
                self.starting_at(Digits::of(self.circuit.modulus(), states))
            };
            let mut states = states.into_iter().take_while(|_| !budget.is_over());
            states.find(|&state| corrected(state).is_solved_soon(budget)).map(|state| vec![(light, state)])
        };
        (0..self.circuit.cells()).filter_map(correction).collect()
    }

    /// Whether the puzzle can be solved if one amount of a button is off by one, or has the wrong sign.
    fn may_be_miswired(&self, button: usize, budget: &Budget) -> bool {
        let slips = self.matrix_row(button).into_iter().enumerate().flat_map(|(light, amount)| {
            [amount + 1, amount - 1, -amount]
                .into_iter()
                .filter(move |&other| other != amount)
                .map(move |other| (light, other))
        });
        slips.take_while(|_| !budget.is_over()).any(|(light, amount)| {
            Wired::copy_of(self)
                .with_amount(button, light, amount as i32)
                .build()
                .is_ok_and(|puzzle| puzzle.is_solved_soon(budget))
        })
    }

    /// One hard variant must leave time for the others.
    fn is_solved_soon(&self, budget: &Budget) -> bool {
        let outcome =
            if self.check_closest().is_ok() { self.classic() } else { self.best(&budget.portion(0.1)) };
        matches!(outcome, Ok(Outcome::Solved(_)))
    }

    /// Each change of one setting under which this board can be solved. The list is empty for a puzzle that is not a
    /// board, and for a board of more than 1,024 cells.
    pub fn solvable_variants(&self) -> Vec<Change> {
        let (circuit, size) = (&self.circuit, self.size());
        let Form::Board { rule, wrap } = &self.layout.form else { return Vec::new() };
        if size.cells() > DIAGNOSED_CELLS {
            return Vec::new();
        }
        // The player can see whether the buttons are cells or lines, so only rules with the same buttons are tried.
        let rules = Rule::on_cells(&circuit.holes).filter(|&other| other != rule && *rule != Rule::Lines);
        let states =
            (0..self.modulus()).filter(|&state| matches!(circuit.goal, Goal::State(own) if own != state));
        let changes =
            rules.cloned().map(Change::Rule).chain([Change::Wrap(!wrap)]).chain(states.map(Change::Goal));
        let is_solvable = |change: &Change| {
            let variant = self.with_setup(|setup| match change.clone() {
                Change::Rule(rule) => setup.with_rule(rule),
                Change::Wrap(wrap) => setup.with_wrap(wrap),
                Change::Goal(state) => setup.with_goal(Goal::State(state)),
            });
            variant.is_some_and(|variant| {
                variant.is_solved_soon(&Budget::by_clock(|| 0.0).counted(VARIANT_WORK, ""))
            })
        };
        changes.filter(is_solvable).collect()
    }

    /// Up to `most` of the solvable starts that are nearest to an impossible one. Each is a list of the lights that
    /// differ, with their new states. If the budget ends first, a nearer start may exist.
    ///
    /// # Errors
    ///
    /// The errors of [`AnyPuzzle::solve_closest`](crate::spec::AnyPuzzle::solve_closest).
    pub fn nearest_starts(&self, most: usize, budget: &Budget) -> Result<Vec<Vec<(usize, u8)>>, Error> {
        self.check_closest()?;
        let nearest = self.nearest_errors(budget)?;
        let errors =
            nearest.ties.as_ref().map_or(vec![nearest.error], |ties| ties.iter().take(most).collect());
        Ok(errors.iter().map(|error| self.corrections(error)).collect())
    }
}
