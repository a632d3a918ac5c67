//! Plain two-state Lights Out, in time linear in the number of machine words that hold the board.
//!
//! The first row's presses x force all others, and leave f(S)·x = r under the last row. Here S adds each
//! cell's two neighbours in a row, and f depends only on the number of rows. Every row vector is u(S)·e for
//! one polynomial u modulo the characteristic polynomial p of S, with e the first cell. So the system is
//! f·u = r modulo p, which Euclid's algorithm solves.

use crate::algebra::linear::{Coset, Solved, Wanted};
use crate::algebra::polynomial::Polynomial;
use crate::algebra::{Digits, Matrix, Modulus};
use crate::grid::Size;

/// One solution takes O(rows · columns / 64) time, and so does each quiet pattern.
pub fn solve(needs: &Matrix, wanted: Wanted<'_>) -> Solved {
    let (size, none) = (needs.size, Digits::zeros(Modulus::TWO, needs.size.columns));
    // The polynomial arithmetic is quadratic in the columns.
    if size.columns > size.rows {
        let back = |digits: Digits| Matrix::new(size.transposed(), digits).transposed().digits;
        return solve(&needs.transposed(), wanted).map(back, back);
    }
    let residual = chase(size, none.clone(), Some(needs), |_| {});
    let (characteristic, forcing) = polynomials(size);
    let (divisor, factor) = forcing.common_divisor(&characteristic);
    let nullity = divisor.degree().unwrap_or(0);
    let first_quiet =
        row_of(&characteristic.clone().divided_exactly(&divisor).unwrap_or_default(), size.columns);
    let mut quiet = std::iter::successors(Some(first_quiet), |row| Some(neighbours(row))).take(nullity);
    let board = |first_row: Digits, needs: Option<&Matrix>| {
        let mut presses = Matrix::from_rows(Modulus::TWO, size.columns, []);
        chase(size, first_row, needs, |row| presses.push_row(row));
        presses
    };

    let Some(quotient) = polynomial_of(&residual).divided_exactly(&divisor) else {
        // The matrix is symmetric, so quiet patterns also serve as refuting weights. Take the quiet pattern whose
        // first row is q, and turn it upside down: its dot product with the board equals that of q with the
        // residual.
        let row = quiet
            .find(|row| row.dot(&residual) == 1)
            .expect("an unsolvable rest is told apart by a quiet row");
        return Solved::Refuted(
            Matrix::from_rows(Modulus::TWO, size.columns, board(row, None).rows().rev()).digits,
        );
    };
    let mut first_row = quotient.times(&factor);
    first_row.reduce(&characteristic, |_| {});
    Solved::Coset(Coset {
        member: board(row_of(&first_row, size.columns), Some(needs)).digits,
        generators: wanted.of(quiet).map(|row| board(row, None).digits).collect(),
        orders: vec![2; nullity],
    })
}

/// The number of independent quiet patterns, computed without building any of them.
pub fn nullity(size: Size) -> usize {
    let (characteristic, forcing) = polynomials(size);
    forcing.common_divisor(&characteristic).0.degree().unwrap_or(0)
}

/// Chases the lights: row by row, presses the button under each light that is still wrong. Calls `pressed` with
/// each row of presses, and returns the residual: the lights that are still wrong in the last row.
fn chase(size: Size, first_row: Digits, needs: Option<&Matrix>, mut pressed: impl FnMut(&Digits)) -> Digits {
    let (mut above, mut row) = (Digits::zeros(Modulus::TWO, size.columns), first_row);
    for index in 0..size.rows {
        pressed(&row);
        above.add(&row);
        above.add(&neighbours(&row));
        if let Some(needs) = needs {
            above.add(&needs.row(index));
        }
        std::mem::swap(&mut above, &mut row);
    }
    row
}

/// S times a row.
fn neighbours(row: &Digits) -> Digits {
    let words = row.words();
    let shifted = (0..words.len()).map(|index| {
        let (before, after) =
            (if index > 0 { words[index - 1] } else { 0 }, words.get(index + 1).copied().unwrap_or(0));
        (words[index] << 1 | before >> 63) ^ (words[index] >> 1 | after << 63)
    });
    Digits::from_words(shifted.collect(), row.len())
}

/// Calls `each` with the polynomials of the first `count` cells, and returns that of the next cell. Since S·e[j] is
/// e[j − 1] + e[j + 1], the polynomials satisfy u[j + 1] = t·u[j] + u[j − 1].
fn cell_polynomials(count: usize, mut each: impl FnMut(usize, &Polynomial)) -> Polynomial {
    let (mut before, mut last) = (Polynomial::default(), Polynomial::one());
    for cell in 0..count {
        each(cell, &last);
        before.add_shifted(&last, 1);
        std::mem::swap(&mut before, &mut last);
    }
    last
}

/// The characteristic polynomial p, and f modulo p.
fn polynomials(size: Size) -> (Polynomial, Polynomial) {
    let characteristic = cell_polynomials(size.columns, |_, _| {});
    let (mut before, mut last) = (Polynomial::default(), Polynomial::one());
    for _ in 0..size.rows {
        before.add_shifted(&last, 0);
        before.add_shifted(&last, 1);
        before.reduce(&characteristic, |_| {});
        std::mem::swap(&mut before, &mut last);
    }
    (characteristic, last)
}

fn polynomial_of(row: &Digits) -> Polynomial {
    let mut sum = Polynomial::default();
    cell_polynomials(row.len(), |cell, polynomial| {
        if row.get(cell) == 1 {
            sum.add_shifted(polynomial, 0);
        }
    });
    sum
}

/// u(S)·e, by Horner's rule.
fn row_of(polynomial: &Polynomial, columns: usize) -> Digits {
    polynomial.coefficients().fold(Digits::zeros(Modulus::TWO, columns), |row, (_, is_one)| {
        let mut row = neighbours(&row);
        row.add_at(0, is_one.into());
        row
    })
}
