//! The requests of a game in play. An engine that answers only these needs no code to draw, generate or analyze.

use rookwise::spec::{AnyMove, AnyPuzzle};
use rookwise::{Accept, Budget, Error, Method};
use serde_json::value::RawValue;

use super::{Extended, Object, json, too_large, warning};
use crate::{Refusal, Request, Sizes};

impl Request {
    pub fn reply_to_game(self, budget: &Budget, sizes: Sizes) -> Result<Box<RawValue>, Refusal> {
        Ok(match self {
            Self::Solve { puzzle, method, keeps_searching, closest } => {
                let puzzle = puzzle.build(sizes)?;
                let budget = if keeps_searching { &budget.clone().searching_on() } else { budget };
                let solve = if closest { AnyPuzzle::solve_closest } else { AnyPuzzle::solve };
                let answer = solve(&puzzle, method, budget).map_err(too_large(method))?;
                let mut more = object! { summary: answer.summary() };
                more.extend(answer.presses().map(|presses| ("presses", json(presses))));
                more.extend(puzzle.doubt().map(|doubt| ("doubt", json(warning(doubt)))));
                json(Extended { value: answer, more })
            }
            Self::Hint { puzzle, moves, draw: false } => {
                let puzzle = puzzle.build(sizes)?;
                hint(&puzzle, &moves.of(&puzzle)?, budget, |_, _| Ok(Object::new()))?
            }
            Self::Position { puzzle, moves } => {
                let puzzle = puzzle.build(sizes)?;
                let moves = moves.of(&puzzle)?;
                let position = puzzle.play(&moves).map_err(Refusal::blaming("moves"))?;
                let state = puzzle.json_state(&moves).map_err(Refusal::blaming("moves"))?;
                json(object! { state: state, solved: position.is_solved, count: position.count })
            }
            Self::Check { puzzle, answer } => {
                let report = puzzle.build(sizes)?.check(answer.text().as_bytes(), Accept::TextOrJson, budget);
                json(report.map_err(too_large(Method::Best))?)
            }
            _ => return Err(Refusal::new("request", "this engine only solves, hints, plays and checks")),
        })
    }
}

/// The next move with `more` fields about it, and a status that says why there is none.
pub fn hint(
    puzzle: &AnyPuzzle,
    moves: &[AnyMove],
    budget: &Budget,
    more: impl FnOnce(&[AnyMove], AnyMove) -> Result<Object, Error>,
) -> Result<Box<RawValue>, Refusal> {
    let reply = || -> Result<_, Error> {
        let Some(hint) = puzzle.hint(moves, budget)? else {
            let status = if puzzle.play(moves)?.is_solved { "solved" } else { "impossible" };
            return Ok(object! { hint: (), status: status });
        };
        let mut fields = object! { words: hint.words, remaining: hint.remaining, optimal: hint.is_optimal };
        fields.insert("move", puzzle.json_move(hint.step)?);
        fields.extend(more(moves, hint.step)?);
        Ok(object! { hint: fields, status: "unsolved" })
    };
    let culprit = |error: &Error| if matches!(error, Error::TooLarge(_)) { "puzzle" } else { "moves" };
    reply().map(json).map_err(|error| Refusal::of(culprit(&error), error))
}
