//! The outcome of solving a puzzle.

use super::{Puzzle, Rules};
use crate::error::{Error, Result};

const UNDECIDED: &str = "the search reached its limit of time or memory with neither a plan nor a proof";

/// A plan, or a proof that there is none.
#[derive(Clone, Debug)]
pub enum Outcome<P: Rules> {
    /// The puzzle has this solution.
    Solved(Solution<P>),
    /// The puzzle has no solution, for this reason.
    Impossible(P::Proof),
    /// The time or the memory ran out with neither a plan nor a proof. Only a toggle puzzle with end stops, limits or
    /// very different dials can end so.
    Unknown {
        /// No plan has fewer moves than this.
        lower_bound: u64,
    },
}

impl<P: Rules> Outcome<P> {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution<P>> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// Turns [`Self::Unknown`] into an error, for a caller that would take a missing plan as impossible.
    pub(crate) fn decided(self) -> Result<Self> {
        match self {
            Self::Unknown { .. } => Err(Error::TooLarge(UNDECIDED.into())),
            outcome => Ok(outcome),
        }
    }

    pub(crate) fn into_solution(self) -> Option<Solution<P>> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

impl<P: Puzzle> Outcome<P> {
    /// One line for a person: "7 strokes, the fewest possible", or why the puzzle is impossible.
    pub fn summary(&self, puzzle: &P) -> String {
        match self {
            Self::Solved(solution) => solution.summary(),
            Self::Impossible(proof) => format!("impossible: {}", puzzle.describe_proof(proof)),
            Self::Unknown { lower_bound } => {
                format!("unknown: {UNDECIDED}; a plan would need at least {}", P::MOVE.counted(*lower_bound))
            }
        }
    }
}

/// A plan that solves a puzzle, and how far from the shortest it can be.
#[derive(Clone, Debug)]
pub struct Solution<P: Rules> {
    pub(crate) plan: P::Plan,
    count: u64,
    lower_bound: u64,
}

impl<P: Rules> Solution<P> {
    pub(crate) fn new(plan: P::Plan, lower_bound: u64) -> Self {
        let count = P::count(&plan);
        debug_assert!(lower_bound <= count, "a bound of {lower_bound} on a plan of {count}");
        Self { plan, count, lower_bound }
    }

    /// The moves, in the order in which they are made.
    pub fn moves(&self) -> impl Iterator<Item = P::Move> {
        P::moves(&self.plan)
    }

    /// The number of moves. A button that is pressed twice counts twice.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// No plan has fewer moves than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether the plan is proved to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.count == self.lower_bound
    }

    pub(crate) fn summary(&self) -> String {
        let moves = P::MOVE.counted(self.count);
        if self.is_optimal() {
            format!("{moves}, the fewest possible")
        } else {
            format!("{moves}, not proved the fewest: at least {}", self.lower_bound)
        }
    }
}
