//! Chooses among the planners. None of them looks at the clock, so an input always gets the same plan.

mod a_star;
pub mod classic;
mod depots;
mod direct;
mod iterative_deepening;
pub mod ledger;
mod lower_bound;
mod relay;
mod rematch;
mod steering;

use self::direct::Market;
use self::ledger::Ledger;
use self::lower_bound::lower_bound;
use self::relay::{Corners, relay};
use self::rematch::rematch;
use super::rules::{Plan, Queues};
use super::{Chips, Hop};
use crate::budget::Budget;
use crate::error::Result;
use crate::puzzle::{Outcome, Solution, Solvers};

/// With more chips to move than this for each cell, the order of deliveries matters.
const DEEP: usize = 2;

impl Chips {
    /// Runs a planner, which gives a plan and a lower bound, unless the counts rule out every plan.
    fn outcome(&self, planner: impl FnOnce() -> (Vec<Hop>, u64)) -> Outcome<Self> {
        let counts = self.counts();
        if !counts.are_equal() {
            return Outcome::Impossible(counts);
        }
        let (hops, bound) = planner();
        Outcome::Solved(Solution::new(Plan { size: self.size, hops }, bound))
    }

    fn shortest(&self) -> (Vec<Hop>, u64) {
        let mut ledger = Ledger::new(self);
        let is_deep = ledger.remaining > DEEP * self.size.cells();
        let hops = if is_deep { steering::deliver(&mut ledger) } else { Vec::new() };
        let mut market = Market::new(ledger, hops);
        rematch(&mut market);
        if market.ledger.remaining == 0 {
            // Only chips that had to move have moved, and each of them once.
            let fewest = market.hops.len() as u64;
            return (market.hops, fewest);
        }
        let untouched = Ledger::new(self);
        let bound = lower_bound(&untouched);
        let mut hops = finish(market, untouched);
        // The classic plan moves every chip at least twice.
        if hops.len() > 2 * self.start.chips() {
            hops = std::cmp::min_by_key(hops, classic::plan(self).0, Vec::len);
        }
        hops = iterative_deepening::improve(self, bound as usize, hops.len()).unwrap_or(hops);
        let (shorter, exact_bound) = a_star::improve(self, hops.len());
        (shorter.unwrap_or(hops), bound.max(exact_bound as u64))
    }
}

/// Relays what it can, and lets the depots finish. They undo some earlier work, so they are tried after
/// each stage and from the very start.
fn finish<'a>(mut market: Market<'a>, untouched: Ledger<'a>) -> Vec<Hop> {
    let mut stages = vec![(0, untouched)];
    for corners in [Corners::Passable, Corners::Borrowed] {
        stages.push((market.hops.len(), market.ledger.clone()));
        relay(&mut market, corners);
    }
    stages.push((market.hops.len(), market.ledger));
    stages.dedup_by_key(|(made, _)| *made);

    let (mut least, mut best) = (usize::MAX, (0, Vec::new()));
    for (made, ledger) in stages.into_iter().rev() {
        if made + 2 * ledger.remaining < least {
            let rest = if ledger.remaining == 0 { Vec::new() } else { depots::finish(&ledger) };
            if made + rest.len() < least {
                (least, best) = (made + rest.len(), (made, rest));
            }
        }
    }
    market.hops.splice(best.0.., best.1);
    market.hops
}

impl Solvers for Chips {
    fn classic(&self) -> Result<Outcome<Self>> {
        Ok(self.outcome(|| (classic::plan(self).0, lower_bound(&Ledger::new(self)))))
    }

    fn best(&self, _: &Budget) -> Result<Outcome<Self>> {
        Ok(self.outcome(|| self.shortest()))
    }

    fn best_from(&self, queues: &Queues, budget: &Budget) -> Result<Option<Solution<Self>>> {
        Ok(self.resumed(queues).best(budget)?.into_solution())
    }
}
