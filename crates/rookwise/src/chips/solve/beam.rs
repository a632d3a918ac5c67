//! Short plans by a beam search over all legal moves, ranked by the overlap bound.
//!
//! The other planners keep as many chips in place as possible, and move most other chips once. A shorter plan may
//! have to keep fewer chips, or pass chips through any cell. A short plan touches only the two ends of a cell, so
//! the search is fast even if the cells are deep.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Budget;
use crate::chips::{Chips, Hop, hop};
use crate::random::scattered;

const MOST_CELLS: usize = 1000;
const MOST_MOVES: usize = 400;
/// The arrivals in one cell must fit the bits of a `u128`.
const MOST_ARRIVALS: usize = 127;
const WIDTHS: [usize; 5] = [8, 100, 1000, 10_000, 100_000];
/// The candidate moves that one beam search may examine by default, which takes about a tenth of a second.
const USUAL_WORK: u64 = 10_000_000;
/// The candidate moves that one layer may hold: by default, and when the budget allows more work.
const USUAL_LAYER: u64 = 200_000;
const MOST_LAYER: usize = 4_000_000;

/// The contents of a cell: the first `original` chips of its start, and `arrivals` new chips in front of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Queue {
    cell: usize,
    original: usize,
    arrivals: usize,
    /// The digits of the arrivals as bits, the earliest arrival in the lowest bit.
    digits: u128,
}

/// The ids of the queues one move away: after giving the back chip (with its digit), and after taking a 0 or a 1.
#[derive(Clone, Copy)]
struct Successors {
    giving: Option<(u32, usize)>,
    taking: [Option<u32>; 2],
}

/// Interns every queue that the search has seen. A queue's id is its index in `list`.
struct Queues<'a> {
    chips: &'a Chips,
    /// For each cell, the lengths of the prefixes of its start that can stay within the move limit, longest first.
    keepable: Vec<Vec<usize>>,
    ids: FxHashMap<Queue, u32>,
    list: Vec<(Queue, Option<Successors>)>,
    /// For each queue, its overlap bound: the number of chips that must still leave it.
    must_leave: Vec<usize>,
}

/// A candidate move. The derived ordering ranks candidates by overlap bound, and breaks ties by the table's hash.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    must_leave: usize,
    hash: u64,
    parent: u32,
    hop: Hop,
    queues: [u32; 2],
}

