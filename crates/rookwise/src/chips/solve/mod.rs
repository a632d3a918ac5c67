//! Chooses among the planners. Each planner does a fixed amount of work, so an input always gets the same plan,
//! unless the budget ends first or allows more work ([`Budget::searching_on`]).

mod beam;
pub mod classic;
mod depots;
mod direct;
pub mod ledger;
mod lower_bound;
mod relay;
mod rematch;
mod steering;

use self::direct::Matcher;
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

/// A table is deep if more than this many chips per cell must move. The order of deliveries then matters.
const DEEP_CHIPS_PER_CELL: usize = 2;
/// With fewer chips left than this, planning is so fast that it is done even after the deadline.
const INSTANT_CHIPS: usize = 10_000;

impl Chips {
    /// Runs `planner`, which returns a plan and a lower bound, unless the start and the target have different digit
    /// counts, which makes the puzzle impossible.
    fn outcome(&self, planner: impl FnOnce() -> (Vec<Hop>, u64)) -> Outcome<Self> {
        let counts = self.counts();
        if !counts.are_equal() {
            return Outcome::Impossible(counts);
        }
        let (hops, bound) = planner();
        Outcome::Solved(Solution::new(Plan { size: self.size, hops }, bound))
    }

    /// The shortest plan that any of the planners finds, and a lower bound on the moves.
    fn shortest(&self, budget: &Budget) -> (Vec<Hop>, u64) {
        let matcher = deliver_directly(self, budget);
        if matcher.ledger.remaining == 0 {
            // Only the chips that had to move have moved, once each, so the plan is optimal.
            let fewest = matcher.hops.len() as u64;
            return (matcher.hops, fewest);
        }
        let initial = Ledger::new(self);
        let bound = lower_bound(&initial);
        let buffered = if is_deep(&initial) { buffers::plan(&initial, budget) } else { None };
        let mut hops = finish(matcher, initial, buffered, budget);
        // The classic plan moves every chip at least twice.
        if hops.len() > 2 * self.start.chips() {
            hops = std::cmp::min_by_key(hops, classic::plan(self).0, Vec::len);
        }
        let (shorter, bound) = beam::improve(self, bound as usize, hops.len(), budget);
        (shorter.unwrap_or(hops), bound as u64)
    }
}

/// Whether an optional planner may start on the chips that remain in `ledger`.
fn has_time(ledger: &Ledger<'_>, budget: &Budget) -> bool {
    ledger.remaining < INSTANT_CHIPS || !budget.is_over()
}

fn is_deep(initial: &Ledger<'_>) -> bool {
    initial.remaining > DEEP_CHIPS_PER_CELL * initial.size.cells()
}

/// Delivers as many chips as possible in one move each.
fn deliver_directly<'a>(chips: &'a Chips, budget: &Budget) -> Matcher<'a> {
    let attempt = |mut ledger: Ledger<'a>, effort: Option<Effort>| {
        let hops = effort.map_or_else(Vec::new, |effort| steering::deliver(&mut ledger, effort, budget));
        let mut matcher = Matcher::new(ledger, hops);
        rematch(&mut matcher, budget);
        matcher
    };
    let initial = Ledger::new(chips);
    let mut efforts = if is_deep(&initial) { steering::efforts(&initial) } else { &[] }.iter().copied();
    let first = attempt(initial, efforts.next());
    match efforts.next().filter(|_| first.ledger.remaining > 0 && has_time(&first.ledger, budget)) {
        Some(effort) => std::cmp::min_by_key(first, attempt(Ledger::new(chips), Some(effort)), |matcher| {
            matcher.ledger.remaining
        }),
        None => first,
    }
}

/// Completes the plan with relays and then depots. The depots undo some earlier work, so they are tried from the
/// initial table and after each stage, and the shortest result wins. A `known` plan is kept unless it is beaten.
fn finish<'a>(
    mut matcher: Matcher<'a>,
    initial: Ledger<'a>,
    known: Option<Vec<Hop>>,
    budget: &Budget,
) -> Vec<Hop> {
    let mut stages = vec![(0, initial)];
    for corners in [Corners::Flushed, Corners::Borrowed] {
        stages.push((matcher.hops.len(), matcher.ledger.clone()));
        relay(&mut matcher, corners, budget);
    }
    stages.push((matcher.hops.len(), matcher.ledger));
    stages.dedup_by_key(|(prefix_length, _)| *prefix_length);

    let mut best_length = known.as_ref().map_or(usize::MAX, Vec::len);
    let mut best = (0, known.unwrap_or_default());
    for (prefix_length, ledger) in stages.into_iter().rev() {
        if prefix_length + 2 * ledger.remaining < best_length
            && (best_length == usize::MAX || has_time(&ledger, budget))
        {
            let rest = if ledger.remaining == 0 { Vec::new() } else { depots::finish(&ledger, budget) };
            if prefix_length + rest.len() < best_length {
                (best_length, best) = (prefix_length + rest.len(), (prefix_length, rest));
            }
        }
    }
    matcher.hops.splice(best.0.., best.1);
    matcher.hops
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
