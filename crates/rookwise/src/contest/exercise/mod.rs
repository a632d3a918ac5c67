//! Judges' problems that are toggle puzzles with a format of their own.
//!
//! ```
//! use rookwise::contest::{Jury, exercise::FLIPTILE};
//!
//! let test = FLIPTILE.read(&mut "1 2\n1 1\n".as_bytes())?;
//! assert_eq!(FLIPTILE.right_answer(&test)?, "0 1\n");
//! assert!(FLIPTILE.judge(&test, &mut "1 0".as_bytes())?.message.starts_with("not the first of the ties"));
//! # Ok::<(), rookwise::Error>(())
//! ```

mod input;
mod output;
mod problems;
mod reductions;
mod shapes;

use std::io::Read;

use self::input::{Board, Boards, Input};
use self::output::Output;
pub use self::problems::{CLOCKS, EXTENDED_LIGHTS_OUT, FLIP_GAME, FLIPTILE, LUOGU_FLIPTILE, ORDERED_FRIDGE};
use super::shrink::{Shrunk, descend};
use super::{Jury, Shape, TEST_BYTES, Test, chosen_shape, load};
use crate::budget::Budget;
use crate::check::{Report, Verdict};
use crate::error::Error;
use crate::frame::Frame;
use crate::lesson::Steps;
use crate::order::Order;
use crate::puzzle::{Outcome, Rules, Solution, Solvers, board};
use crate::random::Random;
use crate::story::{Story, Telling};
use crate::text::{decoded, read_whole};
use crate::toggle::{Toggle, Which};

/// The description of one problem.
#[derive(Debug)]
pub struct Exercise {
    input: Input,
    puzzle: fn(&Board) -> Result<Toggle, Error>,
    output: Output,
    shapes: &'static [Shape],
    lesson: fn(&Toggle, &Outcome<Toggle>) -> Steps<Toggle>,
    /// The program that passes, and then its complexity.
    algorithm: [&'static str; 2],
    /// What is added to the verdict on an answer whose only fault is its choice among ties.
    tie_remark: &'static str,
}

impl Exercise {
    /// Each board, with the lexicographically first of its shortest solutions.
    fn solved(&self, test: &Test) -> Result<Vec<(Toggle, Outcome<Toggle>)>, Error> {
        let solved = |board| {
            let puzzle = (self.puzzle)(board)?;
            let first: Option<Solution<Toggle>> =
                puzzle.listing(Which::Shortest, 1, &Budget::default())?.1.pop();
            let outcome = first.map_or_else(|| puzzle.classic(), |first| Ok(Outcome::Solved(first)))?;
            Ok((puzzle, outcome))
        };
        self.input.read(test.text.as_bytes())?.list.iter().map(solved).collect()
    }
}

impl Jury for Exercise {
    fn shapes(&self) -> &'static [Shape] {
        self.shapes
    }

    fn sides(&self) -> (usize, usize) {
        self.input.sides()
    }

    fn read(&self, input: &mut dyn Read) -> Result<Test, Error> {
        Ok(self.input.read(&read_whole(input, TEST_BYTES)?)?.test())
    }

    fn validate(&self, input: &mut dyn Read) -> Result<Test, Error> {
        self.input.read_exactly(&load(input)?).map(|boards| boards.test())
    }

    fn generate(&self, order: &Order) -> Result<Test, Error> {
        let list = self.make(chosen_shape(order, self.shapes)?, order, &mut Random::new(order.seed))?;
        Ok(Boards { input: self.input, list }.test())
    }

    fn right_answer(&self, test: &Test) -> Result<String, Error> {
        Ok(self.output.written(&self.solved(test)?))
    }

    fn judge(&self, test: &Test, output: &mut dyn Read) -> Result<Report, Error> {
        Ok(self.output.mark(&self.solved(test)?, &load(decoded(output))?, self.tie_remark).report)
    }

    /// Someone's answer is replayed on the first board where it is wrong.
    fn draw(&self, test: &Test, answer: Option<&mut dyn Read>, telling: &Telling) -> Result<Story, Error> {
        let solved = self.solved(test)?;
        let answer = answer.map(|answer| load(decoded(answer))).transpose()?;
        let marking = answer.map(|answer| self.output.mark(&solved, &answer, self.tie_remark));
        if let Some(marking) = marking.as_ref().filter(|marking| marking.report.verdict != Verdict::Accepted)
        {
            let puzzle = &solved[marking.board].0;
            return Ok(Story::of_rejected_moves(puzzle, &marking.presses, &marking.report.message, telling));
        }
        let stories = solved.iter().map(|(puzzle, outcome)| {
            Story::of_outcome(puzzle, outcome, || (self.lesson)(puzzle, outcome), telling)
        });
        let story =
            stories.reduce(Story::followed_by).expect("a test has a board").concluded(telling, || {
                let start = board(&solved[0].0, &solved[0].0.start(), "Start", &[]).into_aside();
                self.algorithm.map(|text| Frame::new(text, vec![start.clone()])).into()
            });
        Ok(if marking.is_some() { story.ending_well() } else { story })
    }

    fn shrink(
        &self,
        test: &Test,
        budget: &Budget,
        fails: &mut dyn FnMut(&Test) -> bool,
    ) -> Result<Shrunk<Test>, Error> {
        let shrunk =
            descend(self.input.read(test.text.as_bytes())?, budget, |boards, _| fails(&boards.test()));
        Ok(Shrunk { puzzle: shrunk.puzzle.test(), finished: shrunk.finished })
    }
}
