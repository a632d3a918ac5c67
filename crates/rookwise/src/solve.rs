//! The choice of a method.

use crate::bfs::{self, Search};
use crate::budget::Budget;
use crate::error::Error;
use crate::puzzle::{Outcome, Puzzle, Solution};

named! {
    /// How to solve a puzzle.
    #[derive(Default)]
    pub enum Method {
        #[default]
        Best = "best": "The shortest answer that can be found",
        Classic = "classic": "The textbook construction",
        Bfs = "bfs": "Breadth-first search, for small puzzles",
    }
}

/// Finds a plan, or proves that there is none.
///
/// ```
/// use rookwise::{Budget, Method, paint::Paint};
///
/// let picture: Paint = "AAA\nPPP".parse()?;
/// let outcome = rookwise::solve(&picture, Method::Best, &Budget::default())?;
/// assert_eq!(outcome.summary(&picture), "2 strokes, the fewest possible");
/// # Ok::<(), rookwise::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::TooLarge`] if the puzzle is past a limit of the method.
pub fn solve<P: Puzzle>(puzzle: &P, method: Method, budget: &Budget) -> Result<Outcome<P>, Error> {
    puzzle.check_size()?;
    let budget = &budget.for_new_job();
    match method {
        Method::Best => puzzle.best(budget),
        Method::Classic => match puzzle.classic()? {
            Outcome::Unknown { .. } => puzzle.best(budget),
            outcome => Ok(outcome),
        },
        // A search that finds nothing leaves no proof to check, so the construction speaks first.
        Method::Bfs => match solve(puzzle, Method::Classic, budget)? {
            Outcome::Solved(known) => Ok(Outcome::Solved(match bfs::search(puzzle, budget)? {
                Search::Found(found) => found.solution(puzzle),
                Search::Exhausted => unreachable!("the puzzle has a plan"),
                Search::NoneShorterThan(depth) => {
                    let bound = known.lower_bound().max(depth);
                    Solution::new(known.plan, bound)
                }
            })),
            unsolved => Ok(unsolved),
        },
    }
}
