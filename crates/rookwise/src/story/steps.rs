//! A lesson as steps, for a program that presents it in its own way.

use super::render::{svg, with_short_queues};
use crate::budget::Budget;
use crate::error::Error;
use crate::frame::Frame;
use crate::lesson::solve_and_teach;
use crate::puzzle::{Puzzle, Step};
use crate::solve::Method;

/// A method, taught on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson<Move> {
    /// The puzzle's name and goal in words.
    pub title: String,
    /// The moves of all steps, made in order from the start, solve the puzzle. That does not hold for an impossible
    /// puzzle, or for one of more than 1024 parts, whose lesson gives only the idea.
    pub steps: Vec<LessonStep<Move>>,
}

/// A few sentences, and a picture.
#[derive(Clone, Debug)]
pub struct LessonStep<Move> {
    frame: Frame,
    moves: Vec<Move>,
}

impl<Move> Lesson<Move> {
    pub(crate) fn of<P: Puzzle<Move: Into<Move>>>(
        puzzle: &P,
        method: Method,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let step = |Step { frame, moves }: Step<P::Move>| LessonStep {
            frame,
            moves: moves.into_iter().map(Into::into).collect(),
        };
        let (_, steps) = solve_and_teach(puzzle, method, budget)?;
        Ok(Self { title: puzzle.title(), steps: steps.into_iter().map(step).collect() })
    }
}

impl<Move> LessonStep<Move> {
    /// What the step says.
    pub fn text(&self) -> &str {
        &self.frame.caption
    }

    /// The moves that the step tells its reader to make. A move that is only an example is not among them.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The step's picture, without its text.
    pub fn svg(&self) -> String {
        svg::picture(&with_short_queues(std::slice::from_ref(&self.frame))[0])
    }
}
