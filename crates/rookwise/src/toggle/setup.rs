//! What a board's cells do not say: the rule, the number of states, the goal, and how its text is read.

use super::circuit::wiring::Wiring;
use super::circuit::{Circuit, Marks, Mechanics, TwoWay};
use super::conditions::Conditions;
use super::goal::{check_state, states_in};
use super::layout::{Form, Layout};
use super::{Goal, Rule, Spelling, Toggle};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::error::{Error, Field, Result};
use crate::grid::{Cell, Size};
use crate::limits;
use crate::text::row::symbols_in;
use crate::words::{list, quoted};

/// How to read a board, or to build one. Whatever is not set has its default: two states, no wrap, and the goal of
/// state 0. The default setup has no rule, which suits a [`Family`](crate::spec::Family) that has its own.
///
/// ```
/// use rookwise::toggle::{Goal, Rule, Setup};
///
/// let alien_tiles = Setup::new(Rule::Rook).with_modulus(4).with_goal(Goal::Equal);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    pub(crate) rule: Option<Rule>,
    pub(super) modulus: Option<u8>,
    pub(super) wrap: bool,
    pub(super) two_way: bool,
    pub(super) conditions: Conditions,
    fit: bool,
    pub(super) hole: Option<String>,
    pub(super) goal: Option<Goal>,
    pub(crate) symbols: Option<String>,
    pub(crate) size_line: Option<bool>,
    pub(super) size: Option<Size>,
    pub(super) locked: Vec<Cell>,
}

pub fn check_modulus(modulus: u8) -> Result<Modulus> {
    Modulus::new(modulus).ok_or_else(|| Field::Modulus.error("the number of states is 2 to 255"))
}

impl Setup {
    /// The defaults, with a rule.
    pub fn new(rule: Rule) -> Self {
        Self::default().with_rule(rule)
    }

    /// Sets which lights a press turns.
    pub fn with_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Sets the number of states, from 2 to 255.
    pub fn with_modulus(self, modulus: impl Into<Option<u8>>) -> Self {
        Self { modulus: modulus.into(), ..self }
    }

    /// Sets whether the board is a torus.
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// Sets whether a press may also go backwards.
    pub fn with_two_way(self, two_way: bool) -> Self {
        Self { two_way, ..self }
    }

    /// Sets whether a cell can be pressed only if every place that its pattern turns has a light.
    pub fn with_fit(self, fit: bool) -> Self {
        Self { fit, ..self }
    }

