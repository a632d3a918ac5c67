//! The fewest moves for a table that is a few moves from its target, however deep its cells are.
//!
//! The planners keep as much of each cell as they can. A short plan may need to keep less, or may be one
//! order of deliveries among very many, so this is an iterative deepening search over all legal moves.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::chips::{Chips, Hop, hop};

const MOST_MOVES: usize = 32;
const MOST_CELLS: usize = 1000;
/// The search gives up after looking at this many moves.
const MOST_WORK: usize = 3_000_000;

/// A cell in play: the first chips of its start, and the newcomers in front of them.
#[derive(Clone, Copy, Hash)]
struct Queue {
    old: usize,
    newcomers: usize,
    /// The newcomers' digits as bits, the earliest lowest.
    digits: u64,
}

struct Search<'a> {
    chips: &'a Chips,
    queues: Vec<Queue>,
    /// For each cell, the lengths of a start that could stay within reach, the longest first.
    keepable: Vec<Vec<usize>>,
    path: Vec<Hop>,
    /// Hashes of positions, each with its depth, that have led nowhere.
    dead_ends: FxHashSet<u64>,
    work: usize,
}

/// A plan with fewer than `known` moves, if one turns up. None has fewer than `bound`.
pub fn improve(chips: &Chips, bound: usize, known: usize) -> Option<Vec<Hop>> {
    let cells = 0..chips.size.cells();
    if cells.len() > MOST_CELLS || bound > MOST_MOVES {
        return None;
    }
    let keepable = cells.clone().map(|cell| {
        let (start, target) = (chips.start.cell(cell), chips.target.cell(cell));
        (start.len().saturating_sub(MOST_MOVES)..=start.len())
            .rev()
            .filter(|&kept| target.ends_with(&start[..kept]))
            .collect()
    });
    let queues =
        chips.start.cells().map(|start| Queue { old: start.len(), newcomers: 0, digits: 0 }).collect();
    let mut search = Search {
        chips,
        queues,
        keepable: keepable.collect(),
        path: Vec::new(),
        dead_ends: FxHashSet::default(),
        work: 0,
    };
    let leavers = cells.map(|cell| search.leavers(cell, search.queues[cell])).sum();
    let found = (bound..known.min(MOST_MOVES + 1)).any(|moves| {
        search.dead_ends.clear();
        search.extend(leavers, moves)
    });
    found.then_some(search.path)
}

impl Search<'_> {
    /// The overlap bound of one cell.
    fn leavers(&self, cell: usize, Queue { old, newcomers, digits }: Queue) -> usize {
        let target = self.chips.target.cell(cell);
        // Whether the last `count` newcomers can stay, in front of `behind` chips.
        let fit = |count: usize, behind: usize| {
            let wanted = target[..target.len() - behind].iter().rev();
            count + behind <= target.len()
                && wanted
                    .zip(newcomers - count..newcomers)
                    .all(|(&digit, place)| u64::from(digit) == digits >> place & 1)
        };
        match self.keepable[cell].iter().find(|&&kept| kept <= old && fit(newcomers, kept)) {
            Some(kept) => old - kept,
            None => old + newcomers - (0..=newcomers).rev().find(|&count| fit(count, 0)).unwrap_or(0),
        }
    }

    /// Whether at most `moves` more finish the table, which has so many `leavers`.
    fn extend(&mut self, leavers: usize, moves: usize) -> bool {
        if leavers == 0 {
            return true;
        }
        self.work += self.queues.len();
        let position = FxBuildHasher.hash_one((&self.queues, moves));
        if leavers > moves || self.work > MOST_WORK || !self.dead_ends.insert(position) {
            return false;
        }
        for giver in 0..self.queues.len() {
            let before = self.queues[giver];
            let (digit, after) = match before {
                Queue { old: 0, newcomers: 0, .. } => continue,
                Queue { old: 0, newcomers, digits } => {
                    (digits & 1, Queue { old: 0, newcomers: newcomers - 1, digits: digits >> 1 })
                }
                Queue { old, .. } => {
                    (self.chips.start.cell(giver)[old - 1].into(), Queue { old: old - 1, ..before })
                }
            };
            // An arrival never lowers the bound, so the giver alone can rule a move out.
            let leavers = leavers + self.leavers(giver, after) - self.leavers(giver, before);
            if leavers >= moves {
                continue;
            }
            self.queues[giver] = after;
            if self
                .chips
                .size
                .in_line_with(giver)
                .any(|taker| self.try_move([giver, taker], digit, leavers, moves))
            {
                return true;
            }
            self.queues[giver] = before;
        }
        false
    }

    fn try_move(&mut self, [giver, taker]: [usize; 2], digit: u64, leavers: usize, moves: usize) -> bool {
        self.work += 1;
        let before = self.queues[taker];
        let after = Queue {
            newcomers: before.newcomers + 1,
            digits: before.digits | digit << before.newcomers,
            ..before
        };
        let leavers = leavers + self.leavers(taker, after) - self.leavers(taker, before);
        self.queues[taker] = after;
        self.path.push(hop(giver, taker));
        if leavers < moves && self.extend(leavers, moves - 1) {
            return true;
        }
        self.queues[taker] = before;
        self.path.pop();
        false
    }
}
