//! Splits one line into rows of words.
//!
//! Bars and quotes each enclose pieces of a line. If one of those pieces is a single cell, they separate cells, as in
//! `0|1|1`. Otherwise each piece is a row, as in `011|100`.

use crate::error::Result;
use crate::text::Position;
use crate::text::cells::Cells;
use crate::text::row::{Parting, Row, is_missing_value, symbols_in};

const QUOTES: [char; 2] = ['"', '\''];

/// What stands between two words.
#[derive(Clone, Copy, Default)]
struct Gap {
    tabs: usize,
    marks: usize,
    /// The last comma, semicolon or bar.
    mark: Option<char>,
}

/// A row that is being read.
#[derive(Default)]
pub struct Draft {
    pub row: Row,
    gap: Gap,
    first_gap: Option<Gap>,
    pub is_in_word: bool,
}

impl Draft {
    /// Takes a character that separates words.
    pub fn separate(&mut self, character: char) {
        self.is_in_word = false;
        match character {
            ',' | ';' | '|' => (self.gap.marks, self.gap.mark) = (self.gap.marks + 1, Some(character)),
            '\t' => self.gap.tabs += 1,
            _ => {}
        }
    }

    /// Takes a character of a word.
    pub fn push(&mut self, character: char, position: Position) -> Result<()> {
        if !self.is_in_word {
            let gap = std::mem::take(&mut self.gap);
            let separators = if gap.marks > 0 { gap.marks } else { gap.tabs };
            if self.row.word_count() == 0 {
                self.row.indent = separators;
            } else if separators > 1 {
                return Err(position.error("the cell before this one is empty; fill it in"));
            } else if self.first_gap.get_or_insert(gap).mark != gap.mark {
                // `0 1; 1 0` is two rows to some people and one row to others.
                return Err(position.error(
                    "this row separates its cells in two ways; use one separator, and end a row with a line break or `/`",
                ));
            }
            self.row.begin_word(position)?;
            self.is_in_word = true;
        }
        self.row.push(character, position)
    }

    /// Whether the words so far are separated by this mark.
    pub fn is_separated_by(&self, mark: char) -> bool {
        self.first_gap.is_some_and(|gap| gap.mark == Some(mark))
    }

    /// The row, unless it has no words. The draft starts anew.
    pub fn finish(&mut self) -> Option<Row> {
        Some(std::mem::take(self).row).filter(|row| row.word_count() > 0)
    }
}

pub fn is_separator(character: char, cells: &impl Cells) -> bool {
    character.is_whitespace() || ",;\"'".contains(character) || character == '|' && !cells.is_cell("|")
}

/// Whether a piece between bars or quotes is one cell. A word that could also be a packed row, as `tan` could in a picture,
/// is taken as a row if it is in capitals or if `fits_as_row`.
pub fn is_single_cell(piece: &str, fits_as_row: bool, cells: &impl Cells) -> bool {
    let is_packed_row = symbols_in(piece).nth(1).is_some()
        && cells.is_run(piece)
        && (fits_as_row || !piece.contains(char::is_lowercase));
    (cells.is_cell(piece) || is_missing_value(piece)) && !is_packed_row
}

type Piece<'a> = (&'a str, Position);

/// The pieces between the characters for which `is_cut` holds, given their offsets.
fn pieces<'a>((text, start): Piece<'a>, is_cut: impl Fn(usize, char) -> bool) -> Vec<Piece<'a>> {
    let (mut pieces, mut begin) = (Vec::new(), (0, start));
    for (column, (offset, character)) in text.char_indices().enumerate() {
        if is_cut(offset, character) {
            pieces.push((&text[begin.0..offset], begin.1));
            begin = (offset + character.len_utf8(), start.shifted(column + 1));
        }
    }
    pieces.push((&text[begin.0..], begin.1));
    pieces
}

fn are_rows(pieces: &[Piece<'_>], cells: &impl Cells) -> bool {
    let trimmed = pieces.iter().map(|(piece, _)| piece.trim_matches(|edge| is_separator(edge, cells)));
    let mut filled = trimmed.filter(|piece| !piece.is_empty());
    let Some(first) = filled.clone().next() else { return false };
    let is_padded = |(piece, _): &Piece<'_>| !piece.trim().is_empty() && piece.trim() != *piece;
    let fit_as_rows = filled.clone().all(|piece| piece.len() == first.len()) && !pieces.iter().any(is_padded);
    !filled.any(|piece| is_single_cell(piece, fit_as_rows, cells))
}

/// The pieces that bars or quotes make rows of, or else the whole part.
fn enclosed_rows<'a>(part: Piece<'a>, cells: &impl Cells) -> Vec<Piece<'a>> {
    if part.0.contains('|') && !cells.is_cell("|") {
        let barred = pieces(part, |_, character| character == '|');
        if are_rows(&barred, cells) {
            return barred;
        }
    } else if let Some(quote) = part.0.chars().find(|character| QUOTES.contains(character)) {
        let all = pieces(part, |_, character| character == quote);
        let quoted: Vec<Piece<'_>> = all.iter().copied().skip(1).step_by(2).collect();
        let is_empty =
            |(between, _): &Piece<'_>| between.chars().all(|character| is_separator(character, cells));
        if all.iter().step_by(2).all(is_empty) && are_rows(&quoted, cells) {
            return quoted;
        }
    }
    vec![part]
}

/// The rows of a line that starts at `start`. A blank line has none.
pub fn split(line: &str, start: Position, cells: &impl Cells) -> Result<Vec<Row>> {
    // A spreadsheet's `n/a` or `#DIV/0!` is one faulty cell, though a slash otherwise ends a row.
    let is_in_missing_value = |offset: usize| {
        let is_edge = |next: Option<char>| next.is_none_or(|next| is_separator(next, cells) || next == '#');
        [("n/a", 1), ("DIV/0!", 3)].into_iter().any(|(value, slash)| {
            let Some((before, rest)) =
                offset.checked_sub(slash).and_then(|start| line.split_at_checked(start))
            else {
                return false;
            };
            rest.split_at_checked(value.len()).is_some_and(|(around, after)| {
                around.eq_ignore_ascii_case(value)
                    && is_edge(before.chars().next_back())
                    && is_edge(after.chars().next())
            })
        })
    };
    if let Some(offset) = line.find(" //").map(|space| space + 1).or(line.find("// ")) {
        return Err(start
            .past(&line[..offset])
            .error("a comment cannot share a line with a row; leave it out"));
    }
    let mut rows = Vec::new();
    for part in pieces((line, start), |offset, character| character == '/' && !is_in_missing_value(offset)) {
        for (text, start) in enclosed_rows(part, cells) {
            let mut draft = Draft::default();
            for (column, character) in text.chars().enumerate() {
                if is_separator(character, cells) {
                    draft.separate(character);
                } else {
                    draft.push(character, start.shifted(column))?;
                }
            }
            rows.extend(draft.finish().map(|row| row.after(Parting::InLine)));
        }
    }
    Ok(rows)
}