/// A plan with fewer than `known` moves, if the search finds one. `bound` is a lower bound on the moves.
///
/// With beam width w, a search to depth L examines O(L · w · cells · (rows + columns)) candidate moves.
pub fn improve(chips: &Chips, bound: usize, known: usize, budget: &Budget) -> Option<Vec<Hop>> {
    let size = chips.size;
    let (mut move_limit, mut best) = (known.saturating_sub(1).min(3 * bound + 16), None);
    if size.cells() > MOST_CELLS || bound > MOST_MOVES || move_limit < bound {
        return None;
    }
    let (mut queues, moves) = (Queues::new(chips, move_limit), size.cells() * (size.lines() - 2));
    for (round, width) in WIDTHS.into_iter().enumerate() {
        let is_affordable = (width * moves * bound) as u64 <= budget.work(USUAL_WORK)
            && (width * moves) as u64 <= budget.work(USUAL_LAYER);
        if move_limit < bound || round > 0 && (!is_affordable || width * moves > MOST_LAYER) {
            break;
        } else if let Some(hops) = queues.search(width, move_limit, budget) {
            move_limit = hops.len() - 1;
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
            ids: FxHashMap::default(),
            list: Vec::new(),
            must_leave: Vec::new(),
        };
        for (cell, start) in chips.start.cells().enumerate() {
            queues.intern(Queue { cell, original: start.len(), arrivals: 0, digits: 0 });
        }
        queues
    }

    fn intern(&mut self, queue: Queue) -> u32 {
        if let Some(&id) = self.ids.get(&queue) {
            return id;
        }
        self.ids.insert(queue, self.list.len() as u32);
        self.must_leave.push(self.overlap_bound(queue));
        self.list.push((queue, None));
        self.list.len() as u32 - 1
    }

    fn overlap_bound(&self, Queue { cell, original, arrivals, digits }: Queue) -> usize {
        let target = self.chips.target.cell(cell);
        // Whether the latest `count` arrivals match the target when `behind` chips stay behind them.
        let fit = |count: usize, behind: usize| {
            let wanted = target[..target.len() - behind].iter().rev();
            count + behind <= target.len()
                && wanted
                    .zip(arrivals - count..arrivals)
                    .all(|(&digit, place)| u128::from(digit) == digits >> place & 1)
        };
        match self.keepable[cell].iter().find(|&&kept| kept <= original && fit(arrivals, kept)) {
            Some(kept) => original - kept,
            None => original + arrivals - (0..=arrivals).rev().find(|&count| fit(count, 0)).unwrap_or(0),
        }
    }

    fn successors(&mut self, id: u32) -> Successors {
        let (queue, known) = self.list[id as usize];
        if let Some(successors) = known {
            return successors;
        }
        let Queue { cell, original, arrivals, digits } = queue;
        let giving = match (original, arrivals) {
            (0, 0) => None,
            (0, _) => {
                Some((Queue { arrivals: arrivals - 1, digits: digits >> 1, ..queue }, digits as usize & 1))
            }
            _ => Some((
                Queue { original: original - 1, ..queue },
                self.chips.start.cell(cell)[original - 1].into(),
            )),
        };
        let taking = [0, 1].map(|digit| {
            (arrivals < MOST_ARRIVALS).then(|| {
                self.intern(Queue { arrivals: arrivals + 1, digits: digits | digit << arrivals, ..queue })
            })
        });
        let successors =
            Successors { giving: giving.map(|(queue, digit)| (self.intern(queue), digit)), taking };
        self.list[id as usize].1 = Some(successors);
        successors
    }

    fn search(&mut self, width: usize, most_moves: usize, budget: &Budget) -> Option<Vec<Hop>> {
        let (size, cells) = (self.chips.size, self.chips.size.cells());
        let partners: Vec<Vec<usize>> = (0..cells).map(|cell| size.in_line_with(cell).collect()).collect();
        let mut tables: Vec<u32> = (0..cells as u32).collect();
        let first = Step {
            must_leave: self.must_leave[..cells].iter().sum(),
            hash: 0,
            parent: 0,
            hop: [0; 2],
            queues: [0; 2],
        };
        let (mut layers, mut steps, mut seen) = (vec![vec![first]], Vec::new(), FxHashSet::from_iter([0]));
        while layers.last()?.first()?.must_leave > 0 {
            let moves_left =
                most_moves.checked_sub(layers.len()).filter(|_| width <= WIDTHS[1] || !budget.is_over())?;
            steps.clear();
            for (parent, (table, last)) in (0..).zip(tables.chunks(cells).zip(layers.last()?)) {
                let next: Vec<Successors> = table.iter().map(|&queue| self.successors(queue)).collect();
                let replaced = |(must_leave, hash): (usize, u64), cell: usize, queue: u32| {
                    let must_leave =
                        must_leave + self.must_leave[queue as usize] - self.must_leave[table[cell] as usize];
                    (must_leave, hash ^ scattered(queue.into()) ^ scattered(table[cell].into()))
                };
                for (giver, (given, digit)) in (0..cells).filter_map(|cell| Some((cell, next[cell].giving?)))
                {
                    let after_giving = replaced((last.must_leave, last.hash), giver, given);
                    // An arrival never lowers the bound, so the giver alone can rule a move out.
                    for &taker in partners[giver].iter().filter(|_| after_giving.0 <= moves_left) {
                        let Some(taken) = next[taker].taking[digit] else { continue };
                        let (must_leave, hash) = replaced(after_giving, taker, taken);
                        steps.extend((must_leave <= moves_left).then_some(Step {
                            must_leave,
                            hash,
                            parent,
                            hop: hop(giver, taker),
                            queues: [given, taken],
                        }));
                    }
                }
            }
            // Different move orders can reach the same table, so sort extra candidates to allow for duplicates.
            if steps.len() > 4 * width {
                steps.select_nth_unstable(4 * width);
                steps.truncate(4 * width);
            }
            steps.sort_unstable();
            let layer: Vec<Step> =
                steps.iter().copied().filter(|step| seen.insert(step.hash)).take(width).collect();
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
