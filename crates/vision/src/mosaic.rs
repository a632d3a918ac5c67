//! Finds a board whose tiles have no gaps, so that neighbours of one colour run together.
//!
//! Such a board is a rectangle that stands out from its background, and that cuts into cells of one colour each.

use crate::grid::Grid;
use crate::patches::{Bounds, Segmented};
use crate::picture::{Rgb, Small, contrast, median};

const MOST_CELLS_A_SIDE: usize = 30;
const LEAST_CELL: f32 = 6.0;
/// The contrast that noise may have within a cell, and the least that two states have.
const NOISE: u8 = 22;
const DIFFERENT: u8 = 32;
const MOST_BORDER: f32 = 0.1;
const SAMPLES: usize = 8;

pub fn board(small: &Small, segmented: &Segmented, size: Option<(usize, usize)>) -> Option<Grid> {
    let sides = [small.width as f32, small.height as f32];
    let whole = Bounds { centre: sides.map(|side| side / 2.0), sides };
    // An island takes in the edge around it.
    let islands = segmented
        .islands()
        .into_iter()
        .map(|island| Bounds { sides: island.sides.map(|side| side - 2.0), ..island });
    let outlines =
        islands.filter(|island| island.sides[0].min(island.sides[1]) >= 6.0 * LEAST_CELL).chain([whole]);
    let board_in = |frame: Bounds| {
        let squares = (3..=MOST_CELLS_A_SIDE).filter_map(|rows| {
            let columns = rows as f32 * frame.sides[0] / frame.sides[1];
            (columns > 2.5 && (columns / columns.round() - 1.0).abs() < 0.04)
                .then_some((rows, columns.round() as usize))
        });
        let sizes: Vec<(usize, usize)> = size.map_or_else(|| squares.collect(), |size| vec![size]);
        let (size, colors) =
            sizes.into_iter().find_map(|size| Some((size, flat_cells(small, frame, size)?)))?;
        let [near, far] =
            [-0.5, 0.5].map(|half| [0, 1].map(|axis| frame.centre[axis] + half * frame.sides[axis]));
        is_board(&colors, size).then(|| Grid::upright(near, far, size, 1.0))
    };
    // The board may have a border. Of the widths that cut well, the middle one is nearest the truth.
    let boards = outlines.filter_map(|outline| {
        let borders = 0..=(outline.sides[0].min(outline.sides[1]) * MOST_BORDER) as usize;
        let frames = borders
            .map(|border| Bounds { sides: outline.sides.map(|side| side - 2.0 * border as f32), ..outline });
        let mut boards: Vec<Grid> =
            frames.map(board_in).skip_while(Option::is_none).map_while(|board| board).collect();
        (!boards.is_empty()).then(|| boards.swap_remove((boards.len() - 1) / 2))
    });
    // A margin of a whole cell would pass for a ring of tiles, so the smallest frame is believed.
    boards.min_by(|one, other| one.area().total_cmp(&other.area()))
}

/// The colour of each cell, if each has just one around its rim.
fn flat_cells(small: &Small, frame: Bounds, (rows, columns): (usize, usize)) -> Option<Vec<Rgb>> {
    let step = [frame.sides[0] / columns as f32, frame.sides[1] / rows as f32];
    if step[0].min(step[1]) < LEAST_CELL || step[0].max(step[1]) > 2.0 * step[0].min(step[1]) {
        return None;
    }
    // JPEG smears a colour some pixels past its edge.
    let margin = (3.5 / step[0]).clamp(0.13, 0.2);
    let flat = |cell: usize| {
        let place = |axis: usize, line: usize, sample: usize| {
            frame.centre[axis] - frame.sides[axis] / 2.0
                + step[axis]
                    * (line as f32 + margin + (1.0 - 2.0 * margin) * sample as f32 / (SAMPLES - 1) as f32)
        };
        let rim = (0..SAMPLES * SAMPLES)
            .map(|index| [index % SAMPLES, index / SAMPLES])
            .filter(|sample| sample.iter().any(|&at| at == 0 || at == SAMPLES - 1));
        let pixels: Vec<Rgb> =
            rim.map(|[x, y]| small.at(place(0, cell % columns, x), place(1, cell / columns, y))).collect();
        let color = median(pixels.iter().copied());
        (pixels.iter().filter(|&&pixel| contrast(pixel, color) > NOISE).count() <= 3).then_some(color)
    };
    // A wrong cut shows soonest in the middle, since the edges may be plain background.
    let middle = (rows / 4..rows - rows / 4).map(|row| row * columns + row * columns / rows);
    middle.map(flat).all(|color| color.is_some()).then(|| (0..rows * columns).map(flat).collect())?
}

/// Whether the colours jump along most lines of the grid in both directions, which stripes and panels do not.
fn is_board(colors: &[Rgb], (rows, columns): (usize, usize)) -> bool {
    let jumps = |cell: usize, step: usize| contrast(colors[cell], colors[cell - step]) > DIFFERENT;
    let down =
        (1..rows).filter(|row| (0..columns).any(|column| jumps(row * columns + column, columns))).count();
    let across = (1..columns).filter(|column| (0..rows).any(|row| jumps(row * columns + column, 1))).count();
    3 * down >= 2 * (rows - 1) && 3 * across >= 2 * (columns - 1) && down + across > 0
}
