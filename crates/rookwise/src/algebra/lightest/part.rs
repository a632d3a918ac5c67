//! The independent parts of a coset.

use super::{Board, Lightest, QUICK_WORK};
use crate::algebra::howell::Pivot;
use crate::algebra::{Costs, Digits, ones};
use crate::machine::vectorized;

/// Splitting needs memory for each place and time for each nonzero entry, so longer vectors are not split.
const MOST_SPLIT_PLACES: usize = 1 << 24;

/// The coset `origin + span(basis)`, on a subset of the places of a larger coset.
pub struct Part {
    /// For each place of this part, its index in the larger coset. `None` if the part has all places, in order.
    pub places: Option<Vec<usize>>,
    /// The board whose cells are the places of the larger coset, if there is one.
    pub board: Option<Board>,
    pub origin: Digits,
    pub basis: Vec<Pivot>,
    pub costs: Costs,
}

/// Splits a coset into connected components, by union-find: two basis rows are connected if both are nonzero at
/// some place. Each component can be minimised independently.
pub fn split(member: &Digits, basis: Vec<Pivot>, costs: &Costs, board: Option<Board>) -> Vec<Part> {
    if basis.is_empty() {
        return Vec::new();
    } else if member.len() > MOST_SPLIT_PLACES
        || basis.iter().map(|pivot| pivot.row.weight()).sum::<u64>() > QUICK_WORK
    {
        return vec![Part { places: None, board, origin: member.clone(), basis, costs: costs.clone() }];
    }
    let mut parents: Vec<usize> = (0..basis.len()).collect();
    let find_root = |parents: &mut [usize], mut row: usize| {
        while parents[row] != row {
            parents[row] = parents[parents[row]];
            row = parents[row];
        }
        row
    };
    let mut last_rows: Vec<Option<u32>> = vec![None; member.len()];
    for (row, pivot) in basis.iter().enumerate() {
        for (place, _) in pivot.row.nonzero() {
            if let Some(other) = last_rows[place].replace(row as u32) {
                let other = find_root(&mut parents, other as usize);
                parents[other] = row;
            }
        }
    }

    // Order the places by the last row that is nonzero there, so that `branch_and_bound` knows their values early.
    let mut places_by_last_row = vec![Vec::new(); basis.len()];
    for (place, row) in last_rows.into_iter().enumerate() {
        if let Some(row) = row {
            places_by_last_row[row as usize].push(place);
        }
    }
    let mut groups = vec![Vec::new(); basis.len()];
    (0..basis.len()).for_each(|row| groups[find_root(&mut parents, row)].push(row));
    let mut new_places = vec![0_u32; member.len()];
    let parts = groups.into_iter().filter(|rows| !rows.is_empty()).map(|rows| {
        let places: Vec<usize> =
            rows.iter().flat_map(|&row| places_by_last_row[row].iter().copied()).collect();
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
        Part {
            basis: basis.collect(),
            origin,
            board,
            costs: costs.projected_onto(&places),
            places: Some(places),
        }
    });
    parts.collect()
}

impl Part {
    /// The base-2 logarithm of the number of members.
    pub fn bits(&self) -> f64 {
        self.basis.iter().map(|pivot| f64::from(pivot.order()).log2()).sum()
    }

    /// About how many steps it takes to add or weigh a vector.
    pub fn vector_cost(&self) -> u64 {
        self.origin.pass_work() + if self.costs.is_plain() { 0 } else { 2 * self.origin.len() as u64 }
    }

    /// Whether the weight of a member is its number of 1 bits, as the transform needs.
    pub fn is_binary(&self) -> bool {
        self.origin.modulus().is_two() && self.costs.is_plain()
    }

    pub fn weighed(&self, member: Digits) -> Lightest {
        Lightest::new(member, &self.costs, 0)
    }

    /// The origin of a binary coset, plus the rows that `choice` has a 1 for.
    pub fn member(&self, choice: u64) -> Digits {
        let mut member = self.origin.clone();
        ones(choice).for_each(|row| member.add(&self.basis[row].row));
        member
    }

    /// The weight of `self.member(choice)`.
    pub fn weight(&self, choice: u64) -> u64 {
        let mut words = self.origin.words().to_vec();
        vectorized(
            #[inline(always)]
            || {
                for row in ones(choice) {
                    words
                        .iter_mut()
                        .zip(self.basis[row].row.words())
                        .for_each(|(word, other)| *word ^= other);
                }
                words.iter().map(|word| u64::from(word.count_ones())).sum()
            },
        )
    }
}
