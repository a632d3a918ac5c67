//! Short plans by a beam search over all legal moves, ranked by the overlap bound.
//!
//! The other planners keep as much of each cell as they can, and move most chips once. A short plan may have to keep
//! less, or to pass chips through any cell. However deep a cell is, such a plan touches only its ends.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Budget;
use crate::chips::{Chips, Hop, hop};
use crate::random::scattered;

const MOST_CELLS: usize = 1000;
const MOST_MOVES: usize = 400;
const MOST_NEWCOMERS: usize = 127;
const WIDTHS: [usize; 5] = [8, 100, 1000, 10_000, 100_000];
/// The moves that one beam may look at, which takes a tenth of a second.
const USUAL_WORK: u64 = 10_000_000;
/// The moves that one step of a beam may hold, usually and at all.
const USUAL_LAYER: u64 = 200_000;
const MOST_LAYER: usize = 4_000_000;

/// A cell in play: the first chips of its start, and the newcomers in front of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Queue {
    cell: usize,
    old: usize,
    newcomers: usize,
    /// The newcomers' digits as bits, the earliest lowest.
    digits: u128,
}

/// What a queue becomes: without its last chip, whose digit is given, and with a 0 or a 1 in front.
#[derive(Clone, Copy)]
struct Successors {
    giving: Option<(u32, usize)>,
    taking: [Option<u32>; 2],
}

/// Every queue that has turned up, by number.
struct Queues<'a> {
    chips: &'a Chips,
    /// For each cell, the lengths of a start that could stay within reach, the longest first.
    keepable: Vec<Vec<usize>>,
    numbers: FxHashMap<Queue, u32>,
    list: Vec<(Queue, Option<Successors>)>,
    leavers: Vec<usize>,
}

/// The fields are in the order in which steps are ranked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    leavers: usize,
    key: u64,
    parent: u32,
    hop: Hop,
    queues: [u32; 2],
}

/// A plan with fewer than `known` moves, if one turns up. None has fewer than `bound`.
pub fn improve(chips: &Chips, bound: usize, known: usize, budget: &Budget) -> Option<Vec<Hop>> {
    let size = chips.size;
    let (mut most, mut best) = (known.saturating_sub(1).min(3 * bound + 16), None);
    if size.cells() > MOST_CELLS || bound > MOST_MOVES || most < bound {
        return None;
    }
    let (mut queues, moves) = (Queues::new(chips, most), size.cells() * (size.lines() - 2));
    for (round, width) in WIDTHS.into_iter().enumerate() {
        let is_affordable = (width * moves * bound) as u64 <= budget.work(USUAL_WORK)
            && (width * moves) as u64 <= budget.work(USUAL_LAYER);
        if most < bound || round > 0 && (!is_affordable || width * moves > MOST_LAYER) {
            break;
        } else if let Some(hops) = queues.search(width, most, budget) {
            most = hops.len() - 1;
            best = Some(hops);
        }
    }
    best
}

impl<'a> Queues<'a> {
    fn new(chips: &'a Chips, most_moves: usize) -> Self {
        let keepable = chips.start.cells().zip(chips.target.cells()).map(|(start, target)| {
            (start.len().saturating_sub(most_moves)..=start.len())
                .rev()
                .filter(|&kept| target.ends_with(&start[..kept]))
                .collect()
        });
        let mut queues = Self {
            chips,
            keepable: keepable.collect(),
            numbers: FxHashMap::default(),
            list: Vec::new(),
            leavers: Vec::new(),
        };
        for (cell, start) in chips.start.cells().enumerate() {
            queues.number(Queue { cell, old: start.len(), newcomers: 0, digits: 0 });
        }
        queues
    }

    fn number(&mut self, queue: Queue) -> u32 {
        if let Some(&number) = self.numbers.get(&queue) {
            return number;
        }
        self.numbers.insert(queue, self.list.len() as u32);
        self.leavers.push(self.overlap_bound(queue));
        self.list.push((queue, None));
        self.list.len() as u32 - 1
    }

    fn overlap_bound(&self, Queue { cell, old, newcomers, digits }: Queue) -> usize {
        let target = self.chips.target.cell(cell);
        // Whether the last `count` newcomers can stay, in front of `behind` chips.
        let fit = |count: usize, behind: usize| {
            let wanted = target[..target.len() - behind].iter().rev();
            count + behind <= target.len()
                && wanted
                    .zip(newcomers - count..newcomers)
                    .all(|(&digit, place)| u128::from(digit) == digits >> place & 1)
        };
        match self.keepable[cell].iter().find(|&&kept| kept <= old && fit(newcomers, kept)) {
            Some(kept) => old - kept,
            None => old + newcomers - (0..=newcomers).rev().find(|&count| fit(count, 0)).unwrap_or(0),
        }
    }

