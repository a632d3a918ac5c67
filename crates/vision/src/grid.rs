//! Where the cells of a board lie in a picture, and what colours they have.

use std::f32::consts::TAU;

use crate::Error;
use crate::picture::{Picture, Rgb, contrast, median};

/// Pixels from the left and from the top.
pub type Point = [f32; 2];

/// How much of its cell a tile is taken to fill, where only the corners are known.
const USUAL_FILL: f32 = 0.8;
const CORNERS: [Point; 4] = [[-0.48, -0.48], [0.48, -0.48], [0.48, 0.48], [-0.48, 0.48]];
const SPOKES: usize = 24;

#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub corners: [Point; 4],
    /// How much of a cell's width its tile takes.
    pub fill: f32,
    /// Whether a tile was seen on each cell.
    pub has_tile: Vec<bool>,
}

impl Grid {
    pub fn upright(near: Point, far: Point, (rows, columns): (usize, usize), fill: f32) -> Self {
        let corners = [near, [far[0], near[1]], far, [near[0], far[1]]];
        Self { rows, columns, corners, fill, has_tile: vec![true; rows * columns] }
    }

    pub fn between(corners: [Point; 4], size: (usize, usize), picture: &Picture<'_>) -> Result<Self, Error> {
        let grid = Self { corners, ..Self::upright(corners[0], corners[2], size, USUAL_FILL) };
        // A corner of the board may be just out of the shot, as long as every cell is in it.
        let is_inside = |cell| {
            let [x, y] = grid.centre(cell);
            (0.0..picture.width as f32).contains(&x) && (0.0..picture.height as f32).contains(&y)
        };
        if !(0..4).all(|corner| grid.bend(corner) > 0.0) || !(0..grid.cells()).all(is_inside) {
            Err(Error::Corners(picture.width, picture.height))
        } else if grid.area() < 4.0 * grid.cells() as f32 {
            Err(Error::Size)
        } else {
            Ok(grid)
        }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { corners: self.corners.map(|corner| corner.map(|place| place * factor)), ..self }
    }

    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// Twice the area of the triangle that starts at a corner, which is positive if it runs clockwise.
    fn bend(&self, corner: usize) -> f32 {
        let [a, b, c] = [0, 1, 2].map(|ahead| self.corners[(corner + ahead) % 4]);
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    }

    pub fn area(&self) -> f32 {
        (self.bend(0) + self.bend(2)) / 2.0
    }

    pub fn centre(&self, cell: usize) -> Point {
        self.point(cell, [0.0; 2])
    }

    /// The point that lies so many cells off the middle of one. Seen in perspective, a point of the board is a mean of
    /// the corners in which each also weighs as much as the triangle across from it.
    fn point(&self, cell: usize, [right, down]: Point) -> Point {
        let across = ((cell % self.columns) as f32 + 0.5 + right) / self.columns as f32;
        let down = ((cell / self.columns) as f32 + 0.5 + down) / self.rows as f32;
        let shares =
            [(1.0 - across) * (1.0 - down), across * (1.0 - down), across * down, (1.0 - across) * down];
        let weights: [f32; 4] = std::array::from_fn(|corner| shares[corner] * self.bend(corner + 1));
        let total: f32 = weights.iter().sum();
        [0, 1].map(|axis| {
            (0..4).map(|corner| weights[corner] * self.corners[corner][axis]).sum::<f32>() / total
        })
    }

    /// The colour of a tile between its bevel and whatever is written in its middle.
    pub fn rim(&self, cell: usize, picture: &Picture<'_>) -> Rgb {
        self.on_circles(cell, [0.6, 0.68, 0.75, 0.82], picture)
    }

    pub fn middle(&self, cell: usize, picture: &Picture<'_>) -> Rgb {
        self.on_circles(cell, [0.1, 0.2, 0.3, 0.4], picture)
    }

    /// The colour where four cells meet, which is that of the gaps.
    pub fn gap(&self, cell: usize, picture: &Picture<'_>) -> Rgb {
        median(CORNERS.into_iter().map(|offset| self.pixel(cell, offset, picture)))
    }

    /// How far a tile stands out from the corners of its cell. A bevel makes them differ, and one may be noise.
    pub fn relief(&self, cell: usize, picture: &Picture<'_>) -> u8 {
        let rim = self.rim(cell, picture);
        let mut contrasts = CORNERS.map(|offset| contrast(rim, self.pixel(cell, offset, picture)));
        contrasts.sort_unstable();
        contrasts[2]
    }

    fn on_circles(&self, cell: usize, radii: [f32; 4], picture: &Picture<'_>) -> Rgb {
        median((0..SPOKES * radii.len()).map(|sample| {
            let (sine, cosine) = (TAU * sample as f32 / (SPOKES * radii.len()) as f32).sin_cos();
            let radius = radii[sample % radii.len()] * self.fill / 2.0;
            self.pixel(cell, [radius * cosine, radius * sine], picture)
        }))
    }

    fn pixel(&self, cell: usize, offset: Point, picture: &Picture<'_>) -> Rgb {
        let [x, y] = self.point(cell, offset);
        picture.at(x as usize, y as usize)
    }
}
