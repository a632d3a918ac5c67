//! The settings of a board that allow a press only at some moments: while the cell is in one state, or as a step of a walk.

use super::circuit::{Marks, Mechanics, Walk};
use super::goal::check_state;
use super::{Goal, Rule, Setup};
use crate::algebra::Modulus;
use crate::error::{Error, Field, Result};
use crate::grid::{Cell, Size};
use crate::limits::ORDERED_SIDE;
use crate::words::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    press_only: Option<u8>,
    walk_from: Option<Cell>,
    walk_to: Option<Cell>,
}

impl Setup {
    /// Sets the state that a cell must be in to be pressed.
    pub fn with_press_only(mut self, state: impl Into<Option<u8>>) -> Self {
        self.conditions.press_only = state.into();
        self
    }

    /// Sets that state as a user types it: a number, one of the symbols that are set so far, `on` or `off`.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if the text is none of those.
    pub fn with_typed_press_only(self, text: &str) -> Result<Self, Error> {
        match self.checked()?.1.goal(text) {
            Some(Goal::State(state)) => Ok(self.with_press_only(state)),
            _ => {
                Err(Field::PressOnly.error(format!("{} is not a state or one of the symbols", quoted(text))))
            }
        }
    }

    /// Makes the board a floor, and sets the cell where the player stands. Each move then steps to a neighbouring cell and
    /// presses it.
    ///
    /// ```
    /// use rookwise::toggle::{Rule, Setup, Stencil, Toggle};
    /// use rookwise::{Budget, Cell, Method};
    ///
    /// let plates = Setup::new(Rule::Stencil(Stencil::new([[1]])?));
    /// let floor = Toggle::new([[0, 0, 1]], &plates.with_walk_from(Cell::new(0, 0)).with_walk_to(Cell::new(0, 1)))?;
    /// let outcome = rookwise::solve(&floor, Method::Best, &Budget::default())?;
    /// assert_eq!(outcome.summary(&floor), "3 presses, the fewest possible");
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    pub fn with_walk_from(mut self, cell: impl Into<Option<Cell>>) -> Self {
        self.conditions.walk_from = cell.into();
        self
    }

    /// Sets the cell where the walk must end.
    pub fn with_walk_to(mut self, cell: impl Into<Option<Cell>>) -> Self {
        self.conditions.walk_to = cell.into();
        self
    }
}

impl Conditions {
    pub fn of(mechanics: &Mechanics, size: Size) -> Self {
        let Mechanics { press_only, walk, .. } = *mechanics;
        Self {
            press_only,
            walk_from: walk.map(|walk| size.cell(walk.from)),
            walk_to: walk.and_then(|walk| Some(size.cell(walk.to?))),
        }
    }

    pub fn first_set_field(self) -> Option<Field> {
        let fields = [
            self.walk_from.and(Some(Field::WalkFrom)),
            self.walk_to.and(Some(Field::WalkTo)),
            self.press_only.and(Some(Field::PressOnly)),
        ];
        fields.into_iter().flatten().next()
    }

    /// Refuses the combinations with other settings that are not built.
    pub fn check(self, setup: &Setup, modulus: Modulus) -> Result<()> {
        let Some(field) = self.first_set_field() else { return Ok(()) };
        self.press_only.map(|state| check_state(state, modulus, Field::PressOnly)).transpose()?;
        let other = match field {
            Field::WalkTo => return Err(field.error("a walk needs the cell where it starts too")),
            _ if setup.rule == Some(Rule::Lines) => "the lines rule, which presses no cell",
            _ if setup.two_way => "two-way presses",
            Field::WalkFrom if setup.wrap => "wrap",
            _ => return Ok(()),
        };
        Err(field.error(format!("this cannot be combined with {other}")))
    }

    /// The mechanics on a board. A walk may start on a locked cell, but no step leads to one.
    pub fn mechanics(self, rule: &Rule, size: Size, holes: &Marks, disabled: &Marks) -> Result<Mechanics> {
        if let Some(field) = self.first_set_field().filter(|_| size.rows.max(size.columns) > ORDERED_SIDE) {
            return Err(field.error(format!(
                "{size} is past the limit of {ORDERED_SIDE} a side where the order matters"
            )));
        }
        let index =
            |field: Field, cell: Cell, barred: &Marks| match size.contains(cell).then(|| size.index(cell)) {
                None => Err(field.error(format!("a {size} board has no cell {cell}"))),
                Some(index) if barred.contains(index) => {
                    let cause = if holes.contains(index) {
                        "is a hole"
                    } else {
                        "cannot be pressed, so no step leads to it"
                    };
                    Err(field.error(format!("cell {cell} {cause}")))
                }
                Some(index) => Ok(index),
            };
        let from = self.walk_from.map(|cell| index(Field::WalkFrom, cell, holes)).transpose()?;
        let to = self.walk_to.map(|cell| index(Field::WalkTo, cell, disabled)).transpose()?;
        let walk = from.map(|from| Walk { from, to, slant: rule.slant() });
        Ok(Mechanics { press_only: self.press_only, walk, ..Mechanics::default() })
    }
}
