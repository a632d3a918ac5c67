//! Orders of the unknowns that keep few equations open. An equation is *open* from its first unknown to its last.
//!
//! Finding the best order is NP-hard (it is the pathwidth problem), so greedy orders with random ties are tried.

use rustc_hash::FxHashMap;

use super::System;
use crate::random::Random;

/// A greedy order is given up after this many steps.
const MOST_STEPS: usize = 1 << 24;

/// `order`, with each unknown moved up to the first one that has the same equations. A button and its inverse then
/// act as one layer.
pub fn with_twins_together(system: &System, order: &[usize]) -> Vec<usize> {
    let mut first_twins = FxHashMap::default();
    let ranked = order.iter().enumerate().map(|(place, &unknown)| {
        let equations: Vec<u32> = system.unknowns[unknown].effect.iter().map(|term| term.0).collect();
        (*first_twins.entry(equations).or_insert(place), unknown)
    });
    let mut ranked: Vec<(usize, usize)> = ranked.collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, unknown)| unknown).collect()
}

/// A seeded stream of greedy orders.
pub struct Orders {
    /// The unknowns of each equation, without the global ones.
    unknowns_of: Vec<Vec<usize>>,
    /// Unknowns that are in every equation or in none. They go first, and would only mislead the greedy choice.
    global: Vec<usize>,
    random: Random,
    least_states: f64,
    steps: usize,
}

/// A greedy order under construction.
struct Partial<'a> {
    system: &'a System,
    unknowns_of: &'a [Vec<usize>],
    order: Vec<usize>,
    is_placed: Vec<bool>,
    /// For each unknown, how many of its equations have not been opened.
    unopened: Vec<usize>,
    /// For each equation, how many of its unknowns have not been placed.
    unplaced: Vec<usize>,
    is_opened: Vec<bool>,
    open: Vec<usize>,
    /// The states of all layers so far, if no open equation were redundant.
    states: f64,
}

impl Orders {
    pub fn new(system: &System) -> Self {
        let (mut unknowns_of, mut global) = (vec![Vec::new(); system.target.len()], Vec::new());
        for (index, unknown) in system.unknowns.iter().enumerate() {
            if [0, system.target.len()].contains(&unknown.effect.len()) {
                global.push(index);
            } else {
                unknown.effect.iter().for_each(|term| unknowns_of[term.0 as usize].push(index));
            }
        }
        Self { unknowns_of, global, random: Random::new(1), least_states: f64::INFINITY, steps: 0 }
    }

    /// About how many nanoseconds the orders have taken so far.
    pub fn work(&self) -> f64 {
        3.0 * self.steps as f64
    }

    /// One more greedy order, if it looks narrower than all before it. Each step closes the open equation that opens
    /// the fewest others.
    pub fn next_greedy(&mut self, system: &System) -> Option<Vec<usize>> {
        let mut partial = Partial::new(system, &self.unknowns_of, &self.global);
        let equations = self.unknowns_of.len();
        let start = self.random.below(equations.max(1));
        let mut seeds = (start..equations).chain(0..start);
        let (mut seen_at, last_step) = (vec![0; equations], self.steps + MOST_STEPS);
        self.steps += 500 + 20 * system.unknowns.len();
        while partial.order.len() < system.unknowns.len() {
            let scores = partial.open.iter().map(|&equation| {
                self.steps += 1 + self.unknowns_of[equation].len();
                let (stamp, mut opened) = (self.steps, 0);
                for &unknown in
                    self.unknowns_of[equation].iter().filter(|&&unknown| !partial.is_placed[unknown])
                {
                    for other in system.unknowns[unknown].effect.iter().map(|term| term.0 as usize) {
                        opened += usize::from(!partial.is_opened[other] && seen_at[other] != stamp);
                        seen_at[other] = stamp;
                        self.steps += 1;
                    }
                }
                (16 * opened + self.random.below(20), equation)
            });
            let best = scores.min().map(|(_, equation)| equation);
            partial.close(best.or_else(|| seeds.find(|&equation| partial.unplaced[equation] > 0))?);
            if self.steps > last_step || partial.states >= self.least_states {
                return None;
            }
        }
        self.least_states = partial.states;
        Some(with_twins_together(system, &partial.order))
    }
}

impl<'a> Partial<'a> {
    fn new(system: &'a System, unknowns_of: &'a [Vec<usize>], global: &[usize]) -> Self {
        Self {
            system,
            unknowns_of,
            order: global.to_vec(),
            is_placed: vec![false; system.unknowns.len()],
            unopened: system.unknowns.iter().map(|unknown| unknown.effect.len()).collect(),
            unplaced: unknowns_of.iter().map(Vec::len).collect(),
            is_opened: vec![false; unknowns_of.len()],
            open: Vec::new(),
            states: 0.0,
        }
    }

    fn close(&mut self, equation: usize) {
        let mut unknowns = self.unknowns_of[equation].clone();
        unknowns.sort_by_key(|&unknown| self.unopened[unknown]);
        for unknown in unknowns {
            // An unknown whose equations are all open costs nothing, so it is placed at once.
            let mut ready = vec![unknown];
            while let Some(unknown) = ready.pop() {
                self.place(unknown, &mut ready);
            }
        }
    }

    fn place(&mut self, unknown: usize, ready: &mut Vec<usize>) {
        if std::mem::replace(&mut self.is_placed[unknown], true) {
            return;
        }
        self.order.push(unknown);
        for equation in self.system.unknowns[unknown].effect.iter().map(|term| term.0 as usize) {
            self.unplaced[equation] -= 1;
            if !std::mem::replace(&mut self.is_opened[equation], true) {
                self.open.push(equation);
                for &other in &self.unknowns_of[equation] {
                    self.unopened[other] -= 1;
                    ready.extend((self.unopened[other] == 0).then_some(other));
                }
            }
        }
        self.open.retain(|&equation| self.unplaced[equation] > 0);
        self.states += f64::from(self.system.modulus().get()).powi(self.open.len() as i32);
    }
}
