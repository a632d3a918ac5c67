//! Finds the lightest (minimum-weight) member of the coset `member + span(generators)`. A *place* is a coordinate
//! of a vector, and [`Costs`] gives the weight of each value there.
//!
//! The problem is NP-hard. The coset is split into independent parts, and each module here is one search of a part.
//! The caller chooses among them.

pub mod branch_and_bound;
pub mod information_sets;
mod lattice;
mod part;
mod quarters;
pub mod relaxed;
#[cfg(test)]
mod tests;
pub mod walsh;

pub use self::lattice::Board;
use self::part::{Part, split};
pub use self::quarters::Quarters;
use super::howell::reduced_echelon;
use super::linear::Coset;
use super::{Costs, Digits};
use crate::budget::Budget;

/// The vector entries that a preliminary step may take.
const QUICK_WORK: u64 = 1 << 26;

/// The lightest member found, its weight, and a lower bound on the weight of every member.
#[derive(Clone, Debug)]
pub struct Lightest {
    pub member: Digits,
    pub weight: u64,
    pub bound: u64,
}

impl Lightest {
    pub fn new(member: Digits, costs: &Costs, bound: u64) -> Self {
        Self { weight: costs.weight(&member), member, bound }
    }

    /// A member that is known to be the lightest.
    pub fn only(member: Digits, costs: &Costs) -> Self {
        let weight = costs.weight(&member);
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

/// A coset as independent parts, with the best member of each so far.
pub struct Parts {
    /// The member whose projections are the origins of the parts.
    origin: Digits,
    parts: Vec<(Part, Lightest)>,
    weight: u64,
    /// The sum, over the parts, of the best weight minus its bound.
    gap: u64,
    unproved: usize,
    /// Whether the parts make up all of the coset. If not, their bounds say nothing about it.
    is_whole: bool,
}

impl Parts {
    /// `is_whole` is false if the caller wants the lightest of more vectors than `coset` has.
    pub fn new(coset: Coset, is_whole: bool, costs: &Costs, board: Option<Board>, budget: &Budget) -> Self {
        let is_whole = is_whole && coset.is_complete();
        let Coset { member: mut origin, generators, .. } = coset;
        let (preparing, pivot_work) = (budget.portion(0.5), generators.len() as u64 * origin.pass_work());
        let (basis, is_complete) =
            reduced_echelon(generators, || preparing.allows(pivot_work, "sorting the quiet patterns"));
        for pivot in &basis {
            pivot.reduce(&mut origin);
        }
        let with_best = |part: Part| {
            let best = part.weighed(part.origin.clone());
            (part, best)
        };
        let parts: Vec<(Part, Lightest)> =
            split(&origin, basis, costs, board).into_iter().map(with_best).collect();
        Self {
            weight: costs.weight(&origin),
            gap: parts.iter().map(|(_, best)| best.weight).sum(),
            unproved: parts.iter().filter(|(_, best)| best.weight > 0).count(),
            is_whole: is_whole && is_complete,
            origin,
            parts,
        }
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    pub fn unproved(&self) -> usize {
        self.unproved
    }

    pub fn get(&self, index: usize) -> &Part {
        &self.parts[index].0
    }

    pub fn weight(&self) -> u64 {
        self.weight
    }

    pub fn bound(&self) -> u64 {
        if self.is_whole { self.weight - self.gap } else { 0 }
    }

    /// Lets `search` improve one part, unless that part is proved. The search also gets a weight for the part at
    /// which the whole would reach `lower_bound`.
    pub fn search(&mut self, index: usize, lower_bound: u64, search: impl FnOnce(&Part, &mut Lightest, u64)) {
        let (part, best) = &mut self.parts[index];
        if best.weight > best.bound {
            let (other_weight, other_gap) =
                (self.weight - best.weight, self.gap - (best.weight - best.bound));
            search(part, best, lower_bound.saturating_sub(other_weight));
            (self.weight, self.gap) = (other_weight + best.weight, other_gap + best.weight - best.bound);
            self.unproved -= usize::from(best.weight == best.bound);
        }
    }

    /// Offers each part its projection of a vector that was found in another way, if that projection is a member.
    pub fn offer(&mut self, member: &Digits) {
        for index in 0..self.count() {
            self.search(index, 0, |part, best, _| {
                let project = |places: &Vec<usize>| {
                    Digits::of(member.modulus(), places.iter().map(|&place| member.get(place)))
                };
                let projection = part.places.as_ref().map_or_else(|| member.clone(), project);
                let mut difference = part.origin.scaled(member.modulus().negate(1));
                difference.add(&projection);
                part.basis.iter().for_each(|pivot| pivot.reduce(&mut difference));
                if difference.weight() == 0 {
                    best.offer(&projection, part.costs.weight(&projection));
                }
            });
        }
    }

    /// The member that is made of the best of each part.
    pub fn into_member(mut self) -> Digits {
        for (part, Lightest { member: mut change, .. }) in self.parts {
            change.add_multiple(&part.origin, change.modulus().negate(1), 0);
            match &part.places {
                Some(places) => {
                    change.nonzero().for_each(|(place, amount)| self.origin.add_at(places[place], amount))
                }
                None => self.origin.add(&change),
            }
        }
        self.origin
    }
}
