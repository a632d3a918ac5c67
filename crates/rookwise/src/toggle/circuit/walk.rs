//! A floor that must be walked: each press is a step to a neighbouring cell.

use super::Circuit;
use crate::grid::{Cell, Slant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walk {
    /// The cell where the walker stands at the start, and the one where the walk must end.
    pub from: usize,
    pub to: Option<usize>,
    /// How the rows lie, if the cells are hexagons.
    pub slant: Option<Slant>,
}

impl Circuit {
    /// The cells that the walker can step on from a cell: up to four, or six among hexagons.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let diagonals: &[[isize; 2]] = match self.mechanics.walk.and_then(|walk| walk.slant) {
            None => &[],
            Some(Slant::Left) => &[[-1, -1], [1, 1]],
            Some(Slant::Right) => &[[-1, 1], [1, -1]],
        };
        let (size, Cell { row, column }) = (self.size(), self.size().cell(cell));
        let moved = move |&[down, right]: &[isize; 2]| {
            Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right))
        };
        let cells = [[-1, 0], [0, -1], [0, 1], [1, 0]].iter().chain(diagonals).map(moved);
        cells
            .filter(move |&cell| size.contains(cell))
            .map(move |cell| size.index(cell))
            .filter(|&cell| !self.disabled.contains(cell))
    }

    /// The cells that can be reached from `root`, nearest first. Each comes with the cell before it on a shortest way.
    pub fn spanning_tree(&self, root: usize) -> Vec<(usize, usize)> {
        let (mut tree, mut is_reached, mut next) = (vec![(root, root)], vec![false; self.cells()], 0);
        is_reached[root] = true;
        while let Some(&(parent, _)) = tree.get(next) {
            let new = self.neighbours(parent).filter(|&cell| !std::mem::replace(&mut is_reached[cell], true));
            tree.extend(new.map(|cell| (cell, parent)));
            next += 1;
        }
        tree
    }

    /// The fewest steps from `root` to each cell, and `u32::MAX` where there is no way.
    pub fn steps_from(&self, root: usize) -> Vec<u32> {
        let mut steps = vec![u32::MAX; self.cells()];
        for (cell, parent) in self.spanning_tree(root) {
            steps[cell] = if cell == root { 0 } else { steps[parent] + 1 };
        }
        steps
    }
}
