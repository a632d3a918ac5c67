//! Step 2 of reading a grid: which lines are rows, and where one grid ends and the next begins.
//!
//! `forms` measures each row, `titles` drops the lines that can be no rows, and `sizes` takes the size line. This module
//! cuts the rows into blocks, `body` holds each block to one size, and `pack` counts the blocks.

mod body;
mod followers;
pub mod forms;
mod gaps;
pub mod labels;
mod pack;
mod resemblance;
mod sizes;
pub mod titles;

pub use self::body::second_grid;
use self::body::{Body, Measure};
pub use self::resemblance::is_capitalized;
use super::{Block, Sheet, Wanted};
use crate::error::{Remedy, Result};
use crate::grid::Size;
use crate::text::cells::Cells;
use crate::text::row::{Parting, Row};

impl Sheet<'_> {
    /// Reads rows into `cells` up to the end of the input or, in a pack, up to the next parting of boards.
    pub(super) fn block(&mut self, cells: &mut dyn Cells) -> Result<Option<Block>> {
        let Some(first) = self.rows.peek(0)? else { return Ok(None) };
        let (start, mut body) = (first.start(), self.header(cells, first.parting == Parting::Title)?);
        let read = self.body(cells, &mut body).and_then(|followers| Ok((followers, body.finish()?)));
        // An error that the cells have held back comes from an earlier row.
        let (followers, (size, grids)) = cells.held_error().map_or(read, Err).map_err(|error| {
            body.head.extend((0..2).filter_map(|place| self.rows.peek(place).ok()?));
            labels::explain(error, &body.head)
        })?;
        let (is_measured, drawn) = (body.measure != Measure::Rows, body.staggered_rows());
        let rest = Size::new(body.rows - 1, body.columns);
        if !is_measured && drawn.is_empty() && self.size_line.is_none() && first.two_sides() == Some(rest) {
            let cause =
                format!("this line could be the size of a {rest} board or the first row of a {size} one");
            return Err(start.error(cause).remedied_by(Remedy::SaySizeLine));
        } else if !is_measured {
            self.progress.doubt = self.progress.doubt.take().or(labels::doubt(&body.head));
            let empty_row =
                self.rows.input.lines.empty_row.filter(|(_, mark)| first.separator == Some(*mark));
            self.progress.empty_field =
                self.progress.empty_field.or(empty_row.map(|(row, _)| row)).or(body.gaps.empty_edge);
        }
        self.progress.has_two_states |= self.progress.empty_field.is_some() && !cells.has_one_state();
        self.progress.blocks += 1 + followers.len() / size.cells();
        Ok(Some(Block { start, size, grids, is_measured, drawn, followers, paragraphs: body.paragraphs }))
    }

    /// Reads the rows of a block, and gives its [`Block::followers`].
    fn body(&mut self, cells: &mut dyn Cells, body: &mut Body) -> Result<Vec<u8>> {
        let is_pack = self.wanted == Wanted::Pack;
        // The first two blocks decide what a number above them means, so those must come one by one.
        let has_followers =
            self.progress.blocks >= 2 && body.measure == Measure::Rows && !self.rows.alphabet().has_hexagons;
        while let Some(row) = self.rows.peek(0)? {
            if body.rows > 0 && is_pack && self.ends_board(&row, body)? {
                break;
            }
            self.rows.pop();
            body.add(cells, &row, self.rows.alphabet()).map_err(|error| match row.parting {
                Parting::BlankLine if error.remedy().is_none() && body.rows > 1 => {
                    error.remedied_by(Remedy::ReadAsPack)
                }
                _ if row.form.may_be_title => {
                    error.with_cause(|cause| format!("{cause} (if this line is a title, leave it out)"))
                }
                _ => error,
            })?;
            if let Some(source) = self.rows.source() {
                body.add_clean_rows(cells, source)?;
                let size = Size::new(body.rows, body.columns);
                let followers =
                    if has_followers { followers::take(source, cells, size)? } else { Vec::new() };
                if !followers.is_empty() {
                    return Ok(followers);
                }
            }
            if is_pack && self.size_line != Some(true) && body.is_long_run() {
                break;
            }
        }
        Ok(Vec::new())
    }

    /// Whether the next row of a pack belongs to another board.
    fn ends_board(&mut self, row: &Row, body: &Body) -> Result<bool> {
        let is_between_tables = match body.measure {
            Measure::SizeLine(_) => !body.is_between_grids(),
            _ => row.parting == Parting::Grid && body.table_ends.is_empty(),
        };
        let is_apart = match row.parting {
            Parting::Grid | Parting::BlankLine if self.rows.alphabet().tables > 1 && is_between_tables => {
                false
            }
            Parting::Title | Parting::Grid => true,
            _ if self.size.is_some() => row.form.size == self.size && !row.form.is_valid,
            Parting::BlankLine => true,
            Parting::Line | Parting::TableRule => body.is_line_shared,
            Parting::InList | Parting::InLine => false,
        };
        let Some(size) = row.form.size.filter(|_| !is_apart && self.size.is_none()) else {
            return Ok(is_apart);
        };
        if row.form.is_valid && row.form.width == body.columns {
            return Ok(body.is_between_grids() && row.field_count() > 1);
        }
        let next = self.rows.peek(1)?.filter(|next| next.parting < Parting::BlankLine);
        let fits_next = next.is_some_and(|next| next.form.width == size.columns);
        Ok(body.is_full() || fits_next && !row.form.may_start_grid)
    }
}
