//! The prepared solver: what depends on the wiring and the goal alone is computed once, and serves every start.

mod packed;
mod table;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

pub use self::table::{IMPOSSIBLE, Table};
use crate::algebra::Digits;
use crate::puzzle::Solution;
use crate::toggle::Toggle;
use crate::toggle::circuit::Circuit;
use crate::toggle::plan::Presses;

/// The table of a wiring, shared by the puzzles that differ only in their start.
#[derive(Clone, Default)]
pub struct Preparation(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// How many starts have asked for the table.
    demand: AtomicUsize,
    table: OnceLock<Option<Table>>,
}

/// A cache is no part of a puzzle's value.
impl PartialEq for Preparation {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Preparation {}

impl std::fmt::Debug for Preparation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Preparation")
    }
}

/// The last wirings of a pack, so that later puzzles with one of those wirings share its table.
#[derive(Default)]
pub struct RecentWirings(VecDeque<(Circuit, Preparation)>);

impl RecentWirings {
    const MOST: usize = 8;

    pub fn share_with(&mut self, puzzle: &mut Toggle) {
        let circuit = &puzzle.circuit;
        if !Table::may_fit(circuit) {
            return;
        }
        let wiring = circuit.starting_at(Digits::zeros(circuit.modulus(), circuit.cells()));
        match self.0.iter().find(|(known, _)| *known == wiring) {
            Some((_, preparation)) => puzzle.preparation = preparation.clone(),
            None => {
                self.0.push_front((wiring, puzzle.preparation.clone()));
                self.0.truncate(Self::MOST);
            }
        }
    }
}

impl Toggle {
    /// The table for so many more starts. It is built once enough starts have come to repay the work.
    pub(crate) fn table(&self, starts: usize) -> Option<&Table> {
        let Shared { demand, table } = &*self.preparation.0;
        let demand = demand.fetch_add(starts, Ordering::Relaxed).saturating_add(starts);
        let is_repaid = demand >= 8 + self.circuit.cells() / 8;
        is_repaid.then(|| table.get_or_init(|| Table::new(&self.circuit)).as_ref())?
    }

    /// A shortest plan from the table, if there is a table and the puzzle can be solved.
    pub(super) fn looked_up(&self) -> Option<Solution<Self>> {
        let table = self.table(1)?;
        let start: Vec<u8> = self.circuit.start.digits.iter().collect();
        let (mut count, mut residues) = ([0], vec![0; self.circuit.buttons()]);
        table.solve(&start, &mut count, &mut residues);
        let count = u64::try_from(count[0]).ok()?;
        let presses = Presses::of_residues(&self.circuit, Digits::of(self.circuit.modulus(), residues));
        Some(Solution::new(presses, count))
    }
}
