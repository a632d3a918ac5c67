//! Moves and counts as text and as JSON.

use std::num::NonZeroUsize;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::chips::{Chips, Counts, Transfer};
use crate::grid::Cell;
use crate::puzzle::Notation;
use crate::text::tokens::{Fault, Tokens, cell_from, counted};
use crate::text::{json, push_cell};
use crate::words::Noun;

#[derive(Serialize, Deserialize)]
pub struct JsonTransfer<Number = i64> {
    from: [Number; 2],
    to: [Number; 2],
}

impl Serialize for Transfer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [from, to] = [self.from, self.to].map(|cell| [cell.row, cell.column].map(counted));
        JsonTransfer { from, to }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Transfer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let cell = |[row, column]: [NonZeroUsize; 2]| Cell::new(row.get() - 1, column.get() - 1);
        JsonTransfer::deserialize(deserializer).map(|step| Self::new(cell(step.from), cell(step.to)))
    }
}

impl Notation for Chips {
    type JsonMove = JsonTransfer;

    fn longest_answer(&self) -> u64 {
        4 * 20 * self.start.chips() as u64
    }

    fn write_move(&self, step: Transfer, text: &mut Vec<u8>) {
        push_cell(text, step.from);
        text.push(b' ');
        push_cell(text, step.to);
        text.push(b'\n');
    }

    fn read_move(&self, tokens: &mut Tokens<'_>) -> Result<Transfer, Fault> {
        Ok(Transfer { from: tokens.cell(self.size)?, to: tokens.cell(self.size)? })
    }

    fn json_move(&self, step: Transfer) -> JsonTransfer {
        let [from, to] =
            [step.from, step.to].map(|cell| [cell.row, cell.column].map(|index| index as i64 + 1));
        JsonTransfer { from, to }
    }

    fn read_json_move(&self, json: JsonTransfer) -> Result<Transfer, String> {
        Ok(Transfer { from: cell_from(json.from, self.size)?, to: cell_from(json.to, self.size)? })
    }

    fn describe_move(&self, step: Transfer) -> String {
        format!("move the rightmost chip of {} to the left end of {}", step.from, step.to)
    }

    fn read_proof(&self, text: &str) -> Result<Counts, String> {
        serde_json::from_str(text).map_err(|error| json::complaint(&error))
    }

    fn describe_proof(&self, counts: &Counts) -> String {
        let [start, target] = [0, 1].map(|side| {
            let zeros = Noun("zero", "zeros").counted(counts.zeros[side]);
            format!("{zeros} and {}", Noun("one", "ones").counted(counts.ones[side]))
        });
        format!("no move changes a chip, but the start has {start} and the target has {target}")
    }
}
