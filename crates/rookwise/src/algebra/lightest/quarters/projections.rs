//! A member's projections onto the four quarters, and the linear algebra that recovers it from some of them.

use std::ops::BitXor;

use super::Part;
use crate::algebra::Digits;

/// For each quarter, the choice in that quarter: a bit mask of the rows of its own basis that are added to its
/// origin.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Projections(pub [u64; 4]);

impl Projections {
    /// The projections of a basis row of the whole part. Each quarter's basis is in reduced echelon form, so the
    /// row's entries at the pivot columns are its coordinates in that basis.
    pub fn of(row: &Digits, classes: &[Part; 4]) -> Self {
        Self(classes.each_ref().map(|class| {
            let places = class.places.as_deref().unwrap_or_default();
            class
                .basis
                .iter()
                .rev()
                .fold(0, |choice, pivot| choice << 1 | u64::from(row.get(places[pivot.column])))
        }))
    }

    pub fn single(quarter: usize, choice: u64) -> Self {
        Self(std::array::from_fn(|other| if other == quarter { choice } else { 0 }))
    }
}

impl BitXor for Projections {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|quarter| self.0[quarter] ^ other.0[quarter]))
    }
}

/// The part's rows in echelon form, with pivots only in the `given` quarters.
pub struct Echelon {
    /// For each pivot: its quarter, its bit, and its row.
    pivots: Vec<(usize, u64, Projections)>,
    /// A basis of the kernel: the combinations of rows that project to zero in all given quarters.
    pub kernel: Vec<Projections>,
}

impl Echelon {
    pub fn new(rows: &[Projections], given: &[usize]) -> Self {
        let mut echelon = Self { pivots: Vec::new(), kernel: Vec::new() };
        for &row in rows {
            let row = echelon.reduce(row);
            match given.iter().find(|&&quarter| row.0[quarter] != 0) {
                Some(&quarter) => echelon.pivots.push((quarter, 1 << row.0[quarter].trailing_zeros(), row)),
                None => echelon.kernel.push(row),
            }
        }
        echelon
    }

    /// Adds pivot rows to eliminate the given quarters. What remains in those quarters is the *syndrome*. It is
    /// zero exactly when some member has these projections there, and the added rows then form such a member. The
    /// result is linear in `projections`.
    pub fn reduce(&self, projections: Projections) -> Projections {
        self.pivots.iter().fold(projections, |projections, &(quarter, bit, row)| {
            if projections.0[quarter] & bit != 0 { projections ^ row } else { projections }
        })
    }
}
