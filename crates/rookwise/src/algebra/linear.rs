//! Dense systems of equations: all of their solutions, or weights that refute them.

use super::{Digits, Matrix, Modulus, binary, howell};
use crate::error::{Error, Result};
use crate::limits::{MODULAR_UNKNOWNS, UNKNOWNS};

pub enum Solved {
    Coset(Coset),
    /// A proof that there is no solution: weights on the equations such that, in their weighted sum, every unknown
    /// has coefficient zero and the target is not zero.
    Refuted(Digits),
}

/// All solutions of a system.
pub struct Coset {
    pub member: Digits,
    /// Solutions for a target of zero. They generate the whole kernel if there are as many as `orders` has entries.
    pub generators: Vec<Digits>,
    /// The number of solutions is the product of these.
    pub orders: Vec<u8>,
}

impl Solved {
    /// Converts each solution with `unknowns`, or the refuting weights with `equations`.
    pub fn map(self, unknowns: impl Fn(Digits) -> Digits, equations: impl Fn(Digits) -> Digits) -> Self {
        match self {
            Self::Refuted(weights) => Self::Refuted(equations(weights)),
            Self::Coset(Coset { member, generators, orders }) => {
                let generators = generators.into_iter().map(&unknowns).collect();
                Self::Coset(Coset { member: unknowns(member), generators, orders })
            }
        }
    }
}

impl Coset {
    pub fn is_complete(&self) -> bool {
        self.generators.len() == self.orders.len()
    }
}

/// Lets the caller limit the work. On a large board, building each generator costs as much as the solution did.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// Given the number of generators built so far, whether to build one more.
    pub generator: &'a dyn Fn(usize) -> bool,
    /// Whether the caller still wants an answer. If not, the solver stops early.
    pub answer: &'a dyn Fn() -> bool,
}

impl Wanted<'_> {
    pub const NONE: Self = Self { generator: &|_| false, answer: &|| true };

    /// Fails if the caller has abandoned the work, because the partial results are then invalid.
    pub fn still(self) -> Result<()> {
        if (self.answer)() { Ok(()) } else { Err(Error::Request("the work was abandoned".into())) }
    }

    pub fn of<T>(self, generators: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        generators
            .enumerate()
            .take_while(move |&(count, _)| (self.generator)(count))
            .map(|(_, generator)| generator)
    }
}

/// Refuses a system that is too large, before it is built.
pub fn check_size(modulus: Modulus, unknowns: usize, equations: usize) -> Result<()> {
    let (fewer, more) = (unknowns.min(equations) as u64, unknowns.max(equations) as u64);
    let fits = |side: usize| fewer * more * (fewer + more) <= 2 * (side as u64).pow(3);
    if more <= UNKNOWNS as u64 && (modulus.is_two() || fits(MODULAR_UNKNOWNS)) {
        return Ok(());
    }
    let most = if modulus.is_two() { UNKNOWNS } else { MODULAR_UNKNOWNS };
    Err(Error::TooLarge(format!(
        "this puzzle leaves {equations} equations in {unknowns} unknowns, past the limit of about {most} of each for \
         {} states; use fewer buttons, or on a board fewer holes and `?`",
        modulus.get()
    )))
}

/// Finds the multiples of the rows of `effects`, one for each unknown, that add up to `target`.
///
/// For m equations in n unknowns and a fixed modulus, takes O((m + n)³) time.
pub fn solve(effects: &Matrix, target: &Digits, wanted: Wanted<'_>) -> Result<Solved> {
    let coset = |effects: &Matrix, target: &Digits| {
        let coset = if effects.modulus().is_two() {
            binary_coset(effects, target, wanted)
        } else {
            modular_coset(effects, target, wanted)
        };
        wanted.still().map(|()| coset)
    };
    if let Some(coset) = coset(effects, target)? {
        return Ok(Solved::Coset(coset));
    }
    // Modulo any k, if a vector lies outside a span, then some weights are orthogonal to the span but not to that
    // vector.
    let zero = Digits::zeros(effects.modulus(), effects.size.rows);
    let vanishing = coset(&effects.transposed(), &zero)?.into_iter().flat_map(|coset| coset.generators);
    let refuting = vanishing.filter(|weights| weights.dot(target) != 0).min_by_key(Digits::weight);
    Ok(Solved::Refuted(refuting.expect("a system without a solution has refuting weights")))
}

