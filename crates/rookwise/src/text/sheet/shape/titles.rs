//! Decides which lines are titles. To drop a mistyped row would be a silent misread, so a line is a title only if it
//! cannot be a row of the grid above it or below it. Any other line goes on as a row, and the puzzle then names the cell
//! that is wrong.

use std::collections::VecDeque;
use std::rc::Rc;

use super::forms::{MeasuredLines, SIDE_BY_SIDE};
use super::resemblance::Sample;
use crate::error::Result;
use crate::text::cells::Alphabet;
use crate::text::row::{Parting, Row};
use crate::text::sheet::syntax::Line;
use crate::text::source::Source;

/// The most consecutive lines of text that are held in memory while the reader looks for a row.
const MOST_TITLES: usize = 10_000;

/// The rows of a text, without its titles.
pub struct Rows<'a> {
    pub input: MeasuredLines<'a>,
    /// The line after the last row, if it had to be seen.
    peeked: Option<Line>,
    ahead: VecDeque<Rc<Row>>,
    last: Option<Rc<Row>>,
    has_seen_cells: bool,
    /// The line of the first title that is as wide as a row.
    pub doubtful_title: Option<usize>,
}

impl<'a> Rows<'a> {
    pub fn new(input: MeasuredLines<'a>) -> Self {
        let (peeked, ahead, last, doubtful_title) = Default::default();
        Self { input, peeked, ahead, last, has_seen_cells: false, doubtful_title }
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.input.alphabet
    }

    /// The row that is this many places after the next one. It stays to be taken.
    pub fn peek(&mut self, place: usize) -> Result<Option<Rc<Row>>> {
        while self.ahead.len() <= place && self.read()? {}
        Ok(self.ahead.get(place).cloned())
    }

    /// Takes the first row that was peeked at.
    pub fn pop(&mut self) {
        self.ahead.pop_front();
    }

    /// For the fast paths: the source, if it stands at the start of the line below the last row that was taken.
    pub fn source(&mut self) -> Option<&mut Source<'a>> {
        self.input.lines.source().filter(|_| self.ahead.is_empty() && self.peeked.is_none())
    }

    /// Reads up to the next line of cells or numbers, and says whether there may be more.
    fn read(&mut self) -> Result<bool> {
        let (mut lines, mut has_rows) = (Vec::new(), false);
        while !has_rows && lines.len() < MOST_TITLES {
            let Some(line) = self.peeked.take().map_or_else(|| self.input.next(), |line| Ok(Some(line)))?
            else {
                break;
            };
            has_rows = is_surely_rows(&line);
            lines.push(line);
        }
        let (may_have_more, texts) =
            (has_rows || lines.len() == MOST_TITLES, lines.len() - usize::from(has_rows));
        let adopted = if texts > 0 { self.adopted(&lines, texts)? } else { vec![true] };
        let mut parting = Parting::InList;
        for (place, (line, is_row)) in lines.into_iter().zip(adopted).enumerate() {
            let is_target = self.alphabet().tables > 1 && names_target(&line)?;
            if is_target && !self.has_seen_cells {
                return Err(line.start.error("the target stands first; give the start, and then the target"));
            } else if !is_row || is_target && line.text.is_some() {
                parting = parting.max(if is_target { Parting::Grid } else { Parting::Title });
                continue;
            }
            let mut rows = line.rows?;
            rows[0].parting = std::mem::replace(&mut parting, Parting::InList).max(line.parting);
            for mut row in rows {
                row.form.may_be_title = place < texts && (self.has_seen_cells || has_rows);
                self.has_seen_cells |= place == texts && row.form.may_start_grid;
                self.ahead.push_back(Rc::clone(self.last.insert(Rc::new(row))));
            }
        }
        Ok(may_have_more)
    }

    /// Which lines are rows. The first `texts` lines may be titles, and a line after those is known to hold rows.
    fn adopted(&mut self, lines: &[Line], texts: usize) -> Result<Vec<bool>> {
        let below = lines.get(texts).and_then(first_row);
        if below.is_some_and(|row| row.form.size.is_some()) {
            self.peeked = self.input.next()?;
        }
        let (alphabet, next) = (&self.input.alphabet, self.peeked.as_ref().and_then(first_row));
        // With no row of cells at all, some lines are likely rows in symbols that the user has not named.
        let unnamed = (lines.len() == texts && !self.has_seen_cells).then(|| likeliest_row(lines));
        let samples = [
            self.last
                .as_deref()
                .filter(|row| row.form.is_valid && (self.has_seen_cells || row.form.size.is_none())),
            below.filter(|row| row.as_size_line(next, false, alphabet).is_none()),
            unnamed.and_then(|place| first_row(&lines[place])),
        ]
        .map(|row| row.map(|row| Sample::new(row, alphabet)));
        // A size line announces rows, in whatever symbols.
        let announced =
            self.last.as_ref().filter(|row| !row.form.may_start_grid && row.lone_number().is_none());
        let announced = announced.and_then(|row| row.form.size).map(|size| size.columns);

        let text = |place: usize| lines[place].text.as_deref().unwrap_or_default();
        let is_row = |(place, line): (usize, &Line)| {
            place == texts
                || samples.iter().flatten().any(|sample| sample.could_be_damaged_row(text(place)))
                || line.rows.iter().flatten().any(|row| Some(row.form.width) == announced)
                || unnamed.is_some_and(|first| place >= first && layout(line) == layout(&lines[first]))
        };
        let mut adopted: Vec<bool> = lines.iter().enumerate().map(is_row).collect();
        // A line that touches a row, and is as wide, is a row. In a pack, one word may also be the name of a packed grid.
        let is_on_own_line =
            |row: &Row| !(row.is_list || row.form.shares_line || self.input.is_pack && row.form.is_packed);
        for place in (0..texts).chain((0..texts).rev()) {
            let is_below_row = place.checked_sub(1).map_or(samples[0].is_some(), |above| adopted[above]);
            let is_above_row = if place + 1 == texts { samples[1].is_some() } else { adopted[place + 1] };
            let touches = is_below_row && lines[place].parting <= Parting::Line
                || is_above_row && lines[place + 1].parting <= Parting::Line;
            let is_as_wide =
                |sample: &Sample<'_>| is_on_own_line(sample.row) && sample.is_as_wide(text(place));
            adopted[place] |= touches && samples.iter().flatten().any(is_as_wide);
        }
        let is_doubtful = |&place: &usize| {
            !adopted[place] && samples.iter().flatten().any(|sample| sample.is_as_wide(text(place)))
        };
        self.doubtful_title =
            self.doubtful_title.or((0..texts).find(is_doubtful).map(|place| lines[place].start.line));
        Ok(adopted)
    }
}

