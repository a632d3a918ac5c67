//! Work that is the same for every kind of puzzle.

use rookwise::spec::{AnyPuzzle, Visitor};
use rookwise::story::{Game, Story, Telling};
use rookwise::{Budget, Method, Puzzle};
use serde_json::value::RawValue;

use crate::reply::{Best, Hint};
use crate::{Refusal, Reply};

/// How many moves of a solution the page replays.
const MOST_FRAMES: usize = 300;

pub(crate) enum Work<'a> {
    Play { moves: &'a RawValue },
    Rate,
    Hint { moves: &'a RawValue },
    Explain { method: Method },
}

impl Work<'_> {
    pub(crate) fn on(self, puzzle: &AnyPuzzle, budget: &Budget) -> Result<Reply, Refusal> {
        puzzle.visit(Job(self, budget))
    }
}

struct Job<'a>(Work<'a>, &'a Budget);

impl Visitor for Job<'_> {
    type Output = Result<Reply, Refusal>;

    fn visit<P: Puzzle>(self, puzzle: &P) -> Self::Output {
        let Self(work, budget) = self;
        let game = |moves| {
            Game::after(puzzle, &format!(r#"{{"moves": {moves}}}"#)).map_err(Refusal::blaming("moves"))
        };
        Ok(match work {
            Work::Play { moves } => {
                let game = game(moves)?;
                Reply::Position { story: game.picture(), count: game.count(), solved: game.is_solved() }
            }
            Work::Rate => {
                let outcome =
                    rookwise::solve(puzzle, Method::Best, budget).map_err(too_large(Method::Best))?;
                Reply::Rating {
                    best: outcome
                        .solution()
                        .map(|best| Best { count: best.count(), optimal: best.is_optimal() }),
                }
            }
            Work::Hint { moves } => {
                let hint = game(moves)?.hint(budget).map_err(too_large(Method::Best))?.map(|hint| Hint {
                    step: RawValue::from_string(hint.json).expect("a move is JSON"),
                    words: hint.words,
                    remaining: hint.remaining,
                    optimal: hint.is_optimal,
                    story: hint.picture,
                });
                Reply::Hint { hint }
            }
            Work::Explain { method } => {
                let telling = Telling::default()
                    .with_method(method)
                    .with_explanation(true)
                    .with_most_moves(MOST_FRAMES);
                Reply::Story {
                    story: Story::of_solution(puzzle, &telling, budget).map_err(too_large(method))?,
                }
            }
        })
    }
}

/// Solving fails only past a limit. That of breadth-first search is the method's, and the others the puzzle's.
fn too_large(method: Method) -> impl Fn(rookwise::Error) -> Refusal {
    Refusal::blaming(if method == Method::Bfs { "method" } else { "puzzle" })
}
