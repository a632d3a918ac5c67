//! Checking, drawing, teaching and analysing a puzzle of any kind.

use std::io::Read;

use super::{AnyMove, AnyPuzzle, Family};
use crate::answer::read::Accept;
use crate::budget::Budget;
use crate::check::{Report, check};
use crate::error::Error;
use crate::grid::Size;
use crate::solve::Method;
use crate::story::{Lesson, Story, Telling};
use crate::toggle::Analysis;

impl AnyPuzzle {
    /// Judges an answer by the rules.
    ///
    /// # Errors
    ///
    /// The errors of [`check`].
    pub fn check(&self, mut answer: impl Read, accept: Accept, budget: &Budget) -> Result<Report, Error> {
        let answer: &mut dyn Read = &mut answer;
        dispatch!(Self, self, (puzzle) => check(puzzle, answer, accept, budget))
    }

    /// Draws a solution move by move, or the proof that there is none. Someone's `answer` is replayed instead, up to the
    /// move that goes wrong.
    ///
    /// # Errors
    ///
    /// The errors of [`solve`](crate::solve()) and [`check`].
    pub fn draw(
        &self,
        answer: Option<&mut dyn Read>,
        telling: &Telling,
        budget: &Budget,
    ) -> Result<Story, Error> {
        dispatch!(Self, self, (puzzle) => match answer {
            Some(answer) => Story::of_answer(puzzle, answer, telling, budget),
            None => Story::of_solution(puzzle, telling, budget),
        })
    }

    /// Teaches a method on this puzzle, step by step. [`Telling::with_explanation`] draws the same steps as a story.
    ///
    /// # Errors
    ///
    /// The errors of [`solve`](crate::solve()).
    pub fn lesson(&self, method: Method, budget: &Budget) -> Result<Lesson<AnyMove>, Error> {
        dispatch!(Self, self, (puzzle) => Lesson::of(puzzle, method, budget))
    }

    /// Counts the solvable boards of a toggle puzzle's wiring, and their solutions. With a budget for `distances`, it
    /// also counts the boards that need each number of presses.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] for another kind of puzzle, or for mechanics such as end stops that need a search,
    /// [`Error::Value`] for a goal that does not fix every light, and [`Error::TooLarge`] past the limits or the budget.
    pub fn analyze(&self, distances: Option<&Budget>) -> Result<Analysis, Error> {
        Analysis::of(self.toggle_for("analyze")?, distances)
    }
}

impl Family {
    /// As [`AnyPuzzle::analyze`] for a board without holes, which may be too large to build.
    ///
    /// ```
    /// use rookwise::spec::{Family, Name};
    ///
    /// let lights_out = Family::new(Name::LightsOut, &Default::default())?;
    /// let analysis = lights_out.analyze(rookwise::Size::new(5, 5), None)?;
    /// assert_eq!((analysis.nullity, analysis.solvable_one_in.value), (Some(2), Some(4)));
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The errors of [`AnyPuzzle::analyze`], and [`Error::Request`] unless the family is boards.
    pub fn analyze(&self, size: Size, distances: Option<&Budget>) -> Result<Analysis, Error> {
        let cause =
            "a size is for fridge, toggle and lights-out; any other toggle puzzle must be given whole";
        Analysis::of_size(size, self.setup().ok_or_else(|| Error::Request(cause.into()))?, distances)
    }
}
