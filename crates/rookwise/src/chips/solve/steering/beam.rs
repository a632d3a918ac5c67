//! The beam. Where it dies out, it backs up and widens, or aims for another ending.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{Order, SCARCE_EVENNESS, Steering, Weights, head, is_scarce, partners, reversed};
use crate::budget::Budget;
use crate::chips::Hop;
use crate::chips::solve::ledger::{GIVER, TAKER};
use crate::random::scattered;

/// The beam is narrowed to its best order after so many steps, which bounds its memory.
const STRETCH: usize = 4096;
const WIDEST: u64 = 512;
/// So little work takes no time to speak of, and is done even when none is left.
const INSTANT_WORK: u64 = 250_000;
/// How many of the last deliveries are searched anew to make all cells end together.
const WINDOWS: [usize; 2] = [240, 16_000];
/// Where partners are scarce: how much uneven depths count, and the least width of the beam.
const ATTEMPTS: [(f32, usize); 6] =
    [(SCARCE_EVENNESS, 3), (1.4, 8), (2.8, 16), (0.9, 32), (2.0, 64), (1.4, 256)];
const ENDING_WIDTH: usize = 16;

/// A delivery after one of the orders in the beam. From the top, its bits are the score, the order, the giver and the
/// taker, so that ranking steps is sorting integers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step(u64);

impl Step {
    fn new(score: f32, parent: usize, [giver, taker]: Hop) -> Self {
        let bits = score.to_bits();
        let rank = if score.is_sign_negative() { !bits } else { bits | 1 << 31 };
        Self(u64::from(rank) << 32 | (parent as u64) << 16 | u64::from(giver << 8 | taker))
    }

    fn parent(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    fn hop(self) -> Hop {
        [self.0 >> 8, self.0].map(|bits| u32::from(bits as u8))
    }
}

impl Steering<'_> {
    pub(super) fn search_widely(&mut self, budget: &Budget) -> Vec<Hop> {
        if !is_scarce(self.size, self.total) {
            return self.search(&WINDOWS, 1..=budget.work(WIDEST).min(32 * WIDEST) as usize, budget);
        }
        // Here a dead end is prepared thousands of steps before it shows, so a fresh start does more than a wide beam.
        // An order is as good backwards, and what makes an ending hard seldom makes a beginning so.
        let (reversed, mut furthest) = (reversed(&self.dues), Vec::new());
        for (evenness, width) in ATTEMPTS {
            self.evenness = evenness;
            furthest =
                std::cmp::max_by_key(furthest, self.search(&WINDOWS, width..=4 * width, budget), Vec::len);
            if furthest.len() == self.total || self.is_spent(budget) {
                break;
            }
            let mut backwards = self.of(reversed.iter().map(Vec::as_slice).collect());
            let hops = backwards.search(&WINDOWS, width..=4 * width, budget);
            self.work = backwards.work;
            if hops.len() == self.total {
                return hops.into_iter().rev().collect();
            } else if self.is_spent(budget) {
                break;
            }
        }
        furthest
    }

