//! Boards of hexagons in text: typed as drawn, or as a grid with holes in two corners.

use super::states::States;
use crate::grid::{Cell, Size, Slant};
use crate::limits;
use crate::text::sheet::Extent;
use crate::toggle::circuit::Marks;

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
