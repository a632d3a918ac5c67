//! Switch puzzles: the fridge, Lights Out, Alien Tiles, Flip and any wiring of buttons to lights.
//!
//! A press adds 1, modulo the number of states, to every light that it reaches.
//!
//! ```
//! use rookwise::toggle::{Rule, Setup, Toggle};
//! use rookwise::{Budget, Method};
//!
//! let board = Toggle::read("010\n111\n010".as_bytes(), &Setup::new(Rule::Plus))?;
//! let outcome = rookwise::solve(&board, Method::Best, &Budget::default())?;
//! let presses: Vec<_> = outcome.solution().unwrap().moves().collect();
//! assert_eq!((presses.len(), presses[0].button), (1, 4));
//! # Ok::<(), rookwise::Error>(())
//! ```

mod circuit;
mod conditions;
mod contest;
mod description;
mod diagnosis;
mod draw;
mod goal;
mod inference;
mod layout;
mod lesson;
mod levels;
mod many;
mod plan;
mod proof;
mod pulls;
mod rule;
mod rules;
mod setup;
mod solve;
mod spelling;
mod symmetry;
mod text;
mod walks;
mod wired;

use self::circuit::Circuit;
pub use self::diagnosis::{Change, Suspects};
pub use self::goal::{Goal, Target};
pub use self::inference::{Inference, Observation};
use self::layout::{Arrangement, Buttons, Form, Layout};
pub use self::many::Answers;
pub use self::proof::{Proof, Weights};
pub use self::pulls::{InferredWiring, Pull};
pub use self::rule::{Rule, Stencil};
pub use self::setup::Setup;
pub use self::solve::analysis::{Analysis, Factored};
pub use self::solve::closest::Closest;
pub use self::solve::listing::{Total, Which};
use self::solve::prepared::Preparation;
pub(crate) use self::solve::prepared::RecentWirings;
use self::spelling::Spelling;
pub use self::wired::Wired;
use crate::algebra::Digits;
use crate::error::{Error, Result};
use crate::grid::{Cell, Size};
use crate::story::Game;
use crate::words::Noun;

const LIGHT: Noun = Noun("light", "lights");
const BUTTON: Noun = Noun("button", "buttons");

/// Lights, the buttons that turn them, and a goal.
///
/// On a board each cell is both a light and a button, numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toggle {
    circuit: Circuit,
    layout: Layout,
    spelling: Spelling,
    preparation: Preparation,
}

/// One button, pressed one or more times.
///
/// It serializes as `{"button": 5, "times": 1}`, with the button counted from 1, and with `"back": true` if it
/// goes backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Press {
    /// The cell's index in reading order, or the button's place in a wired puzzle's list.
    pub button: usize,
    /// How many times it is pressed.
    pub times: u32,
    /// Whether it is pressed backwards, which only a two-way button can be.
    pub is_back: bool,
}

impl Press {
    /// One press of a button. [`Toggle::press_at`] and [`Toggle::press_named`] find the button too.
    pub fn new(button: usize) -> Self {
        Self { button, times: 1, is_back: false }
    }

    /// The same button, pressed so many times.
    #[must_use]
    pub fn repeated(self, times: u32) -> Self {
        Self { times, ..self }
    }

    /// The same presses in the other direction.
    #[must_use]
    pub fn backwards(self) -> Self {
        Self { is_back: !self.is_back, ..self }
    }

    /// The number of presses, negative if they go backwards.
    fn net(self) -> i64 {
        if self.is_back { -i64::from(self.times) } else { self.times.into() }
    }
}

impl Toggle {
    /// The size of the board. A wired puzzle has its lights in one row, unless it was given a grid.
    pub fn size(&self) -> Size {
        self.circuit.size()
    }

    /// The state of each light at the start, and `None` for a hole.
    pub fn states(&self) -> impl Iterator<Item = Option<u8>> {
        let Circuit { start, holes, .. } = &self.circuit;
        start.digits.iter().enumerate().map(|(cell, state)| (!holes.contains(cell)).then_some(state))
    }

    /// The state of the light on a cell at the start, if there is one.
    pub fn state(&self, cell: Cell) -> Option<u8> {
        self.light_on(cell).map(|light| self.circuit.start.digits.get(light))
    }

    /// The number of states. Where lights differ in it, this is the least common multiple, or 255 if that is less.
    pub fn modulus(&self) -> u8 {
        self.circuit.modulus().get()
    }

    /// The number of states of each light.
    pub fn moduli(&self) -> impl Iterator<Item = u8> {
        (0..self.circuit.cells()).map(|light| self.circuit.modulus_of(light))
    }

    /// A state as the puzzle's text writes it.
    pub fn state_name(&self, state: u8) -> String {
        self.spelling.of(state).to_string()
    }

    /// What the lights must end as.
    pub fn goal(&self) -> &Goal {
        &self.circuit.goal
    }

    /// The rule of a board.
    pub fn rule(&self) -> Option<&Rule> {
        if let Form::Board { rule, .. } = &self.layout.form { Some(rule) } else { None }
    }

