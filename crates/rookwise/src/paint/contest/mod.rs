//! Paint as a contest: Potyczki Algorytmiczne 2024, "Łamigłówka 3".

mod generate;

use self::generate::CONTEST_SIDE;
use super::Paint;
use crate::contest::cuts::{Cut, line_cuts};
use crate::contest::sealed::{Reducible, Setter};
use crate::contest::{Contest, Shape};
use crate::error::Result;
use crate::frame::Frame;
use crate::grid::Size;
use crate::order::Order;
use crate::puzzle::{Notation, Outcome, Solvers};
use crate::random::Random;
use crate::solve::Method;
use crate::text::Position;
use crate::text::strict::Strict;

/// Single cells are changed only in pictures up to this size.
const SMALL: usize = 36;

#[derive(Clone, Copy)]
pub enum Reduction {
    Cut(Cut),
    /// Names the colours A, B, C in the order in which they appear.
    Rename,
    Merge {
        from: u8,
        into: u8,
    },
    /// Puts all cells in one row, which can always be painted.
    Flatten,
    Recolor {
        cell: usize,
        color: u8,
    },
}

impl Contest for Paint {
    const SHAPES: &'static [Shape] = generate::SHAPES;
}

impl Setter for Paint {
    const SIDES: (usize, usize) = (1, CONTEST_SIDE);

    const METHOD: Method = Method::Classic;

    fn read_freely(text: &[u8]) -> Result<Self> {
        Self::read(text)
    }

    fn algorithm(&self) -> Vec<Frame> {
        let texts = [
            "A program that reads every line again for each stroke is too slow: 4,000 strokes times 4 million cells. \
             So count the colours of each row and each column once. A line can be peeled when only one of its counts \
             is above 0.",
            "The algorithm: keep those counts, and for each line the number of its colours. Put each line with one \
             colour in a queue. Take a line from the queue, and write down its stroke if it still has a colour. For \
             each of its cells that is not yet peeled, lower the count of that colour in the crossing line. If that \
             line is left with one colour, add it to the queue. Print the strokes in reverse order.",
            "Complexity: O(nm) time and memory for n rows and m columns, since each cell is counted once and removed \
             once. No line is painted twice, so there are at most n + m strokes.",
        ];
        let counts = self.counts_panel().into_aside();
        texts.map(|text| Frame::new(text, vec![counts.clone()])).into()
    }

    fn check_layout(text: &mut Strict<'_>) -> Result<()> {
        let (rows, columns) = text.size_line(1..=CONTEST_SIDE)?;
        (0..rows).try_for_each(|_| {
            text.run("a letter from A to Z", columns..=columns, |byte| byte.is_ascii_uppercase())?;
            text.line_end()
        })
    }

    fn check_promises(text: &[u8]) -> Result<Self> {
        let picture = Self::read(text)?;
        if let Outcome::Impossible(deadlock) = picture.classic()? {
            let position = Position { line: deadlock.rows[0] + 2, column: deadlock.columns[0] + 1 };
            return Err(position
                .error(format!("the picture cannot be painted: {}", picture.describe_proof(&deadlock))));
        }
        Ok(picture)
    }

    fn make(shape: &str, order: &Order, random: &mut Random) -> Result<Self> {
        generate::make(shape, order, random)
    }
}

impl Reducible for Paint {
    type Reduction = Reduction;

    fn bulk(&self) -> u64 {
        (32 * self.cells.len() + self.colors().count()) as u64
    }

    fn reductions(&self) -> Vec<Reduction> {
        let colors: Vec<u8> = self.colors().collect();
        let mut reductions: Vec<Reduction> = line_cuts(self.size).into_iter().map(Reduction::Cut).collect();
        reductions.push(Reduction::Rename);
        for (place, &from) in colors.iter().enumerate().rev() {
            reductions.extend(colors[..place].iter().take(3).map(|&into| Reduction::Merge { from, into }));
            let earlier = (b'A'..from).find(|color| !colors.contains(color));
            reductions.extend(earlier.map(|into| Reduction::Merge { from, into }));
        }
        if self.cells.len() <= SMALL {
            reductions.push(Reduction::Flatten);
            let cells = 0..self.cells.len();
            reductions.extend(
                cells.flat_map(|cell| colors.iter().map(move |&color| Reduction::Recolor { cell, color })),
            );
        }
        reductions
    }

    fn reduced(&self, reduction: Reduction) -> Option<Self> {
        let mut picture = self.clone();
        match reduction {
            Reduction::Cut(cut) => {
                let (rows, columns) = cut.kept(self.size);
                picture = self.part(&rows, &columns);
            }
            Reduction::Rename => {
                let (mut names, mut unused) = ([None; 256], b'A'..=b'Z');
                for cell in &mut picture.cells {
                    let name = &mut names[usize::from(*cell)];
                    *name = name.or_else(|| unused.next());
                    *cell = (*name)?;
                }
            }
            Reduction::Merge { from, into } => {
                picture.cells.iter_mut().filter(|cell| **cell == from).for_each(|cell| *cell = into);
            }
            Reduction::Flatten => picture.size = Size::new(1, self.cells.len()),
            Reduction::Recolor { cell, color } => picture.cells[cell] = color,
        }
        Some(picture)
    }
}
