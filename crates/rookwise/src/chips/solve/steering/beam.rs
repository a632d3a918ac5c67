//! The beam search. At a dead end it tries a different ending, or backtracks and increases the beam width.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{DeliveryState, SCARCE_EVENNESS, Steering, Weights, is_scarce, partners, reversed, stream};
use crate::budget::Budget;
use crate::chips::Hop;
use crate::chips::solve::ledger::{GIVER, TAKER};
use crate::random::scattered;

/// After this many steps the beam is cut down to its best state, which bounds the memory.
const SEGMENT: usize = 4096;
const WIDEST: u64 = 512;
/// This much work is so fast that it is done even after the deadline.
const INSTANT_WORK: u64 = 250_000;
const STEP_WORK: u64 = 4;
/// The numbers of final deliveries that are searched again to make all streams finish together.
const WINDOWS: [usize; 2] = [240, 16_000];
/// The attempts to make when partners are scarce: the weight of uneven depths, and the initial beam width.
const ATTEMPTS: [(f32, usize); 6] =
    [(SCARCE_EVENNESS, 3), (1.4, 8), (2.8, 16), (0.9, 32), (2.0, 64), (1.4, 256)];
const ENDING_WIDTH: usize = 16;

/// A candidate delivery from one state of the beam. From the highest bit down, it packs the score, the index of
/// that state, the giver and the taker, so candidates are ranked by sorting integers.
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
            return self.search(&WINDOWS, 1..=budget.steps(WIDEST).min(32 * WIDEST) as usize, budget);
        }
        // With scarce partners, the cause of a dead end lies thousands of steps earlier, so restarting helps more
        // than widening the beam. A sequence for the reversed streams is also valid when reversed, and digits that
        // are hard at the end are seldom hard at the beginning, so each attempt tries both directions.
        let (reversed, mut longest) = (reversed(&self.streams), Vec::new());
        for (evenness, width) in ATTEMPTS {
            self.evenness = evenness;
            longest =
                std::cmp::max_by_key(longest, self.search(&WINDOWS, width..=4 * width, budget), Vec::len);
            if longest.len() == self.total || self.is_exhausted(budget) {
                break;
            }
            let mut backwards = self.with_streams(reversed.iter().map(Vec::as_slice).collect());
            let hops = backwards.search(&WINDOWS, width..=4 * width, budget);
            self.work = backwards.work;
            if hops.len() == self.total {
                return hops.into_iter().rev().collect();
            } else if self.is_exhausted(budget) {
                break;
            }
        }
        longest
    }

    /// A search with the same settings on other streams. It continues this search's work count.
    fn with_streams<'b>(&self, streams: Vec<&'b [u8]>) -> Steering<'b> {
        let Self { work, usual_work, evenness, .. } = *self;
        Steering { work, usual_work, evenness, ..Steering::new(self.size, streams) }
    }

    /// The longest sequence of deliveries found. At a dead end, each of the `windows` is a number of final
    /// deliveries to search again.
    pub(super) fn search(
        &mut self,
        windows: &[usize],
        widths: RangeInclusive<usize>,
        budget: &Budget,
    ) -> Vec<Hop> {
        let (narrowest, widest) = widths.into_inner();
        let (mut hops, mut longest, mut state) = (Vec::new(), Vec::new(), self.state_after(&[]));
        let mut width = narrowest;
        while hops.len() < self.total {
            let segment = self.beam(&state, self.total - hops.len(), width, budget);
            for &hop in &segment {
                self.advance(&mut state, hop);
            }
            hops.extend(&segment);
            if segment.len() == SEGMENT || hops.len() == self.total {
                width = if hops.len() > longest.len() { narrowest } else { width };
                continue;
            }
            for scale in 0..windows.len() {
                if let Some(whole) = self.with_new_ending(&hops, &windows[..=scale], budget) {
                    return whole;
                }
            }
            if hops.len() > longest.len() {
                longest.clone_from(&hops);
            }
            if width >= widest || self.is_exhausted(budget) {
                return longest;
            }
            width *= 4;
            hops.truncate(hops.len().saturating_sub(SEGMENT * 3 / 4));
            state = self.state_after(&hops);
        }
        hops
    }

    fn is_exhausted(&self, budget: &Budget) -> bool {
        self.work > budget.steps(self.usual_work) || budget.is_over()
    }

    /// Tries to complete `hops` by replacing its last deliveries. Whether all streams can finish together depends
    /// on their last digits. So an ending is first found by searching backwards, where there is more choice, and
    /// the forward search then aims for the state in which that ending begins. Each length of the ending is a new
    /// attempt.
    fn with_new_ending(&mut self, hops: &[Hop], windows: &[usize], budget: &Budget) -> Option<Vec<Hop>> {
        let (&window, smaller) = windows.split_last()?;
        if self.total - hops.len() > window / 4 || !smaller.is_empty() && self.total < window {
            return None;
        }
        let kept = &hops[..self.total.saturating_sub(window)];
        let streams: Vec<&[u8]> = self
            .streams
            .iter()
            .zip(self.state_after(kept).depths)
            .map(|(due, depth)| &due[..depth as usize])
            .collect();
        let reversed = reversed(&streams);
        let mut backwards = self.with_streams(reversed.iter().map(Vec::as_slice).collect());
        let last = backwards.beam(&backwards.state_after(&[]), backwards.total, ENDING_WIDTH, budget);
        let (most, tries) = (last.len().min(window / 2), if smaller.is_empty() { 20 } else { 5 });
        self.work = backwards.work;
        for length in (0..most).rev().step_by(most.div_ceil(tries).max(1)) {
            let mut streams = streams.clone();
            for stream in
                last[..=length].iter().flat_map(|hop| [GIVER, TAKER].map(|side| stream(hop[side], side)))
            {
                streams[stream] = &streams[stream][1..];
            }
            let mut middle = self.with_streams(streams);
            let between = match smaller {
                [] => middle.beam(&middle.state_after(&[]), middle.total, 3 * ENDING_WIDTH, budget),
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
            } else if self.is_exhausted(budget) {
                break;
            }
        }
        None
    }

    /// The best sequence of at most [`SEGMENT`] deliveries from the state `from`.
    fn beam(&mut self, from: &DeliveryState, remaining: usize, width: usize, budget: &Budget) -> Vec<Hop> {
        let partners = partners(self.size);
        let (mut states, mut next_states, mut weights) =
            (vec![from.clone()], Vec::new(), self.weights(remaining));
        let (mut layers, mut steps, mut seen) = (Vec::<Vec<Step>>::new(), Vec::new(), FxHashSet::default());
        while layers.len() < remaining.min(SEGMENT) {
            if layers.len() % 64 == 63 {
                if self.work > INSTANT_WORK && self.is_exhausted(budget) {
                    break;
                }
                weights = self.weights(remaining - layers.len());
            }
            // Different sequences can reach the same state, so rank extra candidates to allow for duplicates.
            self.rank(&states, &partners, &weights, 3 * width - 2, &mut steps);
            let steps_taken = (states.len() * self.work_per_state()) as u64;
            self.work += steps_taken;
            if !budget.allows(STEP_WORK * steps_taken, "steering chips") && self.work > INSTANT_WORK {
                break;
            }
            seen.clear();
            steps.retain(|step| {
                let stream_ids = [GIVER, TAKER].map(|side| scattered(stream(step.hop()[side], side) as u64));
                seen.len() < width
                    && seen.insert(stream_ids.into_iter().fold(states[step.parent()].hash, u64::wrapping_add))
            });
            if steps.is_empty() {
                break;
            }
            next_states.resize_with(steps.len(), || from.clone());
            for (next, step) in next_states.iter_mut().zip(&steps) {
                let parent = &states[step.parent()];
                next.depths.copy_from_slice(&parent.depths);
                (next.bias, next.squared_depths, next.hash) =
                    (parent.bias, parent.squared_depths, parent.hash);
                self.advance(next, step.hop());
            }
            std::mem::swap(&mut states, &mut next_states);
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

    /// Fills `steps` with the candidates from `states`, best first. It keeps at least the `most` best candidates.
    fn rank(
        &self,
        states: &[DeliveryState],
        partners: &[u64],
        weights: &Weights,
        most: usize,
        steps: &mut Vec<Step>,
    ) {
        let mut cutoff = Step(u64::MAX);
        steps.clear();
        for (parent, state) in states.iter().enumerate() {
            self.for_each_delivery(state, partners, |hop| {
                let [given, taken] = [GIVER, TAKER].map(|side| self.next(state, stream(hop[side], side)));
                let score = weights.score(state, given, taken, states[0].squared_depths);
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
