//! A toggle puzzle to JSON. Reading that gives the same puzzle.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::algebra::Digits;
use crate::error::Field;
use crate::text::{Items, json_rows};
use crate::toggle::layout::{Arrangement, Form};
use crate::toggle::{Goal, Rule, Toggle};

/// The fields of a puzzle, after its `kind` if that is given. The text of a wired puzzle has none.
pub struct Object<'a>(pub Option<&'a str>, pub &'a Toggle);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.0.iter().try_for_each(|kind| object.serialize_entry(&Field::Kind, kind))?;
        self.1.write_fields(&mut object)?;
        object.end()
    }
}

impl Serialize for Toggle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kind = match self.layout.form {
            Form::Board { .. } => "board",
            Form::Flip => "flip",
            Form::Wired => "wired",
        };
        Object(Some(kind), self).serialize(serializer)
    }
}

impl Toggle {
    fn write_fields<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let circuit = &self.circuit;
        let start = self.written_states(&circuit.start.digits);
        match &self.layout.form {
            Form::Board { rule, wrap } => {
                match rule {
                    Rule::Stencil(stencil) => {
                        object.serialize_entry(&Field::Rule, &Items(|| stencil.rows()))?
                    }
                    named => object.serialize_entry(&Field::Rule, named.name())?,
                }
                object.serialize_entry(&Field::Start, &start)?;
                object.serialize_entry(&Field::Modulus, &self.modulus())?;
                object.serialize_entry(&Field::Wrap, wrap)?;
                if self.layout.unfit.is_some() {
                    object.serialize_entry(&Field::Fit, &true)?;
                }
                self.write_mechanics(object)?;
                self.write_goal(object)?;
                if let Some(symbols) = self.spelling.symbols() {
                    object.serialize_entry(&Field::Symbols, &symbols.concat())?;
                }
                if self.locked().next().is_some() {
                    let cells = Items(|| self.locked().map(|cell| [cell.row + 1, cell.column + 1]));
                    object.serialize_entry(&Field::Locked, &cells)?;
                }
                Ok(())
            }
            Form::Flip => {
                object.serialize_entry(&Field::Start, &start)?;
                object.serialize_entry(
                    &Field::Buttons,
                    &Items(|| self.buttons().map(|button| self.listed(button))),
                )
            }
            Form::Wired => {
                match &circuit.moduli {
                    Some(moduli) => object.serialize_entry(&Field::Modulus, &moduli[..])?,
                    None => object.serialize_entry(&Field::Modulus, &self.modulus())?,
                }
                if self.spelling.symbols().is_some() {
                    let symbols = Items(|| (0..self.modulus()).map(|state| self.written(state)));
                    object.serialize_entry(&Field::Symbols, &symbols)?;
                }
                if let Some(names) = &self.layout.light_names {
                    object.serialize_entry(&Field::Lights, names.list())?;
                }
                object.serialize_entry(&Field::Start, &start)?;
                self.write_goal(object)?;
                self.write_mechanics(object)?;
                object.serialize_entry(&Field::Buttons, &NamedButtons(self))
            }
        }
    }

    pub(super) fn written_states(&self, states: &Digits) -> impl Serialize {
        self.for_each_light(|light| {
            (!self.circuit.holes.contains(light)).then(|| self.written(states.get(light)))
        })
    }

    fn write_goal<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        match self.goal() {
            Goal::State(state) => object.serialize_entry(&Field::Goal, &self.written(*state)),
            Goal::Equal => object.serialize_entry(&Field::Goal, "equal"),
            Goal::Target(target) => {
                let state = |light| {
                    (!target.any.contains(light)).then(|| self.written(target.states.digits.get(light)))
                };
                object.serialize_entry(&Field::Goal, &self.for_each_light(state))
            }
        }
    }

    /// A state as it stands in JSON: by its symbol in a wired puzzle that has them.
    fn written(&self, state: u8) -> Written<'_> {
        match self.spelling.symbols().filter(|_| self.has_named_states()) {
            None => Written::Number(state.into()),
            Some(symbols) => {
                let symbol = &symbols[usize::from(state)];
                let number = symbol.parse::<i32>().ok().filter(|number| number.to_string() == *symbol);
                number.map_or(Written::Name(symbol), Written::Number)
            }
        }
    }

    /// A value for each light, in the shape of the lights.
    pub(in crate::toggle) fn for_each_light<T: Serialize>(
        &self,
        value: impl Fn(usize) -> T + Copy,
    ) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Shape<L, G> {
            List(L),
            Grid(G),
        }

        let cells = self.circuit.cells();
        match self.layout.lights {
            Arrangement::List => Shape::List(Items(move || (0..cells).map(value))),
            Arrangement::Squares | Arrangement::Hexagons(_) => Shape::Grid(json_rows(self.size(), value)),
        }
    }

    pub(super) fn written_light(&self, light: usize) -> Written<'_> {
        self.light_name(light).map_or(Written::Number(light as i32 + 1), Written::Name)
    }

    fn listed(&self, button: usize) -> Listed<'_> {
        let mut links = Vec::new();
        self.circuit.amounts(button, |light, amount| links.push((light, amount)));
        Listed(self, links)
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Written<'a> {
    Number(i32),
    Name(&'a str),
}

/// What a button turns: its lights as they were listed if each turns once, and amounts otherwise.
struct Listed<'a>(&'a Toggle, Vec<(usize, i64)>);

impl Serialize for Listed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(puzzle, links) = self;
        let name = |light: usize| puzzle.written_light(light);
        if links.iter().all(|&(_, turns)| turns == 1) {
            serializer.collect_seq(links.iter().map(|&(light, _)| name(light)))
        } else {
            serializer
                .collect_map(links.iter().map(|&(light, turns)| (name(light), puzzle.signed(light, turns))))
        }
    }
}

struct NamedButtons<'a>(&'a Toggle);

impl Serialize for NamedButtons<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let puzzle = self.0;
        serializer.collect_map(
            puzzle
                .buttons()
                .map(|button| (puzzle.button_name(button).unwrap_or_default(), puzzle.listed(button))),
        )
    }
}
