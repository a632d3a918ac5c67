//! Strokes and deadlocks as text and as JSON.

use std::num::NonZeroUsize;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::grid::Line;
use crate::paint::{BLANK, Deadlock, Paint, Stroke};
use crate::puzzle::Notation;
use crate::text::tokens::{Fault, Tokens, counted, index_from};
use crate::text::{json, push_number};
use crate::words::{COLUMN, ROW, quoted};

/// An answer's values are read loosely, so that a wrong one gets a verdict that names it.
#[derive(Serialize, Deserialize)]
pub struct JsonStroke<Number = i64, Color = Value> {
    line: JsonLine,
    index: Number,
    color: Color,
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum JsonLine {
    Row,
    Column,
}

impl From<Line> for JsonLine {
    fn from(line: Line) -> Self {
        if line.is_row() { Self::Row } else { Self::Column }
    }
}

#[derive(Serialize, Deserialize)]
struct JsonDeadlock<Number = i64> {
    rows: Vec<Number>,
    columns: Vec<Number>,
}

impl Serialize for Stroke {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        JsonStroke { line: self.line.into(), index: counted(self.line.index()), color: self.color }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stroke {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stroke = JsonStroke::<NonZeroUsize, char>::deserialize(deserializer)?;
        let line = if stroke.line == JsonLine::Row { Line::Row } else { Line::Column };
        Ok(Self::new(line(stroke.index.get() - 1), stroke.color))
    }
}

impl Serialize for Deadlock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [rows, columns] = [&self.rows, &self.columns].map(|lines| from_one(lines).collect());
        JsonDeadlock { rows, columns }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Deadlock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let JsonDeadlock::<NonZeroUsize> { rows, columns } = JsonDeadlock::deserialize(deserializer)?;
        let [rows, columns] = [rows, columns].map(|lines| lines.iter().map(|line| line.get() - 1).collect());
        Ok(Self { rows, columns })
    }
}

impl Paint {
    fn line(&self, is_row: bool, number: i64) -> Result<Line, String> {
        if is_row {
            index_from(number, "row", self.size.rows).map(Line::Row)
        } else {
            index_from(number, "column", self.size.columns).map(Line::Column)
        }
    }
}

fn from_one(indices: &[usize]) -> impl ExactSizeIterator<Item = usize> {
    indices.iter().map(|index| index + 1)
}

impl Notation for Paint {
    type JsonMove = JsonStroke;

    fn longest_answer(&self) -> u64 {
        let longest_name =
            self.palette.codes().map(|color| self.palette.name(color).len()).max().unwrap_or(1);
        (15 + longest_name as u64) * self.size.lines() as u64
    }

    fn write_move(&self, stroke: Stroke, text: &mut Vec<u8>) {
        text.extend_from_slice(if stroke.line.is_row() { b"R " } else { b"K " });
        push_number(text, stroke.line.index() + 1);
        text.push(b' ');
        text.extend(self.color_name(stroke.color).bytes());
        text.push(b'\n');
    }

    fn read_move(&self, tokens: &mut Tokens<'_>) -> Result<Stroke, Fault> {
        let kind = tokens.letter("`R` or `K`", |letter| matches!(letter, b'R' | b'K'))?;
        let line = self.line(kind == b'R', tokens.integer("a row or column")?).map_err(Fault::wrong)?;
        let color = |word| self.palette.color_named(str::from_utf8(word).ok()?);
        Ok(Stroke::of(line, tokens.parsed(self.palette.expected(), color)?))
    }

    fn json_move(&self, Stroke { line, color }: Stroke) -> JsonStroke {
        JsonStroke { line: line.into(), index: line.index() as i64 + 1, color: self.color_name(color).into() }
    }

    fn read_json_move(&self, json: JsonStroke) -> Result<Stroke, String> {
        let name = json.color.as_str().map_or_else(|| json.color.to_string(), String::from);
        // A stroke that was stored without its picture has the code of its colour.
        let code = || name.parse().ok().filter(|&code| self.palette.has(code)).map(|code: char| code as u8);
        let color = self.palette.color_named(&name).or_else(|| code().filter(|code| !code.is_ascii_digit()));
        let color = color.ok_or_else(|| format!("{} is not {}", quoted(&name), self.palette.expected()))?;
        Ok(Stroke::of(self.line(json.line == JsonLine::Row, json.index)?, color))
    }

    fn describe_move(&self, stroke: Stroke) -> String {
        format!("paint {} with {}", stroke.line, self.color_name(stroke.color))
    }

    fn read_proof(&self, text: &str) -> Result<Deadlock, String> {
        let json: JsonDeadlock = serde_json::from_str(text).map_err(|error| json::complaint(&error))?;
        let indices = |is_row, numbers: Vec<i64>| {
            let indices = numbers.into_iter().map(|number| self.line(is_row, number).map(Line::index));
            let mut indices = indices.collect::<Result<Vec<_>, _>>()?;
            indices.sort_unstable();
            indices.dedup();
            Ok::<_, String>(indices)
        };
        Ok(Deadlock { rows: indices(true, json.rows)?, columns: indices(false, json.columns)? })
    }

    fn describe_proof(&self, deadlock: &Deadlock) -> String {
        let (rows, columns) =
            (ROW.listed(from_one(&deadlock.rows)), COLUMN.listed(from_one(&deadlock.columns)));
        if deadlock.rows.len() + deadlock.columns.len() == 2 {
            return format!(
                "the cell in {rows} and {columns} needs paint, but both lines have a cell that must stay blank"
            );
        }
        let or_blank = if self.has(BLANK) { ", or a cell that must stay blank" } else { "" };
        format!(
            "none of {rows} and {columns} can be painted last: each has two colours where these lines cross{or_blank}"
        )
    }
}
