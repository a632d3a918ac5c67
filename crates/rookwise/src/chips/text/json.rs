//! Two tables as data.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::chips::Chips;
use crate::chips::table::spelled;
use crate::error::{Field, Result};
use crate::puzzle::Description;
use crate::text::json::{self, Fields, Node};
use crate::text::json_rows;

impl Description for Chips {
    const KINDS: &'static [&'static str] = &["chips"];

    fn json_state(&self, state: &Self::State) -> Box<RawValue> {
        json::raw(json_rows(self.size, |cell| spelled(self.contents(state, cell))))
    }

    fn from_fields(_: &str, fields: &Fields<'_>) -> Result<Self> {
        fields.allow(&[Field::Kind, Field::Start, Field::Target])?;
        let table =
            |field| fields.required(field)?.grid(r#"a table, such as [["01", "1"], ["0", "1"]]"#, cell);
        Self::new(table(Field::Start)?, table(Field::Target)?)
    }
}

/// A cell is a string, since a number would lose its leading zeros.
fn cell(node: Node<'_>) -> Result<Vec<u8>> {
    let chips = node.string(r#"a cell in quotes, such as "01""#)?;
    Ok(chips.bytes().map(|chip| chip.wrapping_sub(b'0')).collect())
}

impl Serialize for Chips {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry(&Field::Kind, "chips")?;
        for (field, table) in [(Field::Start, &self.start), (Field::Target, &self.target)] {
            object.serialize_entry(
                &field,
                &json_rows(self.size, |cell| spelled(table.cell(cell).iter().copied())),
            )?;
        }
        object.end()
    }
}

impl<'de> Deserialize<'de> for Chips {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::deserialize(deserializer, Self::from_json)
    }
}
