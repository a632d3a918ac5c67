//! Splits a text into rows at `/`, and each row into fields at its one separator.
//!
//! No cell holds a quote, so nothing is unescaped. That makes this splitter faster than the `csv` crates.

use crate::error::Result;
use crate::limits::SIDE;
use crate::text::Position;
use crate::text::row::Row;

/// A row is split at the first of these that it holds outside quotes. The later ones may pad its fields.
const SEPARATORS: [char; 5] = ['|', ';', ',', '\t', ' '];

#[derive(Default)]
pub struct Splitter {
    /// The symbols that the user has named.
    pub symbols: String,
}

impl Splitter {
    pub fn is_separator(&self, character: char) -> bool {
        matches!(character, ';' | ',' | '\t' | ' ') || character == '|' && !self.symbols.contains('|')
    }

    /// The rows of a text that lies at `start`. A text of only separators has none.
    pub fn rows(&self, text: &str, start: Position) -> Result<Vec<Row>> {
        if let Some((row, _)) = text.split_once("//") {
            return Err(start.past(row).error("a comment cannot share a line with a row; leave it out"));
        }
        let (plain, mut cursor) = (normalized(text), Cursor { text, offset: 0, position: start });
        let (mut rows, mut first, mut is_quoted) = (Vec::new(), 0, false);
        for offset in memchr::memchr2_iter(b'/', b'"', plain.as_bytes()).chain([plain.len()]) {
            if plain[offset..].starts_with('"') {
                is_quoted = !is_quoted;
            } else if !is_quoted && !is_in_missing_value(&plain, offset) {
                rows.extend(self.row(&plain[first..offset], first, &mut cursor)?);
                first = offset + 1;
            }
        }
        if is_quoted { Err(cursor.at(first).error("a quote in this row is not closed")) } else { Ok(rows) }
    }

    fn row(&self, text: &str, offset: usize, cursor: &mut Cursor<'_>) -> Result<Option<Row>> {
        let (before, rest) =
            text.split_at(text.len() - text.trim_start_matches(|edge| self.is_separator(edge)).len());
        let (middle, after) = rest.split_at(rest.trim_end_matches(|edge| self.is_separator(edge)).len());
        let is_used =
            |separator: char| middle.split('"').step_by(2).any(|outside| outside.contains(separator));
        let mut row = Row::default();
        row.separator = SEPARATORS.into_iter().find(|&mark| self.is_separator(mark) && is_used(mark));
        let marks = before.matches(['|', ';', ',']).count();
        (row.indent, row.padding) =
            (if marks > 0 { marks } else { before.matches('\t').count() }, after.len());
        // One bar at an end is the frame of a table.
        row.empty_edge = SEPARATORS[..4].iter().copied().find(|&mark| {
            row.separator.is_none_or(|separator| separator == mark)
                && [before, after].iter().any(|edge| edge.matches(mark).count() > usize::from(mark == '|'))
        });

        let (separator, mut is_in_quotes) = (row.separator.unwrap_or(' '), false);
        let ends_field = |character: char| {
            is_in_quotes ^= character == '"';
            character == separator && !is_in_quotes
        };
        let (mut are_all_quoted, mut follows_empty) = (true, false);
        // Files that were joined keep their byte order marks.
        let pieces = middle.trim_start_matches('\u{feff}').split(ends_field);
        for piece in pieces.filter(|piece| separator != ' ' || !piece.is_empty()).map(str::trim_ascii) {
            let inside = piece.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let field = inside.map_or(piece, str::trim_ascii);
            let start = offset + field.as_ptr().addr() - text.as_ptr().addr();
            if field.is_empty() {
                follows_empty = row.field_count() > 0;
                (row.indent, row.empty_edge) = (row.indent + usize::from(!follows_empty), row.separator);
            } else if follows_empty {
                return Err(cursor.at(start).error("the cell before this one is empty; fill it in"));
            } else if row.field_count() == SIDE {
                return Err(cursor.at(start).error(format!("this row is past the limit of {SIDE} columns")));
            } else {
                row.push(field, cursor.at(start));
                are_all_quoted &= inside.is_some();
            }
        }
        row.has_closed_fields = are_all_quoted || row.separator == Some('|');
        row.end = cursor.at(offset + before.len() + middle.len());
        Ok((row.field_count() > 0).then_some(row))
    }
}

/// Whether a slash belongs to a spreadsheet's `n/a` or `#DIV/0!`, which is one faulty cell.
fn is_in_missing_value(text: &str, slash: usize) -> bool {
    let is_edge = |place: usize| text.as_bytes().get(place).is_none_or(|byte| b" \t,;|#".contains(byte));
    let is_named =
        text.get(slash.saturating_sub(1)..slash + 2).is_some_and(|word| word.eq_ignore_ascii_case("n/a"));
    is_named && is_edge(slash.wrapping_sub(2)) && is_edge(slash + 2) || text[slash..].starts_with("/0!")
}

/// The text with `"` for its quotes and one kind of space, and with every byte in its place. A spreadsheet's lone
/// apostrophe becomes a space.
fn normalized(text: &str) -> String {
    let mut quotes =
        memchr::memchr2_iter(b'"', b'\'', text.as_bytes()).map(|offset| char::from(text.as_bytes()[offset]));
    let (first, is_lone) = (quotes.next(), quotes.next().is_none());
    let is_plain = |byte: u8| matches!(byte, b'\t' | b' '..=b'&' | b'('..=b'~');
    if (first.is_none() || !is_lone) && text.bytes().all(is_plain) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '"' | '\'' if is_lone => plain.push(' '),
            '"' | '\'' => plain.push(if first == Some(character) { '"' } else { '\'' }),
            _ if character.is_whitespace() && character != '\t' => {
                plain.push_str(&"   "[..character.len_utf8()])
            }
            _ => plain.push(character),
        }
    }
    plain
}

/// Turns rising offsets of a text into positions.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    position: Position,
}

impl Cursor<'_> {
    fn at(&mut self, offset: usize) -> Position {
        (self.position, self.offset) = (self.position.past(&self.text[self.offset..offset]), offset);
        self.position
    }
}
