//! Step 1 of reading a grid: the text becomes lines of rows of fields, each with its place.
//!
//! This step does not know what a cell may be, so quotes, bars and brackets mean the same for every puzzle. It knows only
//! the symbols that the user has named, and drops only markup and code.

mod code;
mod fields;
mod list;

use std::mem;

pub use self::fields::Splitter;
use self::list::List;
use crate::error::Result;
use crate::text::row::{Parting, Row};
use crate::text::source::Source;
use crate::text::{Position, pattern};
use crate::words::quoted;

/// The most bytes of a title, and of the code before or after a list.
const SHORT: usize = 1000;
/// The line under the head of a Markdown table. `| - | - |` is a row of open handles.
const TABLE_RULE: &str = r"^\|*\s*[-:]{2,}\s*(\|\s*[-:]{2,}\s*)*\|*$";
const FENCE: &str = r"^[`~]{3,}([A-Za-z][^ ]*)?$";

/// A line of the text, or a row of a list.
pub struct Line {
    pub start: Position,
    /// The line as it is written, if it could be a title. A long line or a part of a list cannot.
    pub text: Option<String>,
    /// What a list is assigned to, in its first line.
    pub declaration: Option<String>,
    pub parting: Parting,
    /// An error here is reported only if the line turns out not to be a title.
    pub rows: Result<Vec<Row>>,
}

