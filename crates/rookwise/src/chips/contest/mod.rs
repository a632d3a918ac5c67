//! Chips as a contest: Codeforces 1054E, "Chips Puzzle".

mod generate;

use std::cmp::Reverse;

use self::generate::{CONTEST_CHIPS, CONTEST_SIDE};
use super::Chips;
use super::table::Table;
use crate::contest::cuts::{Cut, cuts, line_cuts};
use crate::contest::sealed::{Reducible, Setter};
use crate::contest::{Contest, Shape};
use crate::error::Result;
use crate::frame::Frame;
use crate::grid::Size;
use crate::order::Order;
use crate::puzzle::{Notation, Rules, board};
use crate::random::Random;
use crate::solve::Method;
use crate::text::Position;
use crate::text::strict::Strict;

/// Single chips are changed only in tables with at most this many.
const SMALL: usize = 32;

/// A change to one table. The other is then made to hold the same chips.
#[derive(Clone, Copy)]
pub struct Reduction {
    of_target: bool,
    edit: Edit,
}

#[derive(Clone, Copy)]
enum Edit {
    /// Cuts the same lines from both tables.
    Cut(Cut),
    /// Removes the chips in a span of the table, but none that is the last of its cell.
    Remove(usize, usize),
    /// Turns the chips in a span into zeros.
    Clear(usize, usize),
    /// Makes the other table a copy.
    Copy,
    SwapCells(usize, usize),
}

impl Contest for Chips {
    const SHAPES: &'static [Shape] = generate::SHAPES;
}

impl Setter for Chips {
    const SIDES: (usize, usize) = (2, CONTEST_SIDE);

    const METHOD: Method = Method::Classic;

    fn read_freely(text: &[u8]) -> Result<Self> {
        Self::read(text)
    }

    fn algorithm(&self) -> Vec<Frame> {
        let start = board(self, &self.start(), "Start", &[]).into_aside();
        let texts = [
            "The algorithm: write one function that lists the moves which sort a table. For each chip, list its move \
             into the row of its pile, or within that row. If the chip is not on the pile yet, add its move to the \
             pile to a second list, which follows the first. The function needs no queues, since the old chips of a \
             cell leave before any that arrived. Call it on the start, reading each cell from the right, and on the \
             target, reading each cell from the left. Print the start's moves, and then the target's in reverse \
             order, each with its two cells exchanged.",
            "Complexity: O(s) time and memory for s chips. Each chip moves at most twice in each half, so there are \
             at most 4s moves, which is the limit.",
        ];
        texts.map(|text| Frame::new(text, vec![start.clone()])).into()
    }

    fn check_layout(text: &mut Strict<'_>) -> Result<()> {
        let (rows, columns) = text.size_line(2..=CONTEST_SIDE)?;
        for _table in 0..2 {
            let mut chips = 0;
            for count in 1..=rows * columns {
                chips +=
                    text.run("a chip, 0 or 1", 1..=usize::MAX, |byte| matches!(byte, b'0' | b'1'))?.len();
                if chips > CONTEST_CHIPS {
                    let cause = format!("the contest has at most {CONTEST_CHIPS} chips in a table");
                    return Err(text.error(chips - CONTEST_CHIPS, cause));
                }
                if count.is_multiple_of(columns) { text.line_end() } else { text.space() }?;
            }
        }
        Ok(())
    }

    fn check_promises(text: &[u8]) -> Result<Self> {
        let chips = Self::read(text)?;
        let counts = chips.counts();
        if !counts.are_equal() {
            let target = Position { line: chips.size.rows + 2, column: 1 };
            return Err(
                target.error(format!("the tables hold different chips: {}", chips.describe_proof(&counts)))
            );
        }
        Ok(chips)
    }

    fn make(shape: &str, order: &Order, random: &mut Random) -> Result<Self> {
        generate::make(shape, order, random)
    }
}

