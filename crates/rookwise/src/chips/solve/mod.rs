//! Chooses among the planners. Each does a fixed amount of work, so an input gets the same plan unless the
//! budget ends first or lets them search on.

mod a_star;
mod beam;
pub mod classic;
mod depots;
mod direct;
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
use self::steering::{Effort, buffers};
use super::rules::{Plan, Queues};
use super::{Chips, Hop};
use crate::budget::Budget;
use crate::error::Result;
use crate::puzzle::{Outcome, Solution, Solvers};

/// With more chips to move than this for each cell, the order of deliveries matters.
const DEEP: usize = 2;
/// So few chips take no time to speak of, and are planned for even when none is left.
const INSTANT_CHIPS: usize = 10_000;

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

    fn shortest(&self, budget: &Budget) -> (Vec<Hop>, u64) {
        let market = deliver_directly(self, budget);
        if market.ledger.remaining == 0 {
            // Only chips that had to move have moved, and each of them once.
            let fewest = market.hops.len() as u64;
            return (market.hops, fewest);
        }
        let untouched = Ledger::new(self);
        let bound = lower_bound(&untouched);
        let buffered = if is_deep(&untouched) { buffers::plan(&untouched, budget) } else { None };
        let mut hops = finish(market, untouched, buffered, budget);
        // The classic plan moves every chip at least twice.
        if hops.len() > 2 * self.start.chips() {
            hops = std::cmp::min_by_key(hops, classic::plan(self).0, Vec::len);
        }
        hops = beam::improve(self, bound as usize, hops.len(), budget).unwrap_or(hops);
        let (shorter, exact_bound) = a_star::improve(self, hops.len());
        (shorter.unwrap_or(hops), bound.max(exact_bound as u64))
    }
}

/// Whether a planner that is not the first may set to work on what is left.
fn has_time(ledger: &Ledger<'_>, budget: &Budget) -> bool {
    ledger.remaining < INSTANT_CHIPS || !budget.is_over()
}

fn is_deep(untouched: &Ledger<'_>) -> bool {
    untouched.remaining > DEEP * untouched.size.cells()
}

/// Delivers as many chips as it can in one move each.
fn deliver_directly<'a>(chips: &'a Chips, budget: &Budget) -> Market<'a> {
    let attempt = |mut ledger: Ledger<'a>, effort: Option<Effort>| {
        let hops = effort.map_or_else(Vec::new, |effort| steering::deliver(&mut ledger, effort, budget));
        let mut market = Market::new(ledger, hops);
        rematch(&mut market, budget);
        market
    };
    let untouched = Ledger::new(chips);
    let mut efforts = if is_deep(&untouched) { steering::efforts(&untouched) } else { &[] }.iter().copied();
    let first = attempt(untouched, efforts.next());
    match efforts.next().filter(|_| first.ledger.remaining > 0 && has_time(&first.ledger, budget)) {
        Some(effort) => std::cmp::min_by_key(first, attempt(Ledger::new(chips), Some(effort)), |market| {
            market.ledger.remaining
        }),
        None => first,
    }
}

/// Relays what it can, and lets the depots finish. They undo some earlier work, so they are tried after
/// each stage and from the very start. A `known` plan is kept unless they beat it.
fn finish<'a>(
    mut market: Market<'a>,
    untouched: Ledger<'a>,
    known: Option<Vec<Hop>>,
    budget: &Budget,
) -> Vec<Hop> {
    let mut stages = vec![(0, untouched)];
    for stage in [&[Corners::Flushed, Corners::Passable][..], &[Corners::Borrowed]] {
        stages.push((market.hops.len(), market.ledger.clone()));
        for &corners in stage {
            relay(&mut market, corners, budget);
        }
    }
    stages.push((market.hops.len(), market.ledger));
    stages.dedup_by_key(|(made, _)| *made);

    let mut least = known.as_ref().map_or(usize::MAX, Vec::len);
    let mut best = (0, known.unwrap_or_default());
    for (made, ledger) in stages.into_iter().rev() {
        if made + 2 * ledger.remaining < least && (least == usize::MAX || has_time(&ledger, budget)) {
            let rest = if ledger.remaining == 0 { Vec::new() } else { depots::finish(&ledger, budget) };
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

    fn best(&self, budget: &Budget) -> Result<Outcome<Self>> {
        Ok(self.outcome(|| self.shortest(budget)))
    }

    fn best_from(&self, queues: &Queues, budget: &Budget) -> Result<Option<Solution<Self>>> {
        Ok(self.resumed(queues).best(budget)?.into_solution())
    }
}