/// Whether a line holds only cells, and numbers that may be a size or a count. Several numbers alone may be a date.
fn is_surely_rows(line: &Line) -> bool {
    let is_numbers = |row: &Row| row.form.size.is_some() || row.has_only_digits();
    line.text.is_none()
        || line.rows.as_ref().is_ok_and(|rows| {
            let invalid = rows.iter().filter(|row| !row.form.is_valid);
            invalid.clone().all(is_numbers) && invalid.count() < rows.len().max(2)
        })
}

/// Whether a heading, or the name of a list, says that the second table follows.
fn names_target(line: &Line) -> Result<bool> {
    let name =
        line.declaration.as_ref().or(line.text.as_ref()).map_or(String::new(), |name| name.to_lowercase());
    let name = name.replace("goal", "target");
    match name.split(|gap: char| !gap.is_alphanumeric()).collect::<String>().as_str() {
        name if line.declaration.is_some() => Ok(name.contains("target") && !name.contains("start")),
        "starttarget" | "targetstart" => Err(line.start.error(SIDE_BY_SIDE)),
        name => Ok(name == "target"),
    }
}

/// The first line that has the layout of the next one, or else the first line with the most fields.
fn likeliest_row(lines: &[Line]) -> usize {
    let fields = |place: &usize| lines[*place].rows.iter().flatten().map(Row::field_count).sum::<usize>();
    let pair =
        lines.windows(2).position(|pair| layout(&pair[0]).is_some() && layout(&pair[0]) == layout(&pair[1]));
    pair.or((0..lines.len()).rev().max_by_key(fields)).unwrap_or(0)
}

fn first_row(line: &Line) -> Option<&Row> {
    line.rows.as_ref().ok()?.first()
}

fn layout(line: &Line) -> Option<(usize, Option<char>)> {
    first_row(line).map(|row| (row.form.width, row.separator))
}
