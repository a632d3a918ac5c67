//! The second stage: text to rows of words, however people part them.
//!
//! A quote, a bar, and a semicolon in a list each close a piece of text. If that piece is one cell, they part
//! cells, as in `0|1|1`. Otherwise they end a row, as in `011|100` and `[0 1; 1 0]`.

use std::collections::VecDeque;

use super::unwrap::{self, Neighbours, Title};
use crate::error::Result;
use crate::limits::NESTING;
use crate::text::cells::Cells;
use crate::text::row::{Parting, Row, is_layout};
use crate::text::source::Source;
use crate::text::{Position, refuse_image};

/// A longer line is no title.
const LOOKAHEAD: usize = 1000;

/// What stands between two words.
#[derive(Clone, Copy, Default)]
struct Gap {
    tabs: usize,
    marks: usize,
    mark: Option<char>,
}

/// The row that is being read.
#[derive(Default)]
struct Draft {
    row: Row,
    gap: Gap,
    first_gap: Option<Gap>,
    in_word: bool,
    /// The quote that opened before its first word.
    quote: Option<char>,
}

pub struct Rows<'a> {
    source: Source<'a>,
    is_pack: bool,
    ahead: VecDeque<Row>,
    spare: Row,
    /// What has stood since the last row.
    parting: Parting,
    /// How many lists are open, and how many were around the list that holds the last row's grid.
    depth: usize,
    grid_depth: Option<usize>,
    /// The width and the indent of the last row.
    last: Option<(usize, usize)>,
    /// Whether the last line had bars, which ended no row.
    is_in_table: bool,
    /// Whether the open list is the value in a line of code.
    is_in_code: bool,
    /// Whether its brackets are round.
    has_tuples: bool,
    /// The first title, and the first that is as wide as a row.
    pub first_title: Option<(String, Position)>,
    pub doubtful_title: Option<Position>,
}

impl<'a> Rows<'a> {
    pub fn new(source: Source<'a>, is_pack: bool) -> Self {
        Self {
            source,
            is_pack,
            ahead: VecDeque::new(),
            spare: Row::default(),
            parting: Parting::Line,
            depth: 0,
            grid_depth: None,
            last: None,
            is_in_table: false,
            is_in_code: false,
            has_tuples: false,
            first_title: None,
            doubtful_title: None,
        }
    }

    /// The next `N` rows, which stay to be taken.
    pub fn peek<const N: usize>(&mut self, cells: &impl Cells) -> Result<[Option<&Row>; N]> {
        while self.ahead.len() < N {
            let Some(row) = self.read(cells)? else { break };
            self.ahead.push_back(row);
        }
        Ok(std::array::from_fn(|place| self.ahead.get(place)))
    }

    /// Takes the first row that was peeked at. It lasts until more are read.
    pub fn pop(&mut self) -> &Row {
        self.spare = self.ahead.pop_front().unwrap_or_default();
        &self.spare
    }

    /// The fast path: lets `cells` take the next line as it is, and gives the position of its end.
    pub fn take_clean(&mut self, cells: &mut impl Cells, width: usize) -> Result<Option<Position>> {
        let position = self.source.position();
        if !self.ahead.is_empty() || self.depth > 0 || position.column > 1 || self.parting != Parting::Line {
            return Ok(None);
        }
        Ok(self
            .source
            .take_line(|line| cells.take_clean(line, width).then(|| position.shifted(line.len())))?)
    }

    fn read(&mut self, cells: &impl Cells) -> Result<Option<Row>> {
        let mut draft = Draft { row: std::mem::take(&mut self.spare), ..Draft::default() };
        draft.row.clear();
        let is_bar_layout = !cells.is_cell("|");
        let mut is_blank = false;
        loop {
            if self.source.position().column == 1 && self.depth == 0 {
                self.unwrap(cells)?;
                is_blank = self.source.position().column == 1;
            }
            if self.depth > 0 && !draft.in_word {
                self.skip_code_in_list(cells)?;
            }
            let position = self.source.position();
            let Some(character) = self.source.next()? else {
                return match self.depth {
                    0 => Ok((draft.row.word_count() > 0).then(|| self.finish(draft.row, cells))),
                    _ => Err(position.error("the input ends inside a list; close it")),
                };
            };
            let character = match character {
                '(' if self.has_tuples => '[',
                ')' if self.has_tuples => ']',
                other => other,
            };
            if !(is_layout(character) || character == '|' && is_bar_layout) {
                if !draft.in_word {
                    self.begin_word(&mut draft, position)?;
                }
                draft.row.push(character, position)?;
                continue;
            }
            draft.in_word = false;
            let Some(mut parting) = self.layout(character, position, &mut draft, cells)? else { continue };
            if draft.row.word_count() > 0 {
                let row = self.finish(draft.row, cells);
                self.parting = parting.max(self.grid_parting());
                return Ok(Some(row));
            } else if character == '\n' && is_blank {
                parting = Parting::BlankLine;
            }
            self.parting = self.parting.max(parting).max(self.grid_parting());
            (draft.gap, draft.quote, is_blank) = (Gap::default(), None, false);
        }
    }

