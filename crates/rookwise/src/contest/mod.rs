//! Contest problems: their exact inputs, generators of tests, and their juries.

pub(crate) mod cuts;
#[doc(hidden)]
pub mod exercise;
mod jury;
pub(crate) mod shrink;

use std::io::Read;

pub(crate) use self::jury::PuzzleJury;
pub use self::jury::{Jury, Test, jury, schedule};
use self::sealed::Setter;
use crate::error::Error;
use crate::order::Order;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::text::strict::Strict;
use crate::words::{list, quoted};

/// More bytes than any valid test has.
const TEST_BYTES: usize = 8 << 20;

/// A puzzle that was set in a contest. For [`Toggle`](crate::toggle::Toggle) that is the 4×4 fridge.
/// The trait is sealed.
pub trait Contest: Puzzle + Setter {
    /// The shapes that [`generate`] makes. The first is the default.
    const SHAPES: &'static [Shape];
}

/// The half of [`Contest`] that is not for callers.
pub(crate) mod sealed {
    use crate::error::Result;
    use crate::frame::Frame;
    use crate::order::Order;
    use crate::random::Random;
    use crate::solve::Method;
    use crate::text::strict::Strict;

    /// What the setter of a contest knows.
    #[doc(hidden)]
    pub trait Setter: Reducible {
        /// The least and the most rows or columns in the contest.
        const SIDES: (usize, usize);

        /// The simplest method that passes on the judge.
        const METHOD: Method;

        /// Reads a puzzle as people save it, of any size.
        fn read_freely(text: &[u8]) -> Result<Self>;

        /// The steps that turn the lesson of [`Self::METHOD`] into a program. The last gives the complexity.
        fn algorithm(&self) -> Vec<Frame>;

        /// What a test holds, in words that follow "a", if the size says too little.
        fn contents(&self) -> Option<String> {
            None
        }

        /// Enforces the contest's layout and limits.
        fn check_layout(text: &mut Strict<'_>) -> Result<()>;

        /// Reads a text whose layout is right, and enforces what else the statement promises.
        fn check_promises(text: &[u8]) -> Result<Self>;

        fn make(shape: &str, order: &Order, random: &mut Random) -> Result<Self>;
    }

    /// How an input is made simpler.
    #[doc(hidden)]
    pub trait Reducible: Sized {
        /// A small change that may make a puzzle simpler.
        type Reduction: Copy;

        /// What shrinking makes smaller: cells first, then what is in them.
        fn bulk(&self) -> u64;

        /// The changes to try, the boldest first.
        fn reductions(&self) -> Vec<Self::Reduction>;

        fn reduced(&self, reduction: Self::Reduction) -> Option<Self>;
    }
}

/// A kind of test, named for what it stresses.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shape {
    /// The name in an [`Order`].
    pub name: &'static str,
    /// What it is, in a few words.
    pub about: &'static str,
    /// Whether the contest allows it, at the contest's sizes.
    pub in_contest: bool,
}

impl Shape {
    pub(crate) const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, in_contest: true }
    }

    pub(crate) const fn beyond_contest(name: &'static str, about: &'static str) -> Self {
        Self { name, about, in_contest: false }
    }
}

/// Reads a contest's input, enforcing its limits and its exact layout.
///
/// ```
/// use rookwise::{contest, paint::Paint};
///
/// assert!(contest::validate::<Paint>("1 2\nAB\n".as_bytes()).is_ok());
/// let breach = contest::validate::<Paint>("1 2\nAB".as_bytes()).unwrap_err();
/// assert_eq!(breach.to_string(), "line 2, column 3: expected a line break, found the end of the input");
/// ```
///
/// # Errors
///
/// [`Error::Input`] names the first breach.
pub fn validate<P: Contest>(input: impl Read) -> Result<P, Error> {
    let text = load(input)?;
    let mut strict = Strict::new(&text);
    P::check_layout(&mut strict)?;
    strict.finish()?;
    P::check_promises(&text)
}

/// Makes a puzzle.
///
/// # Errors
///
/// [`Error::Request`] for an unknown shape or an order that cannot be met, and [`Error::TooLarge`] for a
/// size past the limits.
pub fn generate<P: Contest>(order: &Order) -> Result<P, Error> {
    P::make(chosen_shape(order, P::SHAPES)?, order, &mut Random::new(order.seed))
}

fn chosen_shape<'a>(order: &'a Order, shapes: &[Shape]) -> Result<&'a str, Error> {
    let shape = order.shape.as_deref().unwrap_or(shapes[0].name);
    if shapes.iter().any(|known| known.name == shape) {
        return Ok(shape);
    }
    let names = list(shapes.iter().map(|shape| shape.name));
    Err(Error::Request(format!("there is no shape {}; the shapes are {names}", quoted(shape))))
}

/// The text of a test, as far as any valid one goes. A longer input shows a breach before the cut.
fn load(input: impl Read) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    input.take(TEST_BYTES as u64).read_to_end(&mut text)?;
    Ok(text)
}
