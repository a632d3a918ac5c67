//! Direct deliveries helped by two buffer cells, for deep tables where direct deliveries alone got stuck.
//!
//! The first two cells of the diagonal are the buffers for zeros and for ones. When no offer matches a request, a
//! chip goes to its buffer, which costs one extra move and exposes a new offer. A buffer is a queue, so buffered
//! chips can leave only after all of its original chips, and must arrive before any chips that stay. The first half
//! of the plan therefore only fills the buffers, and the second half, which is searched backwards, only drains
//! them. The cells that can reach the fewest buffers are finished first.

use super::{Bias, DeliveryState, FEW_CELLS, HORIZONS, Steering, partners, reversed, stream};
use crate::budget::Budget;
use crate::chips::solve::ledger::{GIVER, Ledger, TAKER};
use crate::chips::{Hop, hop};
use crate::grid::Size;

/// How many chips a stream keeps for the last passes, as multiples of the square root of the number of chips to
/// move. The values are tried in order.
const MARGINS: [f32; 3] = [0.6, 1.2, 2.4];
/// The weight in the score of all streams reaching their goals together.
const EVENNESS: f32 = 20.0;

/// How many of the two buffers share a row or column with a cell.
#[derive(Clone, Copy, PartialEq)]
enum BufferAccess {
    /// Includes the buffers themselves.
    Neither,
    One,
    Both,
}

/// The goal of one stream in a pass.
#[derive(Clone, Copy, PartialEq)]
enum StreamGoal {
    Finish,
    /// About this many chips should be left in the stream when the pass ends.
    Keep(f32),
    /// The stream takes no part in the pass.
    Idle,
}

#[derive(Clone)]
struct Buffers<'a> {
    size: Size,
    /// The buffer of each digit.
    cells: [usize; 2],
    partners: Vec<u64>,
    /// For each stream, the digits that no pass has moved yet.
    streams: Vec<&'a [u8]>,
    /// The two halves of the plan: the half that fills the buffers, and, in reverse order, the half that drains
    /// them.
    halves: [Vec<Hop>; 2],
}

/// A complete plan, or `None` if the table has too many cells, a pass gets stuck, or the budget ends.
///
/// Scores O(chips · cells · (rows + columns)) moves.
pub fn plan(initial: &Ledger<'_>, budget: &Budget) -> Option<Vec<Hop>> {
    if initial.size.cells() > FEW_CELLS {
        return None;
    }
    let mut buffers = Buffers::new(initial);
    buffers.first_pass(budget)?;
    let root = (initial.remaining as f32).sqrt();
    MARGINS.into_iter().find_map(|margin| buffers.clone().remaining_passes(margin * root, budget))
}

impl<'a> Buffers<'a> {
    fn new(ledger: &Ledger<'a>) -> Self {
        let (size, cells) = (ledger.size, [0, ledger.size.columns + 1]);
        let due = |stream: usize| match (stream % 2, stream / 2) {
            (side, cell) if cells.contains(&cell) => ledger.all_digits(side, cell),
            (side, cell) => ledger.due(side, cell),
        };
        let streams = (0..2 * size.cells()).map(due).collect();
        Self { size, cells, partners: partners(size), streams, halves: Default::default() }
    }

    fn reaches(&self, cell: usize, digit: u8) -> bool {
        self.partners[cell] >> self.cells[usize::from(digit)] & 1 == 1
    }

    fn access(&self, cell: usize) -> BufferAccess {
        match [0, 1].map(|digit| self.reaches(cell, digit)) {
            [false, false] => BufferAccess::Neither,
            [true, true] => BufferAccess::Both,
            _ => BufferAccess::One,
        }
    }

    /// Empties the cells that reach no buffer.
    fn first_pass(&mut self, budget: &Budget) -> Option<()> {
        let given = |reaches_neither: bool| -> usize {
            let cells = (0..self.size.cells())
                .filter(|&cell| (self.access(cell) == BufferAccess::Neither) == reaches_neither);
            cells.map(|cell| self.streams[2 * cell + GIVER].len()).sum()
        };
        // The other cells take those chips in addition to their own, and must keep as many offers for the next
        // pass.
        let extra = (given(true) as f32 / given(false).max(1) as f32).min(1.0);
        self.pass(GIVER, budget, |access, side, depth| match (access, side) {
            (BufferAccess::Neither, GIVER) => StreamGoal::Finish,
            (BufferAccess::Neither, _) => StreamGoal::Idle,
            (_, GIVER) => StreamGoal::Keep(depth * (1.0 + extra) / 2.0),
            _ => StreamGoal::Keep(depth * (1.0 - extra) / 2.0),
        })
    }

