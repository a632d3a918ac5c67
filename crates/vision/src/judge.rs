//! The one score of a reading: the share of its edges that a few state prototypes reproduce.
//!
//! Each cell is replaced by the mean of the cells that look most like it. Edges, and not colours, are then compared, so
//! that uneven light counts for little, and a grid line in the wrong place for much.

use crate::grid::Grid;
use crate::k_means::{Means, mean};
use crate::patch::offset;
use crate::picture::{Picture, Raster};
use crate::projection::{self, Point, minus};
use crate::statistics::{euclidean, quantile};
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
    /// Whether each cell is known to be a whole tile, so that lines which alternate are a pattern of the board.
    pub has_whole_tiles: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The share of the board's edges that its prototypes reproduce.
    pub explained: f32,
    /// That share, less for a grid that seems to have another step or to lie between the tiles.
    pub fit: f32,
    /// The fit, weighed by the area and the contrast of the board. It compares different boards of one picture.
    pub score: f32,
}

/// Copies of the surroundings of a grid, for a picture whose own copies may be too coarse.
pub fn surroundings(picture: &Picture<'_>, grid: &Grid, scale: f32) -> Vec<Raster> {
    let ends = |axis: usize| {
        let places = grid.corners.map(|corner| corner[axis]);
        [
            places.into_iter().fold(f32::MAX, f32::min) - 2.0 * grid.step(),
            places.into_iter().fold(0.0, f32::max) + 2.0 * grid.step(),
        ]
    };
    picture.window([ends(0), ends(1)], scale.max(1.0) as usize).with_halves(4)
}

