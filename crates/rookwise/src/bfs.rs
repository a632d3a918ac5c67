//! Breadth-first search over any puzzle's rules (Moore, 1959). For P positions and b moves from each, it plays O(P · b) moves.

use rustc_hash::FxHashSet;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::{SEARCH_BYTES, SEARCH_STATE_BYTES, SEARCH_STATES};
use crate::puzzle::{Rules, Solution};

pub enum Search<Move> {
    Found(Found<Move>),
    /// No position that can be reached is the goal.
    Exhausted,
    /// The budget ran out at this depth.
    NoneShorterThan(u64),
}

/// A search that has reached the goal.
pub struct Found<Move> {
    /// The moves from the start to the goal, in the order in which the search added them.
    pub path: Vec<Move>,
    /// The first position of each layer before the goal's, and then of the goal's. Layer `k` is `k` moves from the start.
    layers: Vec<usize>,
    links: Vec<Link<Move>>,
}

impl<Move: Copy> Found<Move> {
    /// A shortest plan.
    pub fn solution<P: Rules<Move = Move>>(&self, puzzle: &P) -> Solution<P> {
        let mut moves = self.path.clone();
        if P::SEARCHES_BACKWARDS {
            moves.reverse();
        }
        Solution::new(puzzle.plan(moves), self.path.len() as u64)
    }

    /// The path to each position of a layer before the goal's.
    pub fn layer(&self, depth: usize) -> impl ExactSizeIterator<Item = Vec<Move>> {
        (self.layers[depth]..self.layers[depth + 1]).map(|position| path_to(&self.links, position))
    }
}

/// Positions keep only a link to their parent. Replaying a short path costs less than trying the moves
/// that leave it, and much less memory than keeping the state.
struct Link<Move> {
    parent: usize,
    step: Move,
}

pub fn search<P: Rules>(puzzle: &P, budget: &Budget) -> Result<Search<P::Move>> {
    let start = puzzle.start();
    if puzzle.wrong_cells(&start).next().is_none() {
        return Ok(Search::Found(Found { path: Vec::new(), layers: vec![0], links: Vec::new() }));
    }
    let mut print = Vec::new();
    puzzle.fingerprint(&start, &mut print);
    if print.len() > SEARCH_STATE_BYTES {
        return Err(Error::TooLarge(format!(
            "one position of this puzzle is past the {} KiB that breadth-first search allows; the best \
             method has no such limit",
            SEARCH_STATE_BYTES >> 10
        )));
    }
    let most_states = SEARCH_STATES.min(SEARCH_BYTES / print.len().max(1));
    let mut seen: FxHashSet<Box<[u8]>> = FxHashSet::from_iter([print.as_slice().into()]);

    // Position 0 is the start, and position `k` is reached by `links[k - 1]`.
    let mut links: Vec<Link<P::Move>> = Vec::new();
    let (mut position, mut layers) = (0, vec![0]);
    loop {
        // When the search reaches a layer, that layer is complete, and new positions belong to the next.
        if layers.last() == Some(&position) {
            layers.push(links.len() + 1);
        }
        let mut path = path_to(&links, position);
        let state = position_after(puzzle, &path);
        for step in puzzle.options(&state) {
            let mut next = state.clone();
            puzzle.extend(&mut next, step);
            print.clear();
            puzzle.fingerprint(&next, &mut print);
            if seen.contains(print.as_slice()) {
                continue;
            }
            if puzzle.wrong_cells(&next).next().is_none() {
                path.push(step);
                return Ok(Search::Found(Found { path, layers, links }));
            }
            if seen.len() >= most_states {
                return Err(Error::TooLarge(format!(
                    "breadth-first search would keep more than {most_states} positions of this puzzle, \
                     which is past its budget; the best method has no such limit"
                )));
            }
            seen.insert(print.as_slice().into());
            links.push(Link { parent: position, step });
        }
        position += 1;
        budget.report("searching positions", seen.len() as f64 / most_states as f64);
        if position > links.len() {
            return Ok(Search::Exhausted);
        } else if budget.is_over() {
            return Ok(Search::NoneShorterThan(path.len() as u64 + 1));
        }
    }
}

pub fn position_after<P: Rules>(puzzle: &P, path: &[P::Move]) -> P::State {
    let mut state = puzzle.start();
    for &step in path {
        puzzle.extend(&mut state, step);
    }
    state
}

fn path_to<Move: Copy>(links: &[Link<Move>], mut position: usize) -> Vec<Move> {
    let mut path = Vec::new();
    while position > 0 {
        let link = &links[position - 1];
        path.push(link.step);
        position = link.parent;
    }
    path.reverse();
    path
}
