//! Resumes direct delivery after a dead end by changing earlier matches. This is a random search for an augmenting
//! path, as in bipartite matching.
//!
//! An unmatched offer takes over a request that another cell has served, which leaves that cell's offer unmatched.
//! The unmatched offer thus makes a random walk through the table until it meets an unmatched request. Unmatched
//! requests walk in the same way.

use super::direct::Matcher;
use super::ledger::{GIVER, TAKER};
use crate::budget::Budget;
use crate::random::Random;

const NONE: u32 = u32::MAX;
/// The most candidate hops that one step examines.
const MOST_PROBES: usize = 32;

struct Rematching<'m, 'a> {
    matcher: &'m mut Matcher<'a>,
    /// For each cell and side, the index of its latest hop.
    last: Vec<[u32; 2]>,
    /// For each hop and side, the index of the same cell's previous hop on that side.
    earlier: Vec<[u32; 2]>,
    /// For each line and side, the cells that give or take any chip. Filled only if few cells do.
    members: Vec<[Vec<u32>; 2]>,
    /// The (side, cell) pairs that may be unmatched. `is_listed` marks the pairs in this list.
    stuck: Vec<(usize, usize)>,
    is_listed: Vec<[bool; 2]>,
}

/// Makes O(hops + rows + columns) steps of the random walk.
pub fn rematch(matcher: &mut Matcher<'_>, budget: &Budget) {
    if matcher.ledger.remaining == 0 || matcher.hops.is_empty() {
        return;
    }
    let lines = matcher.ledger.size.lines();
    // With many lines, a random step seldom lands in a line that has a match. Examining a hop costs far less than
    // changing it, so each step examines several.
    let probes = (lines / 32).clamp(1, MOST_PROBES);
    // The search gives up after `patience` steps without progress. `most_steps` keeps the total linear in the size
    // of the plan.
    let patience = (20_000 + 400 * matcher.hops.len().min(200) + 40 * lines) / probes;
    let most_steps = 2 * patience + 4 * matcher.hops.len() / probes;
    // A walk needs a few probes per line to find a match. Perturbing sooner would only leave more cells unmatched.
    let perturb_interval = (200 + 16 * lines) / probes;
    let mut rematching = Rematching::new(matcher);
    let (mut random, mut meter) = (Random::new(0), budget.meter("rematching chips"));
    let (mut least_remaining, mut last_success) = (usize::MAX, 0);
    for step in 0..most_steps {
        let remaining = rematching.matcher.ledger.remaining;
        if remaining < least_remaining {
            (least_remaining, last_success) = (remaining, step);
        }
        let waited = step - last_success;
        if remaining == 0
            || !meter.allows(100 + 20 * probes as u64)
            || waited > patience && remaining == least_remaining
        {
            break;
        } else if (waited + 1).is_multiple_of(perturb_interval) {
            rematching.perturb(&mut random);
        } else {
            rematching.step(probes, &mut random);
        }
    }
    matcher.hops.retain(|hop| hop[GIVER] != NONE);
}

impl<'m, 'a> Rematching<'m, 'a> {
    fn new(matcher: &'m mut Matcher<'a>) -> Self {
        let size = matcher.ledger.size;
        let mut rematching = Self {
            last: vec![[NONE; 2]; size.cells()],
            earlier: Vec::with_capacity(matcher.hops.len()),
            members: Vec::new(),
            stuck: Vec::new(),
            is_listed: vec![[false; 2]; size.cells()],
            matcher,
        };
        rematching.link_new_hops();
        let is_sparse = rematching.matcher.hops.len() < size.cells() / 4;
        if is_sparse {
            rematching.members = vec![Default::default(); size.lines()];
        }
        for cell in 0..size.cells() {
            for side in [GIVER, TAKER] {
                let is_stuck = !rematching.matcher.ledger.due(side, cell).is_empty();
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
        for (number, hop) in self.matcher.hops.iter().enumerate().skip(self.earlier.len()) {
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

    /// Up to `most` cells in the row or the column of `cell` that may have a hop on `side`. They are consecutive,
    /// which suits the cache.
    fn neighbours(
        &self,
        side: usize,
        cell: usize,
        most: usize,
        random: &mut Random,
    ) -> impl Iterator<Item = usize> {
        let size = self.matcher.ledger.size;
        let line = random.pick(&size.lines_through(cell));
        let (members, line) = (self.members.get(line).map(|members| &members[side]), size.line(line));
        let length = members.map_or(size.length(line), Vec::len);
        let first = random.below(length);
        let places = (first..length).chain(0..first).take(most);
        places
            .map(move |place| members.map_or_else(|| size.on(line, place), |members| members[place] as usize))
    }

    /// The latest hop of `partner`, if `cell` can replace the cell on `side` of that hop.
    fn hop_to_take(&self, side: usize, cell: usize, digit: u8, partner: usize) -> Option<usize> {
        let number = self.last[partner][1 - side];
        if partner == cell || number == NONE || self.matcher.ledger.previous(1 - side, partner) != digit {
            return None;
        }
        let displaced = self.matcher.hops[number as usize][side] as usize;
        // A hop can be undone without affecting other hops only if it is the latest of both its cells.
        (displaced != cell && self.last[displaced][side] == number).then_some(number as usize)
    }

    /// Undoes a hop that is the latest of both its cells.
    fn undo(&mut self, number: usize) {
        let cells = std::mem::replace(&mut self.matcher.hops[number], [NONE; 2]).map(|cell| cell as usize);
        for side in [GIVER, TAKER] {
            self.last[cells[side]][side] = self.earlier[number][side];
            self.note_stuck(side, cells[side]);
        }
        self.matcher.ledger.retreat(cells);
        self.matcher.revisit(cells);
    }

    /// Undoes the latest hops and matches their cells again in random order. An augmenting path alone cannot change
    /// a bad match that later hops depend on.
    fn perturb(&mut self, random: &mut Random) {
        let mut count = 1 << random.between(1, 7);
        while count > 0 && !self.matcher.hops.is_empty() {
            let number = self.matcher.hops.len() - 1;
            if self.matcher.hops[number][GIVER] != NONE {
                self.undo(number);
                count -= 1;
            }
            self.matcher.hops.pop();
            self.earlier.pop();
        }
        self.matcher.settle_in_any_order(random);
        self.link_new_hops();
    }

    fn step(&mut self, probes: usize, random: &mut Random) {
        let place = random.below(self.stuck.len());
        let (side, cell) = self.stuck[place];
        let Some(digit) = self.matcher.ledger.next(side, cell) else {
            self.is_listed[cell][side] = false;
            self.stuck.swap_remove(place);
            return;
        };
        let mut chosen = None;
        for partner in self.neighbours(1 - side, cell, probes, random) {
            let Some(number) = self.hop_to_take(side, cell, digit, partner) else { continue };
            chosen = Some(number);
            if self.matcher.has_match(side, self.matcher.hops[number][side] as usize, digit) {
                break;
            }
        }
        let Some(number) = chosen else { return };
        let mut cells = self.matcher.hops[number].map(|cell| cell as usize);
        self.undo(number);
        cells[side] = cell;
        self.matcher.deliver(cells);
        self.matcher.settle();
        self.link_new_hops();
    }
}
