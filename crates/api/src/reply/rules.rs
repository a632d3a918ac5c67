//! The requests that help a player to find the rule of a game.

use rookwise::spec::AnyPuzzle;
use rookwise::toggle::{Change, Observation, Rule};
use rookwise::{Budget, Error};
use serde_json::value::RawValue;

use super::{Object, json};

/// A rule as a puzzle's data has it.
fn rule_data(rule: &Rule) -> Box<RawValue> {
    match rule {
        Rule::Stencil(stencil) => json(stencil.rows().collect::<Vec<_>>()),
        named => json(named.name()),
    }
}

pub fn infer(puzzle: &AnyPuzzle, observations: &[Observation]) -> Result<Object, Error> {
    let inference = puzzle.toggle_for("working out a rule")?.infer_rule(observations)?;
    let fitting: Vec<_> =
        inference.fitting.iter().map(|(rule, wrap)| object! { rule: rule_data(rule), wrap: wrap }).collect();
    Ok(object! { fitting: fitting, next: inference.next.map(|cell| (cell.row, cell.column)) })
}

/// Each variant is the field of the puzzle's data that changes.
pub fn diagnose(puzzle: &AnyPuzzle, unsure: &[usize], budget: &Budget) -> Result<Object, Error> {
    let toggle = puzzle.toggle_for("a diagnosis")?;
    let field = |change| match change {
        Change::Rule(rule) => Some(object! { rule: rule_data(&rule) }),
        Change::Wrap(wrap) => Some(object! { wrap: wrap }),
        Change::Goal(state) => Some(object! { goal: state }),
        _ => None,
    };
    let variants: Vec<_> = toggle.solvable_variants().into_iter().filter_map(field).collect();
    Ok(object! { variants: variants, suspects: toggle.suspects(unsure, budget)? })
}
