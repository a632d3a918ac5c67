//! A row of words, and the symbols that a word is made of.

use std::ops::Range;

use super::Position;
use crate::error::Result;
use crate::limits::{ROW_BYTES, SIDE};

/// Whether a character is part of the layout, and so can never be a cell.
pub fn is_layout(character: char) -> bool {
    character.is_whitespace() || ",;/[]{}\"'".contains(character)
}

/// It asks for a character to be drawn as text or as an emoji, and comes and goes as text is copied.
fn is_variation_selector(character: char) -> bool {
    matches!(character, '\u{FE0E}' | '\u{FE0F}')
}

/// The symbols that stand side by side: each a character, with any variation selector or keycap after it.
pub fn symbols_in(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?.len_utf8();
        let rest = text[first..].trim_start_matches(|next| is_variation_selector(next) || next == '\u{20E3}');
        let symbol = &text[..text.len() - rest.len()];
        text = rest;
        Some(symbol)
    })
}

pub fn is_same_symbol(one: &str, other: &str) -> bool {
    let is_kept = |character: &char| !is_variation_selector(*character);
    one.chars().filter(is_kept).eq(other.chars().filter(is_kept))
}

/// A number as an array of floats prints it: `1.`, `1.0` or `1e+00`.
pub fn float_in(word: &str) -> Option<f64> {
    let is_float = word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
        && word.contains(['.', 'e', 'E']);
    is_float.then(|| word.parse().ok())?
}

/// Whether a word is what a spreadsheet or a programming language prints where it has no value.
pub fn is_missing_value(word: &str) -> bool {
    const WORDS: [&str; 11] =
        ["nan", "na", "<na>", "n/a", "#n/a", "nat", "null", "none", "nil", "undefined", "missing"];
    let is_error_code =
        word.starts_with('#') && word.ends_with(['!', '?']) && !word.contains([' ', ',', ';']);
    is_error_code || WORDS.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// What stands between a row and the one before it. A later variant separates them more firmly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parting {
    /// A bracket or a quote.
    #[default]
    InList,
    /// A slash or a bar within a line.
    InLine,
    Line,
    BlankLine,
    /// The end of a list of rows.
    Grid,
    Title,
}

/// The words of one row.
#[derive(Default)]
pub struct Row {
    text: String,
    spans: Vec<(Range<usize>, Position)>,
    pub parting: Parting,
    /// Whether it is one row in a list of rows, and so can be no size line or label.
    pub is_enclosed: bool,
    /// Whether it is a line of text that was too like a row to be dropped as a title.
    pub may_be_title: bool,
    /// How many empty spreadsheet cells stand before the first word.
    pub indent: usize,
    /// The position after the last word.
    pub end: Position,
}

impl Row {
    pub fn word_count(&self) -> usize {
        self.spans.len()
    }

    pub fn words(&self) -> impl Iterator<Item = (&str, Position)> {
        self.spans.iter().map(|(span, position)| (&self.text[span.clone()], *position))
    }

    /// The row's only word, if it has just one.
    pub fn only_word(&self) -> Option<&str> {
        (self.spans.len() == 1).then_some(&self.text)
    }

    /// The row's cells: the symbols of its one word if it is `packed`, and its words otherwise.
    pub fn cells(&self, packed: bool) -> impl Iterator<Item = (&str, Position)> {
        let symbols =
            symbols_in(if packed { &self.text } else { "" }).scan(self.start(), |position, symbol| {
                let after = position.shifted(if symbol.len() == 1 { 1 } else { symbol.chars().count() });
                Some((symbol, std::mem::replace(position, after)))
            });
        symbols.chain(self.words().take(if packed { 0 } else { usize::MAX }))
    }

    pub fn start(&self) -> Position {
        self.spans.first().map_or(self.end, |(_, position)| *position)
    }

    pub fn has_only_digits(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub(super) fn after(self, parting: Parting) -> Self {
        Self { parting, ..self }
    }

    pub(super) fn begin_word(&mut self, position: Position) -> Result<()> {
        if self.spans.len() == SIDE {
            return Err(position.error(format!("this row is past the limit of {SIDE} columns")));
        }
        self.spans.push((self.text.len()..self.text.len(), position));
        Ok(())
    }

    pub(super) fn push(&mut self, character: char, position: Position) -> Result<()> {
        if character == '\0' {
            return Err(position.error("a NUL byte; save the file as UTF-8 text"));
        } else if self.text.len() >= ROW_BYTES {
            return Err(position.error(format!("this row is past the limit of {ROW_BYTES} bytes")));
        }
        self.text.push(character);
        self.end = position.shifted(1);
        if let Some((span, _)) = self.spans.last_mut() {
            span.end = self.text.len();
        }
        Ok(())
    }
}
