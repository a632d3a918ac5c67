//! Short plans and proofs, by a beam search over all legal moves that is ranked by the overlap bound.
//!
//! The other planners keep as many chips in place as possible, and move most other chips once. A shorter plan may
//! have to keep fewer chips, or pass chips through any cell. A short plan touches only the two ends of a cell, so
//! the search is fast even if the cells are deep.
//!
//! A plan that the search misses passes through a table that the beam dropped. So the moves to such a table plus its
//! overlap bound are a lower bound, and a beam that is wide enough proves its plan.

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::chips::{Chips, Hop, hop};
use crate::random::scattered;

const MOST_CELLS: usize = 1000;
const MOST_MOVES: usize = 400;
/// The arrivals in one cell must fit the bits of a `u128`.
const MOST_ARRIVALS: usize = 127;
const WIDTHS: [usize; 7] = [8, 100, 1000, 10_000, 100_000, 500_000, 3_000_000];
/// The candidate moves that one beam search may examine by default, which takes about a tenth of a second.
const USUAL_WORK: u64 = 10_000_000;
/// The candidate moves that one layer may hold by default.
const USUAL_LAYER: u64 = 200_000;
/// A table with at most so many cells and chips is searched until it is proved, even by default.
const ALWAYS_PROVED: [(usize, usize); 2] = [(12, 8), (6, 16)];
/// These limits keep a search under 1 GB: the candidate moves of one layer, the tables and cells of all layers, and the
/// distinct queues.
const MOST_LAYER: usize = 1 << 23;
const MOST_TABLES: usize = 7 << 20;
const MOST_STORED_CELLS: usize = 1 << 26;
const MOST_QUEUES: usize = 1_500_000;
/// Tables with so many cells in all take a few milliseconds, and are searched even after the deadline.
const INSTANT_CELLS: usize = 100_000;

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
    must_leave: Vec<u32>,
}

/// A candidate move. The derived ordering ranks candidates by overlap bound, and breaks ties by the table's hash.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    must_leave: u32,
    hash: u64,
    parent: u32,
    hop: Hop,
    queues: [u32; 2],
}

/// A table whose moves are being listed.
struct Origin<'a> {
    step: &'a Step,
    index: u32,
    table: &'a [u32],
}

/// The tables that a search has reached, in the order of their layers.
struct Reached {
    cells: usize,
    /// The id of each queue of each table.
    queues: Vec<u32>,
    /// The table before each table, and the move from there.
    links: Vec<(u32, Hop)>,
    by_hash: FxHashMap<u64, u32>,
}

/// A plan with fewer than `known` moves if the search finds one, and a lower bound that is at least `bound`.
///
/// With beam width w, a search to depth L examines O(L · w · cells · (rows + columns)) candidate moves.
pub fn improve(chips: &Chips, bound: usize, known: usize, budget: &Budget) -> (Option<Vec<Hop>>, usize) {
    let size = chips.size;
    let (mut move_limit, mut best, mut proved) = (known.saturating_sub(1).min(3 * bound + 16), None, bound);
    if size.cells() > MOST_CELLS || bound > MOST_MOVES || move_limit < bound {
        return (None, bound);
    }
    let (mut queues, moves) = (Queues::new(chips, move_limit), size.cells() * (size.lines() - 2));
    let is_tiny =
        ALWAYS_PROVED.iter().any(|&(cells, most)| size.cells() <= cells && chips.start.chips() <= most);
    for (round, width) in WIDTHS.into_iter().enumerate() {
        let layer = width as u64 * moves as u64;
        let is_affordable =
            layer * bound as u64 <= budget.steps(USUAL_WORK) && layer <= budget.steps(USUAL_LAYER);
        if move_limit < proved || round > 0 && !is_affordable && !is_tiny {
            break;
        }
        let (hops, least_missed) = queues.search(width, move_limit, budget);
        if let Some(hops) = hops {
            move_limit = hops.len() - 1;
            best = Some(hops);
        }
        proved = proved.max(least_missed.min(move_limit + 1).min(MOST_ARRIVALS));
        if budget.is_over() && width >= WIDTHS[if is_tiny { 3 } else { 1 }] {
            break;
        }
    }
    (best, proved)
}

impl Reached {
    fn table(&self, index: usize) -> &[u32] {
        &self.queues[index * self.cells..][..self.cells]
    }

    /// Adds the table that `step` leads to, unless that table has been reached before. Returns whether it is new.
    fn add(&mut self, step: &Step) -> bool {
        let (index, parent) = (self.links.len(), step.parent as usize * self.cells);
        self.queues.extend_from_within(parent..parent + self.cells);
        for (cell, queue) in step.hop.into_iter().zip(step.queues) {
            self.queues[index * self.cells + cell as usize] = queue;
        }
        // A proof must not rest on a hash, so the tables themselves are compared.
        let first = *self.by_hash.entry(step.hash).or_insert(index as u32) as usize;
        let is_new = first == index || self.table(first) != self.table(index);
        if is_new {
            self.links.push((step.parent, step.hop));
        } else {
            self.queues.truncate(index * self.cells);
        }
        is_new
    }

