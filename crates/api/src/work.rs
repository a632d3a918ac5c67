//! Work that is the same for every kind of puzzle.

use rookwise::spec::{AnyPuzzle, Visitor};
use rookwise::story::{Game, Story, Telling};
use rookwise::{Accept, Budget, Method, Puzzle, Size, Solution, Verdict};
use serde_json::value::RawValue;

use crate::reply::{Answer, Best, Hint};
use crate::{Refusal, Reply};

/// How many moves of a solution the page replays.
const MOST_FRAMES: usize = 300;

/// How much of a board the page lets its user reach.
const WINDOW: Size = Size::new(200, 200);

pub(crate) enum Work<'a> {
    Play { moves: &'a RawValue },
    Spell { moves: &'a RawValue },
    Rate,
    Hint { moves: &'a RawValue },
    Explain { method: Method },
    Solve { method: Method },
    Check { answer: &'a str },
    Draw { answer: Option<String>, telling: Telling },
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
            let game = Game::after(puzzle, &format!(r#"{{"moves": {moves}}}"#));
            game.map(|game| game.with_window(WINDOW)).map_err(Refusal::blaming("moves"))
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
            Work::Solve { method } => solve(puzzle, method, budget, |_| None)?,
            Work::Spell { moves } => {
                let game = game(moves)?;
                Reply::Spelled { words: game.moves_in_words().collect() }
            }
            Work::Check { answer } => {
                let report = rookwise::check(puzzle, answer.as_bytes(), Accept::TextOrJson, budget)
                    .map_err(too_large(Method::Best))?;
                let verdict = match report.verdict {
                    Verdict::Accepted => "accepted",
                    Verdict::Wrong => "wrong",
                    Verdict::Malformed => "malformed",
                };
                Reply::Verdict { verdict, message: report.message, count: report.count }
            }
            Work::Draw { answer, telling } => {
                let story = match answer {
                    Some(answer) => Story::of_answer(puzzle, answer.as_bytes(), &telling, budget),
                    None => Story::of_solution(puzzle, &telling, budget),
                };
                let mut svg = Vec::new();
                story
                    .map_err(too_large(telling.method))?
                    .write_svg(&mut svg)
                    .expect("a list takes any bytes");
                Reply::Drawing { svg: String::from_utf8_lossy(&svg).into() }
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

/// The answer, with what `presses` makes of a solution.
pub(crate) fn solve<P: Puzzle>(
    puzzle: &P,
    method: Method,
    budget: &Budget,
    presses: impl FnOnce(&Solution<P>) -> Option<Vec<Vec<Option<u8>>>>,
) -> Result<Reply, Refusal> {
    let outcome = rookwise::solve(puzzle, method, budget).map_err(too_large(method))?;
    let mut json = Vec::new();
    outcome.write_json(puzzle, &mut json).expect("a list takes any bytes");
    let mut answer: Answer = serde_json::from_slice(&json).expect("the library writes a JSON answer");
    answer.presses = outcome.solution().and_then(presses);
    answer.summary = outcome.summary(puzzle);
    Ok(Reply::Answer(answer))
}

/// Solving fails only past a limit. That of breadth-first search is the method's, and the others the puzzle's.
fn too_large(method: Method) -> impl Fn(rookwise::Error) -> Refusal {
    Refusal::blaming(if method == Method::Bfs { "method" } else { "puzzle" })
}
