//! Reads the rows of a list as they come, so that a huge list is never in memory at once.
//!
//! A list of cells is a row. In a list of rows, a row is an inner list or a quoted string, or it ends at `;` or `/`. In the
//! outermost list a line break ends a row too, while an inner list may be printed with one cell on each line.

use super::fields::{self, Draft, is_separator, is_single_cell};
use crate::error::Result;
use crate::limits::{NESTING, ROW_BYTES};
use crate::text::Position;
use crate::text::cells::Cells;
use crate::text::row::{Parting, Row, is_missing_value};
use crate::text::source::Source;
use crate::words::quoted;

/// What an open list has held so far.
#[derive(Default)]
struct Level {
    has_rows: bool,
    has_lists: bool,
}

#[derive(Default)]
pub struct List {
    open: Vec<Level>,
    draft: Draft,
    /// What separates the next row from the last one.
    pub parting: Parting,
}

impl List {
    pub fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// Reads up to the end of a row or of the whole list. The first call starts at the opening bracket.
    pub fn read(&mut self, source: &mut Source<'_>, cells: &impl Cells) -> Result<Vec<Row>> {
        let has_tuples = !cells.is_cell("(") && !cells.is_cell(")");
        loop {
            if !self.draft.is_in_word {
                skip_code(source, cells)?;
            }
            let position = source.position();
            let character =
                source.next()?.ok_or_else(|| position.error("the input ends inside a list; close it"))?;
            let rows: Vec<Row> = match character {
                '[' | '{' | '(' if has_tuples || character != '(' || self.is_closed() => {
                    self.open_list(position)?;
                    continue;
                }
                ']' | '}' | ')' if has_tuples || character != ')' => self.close_list().into_iter().collect(),
                '"' | '\'' => self.read_quoted(source, character, cells)?,
                _ if self.ends_row(character, cells) => self.end_row().into_iter().collect(),
                _ if is_separator(character, cells) => {
                    self.draft.separate(if character == '\t' { ' ' } else { character });
                    continue;
                }
                _ => {
                    self.push(character, position)?;
                    continue;
                }
            };
            if !rows.is_empty() || self.is_closed() {
                return Ok(rows);
            }
        }
    }

    fn ends_row(&self, character: char, cells: &impl Cells) -> bool {
        let row = &self.draft.row;
        match character {
            '\n' => self.open.len() == 1,
            '/' => !row
                .words()
                .last()
                .is_some_and(|(word, _)| is_missing_value(&format!("{word}/a")) && !cells.is_cell(word)),
            // `[0;1;1]` is one row, and `[0 1; 1 0]` is two.
            ';' => {
                !self.draft.is_separated_by(';')
                    && row.only_word().is_none_or(|word| !is_single_cell(word, true, cells))
            }
            _ => false,
        }
    }

    fn push(&mut self, character: char, position: Position) -> Result<()> {
        if self.open.last().is_some_and(|level| level.has_lists) {
            let found = quoted(&character.to_string());
            return Err(
                position.error(format!("{found} stands between the lists of a list; paste the plain result"))
            );
        }
        self.draft.push(character, position)
    }

    fn open_list(&mut self, position: Position) -> Result<()> {
        if let Some((word, start)) = self.draft.row.words().last() {
            return Err(
                start.error(format!("{} stands before an inner list; paste the plain result", quoted(word)))
            );
        } else if self.open.len() == NESTING {
            return Err(position.error(format!("lists are nested past the limit of {NESTING} deep")));
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_lists = true;
        }
        self.open.push(Level::default());
        self.draft = Draft::default();
        Ok(())
    }

    fn close_list(&mut self) -> Option<Row> {
        let closed = self.open.pop().unwrap_or_default();
        if !closed.has_rows {
            return self.end_row();
        }
        let row = self.draft.finish().map(|row| self.placed(row, true));
        self.parting = Parting::Grid;
        row
    }

    /// Ends the draft as a row of the innermost open list.
    fn end_row(&mut self) -> Option<Row> {
        let row = self.draft.finish()?;
        Some(self.row_of_list(row))
    }

    fn row_of_list(&mut self, row: Row) -> Row {
        let is_enclosed = self.open.last_mut().map(|level| level.has_rows = true).is_some();
        self.placed(row, is_enclosed)
    }

    fn placed(&mut self, mut row: Row, is_enclosed: bool) -> Row {
        (row.indent, row.is_enclosed) = (0, is_enclosed);
        row.after(std::mem::take(&mut self.parting))
    }

    /// Reads a string after its opening quote. It is one cell, or else whole rows.
    fn read_quoted(&mut self, source: &mut Source<'_>, quote: char, cells: &impl Cells) -> Result<Vec<Row>> {
        let (start, mut text) = (source.position(), String::new());
        loop {
            match source.next()? {
                Some(character) if character == quote => break,
                Some(character) if character != '\n' && text.len() < ROW_BYTES => text.push(character),
                _ => return Err(start.error("the quote before this is not closed on its line")),
            }
        }
        let cell = text.trim();
        if cell.is_empty() {
            return Err(start.error("this cell is empty; fill it in"));
        } else if self.draft.row.word_count() == 0 && !is_single_cell(cell, self.open.len() == 1, cells) {
            self.draft = Draft::default();
            return Ok(fields::split(&text, start, cells)?
                .into_iter()
                .map(|row| self.row_of_list(row))
                .collect());
        }
        self.draft.separate(quote);
        cell.chars()
            .enumerate()
            .try_for_each(|(column, character)| self.push(character, start.shifted(column)))?;
        self.draft.separate(quote);
        Ok(Vec::new())
    }
}

/// Skips a comment, or the `vec!` before an inner list.
fn skip_code(source: &mut Source<'_>, cells: &impl Cells) -> Result<()> {
    let is_comment = match *source.ahead(8)? {
        [b'v', b'e', b'c', b'!', b'[', ..] => return Ok(source.skip(4)?),
        [b'/', b'/', ..] => true,
        // A `#` that is followed by a separator or a capital is a faulty cell, such as `#N/A` or `#REF!`.
        [mark @ (b'#' | b'%'), next, after, ..] => {
            let is_faulty_cell =
                b",;]".contains(&next) || next.is_ascii_uppercase() && !after.is_ascii_lowercase();
            !is_faulty_cell && !cells.is_cell(&char::from(mark).to_string())
        }
        _ => false,
    };
    while is_comment && !matches!(source.ahead(1)?, [] | [b'\r' | b'\n', ..]) {
        source.next()?;
    }
    Ok(())
}
