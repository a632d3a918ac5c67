//! Judges an answer by the rules. A solver is called only to compare counts, or to judge a bare
//! `impossible`.

use std::cmp::Ordering;
use std::io::Read;

use serde::Serialize;

use crate::answer::read::{self, Accept, Claim};
use crate::bfs::{self, Search};
use crate::budget::Budget;
use crate::error::Error;
use crate::puzzle::{Outcome, Puzzle, Solution};
use crate::solve::{Method, solve};
use crate::text::tokens::Fault;

/// What a checker makes of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The answer is right.
    Accepted,
    /// The answer can be read, and is wrong.
    Wrong,
    /// The answer cannot be read.
    Malformed,
}

/// A verdict and its reason.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// One short line: where and why the answer fails, or how it compares with the best known.
    pub message: String,
    /// The number of moves, if they are legal and reach the goal.
    pub count: Option<u64>,
    /// Whether the moves are legal and reach the goal. A toggle puzzle that is solved in more presses than it needs
    /// still has the verdict "wrong".
    pub solved: bool,
    /// The fewest moves that the checker found, if the answer solves the puzzle.
    pub par: Option<u64>,
}

impl Report {
    fn unsolved(verdict: Verdict, message: String) -> Self {
        Self { verdict, message, count: None, solved: false, par: None }
    }
}

impl From<Fault> for Report {
    fn from(fault: Fault) -> Self {
        let verdict = if fault.malformed { Verdict::Malformed } else { Verdict::Wrong };
        Self::unsolved(verdict, fault.message)
    }
}

/// Replays an answer. Whatever it holds, the result is a verdict, and the memory used is bounded by the
/// size of the puzzle.
///
/// Chips and paint accept any legal plan within the move limit. A toggle puzzle rejects a plan if a
/// shorter one is found within `budget`.
///
/// ```
/// use rookwise::{Accept, Budget, Verdict, paint::Paint};
///
/// let picture: Paint = "AAA\nPPP".parse()?;
/// let report = rookwise::check(&picture, "1\nR 1 A".as_bytes(), Accept::Text, &Budget::default())?;
/// assert_eq!(report.verdict, Verdict::Wrong);
/// assert_eq!(report.message, "cell (2, 1) ends blank, but P is wanted");
/// # Ok::<(), rookwise::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Io`] if the answer cannot be read, and [`Error::TooLarge`] for an `impossible` without a
/// proof when the puzzle is too large to solve.
pub fn check<P: Puzzle>(
    puzzle: &P,
    answer: impl Read,
    accept: Accept,
    budget: &Budget,
) -> Result<Report, Error> {
    match read::load(puzzle, answer, accept)? {
        Ok(answer) => judge(puzzle, &answer, accept, budget),
        Err(fault) => Ok(fault.into()),
    }
}

pub(crate) fn judge<P: Puzzle>(
    puzzle: &P,
    answer: &[u8],
    accept: Accept,
    budget: &Budget,
) -> Result<Report, Error> {
    let mut state = puzzle.start();
    let report = Report::unsolved;
    Ok(match read::read(puzzle, answer, accept, puzzle.move_limit(), |step| puzzle.play(&mut state, step)) {
        Err(fault) => fault.into(),
        Ok(Claim::Plan { count }) => match puzzle.wrong_cells(&state).next() {
            Some(cell) => report(Verdict::Wrong, puzzle.describe_wrong(&state, cell)),
            None => compare(puzzle, count, puzzle.best(budget).ok().and_then(Outcome::into_solution)),
        },
        Ok(Claim::Impossible(Some(proof))) if !P::is_search(&proof) => match puzzle.verify(&proof) {
            Ok(()) => report(Verdict::Accepted, "impossible, and the proof holds".into()),
            Err(flaw) => report(Verdict::Wrong, format!("the proof does not hold: {flaw}")),
        },
        Ok(Claim::Impossible(_)) => {
            let (verdict, message) = judge_impossible(puzzle, budget)?;
            report(verdict, message)
        }
    })
}

/// Judges a claim of impossibility that comes with no proof, or with a search as its proof.
fn judge_impossible<P: Puzzle>(puzzle: &P, budget: &Budget) -> Result<(Verdict, String), Error> {
    let solvable = |count: u64| {
        (Verdict::Wrong, format!("not impossible: it can be done in {}", P::MOVE.counted(count)))
    };
    let outcome = solve(puzzle, Method::Classic, budget)?.decided()?;
    let summary = outcome.summary(puzzle);
    Ok(match outcome {
        Outcome::Solved(solution) => solvable(solution.count()),
        Outcome::Impossible(proof) if P::is_search(&proof) => match bfs::search(puzzle, budget) {
            Ok(Search::Found(found)) => solvable(found.path.len() as u64),
            Ok(Search::Exhausted) => {
                (Verdict::Accepted, "impossible: no position that the rules reach is the goal".into())
            }
            _ => (
                Verdict::Accepted,
                format!("{summary}; there are too many positions to try each by the rules alone"),
            ),
        },
        _ => (Verdict::Accepted, summary),
    })
}

fn compare<P: Puzzle>(puzzle: &P, count: u64, best: Option<Solution<P>>) -> Report {
    let moves = P::MOVE.counted(count);
    let too_long = puzzle.move_limit().is_none() && best.as_ref().is_some_and(|best| best.count() < count);
    let par = best.as_ref().map(Solution::count);
    let message = match best {
        None => format!("{moves}; the puzzle is too large to look for fewer"),
        Some(best) if count == best.lower_bound() => format!("{moves}, the fewest possible"),
        Some(best) if best.is_optimal() => format!("{moves}, but the fewest is {}", best.count()),
        Some(best) => {
            let comparison = match count.cmp(&best.count()) {
                Ordering::Less => format!("fewer than the best known, {}", best.count()),
                Ordering::Equal => "as few as the best known".into(),
                Ordering::Greater => format!("but the best known is {}", best.count()),
            };
            format!("{moves}, {comparison}; the fewest is not proved, and is at least {}", best.lower_bound())
        }
    };
    let verdict = if too_long { Verdict::Wrong } else { Verdict::Accepted };
    Report { verdict, message, count: Some(count), solved: true, par }
}
