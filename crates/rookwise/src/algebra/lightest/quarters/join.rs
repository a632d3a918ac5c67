//! A hash join of two quarters' lists. It evaluates the members whose best quarter saves u and whose second-best
//! quarter saves v, for one ordered pair of quarters and one band of values of u + 3v. A *leader* is an entry of
//! the best quarter's list, and a *partner* is an entry of the second-best quarter's list.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::projections::{Echelon, Projections};
use super::saving_bounds::SavingBounds;
use super::{List, Quarters};
use crate::algebra::ones;
use crate::budget::Budget;

/// The approximate number of pairs in one chunk, which is one thread's unit of work.
const CHUNK_PAIRS: u64 = 1 << 20;

const BATCH: usize = 512;

pub struct Join<'a> {
    quarters: &'a Quarters<'a>,
    lists: &'a [List],
    /// The indices of the best quarter, the second-best quarter, and the other two.
    ranking: [usize; 4],
    band: RangeInclusive<i64>,
    /// For the best and the second-best quarter, the result of [`Echelon::reduce`] on each bit of a choice.
    images: [Vec<Projections>; 2],
    /// Every vector of the kernel: the ways to complete a member once those two quarters are fixed.
    kernel: Vec<Projections>,
    /// The number of leaders that save enough to reach the band.
    leaders: usize,
    /// The partners that save enough to reach the band, grouped by syndrome, with the greatest saving first. A
    /// leader and a partner belong to a common member exactly when their syndromes are equal.
    partners: FxHashMap<[u64; 2], Vec<Partner>>,
}

#[derive(Clone, Copy)]
struct Partner {
    /// The low bits of this partner's contribution to the choices in the other two quarters.
    others: [u32; 2],
    index: u32,
    /// This partner's saving, in the units of [`SavingBounds`] and rounded up.
    units: u8,
}

impl<'a> Join<'a> {
    pub fn new(
        quarters: &'a Quarters<'a>,
        lists: &'a [List],
        pair: [usize; 2],
        band: RangeInclusive<i64>,
    ) -> Self {
        let mut ranking = [0, 1, 2, 3];
        ranking.sort_by_key(|quarter| pair.iter().position(|given| given == quarter).unwrap_or(2));
        let echelon = Echelon::new(&quarters.rows, &pair);
        let images = pair.map(|quarter| {
            let bits = 0..quarters.classes[quarter].basis.len();
            bits.map(|bit| echelon.reduce(Projections::single(quarter, 1 << bit))).collect()
        });
        let kernel = (0..1 << echelon.kernel.len()).map(|choice| sum(&echelon.kernel, choice)).collect();
        let [first, second] = pair.map(|quarter| &lists[quarter]);
        let below = band.start() - 1;
        let leaders = first.count_above((below / 4).max(below - 3 * second.saving(0)));
        let mut join =
            Self { quarters, lists, ranking, band, images, kernel, leaders, partners: FxHashMap::default() };
        for index in
            0..if leaders == 0 { 0 } else { second.count_above((below - first.saving(0)).div_euclid(3)) }
        {
            let reduced = join.reduced(1, index);
            let others = [ranking[2], ranking[3]].map(|quarter| reduced.0[quarter] as u32);
            let partner = Partner {
                others,
                index: index as u32,
                units: ((second.saving(index) + second.unit - 1) / second.unit) as u8,
            };
            join.partners.entry(pair.map(|quarter| reduced.0[quarter])).or_default().push(partner);
        }
        join
    }

    pub fn setup_work(&self) -> u64 {
        super::ENTRY_WORK * (self.leaders + self.partners.values().map(Vec::len).sum::<usize>()) as u64
    }

    /// The number of chunks to divide the work into, from an estimate of the number of pairs.
    pub fn chunk_count(&self) -> u64 {
        // The order of a hash table differs between platforms, and the count must not.
        let Some((_, partners)) = self.partners.iter().min_by_key(|(key, _)| *key) else { return 0 };
        let pairs: usize = (0..self.leaders).map(|leader| self.in_band(leader, partners).len()).sum();
        ((pairs * self.kernel.len()) as u64).div_ceil(CHUNK_PAIRS).min(self.leaders as u64)
    }

