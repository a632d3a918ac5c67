//! Direct deliveries beside two buffers, for deep tables where no order of direct ones was found.
//!
//! The first two cells of the diagonal buffer the zeros and the ones. Where no offer meets a want, a chip goes to its
//! buffer, which costs it one more move and brings up a new offer. A queue hands out such chips only after all of its
//! own, and before any that stay. So the start of the plan only fills the buffers, and its end, which is found
//! backwards, only drains them. Cells are finished in the order of how little the buffers can help them.

use super::{FEW_CELLS, HORIZONS, Lean, Order, Steering, head, partners, reversed};
use crate::budget::Budget;
use crate::chips::solve::ledger::{GIVER, Ledger, TAKER};
use crate::chips::{Hop, hop};
use crate::grid::Size;

/// The chips that a cell keeps for the last passes, as multiples of the root of all that move.
const MARGINS: [f32; 3] = [0.6, 1.2, 2.4];
/// How much it counts that all heads reach their aims together.
const EVENNESS: f32 = 20.0;

/// How many of the buffers a cell is in line with.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// The buffers themselves are such cells.
    Neither,
    One,
    Both,
}

/// What a pass does with a head.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Finish,
    /// It should have about so many chips to go when the others finish.
    Keep(f32),
    Rest,
}

#[derive(Clone)]
struct Buffers<'a> {
    size: Size,
    /// The buffer of each digit.
    cells: [usize; 2],
    partners: Vec<u64>,
    /// The digits of each head that no pass has moved.
    dues: Vec<&'a [u8]>,
    /// The moves that fill the buffers, and those that drain them from the last one back.
    halves: [Vec<Hop>; 2],
}

/// A whole plan, if the table is of the kind and the passes end.
pub fn plan(untouched: &Ledger<'_>, budget: &Budget) -> Option<Vec<Hop>> {
    if untouched.size.cells() > FEW_CELLS {
        return None;
    }
    let mut opened = Buffers::new(untouched);
    opened.open(budget)?;
    let root = (untouched.remaining as f32).sqrt();
    MARGINS.into_iter().find_map(|margin| opened.clone().close(margin * root, budget))
}

impl<'a> Buffers<'a> {
    fn new(ledger: &Ledger<'a>) -> Self {
        let (size, cells) = (ledger.size, [0, ledger.size.columns + 1]);
        let due = |head: usize| match (head % 2, head / 2) {
            (side, cell) if cells.contains(&cell) => ledger.whole(side, cell),
            (side, cell) => ledger.due(side, cell),
        };
        let dues = (0..2 * size.cells()).map(due).collect();
        Self { size, cells, partners: partners(size), dues, halves: Default::default() }
    }

    fn reaches(&self, cell: usize, digit: u8) -> bool {
        self.partners[cell] >> self.cells[usize::from(digit)] & 1 == 1
    }

    fn reach(&self, cell: usize) -> Reach {
        match [0, 1].map(|digit| self.reaches(cell, digit)) {
            [false, false] => Reach::Neither,
            [true, true] => Reach::Both,
            _ => Reach::One,
        }
    }

    /// Empties the cells that reach no buffer.
    fn open(&mut self, budget: &Budget) -> Option<()> {
        let given = |by_helpless: bool| -> usize {
            let cells =
                (0..self.size.cells()).filter(|&cell| (self.reach(cell) == Reach::Neither) == by_helpless);
            cells.map(|cell| self.dues[2 * cell + GIVER].len()).sum()
        };
        // The other cells take those chips on top of their own, and must leave as much for the next pass.
        let extra = (given(true) as f32 / given(false).max(1) as f32).min(1.0);
        self.pass(GIVER, budget, |reach, side, depth| match (reach, side) {
            (Reach::Neither, GIVER) => Aim::Finish,
            (Reach::Neither, _) => Aim::Rest,
            (_, GIVER) => Aim::Keep(depth * (1.0 + extra) / 2.0),
            _ => Aim::Keep(depth * (1.0 - extra) / 2.0),
        })
    }

    /// Fills the cells that reach no buffer, and then finishes the others.
    fn close(mut self, margin: f32, budget: &Budget) -> Option<Vec<Hop>> {
        self.pass(TAKER, budget, |reach, _, _| match reach {
            Reach::Neither => Aim::Finish,
            Reach::One => Aim::Keep(margin),
            Reach::Both => Aim::Keep(2.0 * margin),
        })?;
        // Every cell that reaches one buffer is in line with a cell that reaches both, and so can always skip to a
        // digit that matches.
        self.pass(TAKER, budget, |reach, side, depth| match (reach, side) {
            (Reach::One, GIVER) => Aim::Finish,
            (Reach::One, _) => Aim::Keep(depth / 4.0),
            (Reach::Both, TAKER) => Aim::Keep(depth / 2.0),
            _ => Aim::Rest,
        })?;
        self.pass(GIVER, budget, |reach, side, depth| match (reach, side) {
            (Reach::One, _) => Aim::Finish,
            (Reach::Both, GIVER) => Aim::Keep(depth / 2.0),
            _ => Aim::Rest,
        })?;
        let [mut hops, draining] = std::mem::take(&mut self.halves);
        for side in [GIVER, TAKER] {
            for cell in 0..self.size.cells() {
                let due = self.dues[2 * cell + side].iter().rev();
                hops.extend(due.map(|&digit| self.by_buffer(side, cell, digit)));
            }
        }
        hops.extend(draining.into_iter().rev());
        Some(hops)
    }

