//! The numbers that may stand above a grid.

use super::body::{Body, Measure};
use crate::error::{Doubt, Remedy, Result};
use crate::grid::Size;
use crate::text::cells::{Alphabet, Cells};
use crate::text::row::{Parting, Row};
use crate::text::sheet::{Sheet, Wanted};

impl Sheet<'_> {
    /// Takes the size line, if there is one.
    pub(super) fn header(&mut self, cells: &mut dyn Cells, is_titled: bool) -> Result<Body> {
        let (first, second) = (self.rows.peek(0)?.expect("a row was peeked at"), self.rows.peek(1)?);
        let (alphabet, start, is_pack) = (self.rows.alphabet(), first.start(), self.wanted == Wanted::Pack);
        let may_be_alone = is_pack && (first.form.may_start_grid || first.two_sides().is_none());
        let second = second.as_deref().filter(|second| !may_be_alone || second.parting < Parting::BlankLine);
        // In paint a title may look like a row. A line above the size line of a single picture must be a title.
        let is_words = first.texts().all(|word| word.len() > 1 && word.starts_with(char::is_alphabetic));
        let is_title =
            alphabet.has_any_word && !is_pack && is_words && second.and_then(Row::two_sides).is_some();
        // The top row of a drawn hexagon is shorter than the next one, as a size line would be.
        let second = second.filter(|second| !alphabet.has_hexagons || second.start().column >= start.column);
        let stated = match (self.size_line, first.form.size) {
            (Some(true), None) if !is_title => {
                return Err(start.error("a size line, `ROWS COLUMNS`, is expected here"));
            }
            (Some(is_there), stated) => stated.filter(|_| is_there),
            (None, stated) if self.size.is_some() => {
                stated.filter(|_| !first.form.is_valid && stated == self.size)
            }
            (None, _) if second.is_some_and(|second| first.is_count_above(second)) => None,
            (None, _) => first.as_size_line(second, is_titled, alphabet),
        };
        let number = first.lone_number().filter(|&number| {
            (number > 0 && stated.is_none() && self.wanted != Wanted::Grid)
                && (self.size.is_none() || !first.form.is_valid)
                && second.is_some_and(|second| {
                    second.form.width > first.form.width || second.parting == Parting::Title
                })
        });
        // A number that could also be a row names a grid only if it matches the grid's place in the pack.
        let is_name = number
            .is_some_and(|number| !first.form.is_valid || number.abs_diff(self.progress.blocks) <= 1)
            && is_pack
            && second.is_some_and(|second| second.lone_number().is_none() || second.form.may_start_grid);
        if is_title || is_name {
            self.progress.is_numbered |= is_name;
            self.rows.pop();
            return self.header(cells, true);
        } else if number.is_some() {
            let cause = "this number is not the size of the board below it, and may be a count of boards";
            return Err(start.error(cause).remedied_by(Remedy::ReadAsPack));
        }
        let measure = self.size.map(Measure::Given).or(stated.map(Measure::SizeLine)).unwrap_or_default();
        let body = Body::new(measure, is_pack, alphabet, first.end);
        if let Some(size) = stated {
            // In a picture of numbers that is two wide, the size line looks like a row.
            let is_like_row =
                |row: &Row| row.field_count() == 2 && row.form.is_valid && row.has_only_digits();
            let may_be_row = alphabet.has_any_word && is_like_row(&first) && second.is_some_and(is_like_row);
            if may_be_row && self.size_line.is_none() {
                let cause = format!("line {} was read as the size, and could be a row", start.line);
                self.progress.doubt.get_or_insert(Doubt { cause, remedy: Some(Remedy::SaySizeLine) });
            }
            size.check_limits(alphabet.most_cells).map_err(|cause| start.error(cause))?;
            cells.reserve(size);
            self.rows.pop();
        }
        Ok(body)
    }
}

impl Row {
    /// The number that the row holds, if it holds nothing else.
    pub(super) fn lone_number(&self) -> Option<usize> {
        self.form.size.filter(|_| self.field_count() == 1 && self.has_only_digits()).map(|size| size.rows)
    }

    /// The size that the row would state by both of its sides.
    pub(super) fn two_sides(&self) -> Option<Size> {
        self.form.size.filter(|_| self.field_count() > 1)
    }

    /// Whether it is a lone number above a size line, and so counts boards.
    pub(super) fn is_count_above(&self, next: &Row) -> bool {
        self.lone_number().is_some() && next.two_sides().is_some() && !next.form.may_start_grid
    }

    /// The size that a first line states, judged by the row that follows it.
    pub(super) fn as_size_line(
        &self,
        next: Option<&Row>,
        is_titled: bool,
        alphabet: &Alphabet,
    ) -> Option<Size> {
        let size = self.form.size?;
        if !(self.form.may_start_grid || self.has_only_digits() && alphabet.has_digits) {
            return Some(size);
        }
        let next = next?;
        let is_pair =
            self.field_count() == 2 && self.indent <= next.indent && size.rows > 0 && size.columns > 0;
        let fits = next.form.width == size.columns;
        let is_size = match self.form.width == next.form.width {
            true => is_pair && fits && (!self.form.may_start_grid || is_titled || next.form.is_packed),
            false => is_pair || fits,
        };
        is_size.then_some(size)
    }
}

/// The size that a line would state: `3 4`, `3x4`, `3 x 4`, or `3` for a square.
pub fn stated_size<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Size> {
    let number = |field: &str| {
        let is_number =
            !field.starts_with('0') && !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit());
        // A number too long for its type is still a size, and is refused as past the limit.
        (is_number || field == "0").then(|| field.parse().unwrap_or(usize::MAX))
    };
    let (rows, columns) = match *fields.take(4).collect::<Vec<_>>() {
        [field] => field.split_once(['x', 'X', '×']).unwrap_or((field, field)),
        [rows, columns] | [rows, "x" | "X" | "×", columns] => (rows, columns),
        _ => return None,
    };
    Some(Size::new(number(rows)?, number(columns)?))
}