    /// The member with the greatest saving in chunk number `chunk`, if any saves more than `needed`. The search may
    /// stop early when the budget ends.
    pub fn best(
        &self,
        chunk: u64,
        chunk_count: u64,
        mut needed: i64,
        budget: &Budget,
    ) -> Option<(Reverse<i64>, Projections)> {
        let [first, second, third, fourth] = self.ranking;
        let [coarse, fine] =
            [0, 1].map(|level| [third, fourth].map(|quarter| &self.lists[quarter].saving_bounds[level]));
        let (unit, mut meter) = (self.lists[first].unit, budget.meter("joining the quarters"));
        let evaluation_work = self.quarters.part.basis.len() as u64 * self.quarters.part.vector_cost() / 8;
        let (mut best, mut after_coarse, mut after_fine) = (None, Vec::new(), Vec::new());
        for leader in (chunk as usize..self.leaders).step_by(chunk_count as usize) {
            let (reduced, saving) = (self.reduced(0, leader), self.lists[first].saving(leader));
            let Some(partners) = self.partners.get(&[reduced.0[first], reduced.0[second]]) else { continue };
            let partners = self.in_band(leader, partners);
            for leader_part in self.kernel.iter().map(|&kernel| reduced ^ kernel) {
                let others = [leader_part.0[third] as u32, leader_part.0[fourth] as u32];
                for batch in partners.chunks(BATCH) {
                    let units = (needed - saving).div_euclid(unit) as i32;
                    filter_by_bounds(batch, others, coarse, units, &mut after_coarse);
                    filter_by_bounds(&after_coarse, others, fine, units, &mut after_fine);
                    if !meter.allows(20 + batch.len() as u64 + after_fine.len() as u64 * evaluation_work) {
                        return best;
                    }
                    for partner in &after_fine {
                        if let Some((total, projections)) =
                            self.evaluate(leader, leader_part, partner.index as usize, needed)
                        {
                            (best, needed) = (Some((Reverse(total), projections)), total);
                        }
                    }
                }
            }
        }
        best
    }

    /// The total saving and the projections of the member that a pair forms, if it saves more than `needed`.
    fn evaluate(
        &self,
        leader: usize,
        leader_part: Projections,
        partner: usize,
        needed: i64,
    ) -> Option<(i64, Projections)> {
        let [first, second, third, fourth] = self.ranking;
        let mut projections = leader_part ^ self.reduced(1, partner);
        projections.0[first] = self.lists[first].listing.entries[leader].choice;
        projections.0[second] = self.lists[second].listing.entries[partner].choice;
        let saving = |quarter: usize| {
            self.lists[quarter].listing.cutoff
                - self.quarters.classes[quarter].weight(projections.0[quarter]) as i64
        };
        let saving_of_three =
            self.lists[first].saving(leader) + self.lists[second].saving(partner) + saving(third);
        let fourth_bound =
            i64::from(self.lists[fourth].saving_bounds[1].look_up()(projections.0[fourth] as u32))
                * self.lists[fourth].unit;
        (saving_of_three + fourth_bound > needed)
            .then(|| (saving_of_three + saving(fourth), projections))
            .filter(|&(total, _)| total > needed)
    }

    /// The result of [`Echelon::reduce`] on a leader (`rank` 0) or on a partner (`rank` 1).
    fn reduced(&self, rank: usize, index: usize) -> Projections {
        sum(&self.images[rank], self.lists[self.ranking[rank]].listing.entries[index].choice)
    }

    /// The partners that put u + 3v in the band with this leader, and that save no more than the leader. If the two
    /// savings are equal, the quarter with the lower index is the leader, so that the pair is tried only once.
    fn in_band<'b>(&self, leader: usize, partners: &'b [Partner]) -> &'b [Partner] {
        let saving = self.lists[self.ranking[0]].saving(leader);
        let most = (saving - i64::from(self.ranking[1] < self.ranking[0]))
            .min((self.band.end() - saving).div_euclid(3));
        let least = (self.band.start() - saving + 2).div_euclid(3);
        let places = [most, least - 1].map(|saving| {
            let entries = self.lists[self.ranking[1]].count_above(saving);
            partners.partition_point(|partner| (partner.index as usize) < entries)
        });
        &partners[places[0]..places[1].max(places[0])]
    }
}

/// Keeps the partners whose saving, plus the upper bounds for the other two quarters, exceeds `needed` units. No
/// branch or store depends on a single lookup, so the processor can overlap many lookups.
#[inline(never)]
fn filter_by_bounds(
    partners: &[Partner],
    others: [u32; 2],
    saving_bounds: [&SavingBounds; 2],
    needed: i32,
    kept: &mut Vec<Partner>,
) {
    let (third, fourth) = (saving_bounds[0].look_up(), saving_bounds[1].look_up());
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

fn sum(rows: &[Projections], choice: u64) -> Projections {
    ones(choice).fold(Projections::default(), |sum, row| sum ^ rows[row])
}
