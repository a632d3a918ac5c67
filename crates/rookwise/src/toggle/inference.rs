//! Works out the rule of a board from presses that a player has watched in a game.
//!
//! The candidates are the named rules, each with and without wrap. All candidates that fit are kept, and the next press
//! to watch is the one on which they differ most. If no named rule fits, the presses are merged into a stencil, and
//! further presses are asked for until every offset of that stencil has been seen.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::circuit::Circuit;
use super::layout::Form;
use super::{Rule, Stencil, Toggle};
use crate::error::{Error, Result};
use crate::grid::{Cell, Size};
use crate::limits::TAUGHT_CELLS;

/// One press, as it was watched in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    /// The cell that was pressed.
    pub pressed: Cell,
    /// How many states each cell went forwards, in reading order.
    pub turns: Vec<u8>,
}

/// What the observations say of the rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inference {
    /// The rules that fit, each with whether it wraps. The list is empty if no rule fits.
    pub fitting: Vec<(Rule, bool)>,
    /// The cell to press next. Without one, all rules that fit act alike on this board, and the first is the best name.
    pub next: Option<Cell>,
}

/// Rows down and columns right.
type Offset = (isize, isize);

impl Toggle {
    /// The rules under which this board would show what was observed. Its own rule is ignored.
    ///
    /// ```
    /// use rookwise::Cell;
    /// use rookwise::toggle::{Observation, Rule, Setup, Toggle};
    ///
    /// let board = Toggle::new([[0; 3]; 3], &Setup::new(Rule::Plus))?;
    /// let middle = Observation { pressed: Cell::new(1, 1), turns: vec![0, 1, 0, 1, 1, 1, 0, 1, 0] };
    /// let inference = board.infer_rule(&[middle])?;
    /// assert_eq!((inference.fitting.len(), inference.next), (4, Some(Cell::new(0, 0))));
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Request`] unless this is a board and the observations are of its cells, and [`Error::TooLarge`] past
    /// 10,000 cells or the limit of a stencil.
    pub fn infer_rule(&self, observations: &[Observation]) -> Result<Inference, Error> {
        let (Form::Board { wrap, .. }, size) = (&self.layout.form, self.size()) else {
            return Err(Error::Request("only a board has a rule to work out".into()));
        };
        if size.cells() > TAUGHT_CELLS {
            return Err(Error::TooLarge(format!("a rule is worked out on at most {TAUGHT_CELLS} cells")));
        }
        let mut evidence = Evidence { circuit: self.circuit.clone(), observations };
        if self.rule() == Some(&Rule::Lines) {
            evidence.circuit.disabled = self.circuit.holes.clone();
        }
        evidence.check()?;
        let named = Rule::on_cells(&self.circuit.holes);
        let mut fitting: Vec<_> =
            named.flat_map(|rule| [(rule.clone(), *wrap), (rule.clone(), !wrap)]).collect();
        fitting.retain(|candidate| evidence.fits(candidate));
        fitting.sort_by_key(|(rule, wraps)| (wraps != wrap, Some(rule) != self.rule()));
        if !fitting.is_empty() {
            let next = evidence.separating_press(&fitting).map(|cell| size.cell(cell));
            return Ok(Inference { fitting, next });
        }
        let Some(turns) = evidence.turns_by_offset(|offset| offset) else {
            return Ok(Inference { fitting, next: None });
        };
        let next = evidence.revealing_press(&turns).map(|cell| size.cell(cell));
        // Every rule of a torus is also a large stencil on a flat board, so the smaller stencil is the better name.
        let on_torus = evidence.turns_by_offset(|offset| nearest_on_torus(offset, size));
        let mut stencils: Vec<_> =
            on_torus.map(|turns| (turns, true)).into_iter().chain([(turns, false)]).collect();
        stencils.sort_by_key(|(turns, wraps)| (extent(turns).cells(), wraps != wrap));
        let (turns, wraps) = &stencils[0];
        Ok(Inference { fitting: vec![(Rule::Stencil(stencil(turns)?), *wraps)], next })
    }
}

struct Evidence<'a> {
    circuit: Circuit,
    observations: &'a [Observation],
}

impl Evidence<'_> {
    fn check(&self) -> Result<()> {
        let (circuit, size) = (&self.circuit, self.circuit.size());
        for Observation { pressed, turns } in self.observations {
            if !size.contains(*pressed) || circuit.disabled.contains(size.index(*pressed)) {
                return Err(Error::Request(format!("{pressed} cannot be pressed")));
            } else if turns.len() != size.cells() || turns.iter().any(|&turn| turn >= circuit.modulus().get())
            {
                return Err(Error::Request(
                    "an observation has an amount for each cell, below the modulus".into(),
                ));
            }
        }
        Ok(())
    }

    fn wired_by(&self, (rule, wrap): &(Rule, bool)) -> Circuit {
        Circuit {
            wiring: rule.wiring(*wrap, self.circuit.size(), &self.circuit.holes, self.circuit.modulus()),
            ..self.circuit.clone()
        }
    }

    fn lights(&self) -> impl Iterator<Item = usize> {
        (0..self.circuit.cells()).filter(|&cell| !self.circuit.holes.contains(cell))
    }

    fn pressable(&self) -> impl Iterator<Item = usize> {
        self.lights().filter(|&cell| !self.circuit.disabled.contains(cell))
    }

    fn pressed(&self) -> impl Iterator<Item = usize> {
        self.observations.iter().map(|observation| self.circuit.size().index(observation.pressed))
    }

    fn fits(&self, candidate: &(Rule, bool)) -> bool {
        let circuit = self.wired_by(candidate);
        self.pressed().zip(self.observations).all(|(pressed, observation)| {
            let effect = circuit.effect(pressed);
            self.lights().all(|light| effect.get(light) == observation.turns[light])
        })
    }

    /// The square of twice the distance from the middle of the board. A corner is a cell where this is largest.
    fn remoteness(&self, cell: usize) -> usize {
        let (size, cell) = (self.circuit.size(), self.circuit.size().cell(cell));
        (2 * cell.row + 1).abs_diff(size.rows).pow(2) + (2 * cell.column + 1).abs_diff(size.columns).pow(2)
    }

    /// The middle shows all near neighbours, and a corner shows the wrap and the far reach, so both are always watched.
    fn separating_press(&self, candidates: &[(Rule, bool)]) -> Option<usize> {
        if self.observations.is_empty() {
            return self.pressable().min_by_key(|&cell| self.remoteness(cell));
        }
        let circuits: Vec<Circuit> = candidates.iter().map(|candidate| self.wired_by(candidate)).collect();
        let outcomes = |cell: usize| {
            let effects: Vec<_> = circuits.iter().map(|circuit| circuit.effect(cell)).collect();
            (0..effects.len()).filter(|&place| !effects[..place].contains(&effects[place])).count()
        };
        let farthest = self.pressable().map(|cell| self.remoteness(cell)).max()?;
        let has_corner = self.pressed().any(|cell| self.remoteness(cell) == farthest);
        let pressed: BTreeSet<usize> = self.pressed().collect();
        let unpressed = self.pressable().filter(|cell| !pressed.contains(cell));
        let (outcomes, _, Reverse(cell)) =
            unpressed.map(|cell| (outcomes(cell), self.remoteness(cell), Reverse(cell))).max()?;
        (outcomes > 1 || !has_corner || pressed.len() < 2).then_some(cell)
    }

    fn offset(&self, from: usize, to: usize) -> Offset {
        let [from, to] = [from, to].map(|cell| self.circuit.size().cell(cell));
        (to.row as isize - from.row as isize, to.column as isize - from.column as isize)
    }

    /// The turns that were seen at each `placed` offset from the press, unless two observations disagree.
    fn turns_by_offset(&self, placed: impl Fn(Offset) -> Offset) -> Option<BTreeMap<Offset, u8>> {
        let mut seen = BTreeMap::new();
        for (pressed, Observation { turns, .. }) in self.pressed().zip(self.observations) {
            for light in self.lights() {
                if *seen.entry(placed(self.offset(pressed, light))).or_insert(turns[light]) != turns[light] {
                    return None;
                }
            }
        }
        Some(seen)
    }

    /// A press that shows an offset which is not yet seen. Remote cells show the most, so they come first.
    fn revealing_press(&self, seen: &BTreeMap<Offset, u8>) -> Option<usize> {
        let mut cells: Vec<usize> = self.pressable().collect();
        cells.sort_by_key(|&cell| Reverse(self.remoteness(cell)));
        cells
            .into_iter()
            .find(|&cell| self.lights().any(|light| !seen.contains_key(&self.offset(cell, light))))
    }
}

fn nearest_on_torus((down, right): Offset, size: Size) -> Offset {
    let nearest = |offset: isize, side: isize| (offset + side / 2).rem_euclid(side) - side / 2;
    (nearest(down, size.rows as isize), nearest(right, size.columns as isize))
}

/// The size of the smallest stencil that holds all the turns.
fn extent(turns: &BTreeMap<Offset, u8>) -> Size {
    let reached = || turns.iter().filter(|&(_, &turns)| turns > 0).map(|(offset, _)| offset);
    let side = |reach: Option<usize>| 2 * reach.unwrap_or(0) + 1;
    Size::new(
        side(reached().map(|offset| offset.0.unsigned_abs()).max()),
        side(reached().map(|offset| offset.1.unsigned_abs()).max()),
    )
}

fn stencil(turns: &BTreeMap<Offset, u8>) -> Result<Stencil> {
    let size = extent(turns);
    let turns_at = |cell: Cell| {
        let offset =
            (cell.row as isize - size.rows as isize / 2, cell.column as isize - size.columns as isize / 2);
        turns.get(&offset).copied().unwrap_or(0)
    };
    Stencil::sized(size, (0..size.cells()).map(|cell| turns_at(size.cell(cell))).collect())
        .map_err(Error::TooLarge)
}
