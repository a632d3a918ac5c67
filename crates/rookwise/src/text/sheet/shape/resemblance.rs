//! Whether a line of text could be a damaged row. It could be one if, beside a real row:
//!
//! | The line | Example |
//! |---|---|
//! | Has as many fields, and one is a cell, a missing value or a repeated word | `wall,1,wall`, `of,of,of` |
//! | Has mostly cells or missing values, however many | `0,null`, `01x1`, `onoff,on`, `0,1.1` |
//! | Is nearly a packed row | `O1O`, `XXX`, `…x`, `null11` |
//! | Holds a whole row, with a label or a comment | `Picture: ABABA`, `011 # last` |
//! | Counts up, as column labels do | `A B C` |

use std::collections::HashSet;

use super::labels::counts_up;
use crate::text::cells::Alphabet;
use crate::text::row::{Row, is_layout, is_missing_value, symbols_in};

/// How a field is written. Where any word is a cell, only this tells the cells of a grid from prose.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Number,
    Code,
    Letter { is_capital: bool },
    Word { starts_with_capital: bool, has_small_letters: bool },
}

impl Style {
    pub fn of(field: &str) -> Option<Self> {
        let is_capital = field.starts_with(char::is_uppercase);
        match field.chars().next()? {
            '#' => Some(Self::Code),
            first if first.is_numeric() => Some(Self::Number),
            first if !first.is_alphabetic() => None,
            _ if field.len() == 1 => Some(Self::Letter { is_capital }),
            _ => Some(Self::Word {
                starts_with_capital: is_capital,
                has_small_letters: field.contains(char::is_lowercase),
            }),
        }
    }
}

pub fn is_capitalized(word: &str) -> bool {
    word.strip_prefix(char::is_uppercase)
        .is_some_and(|rest| !rest.is_empty() && rest.chars().all(char::is_lowercase))
}

pub fn has_repeat<'a>(mut fields: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    fields.any(|field| !seen.insert(field))
}

/// A real row, to which lines are compared.
pub struct Sample<'a> {
    pub row: &'a Row,
    alphabet: &'a Alphabet,
    styles: HashSet<Style>,
}

impl<'a> Sample<'a> {
    pub fn new(row: &'a Row, alphabet: &'a Alphabet) -> Self {
        Self { row, alphabet, styles: row.cells().filter_map(|(cell, _)| Style::of(cell)).collect() }
    }

    /// Whether a line would be as wide as the row, if it were split in the same way.
    pub fn is_as_wide(&self, line: &str) -> bool {
        let fields = fields(line, self.row.separator.unwrap_or(' '));
        match fields[..] {
            [run] if self.row.form.is_packed => symbols_in(run).count() == self.row.form.width,
            _ => fields.len() > 1 && fields.len() == self.row.field_count() && self.row.nesting == 0,
        }
    }

    pub fn could_be_damaged_row(&self, line: &str) -> bool {
        // Word processors make one character of three dots.
        let line = &line.replace('…', if self.alphabet.is_cell(".") { "..." } else { "…" });
        let words = self.words(line, "");
        self.are_damaged_fields(&fields(line, self.row.separator.unwrap_or(',')))
            || self.are_damaged_fields(&words)
            || (!line.starts_with("# ") || self.alphabet.is_cell("#")) && self.is_mostly_cells(&words)
            || matches!(words[..], [word] if self.is_nearly_packed(word))
            || self.holds_row(&self.words(line, "#%:=()<>"))
            || counts_up(words.iter().copied())
    }