    fn successors(&mut self, number: u32) -> Successors {
        let (queue, known) = self.list[number as usize];
        if let Some(successors) = known {
            return successors;
        }
        let Queue { cell, old, newcomers, digits } = queue;
        let giving = match (old, newcomers) {
            (0, 0) => None,
            (0, _) => {
                Some((Queue { newcomers: newcomers - 1, digits: digits >> 1, ..queue }, digits as usize & 1))
            }
            _ => Some((Queue { old: old - 1, ..queue }, self.chips.start.cell(cell)[old - 1].into())),
        };
        let taking = [0, 1].map(|digit| {
            (newcomers < MOST_NEWCOMERS).then(|| {
                self.number(Queue { newcomers: newcomers + 1, digits: digits | digit << newcomers, ..queue })
            })
        });
        let successors =
            Successors { giving: giving.map(|(queue, digit)| (self.number(queue), digit)), taking };
        self.list[number as usize].1 = Some(successors);
        successors
    }

    fn search(&mut self, width: usize, most_moves: usize, budget: &Budget) -> Option<Vec<Hop>> {
        let (size, cells) = (self.chips.size, self.chips.size.cells());
        let partners: Vec<Vec<usize>> = (0..cells).map(|cell| size.in_line_with(cell).collect()).collect();
        let mut tables: Vec<u32> = (0..cells as u32).collect();
        let first = Step {
            leavers: self.leavers[..cells].iter().sum(),
            key: 0,
            parent: 0,
            hop: [0; 2],
            queues: [0; 2],
        };
        let (mut layers, mut steps, mut seen) = (vec![vec![first]], Vec::new(), FxHashSet::from_iter([0]));
        while layers.last()?.first()?.leavers > 0 {
            let room =
                most_moves.checked_sub(layers.len()).filter(|_| width <= WIDTHS[1] || !budget.is_over())?;
            steps.clear();
            for (parent, (table, last)) in (0..).zip(tables.chunks(cells).zip(layers.last()?)) {
                let next: Vec<Successors> = table.iter().map(|&queue| self.successors(queue)).collect();
                let replaced = |(leavers, key): (usize, u64), cell: usize, queue: u32| {
                    let leavers = leavers + self.leavers[queue as usize] - self.leavers[table[cell] as usize];
                    (leavers, key ^ scattered(queue.into()) ^ scattered(table[cell].into()))
                };
                for (giver, (given, digit)) in (0..cells).filter_map(|cell| Some((cell, next[cell].giving?)))
                {
                    let halfway = replaced((last.leavers, last.key), giver, given);
                    // An arrival never lowers the bound, so the giver alone can rule a move out.
                    for &taker in partners[giver].iter().filter(|_| halfway.0 <= room) {
                        let Some(taken) = next[taker].taking[digit] else { continue };
                        let (leavers, key) = replaced(halfway, taker, taken);
                        steps.extend((leavers <= room).then_some(Step {
                            leavers,
                            key,
                            parent,
                            hop: hop(giver, taker),
                            queues: [given, taken],
                        }));
                    }
                }
            }
            // Several orders lead to one table, so more are sorted than are kept.
            if steps.len() > 4 * width {
                steps.select_nth_unstable(4 * width);
                steps.truncate(4 * width);
            }
            steps.sort_unstable();
            let layer: Vec<Step> =
                steps.iter().copied().filter(|step| seen.insert(step.key)).take(width).collect();
            let mut next_tables = Vec::with_capacity(layer.len() * cells);
            for (place, step) in layer.iter().enumerate() {
                next_tables.extend_from_slice(&tables[step.parent as usize * cells..][..cells]);
                for (cell, queue) in step.hop.into_iter().zip(step.queues) {
                    next_tables[place * cells + cell as usize] = queue;
                }
            }
            tables = next_tables;
            layers.push(layer);
        }
        let (mut place, mut hops) = (0, Vec::new());
        for layer in layers[1..].iter().rev() {
            hops.push(layer[place].hop);
            place = layer[place].parent as usize;
        }
        hops.reverse();
        Some(hops)
    }
}
