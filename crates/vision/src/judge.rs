//! Scores a grid by how well a few state prototypes reproduce the pixels of its cells, and moves a grid to fit better.

use crate::grid::Grid;
use crate::patch::offset;
use crate::picture::{Picture, Raster};
use crate::projection::{self, Point, minus};

/// Below this residual one state explains a board.
pub const ALIKE_RESIDUAL: f32 = 0.1;
/// Above this residual a reading needs other evidence, and is not offered as a guess.
pub const POOR_RESIDUAL: f32 = 0.33;
/// Above this residual there is no board.
pub const MOST_RESIDUAL: f32 = 0.85;
/// Of a large board only so many rows and columns are scored, evenly spread.
const MOST_LINES: usize = 8;
/// The side of a cell's patch.
const SIDE: usize = 8;
/// A grid whose middle has moved by so many cells counts its residual twice. Cells that all move alike stay alike, so
/// without that price a grid would slide off its tiles.
const DRIFT: f32 = 0.2;
/// A corner is moved at most this many cells along each axis.
const REACH: f32 = 0.4;
/// The stages of a refinement: the side of a cell's patch, and the length of a move in cells. Coarse patches are blurred,
/// so that cells which are far from aligned still resemble each other.
const STAGES: [(usize, f32); 4] = [(4, 0.12), (4, 0.06), (SIDE, 0.04), (SIDE, 0.02)];
/// The corners that move together: all, each side, and each alone.
const MOVES: [&[usize]; 9] = [&[0, 1, 2, 3], &[0, 1], &[1, 2], &[2, 3], &[3, 0], &[0], &[1], &[2], &[3]];
/// A move is made only if it leaves at most this share of the residual, so that a grid does not drift along its gaps.
const LEAST_GAIN: f32 = 0.99;
const K_MEANS_ROUNDS: usize = 2;

pub struct Judge {
    /// The surroundings of a grid, from sharp to blurred.
    rasters: Vec<Raster>,
    states: usize,
}

impl Judge {
    /// A judge of `grid` and of grids near it, which may show so many states.
    pub fn new(picture: &Picture<'_>, grid: &Grid, states: usize) -> Self {
        let ends = |axis: usize| {
            let places = grid.corners.map(|corner| corner[axis]);
            let (least, most) = (places.into_iter().reduce(f32::min), places.into_iter().reduce(f32::max));
            [least.unwrap_or(0.0) - 2.0 * grid.step(), most.unwrap_or(0.0) + 2.0 * grid.step()]
        };
        let sharpest = picture.window([ends(0), ends(1)], (grid.step() / 16.0).max(1.0) as usize);
        Self { rasters: sharpest.with_halves(4), states }
    }

    /// What is left when each cell is replaced by the prototype of its state, as a share of the contrast of the cells.
    pub fn residual(&self, grid: &Grid) -> f32 {
        let cells = self.sampled(grid, SIDE);
        self.left_of(&cells) / contrast(&cells)
    }

    /// The mean distance of the cells from their prototypes.
    fn left_of(&self, cells: &[Vec<f32>]) -> f32 {
        let states = self.states.min(cells.len() / 2).max(1);
        let left: f32 = residuals(cells, states).iter().sum();
        // A prototype is fitted to its own cells, which flatters a board of few cells.
        left / (cells.len() - states).max(1) as f32
    }

    /// The grid near `given` that leaves the least residual, by pattern search from coarse to fine.
    pub fn refined(&self, given: &Grid) -> Grid {
        let (mut best, step) = (given.clone(), given.step());
        for (side, length) in STAGES {
            let price = |grid: &Grid| {
                let drift = projection::length(minus(grid.middle(), given.middle())) / step;
                self.left_of(&self.sampled(grid, side)) * (1.0 + (drift / DRIFT).powi(2))
            };
            let mut least = price(&best);
            let mut has_moved = true;
            while std::mem::take(&mut has_moved) {
                for (corners, axis) in MOVES.into_iter().flat_map(|corners| [(corners, 0), (corners, 1)]) {
                    for shift in [length * step, -length * step] {
                        let mut moved: [Point; 4] = best.corners;
                        for &corner in corners {
                            moved[corner][axis] += shift;
                        }
                        let is_near = |&corner: &usize| {
                            (moved[corner][axis] - given.corners[corner][axis]).abs() <= REACH * step
                        };
                        let grid = Grid::new(moved, given.size(), given.tiling);
                        let Some(grid) = grid.filter(|_| corners.iter().all(is_near)) else { continue };
                        let residual = price(&grid);
                        if residual < LEAST_GAIN * least {
                            (best, least, has_moved) = (grid, residual, true);
                            break;
                        }
                    }
                }
            }
        }
        best
    }