    fn by_buffer(&self, side: usize, cell: usize, digit: u8) -> Hop {
        let buffer = self.cells[usize::from(digit)];
        if side == GIVER { hop(cell, buffer) } else { hop(buffer, cell) }
    }

    /// Moves chips until the heads that must finish have. Only the `helped` side uses the buffers: givers in a pass
    /// from the start, and takers in one from the end.
    fn pass(&mut self, helped: usize, budget: &Budget, aim: impl Fn(Reach, usize, f32) -> Aim) -> Option<()> {
        if budget.is_over() {
            return None;
        }
        let heads = 0..self.dues.len();
        let aims: Vec<Aim> = heads
            .clone()
            .map(|head| aim(self.reach(head / 2), head % 2, self.dues[head].len() as f32))
            .collect();
        let mut dues: Vec<&[u8]> =
            heads.map(|head| if aims[head] == Aim::Rest { &[] } else { self.dues[head] }).collect();
        let backwards;
        if helped == TAKER {
            backwards = reversed(&dues);
            dues = backwards.iter().map(Vec::as_slice).collect();
        }
        let mut pass = Pass::new(Steering::new(self.size, dues), aims);
        while pass.unfinished > 0 {
            if self.halves[helped].len() % 4096 == 4095 && budget.is_over() {
                return None;
            }
            let (hop, sides) = match pass.best_delivery(&self.partners) {
                Some(hop) => (hop, GIVER..=TAKER),
                None => {
                    let (cell, digit) = pass.best_alone(helped, |cell, digit| self.reaches(cell, digit))?;
                    (self.by_buffer(helped, cell, digit), helped..=helped)
                }
            };
            for head in sides.map(|side| head(hop[side], side)) {
                pass.advance(head);
                let due = self.dues[head];
                self.dues[head] = if helped == GIVER { &due[..due.len() - 1] } else { &due[1..] };
            }
            self.halves[helped].push(hop);
        }
        Some(())
    }
}

/// A greedy choice of moves, which keeps the drift small and brings all heads to their aims together.
struct Pass<'a> {
    steering: Steering<'a>,
    order: Order,
    aims: Vec<Aim>,
    weights: Lean,
    /// The chips that must still move, and how many did at first.
    unfinished: usize,
    quota: usize,
}

impl<'a> Pass<'a> {
    fn new(steering: Steering<'a>, aims: Vec<Aim>) -> Self {
        let finishing = steering.dues.iter().zip(&aims).filter(|(_, aim)| **aim == Aim::Finish);
        let quota = finishing.map(|(due, _)| due.len()).sum();
        let weights = HORIZONS.map(|horizon| horizon.sqrt().recip());
        Self { order: steering.after(&[]), steering, aims, weights, unfinished: quota, quota }
    }

    fn advance(&mut self, head: usize) {
        self.steering.advance_head(&mut self.order, head);
        self.unfinished -= usize::from(self.aims[head] == Aim::Finish);
    }

    /// How far a head is behind. The nearer the end of the pass, the more that counts.
    fn urge(&self, head: usize) -> f32 {
        let kept = if let Aim::Keep(kept) = self.aims[head] { kept } else { 0.0 };
        let share =
            (self.order.depths[head] as f32 - kept) / (self.steering.dues[head].len() as f32 - kept).max(1.0);
        let cells = self.steering.size.cells();
        EVENNESS * share * self.quota as f32 / (self.unfinished + 10 * cells) as f32
    }

    fn score<const HEADS: usize>(&self, heads: [usize; HEADS]) -> f32 {
        let changes = heads.map(|head| self.steering.next(&self.order, head).change);
        self.order.drift_after(changes, &self.weights)
            - heads.into_iter().map(|head| self.urge(head)).sum::<f32>()
    }

    fn digit(&self, side: usize, cell: usize) -> u8 {
        self.steering.next(&self.order, 2 * cell + side).digit
    }

    fn best_delivery(&self, partners: &[u64]) -> Option<Hop> {
        let mut best = (f32::MAX, None);
        self.steering.for_each_delivery(&self.order, partners, |hop| {
            let score = self.score([GIVER, TAKER].map(|side| head(hop[side], side)));
            best = if score < best.0 { (score, Some(hop)) } else { best };
        });
        best.1
    }

    /// The best cell to move a chip on one side alone, and its digit.
    fn best_alone(&self, side: usize, may: impl Fn(usize, u8) -> bool) -> Option<(usize, u8)> {
        let cells = (0..self.steering.size.cells()).map(|cell| (cell, self.digit(side, cell)));
        let score = |cell: usize| self.score([2 * cell + side]);
        cells
            .filter(|&(cell, digit)| digit <= 1 && may(cell, digit))
            .min_by(|first, second| score(first.0).total_cmp(&score(second.0)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::chips::Chips;
    use crate::contest::{Recipe, generate};

    #[test]
    fn every_plan_that_ends_reaches_the_target() {
        // This clock never advances, so the result does not depend on the speed of the machine.
        let budget = Budget::by_clock(|| 0.0);
        let mut ended = 0;
        for seed in 0..240 {
            let size = Size::new(2 + seed % 4, 2 + seed / 4 % 4);
            let recipe = Recipe::new(seed as u64)
                .with_shape(["random", "random", "one-digit", "huge-cell", "sorted"][seed % 5])
                .with_size(size)
                .with_chips(size.cells() * [3, 30, 300][seed % 3]);
            let chips: Chips = generate(&recipe).unwrap();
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
