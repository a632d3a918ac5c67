//! The rook rule on a full board, with no matrix.
//!
//! With R and C the presses in each row and column, a light turns R[i] + C[j] − x[i][j] times, so
//! x[i][j] = R[i] + C[j] − need[i][j]. Summing a row of m cells gives (m − 1)·R[i] = its needs − T, where T
//! is the total of all presses. Columns are alike. So each T fixes R and C, up to shifts of whole lines.

mod families;
mod lines;
mod local_search;
mod shifts;
mod tallies;
#[cfg(test)]
mod tests;
mod tree;

pub use self::families::Families;
use crate::algebra::{Digits, Matrix, Modulus};
use crate::grid::Size;

/// The totals of presses, modulo k, that solutions can have.
fn totals(needs: &Matrix) -> impl Iterator<Item = u8> + use<> {
    let sums = needs.line_sums();
    (0..needs.modulus().get()).filter(move |&total| line_presses(&sums, total).is_some())
}

/// A solution with one of the `totals`. All others with that total are shifts of it. For a fixed k, takes
/// O(rows · columns) time.
fn solution(needs: &Matrix, total: u8) -> Matrix {
    let [rows, columns] = line_presses(&needs.line_sums(), total).expect("the total has solutions");
    Matrix::new(needs.size, needs.digits.scaled(needs.modulus().negate(1))).shifted(&rows, &columns)
}

fn has_no_shifts(size: Size, modulus: Modulus) -> bool {
    let is_fixed = |count: usize, length: usize| count == 1 || choices(modulus, length) == 1;
    is_fixed(size.rows, size.columns) && is_fixed(size.columns, size.rows)
}

/// The base-2 logarithms of the number of ways to shift the rows, and to shift the columns.
pub fn shift_bits(size: Size, modulus: Modulus) -> [f64; 2] {
    let bits = |count: usize, length: usize| (count - 1) as f64 * f64::from(choices(modulus, length)).log2();
    [bits(size.rows, size.columns), bits(size.columns, size.rows)]
}

/// Refuting weights for a board without solutions. The rule is symmetric, so the weights form a quiet pattern. If
/// `zero_total` is true, they must add up to 0.
fn refutation(needs: &Matrix, zero_total: bool) -> Digits {
    let (modulus, sums) = (needs.modulus(), needs.line_sums());
    let zeros = sums.each_ref().map(|sums| Digits::zeros(modulus, sums.len()));
    let two_lines = (0..2).filter_map(|side| {
        let step = step(modulus, sums[1 - side].len());
        let differs = |line: &usize| {
            modulus.multiply(step, modulus.subtract(sums[side].get(*line), sums[side].get(0))) != 0
        };
        let mut weights = zeros.clone();
        weights[side].add_at((1..sums[side].len()).find(differs)?, step);
        weights[side].add_at(0, modulus.negate(step));
        Some(weights)
    });
    let with_total =
        (1..modulus.get()).filter(|_| !zero_total).filter_map(|total| line_presses(&zeros, total));
    let refutes = |[rows, columns]: &[Digits; 2]| modulus.add(rows.dot(&sums[0]), columns.dot(&sums[1])) != 0;
    let [rows, columns] =
        two_lines.chain(with_total).find(refutes).expect("these generate all quiet patterns");
    Matrix::new(needs.size, Digits::zeros(modulus, needs.size.cells())).shifted(&rows, &columns).digits
}

/// The number of shifts that a line of this length allows: gcd(length − 1, k). They are the multiples of [`step`].
fn choices(modulus: Modulus, length: usize) -> u8 {
    modulus.divisor(modulus.reduce(length as u64 - 1))
}

fn step(modulus: Modulus, length: usize) -> u8 {
    modulus.reduce((modulus.get() / choices(modulus, length)).into())
}

/// R and C, given the line sums of the needs and the total T. `None` if no solution has that total.
fn line_presses(sums: &[Digits; 2], total: u8) -> Option<[Digits; 2]> {
    let modulus = sums[0].modulus();
    let solve = |sums: &Digits, length: usize| {
        let coefficient = modulus.reduce(length as u64 - 1);
        let (divisor, normalizer) = (modulus.divisor(coefficient), modulus.normalizer(coefficient));
        let mut presses = Digits::zeros(modulus, 0);
        for product in sums.iter().map(|sum| modulus.subtract(sum, total)) {
            presses.push(
                product.is_multiple_of(divisor).then(|| modulus.multiply(product / divisor, normalizer))?,
            );
        }
        let missing = modulus.subtract(total, modulus.reduce(presses.weight()));
        presses.add_at(0, missing);
        (modulus.multiply(missing, coefficient) == 0).then_some(presses)
    };
    Some([solve(&sums[0], sums[1].len())?, solve(&sums[1], sums[0].len())?])
}
