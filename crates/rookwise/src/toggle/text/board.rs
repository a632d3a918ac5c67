//! Boards and targets, which are grids of states.

use std::io::Read;

use super::hexagons;
use super::states::States;
use crate::algebra::Matrix;
use crate::error::{Error, Field, Result};
use crate::grid::{Size, Slant};
use crate::text::cells::Alphabet;
use crate::text::sheet::{Block, Sheet, Wanted};
use crate::toggle::{Setup, Target, Toggle};

impl Toggle {
    /// Reads a board as people type or save one.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause. [`Error::Value`] is a setup that
    /// contradicts itself.
    pub fn read(input: impl Read, setup: &Setup) -> Result<Self, Error> {
        setup.read_next(&mut setup.sheet(input, Wanted::Puzzle)?).map(|mut boards| boards.swap_remove(0).0)
    }
}

impl Setup {
    /// The next boards of a sheet, each with the starts of the boards that follow it and differ in nothing else.
    pub(crate) fn read_next(&self, sheet: &mut Sheet<'_>) -> Result<Vec<(Toggle, Vec<u8>)>> {
        let (mut boards, fresh) = (Vec::new(), self.states()?);
        for (states, block) in sheet.blocks(|| fresh.clone())? {
            let cells = block.size.cells();
            if block.grids == 1 {
                boards.push((self.board(states, &block)?, block.followers));
            } else if states.holes.is_empty() {
                let others = states.digits.iter().skip(cells).collect();
                boards.push((self.board(states.part(0..cells), &block)?, others));
            } else {
                for first in (0..block.grids).map(|board| board * cells) {
                    boards.push((self.board(states.part(first..first + cells), &block)?, Vec::new()));
                }
            }
        }
        Ok(boards)
    }

    pub(crate) fn sheet<'a>(&self, input: impl Read + 'a, wanted: Wanted) -> Result<Sheet<'a>> {
        Ok(self.sheet_of(&self.states()?, input, wanted))
    }

    fn sheet_of<'a>(&self, states: &States, input: impl Read + 'a, wanted: Wanted) -> Sheet<'a> {
        let alphabet = Alphabet { has_hexagons: self.slant().is_some(), ..states.alphabet() };
        Sheet::new(input, alphabet, wanted).with_size_line(self.size_line).with_size(self.size)
    }

    fn states(&self) -> Result<States> {
        let (modulus, spelling) = self.checked()?;
        let mut states = States::new(modulus, spelling).with_given_modulus(self.modulus.is_some());
        states.hole.clone_from(&self.hole);
        Ok(states)
    }

    fn slant(&self) -> Option<Slant> {
        self.rule.as_ref()?.slant()
    }

    /// The cells as a full grid. Hexagons that were typed as drawn get holes around them.
    fn laid_out(&self, states: States, block: &Block) -> Result<(States, Size)> {
        match (self.slant(), hexagons::place(&block.drawn)?) {
            (Some(slant), Some(extents)) => hexagons::filled_in(&states, &extents, slant),
            (Some(slant), None) => {
                hexagons::check_slant(&states.holes, block.size, slant).map(|()| (states, block.size))
            }
            (None, _) => Ok((states, block.size)),
        }
        .map_err(|cause| block.start.error(cause))
    }

    fn board(&self, states: States, block: &Block) -> Result<Toggle> {
        let (states, size) = self.laid_out(states, block)?;
        let spelling = states.spelling();
        let board = self.apply(Matrix::new(size, states.digits), states.holes, spelling);
        // A bad start is the fault of the text, and any other bad value is the fault of its own setting. In a pack, the
        // place says which board a walk does not suit.
        board.map_err(|error| match error {
            Error::Value { field: Field::Start, .. } => block.start.blaming(error),
            Error::Value { field: Field::WalkFrom | Field::WalkTo, .. } if block.start.line > 1 => {
                block.start.blaming(error)
            }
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
    /// The errors of [`Toggle::read`].
    pub fn read(input: impl Read, setup: &Setup) -> Result<Self, Error> {
        let mut states = setup.states()?;
        states.any = Some(Default::default());
        let block = setup.sheet_of(&states, input, Wanted::Grid).grid(&mut states)?;
        let (states, size) = setup.laid_out(states, &block)?;
        Ok(Self {
            states: Matrix::new(size, states.digits),
            any: states.any.unwrap_or_default(),
            holes: states.holes,
        })
    }
}
