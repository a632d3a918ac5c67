//! Boards of hexagons in text: typed as drawn, or as a grid with holes in two corners.

use super::states::States;
use crate::error::Result;
use crate::grid::{Cell, Size, Slant};
use crate::limits;
use crate::text::Position;
use crate::toggle::circuit::Marks;

/// Where a drawn row lies.
pub struct Extent {
    /// How many half cells it starts to the right of the first row.
    shift: isize,
    width: usize,
}

/// Places drawn rows, each of which starts and ends half a cell from the row above. Gives `None` for equally long rows that
/// are not staggered, which are an ordinary grid.
pub fn place(rows: &[(Position, usize)]) -> Result<Option<Vec<Extent>>> {
    let Some(&(_, first_width)) = rows.first() else { return Ok(None) };
    let step = |pair: &[(Position, usize)]| pair[1].0.column as isize - pair[0].0.column as isize;
    let half_cell = rows.windows(2).next().map_or(0, |pair| step(pair).abs());
    let mut extents = vec![Extent { shift: 0, width: first_width }];
    for (pair, number) in rows.windows(2).zip(2..) {
        let ((above, above_width), (start, width)) = (pair[0], pair[1]);
        let is_staggered = half_cell > 0 && step(pair).abs() == half_cell && start.line > above.line;
        // The end moves by half a cell too, so a row grows only to the left and shrinks only from the left.
        let growth = width as isize - above_width as isize;
        if is_staggered && (growth == 0 || growth == -step(pair).signum()) {
            extents.push(Extent { shift: extents[extents.len() - 1].shift + step(pair).signum(), width });
        } else if rows.iter().all(|&(_, width)| width == first_width) {
            return Ok(None);
        } else {
            return Err(start.error(format!(
                "row {number} has {width} cells, and the row above it has {above_width}. Indent hexagons as they are drawn, so \
                 that each row starts and ends half a cell from the row above, or fill the corners with `_`"
            )));
        }
    }
    Ok(Some(extents))
}

/// The grid that holds drawn rows, with holes around them.
pub fn filled_in(drawn: &States, extents: &[Extent], slant: Slant) -> Result<(States, Size), String> {
    // Each row of the grid is itself shifted by half a cell, to the side of its slant.
    let first_column = |row: usize| match slant {
        Slant::Left => (extents[row].shift + row as isize) / 2,
        Slant::Right => (extents[row].shift - row as isize) / 2,
    };
    let least = (0..extents.len()).map(first_column).min().unwrap_or(0);
    let span = |row: usize| {
        let first = (first_column(row) - least) as usize;
        first..first + extents[row].width
    };
    let size = Size::new(extents.len(), (0..extents.len()).map(|row| span(row).end).max().unwrap_or(0));
    size.check_limits(limits::CELLS)?;
    let mut typed = 0..;
    let cells = (0..size.cells()).map(|index| {
        let Cell { row, column } = size.cell(index);
        span(row).contains(&column).then(|| typed.next())?
    });
    Ok((drawn.rearranged(cells), size))
}

/// Refuses holes that leave a regular hexagon in the other slant. The board would be a thin diamond in this one.
pub fn check_slant(holes: &Marks, size: Size, slant: Slant) -> Result<(), String> {
    let radius = size.rows / 2;
    let is_outside = |index: usize| {
        let Cell { row, column } = size.cell(index);
        let column = if slant == Slant::Left { size.columns - 1 - column } else { column };
        row.abs_diff(column) > radius
    };
    let is_square = radius > 0 && size == Size::new(2 * radius + 1, 2 * radius + 1);
    if !is_square || (0..size.cells()).any(|index| holes.contains(index) != is_outside(index)) {
        return Ok(());
    }
    let (corners, other) = match slant {
        Slant::Left => ("top left and bottom right", "hex-mirrored"),
        Slant::Right => ("top right and bottom left", "hex"),
    };
    Err(format!("holes at the {corners} make a regular hexagon only under the rule `{other}`; use that rule"))
}
