//! One interface to every contest problem, in terms of the text of its tests.

use std::io::Read;

use super::shrink::{Shrunk, shrink};
use super::{Contest, Shape, TEST_BYTES, generate, validate};
use crate::answer::read::{self, Accept};
use crate::budget::Budget;
use crate::check::{self, Report, Verdict};
use crate::error::Error;
use crate::grid::Size;
use crate::order::Order;
use crate::random::Random;
use crate::solve::{Method, solve};
use crate::story::{Story, Telling};
use crate::text::read_whole;

/// An input of a contest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// The input in the contest's layout.
    pub text: String,
    /// What it holds, such as "2x3 picture".
    pub description: String,
    /// The size of its board.
    pub size: Size,
}

/// Makes the tests of one problem, and judges answers to them.
pub trait Jury: Sync {
    /// The shapes of its tests. The first is the default.
    fn shapes(&self) -> &'static [Shape];

    /// The least and the most rows or columns.
    fn sides(&self) -> (usize, usize);

    /// Whether its tests differ in size.
    fn has_sizes(&self) -> bool {
        self.sides().0 < self.sides().1
    }

    /// Reads a test as people save it, whatever its spaces, blank lines and line endings. The judge's limits still hold.
    fn read(&self, input: &mut dyn Read) -> Result<Test, Error>;

    /// As [`validate`].
    fn validate(&self, input: &mut dyn Read) -> Result<Test, Error>;

    /// As [`generate`].
    fn generate(&self, order: &Order) -> Result<Test, Error>;

    /// An answer that the contest accepts.
    fn right_answer(&self, test: &Test) -> Result<String, Error>;

    /// Judges an output in the contest's format.
    fn judge(&self, test: &Test, output: &mut dyn Read) -> Result<Report, Error>;

    /// Draws a right answer move by move, or replays someone's `answer`. If `telling` asks for an explanation, the story
    /// teaches the method that passes on the judge, and ends with the algorithm and its complexity.
    fn draw(&self, test: &Test, answer: Option<&mut dyn Read>, telling: &Telling) -> Result<Story, Error>;

    /// As [`shrink`].
    fn shrink(
        &self,
        test: &Test,
        budget: &Budget,
        fails: &mut dyn FnMut(&Test) -> bool,
    ) -> Result<Shrunk<Test>, Error>;
}

/// The jury of the contest in which a puzzle was set.
pub const fn jury<P: Contest + 'static>() -> &'static dyn Jury {
    &PuzzleJury::<P> { check_order: None }
}

/// Says why the moves of a right answer are not in the order that a judge wants.
type OrderCheck<Move> = fn(&[Move]) -> Result<(), String>;

pub(crate) struct PuzzleJury<P: Contest> {
    pub check_order: Option<OrderCheck<P::Move>>,
}

/// The verdict, and the moves of an answer whose only fault is their order.
type Marked<Move> = (Report, Option<Vec<Move>>);

fn test_of(puzzle: &impl Contest) -> Test {
    let description = puzzle.contents().unwrap_or_else(|| puzzle.describe());
    Test { text: puzzle.to_string(), description, size: puzzle.board() }
}

impl<P: Contest> PuzzleJury<P> {
    fn mark(&self, puzzle: &P, answer: &[u8]) -> Result<Marked<P::Move>, Error> {
        let report = check::judge(puzzle, answer, Accept::Text, &Budget::default())?;
        let Some(check_order) = self.check_order.filter(|_| report.verdict == Verdict::Accepted) else {
            return Ok((report, None));
        };
        let mut moves = Vec::new();
        _ = read::read(puzzle, answer, Accept::Text, None, |step| {
            moves.push(step);
            Ok(())
        });
        Ok(match check_order(&moves) {
            Ok(()) => (report, None),
            Err(message) => (Report { verdict: Verdict::Wrong, message, ..report }, Some(moves)),
        })
    }
}