    /// The cells that are lights, but cannot be pressed.
    pub fn locked(&self) -> impl Iterator<Item = Cell> {
        let locked = self.circuit.disabled.iter().filter(|&cell| self.is_locked(cell));
        locked.map(|cell| self.size().cell(cell))
    }

    /// Whether the states are written `-` and `+`, as the handles of the fridge are.
    pub(crate) fn has_signs(&self) -> bool {
        self.spelling == Spelling::signs()
    }

    fn is_locked(&self, cell: usize) -> bool {
        self.circuit.disabled.contains(cell) && !self.circuit.holes.contains(cell) && !self.is_unfit(cell)
    }

    fn is_unfit(&self, cell: usize) -> bool {
        self.layout.unfit.as_ref().is_some_and(|unfit| unfit.contains(cell))
    }

    /// The buttons that can be pressed.
    pub fn buttons(&self) -> impl Iterator<Item = usize> {
        self.circuit.enabled()
    }

    /// The number of buttons, with those on holes and locked cells.
    pub fn button_count(&self) -> usize {
        self.circuit.buttons()
    }

    /// Whether the lights lie in rows, and are not just a list.
    #[doc(hidden)]
    pub fn has_grid(&self) -> bool {
        self.layout.lights != Arrangement::List
    }

    /// Whether the puzzle's data gives each state by a symbol, and not by its number from 0.
    #[doc(hidden)]
    pub fn has_named_states(&self) -> bool {
        self.layout.form == Form::Wired && self.spelling.symbols().is_some()
    }

    /// Whether each button lies on the light with its number.
    #[doc(hidden)]
    pub fn has_buttons_on_cells(&self) -> bool {
        self.layout.buttons == Buttons::OnCells
    }

    /// A row for each of [`Self::button_count`] buttons, with the amount by which a press turns each cell. An amount is
    /// negative only for a light with end stops. A hole or a locked cell has a row of zeros.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past 2^24 amounts.
    pub fn matrix(&self) -> Result<Vec<Vec<i64>>, Error> {
        let (circuit, most) = (&self.circuit, crate::limits::MATRIX_ENTRIES);
        if circuit.buttons().saturating_mul(circuit.cells()) > most {
            return Err(Error::TooLarge(format!("the matrix would be past the limit of {most} amounts")));
        }
        Ok((0..circuit.buttons()).map(|button| self.matrix_row(button)).collect())
    }

    fn matrix_row(&self, button: usize) -> Vec<i64> {
        let mut row: Vec<i64> = self.circuit.effect(button).iter().map(i64::from).collect();
        for &(light, amount) in self.circuit.slides(button) {
            row[light] = amount;
        }
        row
    }

    /// The lights that one press of a button turns, in reading order, and by how much.
    pub fn turns(&self, button: usize) -> impl Iterator<Item = (usize, u8)> {
        let effect = (button < self.circuit.buttons()).then(|| self.circuit.effect(button));
        effect.map_or_else(Vec::new, |effect| effect.nonzero().collect()).into_iter()
    }

    /// Whether a button can also be pressed backwards.
    pub fn is_two_way(&self, button: usize) -> bool {
        self.circuit.is_two_way(button)
    }

    /// The most presses of a button, both ways together.
    pub fn limit(&self, button: usize) -> Option<u32> {
        self.circuit.limit_of(button)
    }

    /// The lights that do not wrap round. If there are any, the order of the presses matters.
    pub fn stops(&self) -> impl Iterator<Item = usize> {
        self.circuit.mechanics.stops.iter()
    }

    /// Whether the order of the presses matters, as it does with end stops, lit-only presses and walks.
    pub fn is_ordered(&self) -> bool {
        self.circuit.is_ordered()
    }

    /// An amount as a person would count it: on a light that wraps, one short of a full round is one backwards.
    fn signed(&self, light: usize, amount: i64) -> i64 {
        let is_one_back = amount > 1 && amount + 1 == i64::from(self.circuit.modulus_of(light));
        if is_one_back && !self.circuit.has_stops(light) { -1 } else { amount }
    }

    fn light_on(&self, cell: Cell) -> Option<usize> {
        let light = self.size().contains(cell).then(|| self.size().index(cell))?;
        (!self.circuit.holes.contains(light)).then_some(light)
    }

    /// The puzzle with another start.
    fn starting_at(&self, states: Digits) -> Self {
        Self { preparation: self.preparation.clone(), ..self.with_circuit(self.circuit.starting_at(states)) }
    }

    fn with_circuit(&self, circuit: Circuit) -> Self {
        Self::of(circuit, self.layout.clone(), self.spelling.clone())
    }

    fn of(circuit: Circuit, layout: Layout, spelling: Spelling) -> Self {
        Self { circuit, layout, spelling, preparation: Preparation::default() }
    }
}

impl Game<'_, Toggle> {
    /// The cell where the player stands now, on a floor that is walked.
    pub fn walker(&self) -> Option<Cell> {
        self.state().walker.map(|cell| self.puzzle().size().cell(cell))
    }

    /// The state that the light on a cell has now, if there is one.
    pub fn light(&self, cell: Cell) -> Option<u8> {
        let puzzle = self.puzzle();
        puzzle.light_on(cell).map(|light| puzzle.circuit.state_of(self.state(), light))
    }
}
