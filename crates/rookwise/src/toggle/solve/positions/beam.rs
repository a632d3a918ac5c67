//! A beam search over the positions of a circuit, which also proves a bound (Zhou and Hansen, "Breadth-first heuristic
//! search", 2006).
//!
//! Each layer holds the positions after one more press, or after one more run of presses. A position is pruned if its
//! bound shows that it cannot improve on the best plan. Of the others, the beam keeps the most promising. A better plan
//! must pass through a position that was dropped, so the least bound of those is a bound for all plans.
//!
//! For a width w, d layers, b buttons and c candidates, a search takes O(w · d · b · c) time and O(w · d) memory.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Aim, STAGE};
use crate::budget::{Budget, count_steps};
use crate::limits::POSITIONS;
use crate::toggle::Press;
use crate::toggle::circuit::{Circuit, Lights};

/// The work of making one press and storing its position, besides that for each light.
const PRESS_WORK: u64 = 60;
/// An odd number whose bits look random: 2^64 divided by the golden ratio.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// The presses that add up to the goal if their order is ignored. The shortest such solutions are the *candidates*. A plan
/// must make the presses that some candidate still lacks, unless it is as long as the solutions that are not listed.
pub trait Bound {
    /// What each candidate still lacks at one position.
    type Rests: Default;

    /// Makes the solutions below a length of `wanted` candidates, and at least one, as far as `most_steps` allow.
    fn list(&mut self, wanted: u64, most_steps: u64, budget: &Budget);

    /// No plan that completes no candidate is shorter than this.
    fn unlisted(&self) -> u64;

    /// No plan is shorter than this.
    fn lower_bound(&self) -> u64;

    /// The record of the presses of a plan that has not begun.
    fn none_made(&self) -> Vec<i32>;

    fn record(&self, made: &mut [i32], press: Press);

    /// Fills `rests` for the candidates that `most` more presses can complete, and gives the work of that and of
    /// [`Self::left_after`] for each button.
    fn prepare(&self, made: &[i32], most: u32, rests: &mut Self::Rests) -> u64;

    /// The least that a candidate lacks after one more press, or [`TOO_FAR`] if none lacks at most `most` presses.
    fn left_after(&self, rests: &mut Self::Rests, made: &[i32], press: Press, most: u32, aim: Aim) -> Left;
}

/// A lower bound on the layers that are still needed, and a number that breaks ties.
pub type Left = (u32, u32);
pub const TOO_FAR: Left = (u32::MAX, u32::MAX);

pub struct Beam<'a, B> {
    pub circuit: &'a Circuit,
    pub net: &'a B,
    pub aim: Aim,
    pub width: usize,
    /// Only plans within both limits are of use.
    pub most_presses: u32,
    pub most_layers: u32,
}

pub struct Searched {
    pub plan: Option<Vec<Press>>,
    /// No plan within the limits has fewer layers than this. It is `u64::MAX` if there is no such plan.
    pub bound: u64,
}

struct Node {
    lights: Lights,
    made: Vec<i32>,
    presses: u32,
    /// Its place in the trail.
    step: u32,
}

/// A press from a node of the last layer. The derived order puts the most promising first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    left: Left,
    /// Breaks ties evenly among the parents, since the children of one parent tend to fail together.
    lot: u32,
    parent: u32,
    choice: u32,
    times: u32,
}

