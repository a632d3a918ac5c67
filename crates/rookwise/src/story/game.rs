//! A puzzle in the middle of being played by hand.

use std::fmt;

use super::Story;
use super::replay::Replay;
use crate::answer::read::{self, Accept};
use crate::budget::Budget;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::words::capitalized;

/// A puzzle after some moves.
///
/// ```
/// use rookwise::{Budget, paint::Paint, story::Game};
///
/// let picture: Paint = "AA\nBB".parse()?;
/// let game = Game::after(&picture, "1\nR 1 A")?;
/// let hint = game.hint(&Budget::default())?.unwrap();
/// assert_eq!((hint.words.as_str(), hint.remaining), ("paint row 2 with B", 1));
/// # Ok::<(), rookwise::Error>(())
/// ```
pub struct Game<'a, P: Puzzle> {
    puzzle: &'a P,
    moves: Vec<P::Move>,
    replay: Replay<'a, P>,
}

/// The next move of the best plan that was found from a position.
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
    /// The game after the moves of an answer, as text or JSON. They need not solve the puzzle, and the move
    /// limit of a contest does not bind them.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] says which move cannot be read or made.
    pub fn after(puzzle: &'a P, answer: &str) -> Result<Self, Error> {
        let mut moves = Vec::new();
        let collect = |step| {
            moves.push(step);
            Ok(())
        };
        read::read(puzzle, answer.as_bytes(), Accept::TextOrJson, None, collect)
            .map_err(|fault| Error::Request(fault.message))?;
        let mut replay = Replay::new(puzzle, 0);
        for (number, &step) in (1..).zip(&moves) {
            if number == moves.len() {
                replay.watch_next();
            }
            replay.play(step).map_err(|cause| Error::Request(format!("move {number}: {cause}")))?;
        }
        Ok(Self { puzzle, moves, replay })
    }

    /// The number of moves made.
    pub fn count(&self) -> u64 {
        self.replay.made
    }

    /// Whether the board shows the goal.
    pub fn is_solved(&self) -> bool {
        self.puzzle.wrong_cells(&self.replay.state).next().is_none()
    }

    /// The position in one frame, with the last move marked.
    pub fn picture(&self) -> Story {
        Story::new(self.puzzle, Vec::new(), vec![self.replay.last_frame()], self.is_solved())
    }

    /// The next move, unless the puzzle is solved or cannot be solved from here.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](crate::solve()).
    pub fn hint(&self, budget: &Budget) -> Result<Option<Hint>, Error> {
        let Some(solution) = self.puzzle.best_from(&self.replay.state, budget)? else { return Ok(None) };
        let Some(first) = solution.moves().next() else { return Ok(None) };
        let mut best = (solution.count(), first);
        if !solution.is_optimal() {
            best = self
                .followed_plans(budget)
                .into_iter()
                .fold(best, |best, plan| if plan.0 < best.0 { plan } else { best });
        }
        let (remaining, step) = best;
        let (mut json, words) = (Vec::new(), self.puzzle.describe_move(step));
        self.puzzle.write_json_move(step, &mut json);
        let frame = self.replay.picture(&capitalized(&words), Some(step));
        Ok(Some(Hint {
            json: String::from_utf8_lossy(&json).into(),
            words,
            remaining,
            is_optimal: remaining == solution.lower_bound(),
            picture: Story::new(self.puzzle, Vec::new(), vec![frame], false),
        }))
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
