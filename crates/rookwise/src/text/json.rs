//! JSON as a tree whose nodes know their place and their field, so that a mistake can be pointed at.

use std::fmt;
use std::io::Read;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Position, empty_input, read_whole};
use crate::error::{Error, Field, Remedy, Result};
use crate::limits::{JSON_BYTES, SIDE};
use crate::words::{list, quoted};

/// The smallest wiring worth showing to a user who gave something else.
pub const EXAMPLE: &str = r#"{"kind": "wired", "start": [1, 0], "buttons": {"A": [1], "B": [1, 2]}}"#;

/// One value of a document, not yet parsed.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a [u8],
    pub text: &'a str,
    field: Option<Field>,
}

/// The fields of an object.
pub struct Fields<'a> {
    object: Node<'a>,
    entries: Vec<(String, Node<'a>)>,
}

/// Reads a document, and lets `build` make something of its root.
pub fn read<T>(input: impl Read, build: impl FnOnce(Node<'_>) -> Result<T>) -> Result<T> {
    let document = unfenced(read_whole(input, JSON_BYTES)?);
    let mut roots = roots(&document);
    let root = roots.next().ok_or_else(empty_input)??;
    let second = match root.text.as_bytes()[0] {
        b'{' => roots.next().transpose()?,
        _ => root.puzzles()?.get(1).copied(),
    };
    match second {
        Some(second) if second.is_object() => {
            Err(second.error("a second puzzle starts here").remedied_by(Remedy::ReadAsPack))
        }
        Some(second) => Err(second.error("this follows the end of the puzzle")),
        None => build(root),
    }
}

/// The same for each object of a part of a pack. The objects follow each other, or stand in one list.
pub fn read_pack<T>(part: Vec<u8>, build: impl Fn(Node<'_>) -> Result<T>) -> Result<Vec<T>> {
    let document = unfenced(part);
    let mut pack = Vec::new();
    for root in roots(&document) {
        for node in root?.puzzles()? {
            pack.push(build(node)?);
        }
    }
    Ok(pack)
}

pub fn raw(value: impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(&value).expect("the value is JSON")
}

/// The names in the first object of a text, if the text starts as JSON objects do. Broken JSON has no names.
pub fn first_field_names(text: &str) -> Option<Vec<String>> {
    let document = unfenced(text.trim_start_matches('\u{feff}').into());
    let start = document.iter().position(|byte| !byte.is_ascii_whitespace() && *byte != b'[')?;
    let object = &document[start..];
    object.strip_prefix(b"{")?.trim_ascii_start().strip_prefix(b"\"")?;
    let entries = roots(object).next()?.and_then(|root| root.entries("an object")).unwrap_or_default();
    Some(entries.into_iter().map(|(name, _)| name).collect())
}

/// Blanks out a Markdown fence, so that every place stays where it was.
fn unfenced(mut document: Vec<u8>) -> Vec<u8> {
    if memchr::memmem::find(&document, b"```").is_some() {
        let lines = document.split_mut(|&byte| byte == b'\n');
        lines.filter(|line| line.trim_ascii_start().starts_with(b"```")).for_each(|line| line.fill(b' '));
    }
    document
}

fn roots(document: &[u8]) -> impl Iterator<Item = Result<Node<'_>>> {
    serde_json::Deserializer::from_slice(document).into_iter::<&RawValue>().map(|root| {
        let root = root.map_err(|error| syntax_error(document, &error))?;
        Ok(Node { document, text: root.get(), field: None })
    })
}

/// The same for a value in any format that describes itself. A place in its JSON would mean nothing there.
pub fn deserialize<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    build: impl FnOnce(Node<'_>) -> Result<T>,
) -> Result<T, D::Error> {
    let mut document = Vec::new();
    serde_transcode::transcode(deserializer, &mut serde_json::Serializer::new(&mut document))
        .map_err(de::Error::custom)?;
    read(document.as_slice(), build).map_err(|error| de::Error::custom(error.without_place()))
}

fn syntax_error(document: &[u8], error: &serde_json::Error) -> Error {
    let reminder = match document.trim_ascii_start().first() {
        Some(b'{' | b'[') if error.is_syntax() => {
            "; JSON has double quotes, and no comment, NaN or trailing comma".into()
        }
        Some(b'{' | b'[') => String::new(),
        _ => format!("; the text must be JSON, such as {EXAMPLE}"),
    };
    // The parser counts a line's bytes, and people its characters.
    let lines = document.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
    let offset = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
    Position::after(&document[..offset.min(document.len())]).error(format!("{}{reminder}", complaint(error)))
}

/// A JSON error without its position, and short even if it repeats a long string.
pub fn complaint(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    cause.chars().take(200).map(|character| if character.is_control() { ' ' } else { character }).collect()
}

impl<'a> Node<'a> {
    pub fn error(self, cause: impl Into<String>) -> Error {
        let offset = self.text.as_ptr().addr() - self.document.as_ptr().addr();
        let Position { line, column } = Position::after(&self.document[..offset]);
        Error::Input { line, column, field: self.field, cause: cause.into(), remedy: None }
    }

    /// An error that says what should stand here.
    pub fn is_not(self, expected: &str) -> Error {
        self.error(format!("{} is not {expected}", quoted(self.text)))
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    /// Whether it is a list that starts with a list.
    pub fn is_grid(self) -> bool {
        self.text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['))
    }

    /// The objects of a list of objects, or else the value itself.
    fn puzzles(self) -> Result<Vec<Self>> {
        let has_objects = self.text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));
        if has_objects { self.items("a list") } else { Ok(vec![self]) }
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.text).ok()
    }

    pub fn string(self, expected: &str) -> Result<String> {
        self.parse().ok_or_else(|| self.is_not(expected))
    }

    pub fn boolean(self) -> Result<bool> {
        self.parse().ok_or_else(|| self.is_not("true or false"))
    }

    /// A whole number, or a boolean as 0 or 1. Only a state or an amount can be meant by a boolean.
    pub fn whole_or_boolean<T: TryFrom<i64>>(self) -> Option<T> {
        self.whole().or_else(|| i64::from(self.text.parse::<bool>().ok()?).try_into().ok())
    }

    /// A whole number, as arrays of floats write one too.
    pub fn whole<T: TryFrom<i64>>(self) -> Option<T> {
        let number = self.text.parse().ok();
        let float =
            || self.text.parse::<f64>().ok().filter(|float| float.fract() == 0.0 && float.abs() < 1e15);
        number.or_else(|| float().map(|float| float as i64))?.try_into().ok()
    }

    pub fn items(self, expected: &str) -> Result<Vec<Self>> {
        if self.is_list() { Ok(self.children()?.1) } else { Err(self.is_not(expected)) }
    }

    /// An object's entries in their order, repeated names included.
    pub fn entries(self, expected: &str) -> Result<Vec<(String, Self)>> {
        if !self.is_object() {
            return Err(self.is_not(expected));
        }
        self.children().map(|(names, values)| names.into_iter().zip(values).collect())
    }

    /// A list of rows, with what `cell` makes of each item.
    pub fn grid<T>(self, expected: &str, cell: impl Fn(Self) -> Result<T>) -> Result<Vec<Vec<T>>> {
        let row = |row: Self| row.items("a row: a list of cells")?.into_iter().map(&cell).collect();
        self.items(expected)?.into_iter().map(row).collect()
    }

    pub fn fields(self, expected: &str) -> Result<Fields<'a>> {
        let named = |(name, node): (String, Self)| {
            let field = name.parse().ok();
            (name, Self { field, ..node })
        };
        Ok(Fields { object: self, entries: self.entries(expected)?.into_iter().map(named).collect() })
    }

    /// The fields of a puzzle, and its kind, which is one of `kinds`.
    pub fn puzzle(self, kinds: &[&str]) -> Result<(String, Fields<'a>)> {
        let expected = r#"a puzzle, such as {"kind": "paint", "picture": ["AB"]}"#;
        let fields = self.fields(expected)?;
        let fields = fields.puzzle_of_level()?.map_or(Ok(fields), |puzzle| puzzle.fields(expected))?;
        let node = fields.required(Field::Kind)?;
        let kind = node.string("the name of a kind")?;
        if !kinds.contains(&kind.as_str()) {
            return Err(node.error(format!("{} is none of {}", quoted(&kind), list(kinds.iter()))));
        }
        Ok((kind, fields))
    }

    fn children(self) -> Result<(Vec<String>, Vec<Self>)> {
        let children = serde_json::Deserializer::from_str(self.text).deserialize_any(Children(self));
        children.map_err(|error| self.error(complaint(&error)))
    }
}

