//! The one score of a reading: the share of its edges that a few state prototypes reproduce.
//!
//! Each cell is replaced by the mean of the cells that look most like it. Edges, and not colours, are then compared, so
//! that uneven light counts for little, and a grid line in the wrong place for much.

use crate::grid::Grid;
use crate::k_means::{Means, mean};
use crate::patch::Patch;
use crate::picture::{Picture, Raster};
use crate::projection::{self, middle, minus};
use crate::span::SIDES;
use crate::statistics::{euclidean, quantile, squares};
use crate::thresholds::*;

/// Of a large board only so many rows and columns are scored.
const MOST_LINES: usize = 10;
/// The side of a cell's patch.
const SIDE: usize = 8;
/// The stages of a refinement: the side of a cell's patch, and the length of a move in cells. Coarse patches are blurred,
/// so that cells which are far from aligned still resemble each other.
const STAGES: [(usize, f32); 4] = [(4, 0.12), (4, 0.06), (SIDE, 0.04), (SIDE, 0.02)];
/// The corners that move together: all, each side, and each alone.
const MOVES: [&[usize]; 9] = [&[0, 1, 2, 3], &[0, 1], &[1, 2], &[2, 3], &[3, 0], &[0], &[1], &[2], &[3]];

pub struct Judge<'a> {
    /// Copies of the picture, from sharp to blurred.
    pub rasters: &'a [Raster],
    /// How many states a board may show.
    pub states: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The share of the board's edges that its prototypes reproduce.
    pub explained: f32,
    /// That share, less for a grid that seems to have twice the step or to lie between the tiles, and for long cells.
    pub fit: f32,
    /// The fit, weighed by the area and the contrast of the board. It compares different boards of one picture.
    pub score: f32,
}

/// Copies of the surroundings of a grid, for a picture whose own copies may be too coarse.
pub fn surroundings(picture: &Picture<'_>, grid: &Grid, scale: f32) -> Vec<Raster> {
    let ends = |axis: usize| {
        let places = grid.corners.map(|corner| corner[axis]);
        [-1.0, 1.0].map(|way| quantile(places.into_iter(), way) + way * 2.0 * grid.step())
    };
    picture.window([ends(0), ends(1)], scale.max(1.0) as usize).with_halves(4)
}

impl Judge<'_> {
    pub fn verdict(&self, grid: &Grid) -> Verdict {
        let cells = self.sampled(grid, SIDE, 2);
        let columns = grid.columns.min(MOST_LINES);
        let (means, groups) = self.prototypes(&cells);
        let residual = |(cell, &group): (&Vec<f32>, &usize)| {
            // No cell is evidence for itself, so each is compared with the mean of the others in its group.
            let others = groups.iter().filter(|&&own| own == group).count() as f32 - 1.0;
            let from_others = |(own, mean): (&f32, &f32)| {
                if others > 0.0 { (own - mean) * (others + 1.0) / others } else { *own }
            };
            cell.iter().zip(&means.all[group]).map(from_others).collect()
        };
        let residuals: Vec<Vec<f32>> = cells.iter().zip(&groups).map(residual).collect();
        let noise = f32::from(NOISE).powi(2) * cells[0].len() as f32;
        // The roots keep a few strong edges from deciding.
        let weighed = |(whole, left): (f32, f32)| ((whole - left).max(0.0) / (whole + noise), whole.sqrt());
        let energies = edge_energies(&cells, columns).into_iter().zip(edge_energies(&residuals, columns));
        let shares: Vec<(f32, f32)> = energies.map(weighed).collect();
        let weights: f32 = shares.iter().map(|(_, weight)| weight).sum();
        let explained = shares.iter().map(|(share, weight)| share * weight).sum::<f32>() / weights.max(1.0);
        let gain: f32 = shares.iter().map(|(share, weight)| share * weight.sqrt() / cells.len() as f32).sum();
        let is_misplaced = mean(cells.iter()).is_some_and(|own| repeats_inside(&own) || is_cut_inside(&own));
        let fit = explained.powi(FIT_POWER) * if is_misplaced { MISPLACED_PRICE } else { 1.0 };
        let fit = fit * (-STRETCH_PRICE * grid.stretch()).exp();
        Verdict { explained, fit, score: fit * gain * grid.area() }
    }

    /// The grid near `given` whose cells lie closest to their prototypes, by pattern search from coarse to fine.
    pub fn refined(&self, given: &Grid) -> Grid {
        let (mut best, step, reach) = (given.clone(), given.step(), MOST_MOVE * given.step());
        for (side, length) in STAGES {
            let price = |grid: &Grid| {
                let cells = self.sampled(grid, side, 1);
                let drift = projection::length(minus(middle(grid.corners), middle(given.corners))) / step;
                let means = self.prototypes(&cells).0;
                cells.iter().map(|cell| means.nearest(cell).1).sum::<f32>() * (1.0 + (drift / DRIFT).powi(2))
            };
            let (mut least, mut has_moved) = (price(&best), true);
            while std::mem::take(&mut has_moved) {
                for (corners, (axis, way)) in MOVES.iter().flat_map(|own| SIDES.map(|side| (own, side))) {
                    let mut moved = best.corners;
                    corners.iter().for_each(|&corner| moved[corner][axis] += [length, -length][way] * step);
                    let is_near = |own: usize| (moved[own][axis] - given.corners[own][axis]).abs() <= reach;
                    let grid = Grid::new(moved, given.size(), given.tiling).filter(|_| (0..4).all(is_near));
                    let priced = grid.map(|grid| (price(&grid), grid));
                    if let Some(better) = priced.filter(|(price, _)| *price < LEAST_GAIN * least) {
                        ((least, best), has_moved) = (better, true);
                    }
                }
            }
        }
        best
    }

    fn prototypes(&self, cells: &[Vec<f32>]) -> (Means<Vec<f32>>, Vec<usize>) {
        let mut means =
            Means::spread(cells, cells.len() / 2, self.states.min(cells.len() / 3).max(1), 0, euclidean);
        let groups = means.settle(cells, 3);
        (means, groups)
    }

    /// The colours of a patch of each scored cell.
    fn sampled(&self, grid: &Grid, side: usize, samples: usize) -> Vec<Vec<f32>> {
        let raster = Raster::coarsest(self.rasters, 1.3 * grid.step() / (side * samples) as f32);
        let sites = scored(grid.rows).flat_map(|row| scored(grid.columns).map(move |column| [column, row]));
        let patch = |site| Patch::sampled(side, samples, |offset| raster.between(grid.point(site, offset)));
        sites.map(|site| patch(site).0.into_iter().flatten().map(f32::from).collect()).collect()
    }
}