    /// Fills the cells that reach no buffer, and then finishes the others.
    fn remaining_passes(mut self, margin: f32, budget: &Budget) -> Option<Vec<Hop>> {
        self.pass(TAKER, budget, |access, _, _| match access {
            BufferAccess::Neither => StreamGoal::Finish,
            BufferAccess::One => StreamGoal::Keep(margin),
            BufferAccess::Both => StreamGoal::Keep(2.0 * margin),
        })?;
        // Every cell that reaches one buffer shares a line with a cell that reaches both. That partner can always
        // use the buffers to skip to a matching digit.
        self.pass(TAKER, budget, |access, side, depth| match (access, side) {
            (BufferAccess::One, GIVER) => StreamGoal::Finish,
            (BufferAccess::One, _) => StreamGoal::Keep(depth / 4.0),
            (BufferAccess::Both, TAKER) => StreamGoal::Keep(depth / 2.0),
            _ => StreamGoal::Idle,
        })?;
        self.pass(GIVER, budget, |access, side, depth| match (access, side) {
            (BufferAccess::One, _) => StreamGoal::Finish,
            (BufferAccess::Both, GIVER) => StreamGoal::Keep(depth / 2.0),
            _ => StreamGoal::Idle,
        })?;
        let [mut hops, draining] = std::mem::take(&mut self.halves);
        for side in [GIVER, TAKER] {
            for cell in 0..self.size.cells() {
                let due = self.streams[2 * cell + side].iter().rev();
                hops.extend(due.map(|&digit| self.buffer_hop(side, cell, digit)));
            }
        }
        hops.extend(draining.into_iter().rev());
        Some(hops)
    }

    fn buffer_hop(&self, side: usize, cell: usize, digit: u8) -> Hop {
        let buffer = self.cells[usize::from(digit)];
        if side == GIVER { hop(cell, buffer) } else { hop(buffer, cell) }
    }

    /// Moves chips until every stream with [`StreamGoal::Finish`] is empty. Only the `buffered_side` uses the buffers:
    /// givers in a forward pass, and takers in a backward pass.
    fn pass(
        &mut self,
        buffered_side: usize,
        budget: &Budget,
        goal: impl Fn(BufferAccess, usize, f32) -> StreamGoal,
    ) -> Option<()> {
        if budget.is_over() {
            return None;
        }
        let stream_ids = 0..self.streams.len();
        let goals: Vec<StreamGoal> = stream_ids
            .clone()
            .map(|stream| goal(self.access(stream / 2), stream % 2, self.streams[stream].len() as f32))
            .collect();
        let mut streams: Vec<&[u8]> = stream_ids
            .map(|stream| if goals[stream] == StreamGoal::Idle { &[] } else { self.streams[stream] })
            .collect();
        let backwards;
        if buffered_side == TAKER {
            backwards = reversed(&streams);
            streams = backwards.iter().map(Vec::as_slice).collect();
        }
        let mut pass = Pass::new(Steering::new(self.size, streams), goals);
        while pass.unfinished > 0 {
            budget.allows(20 * self.size.cells() as u64, "steering chips").then_some(())?;
            let (hop, sides) = match pass.best_delivery(&self.partners) {
                Some(hop) => (hop, GIVER..=TAKER),
                None => {
                    let (cell, digit) =
                        pass.best_buffer_move(buffered_side, |cell, digit| self.reaches(cell, digit))?;
                    (self.buffer_hop(buffered_side, cell, digit), buffered_side..=buffered_side)
                }
            };
            for stream in sides.map(|side| stream(hop[side], side)) {
                pass.advance(stream);
                let due = self.streams[stream];
                self.streams[stream] = if buffered_side == GIVER { &due[..due.len() - 1] } else { &due[1..] };
            }
            self.halves[buffered_side].push(hop);
        }
        Some(())
    }
}

/// A greedy choice of moves that keeps the total bias small and brings all streams to their goals together.
struct Pass<'a> {
    steering: Steering<'a>,
    state: DeliveryState,
    goals: Vec<StreamGoal>,
    weights: Bias,
    /// The number of chips left in the streams that must finish. `initially_unfinished` is its initial value.
    unfinished: usize,
    initially_unfinished: usize,
}

