//! Playing a puzzle of any kind. The caller keeps the moves, and passes them to each call.

use serde_json::value::RawValue;

use super::{AnyMove, AnyPuzzle};
use crate::answer::read::read_json_moves;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits::SIDE;
use crate::puzzle::{Description, Notation, Puzzle};
use crate::story::{Game, Hint, Story};
use crate::text::json;

/// Where some moves have led.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The number of moves made. A button that is pressed twice counts twice.
    pub count: u64,
    /// Whether the board shows the goal.
    pub is_solved: bool,
    /// Each move in words, such as "paint row 2 with P".
    pub words: Vec<String>,
}

fn game<'a, P: Puzzle<Move: TryFrom<AnyMove, Error = Error>>>(
    puzzle: &'a P,
    moves: &[AnyMove],
) -> Result<Game<'a, P>> {
    let mut game = Game::borrowing(puzzle);
    for (number, &step) in (1..).zip(moves) {
        let played = step.try_into().and_then(|step| game.play(step));
        played.map_err(|error| Error::Request(format!("move {number}: {error}")))?;
    }
    Ok(game)
}

impl AnyPuzzle {
    /// Reads the list `moves` of a JSON answer.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] says which move cannot be read.
    #[doc(hidden)]
    pub fn read_moves(&self, json: &str) -> Result<Vec<AnyMove>, Error> {
        let mut moves = Vec::new();
        let read = dispatch!(Self, self, (puzzle) => read_json_moves(puzzle, json, &mut |step| {
            moves.push(step.into());
            Ok(())
        }));
        read.map(|_| moves).map_err(|fault| Error::Request(fault.message))
    }

    /// A move as it stands in a JSON answer.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] for a move of another kind of puzzle.
    #[doc(hidden)]
    pub fn json_move(&self, step: AnyMove) -> Result<Box<RawValue>, Error> {
        Ok(dispatch!(Self, self, (puzzle) => json::raw(puzzle.json_move(step.try_into()?))))
    }

    /// The position after some moves as JSON, in the form that the puzzle's `start` or `picture` has.
    ///
    /// # Errors
    ///
    /// The errors of [`AnyPuzzle::play`].
    #[doc(hidden)]
    pub fn json_state(&self, moves: &[AnyMove]) -> Result<Box<RawValue>, Error> {
        Ok(dispatch!(Self, self, (puzzle) => puzzle.json_state(game(puzzle, moves)?.state())))
    }

    /// Makes some moves from the start. They need not solve the puzzle.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] says which move is illegal.
    pub fn play(&self, moves: &[AnyMove]) -> Result<Position, Error> {
        dispatch!(Self, self, (puzzle) => {
            let game = game(puzzle, moves)?;
            let words = game.moves().iter().map(|&step| puzzle.describe_move(step)).collect();
            Ok(Position { count: game.count(), is_solved: game.is_solved(), words })
        })
    }

    /// The next move after `moves`, unless the puzzle is solved or cannot be solved from there.
    ///
    /// # Errors
    ///
    /// The errors of [`AnyPuzzle::play`] and [`AnyPuzzle::solve`].
    pub fn hint(&self, moves: &[AnyMove], budget: &Budget) -> Result<Option<Hint<AnyMove>>, Error> {
        dispatch!(Self, self, (puzzle) => {
            let hint = game(puzzle, moves)?.suggest(budget)?;
            Ok(hint.map(|Hint { step, words, remaining, is_optimal }| {
                Hint { step: step.into(), words, remaining, is_optimal }
            }))
        })
    }

    /// Draws up to `window` cells of the position after `moves`. The frame marks the `next` move or, without one, the
    /// last move.
    ///
    /// # Errors
    ///
    /// The errors of [`AnyPuzzle::play`], for the next move too.
    #[doc(hidden)]
    pub fn draw_position(
        &self,
        moves: &[AnyMove],
        next: Option<AnyMove>,
        window: Size,
    ) -> Result<Story, Error> {
        let window = Size::new(window.rows.clamp(1, SIDE), window.columns.clamp(1, SIDE));
        dispatch!(Self, self, (puzzle) => {
            let (game, next) = (game(puzzle, moves)?, next.map(TryInto::try_into).transpose()?);
            next.map(|step| game.clone().play(step)).transpose()?;
            Ok(game.picture(window, next))
        })
    }
}