/// The lines at both ends of an axis.
fn scored(lines: usize) -> impl Iterator<Item = i32> {
    (0..lines as i32).filter(move |&line| (line as usize).min(lines - 1 - line as usize) < MOST_LINES / 2)
}

/// For each cell, the sum of the squared differences between neighbouring pixels, those of the next cells included.
fn edge_energies(cells: &[Vec<f32>], columns: usize) -> Vec<f32> {
    const ROW: usize = 3 * SIDE;
    let energy = |(place, cell): (usize, &Vec<f32>)| {
        let right = cells.get(place + 1).filter(|_| (place + 1) % columns > 0);
        let across = (0..SIDE).map(|y| {
            let row = &cell[y * ROW..][..ROW];
            squares(row, &row[3..]) + right.map_or(0.0, |right| squares(&row[ROW - 3..], &right[y * ROW..]))
        });
        let below = cells.get(place + columns).map_or(0.0, |below| squares(&cell[(SIDE - 1) * ROW..], below));
        across.sum::<f32>() + squares(cell, &cell[ROW..]) + below
    };
    cells.iter().enumerate().map(energy).collect()
}

/// Whether the two halves of a cell show the same thing, as they do where a grid has twice the true step.
fn repeats_inside(cell: &[f32]) -> bool {
    [3, 3 * SIDE].into_iter().any(|stride| {
        let line = |place: usize| place / stride % SIDE;
        let moved = |place, by| cell[place - line(place) * stride + (line(place) + by) % SIDE * stride];
        let change = |by| squares(cell, &Vec::from_iter((0..cell.len()).map(|place| moved(place, by))));
        change(SIDE / 2) + f32::from(NOISE).powi(2) * (cell.len() as f32) < SAME_HALVES * change(SIDE / 4)
    })
}

/// Whether a strong edge runs right through a cell, as the gaps do where a grid lies between the tiles.
fn is_cut_inside(cell: &[f32]) -> bool {
    [(3, 3 * SIDE), (3 * SIDE, 3)].into_iter().any(|(across, along)| {
        let in_channel = |place: usize| (cell[place] - cell[place + across]).abs();
        let jump = |first: usize| (first..first + 3).map(in_channel).fold(0.0, f32::max);
        let jumps = |line: usize| (0..SIDE).map(move |pixel| jump(line * across + pixel * along));
        let strongest = (0..SIDE - 1).flat_map(jumps).fold(f32::from(SAME_COLOR), f32::max);
        let runs_through = |line| quantile(jumps(line), 1.0 - NEARLY_ALL) > THROUGH_EDGE * strongest;
        (1..SIDE - 2).any(runs_through) && !(runs_through(0) && runs_through(SIDE - 2))
    })
}
