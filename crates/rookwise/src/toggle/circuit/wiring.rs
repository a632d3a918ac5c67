//! Which lights a button turns. This is the only definition of the rules.
//!
//! A button may turn a whole line at once. Lines are numbered after the cells, so that a rook's press is
//! three turns however large the board is.

use std::sync::Arc;

use super::walls::Segments;
use super::{Circuit, Marks};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::grid::{Cell, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// A button on each cell, which turns its row and its column.
    Rook,
    /// The same, but only as far as the first hole. Its lines are the segments.
    Blocked(Arc<Segments>),
    /// A button for each row, and then for each column.
    Lines,
    /// A button on each cell, with the same pattern around each.
    Pattern(Pattern),
    Listed(Arc<[Links]>),
}

/// Rows down, columns right, and turns.
pub type Offset = (isize, isize, u8);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub wrap: bool,
    /// Sorted. No two offsets reach the same light.
    pub offsets: Vec<Offset>,
}

/// The lights that one button turns. A light that is listed twice turns twice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    lights: Vec<u16>,
    /// The turns of the first lights. The others turn once, so a plain list takes two bytes a link.
    turns: Vec<u8>,
}

impl Pattern {
    /// On a small torus several offsets can reach the same light. `merge` maps the sum of their turns to the number
    /// of turns that the light gets.
    pub fn new(
        mut offsets: Vec<Offset>,
        torus: Option<Size>,
        modulus: Modulus,
        merge: fn(u64) -> u64,
    ) -> Self {
        if let Some(size) = torus {
            for (down, right, _) in &mut offsets {
                *down = down.rem_euclid(size.rows as isize);
                *right = right.rem_euclid(size.columns as isize);
            }
        }
        offsets.sort_unstable();
        let merged = offsets.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|same| {
            (same[0].0, same[0].1, modulus.reduce(merge(same.iter().map(|offset| u64::from(offset.2)).sum())))
        });
        Self { wrap: torus.is_some(), offsets: merged.filter(|offset| offset.2 != 0).collect() }
    }

    /// The light at an offset from a cell, unless that place is off the board or a hole.
    #[inline]
    fn light_at(&self, cell: Cell, [down, right]: [isize; 2], size: Size, holes: &Marks) -> Option<usize> {
        let mut reached =
            Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right));
        if self.wrap {
            reached = Cell::new(reached.row % size.rows, reached.column % size.columns);
        }
        size.contains(reached).then(|| size.index(reached)).filter(|&light| !holes.contains(light))
    }

    /// Whether every place that the pattern turns around a cell has a light.
    pub fn fits(&self, cell: Cell, size: Size, holes: &Marks) -> bool {
        self.offsets.iter().all(|&(down, right, _)| self.light_at(cell, [down, right], size, holes).is_some())
    }

    /// The same pattern for a flat board, if it was made for a board of this size.
    pub fn unwrapped(&self, size: Size) -> Self {
        let nearest = |offset: isize, side: usize| {
            if self.wrap && offset > side as isize / 2 { offset - side as isize } else { offset }
        };
        let offsets = self
            .offsets
            .iter()
            .map(|&(down, right, turns)| (nearest(down, size.rows), nearest(right, size.columns), turns));
        let mut offsets: Vec<Offset> = offsets.collect();
        offsets.sort_unstable();
        Self { wrap: false, offsets }
    }

    /// Whether it turns a cell and its four neighbours once each, on a flat board.
    pub fn is_plus(&self) -> bool {
        !self.wrap && self.offsets == [(-1, 0, 1), (0, -1, 1), (0, 0, 1), (0, 1, 1), (1, 0, 1)]
    }
}

impl Links {
    /// Lights that turn once each.
    pub fn plain(lights: Vec<u16>) -> Self {
        Self { lights, turns: Vec::new() }
    }

    /// Lights with their turns. An index too large for a `u16` becomes `u16::MAX`, which is not a valid light
    /// either.
    pub fn weighted(links: impl Iterator<Item = (usize, u8)>) -> Self {
        let (lights, turns): (_, Vec<u8>) =
            links.map(|(light, turns)| (u16::try_from(light).unwrap_or(u16::MAX), turns)).unzip();
        if turns.iter().all(|&turns| turns == 1) { Self::plain(lights) } else { Self { lights, turns } }
    }

    /// Each light with its turns.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u8)> {
        let turns = self.turns.iter().copied().chain(std::iter::repeat(1));
        self.lights.iter().map(|&light| usize::from(light)).zip(turns)
    }
}

impl Circuit {
    /// How many buttons there are, disabled ones included.
    pub fn buttons(&self) -> usize {
        match &self.wiring {
            Wiring::Rook | Wiring::Blocked(_) | Wiring::Pattern(_) => self.cells(),
            Wiring::Lines => self.lines(),
            Wiring::Listed(buttons) => buttons.len(),
        }
    }

