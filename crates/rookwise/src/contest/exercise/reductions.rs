//! How a failing test of an exercise is made simpler.

use super::input::{Board, Boards, Dimensions};
use crate::contest::cuts::{Cut, cuts, line_cuts};
use crate::contest::sealed::Reducible;
use crate::grid::Size;

/// Every board of at most so many cells is tried in place of a larger one. Cutting a line seldom keeps a tie.
const TINY: usize = 6;

#[derive(Clone, Copy)]
pub enum Reduction {
    /// Another board of two states, with its cells as bits.
    Replace(Size, u8),
    DropBoard(usize),
    Cut(Cut),
    /// Sets the cells of a board, from a start up to an end, to state 0.
    Clear(usize, usize, usize),
    /// Sets two cells of a board to state 0, which can keep a parity.
    ClearPair(usize, usize, usize),
}

impl Reducible for Boards {
    type Reduction = Reduction;

    fn bulk(&self) -> u64 {
        let cells = || self.list.iter().flat_map(|board| &board.cells);
        (cells().count() as u64) << 32 | cells().map(|&state| u64::from(state)).sum::<u64>()
    }

    fn reductions(&self) -> Vec<Reduction> {
        let (size, mut all) = (self.list[0].size, Vec::new());
        if let Dimensions::UpTo(_) = self.input.dimensions {
            for cells in 1..=TINY {
                for rows in (1..=cells).filter(|rows| cells % rows == 0) {
                    all.extend(
                        (0..1 << cells).map(|bits| Reduction::Replace(Size::new(rows, cells / rows), bits)),
                    );
                }
            }
            all.extend(line_cuts(size).into_iter().map(Reduction::Cut));
        }
        all.extend((0..self.list.len()).filter(|_| self.list.len() > 1).map(Reduction::DropBoard));
        for (index, board) in self.list.iter().enumerate() {
            let spans = std::iter::once(0..size.cells()).chain(cuts(size.cells()).map(|(_, span)| span));
            all.extend(spans.map(|span| Reduction::Clear(index, span.start, span.end)));
            let lit: Vec<usize> = (0..size.cells()).filter(|&cell| board.cells[cell] > 0).take(12).collect();
            for (place, &one) in lit.iter().enumerate() {
                all.extend(lit[place..].iter().map(|&other| Reduction::ClearPair(index, one, other)));
            }
        }
        all
    }

    fn reduced(&self, reduction: Reduction) -> Option<Self> {
        let mut list = self.list.clone();
        match reduction {
            Reduction::Replace(size, bits) => {
                list[0] = Board { size, cells: (0..size.cells()).map(|cell| bits >> cell & 1).collect() };
            }
            Reduction::DropBoard(index) => drop(list.remove(index)),
            Reduction::Cut(cut) => {
                let Board { size, cells } = &self.list[0];
                let (rows, columns) = cut.kept(*size);
                let kept = rows
                    .iter()
                    .flat_map(|row| columns.iter().map(move |column| cells[row * size.columns + column]));
                list[0] = Board { size: Size::new(rows.len(), columns.len()), cells: kept.collect() };
            }
            Reduction::Clear(index, start, end) => list[index].cells[start..end].fill(0),
            Reduction::ClearPair(index, one, other) => {
                (list[index].cells[one], list[index].cells[other]) = (0, 0)
            }
        }
        Some(Self { input: self.input, list })
    }
}
