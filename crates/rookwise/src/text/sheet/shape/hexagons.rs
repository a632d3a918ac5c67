//! Hexagons typed as they are drawn: in indented rows, each of which starts and ends half a cell from the row above.

use crate::error::Result;
use crate::text::Position;

/// Where a drawn row lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// How many half cells it starts to the right of the first row.
    pub shift: isize,
    pub width: usize,
}

/// Places rows, given the start and the width of each. Gives `None` for equally long rows that are not staggered, which are
/// an ordinary grid.
pub fn place(rows: &[(Position, usize)]) -> Result<Option<Vec<Extent>>> {
    let step = |pair: &[(Position, usize)]| pair[1].0.column as isize - pair[0].0.column as isize;
    let half_cell = rows.windows(2).next().map_or(0, |pair| step(pair).abs());
    let mut extents = vec![Extent { shift: 0, width: rows[0].1 }];
    for (pair, number) in rows.windows(2).zip(2..) {
        let ((above, above_width), (start, width)) = (pair[0], pair[1]);
        let is_staggered = half_cell > 0 && step(pair).abs() == half_cell && start.line > above.line;
        // The end moves by half a cell too, so a row grows only to the left and shrinks only from the left.
        let growth = width as isize - above_width as isize;
        if is_staggered && (growth == 0 || growth == -step(pair).signum()) {
            extents.push(Extent { shift: extents[extents.len() - 1].shift + step(pair).signum(), width });
        } else if rows.iter().all(|&(_, width)| width == rows[0].1) {
            return Ok(None);
        } else {
            return Err(start.error(format!(
                "row {number} has {width} cells, and the row above it has {above_width}. Indent hexagons as they are drawn, so \
                 that each row starts and ends half a cell from the row above, or fill the corners with `_`"
            )));
        }
    }
    Ok((rows.len() > 1).then_some(extents))
}
