//! Searches over information sets, as in the decoding of linear codes.
//!
//! An information set is a choice of pivots: places whose values determine a member of the coset. For each set, one
//! member is zero on the whole set. A light member is likely to be zero, or nearly zero, on some set.

use super::{Lightest, Part};
use crate::algebra::Digits;
use crate::budget::{Budget, Meter};
use crate::random::Random;

struct Tableau {
    member: Digits,
    rows: Vec<Digits>,
}

impl Tableau {
    fn new(part: &Part) -> Self {
        Self { member: part.origin.clone(), rows: part.basis.iter().map(|pivot| pivot.row.clone()).collect() }
    }

    /// The first place from `from` on that is `free` and where the row's entry is a unit (is invertible).
    fn unit_in(&self, row: usize, from: usize, free: impl Fn(usize) -> bool) -> Option<usize> {
        let row = &self.rows[row];
        let mut places =
            std::iter::successors(row.first_nonzero(from), |&place| row.first_nonzero(place + 1));
        places.find(|&place| free(place) && row.modulus().is_unit(row.get(place)))
    }

    /// Scales `row` to 1 at `place`, and eliminates that place from the other rows and from the member.
    fn pivot(&mut self, row: usize, place: usize) {
        let modulus = self.member.modulus();
        let pivot = self.rows[row].scaled(modulus.normalizer(self.rows[row].get(place)));
        for other in self.rows.iter_mut().chain([&mut self.member]) {
            other.add_multiple(&pivot, modulus.negate(other.get(place)), 0);
        }
        self.rows[row] = pivot;
    }
}

/// A member that agrees with `target` at as many of `places` as greedy pivoting allows, earlier places first.
pub fn member_agreeing_with(part: &Part, target: &Digits, places: impl Iterator<Item = usize>) -> Digits {
    let (modulus, mut tableau) = (target.modulus(), Tableau::new(part));
    tableau.member.add_multiple(target, modulus.negate(1), 0);
    let mut free_rows: Vec<usize> = (0..tableau.rows.len()).collect();
    for place in places {
        let has_unit =
            |&row: &usize| tableau.rows[row].get(place) != 0 && modulus.is_unit(tableau.rows[row].get(place));
        if let Some(index) = free_rows.iter().position(has_unit) {
            tableau.pivot(free_rows.swap_remove(index), place);
        }
    }
    tableau.member.add(target);
    tableau.member
}

/// The Brouwer–Zimmermann lower bound. All members of weight at most w on an information set are tried, so every
/// other member weighs more than w on that set. These bounds add up over disjoint sets.
///
/// For d rows and n places, each set takes O((d² + C(d + w, w)) · n) time.
pub fn brouwer_zimmermann(part: &Part, best: &mut Lightest, most_steps: u64, budget: &Budget) {
    let (rows, mut tableau) = (part.basis.len() as u64, Tableau::new(part));
    let sets = (part.origin.len() as u64 / rows).min(most_steps / (rows * rows));
    // With s values of cost 1 on a set, at most C(s + depth, depth) members weigh at most `depth` there.
    let (singles, mut depth, mut members) = (if part.costs.is_plain() { rows } else { 2 * rows }, 0, 1);
    while depth < 8 && sets * (members * (singles + depth + 1) / (depth + 1)) <= most_steps {
        (depth, members) = (depth + 1, members * (singles + depth + 1) / (depth + 1));
    }
    let mut is_used = vec![false; part.origin.len()];
    let set_work = (rows * rows + members) * part.vector_cost();
    for set in (1..=sets).take_while(|_| budget.allows(set_work, "bounding")) {
        let mut places = Vec::new();
        for row in 0..tableau.rows.len() {
            let Some(place) = tableau.unit_in(row, 0, |place| !is_used[place]) else { return };
            is_used[place] = true;
            places.push(place);
            tableau.pivot(row, place);
        }
        try_near(part, &tableau.member, (&tableau.rows, &places), depth, best);
        best.bound = best.weight.min(best.bound.max(set * (depth + 1)));
        if best.bound == best.weight {
            return;
        }
    }
}

/// Offers `member` plus every combination of the rows that weighs at most `depth` at their pivots.
fn try_near(
    part: &Part,
    member: &Digits,
    (rows, pivots): (&[Digits], &[usize]),
    depth: u64,
    best: &mut Lightest,
) {
    best.offer(member, part.costs.weight(member));
    for first in (0..rows.len()).filter(|_| depth > 0) {
        for value in 1..member.modulus().get() {
            if let Some(depth_left) = depth.checked_sub(part.costs.of(pivots[first], value)) {
                let mut next = member.clone();
                next.add_multiple(&rows[first], value, 0);
                try_near(part, &next, (&rows[first + 1..], &pivots[first + 1..]), depth_left, best);
            }
        }
    }
}

/// Information-set decoding (Prange, 1962). Each round descends greedily along the rows, both from the member that is zero at the
/// pivots and from the best member so far, and then moves one random pivot. A round takes O(d · k · n) time for d rows,
/// modulus k and n places.
pub fn decode(part: &Part, best: &mut Lightest, enough: u64, most_steps: u64, budget: &Budget) {
    let (mut tableau, mut random) = (Tableau::new(part), Random::new(most_steps));
    let mut meter = budget.meter("local search");
    let steps_in_round = 4 * part.basis.len() as u64 * u64::from(part.origin.modulus().get());
    for _ in 0..=most_steps / steps_in_round {
        for start in [tableau.member.clone(), best.member.clone()] {
            let reached = descend(part, start, &tableau.rows, &mut meter);
            best.offer(&reached.member, reached.weight);
        }
        if best.weight <= best.bound.max(enough)
            || !meter.allows(part.basis.len() as u64 * part.vector_cost())
        {
            return;
        }
        let row = random.below(tableau.rows.len());
        if let Some(place) = tableau.unit_in(row, random.below(part.origin.len()), |_| true) {
            tableau.pivot(row, place);
        }
    }
}

fn descend(part: &Part, start: Digits, rows: &[Digits], meter: &mut Meter<'_>) -> Lightest {
    let row_work = part.vector_cost() * u64::from(2 * u16::from(start.modulus().get()) - 3);
    let mut reached = part.weighed(start);
    for row in rows.iter().take_while(|_| meter.allows(row_work)) {
        if part.is_binary() && reached.member.weight_of_sum(row, 0) >= reached.weight {
            continue;
        }
        let mut trial = reached.member.clone();
        for _ in 1..row.modulus().get() {
            trial.add(row);
            reached.offer(&trial, part.costs.weight(&trial));
        }
    }
    reached
}
