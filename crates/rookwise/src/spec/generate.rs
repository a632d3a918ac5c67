//! New puzzles of a name, or like another puzzle.

use super::family::Format;
use super::{Answer, AnyPuzzle, Family, Name};
use crate::budget::Budget;
use crate::chips::Chips;
use crate::contest;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::levels::{self, Order, Pack};
use crate::paint::Paint;
use crate::puzzle::{Solution, Solvers};
use crate::solve::Method;
use crate::toggle::{Setup, Toggle};

/// A single puzzle of no particular difficulty is not solved, since it may be huge. It has no count of moves.
type Generated = Pack<AnyPuzzle, Option<u64>>;

fn unrated(puzzle: AnyPuzzle) -> Generated {
    Pack { levels: vec![(puzzle, None)], shortfall: None }
}

fn solved_alone(puzzle: AnyPuzzle, budget: &Budget) -> Result<Pack<AnyPuzzle, Answer<'static>>> {
    let answer = puzzle.solve(Method::Best, budget)?.into_owned();
    Ok(Pack { levels: vec![(puzzle, answer)], shortfall: None })
}

impl AnyPuzzle {
    /// Makes puzzles like this one, as [`levels::make`] does. If the order has a count or moves, each puzzle that can
    /// be solved has its count of moves.
    ///
    /// # Errors
    ///
    /// The errors of [`levels::make`].
    pub fn generate(&self, order: &Order, budget: &Budget) -> Result<Pack<Self, Option<u64>>, Error> {
        order.refuse_own_pattern()?;
        if let Some(like) = self.as_toggle().filter(|_| !order.is_for_levels()) {
            return Ok(unrated(like.playable_level(order.seed)?.into()));
        }
        dispatch!(Self, self, (like) => {
            let pack = levels::make_with_impossible(like, order, budget)?;
            Ok(pack.map(|(level, outcome)| (level.into(), outcome.solution().map(Solution::count))))
        })
    }

    /// As [`Self::generate`], with the answer that gave each level its count of moves. A single board of no particular
    /// difficulty gets the best answer that the budget allows.
    ///
    /// # Errors
    ///
    /// The errors of [`levels::make`].
    pub fn generate_solved(
        &self,
        order: &Order,
        budget: &Budget,
    ) -> Result<Pack<Self, Answer<'static>>, Error> {
        order.refuse_own_pattern()?;
        match self.as_toggle().filter(|_| !order.is_for_levels()) {
            Some(like) => {
                like.check_size()?;
                solved_alone(like.playable_level(order.seed)?.into(), budget)
            }
            None => self.solved_levels(order, budget),
        }
    }
}

impl Family {
    /// Makes levels if the order has a count or moves. Otherwise it makes one solvable board, or one test of a contest
    /// in the shapes of [`contest::generate`], which has no count of moves.
    ///
    /// # Errors
    ///
    /// The errors of [`contest::generate`] and [`levels::make`], and [`Error::Request`] if the name does not say what its
    /// puzzles are like.
    pub fn generate(&self, order: &Order, budget: &Budget) -> Result<Pack<AnyPuzzle, Option<u64>>, Error> {
        if !order.is_for_levels() {
            self.random_puzzle(order).map(unrated)
        } else {
            self.pattern(order)?.generate(&order.without_pattern(), budget)
        }
    }

    /// As [`Self::generate`], with the answers of [`AnyPuzzle::generate_solved`].
    ///
    /// # Errors
    ///
    /// The errors of [`Self::generate`].
    pub fn generate_solved(
        &self,
        order: &Order,
        budget: &Budget,
    ) -> Result<Pack<AnyPuzzle, Answer<'static>>, Error> {
        if order.is_for_levels() || matches!(self.format, Format::Board(_)) && !self.is_plain_fridge {
            self.pattern(order)?.generate_solved(&order.without_pattern(), budget)
        } else {
            solved_alone(self.random_puzzle(order)?, budget)
        }
    }

    fn random_puzzle(&self, order: &Order) -> Result<AnyPuzzle> {
        Ok(match &self.format {
            Format::Board(_) if self.is_plain_fridge => contest::generate::<Toggle>(order)?.into(),
            Format::Board(setup) => self.blank_board(setup, order)?.playable_level(order.seed)?.into(),
            Format::Chips => contest::generate::<Chips>(order)?.into(),
            Format::Paint(_) => contest::generate::<Paint>(order)?.into(),
            Format::Flip | Format::Wired | Format::Json => {
                return Err(Error::Request(format!(
                    "a new {} puzzle needs another one to be like",
                    self.name
                )));
            }
        })
    }

    /// The template whose size and rule the levels copy. Unless the order says otherwise, a picture has 4 colours, and a table has enough
    /// chips for the moves.
    fn pattern(&self, order: &Order) -> Result<AnyPuzzle> {
        match &self.format {
            _ if order.shape.is_some() && order.is_for_levels() => {
                Err(Error::Request("a shape is for one test of a contest, and not for levels".into()))
            }
            Format::Board(_) if self.is_plain_fridge => {
                self.random_puzzle(&order.clone().with_shape("solved"))
            }
            Format::Board(setup) => Ok(self.blank_board(setup, order)?.into()),
            Format::Paint(_) if order.chips.is_none() => {
                Ok(Paint::pattern(order.size.unwrap_or(Size::new(8, 8)), order.colors.unwrap_or(4))?.into())
            }
            Format::Chips if order.chips.is_none() => {
                let Size { rows, columns } = order.size.unwrap_or(Size::new(3, 3));
                let cells = rows.saturating_mul(columns);
                let moves =
                    order.moves.as_ref().map_or(0, |moves| (*moves.end()).try_into().unwrap_or(usize::MAX));
                self.random_puzzle(&order.clone().with_chips(cells.saturating_add(cells.max(moves))))
            }
            _ => self.random_puzzle(order),
        }
    }

    fn blank_board(&self, setup: &Setup, order: &Order) -> Result<Toggle> {
        if order.shape.as_ref().is_some_and(|shape| shape != "random")
            || order.chips.or(order.colors).is_some()
        {
            let cause = "a level has a size and a seed; shapes, chips and colours are for the contests";
            return Err(Error::Request(cause.into()));
        }
        let (side, mut setup) = (if self.name == Name::Fridge { 4 } else { 5 }, setup.clone());
        if self.name == Name::Fridge && setup.modulus() == 2 && setup.symbols.is_none() {
            setup = setup.with_symbols("-+");
        }
        Toggle::blank(order.size.unwrap_or(Size::new(side, side)), &setup)
    }
}
