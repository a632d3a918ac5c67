//! The lightest member of a binary coset whose places fall into four quarters of low rank.
//!
//! Each quarter lists its lightest choices, all those below a cutoff, by a transform of its own. A choice *saves*
//! what it weighs less than the cutoff, so an unlisted one saves nothing. Two quarters' choices all but fix a member.
//! If its two best quarters save u ≥ v, it saves at most u + 3v, so only pairs from the heads of the lists can win.

mod join;
mod projections;
mod saving_bounds;

use self::join::Join;
use self::projections::{Inverse, Views};
use self::saving_bounds::Ceilings;
use super::walsh::{self, Listing, Terms};
use super::{Lightest, Part};
use crate::algebra::Digits;
use crate::algebra::howell::Pivot;
use crate::budget::Budget;
use crate::machine::sweep;

/// A quarter of more rows would take hours to list.
const MOST_ROWS: usize = 42;
/// Two quarters may leave this many bits open.
const MOST_OPEN: usize = 6;
/// Quarters of at most this many rows are merged sooner than any other search could help.
const QUICK_ROWS: usize = 24;

pub struct Quarters<'a> {
    part: &'a Part,
    classes: [Part; 4],
    /// How each row of the part looks in the quarters.
    rows: Vec<Views>,
}

/// How long the lists are. Any lengths are sound, and too short ones only cost the proof.
#[derive(Clone, Copy)]
pub struct Reach {
    /// How many standard deviations below its mean a quarter's cutoff lies.
    pub deviations: f64,
    pub most_entries: usize,
}

/// A quarter's list, with its quick look-ups.
struct List {
    listing: Listing,
    ceilings: [Ceilings; 2],
    /// What a ceiling counts in, which is the same for all four.
    unit: i64,
}

impl List {
    fn saving(&self, index: usize) -> i64 {
        self.listing.entries.get(index).map_or(0, |entry| self.listing.cutoff - entry.weight)
    }

    /// How many entries save more than this.
    fn above(&self, saving: i64) -> usize {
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
        if !part.origin.modulus().is_two() || part.basis.len() > 2 * MOST_ROWS + MOST_OPEN {
            return None;
        }
        let classes = part
            .classes(2)
            .into_iter()
            .map(|places| Some(part.seen_at(places)).filter(|class| class.basis.len() <= most_rows));
        let classes: [Part; 4] = classes.collect::<Option<Vec<Part>>>()?.try_into().ok()?;
        let rows: Vec<Views> = part.basis.iter().map(|pivot| Views::of(&pivot.row, &classes)).collect();
        let is_fixed = ordered_pairs().all(|pair| Inverse::new(&rows, &pair).open.len() <= MOST_OPEN);
        is_fixed.then_some(Self { part, classes, rows })
    }

    pub fn is_quick(&self) -> bool {
        self.classes.iter().all(|class| class.basis.len() <= QUICK_ROWS)
    }

    /// With d rows, the lightest of random members has quarters about 0.56·√d deviations below their means, and a
    /// quarter's best lies 0.78·√d below. So a runner-up that matters lies at least 0.49·√d below.
    pub fn usual_reach(&self) -> Reach {
        Reach { deviations: 0.44 * (self.rows.len() as f64).sqrt(), most_entries: 1 << 21 }
    }

