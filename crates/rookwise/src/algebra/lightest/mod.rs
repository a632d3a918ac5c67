//! The lightest member of a coset: the least sum of residues in `member + span(generators)`.
//!
//! The coset is split into independent parts. Each goes through ever costlier searches until one proves
//! its best, and a local search spends whatever time is left.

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

/// A coset of at most 2 to this many members is searched whole at once.
const QUICK_BITS: f64 = 20.0;
const INSTANT_BITS: f64 = 12.0;
/// The places that the first, short searches may look at.
const QUICK_WORK: u64 = 1 << 26;

/// The lightest member found, and a weight that none is below.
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

    fn offer(&mut self, member: &Digits, weight: u64) {
        if weight < self.weight {
            (self.member, self.weight) = (member.clone(), weight);
        }
    }

    fn prove(&mut self) {
        self.bound = self.weight;
    }
}

/// The search ends early at `lower_bound`, a weight that the caller knows no member to be below.
pub fn lightest(
    mut member: Digits,
    generators: Vec<Digits>,
    board: Option<Board>,
    lower_bound: u64,
    budget: &Budget,
) -> Lightest {
    let is_quick = (generators.len() as u64).pow(2) * member.len() as u64 <= QUICK_WORK;
    let preparing = budget.portion(0.5);
    let (basis, is_whole) =
        reduced_echelon(generators, || is_quick || preparing.allows("sorting the quiet patterns"));
    for pivot in &basis {
        pivot.reduce(&mut member);
    }
    let mut parts = split(&member, basis, board);
    parts.sort_by(|a, b| a.bits().total_cmp(&b.bits()));

    let mut whole = Lightest::new(member);
    let mut unproved = 0;
    for (index, part) in parts.iter().enumerate() {
        let elsewhere = whole.weight - part.origin.weight();
        let share = 1.0 / (parts.len() - index) as f64;
        let best = part.search(lower_bound.saturating_sub(elsewhere), &budget.portion(share));
        let mut change = best.member;
        change.add_multiple(&part.origin, change.modulus().negate(1), 0);
        match &part.places {
            Some(places) => {
                change.nonzero().for_each(|(place, amount)| whole.member.add_at(places[place], amount))
            }
            None => whole.member.add(&change),
        }
        whole.weight = elsewhere + best.weight;
        unproved += best.weight - best.bound;
    }
    whole.bound = if is_whole { lower_bound.max(whole.weight - unproved) } else { lower_bound };
    whole
}

impl Part {
    /// Searches until the best is proved, weighs at most `enough`, or the budget ends.
    fn search(&self, enough: u64, budget: &Budget) -> Lightest {
        let is_open = |best: &Lightest| best.weight > best.bound.max(enough);
        let mut best = self.try_to_prove(enough, budget);
        if is_open(&best) && !budget.is_over() {
            relaxed::search(self, &mut best, &budget.portion(0.8));
        }
        // No proof is in reach, so the time that is left goes to a lighter member.
        if is_open(&best) {
            information_sets::decode(self, &mut best, enough, u64::MAX, budget);
        }
        best
    }

    /// Goes through ever costlier searches, until one proves the best or it weighs at most `enough`.
    fn try_to_prove(&self, enough: u64, budget: &Budget) -> Lightest {
        let mut best = Lightest::new(self.origin.clone());
        let is_open = |best: &Lightest| best.weight > best.bound.max(enough);
        let (is_binary, is_small) = (self.origin.modulus().is_two(), self.bits() <= QUICK_BITS);
        let quick_steps = QUICK_WORK / self.vector_cost() / 4;
        // A search that takes no time to speak of is made even when none is left.
        let has_time = !budget.is_over() || self.bits() <= INSTANT_BITS;
        let mut quarters = (!is_small && has_time).then(|| Quarters::new(self)).flatten();

        // A small binary coset is weighed whole sooner than it can be bounded, and so are small quarters.
        if is_binary && is_small && is_open(&best) {
            walsh::search(self, &mut best, budget);
        }
        if let Some(quarters) = quarters.take_if(|quarters| quarters.is_quick() && is_open(&best)) {
            quarters.search(quarters.usual_reach(), &mut best, budget);
        }
        // A large coset may have a very light member, which information sets find and prove at once.
        if !is_small && has_time && is_open(&best) {
            information_sets::brouwer_zimmermann(self, &mut best, quick_steps);
        }
        // A light member to start from lets branch and bound prune.
        if !is_small && is_open(&best) {
            information_sets::decode(self, &mut best, enough, quick_steps, budget);
        }
        // Where the rows overlap little, branch and bound ends in a few steps whatever their number.
        if has_time && is_open(&best) {
            branch_and_bound::search(self, &mut best, quick_steps, budget);
        }
        if let Some(quarters) = quarters.filter(|_| has_time && is_open(&best)) {
            quarters.search(quarters.usual_reach(), &mut best, &budget.portion(0.95));
        }
        if is_binary && has_time && is_open(&best) {
            walsh::search(self, &mut best, budget);
        }
        // With two states the transform has had its turn, and branching is only a long shot.
        if has_time && is_open(&best) {
            let share = if is_binary { 0.2 } else { 0.6 };
            branch_and_bound::search(self, &mut best, u64::MAX, &budget.portion(share));
        }
        best
    }
}
