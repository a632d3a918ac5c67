//! Gets direct delivery going again by changing earlier choices: a random search for an augmenting path, as
//! in bipartite matching.
//!
//! A stuck offer takes over a want that another cell has served, and that cell has to look for a new
//! one. The gap walks through the table until it meets a stuck want. Stuck wants walk likewise.

use super::direct::Market;
use super::ledger::{GIVER, TAKER};
use crate::budget::Budget;
use crate::random::Random;

const NONE: u32 = u32::MAX;
const MOST_LOOKS: usize = 32;

struct Rematching<'m, 'a> {
    market: &'m mut Market<'a>,
    /// For each cell and side, its last hop.
    last: Vec<[u32; 2]>,
    /// For each hop and side, the hop of the same cell before it.
    earlier: Vec<[u32; 2]>,
    /// For each line and side, the cells that take part, where few do.
    members: Vec<[Vec<u32>; 2]>,
    /// Sides of cells that may be stuck, and which of them this list holds.
    stuck: Vec<(usize, usize)>,
    is_listed: Vec<[bool; 2]>,
}

pub fn rematch(market: &mut Market<'_>, budget: &Budget) {
    if market.ledger.remaining == 0 || market.hops.is_empty() {
        return;
    }
    let lines = market.ledger.size.lines();
    // Among many lines a gap seldom lands in the right one. Looking at a hop costs far less than changing it.
    let looks = (lines / 32).clamp(1, MOST_LOOKS);
    // Patience is renewed by each success, but the whole stays linear in the size of the plan.
    let patience = (20_000 + 400 * market.hops.len().min(200) + 40 * lines) / looks;
    let most_steps = 2 * patience + 4 * market.hops.len() / looks;
    // A gap needs a few looks for each line to meet its match, and a shake sooner than that only adds gaps.
    let between_shakes = (200 + 16 * lines) / looks;
    let mut rematching = Rematching::new(market);
    let mut random = Random::new(0);
    let (mut least, mut last_success) = (usize::MAX, 0);
    for step in 0..most_steps {
        let remaining = rematching.market.ledger.remaining;
        if remaining < least {
            (least, last_success) = (remaining, step);
        }
        let waited = step - last_success;
        if remaining == 0
            || step % 1024 == 1023 && budget.is_over()
            || waited > patience && remaining == least
        {
            break;
        } else if (waited + 1).is_multiple_of(between_shakes) {
            rematching.shake(&mut random);
        } else {
            rematching.step(looks, &mut random);
        }
    }
    market.hops.retain(|hop| hop[GIVER] != NONE);
}

impl<'m, 'a> Rematching<'m, 'a> {
    fn new(market: &'m mut Market<'a>) -> Self {
        let size = market.ledger.size;
        let mut rematching = Self {
            last: vec![[NONE; 2]; size.cells()],
            earlier: Vec::with_capacity(market.hops.len()),
            members: Vec::new(),
            stuck: Vec::new(),
            is_listed: vec![[false; 2]; size.cells()],
            market,
        };
        rematching.link_new_hops();
        let is_sparse = rematching.market.hops.len() < size.cells() / 4;
        if is_sparse {
            rematching.members = vec![Default::default(); size.lines()];
        }
        for cell in 0..size.cells() {
            for side in [GIVER, TAKER] {
                let is_stuck = !rematching.market.ledger.due(side, cell).is_empty();
                if is_stuck {
                    rematching.note_stuck(side, cell);
                }
                if is_sparse && (is_stuck || rematching.last[cell][side] != NONE) {
                    size.lines_through(cell)
                        .into_iter()
                        .for_each(|line| rematching.members[line][side].push(cell as u32));
                }
            }
        }
        rematching
    }

    fn link_new_hops(&mut self) {
        for (number, hop) in self.market.hops.iter().enumerate().skip(self.earlier.len()) {
            let relink =
                |side: usize| std::mem::replace(&mut self.last[hop[side] as usize][side], number as u32);
            self.earlier.push([GIVER, TAKER].map(relink));
        }
    }

    fn note_stuck(&mut self, side: usize, cell: usize) {
        if !std::mem::replace(&mut self.is_listed[cell][side], true) {
            self.stuck.push((side, cell));
        }
    }

    /// Some cells in a line with `cell` that may have a hop on `side`. They lie side by side, as in memory.
    fn neighbours(
        &self,
        side: usize,
        cell: usize,
        most: usize,
        random: &mut Random,
    ) -> impl Iterator<Item = usize> {
        let size = self.market.ledger.size;
        let line = random.pick(&size.lines_through(cell));
        let (members, line) = (self.members.get(line).map(|members| &members[side]), size.line(line));
        let length = members.map_or(size.length(line), Vec::len);
        let first = random.below(length);
        let places = (first..length).chain(0..first).take(most);
        places
            .map(move |place| members.map_or_else(|| size.on(line, place), |members| members[place] as usize))
    }

    /// The hop in which `cell` could take the place of another on `side`, with `partner`.
    fn hop_to_take(&self, side: usize, cell: usize, digit: u8, partner: usize) -> Option<usize> {
        let number = self.last[partner][1 - side];
        if partner == cell || number == NONE || self.market.ledger.previous(1 - side, partner) != digit {
            return None;
        }
        let rival = self.market.hops[number as usize][side] as usize;
        // Only a hop that is the last of both its cells can be taken back without disturbing others.
        (rival != cell && self.last[rival][side] == number).then_some(number as usize)
    }

    /// Takes back a hop that is the last of both its cells.
    fn take_back(&mut self, number: usize) {
        let cells = std::mem::replace(&mut self.market.hops[number], [NONE; 2]).map(|cell| cell as usize);
        for side in [GIVER, TAKER] {
            self.last[cells[side]][side] = self.earlier[number][side];
            self.note_stuck(side, cells[side]);
        }
        self.market.ledger.retreat(cells);
        self.market.revisit(cells);
    }

    /// A path cannot reach a wrong choice that others are built on, so the latest hops are made anew in
    /// another order.
    fn shake(&mut self, random: &mut Random) {
        let mut count = 1 << random.between(1, 7);
        while count > 0 && !self.market.hops.is_empty() {
            let number = self.market.hops.len() - 1;
            if self.market.hops[number][GIVER] != NONE {
                self.take_back(number);
                count -= 1;
            }
            self.market.hops.pop();
            self.earlier.pop();
        }
        self.market.settle_in_any_order(random);
        self.link_new_hops();
    }

    fn step(&mut self, looks: usize, random: &mut Random) {
        let place = random.below(self.stuck.len());
        let (side, cell) = self.stuck[place];
        let Some(digit) = self.market.ledger.next(side, cell) else {
            self.is_listed[cell][side] = false;
            self.stuck.swap_remove(place);
            return;
        };
        let mut chosen = None;
        for partner in self.neighbours(1 - side, cell, looks, random) {
            let Some(number) = self.hop_to_take(side, cell, digit, partner) else { continue };
            chosen = Some(number);
            if self.market.has_match(side, self.market.hops[number][side] as usize, digit) {
                break;
            }
        }
        let Some(number) = chosen else { return };
        let mut cells = self.market.hops[number].map(|cell| cell as usize);
        self.take_back(number);
        cells[side] = cell;
        self.market.deliver(cells);
        self.market.settle();
        self.link_new_hops();
    }
}
