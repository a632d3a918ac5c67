//! The equations as checks with short spans, for one order of the unknowns.
//!
//! Adding one equation to another keeps the solutions, but changes where the equation starts and ends. Modulo a
//! prime, the spans are shortest when no two checks start together and no two end together (the minimal-span form).
//! Modulo a prime power, two checks may still start together; the trellis is then correct but not quite minimal.

use std::ops::Range;

use super::System;
use crate::algebra::Modulus;

/// An order is given up when shortening its checks takes more steps than this.
const MOST_WORK: usize = 1 << 28;
/// The most coefficients that are stored, counting the zeros inside a span.
const MOST_COEFFICIENTS: usize = 1 << 26;

pub struct Check {
    pub modulus: Modulus,
    /// The layer of the first coefficient.
    pub first: usize,
    /// The first and the last are not zero.
    coefficients: Vec<u8>,
    pub target: u8,
    /// Which field of a state holds this check. Checks that share a layer have different fields.
    pub field: u32,
}

pub struct Checks {
    /// The unknown of each layer.
    pub order: Vec<usize>,
    /// Sorted by their first layer.
    pub all: Vec<Check>,
    /// The bits of a field, of which the highest is spare, for the carry of an addition.
    pub field_bits: u32,
    /// The number of states after each layer.
    states: Vec<f64>,
}

impl Check {
    pub fn last(&self) -> usize {
        self.first + self.coefficients.len() - 1
    }

    /// What is still needed after the unknown of `layer` takes `value`, if `need` was needed before.
    pub fn after(&self, need: u8, layer: usize, value: u8) -> u8 {
        let coefficient = self.modulus.negate(self.coefficients[layer - self.first]);
        self.modulus.add_product(need, coefficient, value)
    }

    fn at(&self, layer: usize) -> u8 {
        self.coefficients[layer - self.first]
    }

    /// The greatest common divisor of the modulus and the coefficient at `layer`.
    fn divisor_at(&self, layer: usize) -> u8 {
        self.modulus.divisor(self.at(layer))
    }

    /// Clears the coefficient at `layer` with a multiple of `pivot`, whose divisor there must divide it. The pivot
    /// must not end later. Returns the number of steps.
    fn eliminate(&mut self, pivot: &Self, layer: usize) -> usize {
        let modulus = self.modulus;
        let quotient = self.at(layer) / pivot.divisor_at(layer);
        let factor = modulus.negate(modulus.multiply(quotient, modulus.normalizer(pivot.at(layer))));
        if pivot.first < self.first {
            self.coefficients.splice(0..0, std::iter::repeat_n(0, self.first - pivot.first));
            self.first = pivot.first;
        }
        for (own, &other) in self.coefficients[pivot.first - self.first..].iter_mut().zip(&pivot.coefficients)
        {
            *own = modulus.add_product(*own, other, factor);
        }
        self.target = modulus.add_product(self.target, pivot.target, factor);
        self.trim();
        64 + pivot.coefficients.len() + self.coefficients.len() / 16
    }

    fn trim(&mut self) {
        let end = self.coefficients.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
        self.coefficients.truncate(end);
        let zeros = self.coefficients.iter().take_while(|&&value| value == 0).count();
        self.coefficients.drain(..zeros);
        self.first += zeros;
    }

    /// Divides out the factor that the coefficients share with the modulus. `None` if the target lacks that factor.
    fn in_lowest_terms(mut self) -> Option<Self> {
        let (divisors, modulus) = (self.coefficients.iter(), self.modulus);
        let mut divisor = modulus.get();
        for &coefficient in divisors {
            if !coefficient.is_multiple_of(divisor) {
                divisor = modulus.divisor(coefficient);
            }
        }
        self.coefficients.iter_mut().for_each(|coefficient| *coefficient /= divisor);
        self.modulus = Modulus::new(modulus.get() / divisor)?;
        self.target = self.target.is_multiple_of(divisor).then_some(self.target / divisor)?;
        Some(self)
    }
}

impl Checks {
    /// `None` if the checks take too long to shorten, are too wide to store a state, or contradict each other.
    pub fn new(system: &System, order: Vec<usize>) -> Option<Self> {
        let (mut all, mut work) = (Vec::new(), 0);
        for modulus in system.modulus().prime_powers() {
            let checks = with_distinct_ends(equations(system, &order, modulus)?, order.len(), &mut work)?;
            for check in with_distinct_starts(checks, order.len(), &mut work)? {
                all.push(check.in_lowest_terms()?);
            }
        }
        all.sort_by_key(|check| check.first);
        let largest = all.iter().map(|check| check.modulus.get()).max().unwrap_or(2);
        let field_bits = (largest - 1).ilog2() + 2;
        let mut free_from = vec![0; (u128::BITS / field_bits) as usize];
        let mut states = vec![1.0; order.len()];
        for check in &mut all {
            let field = free_from.iter().position(|&layer| layer <= check.first)?;
            (check.field, free_from[field]) = (field as u32, check.last() + 1);
            for count in &mut states[check.first..check.last()] {
                *count *= f64::from(check.modulus.get());
            }
        }
        Some(Self { order, all, field_bits, states })
    }