impl<'a> Pass<'a> {
    fn new(steering: Steering<'a>, goals: Vec<StreamGoal>) -> Self {
        let finishing = steering.streams.iter().zip(&goals).filter(|(_, goal)| **goal == StreamGoal::Finish);
        let initially_unfinished = finishing.map(|(due, _)| due.len()).sum();
        let weights = HORIZONS.map(|horizon| horizon.sqrt().recip());
        Self {
            state: steering.state_after(&[]),
            steering,
            goals,
            weights,
            unfinished: initially_unfinished,
            initially_unfinished,
        }
    }

    fn advance(&mut self, stream: usize) {
        self.steering.advance_stream(&mut self.state, stream);
        self.unfinished -= usize::from(self.goals[stream] == StreamGoal::Finish);
    }

    /// How far a stream is from its goal, weighted more heavily as the pass nears its end.
    fn urgency(&self, stream: usize) -> f32 {
        let kept = if let StreamGoal::Keep(kept) = self.goals[stream] { kept } else { 0.0 };
        let share = (self.state.depths[stream] as f32 - kept)
            / (self.steering.streams[stream].len() as f32 - kept).max(1.0);
        let cells = self.steering.size.cells();
        EVENNESS * share * self.initially_unfinished as f32 / (self.unfinished + 10 * cells) as f32
    }

    fn score<const STREAMS: usize>(&self, stream_ids: [usize; STREAMS]) -> f32 {
        let bias_changes = stream_ids.map(|stream| self.steering.next(&self.state, stream).bias_change);
        self.state.bias_cost_after(bias_changes, &self.weights)
            - stream_ids.into_iter().map(|stream| self.urgency(stream)).sum::<f32>()
    }

    fn digit(&self, side: usize, cell: usize) -> u8 {
        self.steering.next(&self.state, 2 * cell + side).digit
    }

    fn best_delivery(&self, partners: &[u64]) -> Option<Hop> {
        let mut best = (f32::MAX, None);
        self.steering.for_each_delivery(&self.state, partners, |hop| {
            let score = self.score([GIVER, TAKER].map(|side| stream(hop[side], side)));
            best = if score < best.0 { (score, Some(hop)) } else { best };
        });
        best.1
    }

    /// The best cell to give a chip to a buffer or take one from it, depending on `side`, and the chip's digit.
    fn best_buffer_move(&self, side: usize, is_allowed: impl Fn(usize, u8) -> bool) -> Option<(usize, u8)> {
        let cells = (0..self.steering.size.cells()).map(|cell| (cell, self.digit(side, cell)));
        let score = |cell: usize| self.score([2 * cell + side]);
        cells
            .filter(|&(cell, digit)| digit <= 1 && is_allowed(cell, digit))
            .min_by(|first, second| score(first.0).total_cmp(&score(second.0)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::chips::Chips;
    use crate::contest::generate;
    use crate::order::Order;

    #[test]
    fn every_plan_that_ends_reaches_the_target() {
        // This clock never advances, so the result does not depend on the speed of the machine.
        let budget = Budget::by_clock(|| 0.0);
        let mut ended = 0;
        for seed in 0..240 {
            let size = Size::new(2 + seed % 4, 2 + seed / 4 % 4);
            let order = Order::new(seed as u64)
                .with_shape(["random", "random", "one-digit", "huge-cell", "sorted"][seed % 5])
                .with_size(size)
                .with_chips(size.cells() * [3, 30, 300][seed % 3]);
            let chips: Chips = generate(&order).unwrap();
            let Some(hops) = plan(&Ledger::new(&chips), &budget) else { continue };
            let mut cells: Vec<VecDeque<u8>> = chips.start.cells().map(|cell| cell.to_vec().into()).collect();
            for [giver, taker] in hops.into_iter().map(|hop| hop.map(|cell| cell as usize)) {
                assert!(size.in_line_with(giver).any(|cell| cell == taker), "{chips}");
                let chip = cells[giver].pop_back().unwrap();
                cells[taker].push_front(chip);
            }
            assert!(cells.iter().eq(chips.target.cells().collect::<Vec<_>>().iter()), "{chips}");
            ended += 1;
        }
        assert!(ended >= 30, "{ended}");
    }
}
