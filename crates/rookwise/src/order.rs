//! What to generate.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::grid::Size;

/// What to generate: one puzzle, or a pack of levels. The same order gives the same puzzles on every platform and in
/// every release.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Order {
    /// The seed of every random choice.
    pub seed: u64,
    /// The size. A shape such as `one-row` takes only the side that it leaves open.
    pub size: Option<Size>,
    /// The name of a contest's [`Shape`](crate::contest::Shape).
    pub shape: Option<String>,
    pub(crate) chips: Option<usize>,
    pub(crate) colors: Option<usize>,
    pub(crate) moves: Option<RangeInclusive<u64>>,
    count: Option<usize>,
    pub(crate) is_unique: bool,
    pub(crate) impossible: usize,
}

impl Order {
    /// One puzzle of the default size and any difficulty.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            size: None,
            shape: None,
            chips: None,
            colors: None,
            moves: None,
            count: None,
            is_unique: false,
            impossible: 0,
        }
    }

    /// Sets the number of levels.
    pub fn with_count(self, count: impl Into<Option<usize>>) -> Self {
        Self { count: count.into(), ..self }
    }

    /// Sets the range over which the fewest moves of the levels are spread.
    pub fn with_moves(self, moves: impl Into<Option<RangeInclusive<u64>>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// Sets whether each level must have exactly one shortest solution. Only toggle puzzles can.
    pub fn with_unique(self, is_unique: bool) -> Self {
        Self { is_unique, ..self }
    }

    /// Sets how many of the puzzles are impossible. They count towards the number of levels, and stand at random
    /// places. [`AnyPuzzle::generate`](crate::spec::AnyPuzzle::generate) takes such an order.
    pub fn with_impossible(self, impossible: usize) -> Self {
        Self { impossible, ..self }
    }

    /// Sets the size.
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Sets the shape of a contest's test, by its name.
    pub fn with_shape<'a>(self, shape: impl Into<Option<&'a str>>) -> Self {
        Self { shape: shape.into().map(String::from), ..self }
    }

    /// Sets the number of chips in a table.
    pub fn with_chips(self, chips: impl Into<Option<usize>>) -> Self {
        Self { chips: chips.into(), ..self }
    }

    /// Sets the number of colours in a picture.
    pub fn with_colors(self, colors: impl Into<Option<usize>>) -> Self {
        Self { colors: colors.into(), ..self }
    }

    pub(crate) fn count(&self) -> usize {
        self.count.unwrap_or(1)
    }

    /// Whether the new puzzles must be solved, to be rated or sorted.
    pub(crate) fn is_for_levels(&self) -> bool {
        self.count.is_some() || self.moves.is_some() || self.is_unique || self.impossible > 0
    }

    /// The order without the fields that describe the puzzle which the levels are like.
    pub(crate) fn without_pattern(&self) -> Self {
        Self { size: None, shape: None, chips: None, colors: None, ..self.clone() }
    }

    /// For an order that comes with a puzzle to be like.
    pub(crate) fn refuse_own_pattern(&self) -> Result<()> {
        let cause = "a puzzle like another one takes its size, chips and colours from that one";
        if *self == self.without_pattern() { Ok(()) } else { Err(Error::Request(cause.into())) }
    }
}
