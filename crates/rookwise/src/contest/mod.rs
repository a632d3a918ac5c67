//! The three contest problems: their exact inputs, and generators of tests.

pub(crate) mod cuts;
pub(crate) mod shrink;

use std::io::Read;

use self::sealed::Setter;
use crate::error::Error;
use crate::grid::Size;
use crate::order::Order;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::text::strict::Strict;
use crate::words::{list, quoted};

/// A puzzle that was set in a contest. For [`Toggle`](crate::toggle::Toggle) that is the 4×4 fridge.
/// The trait is sealed.
pub trait Contest: Puzzle + Setter {
    /// The shapes that [`generate`] makes. The first is the default.
    const SHAPES: &'static [Shape];
}

/// The half of [`Contest`] that is not for callers.
pub(crate) mod sealed {
    use crate::error::Result;
    use crate::order::Order;
    use crate::random::Random;
    use crate::text::strict::Strict;

    /// What the setter of a contest knows.
    #[doc(hidden)]
    pub trait Setter: Sized {
        /// A small change that may make a puzzle simpler.
        type Reduction: Copy;

        /// The least and the most rows or columns in the contest.
        const SIDES: (usize, usize);

        /// Enforces the contest's layout and limits.
        fn check_layout(text: &mut Strict<'_>) -> Result<()>;

        /// Reads a text whose layout is right, and enforces what else the statement promises.
        fn check_promises(text: &[u8]) -> Result<Self>;

        fn make(shape: &str, order: &Order, random: &mut Random) -> Result<Self>;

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
    // No valid input is this long, so a longer one shows a breach before the cut.
    const ENOUGH: u64 = 8 << 20;
    let mut text = Vec::new();
    input.take(ENOUGH).read_to_end(&mut text)?;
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
    let shape = order.shape.as_deref().unwrap_or(P::SHAPES[0].name);
    if !P::SHAPES.iter().any(|known| known.name == shape) {
        let names = list(P::SHAPES.iter().map(|shape| shape.name));
        return Err(Error::Request(format!("there is no shape {}; the shapes are {names}", quoted(shape))));
    }
    P::make(shape, order, &mut Random::new(order.seed))
}

/// Orders for `count` tests that the contest allows, from tiny to the largest and through every shape.
pub fn schedule<P: Contest>(count: usize, seed: u64) -> impl Iterator<Item = Order> {
    let shapes: Vec<&str> =
        P::SHAPES.iter().filter(|shape| shape.in_contest).map(|shape| shape.name).collect();
    // `largest` is the last shape of a contest that has one. It would make the tiny tests huge.
    let sized = shapes.len() - usize::from(shapes.last() == Some(&"largest"));
    let growing = count - shapes.len().min(count.div_ceil(3));
    let (least, most) = P::SIDES;
    let mut random = Random::new(seed);
    (0..count).map(move |test| {
        let (shape, size) = if test < growing {
            // Most mistakes show on tiny inputs, so the sides grow slowly at first.
            let eighths = 8 * test / growing;
            let side = [2, 3, 4, 5, 8, 16, 64, most / 2][eighths].clamp(least, most);
            (shapes[test % sized], Size::new(random.between(least, side), random.between(least, side)))
        } else {
            (shapes[shapes.len() - (count - test)], Size::new(most, most))
        };
        Order::new(random.word() >> 32).with_shape(shape).with_size(size)
    })
}
