//! Solves sparse systems by chasing (forward substitution): an equation with one undetermined unknown forces its
//! value. If no equation has exactly one, an unknown becomes a *seed*, a free parameter. What remains is a small
//! dense system in the seeds.
//!
//! On a Lights Out board the seeds are the first row. The same steps cope with holes, a torus and any stencil.

use super::linear::{self, Coset, Solved, Wanted};
use super::{Digits, Matrix, Modulus};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits::CHASED_WORK;

/// A sparse matrix in compressed row form: each list holds terms of an index and a coefficient.
pub struct Sparse {
    bounds: Vec<u32>,
    terms: Vec<(u32, u8)>,
}

impl Sparse {
    pub fn new() -> Self {
        Self { bounds: vec![0], terms: Vec::new() }
    }

    /// Moves `terms` into a new list, merging terms with the same index and dropping zeros. Returns the number of terms left.
    pub fn push(&mut self, modulus: Modulus, terms: &mut Vec<(usize, u8)>) -> usize {
        terms.sort_unstable();
        let merged = terms.chunk_by(|a, b| a.0 == b.0).map(|same| {
            (same[0].0 as u32, same.iter().fold(0, |sum, &(_, coefficient)| modulus.add(sum, coefficient)))
        });
        self.terms.extend(merged.filter(|&(_, coefficient)| coefficient != 0));
        self.bounds.push(self.terms.len() as u32);
        terms.clear();
        self.list(self.len() - 1).len()
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    fn list(&self, index: usize) -> impl ExactSizeIterator<Item = (usize, u8)> + Clone {
        let terms = &self.terms[self.bounds[index] as usize..self.bounds[index + 1] as usize];
        terms.iter().map(|&(place, coefficient)| (place as usize, coefficient))
    }

    fn transposed(&self, places: usize) -> Self {
        let mut bounds = vec![0; places + 1];
        self.terms.iter().for_each(|&(place, _)| bounds[place as usize + 1] += 1);
        (0..places).for_each(|place| bounds[place + 1] += bounds[place]);
        let (mut next, mut terms) = (bounds.clone(), vec![(0, 0); self.terms.len()]);
        for index in 0..self.len() {
            for (place, coefficient) in self.list(index) {
                terms[next[place] as usize] = (index as u32, coefficient);
                next[place] += 1;
            }
        }
        Self { bounds, terms }
    }
}

/// The order of a chase. It is that of the indices, unless the first equations and unknowns are the cells of a grid
/// that is swept column by column.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub by_columns: Option<Size>,
}

/// The place of a cell in the transposed grid. Any other index keeps its place.
fn transposed_place(index: usize, grid: Option<Size>) -> usize {
    let grid = grid.filter(|size| index < size.cells());
    grid.map_or(index, |size| index % size.columns * size.rows + index / size.columns)
}

/// Finds the multiples of `effects`, one for each unknown, that add up to `target`.
///
/// The `first_seeds` are never forced. Any other unknown that has no effect stays zero.
///
/// With t terms and s seeds, takes O(t · (s + 1)) time plus one dense solve in s unknowns.
pub fn solve(
    effects: Sparse,
    target: &Digits,
    first_seeds: Vec<usize>,
    sweep: Sweep,
    wanted: Wanted<'_>,
) -> Result<Solved> {
    let modulus = target.modulus();
    let chase = Chase::new(effects, target, first_seeds, sweep);
    linear::check_size(modulus, chase.seeds.len(), chase.leftovers.len())?;
    check_work(modulus, chase.equations.terms.len(), chase.seeds.len())?;

    let effects = if modulus.is_two() {
        chase.seed_effects::<u64>(wanted)
    } else {
        chase.seed_effects::<[u8; 16]>(wanted)
    };
    wanted.still()?;
    let needs = |equation: usize| [target.get(equation)];
    let values = chase.run(|_| [0], needs);
    let residual =
        |&equation: &usize| modulus.subtract(target.get(equation), chase.sum(equation, &values)[0]);
    let digits = |values: Vec<[u8; 1]>| Digits::of(modulus, values.into_flattened());
    Ok(match linear::solve(&effects, &Digits::of(modulus, chase.leftovers.iter().map(residual)), wanted)? {
        Solved::Refuted(weights) => Solved::Refuted(chase.lift(&weights)),
        Solved::Coset(Coset { member, generators, orders }) => {
            let member = digits(chase.run(|seed| [member.get(seed)], needs));
            let generator = |seeds: &Digits| digits(chase.run(|seed| [seeds.get(seed)], |_| [0]));
            Solved::Coset(Coset {
                member,
                generators: wanted.of(generators.iter()).map(generator).collect(),
                orders,
            })
        }
    })
}