impl Reducible for Chips {
    type Reduction = Reduction;

    fn bulk(&self) -> u64 {
        (self.size.cells() as u64) << 40 | (self.start.chips() as u64) << 20 | self.start.ones() as u64
    }

    fn reductions(&self) -> Vec<Reduction> {
        let chips = self.start.chips();
        let mut edits: Vec<Edit> = line_cuts(self.size).into_iter().map(Edit::Cut).collect();
        let spans = || std::iter::once(0..chips).chain(cuts(chips).map(|(_, span)| span));
        edits.extend(spans().map(|span| Edit::Remove(span.start, span.end)));
        edits.push(Edit::Copy);
        edits.extend(spans().take(2 * SMALL).map(|span| Edit::Clear(span.start, span.end)));
        if chips <= SMALL {
            edits.extend((0..chips).map(|chip| Edit::Clear(chip, chip + 1)));
            let cells = self.size.cells().min(9);
            edits.extend(
                (0..cells)
                    .flat_map(|first| (first + 1..cells).map(move |second| Edit::SwapCells(first, second))),
            );
        }
        edits
            .into_iter()
            .flat_map(|edit| [false, true].map(|of_target| Reduction { of_target, edit }))
            .collect()
    }

    fn reduced(&self, Reduction { of_target, edit }: Reduction) -> Option<Self> {
        let (mut size, mut edited, mut other) = (self.size, self.start.clone(), self.target.clone());
        if of_target {
            std::mem::swap(&mut edited, &mut other);
        }
        match edit {
            Edit::Cut(cut) => {
                let (rows, columns) = cut.kept(size);
                let kept = || {
                    rows.iter()
                        .flat_map(|row| columns.iter().map(move |column| row * self.size.columns + column))
                };
                [edited, other] =
                    [&edited, &other].map(|table| Table::of(kept().map(|cell| table.cell(cell))));
                size = Size::new(rows.len(), columns.len());
            }
            Edit::Remove(start, end) => {
                edited = Table::of((0..size.cells()).map(|cell| {
                    let kept = edited.span(cell).filter(|chip| !(start..end).contains(chip));
                    let kept: Vec<u8> = kept.map(|chip| edited.digits[chip]).collect();
                    if kept.is_empty() { edited.cell(cell)[..1].to_vec() } else { kept }
                }));
            }
            Edit::Clear(start, end) => edited.digits[start..end].fill(0),
            Edit::Copy => other = edited.clone(),
            Edit::SwapCells(first, second) => {
                let mut cells: Vec<&[u8]> = edited.cells().collect();
                cells.swap(first, second);
                edited = Table::of(cells);
            }
        }
        other = fitted(&other, &edited);
        let (start, target) = if of_target { (other, edited) } else { (edited, other) };
        Some(Self { size, start, target })
    }
}

/// The table changed as little as will give it the chips of `model`.
fn fitted(table: &Table, model: &Table) -> Table {
    let mut cells: Vec<Vec<u8>> = table.cells().map(<[u8]>::to_vec).collect();
    let mut longest_first: Vec<usize> = (0..cells.len()).collect();
    longest_first.sort_by_key(|&cell| Reverse(cells[cell].len()));
    let mut spare = table.chips().saturating_sub(model.chips());
    for &cell in &longest_first {
        let cut = spare.min(cells[cell].len() - 1);
        cells[cell].drain(..cut);
        spare -= cut;
    }
    cells[longest_first[0]].extend(std::iter::repeat_n(0, model.chips().saturating_sub(table.chips())));

    let mut table = Table::of(cells);
    let (ones, wanted) = (table.ones(), model.ones());
    let surplus_digit = u8::from(ones > wanted);
    let surplus = table.digits.iter_mut().rev().filter(|digit| **digit == surplus_digit);
    surplus.take(ones.abs_diff(wanted)).for_each(|digit| *digit ^= 1);
    table
}
