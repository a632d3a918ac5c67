//! Which lights a button turns: the one statement of the rules.
//!
//! A button may turn a whole line at once. Lines are numbered after the cells, so that a rook's press is
//! three turns however large the board is.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::algebra::{Digits, Matrix, Modulus};
use crate::grid::{Cell, Size};
use crate::toggle::{Rule, Stencil, Toggle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wiring {
    Rook,
    Near(Near),
    Listed(Arc<Listed>),
}

/// The same pattern around every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Near {
    pub name: &'static str,
    pub wrap: bool,
    /// Rows down, columns right, and turns. No two reach the same light.
    pub offsets: Vec<(isize, isize, u8)>,
}

/// The lights of each button. One that is listed twice turns twice.
#[derive(Debug, PartialEq, Eq)]
pub struct Listed {
    pub lights: Vec<Vec<u16>>,
    /// The buttons' names, unless they are the cells of a board.
    pub names: Option<Names>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Names {
    pub list: Vec<String>,
    pub places: FxHashMap<String, usize>,
}

impl Wiring {
    pub fn of_rule(rule: &Rule, wrap: bool, size: Size, modulus: Modulus) -> Self {
        // Each named pattern is the cells at some squared distances.
        let at_distances = |distances: &[isize]| {
            let square = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right, 1)));
            square.filter(|(down, right, _)| distances.contains(&(down * down + right * right))).collect()
        };
        let mut offsets: Vec<(isize, isize, u8)> = match rule {
            Rule::Rook => return Self::Rook,
            Rule::Plus => at_distances(&[0, 1]),
            Rule::X => at_distances(&[0, 2]),
            Rule::King => at_distances(&[0, 1, 2]),
            Rule::Knight => at_distances(&[0, 5]),
            Rule::Ring => at_distances(&[1, 2]),
            Rule::Stencil(Stencil { size, turns }) => {
                let from_centre = |place: usize, side: usize| place as isize - (side / 2) as isize;
                let cells = turns.iter().enumerate().map(|(index, &turns)| (size.cell(index), turns));
                cells
                    .map(|(cell, turns)| {
                        (from_centre(cell.row, size.rows), from_centre(cell.column, size.columns), turns)
                    })
                    .collect()
            }
        };
        if wrap {
            for (down, right, _) in &mut offsets {
                (*down, *right) =
                    (down.rem_euclid(size.rows as isize), right.rem_euclid(size.columns as isize));
            }
            offsets.sort_unstable();
        }
        let name = Rule::NAMED.into_iter().find(|(_, named)| named == rule).map(|(name, _)| name);
        let merged = offsets.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|same| {
            // A light that a named rule reaches twice turns once, while a stencil's digits add up.
            let turns = if name.is_some() { 1 } else { same.iter().map(|offset| u64::from(offset.2)).sum() };
            (same[0].0, same[0].1, modulus.reduce(turns))
        });
        Self::Near(Near {
            name: name.unwrap_or("custom"),
            wrap,
            offsets: merged.filter(|offset| offset.2 != 0).collect(),
        })
    }

    pub fn names(&self) -> Option<&Names> {
        match self {
            Self::Listed(listed) => listed.names.as_ref(),
            Self::Rook | Self::Near(_) => None,
        }
    }

    /// Only rules are transposed; a list has no shape that would gain from it.
    pub fn transposed(&self) -> Self {
        match self {
            Self::Near(near) => {
                let offsets = near.offsets.iter().map(|&(down, right, turns)| (right, down, turns)).collect();
                Self::Near(Near { offsets, ..*near })
            }
            Self::Rook => Self::Rook,
            Self::Listed(_) => unreachable!("a listed wiring is never transposed"),
        }
    }
}

impl Toggle {
    /// How many lines can be turned as a whole.
    pub(in crate::toggle) fn lines(&self) -> usize {
        if self.wiring == Wiring::Rook { self.size().lines() } else { 0 }
    }

    /// The lines that turn a light, numbered after the cells.
    pub(in crate::toggle) fn lines_of(&self, light: usize) -> impl Iterator<Item = usize> {
        let lines = matches!(self.wiring, Wiring::Rook).then(|| self.size().lines_through(light));
        lines.into_iter().flatten().map(|line| self.cells() + line)
    }

    /// Calls `turn` with each light or line that one press turns, and by how much.
    pub(in crate::toggle) fn reach(&self, button: usize, mut turn: impl FnMut(usize, u8)) {
        let size = self.size();
        match &self.wiring {
            _ if self.holes.contains(button) => {}
            Wiring::Rook => {
                self.lines_of(button).for_each(|line| turn(line, 1));
                // The pressed cell lies on both lines, and turns only once.
                turn(button, self.modulus().negate(1));
            }
            Wiring::Near(near) => {
                let cell = size.cell(button);
                for &(down, right, turns) in &near.offsets {
                    let mut reached =
                        Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right));
                    if near.wrap {
                        reached = Cell::new(reached.row % size.rows, reached.column % size.columns);
                    }
                    if size.contains(reached) && !self.holes.contains(size.index(reached)) {
                        turn(size.index(reached), turns);
                    }
                }
            }
            Wiring::Listed(listed) => listed.lights[button].iter().for_each(|&light| turn(light.into(), 1)),
        }
    }

    /// How many calls `reach` makes for all buttons together, at most.
    pub(in crate::toggle) fn links(&self) -> usize {
        match &self.wiring {
            Wiring::Rook => 5 * self.cells(),
            Wiring::Near(near) => near.offsets.len().max(1).saturating_mul(self.cells()),
            Wiring::Listed(listed) => listed.lights.iter().map(Vec::len).sum(),
        }
    }

    /// The turns of each light, from the turns of lights and lines. A hole has none.
    pub(in crate::toggle) fn settled(&self, turns: &Digits) -> Digits {
        let (size, cells) = (self.size(), self.cells());
        let mut lights = turns.slice(0..cells);
        if self.lines() > 0 {
            let (rows, columns) =
                (turns.slice(cells..cells + size.rows), turns.slice(cells + size.rows..turns.len()));
            lights = Matrix::new(size, lights).shifted(&rows, &columns).digits.cleared_at(self.holes.iter());
        }
        lights
    }

    /// What one press does to each light.
    pub(in crate::toggle) fn effect(&self, button: usize) -> Digits {
        let mut turns = Digits::zeros(self.modulus(), self.cells() + self.lines());
        self.reach(button, |place, amount| turns.add_at(place, amount));
        self.settled(&turns)
    }
}