/// The number of seeds that chasing leaves in a system of so many equations.
pub fn count_seeds(effects: Sparse, modulus: Modulus, equations: usize, sweep: Sweep) -> usize {
    Chase::new(effects, &Digits::zeros(modulus, equations), Vec::new(), sweep).seeds.len()
}

/// Refuses a chase of so many seeds through so many terms, if it is past the limit.
pub fn check_work(modulus: Modulus, terms: usize, seeds: usize) -> Result<()> {
    if terms as u64 * seeds as u64 > if modulus.is_two() { CHASED_WORK } else { CHASED_WORK / 8 } {
        let cause =
            format!("chasing {seeds} unknowns through this board is past the limit; use a smaller one");
        return Err(Error::TooLarge(cause));
    }
    Ok(())
}

/// An equation, the unknown that it forces, and the inverse of that unknown's coefficient in the equation.
struct Step {
    equation: u32,
    unknown: u32,
    inverse: u8,
}

struct Chase {
    modulus: Modulus,
    effects: Sparse,
    equations: Sparse,
    seeds: Vec<usize>,
    steps: Vec<Step>,
    /// The equations that force nothing.
    leftovers: Vec<usize>,
}

impl Chase {
    fn new(effects: Sparse, target: &Digits, mut seeds: Vec<usize>, sweep: Sweep) -> Self {
        let (modulus, equations) = (target.modulus(), effects.transposed(target.len()));
        let inverses: Vec<Option<u8>> =
            (0..modulus.get()).map(|a| modulus.is_unit(a).then(|| modulus.normalizer(a))).collect();
        let mut undetermined: Vec<u32> =
            (0..equations.len()).map(|equation| equations.list(equation).len() as u32).collect();
        let (mut is_known, mut is_used) = (vec![false; effects.len()], vec![false; equations.len()]);
        let mut ready: Vec<usize> =
            (0..equations.len()).filter(|&equation| undetermined[equation] == 1).collect();
        let (mut steps, mut next) = (Vec::new(), 0);
        let mut newly_known = seeds.clone();
        loop {
            for unknown in newly_known.drain(..) {
                is_known[unknown] = true;
                for (equation, _) in effects.list(unknown) {
                    undetermined[equation] -= 1;
                    ready.extend((undetermined[equation] == 1).then_some(equation));
                }
            }
            let (equation, may_seed) = match ready.pop() {
                Some(equation) => (equation, false),
                None if next < equations.len() => {
                    (transposed_place(next, sweep.by_columns.map(Size::transposed)), true)
                }
                None => break,
            };
            next += usize::from(may_seed);
            let unknowns = equations.list(equation).filter(|&(unknown, _)| !is_known[unknown]);
            let forcible = unknowns
                .clone()
                .filter_map(|(unknown, factor)| Some((unknown, inverses[usize::from(factor)]?)));
            let forced = forcible.max_by_key(|&(unknown, _)| transposed_place(unknown, sweep.by_columns));
            if may_seed {
                let is_seed = |&unknown: &usize| forced.is_none_or(|forced| forced.0 != unknown);
                newly_known.extend(unknowns.map(|(unknown, _)| unknown).filter(is_seed));
                seeds.extend(&newly_known);
            }
            if let Some((unknown, inverse)) = forced {
                steps.push(Step { equation: equation as u32, unknown: unknown as u32, inverse });
                is_used[equation] = true;
                newly_known.push(unknown);
            }
        }
        let is_nontrivial = |equation: usize| equations.list(equation).len() > 0 || target.get(equation) != 0;
        let leftovers =
            (0..equations.len()).filter(|&equation| !is_used[equation] && is_nontrivial(equation)).collect();
        Self { modulus, effects, equations, seeds, steps, leftovers }
    }