    pub fn search(&self, reach: Reach, best: &mut Lightest, budget: &Budget) {
        let listings = self.classes.iter().enumerate().map(|(quarter, class)| {
            let (terms, share) = (Terms::new(class, budget)?, 1.0 / (4.5 - quarter as f64));
            Some(terms.list(terms.below_mean(reach.deviations), reach.most_entries, &budget.portion(share)))
        });
        let Some(listings) = listings.collect::<Option<Vec<Listing>>>() else { return };
        let tops =
            listings.iter().filter_map(|listing| Some(listing.cutoff - listing.entries.first()?.weight));
        let unit = 1 + tops.max().unwrap_or(0) / 255;
        let with_ceilings =
            |listing| List { ceilings: Ceilings::coarse_and_fine(&listing, unit), listing, unit };
        let lists: Vec<List> = listings.into_iter().map(with_ceilings).collect();
        let cutoffs: i64 = lists.iter().map(|list| list.listing.cutoff).sum();
        let by_pairs = self.merge(&lists, cutoffs, best, budget);
        if lists.iter().all(|list| list.listing.is_whole) {
            let tops = lists.iter().map(|list| list.saving(0));
            let alone = if by_pairs <= cutoffs - best.weight as i64
                && self.complete_alone(&lists, cutoffs, best, budget)
            {
                0
            } else {
                tops.clone().max().unwrap_or(0)
            };
            // This is the most that a member saves which has not been weighed or ruled out.
            let unseen = by_pairs.max(alone).min(tops.sum());
            best.bound = best.bound.max(best.weight.min((cutoffs - unseen).max(0) as u64));
        }
    }

    /// Tries the pairs in bands of falling u + 3v, and returns the most of that among those that it left.
    fn merge(&self, lists: &[List], cutoffs: i64, best: &mut Lightest, budget: &Budget) -> i64 {
        // Each band then takes about three times as long as the one before.
        let width = 1 + self.part.origin.len().isqrt() as i64 / 8;
        let mut left = 4 * lists.iter().map(|list| list.saving(0)).max().unwrap_or(0);
        loop {
            let needed = cutoffs - best.weight as i64;
            if left <= needed.max(0) {
                return left;
            }
            let band = (left - width.max((left - needed) / 4)).max(needed.max(0)) + 1..=left;
            let joins: Vec<Join<'_>> =
                ordered_pairs().map(|pair| Join::new(self, lists, pair, band.clone())).collect();
            let shares = joins.iter().map(Join::shares).max().unwrap_or(0).max(1);
            let found = sweep(12 * shares, budget, |chunk| {
                joins[chunk as usize % 12].best(chunk / 12, shares, needed, budget)
            });
            if let Some((_, views)) = found.least {
                let member = self.member(views);
                best.offer(&member, member.weight());
            }
            if !found.finished || budget.is_over() {
                return left;
            }
            left = band.start() - 1;
        }
    }

    /// A choice that saves enough on its own needs no listed partner, so all members with it are weighed. Says
    /// whether that was done for every such choice.
    fn complete_alone(&self, lists: &[List], cutoffs: i64, best: &mut Lightest, budget: &Budget) -> bool {
        let zero = self.member(Views::default());
        lists.iter().enumerate().all(|(quarter, list)| {
            let inverse = Inverse::new(&self.rows, &[quarter]);
            let basis = inverse.open.iter().map(|&views| {
                let mut row = self.member(views);
                row.add(&zero);
                Pivot { column: row.first_nonzero(0).unwrap_or(0), row }
            });
            let mut rest = Part { places: None, board: None, origin: zero.clone(), basis: basis.collect() };
            list.listing.entries.iter().all(|entry| {
                if list.listing.cutoff - entry.weight <= cutoffs - best.weight as i64 {
                    return true;
                } else if budget.is_over() {
                    return false;
                }
                let wanted = Views::single(quarter, entry.choice);
                rest.origin = self.member(inverse.reduce(wanted) ^ wanted);
                let mut found = Lightest { bound: 0, ..best.clone() };
                walsh::search(&rest, &mut found, budget);
                best.offer(&found.member, found.weight);
                found.bound == found.weight
            })
        })
    }

    fn member(&self, views: Views) -> Digits {
        let mut member = Digits::zeros(self.part.origin.modulus(), self.part.origin.len());
        for (class, view) in self.classes.iter().zip(views.0) {
            let places = class.places.as_deref().unwrap_or_default();
            class.member(view).nonzero().for_each(|(place, value)| member.add_at(places[place], value));
        }
        member
    }
}
