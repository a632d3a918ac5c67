//! Cells that were left blank. To close up such a gap would move the cells after it, so it is refused.

use std::rc::Rc;

use crate::error::Result;
use crate::text::Position;
use crate::text::cells::Alphabet;
use crate::text::row::{Parting, Row};

/// Watches the spaces between the cells of a grid.
#[derive(Default)]
pub struct Gaps {
    above: Option<Rc<Row>>,
    rows: usize,
    /// Between hexagons: the width of the narrowest gap, and the width and the place of the widest.
    extremes: Option<(usize, (usize, Position))>,
    /// Whether some row has no gap in its middle that is wider than all of its others.
    pub has_whole_row: bool,
    /// Whether the last row has no wide gap, so that a clean row may follow without being noted.
    pub is_tight: bool,
    /// The first row with an empty field at one end.
    pub empty_edge: Option<Position>,
}

impl Gaps {
    pub fn note(&mut self, row: &Rc<Row>, alphabet: &Alphabet) -> Result<()> {
        let above = self.above.replace(Rc::clone(row));
        self.rows += 1;
        let widths = || gaps(row).skip(1).map(|(start, end)| end.saturating_sub(start));
        let middle = widths().nth((row.field_count() / 2).saturating_sub(1));
        self.has_whole_row |= !is_spaced(row)
            || row.field_count() < 4
            || widths().filter(|width| Some(*width) >= middle).count() > 1;
        self.is_tight = !is_spaced(row) || row.start().column == 1 && widths().all(|width| width == 1);
        if row.empty_edge.is_some() && row.form.width == row.field_count() {
            self.empty_edge.get_or_insert(row.start());
        }
        let Some(advice) = alphabet.empty_cell.filter(|_| is_spaced(row)) else { return Ok(()) };
        let gap = if alphabet.has_hexagons {
            self.wide_gap(row)
        } else {
            let above = above
                .filter(|above| is_spaced(above) && row.parting >= Parting::Line && !above.form.shares_line);
            // Code that is pasted often loses the indent of its first line.
            let is_pasted =
                |above: &Row| self.rows == 2 && above.start().column == 1 && row.start().column > 4;
            above
                .filter(|above| !is_pasted(above))
                .and_then(|above| blank_cell(row, &above).or_else(|| blank_cell(&above, row)))
        };
        gap.map_or(Ok(()), |position| {
            Err(position.error(format!("other rows have a cell in this gap; {advice}")))
        })
    }

    /// Hexagons are staggered, so a gap shows only by being wide enough for a cell and two narrow gaps.
    fn wide_gap(&mut self, row: &Row) -> Option<Position> {
        for (start, end) in gaps(row).skip(1) {
            let gap = (end - start, Position { column: start + 1, ..row.start() });
            let (narrowest, widest) = self.extremes.get_or_insert((gap.0, gap));
            (*narrowest, *widest) = (gap.0.min(*narrowest), if gap.0 > widest.0 { gap } else { *widest });
        }
        self.extremes.filter(|(narrowest, widest)| widest.0 > 2 * narrowest).map(|(_, widest)| widest.1)
    }
}

fn is_spaced(row: &Row) -> bool {
    row.separator.is_none_or(|separator| separator == ' ')
        && !row.is_list
        && row.nesting == 0
        && !row.has_closed_fields
}

/// The first column and the end of each field.
fn spans(row: &Row) -> impl Iterator<Item = (usize, usize)> {
    row.fields().map(|(field, start)| (start.column, start.column + field.chars().count()))
}

/// The same for the space before each field.
fn gaps(row: &Row) -> impl Iterator<Item = (usize, usize)> {
    spans(row).scan(1, |last_end, (start, end)| Some((std::mem::replace(last_end, end), start)))
}

/// A place where a row is blank, and its neighbour has a cell.
fn blank_cell(row: &Row, neighbour: &Row) -> Option<Position> {
    let is_packed = |row: &Row| row.form.is_packed && row.form.width > 1;
    let column = if is_packed(row) || is_packed(neighbour) {
        // Packed rows may be indented by chance, but then their lines do not end together.
        let ends_together = row.end.column + row.padding == neighbour.end.column + neighbour.padding;
        (ends_together && row.start().column > neighbour.start().column).then(|| neighbour.start().column)
    } else {
        let mut cells = spans(neighbour).peekable();
        gaps(row).find_map(|(start, end)| {
            while cells.next_if(|cell| start > 1 && cell.0 <= start).is_some() {}
            cells.peek().filter(|cell| cell.1 < end).map(|cell| cell.0)
        })
    };
    column.map(|column| Position { column, ..row.start() })
}
