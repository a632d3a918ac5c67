//! Where one grid ends and the next begins.

mod body;
pub mod followers;
pub mod hexagons;
pub mod labels;
pub mod pack;
pub mod resemblance;
pub mod sizes;
pub mod titles;

use self::body::{Measure, Shape};
use self::labels::Edges;
use self::sizes::{is_below_count, is_cells, is_size_line, lone_number, size_in};
use super::{Block, Sheet, Wanted};
use crate::error::{Error, Remedy, Result};
use crate::grid::Size;
use crate::text::Position;
use crate::text::cells::Cells;
use crate::text::row::{Parting, Row};

/// How the rows of a block are spread over its lines.
#[derive(Default)]
pub struct Spread {
    /// Whether the last line holds several rows.
    is_line_shared: bool,
    /// The start of the last line, if the line before it holds several rows.
    after_shared_line: Option<Position>,
    /// Whether a list of rows has ended.
    has_closed_table: bool,
    /// The first row after each blank line, by its number and its place.
    pub paragraphs: Vec<(usize, Position)>,
}

impl Sheet<'_> {
    /// Reads rows into `cells` up to the end of the input or, in a pack, up to the next parting of boards.
    pub(super) fn block<C: Cells>(&mut self, cells: &mut C) -> Result<Option<Block>> {
        let [Some(first)] = self.rows.peek(cells)? else { return Ok(None) };
        let (start, is_titled) = (first.start(), first.parting == Parting::Title);
        let pair = size_in(first).filter(|_| first.word_count() == 2);
        let (mut edges, mut spread) = (Edges::default(), Spread::default());
        edges.note(first);
        let mut shape = self.header(cells, is_titled)?;
        let read = self.body(cells, &mut shape, &mut edges, &mut spread);
        // An error that the cells have held back comes from an earlier row.
        let followers = cells.held_error().map_or(read, Err).map_err(|error| {
            for row in self.rows.peek::<2>(cells).into_iter().flatten().flatten() {
                edges.note(row);
            }
            edges.explain(error)
        })?;
        let extents = shape.extents()?;
        let (size, grids) = shape.finish::<C>().map_err(|error| edges.explain(error))?;
        self.doubt =
            self.doubt.take().or(edges.doubt(size.columns).filter(|_| shape.measure == Measure::Rows));
        let is_measured = shape.measure != Measure::Rows;
        let rest = Size::new(shape.rows - 1, shape.columns);
        if !is_measured && extents.is_none() && self.size_line.is_none() && pair == Some(rest) {
            let cause =
                format!("this line could be the size of a {rest} board or the first row of a {size} one");
            return Err(start.error(cause).remedied_by(Remedy::SaySizeLine));
        }
        self.blocks_read += 1 + followers.len() / size.cells();
        Ok(Some(Block { start, size, grids, is_measured, extents, followers, spread }))
    }

    /// Takes the size line, if there is one.
    fn header<C: Cells>(&mut self, cells: &mut C, is_titled: bool) -> Result<Shape> {
        let [Some(first), second] = self.rows.peek(cells)? else { unreachable!("a row was peeked at") };
        let (start, end) = (first.start(), first.end);
        let second =
            second.filter(|second| self.wanted != Wanted::Pack || second.parting < Parting::BlankLine);
        // Where any word is a cell, a title may look like a row. Above the size line of the only grid it can be none.
        let is_above_size = second.is_some_and(|second| second.word_count() > 1 && size_in(second).is_some());
        let is_words = first.words().all(|(word, _)| word.len() > 1 && word.starts_with(char::is_alphabetic));
        if C::HAS_ANY_WORD && self.wanted != Wanted::Pack && is_above_size && is_words {
            self.rows.pop();
            return self.header(cells, true);
        }
        // The top row of a drawn hexagon is shorter than the next one, as a size line would be.
        let is_drawn = self.has_hexagons && second.is_some_and(|second| second.start().column < start.column);
        let second = second.filter(|_| !is_drawn);
        let stated = match (self.size_line, size_in(first)) {
            (Some(true), None) => return Err(start.error("a size line, `ROWS COLUMNS`, is expected here")),
            (Some(is_there), stated) => stated.filter(|_| is_there),
            (None, stated) if self.size.is_some() => {
                stated.filter(|_| !cells.is_row(first) && stated == self.size)
            }
            (None, _) if second.is_some_and(|second| is_below_count(cells, first, second)) => None,
            (None, stated) => stated.filter(|&size| is_size_line(cells, size, first, second, is_titled)),
        };
        let is_count =
            |second: &Row| cells.width(second) > cells.width(first) || second.parting == Parting::Title;
        if self.wanted != Wanted::Grid
            && stated.is_none()
            && lone_number(first) > Some(0)
            && second.is_some_and(is_count)
            && (self.size.is_none() || !cells.is_row(first))
        {
            // A number that is also a row names a grid only in its turn. Otherwise it is a row that has lost a cell.
            let is_in_turn = lone_number(first).is_some_and(|number| number.abs_diff(self.blocks_read) <= 1);
            if self.wanted == Wanted::Pack
                && (is_in_turn || !cells.is_row(first))
                && second.is_some_and(|second| lone_number(second).is_none() || is_cells(cells, second))
            {
                self.is_numbered = true;
                self.rows.pop();
                return self.header(cells, true);
            }
            let cause = "this number is not the size of the board below it, and may be a count of boards";
            return Err(start.error(cause).remedied_by(Remedy::ReadAsPack));
        }
        if let Some(size) = stated {
            size.check_limits(C::MOST_CELLS).map_err(|cause| start.error(cause))?;
            cells.reserve(size);
            self.rows.pop();
        }
        let measure =
            self.size.map(Measure::Given).or(stated.map(Measure::SizeLine)).unwrap_or(Measure::Rows);
        Ok(Shape::new(measure, self.wanted == Wanted::Pack, self.has_hexagons, end))
    }

    /// Reads the rows of a block, and gives its [`Block::followers`].
    fn body<C: Cells>(
        &mut self,
        cells: &mut C,
        shape: &mut Shape,
        edges: &mut Edges,
        spread: &mut Spread,
    ) -> Result<Vec<u8>> {
        while self.rows.peek::<1>(cells)?[0].is_some() {
            if shape.rows > 0 && self.wanted == Wanted::Pack && self.ends_board(cells, shape, spread)? {
                break;
            }
            let row = self.rows.pop();
            if shape.rows > 0 {
                spread.note(row, shape.rows, C::TABLES == 1 && self.wanted != Wanted::Pack)?;
            }
            if shape.rows > 0 || matches!(shape.measure, Measure::SizeLine(_)) {
                edges.note(row);
            }
            shape.add(cells, row).map_err(|error| match spread.paragraphs.last() {
                Some((_, start)) if *start == row.start() && error.remedy().is_none() && shape.rows > 1 => {
                    error.remedied_by(Remedy::ReadAsPack)
                }
                _ if row.may_be_title => {
                    error.with_cause(|cause| format!("{cause} (if this line is a title, leave it out)"))
                }
                _ => error,
            })?;
            while shape.takes_clean_row::<C>() && !spread.is_line_shared {
                let Some(end) = self.rows.take_clean(cells, shape.columns)? else { break };
                shape.add_clean(Position { column: 1, ..end }, end);
            }
            // The first two blocks decide what a number above them means, so those must come one by one.
            if self.blocks_read >= 2 && shape.measure == Measure::Rows && !self.has_hexagons {
                let followers = self.rows.take_followers(cells, Size::new(shape.rows, shape.columns))?;
                if !followers.is_empty() {
                    return Ok(followers);
                }
            } else if self.wanted == Wanted::Pack && self.size_line != Some(true) && shape.is_long_run() {
                break;
            }
        }
        Ok(Vec::new())
    }

    /// Whether the next row of a pack belongs to another board.
    fn ends_board<C: Cells>(&mut self, cells: &C, shape: &Shape, spread: &Spread) -> Result<bool> {
        let [Some(row)] = self.rows.peek(cells)? else { return Ok(true) };
        let is_between_tables = match shape.measure {
            Measure::SizeLine(_) => !shape.is_between_grids::<C>(),
            _ => row.parting == Parting::Grid && !spread.has_closed_table,
        };
        let is_apart = match row.parting {
            Parting::Grid | Parting::BlankLine if C::TABLES > 1 && is_between_tables => false,
            Parting::Title | Parting::Grid => true,
            _ if self.size.is_some() => size_in(row) == self.size && !cells.is_row(row),
            Parting::BlankLine => true,
            Parting::Line => spread.is_line_shared,
            Parting::InList | Parting::InLine => false,
        };
        let Some(size) = size_in(row).filter(|_| !is_apart && self.size.is_none()) else {
            return Ok(is_apart);
        };
        let is_like_the_rest = cells.is_row(row) && cells.width(row) == shape.columns;
        if is_like_the_rest {
            return Ok(shape.is_between_grids::<C>() && row.word_count() > 1);
        }
        let [Some(row), next] = self.rows.peek(cells)? else { return Ok(true) };
        Ok(shape.is_full::<C>()
            || next.is_some_and(|next| cells.width(next) == size.columns && !is_cells(cells, row)))
    }
}

impl Spread {
    /// Notes how a row follows the one before it. Where only one grid is wanted, a second is refused.
    fn note(&mut self, row: &Row, number: usize, is_alone: bool) -> Result<()> {
        let second = match row.parting {
            Parting::Title => {
                let cause = "the line above this one is not a row, so a second grid starts here";
                return Err(row.start().error(cause).remedied_by(Remedy::ReadAsPack));
            }
            Parting::Grid => is_alone.then_some(row.start()),
            Parting::InLine => self.after_shared_line.filter(|_| is_alone),
            _ => None,
        };
        if let Some(start) = second {
            return Err(second_grid(start));
        } else if row.parting >= Parting::Line {
            self.after_shared_line = self.is_line_shared.then_some(row.start());
        }
        self.has_closed_table |= row.parting == Parting::Grid;
        self.is_line_shared = row.parting == Parting::InLine;
        if row.parting == Parting::BlankLine {
            self.paragraphs.push((number, row.start()));
        }
        Ok(())
    }
}

pub fn second_grid(start: Position) -> Error {
    start.error("a second grid starts here").remedied_by(Remedy::ReadAsPack)
}
