//! Many boards in one text.

use crate::error::{Doubt, Error, Remedy, Result};
use crate::grid::Size;
use crate::text::cells::Cells;
use crate::text::row::Parting;
use crate::text::sheet::{Block, Progress, Sheet};
use crate::text::{Position, empty_input};
use crate::words::{BOARD, ROW};

impl Sheet<'_> {
    /// Reads as many blocks as it takes to know what a number in the first line means.
    pub fn first_blocks<C: Cells>(&mut self, fresh: impl Fn() -> C) -> Result<Vec<(C, Block)>> {
        let number = self.rows.peek(0)?.and_then(|first| Some((first.lone_number()?, first.start())));
        let count = if number.is_some() && self.takes_count_line()? { number } else { None };
        // A count such as `10` is a row too, and is read as a board if a blank line follows it.
        let may_start_with_count = |blocks: &[(C, Block)]| {
            let is_lone_row = matches!(blocks, [(_, first), (_, second), ..] if first.size.rows == 1 && second.size.rows > 1);
            is_lone_row && count.is_none() && number.is_some()
        };
        let mut blocks = Vec::new();
        while blocks.len() < 2 || may_start_with_count(&blocks) {
            let Some(block) = self.next_block(&fresh)? else { break };
            blocks.push(block);
        }
        if may_start_with_count(&blocks) && number.is_some_and(|(count, _)| count == self.progress.blocks - 1)
        {
            blocks.remove(0);
        }
        let (_, first) = blocks.first().ok_or_else(empty_input)?;
        // The number may also be the side of the first board.
        self.progress.announced = count.filter(|&(count, _)| first.size != Size::new(count, count));
        if let [(_, only)] = &mut blocks[..]
            && !only.is_measured
        {
            if let Some((count, start)) = self.progress.announced.take() {
                share_rows(only, count, start)?;
            } else if count.is_none() && number.is_none_or(|_| self.progress.blocks == 1) {
                let cause = format!("the pack was read as one {} grid", only.size);
                let remedy = self.rows.alphabet().takes_size.then_some(Remedy::GiveSize);
                self.progress.doubt = Some(Doubt { cause, remedy });
            }
        }
        Ok(blocks)
    }

    /// Reads one more block. After the last, it holds the pack to the count in its first line.
    pub fn later_block<C: Cells>(&mut self, fresh: impl Fn() -> C) -> Result<Vec<(C, Block)>> {
        match (self.next_block(fresh)?, &self.progress) {
            (None, &Progress { announced: Some((count, start)), grids, .. })
                if grids != count && !(count == 1 && self.progress.is_numbered) =>
            {
                Err(wrong_count(count, start, &format!("the pack has {grids}")))
            }
            (None, _) => self.refuse_empty_field().map(|()| Vec::new()),
            (block, _) => Ok(block.into_iter().collect()),
        }
    }

    fn next_block<C: Cells>(&mut self, fresh: impl Fn() -> C) -> Result<Option<(C, Block)>> {
        let mut cells = fresh();
        if self.progress.blocks > 0 && self.is_at_closing_zeros()? {
            return Ok(None);
        }
        let Some(block) = self.block(&mut cells)? else { return Ok(None) };
        self.progress.grids += block.grids + block.followers.len() / block.size.cells();
        self.progress.has_unmeasured |= !block.is_measured;
        Ok(Some((cells, block)))
    }

    /// Takes a lone number in the first line, unless it is a row of the first board.
    fn takes_count_line(&mut self) -> Result<bool> {
        let (Some(first), Some(second)) = (self.rows.peek(0)?, self.rows.peek(1)?) else { return Ok(false) };
        let is_above_grid = match self.size {
            Some(size) => [size.columns, size.cells()].contains(&second.form.width),
            None => second.parting < Parting::BlankLine,
        };
        let is_own_size = self.size_line == Some(true) && second.two_sides().is_none();
        let is_count = !is_own_size
            && (!first.form.may_start_grid
                || second.parting == Parting::Title
                || first.form.width != second.form.width && is_above_grid
                || first.is_count_above(&second));
        if is_count {
            self.rows.pop();
        }
        Ok(is_count)
    }

    /// Judges end a list of boards that have size lines with a size of 0.
    fn is_at_closing_zeros(&mut self) -> Result<bool> {
        let is_zero = self.rows.peek(0)?.is_some_and(|row| {
            row.form.size == Some(Size::new(0, 0))
                && (row.parting == Parting::Line || !row.form.may_start_grid)
        });
        Ok(is_zero && !self.progress.has_unmeasured && self.rows.peek(1)?.is_none())
    }
}

/// Cuts the only block of a pack into as many grids as the first line announces.
fn share_rows(block: &mut Block, count: usize, start: Position) -> Result<()> {
    if count != 1 && (!block.drawn.is_empty() || !block.size.rows.is_multiple_of(count)) {
        let cause = format!("{} cannot be shared among them", ROW.counted(block.size.rows));
        return Err(wrong_count(count, start, &cause));
    }
    (block.size.rows, block.grids) = (block.size.rows / count, count);
    Ok(())
}

fn wrong_count(count: usize, start: Position, cause: &str) -> Error {
    start.error(format!("this line announces {}, but {cause}", BOARD.counted(count)))
}
