//! Boards and targets, which are grids of states.

use std::io::Read;

use super::states::States;
use crate::algebra::Matrix;
use crate::error::{Doubt, Error, Field, Result};
use crate::text::sheet::{Block, Sheet};
use crate::toggle::{Setup, Target, Toggle};

impl Toggle {
    /// Reads a board as people type or save one.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause. [`Error::Value`] is a setup that
    /// contradicts itself.
    pub fn read(input: impl Read, setup: &Setup) -> Result<Self, Error> {
        setup.read(input).map(|(board, _)| board)
    }
}

impl Setup {
    pub(crate) fn read(&self, input: impl Read) -> Result<(Toggle, Option<Doubt>)> {
        let (modulus, spelling) = self.checked()?;
        let (mut sheet, mut states) =
            (self.sheet(Sheet::of_boards(input, false)), States::new(modulus, spelling));
        let block = sheet.grid(&mut states)?;
        Ok((self.board(states, &block)?, sheet.into_doubt()))
    }

    pub(crate) fn read_pack(&self, input: impl Read) -> Result<(Vec<Toggle>, Option<Doubt>)> {
        let (modulus, spelling) = self.checked()?;
        let (mut sheet, mut boards) = (self.sheet(Sheet::of_boards(input, true)), Vec::new());
        for (states, block) in sheet.blocks(|| States::new(modulus, spelling.clone()))? {
            let cells = block.size.cells();
            for first in (0..block.grids).map(|board| board * cells) {
                boards.push(self.board(states.part(first..first + cells), &block)?);
            }
        }
        Ok((boards, sheet.into_doubt()))
    }

    fn sheet<'a>(&self, sheet: Sheet<'a>) -> Sheet<'a> {
        sheet.with_size_line(self.size_line).with_size(self.size)
    }

    fn board(&self, states: States, block: &Block) -> Result<Toggle> {
        let spelling = states.spelling();
        let board = self.apply(Matrix::new(block.size, states.digits), states.holes, spelling);
        // A bad start is the fault of the text, and any other bad value is the fault of its own setting.
        board.map_err(|error| match error {
            Error::Value { field: Field::Start, .. } => block.start.blaming(error),
            Error::Value { field: Field::Goal, cause, .. } => Field::Target.error(cause),
            error => error,
        })
    }
}

impl Target {
    /// Reads a board in which `?` is any state, with the modulus and the symbols of `setup`.
    ///
    /// # Errors
    ///
    /// As for [`Toggle::read`].
    pub fn read(input: impl Read, setup: &Setup) -> Result<Self, Error> {
        let (modulus, spelling) = setup.checked()?;
        let mut states = States::new(modulus, spelling);
        states.any = Some(Default::default());
        let size = setup.sheet(Sheet::new(input)).grid(&mut states)?.size;
        Ok(Self {
            states: Matrix::new(size, states.digits),
            any: states.any.unwrap_or_default(),
            holes: states.holes,
        })
    }
}
