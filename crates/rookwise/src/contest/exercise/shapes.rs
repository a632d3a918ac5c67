//! Makes the tests of an exercise.

use std::cmp::Reverse;

use super::Exercise;
use super::input::{Board, Dimensions};
use crate::budget::Budget;
use crate::contest::Shape;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::order::Order;
use crate::random::Random;
use crate::toggle::{Total, Which};

pub const RANDOM: Shape = Shape::new("random", "a random board that can be solved");
pub const TIES: Shape = Shape::new("ties", "several shortest answers; at most the given size");
pub const IMPOSSIBLE: Shape = Shape::new("impossible", "no answer; at most the given size");
pub const ONE_PRESS: Shape = Shape::new("one-press", "one press solves it");
pub const SOLVED: Shape = Shape::new("solved", "no press is needed");
pub const FULL: Shape = Shape::new("full", "every cell in the last state");

/// So many random boards of one size are tried for a tie, or for an impossible one.
const TRIES: usize = 100;

impl Exercise {
    pub(super) fn make(&self, shape: &str, order: &Order, random: &mut Random) -> Result<Vec<Board>> {
        let size = match (self.input.dimensions, order.size) {
            _ if order.chips.or(order.colors).is_some() => {
                Err("this problem has no chips or colours to count".into())
            }
            (Dimensions::Fixed(size), given) if given.is_none_or(|given| given == size) => Ok(size),
            (Dimensions::Fixed(size), _) => Err(format!("the boards of this problem are {size}")),
            (Dimensions::UpTo(most), Some(size))
                if size.rows.max(size.columns) > most || size.cells() == 0 =>
            {
                Err(format!("the boards of this problem have 1 to {most} rows and columns"))
            }
            (Dimensions::UpTo(_), given) => Ok(given.unwrap_or(Size::new(4, 4))),
        };
        let size = size.map_err(Error::Request)?;
        // Several boards show what a program forgets to reset between them.
        let count = if self.input.has_count { random.between(1, 4) } else { 1 };
        (0..count).map(|_| self.make_board(shape, size, random)).collect()
    }

    fn make_board(&self, shape: &str, size: Size, random: &mut Random) -> Result<Board> {
        match shape {
            "random" => self.scrambled(size, random),
            "one-press" => {
                let button = random.below((self.puzzle)(&filled(size, 0))?.button_count());
                self.solved_by(size, |own| usize::from(own == button))
            }
            "solved" => Ok(filled(size, 0)),
            "full" => Ok(filled(size, self.states() as u8 - 1)),
            _ => self.rare(shape == "ties", size, random),
        }
    }

    fn states(&self) -> usize {
        self.input.symbols.len()
    }

    fn scrambled(&self, size: Size, random: &mut Random) -> Result<Board> {
        self.solved_by(size, |_| random.below(self.states()))
    }

    /// The board that so many presses of each button solve.
    fn solved_by(&self, size: Size, mut presses: impl FnMut(usize) -> usize) -> Result<Board> {
        let mut board = filled(size, 0);
        let (puzzle, states) = ((self.puzzle)(&board)?, self.states());
        for button in puzzle.buttons() {
            let undoing = states - presses(button);
            for (light, turns) in puzzle.turns(button) {
                board.cells[light] =
                    ((usize::from(board.cells[light]) + undoing * usize::from(turns)) % states) as u8;
            }
        }
        Ok(board)
    }

    /// A board with a tie, or an impossible one. Only a size with quiet patterns has either, so the largest such size within
    /// `most` is taken. The smallest is 1x2.
    fn rare(&self, wants_tie: bool, most: Size, random: &mut Random) -> Result<Board> {
        let total = |board: &Board, which| {
            Ok::<_, Error>((self.puzzle)(board)?.listing(which, 0, &Budget::default())?.0)
        };
        let mut sizes: Vec<Size> = (1..=most.rows)
            .flat_map(|rows| (1..=most.columns).map(move |columns| Size::new(rows, columns)))
            .collect();
        sizes.sort_by_key(|size| Reverse(size.cells()));
        for size in sizes.into_iter().chain([Size::new(1, 2)]) {
            if total(&filled(size, 0), Which::All)? == Total::Exactly(1) {
                continue;
            }
            for _ in 0..TRIES {
                let board = if wants_tie {
                    self.scrambled(size, random)?
                } else {
                    Board {
                        size,
                        cells: (0..size.cells()).map(|_| random.below(self.states()) as u8).collect(),
                    }
                };
                if matches!(
                    (total(&board, Which::Shortest)?, wants_tie),
                    (Total::Exactly(2..), true) | (Total::Exactly(0), false)
                ) {
                    return Ok(board);
                }
            }
        }
        Err(Error::Request("no board of that shape was found; try another seed".into()))
    }
}

fn filled(size: Size, state: u8) -> Board {
    Board { size, cells: vec![state; size.cells()] }
}
