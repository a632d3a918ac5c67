//! The lightest member of a coset: the least sum of residues in `member + span(generators)`.
//!
//! The coset is split into independent parts. Each goes through ever costlier searches until one proves
//! its best, and a local search spends whatever time is left.

mod branch_and_bound;
mod information_sets;
mod walsh;

use super::Digits;
use super::howell::{Pivot, reduced_echelon};
use crate::budget::Budget;

/// Splitting takes a number for each place and a step for each entry, which a large coset is not worth.
const MOST_SPLIT_PLACES: usize = 1 << 24;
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

/// A coset of its own, on some of the places.
struct Part {
    /// Where its places are in the whole, unless it is the whole.
    places: Option<Vec<usize>>,
    /// The member that the basis has reduced.
    origin: Digits,
    basis: Vec<Pivot>,
}

/// The search ends early at `lower_bound`, a weight that the caller knows no member to be below.
pub fn lightest(mut member: Digits, generators: Vec<Digits>, lower_bound: u64, budget: &Budget) -> Lightest {
    let is_quick = (generators.len() as u64).pow(2) * member.len() as u64 <= QUICK_WORK;
    let preparing = budget.portion(0.5);
    let (basis, is_whole) =
        reduced_echelon(generators, || is_quick || preparing.allows("sorting the quiet patterns"));
    for pivot in &basis {
        pivot.reduce(&mut member);
    }
    let mut parts = split(&member, basis);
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

/// Rows that share no place, even by way of others, can be chosen apart.
fn split(member: &Digits, basis: Vec<Pivot>) -> Vec<Part> {
    if basis.is_empty() {
        return Vec::new();
    } else if member.len() > MOST_SPLIT_PLACES
        || basis.iter().map(|pivot| pivot.row.weight()).sum::<u64>() > QUICK_WORK
    {
        return vec![Part { places: None, origin: member.clone(), basis }];
    }
    let mut leaders: Vec<usize> = (0..basis.len()).collect();
    let leader = |leaders: &mut [usize], mut row: usize| {
        while leaders[row] != row {
            leaders[row] = leaders[leaders[row]];
            row = leaders[row];
        }
        row
    };
    let mut last_rows: Vec<Option<u32>> = vec![None; member.len()];
    for (row, pivot) in basis.iter().enumerate() {
        for (place, _) in pivot.row.nonzero() {
            if let Some(other) = last_rows[place].replace(row as u32) {
                let other = leader(&mut leaders, other as usize);
                leaders[other] = row;
            }
        }
    }

    // Places are ordered by the last row that touches them, which lets `branch_and_bound` weigh them early.
    let mut closing = vec![Vec::new(); basis.len()];
    for (place, row) in last_rows.into_iter().enumerate() {
        if let Some(row) = row {
            closing[row as usize].push(place);
        }
    }
    let mut groups = vec![Vec::new(); basis.len()];
    (0..basis.len()).for_each(|row| groups[leader(&mut leaders, row)].push(row));
    let mut new_places = vec![0_u32; member.len()];
    let parts = groups.into_iter().filter(|rows| !rows.is_empty()).map(|rows| {
        let places: Vec<usize> = rows.iter().flat_map(|&row| closing[row].iter().copied()).collect();
        places.iter().enumerate().for_each(|(new, &old)| new_places[old] = new as u32);
        let basis = rows.iter().map(|&row| {
            let mut moved = Digits::zeros(member.modulus(), places.len());
            basis[row]
                .row
                .nonzero()
                .for_each(|(place, value)| moved.add_at(new_places[place] as usize, value));
            Pivot { column: new_places[basis[row].column] as usize, row: moved }
        });
        let origin = Digits::of(member.modulus(), places.iter().map(|&place| member.get(place)));
        Part { basis: basis.collect(), origin, places: Some(places) }
    });
    parts.collect()
}

impl Part {
    /// The logarithm of the number of members.
    fn bits(&self) -> f64 {
        self.basis.iter().map(|pivot| f64::from(pivot.order()).log2()).sum()
    }

    /// About how many steps it takes to add or weigh a vector.
    fn vector_cost(&self) -> u64 {
        let per_step = if self.origin.modulus().is_two() { 64 } else { 8 };
        (32 + self.origin.len() / per_step) as u64
    }

    /// Searches until the best is proved, weighs at most `enough`, or the budget ends.
    fn search(&self, enough: u64, budget: &Budget) -> Lightest {
        let mut best = Lightest::new(self.origin.clone());
        let is_open = |best: &Lightest| best.weight > best.bound.max(enough);
        let (is_binary, is_small) = (self.origin.modulus().is_two(), self.bits() <= QUICK_BITS);
        let quick_steps = QUICK_WORK / self.vector_cost() / 4;
        // A search that takes no time to speak of is made even when none is left.
        let has_time = !budget.is_over() || self.bits() <= INSTANT_BITS;

        // A small binary coset is weighed whole sooner than it can be bounded.
        if is_binary && is_small && is_open(&best) {
            walsh::search(self, &mut best, budget);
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
        if is_binary && has_time && is_open(&best) {
            walsh::search(self, &mut best, budget);
        }
        // With two states the transform has had its turn, and branching is only a long shot.
        if has_time && is_open(&best) {
            let share = if is_binary { 0.2 } else { 0.6 };
            branch_and_bound::search(self, &mut best, u64::MAX, &budget.portion(share));
        }
        // No proof is in reach, so the time that is left goes to a lighter member.
        if is_open(&best) {
            information_sets::decode(self, &mut best, enough, u64::MAX, budget);
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::Modulus;
    use crate::random::Random;

    fn lightest_naive(member: &Digits, generators: &[Digits]) -> u64 {
        let Some((first, rest)) = generators.split_first() else { return member.weight() };
        let mut member = member.clone();
        let mut next = || {
            member.add(first);
            lightest_naive(&member, rest)
        };
        (0..first.modulus().get()).map(|_| next()).min().unwrap()
    }

    #[test]
    fn every_search_agrees_with_trying_all_members() {
        let (mut random, budget) = (Random::new(2), Budget::within(std::time::Duration::MAX));
        let small = [(2, 7, 30), (3, 5, 12), (4, 4, 20), (6, 4, 9), (8, 3, 9), (9, 3, 40), (12, 3, 7)];
        let vectorized = [(2, 17, 300), (2, 17, 40_000)];
        for (modulus, dimensions, length) in small.into_iter().cycle().take(300).chain(vectorized) {
            let modulus = Modulus::new(modulus).unwrap();
            let (sparsity, period) = (random.between(1, 3), length.min(3000));
            let mut noise = || {
                let factor = random.between(1, usize::from(modulus.get()) - 1) as u8;
                let values = (0..period).map(|_| {
                    if random.below(sparsity) > 0 { 0 } else { random.below(modulus.get().into()) as u8 }
                });
                Digits::of(modulus, values.collect::<Vec<u8>>().into_iter().cycle().take(length))
                    .scaled(factor)
            };
            let (mut member, generators) = (noise(), (0..dimensions).map(|_| noise()).collect::<Vec<_>>());
            let whole = lightest(member.clone(), generators.clone(), 0, &budget);
            let fewest = lightest_naive(&member, &generators);
            assert_eq!((whole.member.weight(), whole.weight, whole.bound), (fewest, fewest, fewest));

            let (basis, _) = reduced_echelon(generators, || true);
            for pivot in &basis {
                pivot.reduce(&mut member);
            }
            for part in split(&member, basis).iter().filter(|_| length < 1000) {
                let (mut exact, mut bounded) =
                    (Lightest::new(part.origin.clone()), Lightest::new(part.origin.clone()));
                branch_and_bound::search(part, &mut exact, u64::MAX, &budget);
                information_sets::brouwer_zimmermann(part, &mut bounded, 2000);
                information_sets::decode(part, &mut bounded, 0, 200, &budget);
                assert_eq!(exact.weight, part.search(0, &budget).weight);
                assert!(bounded.bound <= exact.weight && exact.weight <= bounded.member.weight());
            }
        }
    }
}
