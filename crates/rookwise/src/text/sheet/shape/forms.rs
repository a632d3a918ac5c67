//! Gives each row its [`Form`] in the puzzle's alphabet, and unfolds a row whose fields are whole rows.

use super::resemblance::{Style, has_repeat, is_capitalized};
use super::sizes::stated_size;
use crate::error::Result;
use crate::grid::Size;
use crate::limits::ROW_BYTES;
use crate::text::cells::Alphabet;
use crate::text::row::{Form, Parting, Row, is_missing_value, symbols_in};
use crate::text::sheet::syntax::{Line, Lines};
use crate::words::quoted;

pub struct MeasuredLines<'a> {
    pub lines: Lines<'a>,
    pub alphabet: Alphabet,
    pub is_pack: bool,
    /// For paint: the size that the last size line stated, less the rows that have been read since.
    announced: Option<Size>,
    /// The shortest and the longest field of each row with closed fields: in the line above, this line and the next.
    nearby: [Vec<(usize, usize)>; 3],
}

impl<'a> MeasuredLines<'a> {
    pub fn new(lines: Lines<'a>, alphabet: Alphabet, is_pack: bool) -> Self {
        Self { lines, alphabet, is_pack, announced: None, nearby: Default::default() }
    }

    pub fn next(&mut self) -> Result<Option<Line>> {
        let Some(mut line) = self.lines.next()? else { return Ok(None) };
        if self.alphabet.has_any_word {
            let apart = if self.is_pack { Parting::BlankLine } else { Parting::Grid };
            let above = if line.parting < apart { std::mem::take(&mut self.nearby[1]) } else { Vec::new() };
            let own = closed_lengths(&line);
            let below =
                if own.is_empty() { None } else { self.lines.peek()?.filter(|below| below.parting < apart) };
            self.nearby = [above, own, below.map_or(Vec::new(), closed_lengths)];
        }
        line.rows = line.rows.and_then(|written| {
            let mut rows = Vec::new();
            written.into_iter().try_for_each(|row| self.unfold(row, &mut rows))?;
            let shares_line = rows.len() > 1;
            for row in &mut rows {
                row.form.shares_line = shares_line;
            }
            Ok(rows)
        });
        Ok(Some(line))
    }

    fn unfold(&mut self, mut row: Row, rows: &mut Vec<Row>) -> Result<()> {
        if !row.has_closed_fields || !self.holds_rows(&row) {
            self.check_fields(&row)?;
            self.measure(&mut row);
            row.parting = if row.nesting > 0 { Parting::InList } else { Parting::InLine };
            rows.push(row);
            return Ok(());
        } else if self.alphabet.tables == row.field_count() && self.alphabet.tables > 1 && !row.is_list {
            return Err(row.start().error(SIDE_BY_SIDE));
        }
        for (field, start) in row.fields() {
            let inner_rows = self.lines.splitter.rows(field, start)?;
            if inner_rows.is_empty() {
                return Err(start.error("this row is empty; fill it in"));
            }
            for mut inner in inner_rows {
                inner.nesting = row.nesting + usize::from(row.is_list);
                self.unfold(inner, rows)?;
            }
        }
        if row.is_list {
            self.lines.part(Parting::Grid);
        }
        Ok(())
    }

    /// Whether closed fields are rows, as in `011|100`, and not cells, as in `0|1|1`.
    fn holds_rows(&self, row: &Row) -> bool {
        let is_cell = |field: &str| self.alphabet.is_cell(field) || is_missing_value(field);
        // `tan` is a colour, and also a row of three colours.
        let is_letters = |field: &str| {
            field.len() > 1 && field.bytes().all(|byte| byte.is_ascii_alphabetic()) && !is_capitalized(field)
        };
        let is_size = stated_size(row.texts()).is_some()
            && row.field_count() == 2
            && !symbols_in(row.joined()).all(is_cell);
        if is_size
            || row.texts().any(|field| is_cell(field) && !(self.alphabet.has_any_word && is_letters(field)))
        {
            return false;
        }
        let is_long_name = |field: &str| {
            field.split_once(' ').is_some_and(|(one, other)| is_letters(one) && is_letters(other))
        };
        if !self.alphabet.has_any_word || !row.texts().all(|field| is_cell(field) || is_long_name(field)) {
            return true;
        } else if row.texts().any(is_long_name) {
            // The halves of `light blue` and `dark blue` never change places, as the cells of a picture do.
            let halves = row.texts().filter_map(|field| field.split_once(' '));
            let firsts: std::collections::HashSet<&str> = halves.clone().map(|(first, _)| first).collect();
            return halves.clone().any(|(_, second)| firsts.contains(second));
        }
        let (count, length) = (row.field_count(), row.texts().next().map_or(0, str::len));
        let nearby = || self.nearby.iter().flatten();
        let is_padded =
            row.separator == Some('|') && row.end.column > row.start().column + row.joined().len() + count;
        let is_in_grid = nearby().nth(1).is_some() || is_padded || row.is_list && row.nesting > 0;
        let is_uneven = nearby().any(|&lengths| lengths != (length, length));
        match self.announced {
            Some(size) if size.columns == count && (length, count) != (size.columns, size.rows) => false,
            _ if !row.is_list && row.nesting > 0 && !is_uneven => true,
            _ if row.joined().contains(char::is_lowercase) => !is_in_grid && !is_uneven,
            // Capitals are how rows of letters are written.
            _ => row.nesting < 2 && (self.is_pack || !is_in_grid || !is_uneven),
        }
    }