impl Judge<'_> {
    pub fn verdict(&self, grid: &Grid) -> Verdict {
        let cells: Vec<_> = self.sampled(grid, 2 * SIDE).iter().map(|cell| halved(cell)).collect();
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
        let (noise, mut gain, mut most, mut reproduced) =
            (f32::from(NOISE).powi(2) * cells[0].len() as f32, 0.0, 0.0_f32, 0.0);
        for (whole, left) in
            edge_energies(&cells, columns).into_iter().zip(edge_energies(&residuals, columns))
        {
            // The roots keep a few strong edges from deciding.
            let share = (whole - left).max(0.0) / (whole + noise);
            (most, reproduced, gain) =
                (most + whole.sqrt(), reproduced + share * whole.sqrt(), gain + share * whole.powf(0.25));
        }
        let (explained, gain) = (reproduced / most.max(1.0), gain / cells.len() as f32);
        let is_misplaced = mean(cells.iter())
            .is_some_and(|usual| repeats_inside(&usual) || is_cut_inside(&usual))
            || !self.has_whole_tiles && alternates(grid, &groups, &means.all);
        let fit = explained.powi(FIT_POWER) * if is_misplaced { MISPLACED_PRICE } else { 1.0 };
        // Plain cells fit just as well at half the step, so fewer cells win a tie.
        let fit = fit * (grid.cells() as f32).powf(-CELL_PRICE);
        Verdict { explained, fit, score: fit * gain * grid.area() }
    }

    /// The grid near `given` whose cells lie closest to their prototypes, by pattern search from coarse to fine.
    pub fn refined(&self, given: &Grid) -> Grid {
        let (mut best, step) = (given.clone(), given.step());
        for (side, length) in STAGES {
            let price = |grid: &Grid| {
                let (cells, drift) = (
                    self.sampled(grid, side),
                    projection::length(minus(grid.middle(), given.middle())) / step,
                );
                let means = self.prototypes(&cells).0;
                cells.iter().map(|cell| means.nearest(cell).1).sum::<f32>() * (1.0 + (drift / DRIFT).powi(2))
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
                            (moved[corner][axis] - given.corners[corner][axis]).abs() <= MOST_MOVE * step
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

    fn prototypes(&self, cells: &[Vec<f32>]) -> (Means<Vec<f32>>, Vec<usize>) {
        let mut means =
            Means::spread(cells, cells.len() / 2, self.states.min(cells.len() / 3).max(1), 0, euclidean);
        let groups = means.settle(cells, 3);
        (means, groups)
    }

    /// The colours of `side` × `side` points of each scored cell.
    fn sampled(&self, grid: &Grid, side: usize) -> Vec<Vec<f32>> {
        let raster = Raster::coarsest(self.rasters, 1.3 * grid.step() / side as f32);
        let cells = scored(grid.rows).flat_map(|row| scored(grid.columns).map(move |column| (row, column)));
        let colors = |(row, column)| {
            let point = |index| grid.point(row * grid.columns + column, offset(index, side));
            (0..side * side).flat_map(|index| raster.between(point(index))).map(f32::from).collect()
        };
        cells.map(colors).collect()
    }
}

/// The lines at both ends of an axis.
fn scored(lines: usize) -> impl Iterator<Item = usize> + Clone {
    (0..lines).filter(move |&line| line < MOST_LINES / 2 || line + MOST_LINES / 2 >= lines)
}

/// Whether every second line has one state that the other lines lack, as it does where a grid has half the true step.
fn alternates(grid: &Grid, groups: &[usize], prototypes: &[Vec<f32>]) -> bool {
    let energy = |cell: Vec<f32>| edge_energies(&[cell], 1)[0];
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().any(|(axis, parity)| {
        let lines =
            scored(grid.rows).flat_map(|row| scored(grid.columns).map(move |column| [column, row][axis]));
        let (own, others): (Vec<_>, Vec<_>) = lines.zip(groups).partition(|(line, _)| line % 2 == parity);
        let (Some(&(_, &group)), Some(&(_, &next))) = (own.first(), others.first()) else { return false };
        let share = |cells: &[(_, &usize)]| {
            cells.iter().filter(|(_, own)| **own == group).count() as f32 / cells.len() as f32
        };
        // Equal tiles fall into alternating groups too, by where their edges lie within a pixel.
        let difference = prototypes[group].iter().zip(&prototypes[next]).map(|(one, other)| one - other);
        own.len() > grid.cells().isqrt()
            && share(&own) - share(&others) > ALTERNATION
            && energy(difference.collect()) > SAME_HALVES * energy(prototypes[group].clone())
    })
}

/// A cell of twice the side, averaged down. A thin line would slip between fewer samples.
fn halved(cell: &[f32]) -> Vec<f32> {
    const ROW: usize = 6 * SIDE;
    let first = |place: usize| place / (3 * SIDE) * 2 * ROW + place % (3 * SIDE) / 3 * 6 + place % 3;
    (0..cell.len() / 4)
        .map(first)
        .map(|first| (cell[first] + cell[first + 3] + cell[first + ROW] + cell[first + ROW + 3]) / 4.0)
        .collect()
}

/// For each cell, the sum of the squared differences between neighbouring pixels, those of the next cells included.
fn edge_energies(cells: &[Vec<f32>], columns: usize) -> Vec<f32> {
    const ROW: usize = 3 * SIDE;
    let squares = |one: &[f32], other: &[f32]| {
        one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum::<f32>()
    };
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
        let moved = |place: usize, by: usize| {
            place - place / stride % SIDE * stride + (place / stride + by) % SIDE * stride
        };
        let change = |by: usize| {
            (0..cell.len()).map(|place| (cell[place] - cell[moved(place, by)]).powi(2)).sum::<f32>()
        };
        change(SIDE / 2) + f32::from(NOISE).powi(2) * (cell.len() as f32) < SAME_HALVES * change(SIDE / 4)
    })
}

/// Whether a strong edge runs right through a cell, as the gaps do where a grid lies between the tiles.
fn is_cut_inside(cell: &[f32]) -> bool {
    [(3, 3 * SIDE), (3 * SIDE, 3)].into_iter().any(|(across, along)| {
        let jump = |first: usize| {
            (first..first + 3).map(|place| (cell[place] - cell[place + across]).abs()).fold(0.0, f32::max)
        };
        let jumps = |line: usize| (0..SIDE).map(move |pixel| jump(line * across + pixel * along));
        let strongest = (0..SIDE - 1).flat_map(jumps).fold(f32::from(SAME_COLOR), f32::max);
        (1..SIDE - 2).any(|line| quantile(jumps(line), 0.2) > THROUGH_EDGE * strongest)
    })
}
