//! The beam. Where it dies out, it backs up and widens, or aims for another ending.

use rustc_hash::FxHashSet;

use super::{EVENNESS, Order, Steering, head, is_scarce};
use crate::budget::Budget;
use crate::chips::Hop;
use crate::chips::solve::ledger::{GIVER, TAKER};
use crate::random::scattered;

/// The beam is narrowed to its best order after so many steps, which bounds its memory.
const STRETCH: usize = 4096;
const WIDEST: u64 = 512;
/// The deliveries that may be weighed, which takes a few seconds.
const USUAL_WORK: u64 = 250_000_000;
/// How many of the last deliveries are searched anew to make all cells end together.
const WINDOWS: [usize; 2] = [240, 16_000];
/// The least width of the beam where partners are scarce.
const SCARCE_WIDTH: usize = 8;
const ENDING_WIDTH: usize = 16;

#[derive(Clone, Copy)]
struct Step {
    score: f32,
    parent: u32,
    hop: Hop,
}

impl Steering<'_> {
    pub(super) fn search_widely(&mut self, budget: &Budget) -> Vec<Hop> {
        if !is_scarce(self.size, self.total) {
            return self.search(&WINDOWS, budget.work(WIDEST).min(32 * WIDEST) as usize, budget);
        }
        // Here a dead end is prepared thousands of steps before it shows, so a fresh start does more than a wide beam.
        let mut furthest = Vec::new();
        for share in [1.0, 0.6, 1.6, 0.35, 2.5, 0.8, 1.3] {
            self.evenness = share * EVENNESS;
            furthest =
                std::cmp::max_by_key(furthest, self.search(&WINDOWS, 4 * SCARCE_WIDTH, budget), Vec::len);
            if furthest.len() == self.total || self.is_spent(budget) {
                break;
            }
        }
        furthest
    }

    /// The longest order that it finds. An ending is searched anew within each of these numbers of last deliveries.
    pub(super) fn search(&mut self, windows: &[usize], widest: usize, budget: &Budget) -> Vec<Hop> {
        let narrowest = if is_scarce(self.size, self.total) { SCARCE_WIDTH } else { 1 };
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
        self.work > budget.work(USUAL_WORK) || budget.is_over()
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
        let reversed: Vec<Vec<u8>> = dues.iter().map(|due| due.iter().rev().copied().collect()).collect();
        let mut backwards = Steering::new(self.size, reversed.iter().map(Vec::as_slice).collect());
        let last = backwards.beam(&backwards.after(&[]), backwards.total, ENDING_WIDTH, budget);
        let (most, tries) = (last.len().min(window / 2), if smaller.is_empty() { 20 } else { 5 });
        self.work += backwards.work;
        for length in (0..most).rev().step_by(most.div_ceil(tries).max(1)) {
            let mut dues = dues.clone();
            for head in
                last[..=length].iter().flat_map(|hop| [GIVER, TAKER].map(|side| head(hop[side], side)))
            {
                dues[head] = &dues[head][1..];
            }
            let mut middle =
                Steering { work: self.work, evenness: self.evenness, ..Steering::new(self.size, dues) };
            let between = match smaller {
                [] => middle.beam(&middle.after(&[]), middle.total, 3 * ENDING_WIDTH, budget),
                _ => middle.search(smaller, 1, budget),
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
        let size = self.size;
        let lines: Vec<Vec<u32>> = (0..size.lines())
            .map(|line| size.along(size.line(line)).map(|cell| cell as u32).collect())
            .collect();
        let (mut orders, mut spare, mut weights) = (vec![from.clone()], Vec::new(), self.weights(remaining));
        let (mut layers, mut steps, mut seen) = (Vec::<Vec<Step>>::new(), Vec::new(), FxHashSet::default());
        while layers.len() < remaining.min(STRETCH) {
            if layers.len() % 64 == 63 {
                if self.work > 1_000_000 && budget.is_over() {
                    break;
                }
                weights = self.weights(remaining - layers.len());
            }
            // Several orders lead to one position, so more steps are ranked than are kept.
            let (ranked, mut cutoff) = (3 * width - 2, f32::MAX);
            steps.clear();
            for (parent, order) in (0..).zip(&orders) {
                for cells in &lines {
                    self.weigh(order, cells, &weights, orders[0].squares, &mut |score, hop| {
                        steps.extend((score < cutoff).then_some(Step { score, parent, hop }));
                    });
                }
                if steps.len() > 2 * ranked {
                    cutoff = steps.select_nth_unstable_by(ranked, by_score).1.score;
                    steps.truncate(ranked);
                }
            }
            self.work += (orders.len() * size.cells() * size.lines()) as u64;
            steps.sort_unstable_by(by_score);
            seen.clear();
            let key = |step: &Step| {
                let heads = [GIVER, TAKER].map(|side| scattered(head(step.hop[side], side) as u64));
                heads.into_iter().fold(orders[step.parent as usize].key, u64::wrapping_add)
            };
            let layer: Vec<Step> =
                steps.iter().copied().filter(|step| seen.insert(key(step))).take(width).collect();
            if layer.is_empty() {
                break;
            }
            spare.resize_with(layer.len(), || from.clone());
            for (next, step) in spare.iter_mut().zip(&layer) {
                let parent = &orders[step.parent as usize];
                next.depths.copy_from_slice(&parent.depths);
                (next.drift, next.squares, next.key) = (parent.drift, parent.squares, parent.key);
                self.advance(next, step.hop);
            }
            std::mem::swap(&mut orders, &mut spare);
            layers.push(layer);
        }
        let (mut place, mut hops) = (0, Vec::new());
        for layer in layers.iter().rev() {
            hops.push(layer[place].hop);
            place = layer[place].parent as usize;
        }
        hops.reverse();
        hops
    }
}

fn by_score(one: &Step, other: &Step) -> std::cmp::Ordering {
    one.score.total_cmp(&other.score).then_with(|| (one.parent, one.hop).cmp(&(other.parent, other.hop)))
}