    /// Skips what stands at the start of a line and holds no cell.
    fn unwrap(&mut self, cells: &impl Cells) -> Result<()> {
        loop {
            let position = self.source.position();
            let ahead = self.source.ahead(2 * LOOKAHEAD)?;
            if position == Position::START {
                refuse_image(ahead)?;
            }
            let ahead = &ahead[..ahead.len().min(2 * LOOKAHEAD)];
            let length = memchr::memchr2(b'\n', b'\r', ahead).unwrap_or(ahead.len());
            let line = String::from_utf8_lossy(&ahead[..length]);
            let is_after_table = self.is_in_table;
            self.is_in_table = line.contains('|') || is_after_table && line.trim().is_empty();
            if line.bytes().all(|byte| byte.is_ascii_digit() || b" \t,;".contains(&byte)) {
                return Ok(());
            } else if let Some(code) = unwrap::code_before_list(&line, cells) {
                self.has_tuples = line.chars().nth(code) == Some('(');
                self.is_in_code = true;
                return self.skip(code);
            } else if !(unwrap::is_wrapper(&line, cells) || is_after_table && unwrap::is_table_rule(&line)) {
                let rest = String::from_utf8_lossy(&ahead[length..]).replace("\r\n", "\n");
                let mut lines = rest.split(['\n', '\r']).skip(1).enumerate();
                let next = lines.find(|(_, line)| {
                    !line.trim_matches(is_layout).is_empty() && !unwrap::is_wrapper(line, cells)
                });
                let neighbours = Neighbours {
                    width: self.last.map(|(width, _)| width),
                    next: next.map(|(skipped, line)| (line, skipped > 0)),
                };
                let has_words = length < LOOKAHEAD && !unwrap::words_in(&line, cells).is_empty();
                let title = has_words.then(|| unwrap::title(&line, &neighbours, self.is_pack, cells));
                let Some(title) = title.flatten() else { return Ok(()) };
                self.first_title.get_or_insert((line.into_owned(), position));
                self.doubtful_title =
                    self.doubtful_title.or((title == Title::AsWideAsRow).then_some(position));
                self.parting = Parting::Title;
            }
            self.skip_to_line_end()?;
            self.skip(1)?;
        }
    }

    /// Takes a character of the layout, and says how it parts rows if it does.
    fn layout(
        &mut self,
        character: char,
        position: Position,
        draft: &mut Draft,
        cells: &impl Cells,
    ) -> Result<Option<Parting>> {
        let is_whole_row = |draft: &Draft| match draft.row.only_word() {
            Some(word) => !cells.is_cell(word),
            None => draft.first_gap.is_some_and(|gap| gap.mark != Some(character)),
        };
        Ok(match character {
            '[' | '{' if self.depth == NESTING => {
                return Err(position.error(format!("lists are nested past the limit of {NESTING} deep")));
            }
            ']' | '}' if self.depth == 0 => return Err(position.error("this bracket closes no list")),
            '[' | '{' => {
                self.depth += 1;
                Some(Parting::InList)
            }
            ']' | '}' => {
                self.depth -= 1;
                if self.depth == 0 {
                    self.skip_code_after_list()?;
                }
                Some(Parting::InList)
            }
            '\n' if self.depth == 0 => Some(Parting::Line),
            // An inner list may be printed with one cell on each line.
            '\n' => (self.depth == 1).then_some(Parting::InList),
            '/' => Some(Parting::InLine),
            '"' | '\'' if draft.row.word_count() == 0 => {
                draft.quote = Some(character);
                None
            }
            '"' | '\'' if draft.quote.take() == Some(character) && is_whole_row(draft) => {
                self.grid_depth = self.depth.checked_sub(1);
                Some(Parting::InList)
            }
            ';' if self.depth > 0 && is_whole_row(draft) => {
                self.grid_depth = Some(self.depth - 1);
                Some(Parting::InList)
            }
            '|' if is_whole_row(draft) => {
                self.is_in_table = false;
                Some(Parting::InLine)
            }
            ',' | ';' | '|' => {
                (draft.gap.marks, draft.gap.mark) = (draft.gap.marks + 1, Some(character));
                None
            }
            _ => {
                draft.gap.tabs += usize::from(character == '\t' && self.depth == 0);
                None
            }
        })
    }

