//! The lightest member of a binary coset whose places fall into four quarters of low rank.
//!
//! The coset is projected onto each quarter, and a Walsh–Hadamard transform lists the members of the projection
//! (the quarter's *choices*) that weigh less than a cutoff. The *saving* of a choice is the cutoff minus its
//! weight, so an unlisted choice saves at most zero. The choices in two quarters determine a member up to a few
//! bits. If a member's two best quarters save u ≥ v, the member saves at most u + 3v in total, so only pairs from
//! the tops of the lists can beat the best member so far.

mod join;
mod projections;
mod saving_bounds;

use self::join::Join;
use self::projections::{Echelon, Projections};
use self::saving_bounds::SavingBounds;
use super::walsh::{self, Listing, Terms};
use super::{Lightest, Part};
use crate::algebra::Digits;
use crate::algebra::howell::Pivot;
use crate::budget::Budget;
use crate::machine::sweep;

/// A quarter of higher rank would take hours to list.
const MOST_ROWS: usize = 42;
/// The most bits of a member that the choices in two quarters may leave undetermined.
const MOST_KERNEL_BITS: usize = 6;
/// The work of sorting or filing one listed choice.
const ENTRY_WORK: u64 = 100;

pub struct Quarters<'a> {
    part: &'a Part,
    classes: [Part; 4],
    /// The projections of each basis row of the part.
    rows: Vec<Projections>,
}

/// Limits on the length of the lists. Any limits give a valid bound, but short lists may fail to prove the optimum.
#[derive(Clone, Copy)]
pub struct ListLimits {
    /// How many standard deviations below its mean a quarter's cutoff lies.
    pub deviations: f64,
    pub most_entries: usize,
}

/// A quarter's listed choices, with coarse and fine tables of upper bounds on their savings.
struct List {
    listing: Listing,
    saving_bounds: [SavingBounds; 2],
    /// The saving that one unit in `saving_bounds` stands for. It is the same for all four quarters.
    unit: i64,
}

impl List {
    fn saving(&self, index: usize) -> i64 {
        self.listing.entries.get(index).map_or(0, |entry| self.listing.cutoff - entry.weight)
    }

    /// The number of entries whose saving is greater than `saving`.
    fn count_above(&self, saving: i64) -> usize {
        self.listing.entries.partition_point(|entry| self.listing.cutoff - entry.weight > saving)
    }
}

fn ordered_pairs() -> impl Iterator<Item = [usize; 2]> {
    (0..4)
        .flat_map(|first| (0..4).map(move |second| [first, second]))
        .filter(|[first, second]| first != second)
}

impl<'a> Quarters<'a> {
    /// The quarters by the parity of row and column, if their ranks suit the search.
    pub fn new(part: &'a Part) -> Option<Self> {
        let most_rows = MOST_ROWS.min(part.basis.len() * 4 / 5);
        if !part.is_binary() || part.basis.len() > 2 * MOST_ROWS + MOST_KERNEL_BITS {
            return None;
        }
        let classes = part
            .classes(2)
            .into_iter()
            .map(|places| Some(part.projected_onto(places)).filter(|class| class.basis.len() <= most_rows));
        let classes: [Part; 4] = classes.collect::<Option<Vec<Part>>>()?.try_into().ok()?;
        let rows: Vec<Projections> =
            part.basis.iter().map(|pivot| Projections::of(&pivot.row, &classes)).collect();
        let pairs_suffice =
            ordered_pairs().all(|pair| Echelon::new(&rows, &pair).kernel.len() <= MOST_KERNEL_BITS);
        pairs_suffice.then_some(Self { part, classes, rows })
    }

    /// The number of choices of all quarters together.
    pub fn members(&self) -> f64 {
        self.classes.iter().map(|class| class.bits().exp2()).sum()
    }

    /// In a random coset of rank d, each quarter of the lightest member is about 0.56·√d standard deviations below
    /// its mean, and the best choice of a quarter is about 0.78·√d below. So a second-best quarter that matters is
    /// at least 0.49·√d below, and the cutoff of 0.44·√d leaves a margin.
    pub fn usual_limits(&self) -> ListLimits {
        ListLimits { deviations: 0.44 * (self.rows.len() as f64).sqrt(), most_entries: 1 << 21 }
    }