#[derive(Default)]
pub struct Lines<'a> {
    source: Source<'a>,
    pub splitter: Splitter,
    ready: Option<Line>,
    /// The strongest separator, such as a blank line, since the last line that was handed on.
    parting: Parting,
    declaration: Option<String>,
    /// The list that is being read, and how many calls are open around it.
    list: Option<(List, usize)>,
    has_seen_list: bool,
    /// Whether the last line that was not blank could be the head of a Markdown table.
    is_after_table_head: bool,
    /// The first line that has only empty fields, and its separator.
    pub empty_row: Option<(Position, char)>,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>, symbols: &str) -> Self {
        Self { source, splitter: Splitter { symbols: symbols.into() }, ..Self::default() }
    }

    pub fn peek(&mut self) -> Result<Option<&Line>> {
        while self.ready.is_none() && (self.list.is_some() || !self.source.ahead(1)?.is_empty()) {
            if self.list.is_some() { self.continue_list() } else { self.read_line() }?;
        }
        Ok(self.ready.as_ref())
    }

    pub fn next(&mut self) -> Result<Option<Line>> {
        self.peek()?;
        Ok(self.ready.take())
    }

    /// For the fast paths: the source, if it stands at the start of the line below the last one that was handed on.
    pub fn source(&mut self) -> Option<&mut Source<'a>> {
        let is_at_line = self.source.position().column == 1 && self.parting == Parting::Line;
        (is_at_line && self.ready.is_none() && self.list.is_none()).then_some(&mut self.source)
    }

    /// Records a separator before the next line, unless a stronger one is already there.
    pub fn part(&mut self, parting: Parting) {
        let next = self.ready.as_mut().map_or(&mut self.parting, |line| &mut line.parting);
        *next = parting.max(*next);
    }

    fn hand_on(&mut self, start: Position, text: Option<String>, rows: Result<Vec<Row>>, next: Parting) {
        if rows.as_ref().is_ok_and(Vec::is_empty) {
            return self.part(next);
        }
        let (parting, declaration) = (mem::replace(&mut self.parting, next), self.declaration.take());
        self.ready = Some(Line { start, text, declaration, parting, rows });
    }

    fn read_line(&mut self) -> Result<()> {
        let (start, bytes) = (self.source.position(), self.source.line(SHORT)?);
        let (length, line) = (bytes.len(), String::from_utf8_lossy(bytes).into_owned());
        if let Some(offset) = line.find('\0') {
            return Err(start.past(&line[..offset]).error("a NUL byte; save the file as UTF-8 text"));
        }
        let is_symbols = self.is_made_of(&line, "\"'/");
        let may_be_code = !is_symbols && (line.contains(['[', '{', '(', '=']) || line.contains("<-"));
        if length == SHORT {
            if !(may_be_code && self.open_list()?) {
                let (line, is_whole) = self.source.long_line()?;
                let rows = self.splitter.rows(&line, start);
                self.hand_on(start, None, rows, if is_whole { Parting::Line } else { Parting::InLine });
            }
            return Ok(());
        }
        let is_after_table_head = self.is_after_table_head;
        if !line.trim().is_empty() {
            // `|+--+|` is a row of handles, so `|----|` below it is another, and not the rule of a table.
            let is_run = |piece: &str| piece.trim().chars().nth(1).is_some() && !piece.trim().contains(' ');
            self.is_after_table_head =
                line.contains('|') && !(self.is_made_of(&line, "+-−_") && line.split('|').any(is_run));
        }
        let bracketed = in_brackets(&line);
        match line.trim() {
            // A spreadsheet names its separator.
            text if text.trim_matches('"').strip_prefix("sep=").is_some_and(|mark| mark.len() <= 1) => {}
            text if is_after_table_head && text.contains('|') && pattern!(TABLE_RULE).is_match(text) => {
                (self.parting, self.empty_row) = (self.parting.max(Parting::TableRule), None);
            }
            text if text.starts_with("//") => self.part(Parting::Title),
            text if !is_symbols && text.starts_with(['`', '~']) && pattern!(FENCE).is_match(text) => {
                self.part(Parting::Grid)
            }
            text if may_be_code && pattern!("^={3,}$").is_match(text) => self.part(Parting::Title),
            _ if may_be_code && bracketed.is_none() && self.open_list()? => return Ok(()),
            text if self.has_seen_list && !is_symbols && code::is_statement(text) => {
                let cause = "is code that may change the list before it; paste the result";
                return Err(start.error(format!("{} {cause}", quoted(text))));
            }
            _ => {
                let rows = self.splitter.rows(bracketed.as_ref().unwrap_or(&line), start);
                let is_blank = rows.as_ref().is_ok_and(Vec::is_empty);
                if is_blank && let Some(separator) = line.chars().find(|mark| ",;\t|".contains(*mark)) {
                    self.empty_row.get_or_insert((start, separator));
                }
                let next = if is_blank { Parting::BlankLine } else { Parting::Line };
                self.hand_on(start, Some(line), rows, next);
            }
        }
        self.source.skip_lines(length, 1);
        Ok(())
    }

    /// Whether a line has only separators, the user's symbols and these others.
    fn is_made_of(&self, line: &str, others: &str) -> bool {
        let splitter = &self.splitter;
        line.chars().all(|found| {
            splitter.is_separator(found) || splitter.symbols.contains(found) || others.contains(found)
        })
    }

    /// Skips the code up to the first bracket of a list, if one starts here.
    fn open_list(&mut self) -> Result<bool> {
        let start = self.source.position();
        let Some(opening) = code::opening(self.source.text_ahead(SHORT)?, start)? else { return Ok(false) };
        self.source.skip(opening.length);
        if opening.declaration.is_some() {
            self.part(Parting::Grid);
        }
        (self.list, self.declaration) = (Some((List::default(), opening.calls)), opening.declaration);
        self.has_seen_list = true;
        Ok(true)
    }

    fn continue_list(&mut self) -> Result<()> {
        let Some((list, calls)) = &mut self.list else { return Ok(()) };
        let start = self.source.position();
        let (rows, mut next) = list.read(&mut self.source, &self.splitter)?;
        if list.is_closed() {
            let (end, calls) = (self.source.position(), *calls);
            (next, self.list) = (next.max(Parting::Line), None);
            let length = code::closing_length(self.source.text_ahead(SHORT)?, end, calls)?;
            self.source.skip(length);
        }
        self.hand_on(start, None, Ok(rows), next);
        Ok(())
    }
}

/// A line such as `[Level 1]`, `[on off]` or `[b]Hard[/b]` may be a title, so it is read as a plain line. This gives the
/// line, without the brackets if nothing but a comment follows them.
fn in_brackets(line: &str) -> Option<String> {
    let (inside, rest) = line.trim_start().strip_prefix('[')?.split_once(']')?;
    let rest = rest.trim_start_matches([' ', '\t', ',', ';']);
    if !inside.contains(char::is_alphabetic) || inside.contains(['[', '(', ',', ';', '"', '\'']) {
        None
    } else if rest.is_empty() || code::is_comment(rest) && !code::is_operation(rest) {
        Some(line[..line.find(']')?].replacen('[', " ", 1))
    } else {
        rest.starts_with(char::is_alphanumeric).then(|| line.into())
    }
}
