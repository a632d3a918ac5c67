//! Turns the input into rows and lines of text. It looks at one line at a time, and drops only markup.

mod code;
pub mod fields;
mod list;

use std::collections::VecDeque;

use self::list::List;
use super::shape::followers;
use super::shape::sizes::size_in;
use crate::error::Result;
use crate::grid::Size;
use crate::text::cells::Cells;
use crate::text::row::{Parting, Row};
use crate::text::source::Source;
use crate::text::{Position, refuse_image};
use crate::words::quoted;

/// The most bytes of a title, and of the code before or after a list.
const SHORT: usize = 1000;

pub enum Item {
    Row(Row),
    Text(Text),
}

/// A line that is not made of cells: a title, or a damaged row.
pub struct Text {
    pub line: String,
    pub start: Position,
    pub parting: Parting,
}

pub struct Lines<'a> {
    source: Source<'a>,
    ready: VecDeque<Item>,
    /// What has stood since the last item.
    parting: Parting,
    /// The list that is being read, and how many calls are open around it.
    list: Option<(List, usize)>,
    has_seen_list: bool,
    /// Whether the last line that was not blank could be the head of a Markdown table.
    is_in_table: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>) -> Self {
        let ready = VecDeque::new();
        Self { source, ready, parting: Parting::Line, list: None, has_seen_list: false, is_in_table: false }
    }

    pub fn peek(&mut self, cells: &impl Cells) -> Result<Option<&Item>> {
        while self.ready.is_empty() && (self.list.is_some() || !self.source.ahead(1)?.is_empty()) {
            if self.list.is_some() { self.continue_list(cells) } else { self.read_line(cells) }?;
        }
        Ok(self.ready.front())
    }

    pub fn next(&mut self, cells: &impl Cells) -> Result<Option<Item>> {
        self.peek(cells)?;
        Ok(self.ready.pop_front())
    }

    /// The fast path: lets `cells` take the next line as it is, and gives the position of its end.
    pub fn take_clean(&mut self, cells: &mut impl Cells, width: usize) -> Result<Option<Position>> {
        let position = self.source.position();
        if !self.is_after_row() {
            return Ok(None);
        }
        Ok(self
            .source
            .take_line(|line| cells.take_clean(line, width).then(|| position.shifted(line.len())))?)
    }

    /// The fast path of a pack: takes the clean grids of this size that stand ahead, each after a blank line.
    pub fn take_followers(&mut self, cells: &impl Cells, size: Size) -> Result<Vec<u8>> {
        Ok(if self.is_after_row() { followers::take(&mut self.source, cells, size)? } else { Vec::new() })
    }

    /// Whether the source stands at the start of the line after the last row that was handed on.
    fn is_after_row(&self) -> bool {
        self.ready.is_empty()
            && self.list.is_none()
            && self.source.position().column == 1
            && self.parting == Parting::Line
    }

    fn read_line(&mut self, cells: &impl Cells) -> Result<()> {
        let start = self.source.position();
        let ahead = self.source.ahead(SHORT)?;
        if start == Position::START {
            refuse_image(ahead)?;
        }
        let ahead = &ahead[..ahead.len().min(SHORT)];
        let Some(length) =
            memchr::memchr2(b'\n', b'\r', ahead).or((ahead.len() < SHORT).then_some(ahead.len()))
        else {
            return self.read_long_line(cells);
        };
        let line = String::from_utf8_lossy(&ahead[..length]).into_owned();
        let is_after_table = self.is_in_table;
        self.is_in_table = line.contains('|') || is_after_table && line.trim().is_empty();

        let rows = fields::split(&line, start, cells);
        match rows {
            _ if is_separator_line(&line) || is_after_table && is_table_rule(&line) => {}
            _ if line.trim_start().starts_with("//") => self.part(Parting::Title),
            Ok(rows) if rows.is_empty() => self.part(Parting::BlankLine),
            Ok(rows) if are_rows(&rows, cells) => {
                // `|----|` is a row of open handles, and the next such line is no rule of a table.
                self.is_in_table &= rows[0].word_count() > 1 || cells.width(&rows[0]) == 1;
                self.push_rows(rows);
            }
            _ if is_fence(&line) => self.part(Parting::Grid),
            _ if is_rule(&line) => self.part(Parting::Title),
            _ if !is_title_in_brackets(&line, cells) && self.open_list()? => return Ok(()),
            _ if self.has_seen_list && code::is_statement(&line) => {
                let code = quoted(line.trim());
                return Err(start
                    .error(format!("{code} is code that may change the list before it; paste the result")));
            }
            Err(error) if line.contains('\0') => return Err(error),
            _ => {
                let parting = std::mem::replace(&mut self.parting, Parting::Line);
                self.ready.push_back(Item::Text(Text { line, start, parting }));
            }
        }
        Ok(self.source.skip_line(length)?)
    }

    /// A long line is a list or rows, and never a title.
    fn read_long_line(&mut self, cells: &impl Cells) -> Result<()> {
        if !cells.is_cell("(") && !cells.is_cell("=") && self.open_list()? {
            return Ok(());
        }
        let start = self.source.position();
        let (line, is_whole) = self.source.long_line()?;
        self.push_rows(fields::split(&line, start, cells)?);
        self.parting = if is_whole { Parting::Line } else { Parting::InLine };
        Ok(())
    }

    fn part(&mut self, parting: Parting) {
        self.parting = self.parting.max(parting);
    }

    fn push_rows(&mut self, mut rows: Vec<Row>) {
        if let Some(first) = rows.first_mut() {
            first.parting = std::mem::replace(&mut self.parting, Parting::Line);
        }
        self.ready.extend(rows.into_iter().map(Item::Row));
    }

    /// Skips the code up to the first bracket of a list, if one starts here.
    fn open_list(&mut self) -> Result<bool> {
        let start = self.source.position();
        let Some(opening) = code::opening(self.source.text_ahead(SHORT)?, start)? else { return Ok(false) };
        self.source.skip(opening.length)?;
        let mut list = List::default();
        // Each assignment holds a grid of its own.
        list.parting = if opening.is_assignment { self.parting.max(Parting::Grid) } else { self.parting };
        (self.list, self.has_seen_list) = (Some((list, opening.calls)), true);
        Ok(true)
    }

    fn continue_list(&mut self, cells: &impl Cells) -> Result<()> {
        let Some((list, calls)) = &mut self.list else { return Ok(()) };
        self.ready.extend(list.read(&mut self.source, cells)?.into_iter().map(Item::Row));
        if list.is_closed() {
            let start = self.source.position();
            let length = code::closing_length(self.source.text_ahead(SHORT)?, start, *calls)?;
            self.source.skip(length)?;
            if matches!(self.source.ahead(1)?, [b'\r' | b'\n', ..]) {
                self.source.next()?;
            }
            (self.parting, self.list) = (list.parting.max(Parting::Line), None);
        }
        Ok(())
    }
}

