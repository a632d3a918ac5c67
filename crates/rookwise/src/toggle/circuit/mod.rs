//! Lights, buttons and a goal: all that a solver sees of a puzzle.
//!
//! A circuit has no names, text format or drawing. The lights are numbered along the rows of a grid only because
//! rules are defined on grids; a plain list of lights is a grid of one row.

mod marks;
mod mechanics;
mod moduli;
mod play;
mod walk;
pub mod walls;
pub mod wiring;

use std::ops::Range;
use std::sync::Arc;

pub use self::marks::Marks;
pub use self::mechanics::{Mechanics, TwoWay};
pub use self::play::{Lights, Obstacle};
pub use self::walk::Walk;
use self::wiring::Wiring;
use super::Goal;
use crate::algebra::{Digits, Matrix, Modulus};
use crate::grid::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    /// The states of the lights, and 0 for a hole.
    pub start: Matrix,
    /// The cells that have no light.
    pub holes: Marks,
    pub goal: Goal,
    pub wiring: Wiring,
    /// The buttons of the wiring that cannot be pressed.
    pub disabled: Marks,
    /// The number of states of each light, if they differ. The wiring is then a list, and the goal is not `Equal`.
    pub moduli: Option<Arc<[u8]>>,
    pub mechanics: Arc<Mechanics>,
}

impl Circuit {
    /// A circuit with every light and every button, and the goal of state 0.
    pub fn new(start: Matrix, wiring: Wiring) -> Self {
        Self {
            start,
            holes: Marks::default(),
            goal: Goal::State(0),
            wiring,
            disabled: Marks::default(),
            moduli: None,
            mechanics: Arc::default(),
        }
    }

    pub fn size(&self) -> Size {
        self.start.size
    }

    pub fn modulus(&self) -> Modulus {
        self.start.modulus()
    }

    /// The number of cells, counting both lights and holes.
    pub fn cells(&self) -> usize {
        self.start.digits.len()
    }

    /// The buttons that can be pressed.
    pub fn enabled(&self) -> impl Iterator<Item = usize> {
        (0..self.buttons()).filter(|&button| !self.disabled.contains(button))
    }

    /// Whether the goal puts no constraint on a cell.
    pub fn is_free(&self, cell: usize) -> bool {
        self.holes.contains(cell) || matches!(&self.goal, Goal::Target(target) if target.any.contains(cell))
    }

    pub fn free_cells(&self) -> impl Iterator<Item = usize> {
        let any = if let Goal::Target(target) = &self.goal { Some(target.any.iter()) } else { None };
        self.holes.iter().chain(any.into_iter().flatten())
    }

    /// How many turns each light needs. If the goal is that all lights are equal, `common` is their final state.
    pub fn needs(&self, common: u8) -> Matrix {
        let modulus = self.modulus();
        if self.moduli.is_some() {
            let need = |light: usize| {
                let turns = i16::from(self.wanted(light, common)) - i16::from(self.start.digits.get(light));
                turns.rem_euclid(self.modulus_of(light).into()) as u8
            };
            let needs = Digits::of(modulus, (0..self.cells()).map(need));
            return Matrix::new(self.size(), needs.cleared_at(self.free_cells()));
        }
        let mut needs = self.start.digits.scaled(modulus.negate(1));
        match &self.goal {
            Goal::State(state) => needs.add_constant(*state),
            Goal::Equal => needs.add_constant(common),
            Goal::Target(target) => needs.add(&target.states.digits),
        }
        Matrix::new(self.size(), needs.cleared_at(self.free_cells()))
    }

    /// The values of `common` in [`Self::needs`] to try: every state for [`Goal::Equal`], and otherwise only 0.
    pub fn common_states(&self) -> Range<u8> {
        0..if self.goal == Goal::Equal { self.modulus().get() } else { 1 }
    }

    /// A position that meets the goal. Free lights are in state 0, and so are lights that must be equal.
    pub fn goal_states(&self) -> Digits {
        self.starting_at(Digits::zeros(self.modulus(), self.cells())).needs(0).digits
    }

    pub fn starting_at(&self, states: Digits) -> Self {
        Self {
            start: Matrix::new(self.size(), states),
            holes: self.holes.clone(),
            goal: self.goal.clone(),
            wiring: self.wiring.clone(),
            disabled: self.disabled.clone(),
            moduli: self.moduli.clone(),
            mechanics: self.mechanics.clone(),
        }
    }
}
