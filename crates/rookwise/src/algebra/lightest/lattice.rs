//! Sorts the places of a board into interleaved classes, such as the four by the parity of row and column.
//!
//! Modulo a prime p, the p-th power of a stencil is that stencil stretched p times. So a quiet pattern, seen only on
//! every p-th row and column, is nearly a quiet pattern of a smaller board, and there are far fewer of those. Nothing
//! relies on this: each class is a coset of its own, and its size is measured.

use std::collections::BTreeMap;

use super::Part;
use crate::algebra::Digits;
use crate::algebra::howell::reduced_echelon;

/// Projecting onto the classes takes a step for each entry of the basis, so a larger basis gets no classes.
const MOST_ENTRIES: usize = 1 << 27;

/// A board whose cells, row by row, are the places.
#[derive(Clone, Copy)]
pub struct Board {
    pub width: usize,
    pub wraps: bool,
}

impl Part {
    /// Groups the places by their row and column modulo `stride`. Each class is a union of classes for any multiple
    /// of that stride.
    pub(super) fn classes(&self, stride: usize) -> Vec<Vec<usize>> {
        let Some(board) = self.board.filter(|_| self.basis.len() * self.origin.len() <= MOST_ENTRIES) else {
            return Vec::new();
        };
        // A quiet pattern extends past an edge as its mirror image, so lines −n and n are in the same class.
        let class = |line: usize| {
            let residue = (line + 1) % stride;
            if board.wraps { residue } else { residue.min(stride - residue) }
        };
        let mut classes = BTreeMap::<_, Vec<usize>>::new();
        for place in 0..self.origin.len() {
            let cell = self.places.as_ref().map_or(place, |places| places[place]);
            classes.entry([cell / board.width, cell % board.width].map(class)).or_default().push(place);
        }
        classes.into_values().collect()
    }

    /// The projection of this coset onto `places`.
    pub(super) fn projected_onto(&self, places: Vec<usize>) -> Self {
        let project =
            |digits: &Digits| Digits::of(digits.modulus(), places.iter().map(|&place| digits.get(place)));
        Self {
            origin: project(&self.origin),
            basis: reduced_echelon(self.basis.iter().map(|pivot| project(&pivot.row)), || true).0,
            board: None,
            costs: self.costs.projected_onto(&places),
            places: Some(places),
        }
    }
}
