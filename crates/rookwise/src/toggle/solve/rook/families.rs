//! A *family* is the solutions with one final state and one total of presses, which are shifts of each other. The
//! families are searched one after another, since each takes the memory of a board.

use super::shifts::Shifts;
use super::{has_no_shifts, refutation, solution, totals};
use crate::algebra::lightest::Lightest;
use crate::algebra::{Digits, Matrix};
use crate::budget::Budget;
use crate::toggle::Goal;
use crate::toggle::circuit::Circuit;

pub struct Families<'a> {
    circuit: &'a Circuit,
    /// The final state and the total of each family that has not been opened, the next one last.
    waiting: Vec<(u8, u8)>,
    pub open: Option<Shifts>,
    /// The lightest solution of the closed families, with a bound for all of those.
    closed: Option<Lightest>,
}

impl<'a> Families<'a> {
    /// Fails with refuting weights if there is no solution.
    pub fn new(circuit: &'a Circuit) -> Result<Self, Digits> {
        let families = |common: u8| totals(&circuit.needs(common)).map(move |total| (common, total));
        let mut waiting: Vec<(u8, u8)> = circuit.common_states().flat_map(families).collect();
        if waiting.is_empty() {
            return Err(refutation(&circuit.needs(0), circuit.goal == Goal::Equal));
        }
        waiting.reverse();
        Ok(Self { circuit, waiting, open: None, closed: None })
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// A solution of the next family, and whether it is the lightest of that family.
    pub fn next_solution(&mut self) -> (Matrix, bool) {
        let (common, total) = self.waiting.pop().expect("a family is waiting");
        let presses = solution(&self.circuit.needs(common), total);
        let (size, modulus) = (presses.size, presses.modulus());
        if size.rows > 1 && size.columns > 1 {
            return (presses, has_no_shifts(size, modulus));
        }
        // On a board of one line, all buttons have the same effect.
        let mut gathered = Digits::zeros(modulus, size.cells());
        gathered.add_at(0, total);
        (Matrix::new(size, gathered), true)
    }

    /// Closes the open family, and gives the next one an equal share of what is left of the budget.
    pub fn open_next(&mut self, lower_bound: u64, budget: &Budget) {
        self.close();
        let share = budget.portion(1.0 / self.waiting() as f64);
        match self.next_solution() {
            (presses, true) => self.keep(Lightest::only(presses.digits, &self.circuit.costs())),
            (presses, false) => self.open = Some(Shifts::new(presses, lower_bound, share)),
        }
    }

    fn close(&mut self) {
        if let Some(shifts) = self.open.take() {
            self.keep(Lightest {
                weight: shifts.weight(),
                bound: shifts.bound(),
                member: shifts.into_member(),
            });
        }
    }

    fn keep(&mut self, found: Lightest) {
        let bound = self.closed.as_ref().map_or(found.bound, |best| best.bound.min(found.bound));
        let lightest = self.closed.take().into_iter().chain([found]).min_by_key(|best| best.weight);
        self.closed = lightest.map(|best| Lightest { bound, ..best });
    }

    pub fn weight(&self) -> u64 {
        self.closed
            .iter()
            .map(|best| best.weight)
            .chain(self.open.iter().map(Shifts::weight))
            .min()
            .unwrap_or(u64::MAX)
    }

    pub fn bound(&self) -> u64 {
        let bounds = self.closed.iter().map(|best| best.bound).chain(self.open.iter().map(Shifts::bound));
        bounds.min().filter(|_| self.waiting.is_empty()).unwrap_or(0)
    }

    pub fn into_lightest(mut self) -> Option<Lightest> {
        self.close();
        self.closed
    }
}
