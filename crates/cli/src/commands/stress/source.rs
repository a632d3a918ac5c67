//! Where the inputs of a stress test come from, and who judges the answers.

use anyhow::Result;
use rookwise::{Budget, Verdict};

/// An input of more bytes is too large to follow by hand.
pub const LARGE_BYTES: usize = 400;

pub trait Source {
    /// An input, with what is needed to make it again.
    type Case;

    /// The cases to run, from tiny to the largest.
    fn cases(&self, runs: u32, seed: u64) -> impl Iterator<Item = Result<Self::Case>>;

    fn input<'a>(&self, case: &'a Self::Case) -> &'a [u8];

    /// What the input holds, in words that follow "a".
    fn describe(&self, case: &Self::Case) -> String;

    /// How the input was made, and what it holds.
    fn label(&self, case: &Self::Case) -> String;

    /// The command that makes the input, unless it has been shrunk.
    fn command(&self, case: &Self::Case) -> String;

    fn is_large(&self, case: &Self::Case) -> bool;

    fn judge(&self, case: &Self::Case, output: &[u8]) -> Result<(Verdict, String)>;

    fn right_answer(&self, case: &Self::Case) -> Result<Vec<u8>>;

    /// The last and simplest case for which `fails` held, and whether the search ended within the budget.
    fn shrink(
        &self,
        case: Self::Case,
        budget: &Budget,
        fails: &mut dyn FnMut(&Self::Case) -> bool,
    ) -> Result<(Self::Case, bool)>;

    /// A case of the same kind at half the size, if there is one.
    fn halved(&self, case: &Self::Case) -> Result<Option<Self::Case>>;
}