    #[inline]
    fn sum<L: Lanes>(&self, equation: usize, values: &[L]) -> L {
        let terms = self.equations.list(equation);
        terms
            .fold(L::ZERO, |sum, (unknown, coefficient)| sum.plus(values[unknown], coefficient, self.modulus))
    }

    /// The values of all unknowns, from those of the seeds.
    fn run<L: Lanes>(&self, seed: impl Fn(usize) -> L, target: impl Fn(usize) -> L) -> Vec<L> {
        let mut values = vec![L::ZERO; self.effects.len()];
        self.seeds.iter().enumerate().for_each(|(index, &unknown)| values[unknown] = seed(index));
        for &Step { equation, unknown, inverse } in &self.steps {
            let equation = equation as usize;
            let missing =
                target(equation).plus(self.sum(equation, &values), self.modulus.negate(1), self.modulus);
            values[unknown as usize] = L::ZERO.plus(missing, inverse, self.modulus);
        }
        values
    }

    /// The effect of each seed on the leftover equations. Each run handles `L::WIDTH` seeds at once.
    fn seed_effects<L: Lanes>(&self, wanted: Wanted<'_>) -> Matrix {
        let rows =
            (0..self.seeds.len()).step_by(L::WIDTH).take_while(|_| (wanted.answer)()).flat_map(|first| {
                let lanes = first..self.seeds.len().min(first + L::WIDTH);
                let values = self.run(
                    |seed| if lanes.contains(&seed) { L::unit(seed - first) } else { L::ZERO },
                    |_| L::ZERO,
                );
                let sums: Vec<L> =
                    self.leftovers.iter().map(|&equation| self.sum(equation, &values)).collect();
                (0..lanes.len())
                    .map(move |lane| Digits::of(self.modulus, sums.iter().map(|sum| sum.lane(lane))))
            });
        Matrix::from_rows(self.modulus, self.leftovers.len(), rows)
    }

    /// Extends refuting weights on the leftover equations to all equations. In reverse order, each step's equation
    /// gets the weight that cancels the unknown which the step forced.
    fn lift(&self, leftover_weights: &Digits) -> Digits {
        let modulus = self.modulus;
        let mut weights = Digits::zeros(modulus, self.equations.len());
        leftover_weights.nonzero().for_each(|(index, weight)| weights.add_at(self.leftovers[index], weight));
        for step in self.steps.iter().rev() {
            let effects = self.effects.list(step.unknown as usize);
            let sum = effects.fold(0, |sum, (equation, coefficient)| {
                modulus.add_product(sum, weights.get(equation), coefficient)
            });
            weights.add_at(step.equation as usize, modulus.multiply(modulus.negate(sum), step.inverse));
        }
        weights
    }
}

/// Several residues packed together, so that one run of the chase handles several seeds.
trait Lanes: Copy {
    const WIDTH: usize;
    const ZERO: Self;
    fn unit(lane: usize) -> Self;
    fn lane(self, lane: usize) -> u8;
    fn plus(self, other: Self, factor: u8, modulus: Modulus) -> Self;
}

impl<const N: usize> Lanes for [u8; N] {
    const WIDTH: usize = N;
    const ZERO: Self = [0; N];

    fn unit(lane: usize) -> Self {
        std::array::from_fn(|index| u8::from(index == lane))
    }

    fn lane(self, lane: usize) -> u8 {
        self[lane]
    }

    #[inline]
    fn plus(self, other: Self, factor: u8, modulus: Modulus) -> Self {
        std::array::from_fn(|lane| modulus.add_product(self[lane], other[lane], factor))
    }
}

/// For modulus 2, where every factor that occurs is 1.
impl Lanes for u64 {
    const WIDTH: usize = 64;
    const ZERO: Self = 0;

    fn unit(lane: usize) -> Self {
        1 << lane
    }

    fn lane(self, lane: usize) -> u8 {
        (self >> lane & 1) as u8
    }

    fn plus(self, other: Self, _: u8, _: Modulus) -> Self {
        self ^ other
    }
}
