//! A* over the positions of a group, with the net presses as its bound.
//!
//! Among equal estimates the deepest position comes first, so the search walks straight to the goal unless the stops
//! force it to turn back. The bound of a position is computed only when the position is taken from the queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::group::{Group, Position};
use super::net_presses::NetPresses;
use crate::algebra::lattice::Shortest;
use crate::budget::Budget;
use crate::limits::POSITIONS;

/// The most steps that the bound may take for one position, and for all of them.
const STEPS_FOR_ONE: u64 = 1 << 25;
const STEPS_FOR_ALL: u64 = 1 << 29;
/// The work of making one move, and of one step of the bound.
const MOVE_WORK: u64 = 32;
const STEP_WORK: u64 = 4;
/// How far past a position's estimate its bound is sought.
const LOOKAHEAD: u32 = 16;

pub enum Searched {
    /// The moves of a shortest plan.
    Plan(Vec<usize>),
    Impossible,
    /// The time or the memory ran out. No plan is shorter than this.
    AtLeast(u64),
}

/// The best known way to a position.
struct Node {
    parent: u32,
    step: u16,
    presses: u32,
}

/// A position in the queue. The derived order puts the most promising last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// No plan that goes this way is shorter.
    estimate: Reverse<u32>,
    presses: u32,
    is_net_press: bool,
    continues_run: bool,
    /// Whether the estimate already includes the position's own bound.
    is_bounded: bool,
    node: u32,
}

struct Search<'a> {
    group: &'a Group,
    bound: Option<NetPresses>,
    steps_left: u64,
    /// The work since the budget was last told of any.
    work: u64,
    /// A key of two words needs less padding than a `u128`.
    nodes: IndexMap<[u64; 2], Node, FxBuildHasher>,
    queue: BinaryHeap<Waiting>,
}

impl Group {
    /// Where the bound costs more than it could save, the search starts again without it, and is then breadth-first.
    pub fn search(&self, budget: &Budget) -> Searched {
        let bounded = Search::new(self, NetPresses::new(self)).run(budget);
        bounded.or_else(|| Search::new(self, None).run(budget)).expect("only the bound is ever abandoned")
    }
}

impl<'a> Search<'a> {
    fn new(group: &'a Group, bound: Option<NetPresses>) -> Self {
        let breadth_first_steps = group.positions().saturating_mul(4 * group.moves.len() as u64);
        let steps_left = breadth_first_steps.min(STEPS_FOR_ALL);
        Self { group, bound, steps_left, work: 0, nodes: IndexMap::default(), queue: BinaryHeap::new() }
    }

    /// `None` if the bound was abandoned.
    fn run(mut self, budget: &Budget) -> Option<Searched> {
        let first = Waiting {
            estimate: Reverse(0),
            presses: 0,
            is_net_press: true,
            continues_run: true,
            is_bounded: false,
            node: 0,
        };
        self.reach(self.group.start, Node { parent: 0, step: u16::MAX, presses: 0 }, first);
        while let Some(waiting) = self.queue.pop() {
            let (&[low, high], node) = self.nodes.get_index(waiting.node as usize)?;
            let (position, Reverse(estimate)) =
                (Position::from(high) << 64 | Position::from(low), waiting.estimate);
            if node.presses < waiting.presses {
                continue;
            } else if self.group.is_solved(position) {
                return Some(Searched::Plan(self.path_to(waiting.node)));
            } else if self.must_stop(budget) {
                return Some(Searched::AtLeast(estimate.into()));
            }
            let known = estimate - waiting.presses;
            let (remaining, net) = match self.net_presses(position, known, waiting.node == 0) {
                Shortest::Abandoned => return None,
                Shortest::None => continue,
                Shortest::Longer => (known + LOOKAHEAD + 1, None),
                Shortest::Solution(net) => (length(&net), Some(net)),
            };
            if remaining > known && !waiting.is_bounded {
                self.queue.push(Waiting {
                    estimate: Reverse(waiting.presses + remaining),
                    is_bounded: true,
                    ..waiting
                });
            } else {
                self.expand(position, waiting, net.as_deref().map(|net| (net, remaining)));
            }
        }
        Some(Searched::Impossible)
    }

    fn must_stop(&mut self, budget: &Budget) -> bool {
        let work = std::mem::take(&mut self.work) + MOVE_WORK * (1 + self.group.moves.len() as u64);
        self.nodes.len().max(self.queue.len()) + self.group.moves.len() > POSITIONS
            || !budget.allows(work, super::STAGE)
    }

    /// `known` presses are needed at least. For the start, the limit is raised until there is a result.
    fn net_presses(&mut self, position: Position, known: u32, is_start: bool) -> Shortest {
        let Some(bound) = &self.bound else { return Shortest::Solution(Vec::new()) };
        let allowed = self.steps_left.min(STEPS_FOR_ONE);
        let (mut limit, mut steps) = (u64::from(known + LOOKAHEAD), allowed);
        let mut found = bound.shortest(self.group, position, limit, &mut steps);
        while is_start && found == Shortest::Longer {
            limit += limit / 2;
            found = match limit > POSITIONS as u64 {
                true => Shortest::Abandoned,
                false => bound.shortest(self.group, position, limit, &mut steps),
            };
        }
        self.steps_left -= allowed - steps;
        self.work += STEP_WORK * (allowed - steps);
        found
    }

    /// `net` has the net presses from the position, and their number.
    fn expand(&mut self, position: Position, from: Waiting, net: Option<(&[i64], u32)>) {
        let (last_step, presses) = (self.nodes[from.node as usize].step, from.presses + 1);
        for step in 0..self.group.moves.len() {
            let Some(next) = self.group.after(position, step) else { continue };
            let (is_net_press, estimate) = match self.bound.as_ref().zip(net) {
                Some((bound, (net, _))) if bound.includes(net, step) => (true, 0),
                Some((bound, (_, remaining))) => (false, from.presses + remaining + bound.detour(step)),
                None => (false, 0),
            };
            let estimate = Reverse(estimate.max(from.estimate.0).max(presses));
            let continues_run = step as u16 == last_step;
            let waiting =
                Waiting { estimate, presses, is_net_press, continues_run, is_bounded: false, node: 0 };
            self.reach(next, Node { parent: from.node, step: step as u16, presses }, waiting);
        }
    }

    fn reach(&mut self, position: Position, node: Node, waiting: Waiting) {
        let entry = self.nodes.entry([position as u64, (position >> 64) as u64]);
        if !matches!(&entry, Entry::Occupied(known) if known.get().presses <= node.presses) {
            self.queue.push(Waiting { node: entry.insert_entry(node).index() as u32, ..waiting });
        }
    }

    fn path_to(&self, mut node: u32) -> Vec<usize> {
        let mut path = Vec::new();
        while node > 0 {
            path.push(self.nodes[node as usize].step.into());
            node = self.nodes[node as usize].parent;
        }
        path.reverse();
        path
    }
}

/// The number of some net presses. A number past any plan that could be stored is cut down, and stays a lower bound.
fn length(net: &[i64]) -> u32 {
    net.iter().map(|presses| presses.unsigned_abs()).sum::<u64>().min(1 << 30) as u32
}