impl<B: Bound> Beam<'_, B> {
    /// A lower bound on the layers of a plan through a child in the layer `depth`.
    fn bound(&self, (layers_left, _): Left, depth: u32) -> u64 {
        let unlisted = match self.aim {
            Aim::FewestPresses => self.net.unlisted(),
            Aim::FewestRuns if self.net.unlisted() > self.most_presses.into() => u64::MAX,
            Aim::FewestRuns => 0,
        };
        let listed =
            if layers_left == u32::MAX { u64::MAX } else { u64::from(depth) + u64::from(layers_left) };
        listed.min(unlisted.max(depth.into()))
    }

    pub fn search(&self, budget: &Budget) -> Searched {
        let Self { circuit, net, width, most_presses, .. } = *self;
        let (choices, packing): (Vec<Press>, _) = (circuit.presses().collect(), Packing::new(circuit));
        let choices_at = choices_by_walker(circuit, &choices);
        let longest_run = if self.aim == Aim::FewestRuns { u32::MAX } else { 1 };
        // With no plan to beat, a narrow beam could wander for long.
        let most_steps = width.saturating_mul(64 + 4 * net.lower_bound().min(POSITIONS as u64) as usize);
        let (mut lights, mut meter) = (circuit.lights(), budget.meter(STAGE));
        let mut layer = vec![Node { lights: lights.clone(), made: net.none_made(), presses: 0, step: 0 }];
        // For each position that was met: its fewest presses, and its layer.
        let mut seen = FxHashMap::from_iter([(packing.key(&lights), (0, 0))]);
        // For each node that was kept: the place of its parent, and its press.
        let mut trail = vec![(0, 0, 0)];
        let (mut dropped, mut rests, mut children) = (u64::MAX, B::Rests::default(), Vec::<Child>::new());
        let searched = |plan, bound: u64| Searched { plan, bound: if packing.is_exact { bound } else { 0 } };
        for depth in 1..=self.most_layers {
            let mut cutoff = None;
            let mut trim = |children: &mut Vec<Child>| {
                let best_dropped =
                    (children.len() > width).then(|| *children.select_nth_unstable(width).1)?;
                children.truncate(width);
                dropped = dropped.min(self.bound(best_dropped.left, depth));
                Some(best_dropped)
            };
            for (parent, node) in (0..).zip(&layer) {
                let presses_left = most_presses - node.presses;
                let mut work = net.prepare(&node.made, presses_left, &mut rests) + 4 * choices.len() as u64;
                for &choice in &choices_at[node.lights.walker.unwrap_or(0)] {
                    let press = choices[choice as usize];
                    if self.aim == Aim::FewestRuns && depth > 1 && trail[node.step as usize].1 == choice {
                        continue;
                    }
                    let mut played = 0;
                    for times in 1..=longest_run.min(presses_left) {
                        let presses = node.presses + times;
                        let left = net.left_after(
                            &mut rests,
                            &node.made,
                            press.repeated(times),
                            presses_left - times,
                            self.aim,
                        );
                        let lot = (u64::from(node.step) << 32 | u64::from(choice)).wrapping_mul(MIXER);
                        let child = Child {
                            left,
                            lot: ((lot ^ lot >> 32).wrapping_mul(MIXER) >> 32) as u32,
                            parent,
                            choice,
                            times,
                        };
                        if self.bound(left, depth) > self.most_layers.into()
                            || cutoff.is_some_and(|cutoff| child > cutoff)
                        {
                            // A longer run may still complete a button, unless this one has already gone too far.
                            if left == TOO_FAR { break } else { continue }
                        } else if played == 0 {
                            lights.copy_from(&node.lights);
                        }
                        work += PRESS_WORK + packing.work;
                        if circuit
                            .play(&mut lights, press.repeated(times - std::mem::replace(&mut played, times)))
                            .is_err()
                        {
                            break;
                        }
                        match seen.entry(packing.key(&lights)) {
                            // The rest of this run is also a run from that position, which is in an earlier layer.
                            Entry::Occupied(known) if known.get().0 <= presses && known.get().1 < depth => {
                                break;
                            }
                            Entry::Occupied(known) if known.get().0 <= presses => continue,
                            entry => entry.insert_entry((presses, depth)),
                        };
                        if circuit.is_solved(&lights) {
                            let steps = std::iter::successors(Some((node.step, choice, times)), |step| {
                                Some(trail[step.0 as usize])
                            });
                            let presses = steps
                                .take(depth as usize)
                                .map(|(_, choice, times)| choices[choice as usize].repeated(times));
                            let mut plan: Vec<Press> = presses.collect();
                            plan.reverse();
                            return searched(Some(plan), dropped.min(depth.into()));
                        }
                        children.push(child);
                        if children.len() > 2 * width {
                            cutoff = trim(&mut children);
                        }
                    }
                }
                count_steps(work as usize / 4);
                if !meter.allows(work) || trail.len() > most_steps || seen.len() > POSITIONS {
                    return searched(None, 0);
                }
            }
            trim(&mut children);
            children.sort_unstable();
            let node = |Child { parent, choice, times, .. }: Child| {
                let (parent, press) = (&layer[parent as usize], choices[choice as usize].repeated(times));
                let (mut lights, mut made) = (parent.lights.clone(), parent.made.clone());
                circuit.press(&mut lights, press);
                net.record(&mut made, press);
                trail.push((parent.step, choice, times));
                Node { lights, made, presses: parent.presses + times, step: trail.len() as u32 - 1 }
            };
            layer = children.drain(..).map(node).collect();
            if layer.is_empty() {
                break;
            }
        }
        searched(None, dropped)
    }
}

