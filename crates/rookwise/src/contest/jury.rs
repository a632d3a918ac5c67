//! One interface to every contest problem, in terms of the text of its tests.

use std::io::Read;
use std::marker::PhantomData;

use super::shrink::{Shrunk, shrink};
use super::{Contest, Shape, generate, validate};
use crate::answer::read::Accept;
use crate::budget::Budget;
use crate::check::{Report, check};
use crate::error::Error;
use crate::grid::Size;
use crate::order::Order;
use crate::random::Random;
use crate::solve::{Method, solve};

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

    /// As [`validate`].
    fn validate(&self, input: &mut dyn Read) -> Result<Test, Error>;

    /// As [`generate`].
    fn generate(&self, order: &Order) -> Result<Test, Error>;

    /// An answer that the contest accepts.
    fn right_answer(&self, test: &Test) -> Result<String, Error>;

    /// Judges an output in the contest's format.
    fn judge(&self, test: &Test, output: &mut dyn Read) -> Result<Report, Error>;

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
    &PuzzleJury::<P>(PhantomData)
}

struct PuzzleJury<P>(PhantomData<fn() -> P>);

fn test_of(puzzle: &impl Contest) -> Test {
    Test { text: puzzle.to_string(), description: puzzle.describe(), size: puzzle.board() }
}

impl<P: Contest> Jury for PuzzleJury<P> {
    fn shapes(&self) -> &'static [Shape] {
        P::SHAPES
    }

    fn sides(&self) -> (usize, usize) {
        P::SIDES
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
        check(&P::check_promises(test.text.as_bytes())?, output, Accept::Text, &Budget::default())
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
