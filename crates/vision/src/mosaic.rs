//! Finds a board whose tiles have no gaps, so that neighbours of one colour run together.
//!
//! Such a board is a rectangle that stands out from its background, and that cuts into cells of one colour each.

use crate::blobs::{bounds, regions};
use crate::extent::{Candidate, Kind};
use crate::grid::{Grid, Tiling};
use crate::picture::{Raster, Rgb, contrast, median};
use crate::projection::Point;

const MOST_CELLS_A_SIDE: usize = 30;
const LEAST_CELL: f32 = 6.0;
/// The contrast that noise may have within a cell, and the least that two states have.
const NOISE: u8 = 22;
const DIFFERENT: u8 = 32;
const MOST_BORDER: f32 = 0.1;
const SAMPLES: usize = 8;

/// A background has no edge of this strength.
const PLAIN: u8 = 13;

#[derive(Clone, Copy)]
struct Bounds {
    centre: Point,
    sides: Point,
}

/// The boxes of what lies on the largest plain backgrounds.
fn islands(raster: &Raster, edges: &[u8]) -> Vec<Bounds> {
    let mut backgrounds = Vec::new();
    regions(
        edges,
        raster.width,
        |edge| edge < PLAIN,
        |runs| {
            let sides = bounds(runs).1;
            backgrounds.extend(
                (sides[0].min(sides[1]) >= 6.0 * LEAST_CELL).then(|| (sides[0] * sides[1], runs.to_vec())),
            );
        },
    );
    backgrounds.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut islands = Vec::new();
    for (_, background) in backgrounds.iter().take(4) {
        let mut land = vec![1; edges.len()];
        for run in background {
            let [y, first, end] = run.map(|line| line as usize);
            land[y * raster.width..][first..end].fill(0);
        }
        regions(
            &land,
            raster.width,
            |own| own == 1,
            |runs| {
                // An island takes in the edge around it.
                let (centre, sides) = bounds(runs);
                islands.push(Bounds { centre, sides: sides.map(|side| side - 2.0) });
            },
        );
    }
    islands
}

pub fn boards(raster: &Raster, edges: &[u8], size: Option<(usize, usize)>) -> Vec<Candidate> {
    let sides = [raster.width as f32, raster.height as f32];
    let whole = Bounds { centre: sides.map(|side| side / 2.0), sides };
    let islands = islands(raster, edges).into_iter();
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
            sizes.into_iter().find_map(|size| Some((size, flat_cells(raster, frame, size)?)))?;
        let [[left, top], [right, bottom]] = [-0.5, 0.5]
            .map(|half| [0, 1].map(|axis| (frame.centre[axis] + half * frame.sides[axis]) * raster.scale));
        let grid =
            Grid::new([[left, top], [right, top], [right, bottom], [left, bottom]], size, Tiling::Squares)?;
        let is_doubted = may_be_background(raster, frame, &colors, size);
        let weight = if is_doubted { 0.1 } else { 0.45 } * grid.area();
        is_board(&colors, size).then(|| Candidate {
            kinds: vec![Kind::Tile; grid.cells()],
            grid,
            is_doubted,
            weight,
            error: 1.5 * raster.scale,
            surveys: 1,
        })
    };
    // The board may have a border. Of the widths that cut well, the middle one is nearest the truth.
    let boards = outlines.filter_map(|outline| {
        let borders = 0..=(outline.sides[0].min(outline.sides[1]) * MOST_BORDER) as usize;
        let frames = borders
            .map(|border| Bounds { sides: outline.sides.map(|side| side - 2.0 * border as f32), ..outline });
        let mut boards: Vec<Candidate> =
            frames.map(board_in).skip_while(Option::is_none).map_while(|board| board).collect();
        (!boards.is_empty()).then(|| boards.swap_remove((boards.len() - 1) / 2))
    });
    boards.collect()
}

/// Whether a state has the colour of the background. Nothing then shows how many lines of that state the board has.
fn may_be_background(
    raster: &Raster,
    frame: Bounds,
    colors: &[Rgb],
    (rows, columns): (usize, usize),
) -> bool {
    let (step, limits) =
        ([frame.sides[0] / columns as f32, frame.sides[1] / rows as f32], [raster.width, raster.height]);
    let is_open = |(axis, way): (usize, f32)| {
        let cell_at = |along: usize| match (axis, way < 0.0) {
            (0, is_first) => along * columns + if is_first { 0 } else { columns - 1 },
            (_, is_first) => along + if is_first { 0 } else { (rows - 1) * columns },
        };
        let (count, border) = ([rows, columns][axis], frame.centre[axis] + way * frame.sides[axis] / 2.0);
        let beyond = |along: usize, reach: f32| {
            let mut point = [0.0; 2];
            point[axis] = border + way * reach;
            point[1 - axis] =
                frame.centre[1 - axis] + (along as f32 + 0.5 - count as f32 / 2.0) * step[1 - axis];
            raster.at(point[0], point[1])
        };
        if (0.0..limits[axis] as f32).contains(&(border + way * 0.8 * step[axis])) {
            let runs_on = |along: usize| {
                (0..step[axis] as usize)
                    .all(|reach| contrast(beyond(along, reach as f32), colors[cell_at(along)]) <= NOISE)
            };
            (0..count).any(runs_on)
        } else {
            (0..count).all(|along| contrast(colors[cell_at(along)], colors[cell_at(0)]) <= NOISE)
        }
    };
    [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)].into_iter().any(is_open)
}

/// The colour of each cell, if each has just one around its rim.
fn flat_cells(raster: &Raster, frame: Bounds, (rows, columns): (usize, usize)) -> Option<Vec<Rgb>> {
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
            rim.map(|[x, y]| raster.at(place(0, cell % columns, x), place(1, cell / columns, y))).collect();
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
