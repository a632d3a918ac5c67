//! A picture as data.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Field, Result};
use crate::paint::{Paint, not_a_cell};
use crate::puzzle::Description;
use crate::text::Items;
use crate::text::json::{self, Fields, Node};

impl Description for Paint {
    const KINDS: &'static [&'static str] = &["paint"];

    fn from_fields(_: &str, fields: &Fields<'_>) -> Result<Self> {
        fields.allow(&[Field::Kind, Field::Picture])?;
        let rows = fields.required(Field::Picture)?.items(r#"a list of rows, such as ["AB", "CC"]"#)?;
        let rows = rows.into_iter().map(row).collect::<Result<Vec<String>>>()?;
        Self::new(rows.iter().map(|row| row.chars()))
    }
}

/// A string, or a list of its letters.
fn row(node: Node<'_>) -> Result<String> {
    if !node.is_list() {
        return node.string(r#"a row, such as "AB""#);
    }
    let letter = |cell: Node<'_>| cell.parse::<char>().ok_or_else(|| cell.error(not_a_cell(cell.text)));
    node.items("a row")?.into_iter().map(letter).collect()
}

impl Serialize for Paint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry(&Field::Kind, "paint")?;
        object.serialize_entry(&Field::Picture, &Items(|| self.rows().map(String::from_utf8_lossy)))?;
        object.end()
    }
}

impl<'de> Deserialize<'de> for Paint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::deserialize(deserializer, Self::from_json)
    }
}
