//! A picture as data.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::error::{Field, Result};
use crate::grid::read_rows;
use crate::limits;
use crate::paint::palette::{Kind, Palette, PaletteBuilder, not_a_cell};
use crate::paint::{ANY, BLANK, Paint, not_a_letter};
use crate::puzzle::Description;
use crate::text::json::{self, Fields, Node};
use crate::text::row::symbols_in;
use crate::text::{Items, json_rows};

impl Description for Paint {
    const KINDS: &'static [&'static str] = &["paint"];

    fn json_state(&self, state: &Self::State) -> Box<RawValue> {
        json::raw(state.picture(&self.palette).written_picture())
    }

    fn from_fields(_: &str, fields: &Fields<'_>) -> Result<Self> {
        fields.allow(&[Field::Kind, Field::Picture])?;
        let rows = fields.required(Field::Picture)?.items(r#"a list of rows, such as ["AB", "CC"]"#)?;
        let rows = rows.into_iter().map(row).collect::<Result<Vec<_>>>()?;
        let (mut palette, mut cells) = (PaletteBuilder::default(), Vec::new());
        let size = read_rows(rows.iter().map(JsonRow::cells), Field::Picture, limits::CELLS, |cell| {
            let code = palette.cell(cell).map_err(|cause| Field::Picture.error(cause))?;
            if palette.kind == Some(Kind::Letter) && code.is_ascii_lowercase() {
                return Err(Field::Picture.error(not_a_letter(cell)));
            }
            cells.push(code);
            Ok(())
        })?;
        Ok(Self { size, cells, palette: palette.finish() })
    }
}

enum JsonRow {
    Letters(String),
    Names(Vec<String>),
}

impl JsonRow {
    fn cells(&self) -> impl Iterator<Item = &str> {
        let (letters, names) = match self {
            Self::Letters(letters) => (letters.as_str(), &[][..]),
            Self::Names(names) => ("", &names[..]),
        };
        symbols_in(letters).chain(names.iter().map(String::as_str))
    }
}

/// A string of letters, or a list of colours.
fn row(node: Node<'_>) -> Result<JsonRow> {
    if node.is_list() {
        let name = |cell: Node<'_>| {
            let number = || cell.whole::<u64>().map(|number| number.to_string());
            cell.parse().or_else(number).ok_or_else(|| cell.error(not_a_cell(cell.text)))
        };
        return node.items("a row")?.into_iter().map(name).collect::<Result<_>>().map(JsonRow::Names);
    }
    let letters = node.string(r#"a row, such as "AB" or ["red", "blue"]"#)?;
    if let Some(stray) =
        symbols_in(&letters).find(|symbol| !matches!(symbol.as_bytes(), [b'A'..=b'Z' | BLANK | ANY]))
    {
        return Err(node.error(not_a_letter(stray)));
    }
    Ok(JsonRow::Letters(letters))
}

impl Paint {
    fn written_picture(&self) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Rows<L, N> {
            Letters(L),
            Names(N),
        }

        match self.palette {
            Palette::Letters => Rows::Letters(Items(|| self.rows().map(String::from_utf8_lossy))),
            _ => Rows::Names(json_rows(self.size, |cell| self.palette.name(self.cells[cell]))),
        }
    }
}

impl Serialize for Paint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry(&Field::Kind, "paint")?;
        object.serialize_entry(&Field::Picture, &self.written_picture())?;
        object.end()
    }
}

impl<'de> Deserialize<'de> for Paint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::deserialize(deserializer, Self::from_json)
    }
}
