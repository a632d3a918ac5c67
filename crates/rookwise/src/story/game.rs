//! A puzzle in the middle of being played by hand.

use std::borrow::Cow;
use std::fmt;

use super::Story;
use super::replay::Replay;
use crate::budget::Budget;
use crate::error::Error;
use crate::grid::Size;
use crate::puzzle::Puzzle;
use crate::words::capitalized;

/// A puzzle after some moves. The move limit of a contest does not bind a game.
///
/// ```
/// use rookwise::paint::{Paint, Stroke};
/// use rookwise::{Budget, Cell, Line, story::Game};
///
/// let mut game = Game::new("AA\nBB".parse::<Paint>()?);
/// game.play(Stroke::new(Line::Row(0), 'A'))?;
/// assert_eq!(game.color(Cell::new(0, 1)), Some('A'));
///
/// let next = game.suggest(&Budget::default())?.unwrap();
/// assert_eq!((next.step, next.remaining), (Stroke::new(Line::Row(1), 'B'), 1));
/// # Ok::<(), rookwise::Error>(())
/// ```
#[derive(Clone)]
pub struct Game<'a, P: Puzzle> {
    puzzle: Cow<'a, P>,
    moves: Vec<P::Move>,
    state: P::State,
}

/// The next move of the best plan that was found from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint<Move> {
    /// The move.
    pub step: Move,
    /// The move in words, such as "paint row 2 with P".
    pub words: String,
    /// The number of moves in that plan, this one included.
    pub remaining: u64,
    /// Whether no plan from here is shorter.
    pub is_optimal: bool,
}

impl<'a, P: Puzzle> Game<'a, P> {
    /// A game at its start.
    pub fn new(puzzle: P) -> Self {
        Self { state: puzzle.start(), moves: Vec::new(), puzzle: Cow::Owned(puzzle) }
    }

    /// A game at the start of a puzzle that the caller keeps.
    pub(crate) fn borrowing(puzzle: &'a P) -> Self {
        Self { state: puzzle.start(), moves: Vec::new(), puzzle: Cow::Borrowed(puzzle) }
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] says why the move is illegal. The game is then as it was.
    pub fn play(&mut self, step: P::Move) -> Result<(), Error> {
        self.puzzle.play(&mut self.state, step).map_err(Error::Request)?;
        self.moves.push(step);
        Ok(())
    }

    /// Takes back the last move, if there is one. It replays the others, in time linear in them and the board.
    pub fn undo(&mut self) -> Option<P::Move> {
        let last = self.moves.pop()?;
        self.state = self.puzzle.start();
        for &step in &self.moves {
            self.puzzle.play(&mut self.state, step).expect("the moves were played before");
        }
        Some(last)
    }

    /// The puzzle as it was at the start.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    /// The moves made, in order.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    pub(crate) fn state(&self) -> &P::State {
        &self.state
    }

    /// The number of moves made. A button that is pressed twice counts twice.
    pub fn count(&self) -> u64 {
        self.moves.iter().map(|&step| P::cost(step)).sum()
    }

    /// Whether the board shows the goal.
    pub fn is_solved(&self) -> bool {
        self.puzzle.wrong_cells(&self.state).next().is_none()
    }

    /// The position in one frame of at most `window` cells. It marks the `next` move or, without one, the last move.
    pub(crate) fn picture(&self, window: Size, next: Option<P::Move>) -> Story {
        let mut replay = Replay::through(window, self.puzzle(), 0);
        for (number, &step) in (1..).zip(&self.moves) {
            if number == self.moves.len() {
                replay.watch_next();
            }
            replay.play(step).expect("the moves were played before");
        }
        let frame = match next {
            Some(step) => replay.picture(&capitalized(&self.puzzle.describe_move(step)), next),
            None => replay.last_frame(),
        };
        Story::new(self.puzzle(), Vec::new(), vec![frame], self.is_solved())
    }

    /// The next move, unless the puzzle is solved or cannot be solved from here.
    ///
    /// # Errors
    ///
    /// The errors of [`solve`](crate::solve()).
    pub fn suggest(&self, budget: &Budget) -> Result<Option<Hint<P::Move>>, Error> {
        let Some(solution) = self.puzzle.best_from(&self.state, budget)? else { return Ok(None) };
        let Some(first) = solution.moves().next() else { return Ok(None) };
        let followed = if solution.is_optimal() { Vec::new() } else { self.followed_plans(budget) };
        let plans = [(solution.count(), first)].into_iter().chain(followed);
        let best = plans.min_by_key(|&(remaining, _)| remaining);
        Ok(best.map(|(remaining, step)| Hint {
            step,
            words: self.puzzle.describe_move(step),
            remaining,
            is_optimal: remaining == solution.lower_bound(),
        }))
    }

    /// For each plan from an earlier position that the player has followed since: its remaining moves, and its next
    /// move. A new plan that is not the shortest may undo the last hint, and hints would then go in circles.
    fn followed_plans(&self, budget: &Budget) -> Vec<(u64, P::Move)> {
        let (mut state, mut plans) = (self.puzzle.start(), Vec::new());
        for (made, &step) in self.moves.iter().enumerate().take_while(|_| !budget.is_over()) {
            if let Ok(Some(plan)) = self.puzzle.best_from(&state, budget) {
                let (since, mut rest) = (&self.moves[made..], plan.moves());
                if rest.by_ref().take(since.len()).eq(since.iter().copied()) {
                    let played: u64 = since.iter().map(|&step| P::cost(step)).sum();
                    plans.extend(rest.next().map(|next| (plan.count() - played, next)));
                }
            }
            self.puzzle.play(&mut state, step).expect("the moves were played before");
        }
        plans
    }
}

impl<P: Puzzle> fmt::Debug for Game<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Game").field("count", &self.count()).finish_non_exhaustive()
    }
}
