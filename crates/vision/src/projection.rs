//! A homography: the map from the plane of a board to a picture of it.

/// Pixels from the left and from the top, or columns and rows.
pub type Point = [f32; 2];

/// `[a, b, c, d, e, f, g, h]` maps (u, v) to (au + bv + c, du + ev + f) / (gu + hv + 1).
#[derive(Clone, Copy, Debug)]
pub struct Projection([f32; 8]);

pub fn minus(one: Point, other: Point) -> Point {
    [one[0] - other[0], one[1] - other[1]]
}

pub fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

pub fn middle(corners: [Point; 4]) -> Point {
    [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f32>() / 4.0)
}

/// The area of the parallelogram between two vectors, which is positive if the second lies clockwise from the first.
pub fn cross(one: Point, other: Point) -> f32 {
    one[0] * other[1] - one[1] * other[0]
}

impl Projection {
    pub fn affine(origin: Point, across: Point, down: Point) -> Self {
        Self([across[0], down[0], origin[0], across[1], down[1], origin[1], 0.0, 0.0])
    }

    /// The least-squares map from the first point of each pair to the second, each with a weight. `stiffness` pulls it towards
    /// an affine map, which keeps a few noisy points from tilting it. There is none if the points lie on a line.
    pub fn fitted(pairs: &[(Point, Point, f32)], stiffness: f64) -> Option<Self> {
        // Pixels are measured from the first point, in units of the largest distance, to keep the system well scaled.
        let origin = pairs.first()?.1;
        let unit = pairs.iter().map(|pair| length(minus(pair.1, origin))).fold(1.0, f32::max);
        let reach = pairs.iter().map(|pair| length(minus(pair.0, pairs[0].0))).fold(1.0, f32::max);
        let mut system = [[0.0_f64; 9]; 8];
        for &(place, pixel, weight) in pairs {
            let ([u, v], [x, y]) =
                (place.map(f64::from), minus(pixel, origin).map(|part| f64::from(part / unit)));
            let across = [u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x];
            for equation in [across, [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y]] {
                for (row, factor) in system.iter_mut().zip(equation.map(|term| f64::from(weight) * term)) {
                    row.iter_mut().zip(equation).for_each(|(sum, term)| *sum += factor * term);
                }
            }
        }
        for term in [6, 7] {
            system[term][term] += stiffness / f64::from(reach * reach);
        }
        let [a, b, c, d, e, f, g, h] = solved(system)?.map(|term| term as f32);
        let ([x, y], [a, b, c, d, e, f]) = (origin, [a, b, c, d, e, f].map(|term| unit * term));
        Some(Self([a + x * g, b + x * h, c + x, d + y * g, e + y * h, f + y, g, h]))
    }

    /// The map from a rectangle at the origin to four corners, which run clockwise from the top left.
    pub fn onto([right, bottom]: Point, corners: [Point; 4]) -> Option<Self> {
        let places = [[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]];
        Self::fitted(&[0, 1, 2, 3].map(|corner| (places[corner], corners[corner], 1.0)), 0.0)
    }

    #[inline]
    pub fn at(&self, [u, v]: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.0;
        let shrinking = 1.0 / (g * u + h * v + 1.0).max(0.05);
        [(a * u + b * v + c) * shrinking, (d * u + e * v + f) * shrinking]
    }

    /// The steps of one column and of one row, in pixels, near a place.
    pub fn steps(&self, [u, v]: Point) -> [Point; 2] {
        [[0.5, 0.0], [0.0, 0.5]].map(|[x, y]| minus(self.at([u + x, v + y]), self.at([u - x, v - y])))
    }

    /// The area of a cell near a place.
    pub fn cell_area(&self, place: Point) -> f32 {
        let [across, down] = self.steps(place);
        cross(across, down)
    }
}

/// Gauss-Jordan elimination. Normal equations are positive definite, so it needs no pivoting.
fn solved(mut system: [[f64; 9]; 8]) -> Option<[f64; 8]> {
    for pivot in 0..8 {
        let row = system[pivot];
        (row[pivot] >= 1e-9).then_some(())?;
        for other in (0..8).filter(|&other| other != pivot) {
            let factor = system[other][pivot] / row[pivot];
            system[other].iter_mut().zip(row).for_each(|(own, term)| *own -= factor * term);
        }
    }
    Some(std::array::from_fn(|term| system[term][8] / system[term][term]))
}
