//! Whether a line of text could be a damaged row. It could be one if, beside a real row:
//!
//! | The line | Example |
//! |---|---|
//! | Has as many fields, and one is a cell, a missing value or a repeated word | `wall,1,wall`, `of,of,of` |
//! | Has mostly cells or missing values, however many | `0,null`, `01x1`, `onoff,on`, `0,1.1` |
//! | Is nearly a packed row | `O1O`, `XXX`, `…x`, `null11` |
//! | Holds a whole row, with a label or a comment | `Picture: ABABA`, `011 # last` |
//! | Counts up, as column labels do | `A B C` |

use std::ops::RangeInclusive;

use super::labels::counts_up;
use crate::text::cells::Cells;
use crate::text::row::{Row, is_layout, is_missing_value, symbols_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    /// As wide as a row, but unlike one in every other way.
    SameWidth,
    Row,
}

/// How a word is written. Where any word is a cell, only this tells the cells of a grid from prose.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Number,
    Letter { is_capital: bool },
    Word { starts_with_capital: bool, has_small_letters: bool },
}

fn style(word: &str) -> Option<Style> {
    let first = word.chars().next().filter(|first| first.is_alphanumeric())?;
    Some(match word.chars().nth(1) {
        _ if first.is_numeric() => Style::Number,
        None => Style::Letter { is_capital: first.is_uppercase() },
        Some(_) => Style::Word {
            starts_with_capital: first.is_uppercase(),
            has_small_letters: word.contains(char::is_lowercase),
        },
    })
}

/// What a real row looks like.
pub struct Sample<'a, C> {
    cells: &'a C,
    widths: RangeInclusive<usize>,
    /// Whether its cells stand between separators on a line of their own.
    is_separated: bool,
    /// Whether some cell is a word, such as `on`.
    has_words: bool,
    styles: Vec<Style>,
}

impl<'a, C: Cells> Sample<'a, C> {
    pub fn new(row: &Row, slack: usize, cells: &'a C) -> Self {
        let (width, mut styles) = (cells.width(row), Vec::new());
        for style in row.cells(cells.is_packed(row)).filter_map(|(cell, _)| style(cell)) {
            styles.extend((!styles.contains(&style)).then_some(style));
        }
        Self {
            cells,
            widths: width.saturating_sub(slack).max(1)..=width + slack,
            is_separated: row.word_count() > 1 && !row.is_enclosed,
            has_words: styles.iter().any(|style| matches!(style, Style::Word { .. })),
            styles,
        }
    }

    pub fn likeness(&self, line: &str) -> Likeness {
        // Word processors make one character of three dots.
        let line = &line.replace('…', if self.cells.is_cell(".") { "..." } else { "…" });
        let words: Vec<&str> =
            line.split(|character| self.is_gap(character)).filter(|word| !word.is_empty()).collect();
        let splittings =
            [[','], [';'], ['\t'], ['|']].into_iter().map(|separator| fields(line.split(separator)));
        let splittings: Vec<Vec<&str>> =
            splittings.chain([fields(line.split_whitespace()), words.clone()]).collect();
        let has_row_among_pieces =
            line.contains(['/', '|']) && line.split(['/', '|']).any(|piece| self.is_packed_row(piece.trim()));

        if splittings.iter().any(|fields| self.are_damaged_fields(fields))
            || self.is_mostly_cells(line, &words)
            || matches!(words[..], [word] if self.is_nearly_packed(word))
            || has_row_among_pieces
            || self.holds_row(line)
            || counts_up(words.iter().copied())
        {
            Likeness::Row
        } else if self.is_separated
            && splittings.iter().any(|fields| self.widths.contains(&fields.len()) && fields.len() > 1)
            || matches!(words[..], [word] if self.widths.contains(&symbols_in(word).count()))
        {
            Likeness::SameWidth
        } else {
            Likeness::None
        }
    }

    fn is_gap(&self, character: char) -> bool {
        is_layout(character) || character == '|' && !self.cells.is_cell("|")
    }

    /// Whether a word is a cell that would not stand out in the real row.
    fn is_like_cell(&self, word: &str) -> bool {
        let fits = |style| self.styles.is_empty() || self.styles.contains(&style);
        self.cells.is_cell(word) && (!C::HAS_ANY_WORD || style(word).is_none_or(fits))
    }

    fn are_damaged_fields(&self, fields: &[&str]) -> bool {
        let count =
            |is_counted: &dyn Fn(&str) -> bool| fields.iter().filter(|field| is_counted(field)).count();
        let (cells, missing) = (count(&|field| self.is_like_cell(field)), count(&is_missing_value));
        let has_repeat = (1..fields.len()).any(|place| fields[..place].contains(&fields[place]));
        let has_lost_separator = self.widths.contains(&(fields.len() + 1))
            && cells + 1 == fields.len()
            && fields.iter().any(|field| !self.is_like_cell(field) && self.has_cells_at_both_ends(field));
        let is_majority = cells + missing > 1 && 2 * (cells + missing) > fields.len();
        self.widths.contains(&fields.len()) && (self.is_separated && cells > 0 || missing > 0 || has_repeat)
            || is_majority
            || self.is_separated && has_lost_separator
            || missing > 0 && missing == fields.len()
    }