/// The places among `choices` that are worth trying from each cell of a walk. Without a walk there is one list, of all.
fn choices_by_walker(circuit: &Circuit, choices: &[Press]) -> Vec<Vec<u32>> {
    let choice = |cell: usize| choices.partition_point(|press| press.button < cell) as u32;
    match circuit.mechanics.walk {
        Some(_) => (0..circuit.cells()).map(|cell| circuit.neighbours(cell).map(choice).collect()).collect(),
        None => vec![(0..choices.len() as u32).collect()],
    }
}

/// Packs a position into 128 bits. A larger position is hashed, which may lose a plan and so proves nothing.
struct Packing {
    /// The bits of each light, or with two states of each word of lights.
    light_bits: Vec<u32>,
    /// The bits of each counter of presses, and then of the walker's cell.
    counter_bits: Vec<u32>,
    is_exact: bool,
    work: u64,
}

impl Packing {
    fn new(circuit: &Circuit) -> Self {
        let bits = |largest: u32| largest.max(1).ilog2() + 1;
        let (cells, mechanics) = (circuit.cells() as u32, &circuit.mechanics);
        let light_bits: Vec<u32> = match circuit.modulus().is_two() {
            true => (0..cells).step_by(64).map(|first| (cells - first).min(64)).collect(),
            false => {
                (0..circuit.cells()).map(|light| bits(u32::from(circuit.modulus_of(light)) - 1)).collect()
            }
        };
        let counters = mechanics.limits.iter().map(|limit| limit.map_or(0, bits));
        let counter_bits: Vec<u32> = counters.chain(mechanics.walk.map(|_| bits(cells - 1))).collect();
        let is_exact = light_bits.iter().chain(&counter_bits).sum::<u32>() <= u128::BITS;
        let work = 2 * (light_bits.len() + counter_bits.len()) as u64;
        Self { light_bits, counter_bits, is_exact, work }
    }

    /// Two words need less padding in a table than a `u128`.
    fn key(&self, lights: &Lights) -> [u64; 2] {
        let append = |key: u128, (value, &bits): (u64, &u32)| {
            let overflow = (key >> 1 >> (127 - bits)) as u64;
            (key << bits | u128::from(value)) ^ (u128::from(overflow) * u128::from(MIXER))
        };
        let key = match lights.turns.modulus().is_two() {
            true => lights.turns.words().iter().copied().zip(&self.light_bits).fold(0, append),
            false => lights.turns.iter().map(u64::from).zip(&self.light_bits).fold(0, append),
        };
        let counters =
            lights.used.iter().map(|&used| used.into()).chain(lights.walker.map(|cell| cell as u64));
        let key = counters.zip(&self.counter_bits).fold(key, append);
        [key as u64, (key >> 64) as u64]
    }
}
