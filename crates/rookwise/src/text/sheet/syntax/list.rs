//! Finds the rows of a list as they come, so that a huge list is never in memory at once.
//!
//! An inner list is a row. A row also ends at `;`, as in MATLAB, and in the outermost list at a line break. An inner list
//! may be printed with one cell on each line.

use super::fields::Splitter;
use crate::error::Result;
use crate::limits::{NESTING, ROW_BYTES};
use crate::text::row::{Parting, Row};
use crate::text::source::Source;
use crate::text::{Position, pattern};
use crate::words::quoted;

/// What an open list has held so far.
#[derive(Default)]
struct Level {
    has_rows: bool,
    has_lists: bool,
    has_semicolon_rows: bool,
}

#[derive(Default)]
pub struct List {
    open: Vec<Level>,
    /// The text of the row that is being read, without comments, and its place.
    text: String,
    start: Position,
    has_semicolon: bool,
}

impl List {
    pub fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// Reads up to the end of a row or of a list, and gives the rows with what follows them. The first call starts at the
    /// opening bracket.
    pub fn read(&mut self, source: &mut Source<'_>, splitter: &Splitter) -> Result<(Vec<Row>, Parting)> {
        let has_tuples = !splitter.symbols.contains(['(', ')']);
        loop {
            let is_between_lists = self.open.last().is_some_and(|level| level.has_lists);
            if !self.text.is_empty() {
                self.text.push_str(source.take_while(|byte| matches!(byte, b'0'..=b'9' | b',' | b' ')));
            }
            if self.text.is_empty() || self.text.ends_with([' ', ',', ';', '\n', '"', '\'']) {
                skip_code(source, if is_between_lists { "" } else { &splitter.symbols })?;
            }
            let position = source.position();
            let character =
                source.next()?.ok_or_else(|| position.error("the input ends inside a list; close it"))?;
            let is_row_ended = match character {
                '[' | '{' | '(' if has_tuples || character != '(' || self.is_closed() => {
                    self.open_list(position).map(|()| false)?
                }
                ']' | '}' | ')' if has_tuples || character != ')' => {
                    return self.close_list(position, splitter);
                }
                '\n' if self.open.len() == 1 => true,
                // `[0;1;1]` is one row, and `[0 1; 1 0]` is two.
                ';' if !self.has_semicolon && self.text.trim_end().contains([' ', ',']) => true,
                // A long list of quoted rows is handed on in parts.
                '"' | '\'' => {
                    self.read_quoted(source, character, position).map(|()| self.text.len() > ROW_BYTES)?
                }
                _ if self.text.is_empty() && (character.is_whitespace() || ",;/".contains(character)) => {
                    false
                }
                _ if is_between_lists => {
                    let cause = "stands between the lists of a list; paste the plain result";
                    return Err(position.error(format!("{} {cause}", quoted(&character.to_string()))));
                }
                _ => self.push(character, position).map(|()| false)?,
            };
            if is_row_ended && !self.text.is_empty() {
                self.hold_rows(character == ';');
                return Ok((self.take_rows(splitter, false)?, Parting::InList));
            }
        }
    }

    fn push(&mut self, character: char, position: Position) -> Result<()> {
        if self.text.is_empty() {
            self.start = position;
        } else if self.text.len() > 2 * ROW_BYTES {
            return Err(position.error(format!("this row is past the limit of {ROW_BYTES} bytes")));
        }
        self.has_semicolon |= character == ';';
        self.text.push(if character == '\t' { ' ' } else { character });
        Ok(())
    }

    fn read_quoted(&mut self, source: &mut Source<'_>, quote: char, start: Position) -> Result<()> {
        self.push(quote, start)?;
        let first = self.text.len();
        loop {
            self.text.push_str(source.take_while(|byte| byte.is_ascii_alphanumeric()));
            match source.next()? {
                Some(character) if character == quote && self.text[first..].trim().is_empty() => {
                    return Err(start.error("this cell is empty; fill it in"));
                }
                Some(character) if character == quote => return self.push(quote, start),
                Some(character) if character != '\n' => self.push(character, start)?,
                _ => return Err(start.error("this quote is not closed on its line")),
            }
        }
    }

    fn open_list(&mut self, position: Position) -> Result<()> {
        if !self.text.is_empty() {
            let cause = "stands before an inner list; paste the plain result";
            return Err(self.start.error(format!("{} {cause}", quoted(self.text.trim_end()))));
        } else if self.open.len() == NESTING {
            return Err(position.error(format!("lists are nested past the limit of {NESTING} deep")));
        }
        self.open.last_mut().into_iter().for_each(|outer| outer.has_lists = true);
        self.open.push(Level::default());
        Ok(())
    }

    fn close_list(&mut self, position: Position, splitter: &Splitter) -> Result<(Vec<Row>, Parting)> {
        let Level { has_rows, has_lists, .. } = self.open[self.open.len() - 1];
        let rows = self.take_rows(splitter, !has_rows)?;
        self.open.pop();
        if rows.is_empty() && !has_rows && !has_lists && !self.is_closed() {
            return Err(position.error("this list is empty; fill it in, or leave it out"));
        }
        if !has_rows && rows.len() == 1 {
            self.hold_rows(false);
        }
        let is_grid = has_rows || rows.len() > 1;
        Ok((rows, if is_grid { Parting::Grid } else { Parting::InList }))
    }

    fn hold_rows(&mut self, is_at_semicolon: bool) {
        if let Some(level) = self.open.last_mut() {
            level.has_rows = true;
            level.has_semicolon_rows |= is_at_semicolon;
        }
    }

    /// Splits the text so far, which is all of the innermost list if `is_whole`.
    fn take_rows(&mut self, splitter: &Splitter, is_whole: bool) -> Result<Vec<Row>> {
        let mut rows = splitter.rows(&std::mem::take(&mut self.text), self.start)?;
        let is_list = is_whole && rows.len() == 1;
        for row in &mut rows {
            row.is_list = is_list
                || self.open.last().is_some_and(|level| level.has_semicolon_rows) && row.field_count() > 1;
            row.nesting = self.open.len() - usize::from(is_list);
            (row.indent, row.empty_edge) = (0, None);
            row.has_closed_fields |= row.separator == Some(';');
        }
        self.has_semicolon = false;
        Ok(rows)
    }
}

/// Skips a comment, or the `vec!` before an inner list.
fn skip_code(source: &mut Source<'_>, symbols: &str) -> Result<()> {
    // A colour is a cell, and a lone `#`, `#N/A` and `#REF!` are faulty ones.
    const CELL: &str = r"^.(([[:xdigit:]]{3}){1,2}\b|[,;\]]|[A-Z][^a-z])";
    let length = match *source.ahead(5)? {
        [b'v', b'e', b'c', b'!', b'[', ..] => "vec!".len(),
        [b'/', b'/', ..] => source.line(ROW_BYTES)?.len(),
        [mark @ (b'#' | b'%'), _, _, ..] if !symbols.contains(char::from(mark)) => {
            if pattern!(CELL).is_match(source.text_ahead(8)?) { 0 } else { source.line(ROW_BYTES)?.len() }
        }
        _ => 0,
    };
    source.skip(length);
    Ok(())
}
