//! A puzzle in the middle of being played by hand.

use std::borrow::Cow;
use std::fmt;

use super::Story;
use super::replay::Replay;
use crate::answer::read::{self, Accept};
use crate::budget::Budget;
use crate::error::Error;
use crate::grid::Size;
use crate::limits::SIDE;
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
    window: Size,
}

/// The next move of the best plan that was found from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion<Move> {
    /// The move.
    pub step: Move,
    /// The moves of that plan, this one included.
    pub remaining: u64,
    /// Whether no plan from here is shorter.
    pub is_optimal: bool,
}

/// A [`Suggestion`] that is ready to be shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The move, as it stands in a JSON answer.
    pub json: String,
    /// The move in words.
    pub words: String,
    /// The moves of that plan, this one included.
    pub remaining: u64,
    /// Whether no plan from here is shorter.
    pub is_optimal: bool,
    /// The position, with the move marked.
    pub picture: Story,
}

impl<'a, P: Puzzle> Game<'a, P> {
    /// A game at its start.
    pub fn new(puzzle: P) -> Self {
        Self { state: puzzle.start(), moves: Vec::new(), puzzle: Cow::Owned(puzzle), window: P::WINDOW }
    }

    /// The game after the moves of an answer, as text or JSON. They need not solve the puzzle.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] says which move cannot be read or made.
    pub fn after(puzzle: &'a P, answer: &str) -> Result<Self, Error> {
        let mut game = Self {
            state: puzzle.start(),
            moves: Vec::new(),
            puzzle: Cow::Borrowed(puzzle),
            window: P::WINDOW,
        };
        let play = |step| game.play(step).map_err(|error| error.cause());
        read::read(puzzle, answer.as_bytes(), Accept::TextOrJson, None, play)
            .map_err(|fault| Error::Request(fault.message))?;
        Ok(game)
    }

    /// The same game, whose pictures show up to this many rows and columns.
    #[must_use]
    pub fn with_window(self, window: Size) -> Self {
        let side = |lines: usize| lines.clamp(1, SIDE);
        Self { window: Size::new(side(window.rows), side(window.columns)), ..self }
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

    /// The same in words, such as "paint row 2 with P".
    pub fn moves_in_words(&self) -> impl Iterator<Item = String> {
        self.moves.iter().map(|&step| self.puzzle.describe_move(step))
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

    /// The position in one frame, with the last move marked.
    pub fn picture(&self) -> Story {
        Story::new(self.puzzle(), Vec::new(), vec![self.replay().last_frame()], self.is_solved())
    }

    /// A replay in which only the last move gets a frame.
    fn replay(&self) -> Replay<'_, P> {
        let mut replay = Replay::through(self.window, self.puzzle(), 0);
        for (number, &step) in (1..).zip(&self.moves) {
            if number == self.moves.len() {
                replay.watch_next();
            }
            replay.play(step).expect("the moves were played before");
        }
        replay
    }

    /// The next move, unless the puzzle is solved or cannot be solved from here.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](crate::solve()).
    pub fn suggest(&self, budget: &Budget) -> Result<Option<Suggestion<P::Move>>, Error> {
        let Some(solution) = self.puzzle.best_from(&self.state, budget)? else { return Ok(None) };
        let Some(first) = solution.moves().next() else { return Ok(None) };
        let followed = if solution.is_optimal() { Vec::new() } else { self.followed_plans(budget) };
        let plans = [(solution.count(), first)].into_iter().chain(followed);
        let best = plans.min_by_key(|&(remaining, _)| remaining);
        Ok(best.map(|(remaining, step)| Suggestion {
            step,
            remaining,
            is_optimal: remaining == solution.lower_bound(),
        }))
    }

    /// The suggestion in words, as JSON and as a picture.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](crate::solve()).
    pub fn hint(&self, budget: &Budget) -> Result<Option<Hint>, Error> {
        let Some(Suggestion { step, remaining, is_optimal }) = self.suggest(budget)? else { return Ok(None) };
        let (mut json, words) = (Vec::new(), self.puzzle.describe_move(step));
        self.puzzle.write_json_move(step, &mut json);
        let frame = self.replay().picture(&capitalized(&words), Some(step));
        let picture = Story::new(self.puzzle(), Vec::new(), vec![frame], false);
        Ok(Some(Hint { json: String::from_utf8_lossy(&json).into(), words, remaining, is_optimal, picture }))
    }

    /// What is left, and comes next, of each plan from an earlier position that has been followed since.
    /// A fresh plan that is not the shortest may undo the last hint, and hints would then go in circles.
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
