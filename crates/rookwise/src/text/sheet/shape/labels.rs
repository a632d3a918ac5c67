//! Row and column labels. They are refused by name, since some could as well be cells.

use crate::error::{Doubt, Error};
use crate::text::Position;
use crate::text::row::Row;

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

/// The edges of a grid so far.
#[derive(Default)]
pub struct Edges {
    /// Where the first row starts, if it counts up.
    top: Option<Position>,
    /// The first word of each of the first rows, if those have several.
    left: Vec<(String, Position)>,
    rows: usize,
}

impl Edges {
    const DEPTH: usize = 3;

    pub fn note(&mut self, row: &Row) {
        if row.is_enclosed {
            return;
        } else if self.rows == 0 && counts_up(row.words().map(|(word, _)| word)) {
            self.top = Some(row.start());
        }
        if self.left.len() == self.rows && self.rows < Self::DEPTH && row.word_count() > 1 {
            self.left.extend(row.words().next().map(|(word, position)| (word.into(), position)));
        }
        self.rows += 1;
    }

    /// Names labels as the likely cause of an error, where the edges look like them.
    pub fn explain(&self, error: Error) -> Error {
        let Some((line, column)) = error.place() else { return error };
        let is_in_label = self.left.iter().any(|(_, start)| *start == Position { line, column });
        let has_left = counts_up(self.left.iter().map(|(word, _)| word.as_str()))
            && (is_in_label || self.left.len() == Self::DEPTH);
        let labels = match self.top {
            Some(top) if line <= top.line + 2 => format!("line {} looks like column labels", top.line),
            _ if has_left => "the rows seem to start with labels".into(),
            _ => return error,
        };
        error.with_cause(|cause| format!("{labels}, which must be left out. Otherwise {cause}"))
    }

    /// For a grid that was read without an error, although its first row counts up.
    pub fn doubt(&self, columns: usize) -> Option<Doubt> {
        // A shorter row counts up too often by chance.
        const LEAST_COLUMNS: usize = 4;
        let line = self.top.filter(|_| columns >= LEAST_COLUMNS)?.line;
        Some(Doubt {
            cause: format!("line {line} counts up as column labels do, and was read as a row"),
            remedy: None,
        })
    }
}
