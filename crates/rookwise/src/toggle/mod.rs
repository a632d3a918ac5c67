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
mod contest;
mod draw;
mod levels;
mod rules;
mod setup;
mod solve;
mod text;

use self::circuit::marks::Marks;
use self::circuit::wiring::Wiring;
pub use self::levels::Level;
pub use self::setup::{Goal, Rule, Setup, Stencil, Target};
pub use self::solve::analysis::Analysis;
use crate::algebra::{Digits, Matrix, Modulus};
use crate::grid::Size;
use crate::puzzle::Puzzle;
use crate::words::Noun;

const LIGHT: Noun = Noun("light", "lights");

/// Lights, the buttons that turn them, and a goal.
///
/// On a board each cell is both a light and a button, numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toggle {
    /// The states of the lights, and 0 for a hole. A wired puzzle has them in one row.
    start: Matrix,
    holes: Marks,
    goal: Goal,
    wiring: Wiring,
    spelling: Spelling,
}

/// One button, pressed one or more times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Press {
    /// The cell's index in reading order, or the button's place in a wired puzzle's list.
    pub button: usize,
    /// How many times it is pressed.
    pub times: u32,
}

/// A weight for each light. No press changes the weighted sum of the states, modulo their number, yet
/// the start and the goal differ in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Digits);

impl Weights {
    /// The weights, in the order of the lights.
    pub fn iter(&self) -> impl Iterator<Item = u8> {
        self.0.iter()
    }
}

/// How a board's states are written.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Spelling {
    Numbers,
    Symbols(Vec<char>),
}

impl Spelling {
    fn signs() -> Self {
        Self::Symbols(vec!['-', '+'])
    }

    fn of(&self, state: u8) -> String {
        match self {
            Self::Numbers => state.to_string(),
            Self::Symbols(symbols) => symbols[usize::from(state)].to_string(),
        }
    }
}

impl Toggle {
    /// The size of the board. A wired puzzle has its lights in one row.
    pub fn size(&self) -> Size {
        self.start.size
    }

    /// The state of each light at the start, and `None` for a hole.
    pub fn states(&self) -> impl Iterator<Item = Option<u8>> {
        self.start
            .digits
            .iter()
            .enumerate()
            .map(|(cell, state)| (!self.holes.contains(cell)).then_some(state))
    }

    /// The name of a button of a wired puzzle.
    pub fn button_name(&self, button: usize) -> Option<&str> {
        self.wiring.names()?.list.get(button).map(String::as_str)
    }

    fn modulus(&self) -> Modulus {
        self.start.modulus()
    }

    /// The lights and holes together.
    fn cells(&self) -> usize {
        self.start.digits.len()
    }

    /// The buttons, holes included.
    fn buttons(&self) -> usize {
        self.wiring.names().map_or(self.cells(), |names| names.list.len())
    }

    /// Whether the goal says nothing of a cell.
    fn is_free(&self, cell: usize) -> bool {
        self.holes.contains(cell) || matches!(&self.goal, Goal::Target(target) if target.any.contains(cell))
    }

    fn free_cells(&self) -> impl Iterator<Item = usize> {
        let any = if let Goal::Target(target) = &self.goal { Some(target.any.iter()) } else { None };
        self.holes.iter().chain(any.into_iter().flatten())
    }

    /// How many turns each light needs. Where the goal is all alike, that state is `common`.
    fn needs(&self, common: u8) -> Matrix {
        let modulus = self.modulus();
        let mut needs = self.start.digits.scaled(modulus.negate(1));
        match &self.goal {
            Goal::State(state) => needs.add_constant(*state),
            Goal::Equal => needs.add_constant(common),
            Goal::Target(target) => needs.add(&target.states.digits),
        }
        Matrix::new(self.size(), needs.cleared_at(self.free_cells()))
    }

    /// The values of `common` that make a difference.
    fn final_states(&self) -> std::ops::Range<u8> {
        0..if self.goal == Goal::Equal { self.modulus().get() } else { 1 }
    }

    /// The same board with rows and columns exchanged.
    fn transposed(&self) -> Self {
        let goal = match &self.goal {
            Goal::Target(target) => Goal::Target(target.transposed()),
            goal => goal.clone(),
        };
        let (start, holes) = (self.start.transposed(), self.holes.transposed(self.size()));
        Self { start, holes, goal, wiring: self.wiring.transposed(), spelling: self.spelling.clone() }
    }
}

impl Puzzle for Toggle {
    fn describe(&self) -> String {
        let mut parts = match &self.wiring {
            Wiring::Listed(_) if self.wiring.names().is_some() => {
                vec![LIGHT.counted(self.cells()), Noun("button", "buttons").counted(self.buttons())]
            }
            Wiring::Listed(_) => vec![format!("{} Flip board", self.size())],
            Wiring::Rook => vec![format!("{} board", self.size()), "rook rule".into()],
            Wiring::Near(near) => {
                let surface = if near.wrap { "torus" } else { "board" };
                vec![format!("{} {surface}", self.size()), format!("{} rule", near.name)]
            }
        };
        if !self.holes.is_empty() {
            parts.push(Noun("hole", "holes").counted(self.holes.count()));
        }
        parts.push(format!("{} states", self.modulus().get()));
        parts.push(match &self.goal {
            Goal::State(state) => format!("goal all {}", self.spelling.of(*state)),
            Goal::Equal => "goal all alike".into(),
            Goal::Target(_) => "goal a target".into(),
        });
        parts.join(", ")
    }
}
