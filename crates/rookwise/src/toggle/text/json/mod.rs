//! Toggle puzzles as data: boards, Flip games and wirings.

mod wired;
mod write;

use serde::{Deserialize, Deserializer};

pub use self::write::Kindless;
use crate::algebra::Modulus;
use crate::error::{Field, Result};
use crate::grid::Cell;
use crate::limits::{self, WIRED};
use crate::puzzle::Description;
use crate::text::json::{self, Fields, Node};
use crate::toggle::circuit::wiring::Links;
use crate::toggle::goal::states_in;
use crate::toggle::{Goal, Rule, Setup, Stencil, Target, Toggle};

impl Description for Toggle {
    const KINDS: &'static [&'static str] = &["board", "wired", "flip"];

    fn from_fields(kind: &str, fields: &Fields<'_>) -> Result<Self> {
        match kind {
            "board" => board(fields),
            "flip" => flip(fields),
            _ => wired::wired(fields),
        }
    }
}

impl<'de> Deserialize<'de> for Toggle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::deserialize(deserializer, Self::from_json)
    }
}

fn board(fields: &Fields<'_>) -> Result<Toggle> {
    use Field::{Goal, Kind, Locked, Modulus, Rule, Start, Symbols, Wrap};
    fields.allow(&[Kind, Rule, Start, Modulus, Wrap, Goal, Symbols, Locked])?;
    let mut setup = Setup::new(rule(fields.required(Rule)?)?);
    if let Some(node) = fields.get(Symbols) {
        setup = setup.with_symbols(&node.string(r#"a character for each state, such as ".x""#)?);
    }
    if let Some(node) = fields.get(Modulus) {
        setup = setup.with_modulus(modulus(node)?);
    }
    if let Some(node) = fields.get(Wrap) {
        setup = setup.with_wrap(node.parse().ok_or_else(|| node.is_not("true or false"))?);
    }
    if let Some(node) = fields.get(Goal) {
        setup = setup.with_goal(goal(node, state)?);
    }
    if let Some(node) = fields.get(Locked) {
        let cells = node.items("a list of cells, such as [[1, 2]]")?.into_iter().map(cell);
        setup = setup.with_locked(cells.collect::<Result<Vec<_>>>()?);
    }
    Toggle::new(states(fields.required(Start)?)?, &setup)
}

fn flip(fields: &Fields<'_>) -> Result<Toggle> {
    fields.allow(&[Field::Kind, Field::Start, Field::Buttons])?;
    let (start, holes) = states_in(states(fields.required(Field::Start)?)?, Modulus::TWO, Field::Start)?;
    let size = start.size;
    limits::check(size, WIRED).map_err(|cause| Field::Start.error(cause))?;
    let buttons = fields.required(Field::Buttons)?.items("a list with the lights of each cell")?;
    if !holes.is_empty() {
        return Err(Field::Start.error("a Flip board has no holes"));
    } else if buttons.len() != size.cells() {
        return Err(Field::Buttons.error(format!("a {size} board has {}, one for each cell", size.cells())));
    }
    let links = |button| {
        let lights = wired::lights(button, size.cells())?;
        Ok(Links::plain(lights.into_iter().map(|light| light as u16).collect()))
    };
    Ok(Toggle::flip(start, buttons.into_iter().map(links).collect::<Result<_>>()?))
}

fn cell(node: Node<'_>) -> Result<Cell> {
    let expected = "a cell: its row and its column from 1, such as [1, 2]";
    let index = |number: Node<'_>| number.whole::<usize>()?.checked_sub(1);
    let cell = match node.items(expected)?[..] {
        [row, column] => index(row).zip(index(column)),
        _ => None,
    };
    cell.map(|(row, column)| Cell::new(row, column)).ok_or_else(|| node.is_not(expected))
}

fn rule(node: Node<'_>) -> Result<Rule> {
    if node.is_list() {
        let turns =
            |cell: Node<'_>| cell.whole().ok_or_else(|| cell.is_not("a number of turns, from 0 to 255"));
        return Stencil::new(node.grid("a stencil", turns)?).map(Rule::Stencil);
    }
    node.string("a name or a stencil")?.parse().map_err(|error| Field::Rule.error(error))
}

fn modulus(node: Node<'_>) -> Result<u8> {
    node.whole().ok_or_else(|| node.is_not("a number of states from 2 to 255"))
}

fn state(node: Node<'_>) -> Result<u8> {
    node.whole().ok_or_else(|| node.is_not("a state: a whole number from 0"))
}

fn states(node: Node<'_>) -> Result<Vec<Vec<Option<u8>>>> {
    node.grid("a list of rows, such as [[0, 1], [1, 1]]", |node| {
        (!node.is_null()).then(|| state(node)).transpose()
    })
}

fn goal(node: Node<'_>, state: impl Fn(Node<'_>) -> Result<u8>) -> Result<Goal> {
    let state_or_any = |node: Node<'_>| (!node.is_null()).then(|| state(node)).transpose();
    if node.is_grid() {
        Target::new(node.grid("a list of rows", state_or_any)?).map(Goal::Target)
    } else if node.is_list() {
        let row = node.items("a list")?.into_iter().map(state_or_any).collect::<Result<Vec<_>>>()?;
        Target::new([row]).map(Goal::Target)
    } else if node.text == r#""equal""# {
        Ok(Goal::Equal)
    } else {
        let expected = r#"a state, "equal", or a state for each light with null for any"#;
        state(node).map(Goal::State).map_err(|_| node.is_not(expected))
    }
}
