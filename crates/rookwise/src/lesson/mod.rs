//! Lessons: the start, the goal and one move, and then a method worked through on the user's own puzzle.
//!
//! Each puzzle teaches its own methods through [`Teaching`](crate::puzzle::Teaching). Breadth-first search is the same
//! for all, and is taught in `layers`.

mod layers;

use crate::bfs::{self, Search};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::frame::{Role, Sign};
use crate::limits::LESSON_PARTS;
use crate::puzzle::{Outcome, Puzzle, Rules, Script, Step, board};
use crate::solve::{Method, solve};

/// The share of the time that breadth-first search gets. The rest is for the best method, if the search fails.
const SEARCH_SHARE: f64 = 0.7;

pub type Steps<P> = Vec<Step<<P as Rules>::Move>>;

/// Solves a puzzle by a method, and teaches that method on it.
pub fn solve_and_teach<P: Puzzle>(
    puzzle: &P,
    method: Method,
    budget: &Budget,
) -> Result<(Outcome<P>, Steps<P>)> {
    if method != Method::Bfs {
        let outcome = solve(puzzle, method, budget)?;
        let steps = teach(puzzle, &outcome, method);
        return Ok((outcome, steps));
    }
    let known = solve(puzzle, Method::Classic, budget)?;
    if known.solution().is_none_or(|solution| solution.count() == 0) {
        let steps = teach(puzzle, &known, method);
        return Ok((known, steps));
    }
    match bfs::search(puzzle, &budget.portion(SEARCH_SHARE)) {
        Ok(Search::Found(found)) => {
            let outcome = Outcome::Solved(found.solution(puzzle));
            let mut script = opening(puzzle, &outcome);
            layers::teach(puzzle, &mut script, &found);
            Ok((outcome, script.into_steps()))
        }
        Ok(_) | Err(Error::TooLarge(_)) => {
            let outcome = solve(puzzle, Method::Best, budget)?;
            let steps = teach(puzzle, &outcome, method);
            Ok((outcome, steps))
        }
        Err(error) => Err(error),
    }
}

/// The lesson that leads to an outcome. With [`Method::Bfs`], a solution is one that the search could not reach.
pub fn teach<P: Puzzle>(puzzle: &P, outcome: &Outcome<P>, method: Method) -> Steps<P> {
    let mut script = opening(puzzle, outcome);
    if method == Method::Bfs && outcome.solution().is_some_and(|solution| solution.count() > 0) {
        script.show(layers::OUT_OF_ROOM, &[]);
    }
    match outcome {
        Outcome::Solved(solution) if solution.count() == 0 => {
            script.show("The start already meets the goal, so no move is needed.", &[]);
        }
        _ if puzzle.parts() > LESSON_PARTS => script.show(
            format!(
                "{} This puzzle is too large to follow by hand. A smaller one gets every step.",
                puzzle.idea()
            ),
            &[],
        ),
        Outcome::Solved(solution) if method == Method::Classic => puzzle.teach_classic(&mut script, solution),
        Outcome::Solved(solution) => puzzle.teach(&mut script, solution),
        Outcome::Impossible(proof) if !P::is_search(proof) => puzzle.teach_proof(&mut script, proof),
        Outcome::Impossible(_) => script.show(
            "Make every legal move on the start, and then on each new position. Here the new positions run \
             out, and none of them is the goal. So the puzzle is impossible.",
            &[],
        ),
        Outcome::Unknown { .. } => script.show(
            "This puzzle needs a search of its positions. It has too many to search within the limits.",
            &[],
        ),
    }
    script.into_steps()
}

/// The start and the goal, and then the rules with one move as an example.
pub fn opening<'a, P: Puzzle>(puzzle: &'a P, outcome: &Outcome<P>) -> Script<'a, P> {
    let (mut script, start) = (Script::new(puzzle), puzzle.start());
    let is_small = puzzle.parts() <= LESSON_PARTS;

    let mut panels = vec![board(puzzle, &start, "Start", &[])];
    let asides = puzzle.asides(&puzzle.window(&[], P::WINDOW), None);
    let has_target = asides.iter().any(|panel| panel.role == Role::Target);
    if let Some(solution) = outcome.solution().filter(|_| is_small && !has_target) {
        let end = script.after(&start, solution.moves());
        let mut goal = board(puzzle, &end, "Goal", &[]).in_role(Role::Target);
        // Where this plan's walk happens to end is no part of the goal.
        for (tile, at_start) in goal.tiles.iter_mut().zip(&panels[0].tiles) {
            tile.3
                .iter_mut()
                .for_each(|light| light.sign = at_start.sign().filter(|&sign| sign != Sign::Walker));
        }
        panels.push(goal);
    }
    panels.extend(asides);
    let names = if puzzle.board().rows > 1 { " Cell (2, 1) is the one in row 2 and column 1." } else { "" };
    script.say(format!("This is the start. The goal: {}.{names}", puzzle.goal_in_words()), panels);

    let rules = puzzle.rules_in_words();
    match is_small.then(|| puzzle.example_move()).flatten() {
        Some(step) => {
            let mut panels = script.before_and_after(&start, &[step], &[]);
            panels.extend(puzzle.rule_panel());
            script.say(format!("{rules} Only as an example: {}.", puzzle.describe_move(step)), panels);
        }
        None => script.show(rules, &[]),
    }
    script
}