impl<P: Contest> Jury for PuzzleJury<P> {
    fn shapes(&self) -> &'static [Shape] {
        P::SHAPES
    }

    fn sides(&self) -> (usize, usize) {
        P::SIDES
    }

    fn read(&self, input: &mut dyn Read) -> Result<Test, Error> {
        let puzzle = P::read_freely(&read_whole(input, TEST_BYTES)?)?;
        // A breach is found in the text as the library writes it, so its place would mislead.
        self.validate(&mut puzzle.to_string().as_bytes()).map_err(|breach| {
            Error::Request(format!(
                "the judge never gives this test ({}): {}",
                puzzle.describe(),
                breach.cause()
            ))
        })
    }

    fn validate(&self, input: &mut dyn Read) -> Result<Test, Error> {
        validate::<P>(input).map(|puzzle| test_of(&puzzle))
    }

    fn generate(&self, order: &Order) -> Result<Test, Error> {
        generate::<P>(order).map(|puzzle| test_of(&puzzle))
    }

    fn right_answer(&self, test: &Test) -> Result<String, Error> {
        let (puzzle, mut answer) = (P::check_promises(test.text.as_bytes())?, Vec::new());
        solve(&puzzle, Method::Best, &Budget::default())?.write_text(&puzzle, &mut answer)?;
        Ok(String::from_utf8_lossy(&answer).into_owned())
    }

    fn judge(&self, test: &Test, output: &mut dyn Read) -> Result<Report, Error> {
        let puzzle = P::check_promises(test.text.as_bytes())?;
        match read::load(&puzzle, output, Accept::Text)? {
            Ok(answer) => self.mark(&puzzle, &answer).map(|(report, _)| report),
            Err(fault) => Ok(fault.into()),
        }
    }

    fn draw(&self, test: &Test, answer: Option<&mut dyn Read>, telling: &Telling) -> Result<Story, Error> {
        let (puzzle, budget) = (P::check_promises(test.text.as_bytes())?, Budget::default());
        let telling = telling.clone().with_method(P::METHOD);
        let story = match answer.map(|answer| read::load(&puzzle, answer, Accept::Text)).transpose()? {
            None => Story::of_solution(&puzzle, &telling, &budget)?,
            Some(Err(fault)) => Story::of_rejected_moves(&puzzle, &[], &fault.message, &telling),
            Some(Ok(answer)) => match self.mark(&puzzle, &answer)? {
                (report, Some(moves)) => Story::of_rejected_moves(&puzzle, &moves, &report.message, &telling),
                (_, None) => Story::of_answer(&puzzle, &answer[..], &telling, &budget)?,
            },
        };
        Ok(story.concluded(&telling, || puzzle.algorithm()))
    }

    fn shrink(
        &self,
        test: &Test,
        budget: &Budget,
        fails: &mut dyn FnMut(&Test) -> bool,
    ) -> Result<Shrunk<Test>, Error> {
        let shrunk =
            shrink(P::check_promises(test.text.as_bytes())?, budget, |puzzle| fails(&test_of(puzzle)));
        Ok(Shrunk { puzzle: test_of(&shrunk.puzzle), finished: shrunk.finished })
    }
}

/// Orders for `count` tests that the contest allows, from tiny to the largest and through every shape.
pub fn schedule(jury: &dyn Jury, count: usize, seed: u64) -> impl Iterator<Item = Order> + use<> {
    let shapes: Vec<&str> =
        jury.shapes().iter().filter(|shape| shape.in_contest).map(|shape| shape.name).collect();
    // `largest` is the last shape of a contest that has one. It would make the tiny tests huge.
    let sized = shapes.len() - usize::from(shapes.last() == Some(&"largest"));
    let growing = count - shapes.len().min(count.div_ceil(3));
    let ((least, most), has_sizes) = (jury.sides(), jury.has_sizes());
    let mut random = Random::new(seed);
    (0..count).map(move |test| {
        let (shape, size) = if test < growing {
            // Most mistakes show on tiny inputs, so the sides grow slowly at first.
            let eighths = 8 * test / growing;
            let side = [2, 3, 4, 5, 8, 16, 64, (most / 2).max(64)][eighths].clamp(least, most);
            (shapes[test % sized], Size::new(random.between(least, side), random.between(least, side)))
        } else {
            (shapes[shapes.len() - (count - test)], Size::new(most, most))
        };
        Order::new(random.word() >> 32).with_shape(shape).with_size(has_sizes.then_some(size))
    })
}