    fn words<'b>(&self, line: &'b str, punctuation: &str) -> Vec<&'b str> {
        let is_gap = |found: char| {
            is_layout(found)
                || (found == '|' || punctuation.contains(found)) && !self.alphabet.symbols.contains(found)
        };
        line.split(is_gap).filter(|word| !word.is_empty()).collect()
    }

    /// Whether a row of this many cells could stand beside the real one. The rows of a drawn hexagon differ by one.
    fn fits(&self, width: usize) -> bool {
        width > 0 && width.abs_diff(self.row.form.width) <= usize::from(self.alphabet.has_hexagons)
    }

    /// Whether a word is a cell that would not stand out in the real row.
    fn is_like_cell(&self, word: &str) -> bool {
        let is_usual = |style| self.styles.is_empty() || self.styles.contains(&style);
        self.alphabet.is_cell(word) && (!self.alphabet.has_any_word || Style::of(word).is_none_or(is_usual))
    }

    fn are_damaged_fields(&self, fields: &[&str]) -> bool {
        let is_separated = self.row.field_count() > 1 && self.row.nesting == 0;
        let is_telling = |field: &&str| is_separated && self.is_like_cell(field) || is_missing_value(field);
        self.fits(fields.len()) && (fields.iter().any(is_telling) || has_repeat(fields.iter().copied()))
    }

    /// Whether cells make up half of the words or most of the characters, even where separators are lost.
    fn is_mostly_cells(&self, words: &[&str]) -> bool {
        let is_in_row = |word: &str| self.row.texts().any(|cell| cell == word);
        // Beside a picture in small letters, a sentence is mostly cells too.
        if let [first, others @ ..] = words
            && self.alphabet.has_any_word
            && first.strip_prefix(char::is_uppercase).is_some_and(|rest| rest.starts_with(char::is_lowercase))
            && (self.is_like_cell("a") || self.is_like_cell("word"))
            && (!others.is_empty() || first.len().abs_diff(self.row.form.width) > 1)
            && !words.iter().any(|word| word.len() > 1 && is_in_row(word))
        {
            return false;
        }
        let has_long_cells = self.row.cells().any(|(cell, _)| symbols_in(cell).nth(1).is_some());
        let is_long_cell = |word: &&str| match Style::of(word) {
            _ if is_missing_value(word) => true,
            Some(Style::Word { .. }) if self.alphabet.has_any_word => is_in_row(word),
            _ => has_long_cells && self.is_like_cell(word),
        };
        let mut lead = 0;
        for mut rest in words.iter().copied() {
            while let Some(symbol) = symbols_in(rest).next() {
                let word =
                    (2..="undefined".len()).rev().filter_map(|length| rest.get(..length)).find(is_long_cell);
                lead +=
                    word.map_or(if self.is_like_cell(symbol) { 1 } else { -1 }, |word| word.len() as isize);
                rest = &rest[word.unwrap_or(symbol).len()..];
            }
        }
        lead > 0 || 2 * words.iter().filter(|word| self.is_like_cell(word)).count() >= words.len().max(3)
    }

    /// A row in another case, or in symbols that the user forgot to name, has few different characters that are no cells.
    fn is_nearly_packed(&self, word: &str) -> bool {
        let (known, strange): (Vec<&str>, Vec<&str>) =
            symbols_in(word).partition(|symbol| self.is_like_cell(symbol));
        let is_cell_in_other_case = |symbol: &str| {
            self.is_like_cell(&symbol.to_uppercase()) || self.is_like_cell(&symbol.to_lowercase())
        };
        // `#1` and `L2` are the names of levels.
        let is_name = word.ends_with(char::is_numeric) && word.ends_with(&known.concat());
        strange.iter().filter(|symbol| !is_cell_in_other_case(symbol)).collect::<HashSet<_>>().len() <= 2
            && (self.fits(known.len() + strange.len())
                || !known.is_empty() && !is_name && !self.alphabet.has_any_word)
    }

    /// Whether a row's worth of cells stand together among other words.
    fn holds_row(&self, words: &[&str]) -> bool {
        const ENOUGH: usize = 5;
        let packed = |word: &str| {
            symbols_in(word).map(|symbol| self.is_like_cell(symbol).then_some(1)).sum::<Option<usize>>()
        };
        let cells_in = |word: &&str| if self.is_like_cell(word) { Some(1) } else { packed(word) };
        let mut runs =
            words.split(|word| cells_in(word).is_none()).map(|run| run.iter().filter_map(cells_in).sum());
        if self.alphabet.has_any_word {
            // Among letters, a longer run is more likely prose.
            let packed_rows = words.iter().filter_map(|word| packed(word)).filter(|&count| count > 1);
            packed_rows.filter(|_| self.row.field_count() == 1).chain(runs).any(|count| self.fits(count))
        } else {
            runs.any(|count| self.fits(count) || count >= self.row.form.width.min(ENOUGH))
        }
    }
}

/// The fields that are not empty, without their quotes and brackets.
fn fields(line: &str, separator: char) -> Vec<&str> {
    let pieces = line.split(|found: char| found == separator || separator == ' ' && found.is_whitespace());
    let bare = pieces.map(|piece| piece.trim_matches(|edge| is_layout(edge) && edge != '/'));
    bare.filter(|field| !field.is_empty()).collect()
}
