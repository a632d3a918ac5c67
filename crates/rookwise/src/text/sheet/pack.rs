//! Many boards in one text.

use super::sizes::{is_below_count, is_cells, lone_number, size_in};
use super::{Block, Sheet};
use crate::error::{Doubt, Remedy, Result};
use crate::grid::Size;
use crate::text::cells::Cells;
use crate::text::row::{Parting, Row};
use crate::text::{Position, empty_input};
use crate::words::{BOARD, ROW};

impl Sheet<'_> {
    /// Reads every block of a pack into cells of its own.
    pub(super) fn pack<C: Cells>(&mut self, fresh: impl Fn() -> C) -> Result<Vec<(C, Block)>> {
        let probe = fresh();
        let [first] = self.rows.peek(&probe)?;
        let number = first.and_then(|first| Some((lone_number(first)?, first.start())));
        let count = if number.is_some() && self.takes_count_line(&probe)? { number } else { None };
        let mut blocks = Vec::new();
        while blocks.is_empty() || !self.is_at_closing_zeros(&probe, &blocks)? {
            let mut cells = fresh();
            let Some(block) = self.block(&mut cells)? else { break };
            blocks.push((cells, block));
        }
        match (count, &blocks[..]) {
            (_, []) => return Err(empty_input()),
            (Some((1, _)), _) if self.is_numbered => {}
            (Some((count, start)), _) => apply_count(count, start, &mut blocks)?,
            // A count such as `10` is a row too, and has been read as a board if a blank line follows it.
            (None, [(_, first), (_, second), ..])
                if number.is_some_and(|(count, _)| count + 1 == blocks.len())
                    && first.size.rows == 1
                    && second.size.rows > 1 =>
            {
                blocks.remove(0);
            }
            (None, [(_, only)]) if !only.is_measured => {
                let cause = format!("the pack was read as one {} grid", only.size);
                self.doubt = Some(Doubt { cause, remedy: C::TAKES_SIZE.then_some(Remedy::GiveSize) });
            }
            (None, _) => {}
        }
        Ok(blocks)
    }

    /// Takes a lone number in the first line, unless it is a row of the first board.
    fn takes_count_line(&mut self, cells: &impl Cells) -> Result<bool> {
        let [Some(first), Some(second)] = self.rows.peek(cells)? else { return Ok(false) };
        let is_other_kind = |second: &Row| match self.size {
            Some(size) => [size.columns, size.cells()].contains(&cells.width(second)),
            None => second.parting < Parting::BlankLine,
        };
        let is_count = !is_cells(cells, first)
            || second.parting == Parting::Title
            || cells.width(first) != cells.width(second) && is_other_kind(second)
            || is_below_count(cells, first, second);
        let is_own_size =
            self.size_line == Some(true) && size_in(second).is_none_or(|_| second.word_count() == 1);
        if is_count && !is_own_size {
            self.rows.pop();
        }
        Ok(is_count && !is_own_size)
    }

    /// Judges end a list of boards that have size lines with a size of 0.
    fn is_at_closing_zeros<C: Cells>(&mut self, cells: &C, blocks: &[(C, Block)]) -> Result<bool> {
        let [Some(row)] = self.rows.peek(cells)? else { return Ok(false) };
        let is_zero = size_in(row) == Some(Size::new(0, 0))
            && (row.parting == Parting::Line || !is_cells(cells, row))
            && blocks.iter().all(|(_, block)| block.is_measured);
        Ok(is_zero && self.rows.peek::<2>(cells)?[1].is_none())
    }
}

/// Holds the blocks to the number in the first line, which is their count or the side of the first.
fn apply_count<C>(count: usize, start: Position, blocks: &mut [(C, Block)]) -> Result<()> {
    let found: usize = blocks.iter().map(|(_, block)| block.grids).sum();
    let cause = match blocks {
        [(_, first), ..] if found == count || first.size == Size::new(count, count) => return Ok(()),
        [(_, only)]
            if !only.is_measured && only.extents.is_none() && only.size.rows.is_multiple_of(count) =>
        {
            only.size.rows /= count;
            only.grids = count;
            return Ok(());
        }
        [(_, only)] if !only.is_measured => {
            format!("{} cannot be shared among them", ROW.counted(only.size.rows))
        }
        _ => format!("the pack has {found}"),
    };
    Err(start.error(format!("this line announces {}, but {cause}", BOARD.counted(count))))
}
