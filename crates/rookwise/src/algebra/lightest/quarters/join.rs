//! Weighs the members whose best quarter and runner-up are two given ones, for a band of u + 3v.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::projections::{Inverse, Views};
use super::saving_bounds::Ceilings;
use super::{List, Quarters};
use crate::algebra::ones;
use crate::budget::Budget;

/// A thread takes on about this many pairs at a time.
const SHARE_PAIRS: u64 = 1 << 20;

const BATCH: usize = 512;
/// With more places, weighing all pairs of a share could take seconds.
const SLOW_PLACES: usize = 1 << 14;

pub struct Join<'a> {
    quarters: &'a Quarters<'a>,
    lists: &'a [List],
    /// The best quarter, the runner-up, and the other two.
    order: [usize; 4],
    band: RangeInclusive<i64>,
    /// For the first two, what each bit of a view reduces to.
    images: [Vec<Views>; 2],
    /// All the ways to choose the bits that those two leave open.
    open: Vec<Views>,
    /// How many of the best quarter's entries can reach the band.
    leaders: usize,
    /// The runner-up's entries that can, the best first. Two choices fit together if they reduce to the same in
    /// their own two quarters.
    partners: FxHashMap<[u64; 2], Vec<Partner>>,
}

#[derive(Clone, Copy)]
struct Partner {
    /// The low bits of what it adds to the views of the other two quarters.
    others: [u32; 2],
    index: u32,
    /// Its saving in the units of the ceilings, rounded up.
    units: u8,
}

