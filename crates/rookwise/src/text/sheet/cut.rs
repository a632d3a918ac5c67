//! The third stage: where one grid ends and the next begins.

use super::labels::Edges;
use super::shape::{Measure, Shape};
use super::sizes::{is_below_count, is_size_line, lone_number, size_in};
use super::{Block, Sheet};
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
    /// The first row after each blank line, by its number and its place.
    pub paragraphs: Vec<(usize, Position)>,
}

impl Sheet<'_> {
    /// Reads rows into `cells` up to the end of the input or, in a pack, up to the next parting of boards.
    pub(super) fn block<C: Cells>(&mut self, cells: &mut C) -> Result<Option<Block>> {
        let [Some(first)] = self.rows.peek(cells)? else { return Ok(None) };
        let (start, depth, is_titled) = (first.start(), first.depth, first.parting == Parting::Title);
        let pair = size_in(first).filter(|_| first.word_count() == 2);
        let (mut edges, mut spread) = (Edges::default(), Spread::default());
        edges.note(first);
        let mut shape = self.header(cells, is_titled).map_err(|error| edges.explain(error))?;
        if let Err(error) = self.body(cells, &mut shape, &mut edges, &mut spread) {
            for row in self.rows.peek::<2>(cells).into_iter().flatten().flatten() {
                edges.note(row);
            }
            return Err(edges.explain(error));
        }
        let (size, grids) = shape.finish::<C>().map_err(|error| edges.explain(error))?;
        let is_measured = shape.measure != Measure::Rows;
        let rest = Size::new(shape.rows - 1, shape.columns);
        if !is_measured && self.size_line.is_none() && pair == Some(rest) {
            let cause =
                format!("this line could be the size of a {rest} board or the first row of a {size} one");
            return Err(start.error(cause).remedied_by(Remedy::SaySizeLine));
        }
        Ok(Some(Block { start, size, grids, is_measured, depth, spread }))
    }

    /// Takes the size line, if there is one.
    fn header<C: Cells>(&mut self, cells: &mut C, is_titled: bool) -> Result<Shape> {
        let [Some(first), second] = self.rows.peek(cells)? else { unreachable!("a row was peeked at") };
        let (start, end) = (first.start(), first.end);
        let second = second.filter(|second| !self.is_pack || second.parting < Parting::BlankLine);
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
        if self.comes_in_packs
            && stated.is_none()
            && lone_number(first) > Some(0)
            && second.is_some_and(is_count)
            && (self.size.is_none() || !cells.is_row(first))
        {
            if self.is_pack
                && second.is_some_and(|second| lone_number(second).is_none() || cells.is_row(second))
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
        Ok(Shape::new(measure, self.is_pack, end))
    }

    fn body<C: Cells>(
        &mut self,
        cells: &mut C,
        shape: &mut Shape,
        edges: &mut Edges,
        spread: &mut Spread,
    ) -> Result<()> {
        while self.rows.peek::<1>(cells)?[0].is_some() {
            if shape.rows > 0 && self.is_pack && self.ends_board(cells, shape, spread)? {
                break;
            }
            let row = self.rows.pop();
            if shape.rows > 0 {
                spread.note(row, shape.rows, C::TABLES == 1 && !self.is_pack)?;
            }
            if shape.rows > 0 || matches!(shape.measure, Measure::SizeLine(_)) {
                edges.note(row);
            }
            shape.add(cells, row).map_err(|error| match spread.paragraphs.last() {
                Some((_, start)) if *start == row.start() && error.remedy().is_none() && shape.rows > 1 => {
                    error.remedied_by(Remedy::ReadAsPack)
                }
                _ => error,
            })?;
            while shape.takes_clean_row::<C>() && !spread.is_line_shared {
                let Some(end) = self.rows.take_clean(cells, shape.columns)? else { break };
                shape.add_clean(end);
            }
        }
        Ok(())
    }

    /// Whether the next row of a pack belongs to another board.
    fn ends_board<C: Cells>(&mut self, cells: &C, shape: &Shape, spread: &Spread) -> Result<bool> {
        let [Some(row)] = self.rows.peek(cells)? else { return Ok(true) };
        let is_apart = match row.parting {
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
            return Ok(shape.is_full::<C>() && row.word_count() > 1);
        }
        let [Some(row), next] = self.rows.peek(cells)? else { return Ok(true) };
        Ok(shape.is_full::<C>()
            || next.is_some_and(|next| cells.width(next) == size.columns && !cells.is_row(row)))
    }
}

impl Spread {
    /// Notes how a row follows the one before it. Where only one grid is wanted, a second is refused.
    fn note(&mut self, row: &Row, number: usize, is_alone: bool) -> Result<()> {
        let second = match row.parting {
            Parting::Title => Some(row.start()),
            Parting::Grid => is_alone.then_some(row.start()),
            Parting::InLine => self.after_shared_line.filter(|_| is_alone),
            _ => None,
        };
        if let Some(start) = second {
            return Err(second_grid(start));
        } else if row.parting >= Parting::Line {
            self.after_shared_line = self.is_line_shared.then_some(row.start());
        }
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
