//! Puts the moves of a plan in an order that changes button seldom, since a person has to carry them out.
//!
//! A beam search adds one run after another. It prefers the orders that leave the fewest buttons to press, and then
//! the fewest presses.

use super::group::{Group, Position};

const WIDTH: usize = 24;
/// The most runs that are tried in all.
const MOST_WORK: usize = 1 << 22;

/// The start of an order.
struct Partial {
    position: Position,
    /// How often each kind of move is still to be made.
    left: Vec<u32>,
}

/// One more run after a partial order. The derived order puts the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    kinds_left: usize,
    presses_left: u32,
    position: Position,
    parent: usize,
    kind: usize,
    times: u32,
}

impl Group {
    /// The same moves in fewer runs, or the `plan` itself if no such order is found.
    pub fn with_few_runs(&self, plan: Vec<usize>) -> Vec<usize> {
        let mut sorted = plan.clone();
        sorted.sort_unstable();
        if sorted.iter().try_fold(self.start, |position, &step| self.after(position, step)).is_some() {
            return sorted;
        }
        let (kinds, left): (Vec<usize>, Vec<u32>) =
            sorted.chunk_by(|one, other| one == other).map(|same| (same[0], same.len() as u32)).unzip();
        let (mut beam, mut layers, mut work) = (vec![Partial { position: self.start, left }], Vec::new(), 0);
        for _ in 1..plan.chunk_by(|one, other| one == other).count() {
            let mut runs = self.next_runs(&beam, &kinds);
            work += runs.len();
            runs.sort_unstable();
            runs.dedup_by_key(|run| (run.presses_left, run.position));
            runs.truncate(WIDTH);
            let extended = runs.iter().map(|run| {
                let mut left = beam[run.parent].left.clone();
                left[run.kind] -= run.times;
                Partial { position: run.position, left }
            });
            beam = extended.collect();
            let is_complete = runs.first().is_some_and(|best| best.presses_left == 0);
            layers.push(runs);
            if is_complete {
                return traced_back(&layers, &kinds);
            } else if work > MOST_WORK {
                break;
            }
        }
        plan
    }

    fn next_runs(&self, beam: &[Partial], kinds: &[usize]) -> Vec<Run> {
        let mut runs = Vec::new();
        for (parent, Partial { position, left }) in beam.iter().enumerate() {
            let (kinds_left, presses_left) =
                (left.iter().filter(|&&left| left > 0).count(), left.iter().sum::<u32>());
            for (kind, &step) in kinds.iter().enumerate() {
                let positions =
                    std::iter::successors(Some(*position), |&position| self.after(position, step)).skip(1);
                runs.extend((1..=left[kind]).zip(positions).map(|(times, position)| Run {
                    kinds_left: kinds_left - usize::from(times == left[kind]),
                    presses_left: presses_left - times,
                    position,
                    parent,
                    kind,
                    times,
                }));
            }
        }
        runs
    }
}

/// The moves of the order that ends with the first run of the last layer.
fn traced_back(layers: &[Vec<Run>], kinds: &[usize]) -> Vec<usize> {
    let (mut plan, mut index) = (Vec::new(), 0);
    for layer in layers.iter().rev() {
        plan.extend(std::iter::repeat_n(kinds[layer[index].kind], layer[index].times as usize));
        index = layer[index].parent;
    }
    plan.reverse();
    plan
}
