//! Cuts text into rows of words, however people part them: spaces, tabs, commas, semicolons, slashes or
//! nested lists.

use std::ops::Range;

use super::Position;
use super::source::Source;
use crate::error::Result;
use crate::limits::{NESTING, ROW_BYTES, SIDE};

/// Whether a character is part of the layout, and so can never be a cell.
pub fn is_layout(character: char) -> bool {
    character.is_whitespace() || ",;/[]{}\"'".contains(character)
}

/// The words of one row.
#[derive(Default)]
pub struct Row {
    text: String,
    spans: Vec<(Range<usize>, Position)>,
    /// How many empty spreadsheet cells stand before the first word.
    pub indent: usize,
    /// The position after the last word.
    pub end: Position,
}

impl Row {
    pub fn word_count(&self) -> usize {
        self.spans.len()
    }

    pub fn words(&self) -> impl Iterator<Item = (&str, Position)> {
        self.spans.iter().map(|(span, position)| (&self.text[span.clone()], *position))
    }

    /// The row's only word, if it has just one.
    pub fn only_word(&self) -> Option<&str> {
        (self.spans.len() == 1).then_some(&self.text)
    }

    /// The row's cells: each character if it is `packed`, and each word otherwise.
    pub fn cells(&self, packed: bool) -> impl Iterator<Item = (&str, Position)> {
        self.words().flat_map(move |(word, position)| {
            let cells = word.split_inclusive(move |_| packed).enumerate();
            cells.map(move |(offset, cell)| (cell, position.shifted(offset)))
        })
    }

    pub fn start(&self) -> Position {
        self.spans.first().map_or(self.end, |(_, position)| *position)
    }
}

pub enum Next {
    Row,
    BlankLine,
    End,
}

/// What stands between two words.
#[derive(Clone, Copy, Default)]
struct Gap {
    tabs: usize,
    marks: usize,
    mark: Option<char>,
}

pub struct Rows<'a> {
    pub source: Source<'a>,
    /// How many lists are open.
    depth: usize,
}

impl<'a> Rows<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { source, depth: 0 }
    }

    /// Whether the next row is simply the next line.
    pub fn is_at_line_start(&self) -> bool {
        self.depth == 0 && self.source.position().column == 1
    }

    pub fn read(&mut self, row: &mut Row) -> Result<Next> {
        row.text.clear();
        row.spans.clear();
        let mut blank_line = self.is_at_line_start();
        let (mut gap, mut first_gap, mut in_word) = (Gap::default(), None, false);
        loop {
            let position = self.source.position();
            let Some(character) = self.source.next()? else {
                return match (self.depth, row.spans.is_empty()) {
                    (0, true) => Ok(Next::End),
                    (0, false) => Ok(Next::Row),
                    _ => Err(position.error("the input ends inside a list; close it")),
                };
            };
            if !is_layout(character) {
                if !in_word {
                    self.begin_word(row, gap, &mut first_gap, position)?;
                    (gap, in_word) = (Gap::default(), true);
                }
                row.push(character, position)?;
                continue;
            }
            in_word = false;
            let ends_row = match character {
                '[' | '{' if self.depth == NESTING => {
                    return Err(position.error(format!("lists are nested past the limit of {NESTING} deep")));
                }
                ']' | '}' if self.depth == 0 => return Err(position.error("this bracket closes no list")),
                '[' | '{' => {
                    self.depth += 1;
                    true
                }
                ']' | '}' => {
                    self.depth -= 1;
                    true
                }
                // An inner list may be printed with one cell on each line.
                '\n' => self.depth < 2,
                '/' => true,
                ',' | ';' => {
                    (gap.marks, gap.mark) = (gap.marks + 1, Some(character));
                    false
                }
                _ => {
                    gap.tabs += usize::from(character == '\t' && self.depth == 0);
                    false
                }
            };
            if ends_row && !row.spans.is_empty() {
                return Ok(Next::Row);
            } else if ends_row && character == '\n' && blank_line {
                return Ok(Next::BlankLine);
            } else if ends_row {
                (gap, blank_line) = (Gap::default(), character == '\n' && self.depth == 0);
            }
        }
    }

    fn begin_word(
        &self,
        row: &mut Row,
        gap: Gap,
        first_gap: &mut Option<Gap>,
        position: Position,
    ) -> Result<()> {
        let separators = if gap.marks > 0 { gap.marks } else { gap.tabs };
        if row.spans.is_empty() {
            row.indent = separators;
        } else if separators > 1 {
            return Err(position.error("the cell before this one is empty; fill it in"));
        } else if first_gap.get_or_insert(gap).mark != gap.mark {
            // `0 1; 1 0` is two rows to some people and one row to others.
            return Err(position.error(
                "this row parts its cells in two ways; use one separator, and end a row with a line break or `/`",
            ));
        } else if row.spans.len() == SIDE {
            return Err(position.error(format!("this row is past the limit of {SIDE} columns")));
        }
        row.spans.push((row.text.len()..row.text.len(), position));
        Ok(())
    }
}

impl Row {
    fn push(&mut self, character: char, position: Position) -> Result<()> {
        if character == '\0' {
            return Err(position.error("a NUL byte; save the file as UTF-8 text"));
        } else if self.text.len() >= ROW_BYTES {
            return Err(position.error(format!("this row is past the limit of {ROW_BYTES} bytes")));
        }
        self.text.push(character);
        self.end = position.shifted(1);
        if let Some((span, _)) = self.spans.last_mut() {
            span.end = self.text.len();
        }
        Ok(())
    }
}