    /// Sets the symbol of a hole in a text, besides `_`.
    pub fn with_hole<'a>(self, symbol: impl Into<Option<&'a str>>) -> Self {
        Self { hole: symbol.into().map(String::from), ..self }
    }

    /// Sets what the lights must end as.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Sets the goal as a user types it: a state, one of the symbols that are set so far, `on`, `off` or `equal`.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if the text is none of those.
    pub fn with_typed_goal(self, text: &str) -> Result<Self, Error> {
        let cause = || format!("{} is not a state, one of the symbols, or `equal`", quoted(text));
        let goal = self.checked()?.1.goal(text).ok_or_else(|| Field::Goal.error(cause()))?;
        Ok(self.with_goal(goal))
    }

    /// Sets a character for each state, state 0 first. Without symbols a board has digits, `+`/`-` or `on`/`off`.
    pub fn with_symbols<'a>(self, symbols: impl Into<Option<&'a str>>) -> Self {
        Self { symbols: symbols.into().map(String::from), ..self }
    }

    /// Sets whether a text starts with a line `ROWS COLUMNS`. Otherwise the shape of the board decides.
    pub fn with_size_line(self, size_line: impl Into<Option<bool>>) -> Self {
        Self { size_line: size_line.into(), ..self }
    }

    /// Sets the size that the cells of a text fill in reading order, whatever its line breaks.
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Sets the cells that are lights, but cannot be pressed.
    pub fn with_locked(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { locked: cells.into_iter().collect(), ..self }
    }

    /// The number of states. If it was not set, it is the number of symbols, or 2.
    pub fn modulus(&self) -> u8 {
        let of_symbols = |symbols| symbols_in(symbols).count().clamp(2, 255) as u8;
        self.modulus.or(self.symbols.as_deref().map(of_symbols)).unwrap_or(2)
    }

    /// The first field that was set, if any was.
    pub(crate) fn first_set_field(&self) -> Option<Field> {
        let Self {
            rule,
            modulus,
            wrap,
            two_way,
            conditions,
            fit,
            hole,
            goal,
            symbols,
            size_line,
            size,
            locked,
        } = self;
        let fields = [
            (Field::Rule, rule.is_some()),
            (Field::Modulus, modulus.is_some()),
            (Field::Wrap, *wrap),
            (Field::TwoWay, *two_way),
            (Field::Fit, *fit),
            (Field::Hole, hole.is_some()),
            (Field::Target, matches!(goal, Some(Goal::Target(_)))),
            (Field::Goal, goal.is_some()),
            (Field::Symbols, symbols.is_some()),
            (Field::SizeLine, size_line.is_some()),
            (Field::Size, size.is_some()),
            (Field::Locked, !locked.is_empty()),
        ];
        fields
            .into_iter()
            .find_map(|(field, is_set)| is_set.then_some(field))
            .or(conditions.first_set_field())
    }

    pub(crate) fn required_rule(&self) -> Result<&Rule> {
        self.rule.as_ref().ok_or_else(|| {
            let rules = list(Rule::NAMED.iter().map(Rule::name));
            Field::Rule.error(format!("a board needs a rule or a stencil; the rules are {rules}"))
        })
    }

    /// The modulus and the spelling, once they are known to agree with each other and with the goal.
    pub(crate) fn checked(&self) -> Result<(Modulus, Spelling)> {
        let modulus = check_modulus(self.modulus())?;
        if let Some(Goal::State(state)) = self.goal {
            check_state(state, modulus, Field::Goal)?;
        }
        if self.rule == Some(Rule::Lines) && !self.locked.is_empty() {
            return Err(Field::Locked.error("under the lines rule no cell is pressed, so none can be locked"));
        }
        if let Some(rule @ (Rule::Rook | Rule::RookBlocked | Rule::Lines)) =
            self.rule.as_ref().filter(|_| self.fit)
        {
            return Err(
                Field::Fit.error(format!("the {} rule has no pattern that could fail to fit", rule.name()))
            );
        }
        self.conditions.check(self, modulus)?;
        if let Some(size) = self.size {
            size.check_limits(limits::CELLS).map_err(|cause| Field::Size.error(cause))?;
        }
        let spelling = self.symbols.as_deref().map(|symbols| Spelling::of_cells(symbols, modulus));
        let spelling = spelling.transpose()?.unwrap_or(Spelling::Numbers);
        self.hole.iter().try_for_each(|hole| spelling.check_hole(hole, modulus))?;
        Ok((modulus, spelling))
    }

    pub(super) fn apply(&self, start: Matrix, holes: Marks, spelling: Spelling) -> Result<Toggle> {
        if holes.count() == start.digits.len() {
            return Err(Field::Start.error("the board has only holes"));
        }
        let rule = self.required_rule()?;
        let goal = self.goal.as_ref().unwrap_or(&Goal::State(0)).fitted(&start, &holes)?;
        if *rule == Rule::RookBlocked && !holes.is_empty() {
            start.size.check_limits(limits::WALLED_CELLS).map_err(Error::TooLarge)?;
        }
        let wiring = rule.wiring(self.wrap, start.size, &holes, start.modulus());
        let mut disabled = if *rule == Rule::Lines { Marks::default() } else { holes.clone() };
        for (place, &cell) in self.locked.iter().enumerate() {
            if !start.size.contains(cell) {
                return Err(Field::Locked
                    .error(format!("a {} board has no cell {cell}", start.size))
                    .at(&[place]));
            }
            disabled.insert(start.size.index(cell));
        }
        let mut layout = Layout::of_board(rule, self.wrap, start.size);
        if let (true, Wiring::Pattern(pattern)) = (self.fit, &wiring) {
            let is_unfit = |&cell: &usize| {
                !disabled.contains(cell) && !pattern.fits(start.size.cell(cell), start.size, &holes)
            };
            let unfit: Marks = (0..start.size.cells()).filter(is_unfit).collect();
            unfit.iter().for_each(|cell| disabled.insert(cell));
            layout.unfit = Some(unfit.into());
        }
        let two_way = if self.two_way { TwoWay::All } else { TwoWay::None };
        let mechanics =
            Mechanics { two_way, ..self.conditions.mechanics(rule, start.size, &holes, &disabled)? }.into();
        let circuit = Circuit { disabled, holes, goal, mechanics, ..Circuit::new(start, wiring) };
        Ok(Toggle::of(circuit, layout, spelling))
    }
}

impl Toggle {
    /// The same board under a changed setup, if it is a board and the change suits it.
    pub(super) fn with_setup(&self, change: impl FnOnce(Setup) -> Setup) -> Option<Self> {
        let (Form::Board { rule, wrap }, circuit) = (&self.layout.form, &self.circuit) else { return None };
        let setup = Setup::new(rule.clone())
            .with_modulus(self.modulus())
            .with_wrap(*wrap)
            .with_two_way(self.is_two_way(0))
            .with_fit(self.layout.unfit.is_some())
            .with_goal(circuit.goal.clone())
            .with_locked(self.locked());
        let setup = change(Setup { conditions: Conditions::of(&circuit.mechanics, self.size()), ..setup });
        setup
            .checked()
            .and_then(|_| setup.apply(circuit.start.clone(), circuit.holes.clone(), self.spelling.clone()))
            .ok()
    }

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
    /// [`Error::Value`] if the setup contradicts itself or the size, and [`Error::TooLarge`] past the limits.
    pub fn blank(size: Size, setup: &Setup) -> Result<Self, Error> {
        let (modulus, spelling) = setup.checked()?;
        size.check_limits(limits::CELLS).map_err(Error::TooLarge)?;
        let start = Matrix::new(size, Digits::zeros(modulus, size.cells()));
        setup.apply(start, Marks::default(), spelling)
    }
}
