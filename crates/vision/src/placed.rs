//! Reads a board whose place the user has given. There is always a reading.

use std::collections::BTreeSet;

use crate::grid::Grid;
use crate::judge::{Judge, surroundings};
use crate::picture::{Picture, Raster, contrast};
use crate::projection::{Point, Projection, length, minus};
use crate::proposals::proposals;
use crate::repetition::periods;
use crate::states::{self, Sorted};
use crate::statistics::centred;
use crate::thresholds::*;
use crate::{Error, Hints, MOST_SIDE};

/// The picture between taps is sampled so many times along each axis.
const PROFILE: usize = 240;

/// The board of a given size between rough corners.
pub fn between_corners(picture: &Picture<'_>, given: &Grid, hints: &Hints) -> (Grid, Sorted) {
    let judge = Judge {
        rasters: &surroundings(picture, given, given.step() / 16.0),
        states: hints.states.unwrap_or(2).into(),
        has_whole_tiles: false,
    };
    let refined = judge.refined(given);
    let is_there = |found: &Grid| {
        (found.is_same(given) || found.is_same(&refined))
            && judge.verdict(found).score >= RIVAL * judge.verdict(&refined).score
    };
    found(picture, hints, is_there)
        .unwrap_or_else(|| (refined.clone(), states::sort(&refined, None, picture, hints.states)))
}

/// The board whose corner tiles were tapped: two opposite ones, or all four in any order.
pub fn between_taps(picture: &Picture<'_>, hints: &Hints) -> Result<(Grid, Sorted), Error> {
    let taps = in_order(&hints.taps).ok_or(Error::Taps)?;
    let pairs: Vec<_> = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].into_iter().zip(taps).collect();
    let projection = Projection::fitted(&pairs, 0.0).ok_or(Error::Taps)?;
    let grid = |(rows, columns): (usize, usize)| {
        let [right, bottom] = [columns, rows].map(|lines| lines as i32 - 1);
        let pixel = |[x, y]: Point| projection.at([x / right.max(1) as f32, y / bottom.max(1) as f32]);
        let grid = Grid::on([[0, right], [0, bottom]], hints.tiling.unwrap_or_default(), pixel);
        grid.filter(|grid| grid.lies_in(picture) && grid.step() > 1.0 && rows.max(columns) <= MOST_SIDE)
    };
    let coarse = grid((3, 3)).ok_or(Error::Taps)?;
    let has_taps = |found: &Grid| {
        let corners = [0, found.columns - 1, found.cells() - 1, found.cells() - found.columns];
        let is_tapped = |tap: &Point| {
            corners.iter().any(|&cell| length(minus(found.centre(cell), *tap)) < found.step() / 2.0)
        };
        let has_size = hints.size.is_none_or(|size| size == found.size());
        has_size
            && hints.taps.iter().all(is_tapped)
            && hints.tiling.is_none_or(|tiling| tiling == found.tiling)
    };
    if let Some(found) = found(picture, hints, has_taps) {
        return Ok(found);
    }
    let rasters = surroundings(picture, &coarse, coarse.step() * 2.0 / PROFILE as f32);
    let sides = [1, 3].map(|corner| length(minus(taps[corner], taps[0])));
    let sizes = hints.size.map_or_else(|| likely_sizes(&rasters, &projection, sides), |size| vec![size]);
    let judge = Judge {
        rasters: &rasters,
        states: hints.states.unwrap_or(USUAL_STATES).into(),
        has_whole_tiles: false,
    };
    // The taps fix the area, so the sizes are compared by their fit alone. Most games have square cells.
    let scored = |grid: Grid| {
        let stretch = sides[0] * (grid.rows - 1) as f32 / (sides[1] * (grid.columns - 1) as f32);
        (judge.verdict(&grid).fit * (-STRETCH_PRICE * stretch.ln().abs()).exp(), grid)
    };
    let grids = sizes.into_iter().filter_map(grid).map(|grid| scored(judge.refined(&grid)));
    let (_, best) = grids.max_by(|one, other| one.0.total_cmp(&other.0)).ok_or(Error::Taps)?;
    let mut sorted = states::sort(&best, None, picture, hints.states);
    if hints.size.is_none() && judge.verdict(&best).explained < SURE_SIZE {
        sorted.unsure = (0..best.cells()).collect();
    }
    Ok((best, sorted))
}

/// The rows and columns with which the picture repeats between the taps, along both axes or, for square cells, along one.
/// A small board repeats too seldom to show that, and is always tried.
fn likely_sizes(rasters: &[Raster], projection: &Projection, sides: Point) -> Vec<(usize, usize)> {
    let steps = [0, 1].map(|axis| {
        // A texture that is finer than any cell must not pass for the step.
        let raster = Raster::coarsest(rasters, sides[axis] / (2 * MOST_TAPPED_LINES) as f32);
        let color = |along: usize, across: usize| {
            let place =
                [along, across].map(|sample| 0.5 + TAPPED_REACH * (sample as f32 / PROFILE as f32 - 0.5));
            raster.between(projection.at([place[axis], place[1 - axis]]))
        };
        let edge =
            |along, across| f32::from(contrast(color(along, across), color(along + 2, across)).min(FULL_INK));
        let profile =
            (0..PROFILE).map(|along| (0..PROFILE).map(|across| edge(along, across)).sum::<f32>().sqrt());
        let lags = periods(&centred(profile.collect())).unwrap_or_default();
        lags.into_iter().map(|lag| sides[axis] * TAPPED_REACH * lag / PROFILE as f32).collect::<Vec<f32>>()
    });
    let oblong = steps[0].iter().flat_map(|&across| steps[1].iter().map(move |&down| [across, down]));
    let square = steps
        .concat()
        .into_iter()
        .chain([2.0, 3.0, 4.0].map(|steps| sides[0].min(sides[1]) / steps))
        .map(|step| [step; 2]);
    let lines = |axis: usize, steps: Point| 1 + (sides[axis] / steps[axis]).round().max(1.0) as usize;
    let sizes: BTreeSet<_> = oblong.chain(square).map(|steps| (lines(1, steps), lines(0, steps))).collect();
    sizes.into_iter().filter(|&(rows, columns)| rows.max(columns) <= MOST_TAPPED_LINES).collect()
}

/// A board that the search finds in the given place is centred on its tiles, and knows its holes.
fn found(picture: &Picture<'_>, hints: &Hints, is_there: impl Fn(&Grid) -> bool) -> Option<(Grid, Sorted)> {
    let mut likely =
        proposals(picture, hints).into_iter().filter(|found| found.verdict.explained > LEAST_EXPLAINED);
    let board = likely.find(|found| is_there(&found.board.grid))?.board;
    let sorted = states::sort(&board.grid, Some(&board.kinds), picture, hints.states);
    sorted.is_clear().then_some((board.grid, sorted))
}

/// The middles of the four corner tiles, clockwise from the top left.
fn in_order(taps: &[Point]) -> Option<[Point; 4]> {
    let mut corners = match *taps {
        [[x, y], [other_x, other_y]] => [[x, y], [other_x, y], [other_x, other_y], [x, other_y]],
        _ => taps.try_into().ok()?,
    };
    let middle = [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f32>() / 4.0);
    let angle = |corner: &Point| (corner[1] - middle[1]).atan2(corner[0] - middle[0]);
    corners.sort_by(|one, other| angle(one).total_cmp(&angle(other)));
    Some(corners)
}
