//! The one place that chooses among the searches for the fewest presses.
//!
//! Each search that applies has an estimate of its work, and the agenda always runs the cheapest next. The searches
//! share the best plan and the best lower bound, and the agenda ends when the two meet. The order of the
//! searches and their steps depend on counted work alone, and a budget can only cut a search short. So unless that
//! happens, a plan is the same on every machine and with any number of threads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::rook::Families;
use super::sparse::{PressTrellis, Twins};
use super::{Route, few_presses, rook};
use crate::algebra::lightest::{
    Lightest, Parts, Quarters, branch_and_bound, information_sets, relaxed, walsh,
};
use crate::algebra::linear::Solved;
use crate::algebra::{Costs, Digits, PENALTY};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::toggle::circuit::Circuit;

/// A search of at most this many nanoseconds runs even after the deadline.
const INSTANT: f64 = (1 << 16) as f64;
/// The nanoseconds given to each search that may stop at any time and seldom ends in a proof.
const QUICK: f64 = (1 << 24) as f64;
/// The work of the steps that no budget cuts short: for any circuit, and for each of its links.
const SETUP_WORK: u64 = 4000;
const LINK_WORK: u64 = 20;
/// So much work on the families of the rook rule is done even after the deadline.
const INSTANT_FAMILIES: f64 = (1 << 22) as f64;
/// An estimate past that of any exhaustive search that could finish.
const HOPELESS: f64 = (1_u64 << 48) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Search {
    /// The closed form of the route, or elimination. It gives a first plan or the proof that there is none, and
    /// puts the searches of the coset's parts on the agenda.
    Algebra,
    FewPresses,
    BuildTrellis,
    TrellisRound,
    Part(PartSearch, usize),
    /// Under the rook rule, these take the place of the searches of parts.
    Shift(ShiftSearch),
    NextFamily,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum PartSearch {
    Walsh,
    Quarters,
    BrouwerZimmermann,
    QuickDecode,
    BranchAndBound,
    Relaxed,
    Decode,
}

const PART_SEARCHES: [PartSearch; 7] = {
    use PartSearch::*;
    [Walsh, Quarters, BrouwerZimmermann, QuickDecode, BranchAndBound, Relaxed, Decode]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ShiftSearch {
    Exhaust,
    QuickDescent,
    Paced,
    Strips,
    Descent,
}

const SHIFT_SEARCHES: [ShiftSearch; 5] = {
    use ShiftSearch::*;
    [Exhaust, QuickDescent, Paced, Strips, Descent]
};

struct Agenda<'a> {
    circuit: &'a Circuit,
    route: Route,
    costs: Costs,
    /// Searches with their estimates. Positive floats are in the same order as their bits.
    waiting: BinaryHeap<Reverse<(u64, Search)>>,
    /// The best plan from outside `parts` and `families`, and the best bound of all searches. A bound of [`PENALTY`] or more says that
    /// there is no plan.
    plan: Option<Lightest>,
    bound: u64,
    parts: Option<Parts>,
    families: Option<Families<'a>>,
    trellis: Option<PressTrellis>,
    refutation: Option<Digits>,
    /// Why the algebra failed. Another search may still find a plan.
    failure: Option<Error>,
}

/// What the searches found.
pub enum Found {
    /// The residue of each button, with its cost as the weight.
    Plan(Lightest),
    Refuted(Digits),
    /// Every solution passes a limit.
    Exhausted,
    /// There is no plan yet, and none is shorter than this.
    AtLeast(u64),
}

impl Circuit {
    /// The shortest plan found within the budget, or the reason why there is none.
    pub(super) fn fewest(&self, route: Route, budget: &Budget) -> Result<Found> {
        let mut agenda = Agenda {
            circuit: self,
            route,
            costs: self.costs(),
            waiting: BinaryHeap::new(),
            plan: None,
            bound: 0,
            parts: None,
            families: None,
            trellis: None,
            refutation: None,
            failure: None,
        };
        budget.charge(SETUP_WORK + LINK_WORK * self.links() as u64);
        for search in [Search::Algebra, Search::FewPresses, Search::BuildTrellis] {
            agenda.add(search);
        }
        while agenda.refutation.is_none()
            && (agenda.weight() == u64::MAX || agenda.weight() > agenda.bound)
            && let Some(Reverse((work, search))) = agenda.waiting.pop()
        {
            // Without a plan the algebra runs in any case, since its weights are a better proof than a search.
            let is_needed = search == Search::Algebra && agenda.weight() == u64::MAX;
            if is_needed || agenda.bound < PENALTY && (f64::from_bits(work) <= INSTANT || !budget.is_over()) {
                agenda.run(search, budget);
            }
        }
        agenda.outcome()
    }
}

impl Agenda<'_> {
    /// The table of searches: about how many nanoseconds each takes, or `None` where it does not apply.
    fn work(&self, search: Search) -> Option<f64> {
        let circuit = self.circuit;
        let (size, links) = (circuit.size(), circuit.links() as f64);
        let has_closed_form = matches!(self.route, Route::Rook | Route::Lines);
        let shift_bits = || rook::shift_bits(size, circuit.modulus()).into_iter().fold(f64::MAX, f64::min);
        match search {
            Search::Algebra if self.route == Route::Lines => Some(0.0),
            Search::Algebra if self.route == Route::Rook => {
                Some(links * shift_bits().exp2() / if circuit.modulus().is_two() { 256.0 } else { 16.0 })
            }
            Search::Algebra => {
                let spare_buttons = circuit.buttons().saturating_sub(circuit.cells());
                Some(links * (size.rows.min(size.columns) + spare_buttons) as f64)
            }
            Search::FewPresses => Some(few_presses::most_work(circuit) as f64),
            Search::BuildTrellis => (!has_closed_form).then_some(1024.0 * links),
            // Pruning makes a proof far cheaper than whole tables, but not as cheap as the next round.
            Search::TrellisRound => self
                .trellis
                .as_ref()
                .and_then(|trellis| Some((trellis.next_work()? * trellis.exact_work()).sqrt())),
            Search::Part(search, index) => {
                let part = self.parts.as_ref()?.get(index);
                let (members, is_binary) = (part.bits().exp2(), part.is_binary());
                let is_large = members > INSTANT * 16.0;
                match search {
                    PartSearch::Walsh => is_binary.then_some(members / 16.0),
                    PartSearch::Quarters => Some(is_large.then(|| Quarters::new(part))??.members() / 16.0),
                    PartSearch::BrouwerZimmermann | PartSearch::QuickDecode => is_large.then_some(QUICK),
                    PartSearch::BranchAndBound => (!is_binary).then_some((16.0 * members).min(HOPELESS)),
                    PartSearch::Relaxed => Some(2.0 * HOPELESS),
                    PartSearch::Decode => Some(f64::INFINITY),
                }
            }
            Search::Shift(ShiftSearch::Exhaust) => {
                (0.0 < shift_bits() && shift_bits() <= 12.0).then_some(0.0)
            }
            Search::Shift(ShiftSearch::QuickDescent) => Some(QUICK / 16.0),
            // With more shifts than this, strips give a better bound.
            Search::Shift(ShiftSearch::Paced) => {
                (0.0 < shift_bits() && shift_bits() <= 400.0).then_some(HOPELESS)
            }
            Search::Shift(ShiftSearch::Strips) => Some(2.0 * HOPELESS),
            Search::Shift(ShiftSearch::Descent) => Some(f64::INFINITY),
            Search::NextFamily => {
                let waiting = self.families.as_ref()?.waiting();
                let work = (waiting * circuit.cells()) as f64 * f64::from(circuit.modulus().get()).powi(2);
                let is_instant = work < INSTANT_FAMILIES && shift_bits() <= 12.0;
                (waiting > 0).then_some(if is_instant { INSTANT } else { f64::INFINITY })
            }
        }
    }

    fn add(&mut self, search: Search) {
        self.waiting.extend(self.work(search).map(|work| Reverse((work.to_bits(), search))));
    }

    fn run(&mut self, search: Search, budget: &Budget) {
        match search {
            Search::Algebra => self.failure = self.run_algebra(budget).err(),
            Search::FewPresses => {
                if let Some(presses) = self.circuit.few_presses(budget) {
                    self.offer(Lightest::only(presses, &self.costs));
                }
            }
            Search::BuildTrellis => {
                self.trellis = self.circuit.trellis(Twins::Merged);
                self.add(Search::TrellisRound);
            }
            Search::TrellisRound => self.run_trellis(budget),
            Search::Part(search, index) => self.search_part(search, index, budget),
            Search::Shift(search) => self.search_shifts(search),
            Search::NextFamily => self.open_next_family(budget),
        }
        self.bound = self.bound.max(self.families.as_ref().map_or(0, Families::bound));
        self.bound = self.bound.max(self.parts.as_ref().map_or(0, Parts::bound));
    }

    fn run_algebra(&mut self, budget: &Budget) -> Result<()> {
        let circuit = self.circuit;
        let found = match self.route {
            Route::Rook => match Families::new(circuit) {
                Err(weights) => Err(weights),
                Ok(families) => {
                    (self.families, self.bound) = (Some(families), self.bound.max(circuit.lower_bound()));
                    self.open_next_family(budget);
                    return Ok(());
                }
            },
            Route::Lines => circuit.fewest_lines().map(|presses| Lightest::only(presses, &self.costs)),
            route => match circuit.coset_to_search(route, budget)? {
                (Solved::Refuted(weights), _) => Err(weights),
                (Solved::Coset(coset), true) if coset.orders.is_empty() => {
                    Ok(Lightest::only(coset.member, &self.costs))
                }
                (Solved::Coset(coset), has_optimum) => {
                    let parts = self.parts.insert(Parts::new(
                        coset,
                        has_optimum,
                        &self.costs,
                        circuit.board(),
                        budget,
                    ));
                    for index in 0..parts.count() {
                        for search in PART_SEARCHES {
                            self.add(Search::Part(search, index));
                        }
                    }
                    self.bound = self.bound.max(circuit.lower_bound());
                    return Ok(());
                }
            },
        };
        match found {
            Ok(found) => self.offer(found),
            Err(weights) => self.refutation = Some(weights),
        }
        Ok(())
    }

    fn open_next_family(&mut self, budget: &Budget) {
        self.families.iter_mut().for_each(|families| families.open_next(self.bound, budget));
        self.waiting.retain(|Reverse((_, search))| !matches!(search, Search::Shift(_)));
        for search in SHIFT_SEARCHES.map(Search::Shift).into_iter().chain([Search::NextFamily]) {
            self.add(search);
        }
    }

    fn search_shifts(&mut self, search: ShiftSearch) {
        let open = self.families.as_mut().and_then(|families| families.open.as_mut());
        let Some(shifts) = open.filter(|shifts| shifts.weight() > shifts.bound()) else { return };
        match search {
            ShiftSearch::Exhaust => shifts.exhaust(),
            ShiftSearch::QuickDescent => shifts.descend(QUICK as u64 / 16),
            ShiftSearch::Paced => shifts.deepen(),
            ShiftSearch::Strips => shifts.bound_by_strips(),
            ShiftSearch::Descent => shifts.descend(u64::MAX),
        }
    }

    fn run_trellis(&mut self, budget: &Budget) {
        let limit = self.weight();
        let Some(trellis) = &mut self.trellis else { return };
        let share = if trellis.exact_work() < 4096.0 * QUICK { 0.95 } else { 0.7 };
        let portion = budget.portion(share);
        let Some((presses, bound)) = trellis.search(limit, &portion) else { return };
        if let Some(presses) = presses {
            self.offer(Lightest::new(presses, &self.costs, 0));
        }
        self.bound = self.bound.max(bound);
        if bound < PENALTY && !portion.is_over() {
            self.add(Search::TrellisRound);
        }
    }

    fn search_part(&mut self, search: PartSearch, index: usize, budget: &Budget) {
        let Some(parts) = &mut self.parts else { return };
        let share = 1.0 / parts.unproved() as f64;
        parts.search(index, self.bound, |part, best, enough| {
            let quick_steps = QUICK as u64 / part.vector_cost();
            let portion = |of_share: f64| budget.portion(of_share * share);
            match search {
                PartSearch::Walsh => walsh::search(part, best, &portion(1.0)),
                PartSearch::Quarters => {
                    if let Some(quarters) = Quarters::new(part) {
                        quarters.search(quarters.usual_limits(), best, &portion(0.95));
                    }
                }
                PartSearch::BrouwerZimmermann => {
                    information_sets::brouwer_zimmermann(part, best, quick_steps, budget)
                }
                PartSearch::QuickDecode => information_sets::decode(part, best, enough, quick_steps, budget),
                PartSearch::BranchAndBound => branch_and_bound::search(part, best, &portion(0.6)),
                PartSearch::Relaxed => relaxed::search(part, best, &portion(0.8)),
                PartSearch::Decode => information_sets::decode(part, best, enough, u64::MAX, &portion(1.0)),
            }
        });
    }

    fn offer(&mut self, found: Lightest) {
        self.bound = self.bound.max(found.bound);
        if found.weight < self.weight() {
            self.parts.iter_mut().for_each(|parts| parts.offer(&found.member));
            self.plan = Some(found);
        }
    }

    /// The presses of the best plan so far, or `u64::MAX` if there is none.
    fn weight(&self) -> u64 {
        let weights = self.plan.iter().map(|plan| plan.weight).chain(self.parts.iter().map(Parts::weight));
        let weights = weights.chain(self.families.iter().map(Families::weight));
        weights.filter(|&weight| weight < PENALTY).min().unwrap_or(u64::MAX)
    }

    fn outcome(self) -> Result<Found> {
        if let Some(weights) = self.refutation {
            return Ok(Found::Refuted(weights));
        }
        let plans = self
            .plan
            .into_iter()
            .chain(self.parts.map(|parts| Lightest::new(parts.into_member(), &self.costs, 0)));
        let plans = plans.chain(self.families.and_then(Families::into_lightest));
        match (plans.filter(|plan| plan.weight < PENALTY).min_by_key(|plan| plan.weight), self.failure) {
            (Some(plan), _) => Ok(Found::Plan(Lightest { bound: self.bound, ..plan })),
            (None, _) if self.bound >= PENALTY => Ok(Found::Exhausted),
            (None, Some(failure)) => Err(failure),
            (None, None) => Ok(Found::AtLeast(self.bound)),
        }
    }
}