fn binary_coset(effects: &Matrix, target: &Digits, wanted: Wanted<'_>) -> Option<Coset> {
    let unknowns = effects.size.rows;
    let mut augmented = effects.clone();
    augmented.push_row(target);
    let mut reduced = binary::reduce(&augmented.transposed(), wanted.answer);
    if reduced.pop().flatten().is_some() {
        return None;
    }
    // Store each pivot row at the index of its unknown. The column of a free unknown is then a generator, once that
    // unknown's own bit is set, and the last column is a solution.
    let free: Vec<usize> = (0..unknowns).filter(|&unknown| reduced[unknown].is_none()).collect();
    let rows =
        reduced.into_iter().map(|row| row.unwrap_or_else(|| Digits::zeros(Modulus::TWO, unknowns + 1)));
    let columns = Matrix::from_rows(Modulus::TWO, unknowns + 1, rows).transposed();
    let generators = free.iter().map(|&unknown| {
        let mut generator = columns.row(unknown);
        generator.add_at(unknown, 1);
        generator
    });
    Some(Coset {
        member: columns.row(unknowns),
        generators: generators.collect(),
        orders: vec![2; free.len()],
    })
}

/// Each row is augmented with the combination of unknowns that forms it. These extra columns are in reverse order,
/// so a row that cancels to zero has its own unknown as its leading entry and needs no more elimination.
fn modular_coset(effects: &Matrix, target: &Digits, wanted: Wanted<'_>) -> Option<Coset> {
    let (modulus, unknowns, equations) = (effects.modulus(), effects.size.rows, effects.size.columns);
    let record = |row: &Digits| {
        Digits::of(modulus, (equations..equations + unknowns).rev().map(|place| row.get(place)))
    };
    let rows = effects.rows().enumerate().map(|(unknown, mut row)| {
        row.grow(unknowns);
        row.add_at(equations + unknowns - 1 - unknown, 1);
        row
    });
    let (pivots, _) = howell::echelon_while(rows, wanted.answer);
    let (image, kernel) = pivots.split_at(pivots.partition_point(|pivot| pivot.column < equations));
    let mut rest = target.scaled(modulus.negate(1));
    rest.grow(unknowns);
    for pivot in image {
        pivot.reduce(&mut rest);
    }
    (rest.weight_in(0..equations) == 0).then(|| Coset {
        member: record(&rest),
        generators: kernel.iter().map(|pivot| record(&pivot.row)).collect(),
        orders: kernel.iter().map(howell::Pivot::order).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::random::Random;

    /// A random matrix whose rank is at most `rank`.
    fn low_rank(size: Size, rank: usize, random: &mut Random) -> Matrix {
        let mut noise = |length| Digits::of(Modulus::TWO, (0..length).map(|_| random.below(2) as u8));
        let basis: Vec<Digits> = (0..rank).map(|_| noise(size.columns)).collect();
        let rows = (0..size.rows).map(|_| {
            let mut row = Digits::zeros(Modulus::TWO, size.columns);
            noise(rank).nonzero().for_each(|(index, _)| row.add(&basis[index]));
            row
        });
        Matrix::from_rows(Modulus::TWO, size.columns, rows.collect::<Vec<_>>())
    }

    fn combined(effects: &Matrix, times: &Digits) -> Digits {
        Digits::of(effects.modulus(), effects.transposed().rows().map(|equation| equation.dot(times)))
    }

    #[test]
    fn packed_elimination_agrees_with_howell_and_with_binar() {
        let mut random = Random::new(1);
        for (rows, columns, rank) in
            [(1, 1, 1), (63, 65, 70), (64, 64, 30), (200, 130, 129), (600, 1600, 550)]
        {
            let effects = low_rank(Size::new(rows, columns), rank, &mut random);
            let target =
                combined(&effects, &Digits::of(Modulus::TWO, (0..rows).map(|_| random.below(2) as u8)));
            let (packed, plain) = (
                binary_coset(&effects, &target, Wanted::NONE).unwrap(),
                modular_coset(&effects, &target, Wanted::NONE).unwrap(),
            );
            assert_eq!(combined(&effects, &packed.member), target);
            assert!(packed.generators.iter().all(|generator| combined(&effects, generator).weight() == 0));
            assert_eq!(howell::echelon(packed.generators).len(), plain.generators.len());

            let mut second_opinion = binar::BitMatrix::zeros(rows, columns);
            effects
                .digits
                .nonzero()
                .for_each(|(index, _)| second_opinion.set((index / columns, index % columns), true));
            assert_eq!(packed.orders.len(), rows - second_opinion.rank());
        }
    }

    #[test]
    fn products_are_reduced_for_every_modulus() {
        for value in 2..=255_u8 {
            let modulus = Modulus::new(value).unwrap();
            for (a, b, c) in
                (0..value).flat_map(|b| (0..value).flat_map(move |c| [(0, b, c), (value - 1, b, c)]))
            {
                assert_eq!(
                    u32::from(modulus.add_product(a, b, c)),
                    (u32::from(a) + u32::from(b) * u32::from(c)) % u32::from(value)
                );
            }
        }
    }
}
