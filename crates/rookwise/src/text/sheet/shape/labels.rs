//! Row and column labels. They are refused by name, since some could as well be cells.

use std::rc::Rc;

use crate::error::{Doubt, Error};
use crate::text::Position;
use crate::text::row::Row;

/// So many rows of a grid are searched for labels.
pub const DEPTH: usize = 3;

/// The stem and the number of a label such as `2`, `B`, `col2` or `2:`.
fn ordinal(word: &str) -> Option<(&str, u32)> {
    let word = word.trim_end_matches([':', '.', ')']);
    let stem = word.trim_end_matches(|last: char| last.is_ascii_digit());
    match (word.as_bytes(), &word[stem.len()..]) {
        (&[letter], _) if letter.is_ascii_alphabetic() => Some(("", u32::from(letter & 31))),
        (_, number) if number.len() > 1 && number.starts_with('0') && stem.is_empty() => None,
        (_, number) => Some((stem, number.parse().ok()?)),
    }
}

/// Whether there are several words, and they count up from the start.
pub fn counts_up<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let mut ordinals = words.map(ordinal).peekable();
    let Some(Some((stem, first @ (0 | 1)))) = ordinals.next() else { return false };
    ordinals.peek().is_some()
        && (first + 1..).zip(ordinals).all(|(number, found)| found == Some((stem, number)))
}

/// The line of the first row, if that row counts up.
fn top_labels(rows: &[Rc<Row>]) -> Option<usize> {
    rows.first().filter(|row| row.nesting == 0 && counts_up(row.texts())).map(|row| row.start().line)
}

/// Names labels as the likely cause of an error, where the first rows of the grid look like them.
pub fn explain(error: Error, rows: &[Rc<Row>]) -> Error {
    let Some((line, column)) = error.place() else { return error };
    let rows = &rows[..rows.len().min(DEPTH)];
    let has_left_labels = rows.iter().all(|row| row.nesting == 0 && row.field_count() > 1)
        && counts_up(rows.iter().filter_map(|row| row.texts().next()))
        && (rows.len() == DEPTH || rows.iter().any(|row| row.start() == Position { line, column }));
    let labels = match top_labels(rows) {
        Some(top) if line < top + DEPTH => format!("line {top} looks like column labels"),
        _ if has_left_labels => "the rows seem to start with labels".into(),
        _ => return error,
    };
    error.with_cause(|cause| format!("{labels}, which must be left out. Otherwise {cause}"))
}

/// For a grid that was read without an error. A row of under 4 cells counts up too often by chance.
pub fn doubt(rows: &[Rc<Row>]) -> Option<Doubt> {
    let line = top_labels(rows).filter(|_| rows[0].field_count() >= 4)?;
    let cause = format!("line {line} counts up as column labels do, and was read as a row");
    Some(Doubt { cause, remedy: None })
}