    /// The same search for other digits. It goes on counting the work.
    fn of<'b>(&self, dues: Vec<&'b [u8]>) -> Steering<'b> {
        let Self { work, usual_work, evenness, .. } = *self;
        Steering { work, usual_work, evenness, ..Steering::new(self.size, dues) }
    }

    /// The longest order that it finds. An ending is searched anew within each of these numbers of last deliveries.
    pub(super) fn search(
        &mut self,
        windows: &[usize],
        widths: RangeInclusive<usize>,
        budget: &Budget,
    ) -> Vec<Hop> {
        let (narrowest, widest) = widths.into_inner();
        let (mut hops, mut furthest, mut order) = (Vec::new(), Vec::new(), self.after(&[]));
        let mut width = narrowest;
        while hops.len() < self.total {
            let stretch = self.beam(&order, self.total - hops.len(), width, budget);
            for &hop in &stretch {
                self.advance(&mut order, hop);
            }
            hops.extend(&stretch);
            if stretch.len() == STRETCH || hops.len() == self.total {
                width = if hops.len() > furthest.len() { narrowest } else { width };
                continue;
            }
            for scale in 0..windows.len() {
                if let Some(whole) = self.with_new_ending(&hops, &windows[..=scale], budget) {
                    return whole;
                }
            }
            if hops.len() > furthest.len() {
                furthest.clone_from(&hops);
            }
            if width >= widest || self.is_spent(budget) {
                return furthest;
            }
            width *= 4;
            hops.truncate(hops.len().saturating_sub(STRETCH * 3 / 4));
            order = self.after(&hops);
        }
        hops
    }

    fn is_spent(&self, budget: &Budget) -> bool {
        self.work > budget.work(self.usual_work) || budget.is_over()
    }

    /// Whether all cells can end together is down to their last digits. So some last deliveries are found backwards,
    /// where there is free choice, and the search aims for the point before them. Each such point is a new chance.
    fn with_new_ending(&mut self, hops: &[Hop], windows: &[usize], budget: &Budget) -> Option<Vec<Hop>> {
        let (&window, smaller) = windows.split_last()?;
        if self.total - hops.len() > window / 4 || !smaller.is_empty() && self.total < window {
            return None;
        }
        let kept = &hops[..self.total.saturating_sub(window)];
        let dues: Vec<&[u8]> = self
            .dues
            .iter()
            .zip(self.after(kept).depths)
            .map(|(due, depth)| &due[..depth as usize])
            .collect();
        let reversed = reversed(&dues);
        let mut backwards = self.of(reversed.iter().map(Vec::as_slice).collect());
        let last = backwards.beam(&backwards.after(&[]), backwards.total, ENDING_WIDTH, budget);
        let (most, tries) = (last.len().min(window / 2), if smaller.is_empty() { 20 } else { 5 });
        self.work = backwards.work;
        for length in (0..most).rev().step_by(most.div_ceil(tries).max(1)) {
            let mut dues = dues.clone();
            for head in
                last[..=length].iter().flat_map(|hop| [GIVER, TAKER].map(|side| head(hop[side], side)))
            {
                dues[head] = &dues[head][1..];
            }
            let mut middle = self.of(dues);
            let between = match smaller {
                [] => middle.beam(&middle.after(&[]), middle.total, 3 * ENDING_WIDTH, budget),
                _ => {
                    let width = if is_scarce(self.size, middle.total) { ENDING_WIDTH / 2 } else { 1 };
                    middle.search(smaller, width..=width, budget)
                }
            };
            self.work = middle.work;
            if between.len() == middle.total {
                return Some(
                    [kept, &between]
                        .concat()
                        .into_iter()
                        .chain(last[..=length].iter().rev().copied())
                        .collect(),
                );
            } else if self.is_spent(budget) {
                break;
            }
        }
        None
    }

    /// The best order of up to a stretch of deliveries from a position.
    fn beam(&mut self, from: &Order, remaining: usize, width: usize, budget: &Budget) -> Vec<Hop> {
        let partners = partners(self.size);
        let (mut orders, mut spare, mut weights) = (vec![from.clone()], Vec::new(), self.weights(remaining));
        let (mut layers, mut steps, mut seen) = (Vec::<Vec<Step>>::new(), Vec::new(), FxHashSet::default());
        while layers.len() < remaining.min(STRETCH) {
            if layers.len() % 64 == 63 {
                if self.work > INSTANT_WORK && self.is_spent(budget) {
                    break;
                }
                weights = self.weights(remaining - layers.len());
            }
            // Several orders lead to one position, so more steps are ranked than are kept.
            self.rank(&orders, &partners, &weights, 3 * width - 2, &mut steps);
            self.work += (orders.len() * self.work_of_an_order()) as u64;
            seen.clear();
            steps.retain(|step| {
                let heads = [GIVER, TAKER].map(|side| scattered(head(step.hop()[side], side) as u64));
                seen.len() < width
                    && seen.insert(heads.into_iter().fold(orders[step.parent()].key, u64::wrapping_add))
            });
            if steps.is_empty() {
                break;
            }
            spare.resize_with(steps.len(), || from.clone());
            for (next, step) in spare.iter_mut().zip(&steps) {
                let parent = &orders[step.parent()];
                next.depths.copy_from_slice(&parent.depths);
                (next.drift, next.squares, next.key) = (parent.drift, parent.squares, parent.key);
                self.advance(next, step.hop());
            }
            std::mem::swap(&mut orders, &mut spare);
            layers.push(steps.clone());
        }
        let (mut place, mut hops) = (0, Vec::new());
        for layer in layers.iter().rev() {
            hops.push(layer[place].hop());
            place = layer[place].parent();
        }
        hops.reverse();
        hops
    }

    /// Leaves at least the `most` best steps in `steps`, the best first.
    fn rank(
        &self,
        orders: &[Order],
        partners: &[u64],
        weights: &Weights,
        most: usize,
        steps: &mut Vec<Step>,
    ) {
        let mut cutoff = Step(u64::MAX);
        steps.clear();
        for (parent, order) in orders.iter().enumerate() {
            self.for_each_delivery(order, partners, |hop| {
                let [given, taken] = [GIVER, TAKER].map(|side| self.next(order, head(hop[side], side)));
                let score = weights.score(order, given, taken, orders[0].squares);
                steps.extend(Some(Step::new(score, parent, hop)).filter(|&step| step < cutoff));
            });
            if steps.len() > 2 * most {
                cutoff = *steps.select_nth_unstable(most).1;
                steps.truncate(most);
            }
        }
        steps.sort_unstable();
    }
}