    /// Skips a comment, or the name of a macro before an inner list.
    fn skip_code_in_list(&mut self, cells: &impl Cells) -> Result<()> {
        match self.source.ahead(5)? {
            [b'v', b'e', b'c', b'!', b'[', ..] => self.skip(4),
            [b'/', b'/', ..] => self.skip_to_line_end(),
            [b'#', ..] if !cells.is_cell("#") => self.skip_to_line_end(),
            [b'%', ..] if !cells.is_cell("%") => self.skip_to_line_end(),
            _ => Ok(()),
        }
    }

    /// Skips the likes of `, dtype=int8); // the board`, and refuses what would change the grid.
    fn skip_code_after_list(&mut self) -> Result<()> {
        let ahead = self.source.ahead(LOOKAHEAD)?;
        let code =
            ahead.iter().take(LOOKAHEAD).take_while(|byte| byte.is_ascii() && !b"\r\n[{()".contains(byte));
        let length = code.count();
        if std::mem::take(&mut self.is_in_code) && ahead.get(length) == Some(&b')') {
            self.skip(length + 1)?;
        }
        let position = self.source.position();
        let ahead = self.source.ahead(LOOKAHEAD)?;
        let gap = ahead.iter().take_while(|byte| b" ;,".contains(byte)).count();
        match (ahead, &ahead[gap..]) {
            ([b'\'', b';' | b'\r' | b'\n', ..] | [b'\''] | [b'.', ..], _) => {
                Err(position.error("this code changes the list before it; paste the result"))
            }
            (_, [b'/', b'/', ..] | [b'#' | b'%', b' ', ..]) => self.skip_to_line_end(),
            _ => Ok(()),
        }
    }

    fn skip(&mut self, characters: usize) -> Result<()> {
        Ok((0..characters).try_for_each(|_| self.source.next().map(drop))?)
    }

    fn skip_to_line_end(&mut self) -> Result<()> {
        while !matches!(self.source.ahead(1)?, [] | [b'\r' | b'\n', ..]) {
            self.source.next()?;
        }
        Ok(())
    }

    fn grid_parting(&mut self) -> Parting {
        let is_closed = self.grid_depth.take_if(|around| self.depth <= *around).is_some();
        if is_closed { Parting::Grid } else { Parting::InList }
    }

    fn begin_word(&mut self, draft: &mut Draft, position: Position) -> Result<()> {
        let gap = std::mem::take(&mut draft.gap);
        let separators = if gap.marks > 0 { gap.marks } else { gap.tabs };
        if draft.row.word_count() == 0 {
            // After a quote or a bar, the separator that follows it opens no empty cell.
            let follows_piece = self.parting <= Parting::InLine && (draft.quote.is_some() || separators == 0);
            draft.row.indent = self.last.filter(|_| follows_piece).map_or(separators, |(_, indent)| indent);
            (draft.row.parting, draft.row.depth) = (self.parting, self.depth);
            self.grid_depth = self.grid_depth.or(self.depth.checked_sub(2));
        } else if separators > 1 {
            return Err(position.error("the cell before this one is empty; fill it in"));
        } else if draft.first_gap.get_or_insert(gap).mark != gap.mark {
            // `0 1; 1 0` is two rows to some people and one row to others.
            return Err(position.error(
                "this row parts its cells in two ways; use one separator, and end a row with a line break or `/`",
            ));
        }
        draft.in_word = true;
        draft.row.begin_word(position)
    }

    fn finish(&mut self, row: Row, cells: &impl Cells) -> Row {
        self.last = Some((cells.width(&row), row.indent));
        row
    }
}