impl<'a> Join<'a> {
    pub fn new(
        quarters: &'a Quarters<'a>,
        lists: &'a [List],
        pair: [usize; 2],
        band: RangeInclusive<i64>,
    ) -> Self {
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|quarter| pair.iter().position(|given| given == quarter).unwrap_or(2));
        let inverse = Inverse::new(&quarters.rows, &pair);
        let images = pair.map(|quarter| {
            let bits = 0..quarters.classes[quarter].basis.len();
            bits.map(|bit| inverse.reduce(Views::single(quarter, 1 << bit))).collect()
        });
        let open = (0..1 << inverse.open.len()).map(|choice| sum(&inverse.open, choice)).collect();
        let [first, second] = pair.map(|quarter| &lists[quarter]);
        let below = band.start() - 1;
        let leaders = first.above((below / 4).max(below - 3 * second.saving(0)));
        let mut join =
            Self { quarters, lists, order, band, images, open, leaders, partners: FxHashMap::default() };
        for index in 0..if leaders == 0 { 0 } else { second.above((below - first.saving(0)).div_euclid(3)) } {
            let reduced = join.reduced(1, index);
            let others = [order[2], order[3]].map(|quarter| reduced.0[quarter] as u32);
            let partner = Partner {
                others,
                index: index as u32,
                units: ((second.saving(index) + second.unit - 1) / second.unit) as u8,
            };
            join.partners.entry(pair.map(|quarter| reduced.0[quarter])).or_default().push(partner);
        }
        join
    }

    /// Into how many shares the work had better be divided.
    pub fn shares(&self) -> u64 {
        let Some(partners) = self.partners.values().next() else { return 0 };
        let pairs: usize = (0..self.leaders).map(|leader| self.in_band(leader, partners).len()).sum();
        ((pairs * self.open.len()) as u64).div_ceil(SHARE_PAIRS).min(self.leaders as u64)
    }

    /// The member that saves the most in one of the `shares`, if any saves more than `needed`. It gives up when
    /// the budget ends.
    pub fn best(
        &self,
        share: u64,
        shares: u64,
        mut needed: i64,
        budget: &Budget,
    ) -> Option<(Reverse<i64>, Views)> {
        let [first, second, third, fourth] = self.order;
        let [coarse, fine] =
            [0, 1].map(|grain| [third, fourth].map(|quarter| &self.lists[quarter].ceilings[grain]));
        let (unit, is_slow) = (self.lists[first].unit, self.quarters.part.origin.len() > SLOW_PLACES);
        let (mut best, mut after_coarse, mut after_fine) = (None, Vec::new(), Vec::new());
        for leader in (share as usize..self.leaders).step_by(shares as usize) {
            let (reduced, saving) = (self.reduced(0, leader), self.lists[first].saving(leader));
            let Some(partners) = self.partners.get(&[reduced.0[first], reduced.0[second]]) else { continue };
            let partners = self.in_band(leader, partners);
            for own in self.open.iter().map(|&open| reduced ^ open) {
                let others = [own.0[third] as u32, own.0[fourth] as u32];
                for batch in partners.chunks(BATCH) {
                    let units = (needed - saving).div_euclid(unit) as i32;
                    sift(batch, others, coarse, units, &mut after_coarse);
                    sift(&after_coarse, others, fine, units, &mut after_fine);
                    if !after_fine.is_empty() && is_slow && budget.is_over() {
                        return best;
                    }
                    for partner in &after_fine {
                        if let Some((total, views)) = self.weigh(leader, own, partner.index as usize, needed)
                        {
                            (best, needed) = (Some((Reverse(total), views)), total);
                        }
                    }
                }
            }
        }
        best
    }

    /// What a pair saves, with its views, if that is more than `needed`.
    fn weigh(&self, leader: usize, own: Views, partner: usize, needed: i64) -> Option<(i64, Views)> {
        let [first, second, third, fourth] = self.order;
        let mut views = own ^ self.reduced(1, partner);
        views.0[first] = self.lists[first].listing.entries[leader].choice;
        views.0[second] = self.lists[second].listing.entries[partner].choice;
        let saving = |quarter: usize| {
            self.lists[quarter].listing.cutoff
                - self.quarters.classes[quarter].weight(views.0[quarter]) as i64
        };
        let three = self.lists[first].saving(leader) + self.lists[second].saving(partner) + saving(third);
        let ceiling = i64::from(self.lists[fourth].ceilings[1].look_up()(views.0[fourth] as u32))
            * self.lists[fourth].unit;
        (three + ceiling > needed)
            .then(|| (three + saving(fourth), views))
            .filter(|&(total, _)| total > needed)
    }

    /// What an entry of the best quarter (0) or of the runner-up (1) reduces to.
    fn reduced(&self, rank: usize, index: usize) -> Views {
        sum(&self.images[rank], self.lists[self.order[rank]].listing.entries[index].choice)
    }

    /// The partners that lie in the band with a leader and save no more. On a tie the earlier quarter leads.
    fn in_band<'b>(&self, leader: usize, partners: &'b [Partner]) -> &'b [Partner] {
        let saving = self.lists[self.order[0]].saving(leader);
        let most =
            (saving - i64::from(self.order[1] < self.order[0])).min((self.band.end() - saving).div_euclid(3));
        let least = (self.band.start() - saving + 2).div_euclid(3);
        let places = [most, least - 1].map(|saving| {
            let entries = self.lists[self.order[1]].above(saving);
            partners.partition_point(|partner| (partner.index as usize) < entries)
        });
        &partners[places[0]..places[1].max(places[0])]
    }
}

/// Keeps the partners that may save more than `needed` units, with the other two quarters. No branch or store waits for a
/// look-up, so that many are under way at once.
#[inline(never)]
fn sift(
    partners: &[Partner],
    others: [u32; 2],
    ceilings: [&Ceilings; 2],
    needed: i32,
    kept: &mut Vec<Partner>,
) {
    let (third, fourth) = (ceilings[0].look_up(), ceilings[1].look_up());
    let mut passed = [0_u64; BATCH / 64];
    for (passed, partners) in passed.iter_mut().zip(partners.chunks(64)) {
        *passed = partners.iter().rev().fold(0, |passed, partner| {
            let most = third(others[0] ^ partner.others[0]) + fourth(others[1] ^ partner.others[1]);
            passed << 1 | u64::from(i32::from(partner.units) + most > needed)
        });
    }
    kept.clear();
    for (&passed, partners) in passed.iter().zip(partners.chunks(64)) {
        ones(passed).for_each(|index| kept.push(partners[index]));
    }
}

fn sum(rows: &[Views], choice: u64) -> Views {
    ones(choice).fold(Views::default(), |sum, row| sum ^ rows[row])
}