    /// The colours of `side` × `side` points of each scored cell.
    fn sampled(&self, grid: &Grid, side: usize) -> Vec<Vec<f32>> {
        let is_sharp = |raster: &&Raster| raster.scale * side as f32 <= 1.2 * grid.step();
        let raster = self.rasters.iter().rev().find(is_sharp).unwrap_or(&self.rasters[0]);
        let spread = |lines: usize| {
            let count = lines.min(MOST_LINES);
            (0..count).map(move |place| place * (lines - 1) / (count - 1).max(1))
        };
        let cells = spread(grid.rows).flat_map(|row| spread(grid.columns).map(move |column| (row, column)));
        let colors = |(row, column)| {
            let point = |index| grid.point(row * grid.columns + column, offset(index, side));
            let pixels: Vec<_> = (0..side * side).map(|index| raster.between(point(index))).collect();
            pixels.as_flattened().iter().map(|&part| f32::from(part)).collect()
        };
        cells.map(colors).collect()
    }
}

/// The root mean square difference.
fn distance(one: &[f32], other: &[f32]) -> f32 {
    // Separate sums let the compiler use vectors.
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + (one[lane] - other[lane]).powi(2));
    }
    (sums.iter().sum::<f32>() / one.len() as f32).sqrt()
}

fn mean<'a>(cells: impl Iterator<Item = &'a Vec<f32>>) -> Option<Vec<f32>> {
    let (mut sums, mut count) = (Vec::new(), 0.0);
    for cell in cells {
        sums.resize(cell.len(), 0.0);
        sums.iter_mut().zip(cell).for_each(|(sum, part)| *sum += part);
        count += 1.0;
    }
    (count > 0.0).then(|| sums.into_iter().map(|sum| sum / count).collect())
}

/// How far the cells lie from their one mean colour. It is at least 1, so that a plain area has a share too.
fn contrast(cells: &[Vec<f32>]) -> f32 {
    let usual = mean(cells.iter()).unwrap_or_default();
    let channel = |channel: usize| 3.0 * usual[channel..].iter().step_by(3).sum::<f32>() / usual.len() as f32;
    let plain = [0, 1, 2].map(channel).repeat(usual.len() / 3);
    (cells.iter().map(|cell| distance(cell, &plain)).sum::<f32>() / cells.len() as f32).max(1.0)
}

/// The distance of each cell from the nearest of `count` prototypes. It is k-means that adds one prototype at a time, at
/// the cell that is worst served.
fn residuals(cells: &[Vec<f32>], count: usize) -> Vec<f32> {
    let assigned = |prototypes: &[Vec<f32>]| -> (Vec<usize>, Vec<f32>) {
        let nearest = |cell: &Vec<f32>| {
            let distances = prototypes.iter().map(|prototype| distance(cell, prototype)).enumerate();
            distances.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
        };
        cells.iter().map(nearest).unzip()
    };
    let mut prototypes = Vec::from_iter(mean(cells.iter()));
    let mut distances = assigned(&prototypes).1;
    while prototypes.len() < count {
        let worst = (0..cells.len()).max_by(|&one, &other| distances[one].total_cmp(&distances[other]));
        prototypes.extend(worst.map(|cell| cells[cell].clone()));
        for _ in 0..K_MEANS_ROUNDS {
            let groups = assigned(&prototypes).0;
            for (group, prototype) in prototypes.iter_mut().enumerate() {
                let members = cells.iter().zip(&groups).filter(|&(_, &own)| own == group);
                *prototype = mean(members.map(|(cell, _)| cell)).unwrap_or_else(|| prototype.clone());
            }
        }
        distances = assigned(&prototypes).1;
    }
    distances
}
