//! Where the cells of a board lie in a picture.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::patch::Patch;
use crate::picture::Picture;
use crate::projection::{Point, Projection, cross, length, minus};
use crate::thresholds::{SAME_CENTRE, SAME_CORNER};

/// The side of a cell's patch, in pixels.
pub const PATCH_SIDE: usize = 16;

/// How the cells of a board lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tiling {
    #[default]
    Squares,
    /// Hexagons whose rows each lie half a cell to the left of the row above.
    Hex,
    /// Hexagons whose rows each lie half a cell to the right.
    HexMirrored,
}

impl Tiling {
    /// The columns and rows from the middle of a cell to a point of its patch. The patch of a hexagon is upright, although
    /// its columns slant, and is small enough to stay within the hexagon.
    #[inline]
    pub(crate) fn in_lines(self, [x, y]: Point) -> Point {
        let lean = match self {
            Self::Squares => return [x, y],
            Self::Hex => 0.5,
            Self::HexMirrored => -0.5,
        };
        let (x, down) = (0.85 * x, 0.85 * y / 0.866);
        [x + lean * down, down]
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub tiling: Tiling,
    pub corners: [Point; 4],
    /// From columns and rows, measured from the top left corner, to pixels.
    projection: Projection,
}

impl Grid {
    pub fn new(corners: [Point; 4], (rows, columns): (usize, usize), tiling: Tiling) -> Option<Self> {
        let turn = |corner: usize| {
            let [a, b, c] = [0, 1, 2].map(|ahead| corners[(corner + ahead) % 4]);
            cross(minus(b, a), minus(c, b))
        };
        let [right, bottom] = [columns as f32, rows as f32];
        let pairs: Vec<_> =
            [[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]].into_iter().zip(corners).collect();
        let projection =
            (0..4).all(|corner| turn(corner) > 0.0).then(|| Projection::fitted(&pairs, 0.0))??;
        Some(Self { rows, columns, tiling, corners, projection })
    }

    /// The grid between the corners that a user gave.
    pub fn between(
        corners: [Point; 4],
        size: (usize, usize),
        tiling: Tiling,
        picture: &Picture<'_>,
    ) -> Result<Self, Error> {
        let grid = Self::new(corners, size, tiling)
            .filter(|grid| grid.lies_in(picture))
            .ok_or(Error::Corners(picture.width, picture.height))?;
        if grid.area() < grid.cells() as f32 { Err(Error::Size) } else { Ok(grid) }
    }

    /// A corner of the board may be out of the shot, as long as some of every cell is in it. The corners of a board of
    /// hexagons are holes, and may lie anywhere.
    pub fn lies_in(&self, picture: &Picture<'_>) -> bool {
        let is_seen = |cell| picture.contains(self.centre(cell), -0.4 * self.step());
        if self.tiling == Tiling::Squares {
            (0..self.cells()).all(is_seen)
        } else {
            is_seen(self.cells() / 2)
        }
    }

    /// The grid from a first to a last column and row, given the pixel of the middle of each cell.
    pub fn on(lines: [[i32; 2]; 2], tiling: Tiling, pixel: impl Fn(Point) -> Point) -> Option<Self> {
        let [[left, right], [top, bottom]] =
            lines.map(|[first, last]| [first as f32 - 0.5, last as f32 + 0.5]);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]].map(pixel);
        Self::new(corners, ((bottom - top) as usize, (right - left) as usize), tiling)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    pub fn area(&self) -> f32 {
        let [a, b, c, d] = self.corners;
        cross(minus(c, a), minus(d, b)) / 2.0
    }

    /// The usual side of a cell, in pixels.
    pub fn step(&self) -> f32 {
        (self.area() / self.cells() as f32).sqrt()
    }

    /// Whether two grids have the same cells.
    pub fn is_same(&self, other: &Self) -> bool {
        let is_near = |corner: usize| {
            length(minus(self.corners[corner], other.corners[corner])) < SAME_CORNER * self.step()
        };
        (self.size(), self.tiling) == (other.size(), other.tiling) && (0..4).all(is_near)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let holds =
            |outer: &Self, inner: &Self| (0..inner.cells()).any(|cell| outer.contains(inner.centre(cell)));
        holds(self, other) || holds(other, self)
    }

    /// Whether a point is the middle of a cell.
    pub fn has_centre(&self, point: Point) -> bool {
        self.contains(point)
            && (0..self.cells())
                .any(|cell| length(minus(self.centre(cell), point)) < SAME_CENTRE * self.step())
    }

    fn contains(&self, point: Point) -> bool {
        (0..4).all(|corner| {
            cross(
                minus(self.corners[(corner + 1) % 4], self.corners[corner]),
                minus(point, self.corners[corner]),
            ) > 0.0
        })
    }

    pub fn middle(&self) -> Point {
        [0, 1].map(|axis| self.corners.iter().map(|corner| corner[axis]).sum::<f32>() / 4.0)
    }

    pub fn centre(&self, cell: usize) -> Point {
        self.point(cell, [0.0; 2])
    }

    /// The pixel at an offset from the middle of a cell, in cells.
    #[inline]
    pub fn point(&self, cell: usize, offset: Point) -> Point {
        let [right, down] = self.tiling.in_lines(offset);
        self.projection
            .at([(cell % self.columns) as f32 + 0.5 + right, (cell / self.columns) as f32 + 0.5 + down])
    }

    /// Each pixel of a patch is the mean of several samples, so that a thin stroke cannot slip between them.
    pub fn patch(&self, cell: usize, picture: &Picture<'_>) -> Patch {
        let samples = if self.cells() > 2500 { 1 } else { 3 };
        Patch::sampled(PATCH_SIDE, |[x, y]| {
            let mut sums = [0; 3];
            for sample in 0..samples * samples {
                let [right, down] =
                    crate::patch::offset(sample, samples).map(|part| part / PATCH_SIDE as f32);
                let [x, y] = self.point(cell, [x + right, y + down]);
                sums.iter_mut()
                    .zip(picture.at(x as usize, y as usize))
                    .for_each(|(sum, part)| *sum += usize::from(part));
            }
            sums.map(|sum| (sum / (samples * samples)) as u8)
        })
    }
}
