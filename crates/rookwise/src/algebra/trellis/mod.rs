//! The cheapest solution of a sparse system of equations, by the Viterbi algorithm on a syndrome trellis (Bahl, Cocke,
//! Jelinek and Raviv, 1974; Wolf, 1978).
//!
//! The unknowns are put in an order, with one *layer* for each. A *check* is an equation modulo a prime power. It is
//! *active* between its first and its last unknown, and a *state* holds what each active check still needs. So the
//! work is exponential in the number of active checks, the *width*, and not in the number of solutions. For n
//! unknowns, modulus k and width w, an exact search takes O(n · k^(w + 1)) time and O(n · k^w) memory.
//!
//! A search has two passes. A backward pass fills dense tables with the cost of the remaining layers. A table that
//! would be too large leaves checks out, and is then a lower bound. A forward pass follows the states that this bound
//! cannot rule out. Each round allows larger tables and more states than the round before.

mod checks;
mod forward;
mod order;
mod paths;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::checks::Checks;
use self::forward::Forward;
use self::order::Orders;
pub use self::paths::Paths;
use self::tables::Tables;
use super::{Digits, Modulus};
use crate::budget::Budget;

/// The entries of one table in the first round, and the factor from each round to the next.
const FIRST_TABLE: usize = 1 << 10;
const GROWTH: usize = 4;
/// Following one state takes about as long as filling this many entries.
const ENTRIES_PER_STATE: usize = 128;
/// These three limits keep a search under 1 GB: the entries of all tables, the states of all layers, and the states
/// of one layer.
const MOST_ENTRIES: f64 = (3 << 27) as f64;
const MOST_STATES: usize = 1 << 26;
const MOST_BEAM: usize = 1 << 19;

/// The equations `Σ value · effect = target`, with a cost for each value of each unknown.
pub struct System {
    pub unknowns: Vec<Unknown>,
    pub target: Digits,
}

#[derive(Clone)]
pub struct Unknown {
    /// Equations with their coefficients, sorted by equation.
    pub effect: Vec<(u32, u8)>,
    /// The cost of the values 0, 1, 2, … The unknown takes no value past the end of this list.
    pub costs: Arc<[u8]>,
}

impl System {
    fn modulus(&self) -> Modulus {
        self.target.modulus()
    }
}

/// What one round found out.
pub struct Found {
    /// The value of each unknown, if the round found a solution below the limit.
    pub values: Option<Vec<u8>>,
    /// No solution costs less than this. It is at most the limit.
    pub bound: u64,
}

/// The sizes of one round.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Round {
    /// The most entries of one table.
    table: usize,
    /// The most states of one layer.
    beam: usize,
}

pub struct Trellis {
    system: System,
    orders: Orders,
    checks: Checks,
    /// The next round's sizes before they are cut to the memory limits.
    scale: usize,
    last_round: Option<Round>,
}

impl Trellis {
    /// The trellis for the narrowest of `given` orders and some greedy ones. `None` if all of them are too wide to
    /// store a state, or if the equations contradict each other.
    pub fn new(system: System, given: &[Vec<usize>]) -> Option<Self> {
        let mut orders = Orders::new(&system);
        let candidates = given.iter().map(|order| order::with_twins_together(&system, order));
        let candidates = candidates.chain(orders.next_greedy(&system));
        let mut all = candidates.filter_map(|order| Checks::new(&system, order));
        let mut checks = all.next()?;
        all.for_each(|other| checks.keep_narrower(other));
        Some(Self { system, orders, checks, scale: FIRST_TABLE, last_round: None })
    }

    /// About how many nanoseconds a round with whole tables takes.
    pub fn exact_work(&self) -> f64 {
        self.table_work(f64::INFINITY)
    }

    /// About how many nanoseconds the next round takes, or `None` if memory allows no larger round than the last.
    pub fn next_work(&self) -> Option<f64> {
        let round = self.next_round()?;
        let states = self.checks.entries(round.beam as f64);
        Some(self.table_work(round.table as f64) + 10.0 * states * f64::from(self.system.modulus().get()))
    }

    fn table_work(&self, table: f64) -> f64 {
        self.checks.entries(table) * (0.5 + f64::from(self.system.modulus().get()) / 6.0)
    }

    fn next_round(&self) -> Option<Round> {
        let fits = |table: usize| self.checks.entries(table as f64) <= MOST_ENTRIES;
        let widest = self.checks.widest().min(MOST_ENTRIES) as usize;
        // Whole tables lead straight to the best solution, so they are worth a larger round than was due.
        let is_near = self.checks.entries(widest as f64) <= 8.0 * self.checks.entries(self.scale as f64);
        if is_near && fits(widest) && self.last_round.is_none_or(|last| last.table < widest) {
            return Some(Round { table: widest, beam: 4 });
        }
        let table =
            std::iter::successors(Some(self.scale), |table| Some(table / 2)).find(|&table| fits(table))?;
        let beam =
            (self.scale / ENTRIES_PER_STATE).min(MOST_BEAM).min(MOST_STATES / self.checks.layers().max(1));
        let round = Round { table: table.min(widest).max(1), beam: beam.max(1) };
        (Some(round) != self.last_round).then_some(round)
    }

    /// Moves on to the next round. A narrower order pays for itself, so a share of the round's time looks for one.
    fn advance(&mut self, budget: &Budget) -> Option<Round> {
        let effort = self.orders.work() + self.next_work()? / 4.0;
        while self.orders.work() < effort.min(self.exact_work() / 4.0) && !budget.is_over() {
            let work_before = self.orders.work();
            let order = self.orders.next_greedy(&self.system);
            budget.charge((self.orders.work() - work_before) as u64);
            if let Some(checks) = order.and_then(|order| Checks::new(&self.system, order)) {
                self.checks.keep_narrower(checks);
            }
        }
        let round = self.next_round()?;
        (self.scale, self.last_round) = (self.scale.saturating_mul(GROWTH).min(1 << 30), Some(round));
        Some(round)
    }

    /// Runs the next round, looking for a solution that costs less than `limit`. `None` if the budget ends first,
    /// or if there is no next round.
    pub fn search(&mut self, limit: u64, budget: &Budget) -> Option<Found> {
        let round = self.advance(budget)?;
        self.search_with(round, limit, budget)
    }

    fn search_with(&self, round: Round, limit: u64, budget: &Budget) -> Option<Found> {
        let tables = Tables::new(&self.system, &self.checks, round.table, budget)?;
        Some(Forward::new(&self.system, &self.checks, &tables).cheapest(round.beam, limit, budget))
    }

    /// All solutions of the least cost, which must be `cost`. `None` if the budget or the memory does not suffice.
    pub fn paths(&mut self, cost: u64, budget: &Budget) -> Option<Paths> {
        (self.scale, self.last_round) = (FIRST_TABLE, None);
        loop {
            let round = self.advance(budget)?;
            let tables = Tables::new(&self.system, &self.checks, round.table, budget)?;
            let beam = (self.scale / ENTRIES_PER_STATE).min(MOST_BEAM);
            let edges = Forward::new(&self.system, &self.checks, &tables).edges(beam, cost, budget);
            if let Some(edges) = edges {
                return Some(Paths::new(edges, self.checks.order.clone()));
            }
        }
    }
}
