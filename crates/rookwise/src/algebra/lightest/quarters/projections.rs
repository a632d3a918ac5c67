//! A member as its four quarters see it, and the linear algebra that finds it from some of them.

use std::ops::BitXor;

use super::Part;
use crate::algebra::Digits;

/// For each quarter, the rows of its own basis that are added to its origin.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Views(pub [u64; 4]);

impl Views {
    /// A quarter's basis is reduced, so a row of the whole shows its view at the pivots.
    pub fn of(row: &Digits, classes: &[Part; 4]) -> Self {
        Self(classes.each_ref().map(|class| {
            let places = class.places.as_deref().unwrap_or_default();
            class
                .basis
                .iter()
                .rev()
                .fold(0, |view, pivot| view << 1 | u64::from(row.get(places[pivot.column])))
        }))
    }

    pub fn single(quarter: usize, view: u64) -> Self {
        Self(std::array::from_fn(|other| if other == quarter { view } else { 0 }))
    }
}

impl BitXor for Views {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|quarter| self.0[quarter] ^ other.0[quarter]))
    }
}

/// The rows in echelon form on some of the quarters, which are called given.
pub struct Inverse {
    /// Each row with the quarter and the bit of its pivot.
    pivots: Vec<(usize, u64, Views)>,
    /// A basis of the rows that the given quarters do not see.
    pub open: Vec<Views>,
}

impl Inverse {
    pub fn new(rows: &[Views], given: &[usize]) -> Self {
        let mut inverse = Self { pivots: Vec::new(), open: Vec::new() };
        for &row in rows {
            let row = inverse.reduce(row);
            match given.iter().find(|&&quarter| row.0[quarter] != 0) {
                Some(&quarter) => inverse.pivots.push((quarter, 1 << row.0[quarter].trailing_zeros(), row)),
                None => inverse.open.push(row),
            }
        }
        inverse
    }

    /// Adds rows to clear the given quarters. If some member has those views they end as zero, and the rows that
    /// were added make up such a member. The result is linear in `views`.
    pub fn reduce(&self, views: Views) -> Views {
        self.pivots.iter().fold(
            views,
            |views, &(quarter, bit, row)| if views.0[quarter] & bit != 0 { views ^ row } else { views },
        )
    }
}