    fn check_fields(&self, row: &Row) -> Result<()> {
        if row.joined().len() >= ROW_BYTES {
            return Err(row.start().error(format!("this row is past the limit of {ROW_BYTES} bytes")));
        }
        let is_separator = |character: char| self.lines.splitter.is_separator(character);
        let Some((field, start)) = row.fields().find(|(field, _)| field.contains(is_separator)) else {
            return Ok(());
        };
        Err(start.error(match field.split_once(' ') {
            Some((one, other)) if self.alphabet.has_any_word && one.len() > 1 && self.alphabet.is_cell(other) => {
                format!("{} is two words; write a colour as one, as in `light-blue`", quoted(field))
            }
            // `0 1; 1 0` is two rows to some people and one row to others.
            _ => "this row separates its cells in two ways; use one separator, and end a row with a line break or `/`".into(),
        }))
    }

    fn measure(&mut self, row: &mut Row) {
        let alphabet = &self.alphabet;
        let has_one_column = self.announced.is_some_and(|size| size.columns == 1);
        let run = row.only_field().filter(|field| !has_one_column && (alphabet.is_run)(field));
        let (is_packed, width) =
            (run.is_some(), run.map_or(row.field_count(), |run| symbols_in(run).count()));
        let size = stated_size(row.texts()).filter(|_| row.nesting == 0);
        row.form = Form { is_packed, width, size, ..Form::default() };
        row.form.is_valid = row.cells().all(|(cell, _)| alphabet.is_cell(cell))
            && (!alphabet.has_any_word || has_one_column && width == 1 || !may_be_prose(row));
        row.form.may_start_grid =
            row.form.is_valid && !(alphabet.starts_with_size && size.is_some() && !is_packed);
        self.announced = match self.announced {
            Some(size) if size.columns == width => Some(Size::new(size.rows - 1, width)),
            None if alphabet.has_any_word => {
                size.filter(|size| row.lone_number().is_none() || size.rows == 1)
            }
            announced => announced,
        }
        .filter(|size| size.rows > 0);
    }
}

pub const SIDE_BY_SIDE: &str =
    "the start may stand beside the target here; write it above the target, with a line for each row";

fn closed_lengths(line: &Line) -> Vec<(usize, usize)> {
    let rows = line.rows.iter().flatten().filter(|row| row.has_closed_fields && row.field_count() > 1);
    let extremes = |row: &Row| {
        row.texts()
            .fold((usize::MAX, 0), |(least, most), field| (field.len().min(least), field.len().max(most)))
    };
    // A few rows say enough, and keep a long line from taking quadratic time.
    rows.take(64).map(extremes).collect()
}

/// Whether a row of paint could be a title. Words that are written in one style, with a repeat among them, are taken for
/// colours, since a title seldom repeats a word.
fn may_be_prose(row: &Row) -> bool {
    let mut styles = row.cells().filter_map(|(cell, _)| Style::of(cell));
    match styles.next() {
        None => false,
        Some(Style::Letter { .. }) => {
            row.only_field().is_some_and(|run| run.len() > 2 && is_capitalized(run))
                || !styles.all(|style| matches!(style, Style::Letter { .. }))
        }
        Some(_) if row.field_count() == 1 => true,
        Some(first @ Style::Word { .. }) => {
            let has_blank = row.texts().any(|cell| Style::of(cell).is_none());
            !styles.all(|style| style == first) || !has_blank && !has_repeat(row.texts())
        }
        Some(first) => !styles.all(|style| style == first),
    }
}
