//! Decides what a line of text is. To drop a mistyped row would be a silent misread, so a line is a title only if it
//! cannot be a damaged row of the grid above it or below it. Any other line goes on as a row, and the puzzle then names
//! the cell that is wrong.

use std::collections::VecDeque;

use super::resemblance::{Likeness, Sample};
use super::sizes::{is_cells, is_size_line, size_in};
use crate::error::Result;
use crate::grid::Size;
use crate::text::Position;
use crate::text::cells::Cells;
use crate::text::row::{Parting, Row};
use crate::text::sheet::syntax::{Item, Lines, Text, fields};
use crate::text::source::Source;

/// So many lines of text in a row are no titles, and are not all kept in memory.
const MOST_TITLES: usize = 10_000;

/// The rows of a text, without its titles.
pub struct Rows<'a> {
    lines: Lines<'a>,
    ahead: VecDeque<Row>,
    /// The row that was taken last.
    taken: Option<Row>,
    has_seen_cells: bool,
    /// By how many cells neighbouring rows may differ in width.
    pub width_slack: usize,
    /// The line of the first title that is as wide as a row.
    pub doubtful_title: Option<usize>,
}

impl<'a> Rows<'a> {
    pub fn new(source: Source<'a>) -> Self {
        let (lines, ahead) = (Lines::new(source), VecDeque::new());
        Self { lines, ahead, taken: None, has_seen_cells: false, width_slack: 0, doubtful_title: None }
    }

    /// The next `N` rows, which stay to be taken.
    pub fn peek<const N: usize>(&mut self, cells: &impl Cells) -> Result<[Option<&Row>; N]> {
        while self.ahead.len() < N && self.read(cells)? {}
        Ok(std::array::from_fn(|place| self.ahead.get(place)))
    }

    /// Takes the first row that was peeked at.
    pub fn pop(&mut self) -> &Row {
        self.taken.insert(self.ahead.pop_front().unwrap_or_default())
    }

    /// As [`Lines::take_clean`].
    pub fn take_clean(&mut self, cells: &mut impl Cells, width: usize) -> Result<Option<Position>> {
        if self.ahead.is_empty() { self.lines.take_clean(cells, width) } else { Ok(None) }
    }

    /// As [`Lines::take_followers`].
    pub fn take_followers(&mut self, cells: &impl Cells, size: Size) -> Result<Vec<u8>> {
        if self.ahead.is_empty() { self.lines.take_followers(cells, size) } else { Ok(Vec::new()) }
    }

    /// Reads up to the next row of cells or numbers, and says whether there may be more.
    fn read(&mut self, cells: &impl Cells) -> Result<bool> {
        let mut texts = Vec::new();
        let mut below = loop {
            match self.lines.next(cells)? {
                Some(Item::Row(row)) => break Some(row),
                Some(Item::Text(text)) => texts.push(text),
                None => break None,
            }
            if texts.len() == MOST_TITLES {
                break None;
            }
        };
        let may_have_more = below.is_some() || texts.len() == MOST_TITLES;
        if !texts.is_empty() {
            let adopted = self.judge(&texts, below.as_ref(), cells)?;
            let mut follows_title = false;
            for (text, is_row) in texts.into_iter().zip(adopted) {
                if is_row {
                    let mut rows = fields::split(&text.line, text.start, cells)?;
                    for row in &mut rows {
                        row.may_be_title = self.has_seen_cells || below.is_some();
                    }
                    if let Some(first) = rows.first_mut() {
                        first.parting = if follows_title { Parting::Title } else { text.parting };
                    }
                    self.ahead.extend(rows);
                }
                follows_title = !is_row;
            }
            below = below.map(|row| if follows_title { row.after(Parting::Title) } else { row });
        }
        self.has_seen_cells = self.has_seen_cells || below.as_ref().is_some_and(|row| is_cells(cells, row));
        self.ahead.extend(below);
        Ok(may_have_more)
    }

    /// Which of the lines between the last row and the row `below` are rows.
    fn judge<C: Cells>(&mut self, texts: &[Text], below: Option<&Row>, cells: &C) -> Result<Vec<bool>> {
        let next = if let Some(Item::Row(next)) = self.lines.peek(cells)? { Some(next) } else { None };
        let is_size =
            |row: &Row| size_in(row).is_some_and(|size| is_size_line(cells, size, row, next, false));
        let above = self.ahead.back().or(self.taken.as_ref());
        // With no row of cells at all, some lines are likely rows in symbols that the user has not named.
        let unnamed = (below.is_none() && !self.has_seen_cells).then(|| likeliest_row(texts, cells));
        let unnamed_rows =
            unnamed.map(|place| fields::split(&texts[place].line, texts[place].start, cells)).transpose()?;

        let neighbours =
            above.filter(|row| cells.is_row(row)).into_iter().chain(below.filter(|row| !is_size(row)));
        let rows = neighbours.chain(unnamed_rows.iter().filter_map(|rows| rows.first()));
        let samples: Vec<_> = rows.map(|row| Sample::new(row, self.width_slack, cells)).collect();
        // A size line announces rows, in whatever symbols.
        let is_announcement =
            |row: &&Row| !is_cells(cells, row) && !row.only_word().is_some_and(|_| row.has_only_digits());
        let announced = above.filter(is_announcement).and_then(size_in).map(|size| size.columns);

        let mut adopted = Vec::new();
        for (place, text) in texts.iter().enumerate() {
            let likeness = samples.iter().map(|sample| sample.likeness(&text.line)).max();
            // Under a size line of one column, any lone word is a row.
            let is_lone_cell = C::HAS_ANY_WORD
                && cells.is_cell(text.line.trim())
                && (announced == Some(1) || widths(text, cells) == [1]);
            let is_announced =
                is_lone_cell || announced.is_some_and(|columns| widths(text, cells).contains(&columns));
            let is_unnamed = unnamed
                .is_some_and(|first| place >= first && widths(text, cells) == widths(&texts[first], cells));
            adopted.push(likeness == Some(Likeness::Row) || is_announced || is_unnamed);
            if likeness == Some(Likeness::SameWidth) && !adopted[place] {
                self.doubtful_title.get_or_insert(text.start.line);
            }
        }
        Ok(adopted)
    }
}

/// The widths of the rows that a line would be.
fn widths(text: &Text, cells: &impl Cells) -> Vec<usize> {
    fields::split(&text.line, text.start, cells).iter().flatten().map(|row| cells.width(row)).collect()
}

/// The first line that is as wide as the next one, or else the first line.
fn likeliest_row(texts: &[Text], cells: &impl Cells) -> usize {
    texts.windows(2).position(|pair| widths(&pair[0], cells) == widths(&pair[1], cells)).unwrap_or(0)
}
