//! Where the inputs of a stress test come from, and who judges the answers.

use anyhow::Result;
use rookwise::{Budget, Verdict};

/// An input of more bytes is too large to follow by hand.
pub const LARGE_BYTES: usize = 400;

/// What is made of a program's output.
pub struct Judgement {
    pub verdict: Verdict,
    pub message: String,
    /// Whether the answer is a right one, in the wrong order or the wrong one of some ties.
    pub is_minor: bool,
}

/// Says whether a case fails as the first one did.
pub type Fails<'a, Case> = dyn FnMut(&Case) -> bool + 'a;

/// The cases that shrinking leaves.
pub struct Shrunk<Case> {
    /// The simplest case that is known to be valid.
    pub case: Case,
    /// A simpler case, which may break the problem's constraints.
    pub unchecked: Option<Case>,
    /// Whether the search ended within the budget.
    pub is_finished: bool,
}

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

    fn judge(&self, case: &Self::Case, output: &[u8]) -> Result<Judgement>;

    fn right_answer(&self, case: &Self::Case) -> Result<Vec<u8>>;

    /// Looks for simpler cases. Each case of the result is the given one, or one for which `fails` held.
    fn shrink(
        &self,
        case: Self::Case,
        budget: &Budget,
        fails: &mut Fails<'_, Self::Case>,
    ) -> Result<Shrunk<Self::Case>>;

    /// Whether a case that shrinking has made is known to meet the problem's constraints.
    fn is_known_valid(&self, _case: &Self::Case) -> bool {
        true
    }

    /// Whether [`Source::right_answer`] succeeds.
    fn has_answer(&self, _case: &Self::Case) -> bool {
        true
    }

    /// Whether the same flags give the same inputs again.
    fn is_repeatable(&self) -> bool {
        true
    }

    /// What is wrong with the way in which the inputs are made, a line for each fault.
    fn flaws(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// A case of the same kind at half the size, if there is one.
    fn halved(&self, case: &Self::Case) -> Result<Option<Self::Case>>;
}
