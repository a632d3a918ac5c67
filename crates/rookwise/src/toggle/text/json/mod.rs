//! Toggle puzzles as data: boards, Flip games and wirings.

mod doubts;
mod mechanics;
mod wired;
mod write;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

pub use self::write::Object;
use crate::algebra::Modulus;
use crate::error::{Error, Field, Result};
use crate::grid::{Cell, Size};
use crate::limits::WIRED;
use crate::puzzle::Description;
use crate::text::json::{self, Fields, Node};
use crate::toggle::circuit::wiring::Links;
use crate::toggle::goal::states_in;
use crate::toggle::{Goal, Rule, Setup, Stencil, Target, Toggle};

impl Description for Toggle {
    const KINDS: &'static [&'static str] = &["board", "wired", "flip"];

    fn json_state(&self, state: &Self::State) -> Box<RawValue> {
        json::raw(self.written_states(&self.circuit.shown(state)))
    }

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
    use Field::*;
    fields.allow(&[
        Kind, Rule, Start, Modulus, Wrap, TwoWay, Goal, Symbols, Locked, Fit, PressOnly, WalkFrom, WalkTo,
    ])?;
    fields.required(Rule)?;
    let mut setup = setup(fields)?;
    if let Some(node) = fields.get(Goal) {
        setup = setup.with_goal(goal(node, state)?);
    }
    Toggle::new(states(fields.required(Start)?)?, &setup)
}

/// The fields that a board and the settings of a board have in common.
fn setup(fields: &Fields<'_>) -> Result<Setup> {
    let symbols = |node: Node<'_>| node.string(r#"a character for each state, such as ".x""#);
    let cells = |node: Node<'_>| -> Result<Vec<Cell>> {
        node.items("a list of cells, such as [[1, 2]]")?.into_iter().map(cell).collect()
    };
    let setup = Setup::default()
        .with_rule(fields.optional(Field::Rule, rule)?)
        .with_symbols(fields.optional(Field::Symbols, symbols)?.as_deref())
        .with_modulus(fields.optional(Field::Modulus, modulus)?)
        .with_wrap(fields.optional(Field::Wrap, Node::boolean)?.unwrap_or(false))
        .with_two_way(fields.optional(Field::TwoWay, Node::boolean)?.unwrap_or(false))
        .with_fit(fields.optional(Field::Fit, Node::boolean)?.unwrap_or(false))
        .with_locked(fields.optional(Field::Locked, cells)?.unwrap_or_default())
        .with_walk_from(fields.optional(Field::WalkFrom, cell)?)
        .with_walk_to(fields.optional(Field::WalkTo, cell)?);
    match fields.get(Field::PressOnly).map(|node| (node, node.parse::<String>())) {
        Some((_, Some(typed))) => setup.with_typed_press_only(&typed),
        Some((node, None)) => Ok(setup.with_press_only(state(node)?)),
        None => Ok(setup),
    }
}

impl Setup {
    /// The fields that [`Self::from_json`] reads.
    #[doc(hidden)]
    pub const FIELDS: &[Field] = {
        use Field::*;
        &[
            Rule, Stencil, Modulus, Wrap, TwoWay, Goal, Target, Symbols, SizeLine, Size, Locked, Hole, Fit,
            PressOnly, WalkFrom, WalkTo,
        ]
    };

    /// Reads the command's flags as JSON, such as `{"rule": "king", "goal": "equal", "size": [3, 3]}`. A `stencil`
    /// and a `target` are text.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] names the field at fault, and [`Error::Input`] gives a place in the stencil or the target.
    #[doc(hidden)]
    pub fn from_json(json: &str) -> Result<Self, Error> {
        use Field::{Goal, Rule, Size, SizeLine, Stencil, Target};
        let read = json::read(json.as_bytes(), |root| {
            let fields = root.fields("the settings of a board")?;
            fields.allow(Self::FIELDS)?;
            for (one, other) in [(Rule, Stencil), (Goal, Target)] {
                if let Some((_, node)) = fields.get(one).zip(fields.get(other)) {
                    return Err(node.error(format!("give `{one}` or `{other}`, and not both")));
                }
            }
            let mut setup = setup(&fields)?
                .with_size_line(fields.optional(SizeLine, Node::boolean)?)
                .with_hole(fields.optional(Field::Hole, wired::name)?.as_deref())
                .with_size(fields.optional(Size, size)?);
            if let Some(node) = fields.get(Goal) {
                setup = match node.parse::<String>() {
                    Some(typed) => setup.with_typed_goal(&typed)?,
                    None => setup.with_goal(goal(node, state)?),
                };
            }
            let text = |field| fields.optional(field, |node| node.string("a text"));
            Ok((setup, text(Stencil)?, text(Target)?))
        });
        let (mut setup, stencil, target) = read.map_err(Error::without_place)?;
        if let Some(text) = stencil {
            let stencil = self::Stencil::read(text.as_bytes()).map_err(|error| error.in_field(Stencil))?;
            setup = setup.with_rule(self::Rule::Stencil(stencil));
        }
        if let Some(text) = target {
            let target =
                self::Target::read(text.as_bytes(), &setup).map_err(|error| error.in_field(Target))?;
            setup = setup.with_goal(self::Goal::Target(target));
        }
        Ok(setup)
    }
}

fn size(node: Node<'_>) -> Result<Size> {
    let sides = node.parse().map(|(rows, columns)| Size::new(rows, columns));
    sides.ok_or_else(|| node.is_not("a size: the rows and the columns, such as [3, 3]"))
}

fn flip(fields: &Fields<'_>) -> Result<Toggle> {
    fields.allow(&[Field::Kind, Field::Start, Field::Buttons])?;
    let (start, holes) = states_in(states(fields.required(Field::Start)?)?, Modulus::TWO, Field::Start)?;
    let size = start.size;
    size.check_limits(WIRED).map_err(|cause| Field::Start.error(cause))?;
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
        let turns = |cell: Node<'_>| {
            cell.whole_or_boolean().ok_or_else(|| cell.is_not("a number of turns, from 0 to 255"))
        };
        return Stencil::new(node.grid("a stencil", turns)?).map(Rule::Stencil);
    }
    node.string("a name or a stencil")?.parse().map_err(|error| Field::Rule.error(error))
}

fn modulus(node: Node<'_>) -> Result<u8> {
    node.whole().ok_or_else(|| node.is_not("a number of states from 2 to 255"))
}

fn state(node: Node<'_>) -> Result<u8> {
    node.whole_or_boolean().ok_or_else(|| node.is_not("a state: a whole number from 0 to 254"))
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
        let expected =
            r#"a state from 0 to 254, a symbol, "equal", or a state for each light with null for any"#;
        state(node).map(Goal::State).map_err(|_| node.is_not(expected))
    }
}
