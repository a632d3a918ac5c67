//! A row of fields, and the symbols that a field is made of.

use std::ops::Range;

use super::Position;
use crate::grid::Size;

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
    InList,
    /// A slash or a bar within a line.
    InLine,
    #[default]
    Line,
    /// The rule under the head of a Markdown table.
    TableRule,
    BlankLine,
    /// The end of a list of rows, or a Markdown fence.
    Grid,
    Title,
}

/// The fields of one row. The syntax step fills in how they are written, and the shape step adds `form`.
#[derive(Default)]
pub struct Row {
    text: String,
    spans: Vec<(Range<usize>, Position)>,
    pub parting: Parting,
    /// What stands between the fields, if there are several.
    pub separator: Option<char>,
    /// Whether bars, quotes or the semicolons of a list close each field, so that a field can be a whole row.
    pub has_closed_fields: bool,
    /// Whether the row has brackets of its own, or is set off by MATLAB's semicolons.
    pub is_list: bool,
    /// How many lists of rows stand around it. Such a row can be no size line or label.
    pub nesting: usize,
    /// How many empty fields stand before the first field.
    pub indent: usize,
    /// The separator beside an empty field at either end.
    pub empty_edge: Option<char>,
    /// The position after the last field, and the number of spaces that follow.
    pub end: Position,
    pub padding: usize,
    pub form: Form,
}

/// What a row is in a puzzle's alphabet.
#[derive(Default)]
pub struct Form {
    /// Whether the cells are the symbols of the only field.
    pub is_packed: bool,
    pub width: usize,
    /// Whether it is made of cells, and is no prose.
    pub is_valid: bool,
    /// Whether it could also be the first row of a grid.
    pub may_start_grid: bool,
    /// The size that it would state as a size line.
    pub size: Option<Size>,
    /// Whether its line holds other rows too.
    pub shares_line: bool,
    /// Whether it is a line of text that was too like a row to be dropped as a title.
    pub may_be_title: bool,
}

impl Row {
    pub fn field_count(&self) -> usize {
        self.spans.len()
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, Position)> + Clone {
        self.spans.iter().map(|(span, position)| (&self.text[span.clone()], *position))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields().map(|(text, _)| text)
    }

    pub fn only_field(&self) -> Option<&str> {
        (self.spans.len() == 1).then_some(&self.text)
    }

    /// The symbols of the only field if the row is packed, and otherwise the fields.
    pub fn cells(&self) -> impl Iterator<Item = (&str, Position)> {
        let (run, fields) = if self.form.is_packed { (&*self.text, 0) } else { ("", usize::MAX) };
        let symbols = symbols_in(run).scan(self.start(), |position, symbol| {
            let after = position.shifted(if symbol.len() == 1 { 1 } else { symbol.chars().count() });
            Some((symbol, std::mem::replace(position, after)))
        });
        symbols.chain(self.fields().take(fields))
    }

    pub fn start(&self) -> Position {
        self.spans.first().map_or(self.end, |(_, position)| *position)
    }

    /// All fields, with nothing between them.
    pub fn joined(&self) -> &str {
        &self.text
    }

    pub fn has_only_digits(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub(super) fn push(&mut self, field: &str, start: Position) {
        self.spans.push((self.text.len()..self.text.len() + field.len(), start));
        self.text.push_str(field);
    }
}