    /// Adds the best `width` new tables of `steps`. Returns them, and the least overlap bound of the steps that remain.
    fn add_best(&mut self, mut steps: &mut [Step], width: usize) -> (Vec<Step>, Option<u32>) {
        let mut layer = Vec::new();
        while !steps.is_empty() {
            // Different move orders can reach the same table, so extra candidates are sorted to allow for duplicates.
            let count = steps.len().min(4 * width + 1);
            steps.select_nth_unstable(count - 1);
            let batch;
            (batch, steps) = steps.split_at_mut(count);
            batch.sort_unstable();
            for step in batch {
                if layer.len() == width {
                    return (layer, Some(step.must_leave));
                }
                layer.extend(self.add(step).then_some(*step));
            }
        }
        (layer, None)
    }

    fn path_to(&self, mut index: usize) -> Vec<Hop> {
        let mut hops = Vec::new();
        while index > 0 {
            hops.push(self.links[index].1);
            index = self.links[index].0 as usize;
        }
        hops.reverse();
        hops
    }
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
        self.must_leave.push(self.overlap_bound(queue) as u32);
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

    /// A plan of at most `most_moves` if the beam finds one, and a lower bound on the plans that it may have missed.
    fn search(&mut self, width: usize, most_moves: usize, budget: &Budget) -> (Option<Vec<Hop>>, usize) {
        let (size, cells) = (self.chips.size, self.chips.size.cells());
        let partners: Vec<Vec<usize>> = (0..cells).map(|cell| size.in_line_with(cell).collect()).collect();
        let mut reached = Reached {
            cells,
            queues: (0..cells as u32).collect(),
            links: vec![(0, [0; 2])],
            by_hash: FxHashMap::from_iter([(0, 0)]),
        };
        let must_leave = self.must_leave[..cells].iter().sum();
        let mut layer = vec![Step { must_leave, hash: 0, parent: 0, hop: [0; 2], queues: [0; 2] }];
        let (mut steps, mut least_missed) = (Vec::new(), usize::MAX);
        let (mut meter, table_work) =
            (budget.meter("searching tables"), 8 * (cells * self.chips.size.lines()) as u64);
        for depth in 0..=most_moves {
            let Some(best) = layer.first() else { break };
            let first = reached.links.len() - layer.len();
            if best.must_leave == 0 {
                return (Some(reached.path_to(first)), least_missed);
            }
            steps.clear();
            for (parent, last) in (first..).zip(&layer) {
                if !meter.allows(table_work) && parent * cells > INSTANT_CELLS {
                    return (None, least_missed.min(depth + best.must_leave as usize));
                } else if steps.len() > MOST_LAYER || self.list.len() > MOST_QUEUES {
                    least_missed = least_missed.min(depth + last.must_leave as usize);
                    break;
                }
                let from = Origin { step: last, index: parent as u32, table: reached.table(parent) };
                self.expand(&from, &partners, (most_moves - depth) as u32, &mut steps);
            }
            let room = MOST_TABLES.min(MOST_STORED_CELLS / cells).saturating_sub(reached.links.len());
            let dropped;
            (layer, dropped) = reached.add_best(&mut steps, width.min(room / 2));
            least_missed =
                dropped.map_or(least_missed, |dropped| least_missed.min(depth + 1 + dropped as usize));
        }
        (None, least_missed)
    }

    /// Lists the moves from a table that leave fewer than `moves_left` chips to move.
    fn expand(&mut self, from: &Origin<'_>, partners: &[Vec<usize>], moves_left: u32, steps: &mut Vec<Step>) {
        let next: Vec<Successors> = from.table.iter().map(|&queue| self.successors(queue)).collect();
        let replaced = |(must_leave, hash): (u32, u64), cell: usize, queue: u32| {
            let must_leave =
                must_leave + self.must_leave[queue as usize] - self.must_leave[from.table[cell] as usize];
            (must_leave, hash ^ scattered(queue.into()) ^ scattered(from.table[cell].into()))
        };
        for (giver, (given, digit)) in (0..next.len()).filter_map(|cell| Some((cell, next[cell].giving?))) {
            let after_giving = replaced((from.step.must_leave, from.step.hash), giver, given);
            // An arrival never lowers the bound, so the giver alone can rule a move out.
            for &taker in partners[giver].iter().filter(|_| after_giving.0 < moves_left) {
                let Some(taken) = next[taker].taking[digit] else { continue };
                let (must_leave, hash) = replaced(after_giving, taker, taken);
                let step = Step {
                    must_leave,
                    hash,
                    parent: from.index,
                    hop: hop(giver, taker),
                    queues: [given, taken],
                };
                steps.extend((must_leave < moves_left).then_some(step));
            }
        }
    }
}