    pub fn layers(&self) -> usize {
        self.order.len()
    }

    /// The indices of the checks that start at `layer`.
    pub fn starting_at(&self, layer: usize) -> Range<usize> {
        self.all.partition_point(|check| check.first < layer)
            ..self.all.partition_point(|check| check.first <= layer)
    }

    /// The states of all layers together, counting at most `most` for each layer.
    pub fn entries(&self, most: f64) -> f64 {
        self.states.iter().map(|states| states.min(most)).sum()
    }

    pub fn widest(&self) -> f64 {
        self.states.iter().copied().fold(1.0, f64::max)
    }

    pub fn keep_narrower(&mut self, other: Self) {
        if other.entries(f64::INFINITY) < self.entries(f64::INFINITY) {
            *self = other;
        }
    }
}

/// The equations modulo one prime power. By the Chinese remainder theorem, all such sets together have the
/// solutions of the system.
fn equations(system: &System, order: &[usize], modulus: Modulus) -> Option<Vec<Check>> {
    let empty = |target: u8| Check {
        modulus,
        first: 0,
        coefficients: Vec::new(),
        target: target % modulus.get(),
        field: 0,
    };
    let (mut checks, mut stored): (Vec<Check>, usize) = (system.target.iter().map(empty).collect(), 0);
    for (layer, &unknown) in order.iter().enumerate() {
        for &(equation, coefficient) in &system.unknowns[unknown].effect {
            let check = &mut checks[equation as usize];
            if check.coefficients.is_empty() {
                check.first = layer;
            }
            stored += layer + 1 - check.first - check.coefficients.len();
            if stored > MOST_COEFFICIENTS {
                return None;
            }
            check.coefficients.resize(layer - check.first, 0);
            check.coefficients.push(coefficient % modulus.get());
        }
    }
    checks.iter_mut().for_each(Check::trim);
    Some(checks)
}

fn with_distinct_ends(checks: Vec<Check>, layers: usize, work: &mut usize) -> Option<Vec<Check>> {
    let mut ending_at: Vec<Vec<Check>> = (0..layers).map(|_| Vec::new()).collect();
    let file = |ending_at: &mut [Vec<Check>], check: Check| {
        if check.coefficients.is_empty() {
            return (check.target == 0).then_some(());
        }
        ending_at[check.last()].push(check);
        Some(())
    };
    checks.into_iter().try_for_each(|check| file(&mut ending_at, check))?;
    let mut pivots = Vec::new();
    for layer in (0..layers).rev() {
        let mut checks = std::mem::take(&mut ending_at[layer]);
        let rank = |&index: &usize| (checks[index].divisor_at(layer), checks[index].coefficients.len());
        let Some(best) = (0..checks.len()).min_by_key(rank) else { continue };
        let pivot = checks.swap_remove(best);
        for mut check in checks {
            *work += check.eliminate(&pivot, layer);
            file(&mut ending_at, check).filter(|()| *work <= MOST_WORK)?;
        }
        pivots.push(pivot);
    }
    Some(pivots)
}

/// The checks must have distinct ends, and keep them.
fn with_distinct_starts(checks: Vec<Check>, layers: usize, work: &mut usize) -> Option<Vec<Check>> {
    let mut starting_at: Vec<Vec<Check>> = (0..layers).map(|_| Vec::new()).collect();
    for check in checks {
        starting_at[check.first].push(check);
    }
    let mut done = Vec::new();
    for layer in 0..layers {
        let mut checks = std::mem::take(&mut starting_at[layer]);
        checks.sort_by_key(Check::last);
        while let Some(mut check) = checks.pop() {
            // The pivot that ends nearest is the likeliest to share more than its first coefficient.
            match checks.iter().rfind(|pivot| pivot.divisor_at(layer) <= check.divisor_at(layer)) {
                Some(pivot) if *work <= MOST_WORK => {
                    *work += check.eliminate(pivot, layer);
                    starting_at[check.first].push(check);
                }
                Some(_) => return None,
                None => done.push(check),
            }
        }
    }
    Some(done)
}