impl<'a> Fields<'a> {
    /// Refuses a field that is not `known`, or that is given twice.
    pub fn allow(&self, known: &[Field]) -> Result<()> {
        for (place, (name, node)) in self.entries.iter().enumerate() {
            if !node.field.is_some_and(|field| known.contains(&field)) {
                let known = list(known.iter().map(|field| format!("`{field}`")));
                let cause = format!("there is no field {}; the fields are {known}", quoted(name));
                return Err(Node { field: None, ..*node }.error(cause));
            } else if self.entries[..place].iter().any(|(earlier, _)| earlier == name) {
                return Err(node.error("the field is given twice"));
            }
        }
        Ok(())
    }

    /// The puzzle of a generated level, which has its `answer` or its number of `moves` beside it.
    fn puzzle_of_level(&self) -> Result<Option<Node<'a>>> {
        let Some((_, puzzle)) = self.entries.iter().find(|(name, _)| name == "puzzle") else {
            return Ok(None);
        };
        let is_known = |(name, node): &&(String, Node<'_>)| match name.as_str() {
            "puzzle" => std::ptr::eq(node.text, puzzle.text),
            "moves" => node.whole::<u64>().is_some(),
            other => other == "answer",
        };
        let other = self.entries.iter().find(|entry| !is_known(entry));
        other.map_or(Ok(Some(*puzzle)), |(name, node)| {
            Err(node.error(format!("a level has a `puzzle` and its `answer`, and no such {}", quoted(name))))
        })
    }

    /// A field, unless it is missing or null.
    pub fn get(&self, field: Field) -> Option<Node<'a>> {
        self.entries.iter().map(|(_, node)| *node).find(|node| node.field == Some(field) && !node.is_null())
    }

    /// What `read` makes of a field that may be missing.
    pub fn optional<T>(&self, field: Field, read: impl FnOnce(Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(field).map(read).transpose()
    }

    pub fn required(&self, field: Field) -> Result<Node<'a>> {
        self.get(field)
            .ok_or_else(|| Node { field: Some(field), ..self.object }.error("the field is missing"))
    }

    /// Gives a bad value the place that it was read from.
    pub fn locate(&self, error: Error) -> Error {
        let Error::Value { field, indices, cause, remedy } = error else { return error };
        let mut node = self.get(field).unwrap_or(Node { field: Some(field), ..self.object });
        for index in indices {
            let child = node.children().ok().and_then(|(_, children)| children.get(index).copied());
            node = child.unwrap_or(node);
        }
        remedy.into_iter().fold(node.error(cause), Error::remedied_by)
    }
}

/// Collects the names and the values inside a node, and stops at more than a grid has in a row.
struct Children<'a>(Node<'a>);

impl<'a> Children<'a> {
    fn add<E: de::Error>(&self, values: &mut Vec<Node<'a>>, value: &'a RawValue) -> Result<(), E> {
        if values.len() == SIDE {
            return Err(E::custom(format!("past the limit of {SIDE} items")));
        }
        values.push(Node { text: value.get(), ..self.0 });
        Ok(())
    }
}

impl<'a> Visitor<'a> for Children<'a> {
    type Value = (Vec<String>, Vec<Node<'a>>);

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut values = Vec::new();
        while let Some(value) = list.next_element()? {
            self.add(&mut values, value)?;
        }
        Ok((Vec::new(), values))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let (mut names, mut values) = (Vec::new(), Vec::new());
        while let Some((name, value)) = object.next_entry()? {
            names.push(name);
            self.add(&mut values, value)?;
        }
        Ok((names, values))
    }
}