/// Whether a line holds only cells, and numbers that may be a size or a count. Several numbers alone may be a date.
fn are_rows(rows: &[Row], cells: &impl Cells) -> bool {
    let is_numbers = |row: &Row| size_in(row).is_some() || row.has_only_digits();
    let invalid = rows.iter().filter(|row| !cells.is_row(row));
    invalid.clone().all(is_numbers) && invalid.count() < rows.len().max(2)
}

/// The line with which a spreadsheet names its separator.
fn is_separator_line(line: &str) -> bool {
    let line = line.trim().trim_matches('"');
    line.starts_with("sep=") && line.len() <= "sep=;".len()
}

/// The line under the head of a Markdown table. `| - | - |` is a row of open handles.
fn is_table_rule(line: &str) -> bool {
    let is_rule = |piece: &str| piece.len() > 1 && piece.trim_matches(':').bytes().all(|byte| byte == b'-');
    line.contains('|') && line.trim().trim_matches('|').split('|').map(str::trim).all(is_rule)
}

fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    line.len() - language.len() >= 3
        && !language.starts_with(|first: char| !first.is_alphabetic())
        && !language.contains(' ')
}

fn is_rule(line: &str) -> bool {
    line.trim().len() > 2 && line.trim().bytes().all(|byte| byte == b'=')
}

/// Whether a line is like `[Level 1]` or `[b]Hard[/b]`: it opens with one bracket around a word that is not made of cells.
fn is_title_in_brackets(line: &str, cells: &impl Cells) -> bool {
    let Some((inside, _)) = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return false;
    };
    let is_text = |rows: Vec<Row>| !rows.iter().all(|row| cells.is_row(row));
    inside.contains(char::is_alphabetic)
        && !inside.contains(['[', '(', ',', ';', '"', '\''])
        && fields::split(inside, Position::START, cells).is_ok_and(is_text)
}