    fn has_cells_at_both_ends(&self, field: &str) -> bool {
        let mut cuts = field.char_indices().skip(1).map(|(offset, _)| field.split_at(offset));
        cuts.clone().any(|(start, _)| self.is_like_cell(start)) && cuts.any(|(_, end)| self.is_like_cell(end))
    }

    /// Whether cells make up more than half of the characters, even where separators are lost.
    fn is_mostly_cells(&self, line: &str, words: &[&str]) -> bool {
        const LONGEST_WORD: usize = "false".len();
        // Among small letters a sentence or a comment is mostly cells too.
        let is_sentence = words.first().is_some_and(|first| {
            let is_row_sized = words.len() == 1 && first.chars().count().abs_diff(*self.widths.end()) <= 1;
            first.starts_with(char::is_uppercase)
                && first.chars().nth(1).is_some_and(char::is_lowercase)
                && !is_row_sized
        });
        if C::HAS_ANY_WORD && is_sentence || line.starts_with("# ") {
            return false;
        }
        let (mut covered, mut total) = (0, 0);
        for mut rest in words.iter().copied() {
            while let Some(symbol) = symbols_in(rest).next() {
                let lengths = (2..=LONGEST_WORD).rev().filter(|_| self.has_words && !C::HAS_ANY_WORD);
                let word =
                    lengths.filter_map(|length| rest.get(..length)).find(|word| self.is_like_cell(word));
                let weight = word.map_or(1, str::len);
                covered += if word.is_some() || self.is_like_cell(symbol) { weight } else { 0 };
                total += weight;
                rest = &rest[word.unwrap_or(symbol).len()..];
            }
        }
        2 * covered > total
    }

    fn is_packed_row(&self, word: &str) -> bool {
        let width = symbols_in(word).count();
        width > 1 && self.widths.contains(&width) && symbols_in(word).all(|symbol| self.is_like_cell(symbol))
    }

    fn is_nearly_packed(&self, word: &str) -> bool {
        let (known, mut strange): (Vec<&str>, Vec<&str>) =
            symbols_in(word).partition(|symbol| self.is_like_cell(symbol));
        let is_as_wide = self.widths.contains(&(known.len() + strange.len()));
        let has_missing_value = !known.is_empty() && is_missing_value(&strange.concat());
        // `#1` and `L2` are the names of levels.
        let is_numbered_name = word.ends_with(char::is_numeric) && word.ends_with(&known.concat());
        strange.sort_unstable();
        strange.dedup();
        // A row in symbols that the user forgot to name has few different characters.
        let has_few_strangers = strange.len() <= 2;
        has_missing_value
            || is_as_wide && (has_few_strangers || strange.iter().all(|symbol| self.looks_like_cell(symbol)))
            || has_few_strangers && !known.is_empty() && !is_numbered_name && !C::HAS_ANY_WORD
    }

    /// Whether a symbol is a cell in another case, or is easily mistaken for one.
    fn looks_like_cell(&self, symbol: &str) -> bool {
        let twins = ["0Oo", "1lIi"].into_iter().filter(|twins| twins.contains(symbol)).flat_map(symbols_in);
        let cases = [symbol.to_uppercase(), symbol.to_lowercase()];
        cases.iter().any(|case| self.is_like_cell(case))
            || twins.into_iter().any(|twin| self.is_like_cell(twin))
    }

    /// Whether a row's worth of cells stand together among other words.
    fn holds_row(&self, line: &str) -> bool {
        const ENOUGH: usize = 5;
        let is_cut = |character: char| {
            self.is_gap(character)
                || "#%:=()<>".contains(character) && !self.cells.is_cell(&character.to_string())
        };
        let words: Vec<&str> = line.split(is_cut).filter(|word| !word.is_empty()).collect();
        let cells_in = |word: &&str| match self.is_like_cell(word) {
            true => Some(1),
            false => symbols_in(word).map(|symbol| self.is_like_cell(symbol).then_some(1)).sum(),
        };
        if C::HAS_ANY_WORD && words.iter().any(|word| self.is_packed_row(word)) {
            return true;
        }
        words.split(|word| cells_in(word).is_none()).any(|run| {
            let count: usize = run.iter().filter_map(cells_in).sum();
            // Among letters, a long run is more likely prose.
            if C::HAS_ANY_WORD {
                self.widths.contains(&count)
            } else {
                count >= (*self.widths.start()).min(ENOUGH)
            }
        })
    }
}

/// The fields that are not empty, without their quotes.
fn fields<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    pieces
        .map(|piece| piece.trim_matches(|edge| is_layout(edge) && edge != '/'))
        .filter(|field| !field.is_empty())
        .collect()
}
