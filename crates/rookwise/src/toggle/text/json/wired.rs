//! Any wiring of buttons to lights, from JSON.

use std::io::Read;

use super::{goal, modulus, state};
use crate::error::{Error, Field, Result};
use crate::text::json::{self, Fields, Node};
use crate::toggle::{Toggle, Wired};

impl Toggle {
    /// Reads a wiring such as `{"modulus": 4, "start": [3, 0, 2], "goal": 0, "buttons": {"A": [1, 3]}}`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read_wired(input: impl Read) -> Result<Self, Error> {
        json::read(input, Self::from_wired_json)
    }

    pub(crate) fn from_wired_json(root: Node<'_>) -> Result<Self> {
        let fields = root.fields(r#"a wired puzzle, such as {"start": [1, 0], "buttons": {"A": [1]}}"#)?;
        if let Some(kind) = fields.get(Field::Kind).filter(|kind| kind.text != r#""wired""#) {
            return Err(kind.is_not("a wired puzzle"));
        }
        wired(&fields).map_err(|error| fields.locate(error))
    }
}

pub fn wired(fields: &Fields<'_>) -> Result<Toggle> {
    fields.allow(&[Field::Kind, Field::Modulus, Field::Start, Field::Goal, Field::Buttons])?;
    let start = fields.required(Field::Start)?.items("a list of states, such as [1, 0, 1]")?;
    let count = start.len();
    let mut wired = Wired::new(start.into_iter().map(state).collect::<Result<Vec<u8>>>()?);
    if let Some(node) = fields.get(Field::Modulus) {
        wired = wired.with_modulus(modulus(node)?);
    }
    if let Some(node) = fields.get(Field::Goal) {
        wired = wired.with_goal(goal(node)?);
    }
    for (name, node) in buttons(fields.required(Field::Buttons)?)? {
        wired = wired.with_button(name, lights(node, count)?);
    }
    wired.build()
}

/// An object, or a list of its entries. JavaScript needs that to keep names that are numbers in their order.
fn buttons<'a>(node: Node<'a>) -> Result<Vec<(String, Node<'a>)>> {
    if !node.is_list() {
        return node.entries(r#"an object such as {"A": [1, 3]}"#);
    }
    let expected = r#"a name and its lights, such as ["A", [1, 3]]"#;
    let entry = |pair: Node<'a>| match pair.items(expected)?[..] {
        [name, lights] => Ok((name.parse().ok_or_else(|| pair.is_not(expected))?, lights)),
        _ => Err(pair.is_not(expected)),
    };
    node.items(expected)?.into_iter().map(entry).collect()
}

/// The lights of a button, counted from 0.
pub fn lights(list: Node<'_>, count: usize) -> Result<Vec<usize>> {
    let index = |number: usize| (1..=count).contains(&number).then(|| number - 1);
    // A dense wiring has millions of these, and a node for each is needed only to point at a mistake.
    if let Some(lights) =
        list.parse::<Vec<usize>>().and_then(|numbers| numbers.into_iter().map(index).collect())
    {
        return Ok(lights);
    }
    let light = |item: Node<'_>| {
        item.whole().and_then(index).ok_or_else(|| item.is_not(&format!("a light from 1 to {count}")))
    };
    list.items("a list of lights, such as [1, 3]")?.into_iter().map(light).collect()
}
