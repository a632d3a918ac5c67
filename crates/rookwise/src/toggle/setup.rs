//! What a board's cells do not say: the rule, the number of states and the goal.

use super::circuit::{Circuit, Marks};
use super::goal::{check_state, states_in};
use super::layout::Layout;
use super::{Goal, Rule, Spelling, Toggle};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::error::{Error, Field, Result};
use crate::grid::{Cell, Size};
use crate::limits;
use crate::text::row::symbols_in;

/// How to read a board, or to build one.
///
/// ```
/// use rookwise::toggle::{Goal, Rule, Setup};
///
/// let alien_tiles = Setup::new(Rule::Rook).with_modulus(4).with_goal(Goal::Equal);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Which lights a press turns.
    pub rule: Rule,
    /// The number of states, from 2 to 255.
    pub modulus: u8,
    /// Whether the board is a torus.
    pub wrap: bool,
    /// What the lights must end as.
    pub goal: Goal,
    /// A character for each state, state 0 first. Without it a board has digits, `+`/`-` or `on`/`off`.
    pub symbols: Option<String>,
    /// Whether a board starts with a line `ROWS COLUMNS`. Without it, the board's shape decides.
    pub size_line: Option<bool>,
    /// The size that a text's cells fill in reading order, whatever its line breaks.
    pub size: Option<Size>,
    /// Cells that are lights, but cannot be pressed.
    pub locked: Vec<Cell>,
}

pub fn check_modulus(modulus: u8) -> Result<Modulus> {
    Modulus::new(modulus).ok_or_else(|| Field::Modulus.error("the number of states is 2 to 255"))
}

impl Setup {
    /// Two states, no wrap, and the goal of state 0.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            modulus: 2,
            wrap: false,
            goal: Goal::State(0),
            symbols: None,
            size_line: None,
            size: None,
            locked: Vec::new(),
        }
    }

    /// The same with this many states.
    #[must_use]
    pub fn with_modulus(self, modulus: u8) -> Self {
        Self { modulus, ..self }
    }

    /// The same on a torus, or not.
    #[must_use]
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// The same with this goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The same with these symbols, and as many states.
    #[must_use]
    pub fn with_symbols(self, symbols: &str) -> Self {
        let modulus = symbols_in(symbols).count().clamp(2, 255) as u8;
        Self { symbols: Some(symbols.into()), modulus, ..self }
    }

    /// The same for a text that is known to start with a size line, or not to.
    #[must_use]
    pub fn with_size_line(self, size_line: bool) -> Self {
        Self { size_line: Some(size_line), ..self }
    }

    /// The same for a text whose cells fill this size.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The same with these cells locked.
    #[must_use]
    pub fn with_locked(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { locked: cells.into_iter().collect(), ..self }
    }

    /// The modulus and the spelling, once they are known to agree with each other and with the goal.
    pub(crate) fn checked(&self) -> Result<(Modulus, Spelling)> {
        let modulus = check_modulus(self.modulus)?;
        if let Goal::State(state) = self.goal {
            check_state(state, modulus, Field::Goal)?;
        }
        if self.rule == Rule::Lines && !self.locked.is_empty() {
            return Err(Field::Locked.error("under the lines rule no cell is pressed, so none can be locked"));
        }
        if let Some(size) = self.size {
            limits::check(size, limits::CELLS).map_err(|cause| Field::Size.error(cause))?;
        }
        let spelling = self.symbols.as_deref().map(|symbols| Spelling::of_cells(symbols, modulus));
        Ok((modulus, spelling.transpose()?.unwrap_or(Spelling::Numbers)))
    }

    pub(super) fn apply(&self, start: Matrix, holes: Marks, spelling: Spelling) -> Result<Toggle> {
        if holes.count() == start.digits.len() {
            return Err(Field::Start.error("the board has only holes"));
        }
        let goal = self.goal.fitted(&start, &holes)?;
        let wiring = self.rule.wiring(self.wrap, start.size, start.modulus());
        let mut disabled = if self.rule == Rule::Lines { Marks::default() } else { holes.clone() };
        for (place, &cell) in self.locked.iter().enumerate() {
            if !start.size.contains(cell) {
                return Err(Field::Locked
                    .error(format!("a {} board has no cell {cell}", start.size))
                    .at(&[place]));
            }
            disabled.insert(start.size.index(cell));
        }
        let layout = Layout::of_board(&self.rule, self.wrap, start.size);
        Ok(Toggle {
            circuit: Circuit { disabled, holes, goal, ..Circuit::new(start, wiring) },
            layout,
            spelling,
        })
    }
}

impl Toggle {
    /// A board from its rows of states, in which `None` is a hole.
    ///
    /// ```
    /// use rookwise::toggle::{Rule, Setup, Toggle};
    ///
    /// let board = Toggle::new([[Some(1), None], [Some(1), Some(0)]], &Setup::new(Rule::Plus))?;
    /// assert_eq!(board.to_string(), "1_\n10\n");
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Value`] names the field at fault.
    pub fn new(
        rows: impl IntoIterator<Item: IntoIterator<Item: Into<Option<u8>>>>,
        setup: &Setup,
    ) -> Result<Self, Error> {
        let (modulus, spelling) = setup.checked()?;
        let (start, holes) = states_in(rows, modulus, Field::Start)?;
        setup.apply(start, holes, spelling)
    }

    /// A board without holes whose lights are all in state 0.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] if the setup contradicts itself or the size, and [`Error::TooLarge`] past the limits.
    pub fn blank(size: Size, setup: &Setup) -> Result<Self, Error> {
        let (modulus, spelling) = setup.checked().map_err(Error::into_request)?;
        limits::check(size, limits::CELLS).map_err(Error::TooLarge)?;
        let start = Matrix::new(size, Digits::zeros(modulus, size.cells()));
        setup.apply(start, Marks::default(), spelling).map_err(Error::into_request)
    }
}