    /// How many lines can be turned as a whole.
    pub fn lines(&self) -> usize {
        match &self.wiring {
            Wiring::Rook | Wiring::Lines => self.size().lines(),
            Wiring::Blocked(segments) => segments.count(),
            Wiring::Pattern(_) | Wiring::Listed(_) => 0,
        }
    }

    /// The lines that turn a light, numbered after the cells.
    pub fn lines_of(&self, light: usize) -> impl Iterator<Item = usize> {
        let lines = match &self.wiring {
            Wiring::Rook | Wiring::Lines => Some(self.size().lines_through(light)),
            Wiring::Blocked(segments) => (!self.holes.contains(light)).then(|| segments.through(light)),
            Wiring::Pattern(_) | Wiring::Listed(_) => None,
        };
        lines.into_iter().flatten().map(|line| self.cells() + line)
    }

    /// The cells of a line, which is numbered from 0.
    pub fn along(&self, line: usize) -> impl Iterator<Item = usize> {
        let (whole, segment) = match &self.wiring {
            Wiring::Blocked(segments) => (None, segments.cells(line)),
            _ => (Some(self.size().along(self.size().line(line))), &[][..]),
        };
        whole.into_iter().flatten().chain(segment.iter().map(|&cell| cell as usize))
    }

    /// Under the two rook rules: a cell and the other cells of its lines.
    pub fn cross(&self, cell: usize) -> impl Iterator<Item = usize> {
        let on_lines = self.lines_of(cell).flat_map(|line| self.along(line - self.cells()));
        on_lines.filter(move |&other| other != cell).chain([cell])
    }

    /// Under the two rook rules: no press turns more cells than this.
    pub fn longest_cross(&self) -> usize {
        let Wiring::Blocked(segments) = &self.wiring else { return self.size().lines() - 1 };
        let length = |button| {
            segments.through(button).map(|line| segments.cells(line).len()).iter().sum::<usize>() - 1
        };
        self.enabled().map(length).max().unwrap_or(0)
    }

    /// Calls `turn` with each light or line that one press turns, and by how much.
    pub fn reach(&self, button: usize, mut turn: impl FnMut(usize, u8)) {
        let size = self.size();
        match &self.wiring {
            _ if self.disabled.contains(button) => {}
            Wiring::Rook | Wiring::Blocked(_) => {
                self.lines_of(button).for_each(|line| turn(line, 1));
                // The pressed cell lies on both lines, and turns only once.
                turn(button, self.modulus().negate(1));
            }
            Wiring::Lines => turn(self.cells() + button, 1),
            Wiring::Pattern(pattern) => {
                let cell = size.cell(button);
                for &(down, right, turns) in &pattern.offsets {
                    if let Some(light) = pattern.light_at(cell, [down, right], size, &self.holes) {
                        turn(light, turns);
                    }
                }
            }
            Wiring::Listed(buttons) => buttons[button].iter().for_each(|(light, turns)| turn(light, turns)),
        }
    }

    /// How many calls `reach` makes for all buttons together, at most.
    pub fn links(&self) -> usize {
        match &self.wiring {
            Wiring::Rook | Wiring::Blocked(_) => 5 * self.cells(),
            Wiring::Lines => 2 * self.cells(),
            Wiring::Pattern(pattern) => pattern.offsets.len().max(1).saturating_mul(self.cells()),
            Wiring::Listed(buttons) => buttons.iter().map(|links| links.lights.len()).sum(),
        }
    }

    /// The total turns of each light, given separate turns for lights and for lines. A hole gets none.
    pub fn settled(&self, turns: &Digits) -> Digits {
        let (size, cells) = (self.size(), self.cells());
        let mut lights = turns.slice(0..cells);
        if let Wiring::Blocked(_) = self.wiring {
            for (line, amount) in turns.slice(cells..turns.len()).nonzero() {
                self.along(line).for_each(|light| lights.add_at(light, amount));
            }
        } else if self.lines() > 0 {
            let (rows, columns) =
                (turns.slice(cells..cells + size.rows), turns.slice(cells + size.rows..turns.len()));
            lights = Matrix::new(size, lights).shifted(&rows, &columns).digits.cleared_at(self.holes.iter());
        }
        self.reduced(lights)
    }

    /// What one press does to each light.
    pub fn effect(&self, button: usize) -> Digits {
        let mut turns = Digits::zeros(self.modulus(), self.cells() + self.lines());
        self.reach(button, |place, amount| turns.add_at(place, amount));
        self.settled(&turns)
    }
}
