//! Any wiring of buttons to lights, as JSON.

use std::fmt;
use std::io::Read;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::algebra::{Digits, Matrix, Modulus};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits::{WIRED, WIRING_BYTES};
use crate::text::{Position, json_complaint, read_whole};
use crate::toggle::circuit::wiring::{Links, Wiring};
use crate::toggle::circuit::{Circuit, Marks};
use crate::toggle::layout::{Arrangement, Buttons, Form, Layout, Names};
use crate::toggle::{Goal, Spelling, Target, Toggle};
use crate::words::quoted;

/// The parts stay raw at first, so that a mistake in one can be pointed at.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `start` and `buttons`")]
struct File<'a> {
    #[serde(borrow)]
    modulus: Option<&'a RawValue>,
    #[serde(borrow)]
    start: &'a RawValue,
    #[serde(borrow)]
    goal: Option<&'a RawValue>,
    #[serde(borrow)]
    buttons: Entries<'a>,
}

/// An object's entries in their order, repeated names included.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Entries<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collector<'a>(PhantomData<&'a ()>);

        impl<'de: 'a, 'a> Visitor<'de> for Collector<'a> {
            type Value = Entries<'a>;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(r#"an object such as {"A": [1, 3]}"#)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<'a>, A::Error> {
                let mut entries = Vec::new();
                while let Some(entry) = map.next_entry()? {
                    if entries.len() == WIRED {
                        return Err(de::Error::custom(format!("past the limit of {WIRED} buttons")));
                    }
                    entries.push(entry);
                }
                Ok(Entries(entries))
            }
        }

        deserializer.deserialize_map(Collector(PhantomData))
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn error(&self, part: &RawValue, cause: impl Into<String>) -> Error {
        Position::after(&self.0[..part.get().as_ptr().addr() - self.0.as_ptr().addr()]).error(cause)
    }

    fn parse<T: Deserialize<'a>>(&self, part: &'a RawValue, otherwise: &str) -> Result<T> {
        serde_json::from_str(part.get()).map_err(|_| self.error(part, otherwise))
    }

    /// The items of a list of states.
    fn states(&self, list: &'a RawValue, what: &str) -> Result<Vec<&'a RawValue>> {
        if memchr::memchr_iter(b',', list.get().as_bytes()).nth(WIRED - 1).is_some() {
            return Err(self.error(list, format!("past the limit of {WIRED} lights")));
        }
        self.parse(list, what)
    }

    fn state(&self, item: &RawValue, modulus: Modulus) -> Result<u8> {
        item.get().parse().ok().filter(|&state| state < modulus.get()).ok_or_else(|| {
            self.error(
                item,
                format!(
                    "{} is not a state from 0 to {}; mend it or `modulus`",
                    quoted(item.get()),
                    modulus.get() - 1
                ),
            )
        })
    }

    fn goal(&self, goal: &'a RawValue, start: &Matrix) -> Result<Goal> {
        let (modulus, forms) =
            (start.modulus(), r#"`goal` is a state, "equal", or a list with null for any state"#);
        match goal.get().as_bytes() {
            br#""equal""# => return Ok(Goal::Equal),
            [b'0'..=b'9', ..] => return self.state(goal, modulus).map(Goal::State),
            _ => {}
        }
        let items = self.states(goal, forms)?;
        if items.len() != start.size.columns {
            return Err(self.error(
                goal,
                format!("`goal` lists {} lights, but `start` lists {}", items.len(), start.size.columns),
            ));
        }
        let (mut states, mut any) = (Digits::zeros(modulus, items.len()), Marks::default());
        for (light, item) in items.into_iter().enumerate() {
            if item.get() == "null" {
                any.insert(light)
            } else {
                states.add_at(light, self.state(item, modulus)?)
            }
        }
        Ok(Goal::Target(Target { states: Matrix::new(start.size, states), any, holes: Marks::default() }))
    }

    fn lights(&self, name: &str, list: &'a RawValue, count: usize) -> Result<Vec<u16>> {
        let exists = |light: &u16| (1..=count).contains(&usize::from(*light));
        if let Some(lights) =
            serde_json::from_str::<Vec<u16>>(list.get()).ok().filter(|lights| lights.iter().all(exists))
        {
            return Ok(lights.into_iter().map(|light| light - 1).collect());
        }
        let items: Vec<&RawValue> = self.parse(list, "a button is a list of lights, such as [1, 3]")?;
        let stray = items
            .into_iter()
            .find(|item| !item.get().parse().is_ok_and(|light| exists(&light)))
            .unwrap_or(list);
        let cause = format!(
            "button {} names light {}, but the lights run from 1 to {count}",
            quoted(name),
            quoted(stray.get())
        );
        Err(self.error(stray, cause))
    }
}

impl Toggle {
    /// Reads a wiring such as `{"modulus": 4, "start": [3, 0, 2], "goal": 0, "buttons": {"A": [1, 3]}}`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read_wired(input: impl Read) -> Result<Self, Error> {
        let text = read_whole(input, WIRING_BYTES)?;
        let reader = Reader(&text);
        if !text.trim_ascii_start().starts_with(b"{") {
            let position = Position::after(&text[..text.len() - text.trim_ascii_start().len()]);
            return Err(position
                .error(r#"a wired puzzle is a JSON object: {"start": [1, 0], "buttons": {"A": [1]}}"#));
        }
        let file: File<'_> = serde_json::from_slice(&text).map_err(|error| {
            Position { line: error.line(), column: error.column().max(1) }.error(json_complaint(&error))
        })?;

        let modulus = file.modulus.map_or(Ok(Modulus::TWO), |part| {
            part.get()
                .parse()
                .ok()
                .and_then(Modulus::new)
                .ok_or_else(|| reader.error(part, "`modulus` is a number from 2 to 255"))
        })?;
        let items = reader.states(file.start, "`start` is a list of states, such as [1, 0, 1]")?;
        let states =
            items.into_iter().map(|item| reader.state(item, modulus)).collect::<Result<Vec<u8>>>()?;
        if states.is_empty() {
            return Err(reader.error(file.start, "`start` lists no lights"));
        }
        let start = Matrix::new(Size::new(1, states.len()), Digits::of(modulus, states));
        let goal = file.goal.map_or(Ok(Goal::State(0)), |goal| reader.goal(goal, &start))?;

        let (mut names, mut lights) = (Names::default(), Vec::new());
        for (name, list) in file.buttons.0 {
            names.push(name.clone(), "button").map_err(|cause| reader.error(list, cause))?;
            lights.push(Links::plain(reader.lights(&name, list, start.size.columns)?));
        }
        let circuit = Circuit { goal, ..Circuit::new(start, Wiring::Listed(lights.into())) };
        let layout =
            Layout { form: Form::Wired, lights: Arrangement::List, buttons: Buttons::Named(Arc::new(names)) };
        Ok(Self { circuit, layout, spelling: Spelling::Numbers })
    }
}
