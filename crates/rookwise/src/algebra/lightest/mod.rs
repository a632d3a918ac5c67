//! Finds the lightest (minimum-weight) member of the coset `member + span(generators)`. The weight of a vector is
//! the sum of its residues, and a *place* is one of its coordinates.
//!
//! The coset is split into independent parts. Each part goes through increasingly expensive searches until one
//! proves its result optimal, and a local search uses any time that is left.

mod branch_and_bound;
mod information_sets;
mod lattice;
mod part;
mod quarters;
mod relaxed;
#[cfg(test)]
mod tests;
mod walsh;

pub use self::lattice::Board;
use self::part::{Part, split};
use self::quarters::Quarters;
use super::Digits;
use super::howell::reduced_echelon;
use crate::budget::Budget;

/// A coset with at most 2^`QUICK_BITS` members is searched exhaustively, without looking for bounds first.
const QUICK_BITS: f64 = 20.0;
/// A coset with at most 2^`INSTANT_BITS` members is searched even after the deadline.
const INSTANT_BITS: f64 = 12.0;
/// The work limit of the first, short searches, in vector entries.
const QUICK_WORK: u64 = 1 << 26;

/// The lightest member found, its weight, and a lower bound on the weight of every member.
#[derive(Clone, Debug)]
pub struct Lightest {
    pub member: Digits,
    pub weight: u64,
    pub bound: u64,
}

impl Lightest {
    pub fn new(member: Digits) -> Self {
        Self { weight: member.weight(), member, bound: 0 }
    }

    /// A member that is known to be the lightest.
    pub fn only(member: Digits) -> Self {
        let weight = member.weight();
        Self { member, weight, bound: weight }
    }

    /// Keeps `member` if it is lighter than the best so far.
    fn offer(&mut self, member: &Digits, weight: u64) {
        if weight < self.weight {
            (self.member, self.weight) = (member.clone(), weight);
        }
    }

    /// Records that no member is lighter than the best so far.
    fn prove(&mut self) {
        self.bound = self.weight;
    }
}

/// Searches the coset until the budget ends or the result is proved. `lower_bound` is a bound that the caller
/// already knows; the search stops at a member of that weight.
///
/// The problem is NP-hard. In the worst case, proving a part with M members and n places takes O(M · n) time.
pub fn lightest(
    mut member: Digits,
    generators: Vec<Digits>,
    board: Option<Board>,
    lower_bound: u64,
    budget: &Budget,
) -> Lightest {
    let is_quick = (generators.len() as u64).pow(2) * member.len() as u64 <= QUICK_WORK;
    let preparing = budget.portion(0.5);
    let (basis, is_complete) =
        reduced_echelon(generators, || is_quick || preparing.allows("sorting the quiet patterns"));
    for pivot in &basis {
        pivot.reduce(&mut member);
    }
    let mut parts = split(&member, basis, board);
    parts.sort_by(|a, b| a.bits().total_cmp(&b.bits()));

    let mut whole = Lightest::new(member);
    let mut total_gap = 0;
    for (index, part) in parts.iter().enumerate() {
        let other_weight = whole.weight - part.origin.weight();
        let share = 1.0 / (parts.len() - index) as f64;
        let best = part.search(lower_bound.saturating_sub(other_weight), &budget.portion(share));
        let mut change = best.member;
        change.add_multiple(&part.origin, change.modulus().negate(1), 0);
        match &part.places {
            Some(places) => {
                change.nonzero().for_each(|(place, amount)| whole.member.add_at(places[place], amount))
            }
            None => whole.member.add(&change),
        }
        whole.weight = other_weight + best.weight;
        total_gap += best.weight - best.bound;
    }
    whole.bound = if is_complete { lower_bound.max(whole.weight - total_gap) } else { lower_bound };
    whole
}

impl Part {
    /// Searches until the best member is proved optimal or weighs at most `enough`, or until the budget ends.
    fn search(&self, enough: u64, budget: &Budget) -> Lightest {
        let is_unproved = |best: &Lightest| best.weight > best.bound.max(enough);
        let mut best = self.try_to_prove(enough, budget);
        if is_unproved(&best) && !budget.is_over() {
            relaxed::search(self, &mut best, &budget.portion(0.8));
        }
        // A proof is out of reach, so spend the remaining time looking for a lighter member.
        if is_unproved(&best) {
            information_sets::decode(self, &mut best, enough, u64::MAX, budget);
        }
        best
    }

    /// Runs increasingly expensive searches, until the best member is proved optimal or weighs at most `enough`.
    fn try_to_prove(&self, enough: u64, budget: &Budget) -> Lightest {
        let mut best = Lightest::new(self.origin.clone());
        let is_unproved = |best: &Lightest| best.weight > best.bound.max(enough);
        let (is_binary, is_small) = (self.origin.modulus().is_two(), self.bits() <= QUICK_BITS);
        let quick_steps = QUICK_WORK / self.vector_cost() / 4;
        // A tiny coset is searched so fast that the deadline is ignored.
        let has_time = !budget.is_over() || self.bits() <= INSTANT_BITS;
        let mut quarters = (!is_small && has_time).then(|| Quarters::new(self)).flatten();

        // For a small binary coset, or small quarters, an exact search is faster than computing bounds.
        if is_binary && is_small && is_unproved(&best) {
            walsh::search(self, &mut best, budget);
        }
        if let Some(quarters) = quarters.take_if(|quarters| quarters.is_quick() && is_unproved(&best)) {
            quarters.search(quarters.usual_limits(), &mut best, budget);
        }
        // A large coset may have a very light member, which information sets find and prove at once.
        if !is_small && has_time && is_unproved(&best) {
            information_sets::brouwer_zimmermann(self, &mut best, quick_steps);
        }
        // A light member to start from lets branch and bound prune.
        if !is_small && is_unproved(&best) {
            information_sets::decode(self, &mut best, enough, quick_steps, budget);
        }
        // If the basis rows overlap little, branch and bound finishes in few steps however many rows there are.
        if has_time && is_unproved(&best) {
            branch_and_bound::search(self, &mut best, quick_steps, budget);
        }
        if let Some(quarters) = quarters.filter(|_| has_time && is_unproved(&best)) {
            quarters.search(quarters.usual_limits(), &mut best, &budget.portion(0.95));
        }
        if is_binary && has_time && is_unproved(&best) {
            walsh::search(self, &mut best, budget);
        }
        // For modulus 2 the transform has already failed, so branch and bound is unlikely to finish and gets less
        // time.
        if has_time && is_unproved(&best) {
            let share = if is_binary { 0.2 } else { 0.6 };
            branch_and_bound::search(self, &mut best, u64::MAX, &budget.portion(share));
        }
        best
    }
}