    /// Improves `best` and its bound. Listing a quarter of rank q with n places takes O(n + q · 2^q) time. The time
    /// to join the lists depends on how many pairs could beat `best`.
    pub fn search(&self, limits: ListLimits, best: &mut Lightest, budget: &Budget) {
        let listings = self.classes.iter().enumerate().map(|(quarter, class)| {
            let (terms, share) = (Terms::new(class, budget)?, 1.0 / (4.5 - quarter as f64));
            Some(terms.list(terms.below_mean(limits.deviations), limits.most_entries, &budget.portion(share)))
        });
        let Some(listings) = listings.collect::<Option<Vec<Listing>>>() else { return };
        let top_savings =
            listings.iter().filter_map(|listing| Some(listing.cutoff - listing.entries.first()?.weight));
        let unit = 1 + top_savings.max().unwrap_or(0) / 255;
        let with_bounds =
            |listing| List { saving_bounds: SavingBounds::coarse_and_fine(&listing, unit), listing, unit };
        budget.charge(listings.iter().map(|listing| ENTRY_WORK * listing.entries.len() as u64).sum());
        let lists: Vec<List> = listings.into_iter().map(with_bounds).collect();
        let cutoff_sum: i64 = lists.iter().map(|list| list.listing.cutoff).sum();
        let by_pairs = self.search_pairs(&lists, cutoff_sum, best, budget);
        if lists.iter().all(|list| list.listing.is_complete) {
            let top_savings = lists.iter().map(|list| list.saving(0));
            let alone = if by_pairs <= cutoff_sum - best.weight as i64
                && self.search_single_choices(&lists, cutoff_sum, best, budget)
            {
                0
            } else {
                top_savings.clone().max().unwrap_or(0)
            };
            // An upper bound on the saving of any member that has been neither evaluated nor ruled out.
            let unseen_saving = by_pairs.max(alone).min(top_savings.sum());
            best.bound = best.bound.max(best.weight.min((cutoff_sum - unseen_saving).max(0) as u64));
        }
    }

    /// Tries the pairs in bands of decreasing u + 3v. Returns an upper bound on u + 3v for the pairs not tried.
    fn search_pairs(&self, lists: &[List], cutoff_sum: i64, best: &mut Lightest, budget: &Budget) -> i64 {
        // With this width, each band takes about three times as long as the one before.
        let width = 1 + self.part.origin.len().isqrt() as i64 / 8;
        let mut untried = 4 * lists.iter().map(|list| list.saving(0)).max().unwrap_or(0);
        loop {
            let needed = cutoff_sum - best.weight as i64;
            if untried <= needed.max(0) {
                return untried;
            }
            let band = (untried - width.max((untried - needed) / 4)).max(needed.max(0)) + 1..=untried;
            let joins: Vec<Join<'_>> =
                ordered_pairs().map(|pair| Join::new(self, lists, pair, band.clone())).collect();
            budget.charge(joins.iter().map(Join::setup_work).sum());
            let shares = joins.iter().map(Join::chunk_count).max().unwrap_or(0).max(1);
            let found = sweep(12 * shares, 0, budget, |chunk| {
                joins[chunk as usize % 12].best(chunk / 12, shares, needed, budget)
            });
            if let Some((_, projections)) = found.least {
                let member = self.member(projections);
                best.offer(&member, member.weight());
            }
            if !found.finished || budget.is_over() {
                return untried;
            }
            untried = band.start() - 1;
        }
    }

    /// A choice that saves enough by itself can beat `best` with no listed choice in any other quarter, so every
    /// member with that choice is evaluated. Returns whether this was completed for all such choices.
    fn search_single_choices(
        &self,
        lists: &[List],
        cutoff_sum: i64,
        best: &mut Lightest,
        budget: &Budget,
    ) -> bool {
        let zero = self.member(Projections::default());
        lists.iter().enumerate().all(|(quarter, list)| {
            let echelon = Echelon::new(&self.rows, &[quarter]);
            let basis = echelon.kernel.iter().map(|&projections| {
                let mut row = self.member(projections);
                row.add(&zero);
                Pivot { column: row.first_nonzero(0).unwrap_or(0), row }
            });
            let mut rest = Part {
                places: None,
                board: None,
                origin: zero.clone(),
                basis: basis.collect(),
                costs: self.part.costs.clone(),
            };
            list.listing.entries.iter().all(|entry| {
                if list.listing.cutoff - entry.weight <= cutoff_sum - best.weight as i64 {
                    return true;
                } else if !budget.allows(self.member_work(), "joining the quarters") {
                    return false;
                }
                let wanted = Projections::single(quarter, entry.choice);
                rest.origin = self.member(echelon.reduce(wanted) ^ wanted);
                let mut found = Lightest { bound: 0, ..best.clone() };
                walsh::search(&rest, &mut found, budget);
                best.offer(&found.member, found.weight);
                found.bound == found.weight
            })
        })
    }

    fn member_work(&self) -> u64 {
        4 * self.part.origin.len() as u64
    }

    fn member(&self, projections: Projections) -> Digits {
        let mut member = Digits::zeros(self.part.origin.modulus(), self.part.origin.len());
        for (class, choice) in self.classes.iter().zip(projections.0) {
            let places = class.places.as_deref().unwrap_or_default();
            class.member(choice).nonzero().for_each(|(place, value)| member.add_at(places[place], value));
        }
        member
    }
}
