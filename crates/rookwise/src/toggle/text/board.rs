//! Boards and targets, which are grids of states.

use std::io::Read;

use super::states::States;
use crate::algebra::Matrix;
use crate::error::{Error, Result};
use crate::text::empty_input;
use crate::text::sheet::Sheet;
use crate::toggle::{Setup, Target, Toggle};

impl Toggle {
    /// Reads a board as people type or save one.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause. [`Error::Request`] is a setup that
    /// contradicts itself.
    pub fn read(input: impl Read, setup: &Setup) -> Result<Self, Error> {
        next_board(&mut Sheet::new(input).with_size_line(setup.size_line), setup)?.ok_or_else(empty_input)
    }

    /// Reads boards that are parted by blank lines.
    ///
    /// # Errors
    ///
    /// As for [`Toggle::read`].
    pub fn read_pack(input: impl Read, setup: &Setup) -> Result<Vec<Self>, Error> {
        let mut sheet = Sheet::new(input).with_size_line(setup.size_line).parted_by_blank_lines();
        let boards: Vec<Self> =
            std::iter::from_fn(|| next_board(&mut sheet, setup).transpose()).collect::<Result<_>>()?;
        if boards.is_empty() { Err(empty_input()) } else { Ok(boards) }
    }
}

fn next_board(sheet: &mut Sheet<'_>, setup: &Setup) -> Result<Option<Toggle>> {
    let (modulus, spelling) = setup.checked().map_err(Error::into_request)?;
    let mut states = States::new(modulus, spelling);
    let Some(size) = sheet.next_grid(&mut states)? else { return Ok(None) };
    let spelling = states.spelling();
    setup
        .apply(Matrix::new(size, states.digits), states.holes, spelling)
        .map(Some)
        .map_err(|error| sheet.start().blaming(error))
}

impl Target {
    /// Reads a board in which `?` is any state, with the modulus and the symbols of `setup`.
    ///
    /// # Errors
    ///
    /// As for [`Toggle::read`].
    pub fn read(input: impl Read, setup: &Setup) -> Result<Self, Error> {
        let (modulus, spelling) = setup.checked().map_err(Error::into_request)?;
        let mut states = States::new(modulus, spelling);
        states.any = Some(Default::default());
        let size = Sheet::new(input).with_size_line(setup.size_line).grid(&mut states)?;
        Ok(Self {
            states: Matrix::new(size, states.digits),
            any: states.any.unwrap_or_default(),
            holes: states.holes,
        })
    }
}
