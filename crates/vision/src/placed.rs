//! Reads a board whose place the user has given. There is always a reading.

use std::collections::BTreeSet;

use crate::grid::Grid;
use crate::judge::{Judge, surroundings};
use crate::picture::Picture;
use crate::projection::{Point, Projection, length, middle, minus};
use crate::proposals::{Proposal, proposals};
use crate::states::{self, Board};
use crate::statistics::sorted_by;
use crate::thresholds::*;
use crate::{Error, Hints, MOST_SIDE};

/// The board of a given size between rough corners.
pub fn between_corners(corners: [Point; 4], picture: &Picture<'_>, hints: &Hints) -> Result<Board, Error> {
    let given = Grid::new(corners, hints.size.ok_or(Error::NoSize)?, hints.tiling.unwrap_or_default());
    let outside = Error::Corners(picture.width, picture.height);
    let given = &given.filter(|grid| grid.lies_in(picture)).ok_or(outside)?;
    (given.step() >= 1.0).then_some(()).ok_or(Error::Size)?;
    let rasters = &surroundings(picture, given, given.step() / 16.0);
    let judge = Judge { rasters, states: hints.states.unwrap_or(2).into() };
    let refined = judge.refined(given);
    let least_score = RIVAL * judge.verdict(&refined).score;
    let is_there = |found: &Grid| {
        (found.is_same(given) || found.is_same(&refined)) && judge.verdict(found).score >= least_score
    };
    let found = found(&proposals(picture, hints), picture, hints, is_there);
    Ok(found.unwrap_or_else(|| (refined.clone(), states::sort(&refined, &[], picture, hints.states))))
}

/// The board whose corner tiles were tapped: two opposite ones, or all four in any order.
pub fn between_taps(picture: &Picture<'_>, hints: &Hints) -> Result<Board, Error> {
    let taps = in_order(&hints.taps).ok_or(Error::Taps)?;
    let projection = Projection::onto([1.0; 2], taps).ok_or(Error::Taps)?;
    let grid = |(rows, columns): (usize, usize)| {
        let [right, bottom] = [columns, rows].map(|lines| lines as i32 - 1);
        let pixel = |[x, y]: Point| projection.at([x / right.max(1) as f32, y / bottom.max(1) as f32]);
        let grid = Grid::on([[0, right], [0, bottom]], hints.tiling.unwrap_or_default(), pixel);
        grid.filter(|grid| rows.max(columns) <= MOST_SIDE && grid.step() > 1.0 && grid.lies_in(picture))
    };
    let (coarse, all) = (grid((3, 3)).ok_or(Error::Taps)?, proposals(picture, hints));
    let has_taps = |found: &Grid| {
        let corners = [0, found.columns - 1, found.cells() - 1, found.cells() - found.columns];
        let is_on = |tap: Point, cell| length(minus(found.centre(cell), tap)) < found.step() / 2.0;
        hints.size.is_none_or(|size| size == found.size())
            && hints.tiling.is_none_or(|tiling| tiling == found.tiling)
            && hints.taps.iter().all(|&tap| corners.iter().any(|&cell| is_on(tap, cell)))
    };
    if let Some(found) = found(&all, picture, hints, has_taps) {
        return Ok(found);
    }
    // The cells have the steps of some proposal in that place, or else are square.
    let sides = [1, 3].map(|corner| length(minus(taps[corner], taps[0])));
    let grids = all.iter().map(|proposal| &proposal.board.grid);
    let proposed = grids.filter(|grid| grid.overlaps(&coarse)).map(Grid::steps);
    let square = (1..MOST_TAPPED_LINES).map(|steps| [sides[0].max(sides[1]) / steps as f32; 2]);
    let lines = |axis: usize, steps: Point| 1 + (sides[axis] / steps[axis]).round().max(1.0) as usize;
    let sizes = proposed.chain(square).map(|steps| hints.size.unwrap_or((lines(1, steps), lines(0, steps))));
    let rasters = &surroundings(picture, &coarse, coarse.step() / 120.0);
    let judge = Judge { rasters, states: hints.states.unwrap_or(USUAL_STATES).into() };
    let grids = BTreeSet::from_iter(sizes).into_iter().filter_map(grid);
    // Cells that are fine enough are plain, and plain cells reproduce any picture.
    let merit = |grid: &Grid| judge.verdict(grid).fit / (grid.cells() as f32).powf(CELL_PRICE);
    let likely = sorted_by(grids, |grid| -merit(grid)).into_iter().take(MOST_REFINED);
    let mut ranked = sorted_by(likely.map(|grid| judge.refined(&grid)), |grid| -merit(grid)).into_iter();
    let (best, rival) = (ranked.next().ok_or(Error::Taps)?, ranked.next());
    let mut sorted = states::sort(&best, &[], picture, hints.states);
    let is_poor = judge.verdict(&best).explained < FULLY_EXPLAINED || !sorted.is_clear();
    if rival.is_some_and(|rival| is_poor || merit(&rival) > RIVAL * merit(&best)) {
        sorted.unsure = (0..best.cells()).collect();
    }
    Ok((best, sorted))
}

/// The best proposal in the given place, unless another is explained clearly better. A proposal is centred on its tiles.
fn found(all: &[Proposal], picture: &Picture, hints: &Hints, fits: impl Fn(&Grid) -> bool) -> Option<Board> {
    let mut there = all.iter().filter(|proposal| fits(&proposal.board.grid));
    let least = there.clone().map(|own| own.verdict.explained - WORSE_FIT).fold(LEAST_EXPLAINED, f32::max);
    let board = &there.find(|proposal| proposal.verdict.explained > least)?.board;
    let sorted = states::sort(&board.grid, &board.holes, picture, hints.states);
    sorted.is_clear().then(|| (board.grid.clone(), sorted))
}

/// The middles of the four corner tiles, clockwise from the top left.
fn in_order(taps: &[Point]) -> Option<[Point; 4]> {
    let corners = match *taps {
        [[x, y], [other_x, other_y]] => [[x, y], [other_x, y], [other_x, other_y], [x, other_y]],
        _ => taps.try_into().ok()?,
    };
    let [x, y] = middle(corners);
    sorted_by(corners, |corner| (corner[1] - y).atan2(corner[0] - x)).try_into().ok()
}
