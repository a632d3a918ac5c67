//! What the lights must end as.

use super::circuit::Marks;
use crate::algebra::{Digits, Matrix, Modulus};
use crate::error::{Error, Field, Remedy, Result};
use crate::grid::{Size, read_rows};
use crate::limits;

/// What the lights must end as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// All in this state.
    State(u8),
    /// All alike, in any state.
    Equal,
    /// A picture.
    Target(Target),
}

/// A state for each light, or `?` for any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub(super) states: Matrix,
    pub(super) any: Marks,
    pub(super) holes: Marks,
}

/// Refuses a state that a light with this modulus does not have.
pub fn check_state(state: u8, modulus: Modulus, field: Field) -> Result<u8> {
    if state < modulus.get() {
        return Ok(state);
    }
    let cause = format!("state {state} is outside 0 to {}", modulus.get() - 1);
    Err(field.error(cause).remedied_by(Remedy::GiveModulus))
}

/// A grid of states, and the cells that have none.
pub fn states_in(
    rows: impl IntoIterator<Item: IntoIterator<Item: Into<Option<u8>>>>,
    modulus: Modulus,
    field: Field,
) -> Result<(Matrix, Marks)> {
    let (mut states, mut missing) = (Digits::zeros(modulus, 0), Marks::default());
    let size = read_rows(rows, field, limits::CELLS, |cell| {
        let state = cell.into();
        if state.is_none() {
            missing.insert(states.len());
        }
        states.push(check_state(state.unwrap_or(0), modulus, field)?);
        Ok(())
    })?;
    Ok((Matrix::new(size, states), missing))
}

impl Goal {
    /// The goal for these lights, if it is one for them.
    pub(super) fn fitted(&self, start: &Matrix, holes: &Marks) -> Result<Self> {
        match self {
            Self::State(state) => check_state(*state, start.modulus(), Field::Goal).map(Self::State),
            Self::Equal => Ok(Self::Equal),
            Self::Target(target) => target.fitted(start, holes).map(Self::Target),
        }
    }
}

impl Target {
    /// A target from its rows, in which `None` is any state.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if the rows differ in length, are empty or are past the limits.
    pub fn new(rows: impl IntoIterator<Item: IntoIterator<Item: Into<Option<u8>>>>) -> Result<Self, Error> {
        let (states, any) = states_in(rows, Modulus::LARGEST, Field::Goal)?;
        Ok(Self { states, any, holes: Marks::default() })
    }

    /// The size of the target.
    pub fn size(&self) -> Size {
        self.states.size
    }

    /// The state of each light in reading order, and `None` where any will do.
    pub fn states(&self) -> impl Iterator<Item = Option<u8>> {
        let is_given = |cell: usize| !self.any.contains(cell) && !self.holes.contains(cell);
        self.states.digits.iter().enumerate().map(move |(cell, state)| is_given(cell).then_some(state))
    }

    /// The same target in the modulus of `start`, with any state wherever the board has a hole.
    fn fitted(&self, start: &Matrix, holes: &Marks) -> Result<Self> {
        let size = start.size;
        if self.size() != size {
            return Err(Field::Goal.error(format!("the target is {}, but the board is {size}", self.size())));
        } else if let Some(cell) = self.holes.iter().find(|&cell| !holes.contains(cell)) {
            return Err(Field::Goal.error(format!(
                "the target has a hole at {}, where the board has a light; write `?` for any state",
                size.cell(cell)
            )));
        }
        let states = if self.states.modulus() == start.modulus() {
            self.states.digits.clone()
        } else {
            let row = |row: usize| {
                (0..size.columns).map(move |column| self.states.digits.get(row * size.columns + column))
            };
            states_in((0..size.rows).map(row), start.modulus(), Field::Goal)?.0.digits
        };
        let any = self.any.iter().chain(holes.iter()).collect();
        Ok(Self { states: Matrix::new(size, states.cleared_at(holes.iter())), any, holes: Marks::default() })
    }
}
