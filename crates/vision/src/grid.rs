//! Where the cells of a board lie in a picture.

use serde::{Deserialize, Serialize};

use crate::patch::Patch;
use crate::picture::{Picture, Rgb};
use crate::projection::{Point, Projection, cross, length, minus};
use crate::span::{Site, Span, is_within_limit};
use crate::thresholds::*;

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
        (0..4).all(|corner| turn(corner) > 0.0).then_some(())?;
        let projection = Projection::onto([columns as f32, rows as f32], corners)?;
        Some(Self { rows, columns, tiling, corners, projection })
    }

    /// A corner of the board may be out of the shot, as long as some of every cell is in it. The corners of a board of
    /// hexagons are holes, and may lie anywhere.
    pub fn lies_in(&self, picture: &Picture<'_>) -> bool {
        let is_seen = |cell| picture.contains(self.centre(cell), -MOST_MOVE * self.step());
        is_seen(self.cells() / 2) && (self.tiling != Tiling::Squares || (0..self.cells()).all(is_seen))
    }

    /// The grid from a first to a last column and row, given the pixel of the middle of each cell.
    pub fn on(lines: Span, tiling: Tiling, pixel: impl Fn(Point) -> Point) -> Option<Self> {
        let [[left, right], [top, bottom]] = lines.map(|[from, to]| [from as f32 - 0.5, to as f32 + 0.5]);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]].map(pixel);
        Self::new(corners, ((bottom - top) as usize, (right - left) as usize), tiling)
    }

    /// Other sites of the same lattice. The first cell of this grid is the site `[0, 0]`.
    pub fn over(&self, span: Span) -> Option<Self> {
        let pixel = |[x, y]: Point| self.projection.at([x + 0.5, y + 0.5]);
        Self::on(Some(span).filter(is_within_limit)?, self.tiling, pixel)
    }

    pub fn guess(&self) -> crate::Guess {
        crate::Guess { size: self.size(), corners: self.corners, tiling: self.tiling }
    }

    pub fn span(&self) -> Span {
        [self.columns, self.rows].map(|lines| [0, lines as i32 - 1])
    }

    pub fn site(&self, cell: usize) -> Site {
        [cell % self.columns, cell / self.columns].map(|line| line as i32)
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

    /// The width and the height of a cell in the middle of the grid.
    pub fn steps(&self) -> Point {
        self.projection.steps([self.columns, self.rows].map(|lines| lines as f32 / 2.0)).map(length)
    }

    /// How far a cell is from square, as the logarithm of the ratio of its sides.
    pub fn stretch(&self) -> f32 {
        (self.steps()[0] / self.steps()[1]).ln().abs()
    }

    /// Whether the cells are as long as the characters of a terminal, or the rows of a table.
    pub fn has_long_cells(&self) -> bool {
        self.stretch() > LONG_CELL.ln()
    }

    /// Whether two grids have the same cells.
    pub fn is_same(&self, other: &Self) -> bool {
        let off = |corner: usize| length(minus(self.corners[corner], other.corners[corner])) / self.step();
        (self.size(), self.tiling) == (other.size(), other.tiling) && (0..4).all(|own| off(own) < SAME_CORNER)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let holds = |one: &Self, other: &Self| (0..other.cells()).any(|own| one.contains(other.centre(own)));
        holds(self, other) || holds(other, self)
    }

    /// Whether a point is the middle of a cell.
    pub fn has_centre(&self, point: Point) -> bool {
        let is_near = |cell| length(minus(self.centre(cell), point)) < OFF_SITE * self.step();
        self.contains(point) && (0..self.cells()).any(is_near)
    }

    fn contains(&self, point: Point) -> bool {
        let from = |corner: usize| minus(self.corners[corner % 4], point);
        (0..4).all(|corner| cross(from(corner), from(corner + 1)) > 0.0)
    }

    pub fn centre(&self, cell: usize) -> Point {
        self.point(self.site(cell), [0.0; 2])
    }

    /// The pixel at an offset from the middle of a cell, in cells.
    #[inline]
    pub fn point(&self, [column, row]: Site, offset: Point) -> Point {
        let [right, down] = self.tiling.in_lines(offset);
        self.projection.at([column as f32 + 0.5 + right, row as f32 + 0.5 + down])
    }

    pub fn color_at(&self, site: Site, offset: Point, picture: &Picture<'_>) -> Rgb {
        let [x, y] = self.point(site, offset);
        picture.at(x as usize, y as usize)
    }

    pub fn patch(&self, site: Site, picture: &Picture<'_>) -> Patch {
        let samples = if self.cells() > 2500 { 1 } else { (self.step() as usize / 14).clamp(3, 5) };
        Patch::sampled(PATCH_SIDE, samples, |offset| self.color_at(site, offset, picture))
    }
}
