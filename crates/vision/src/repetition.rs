//! Proposes upright lattices from repetition alone. It finds what has no convex tiles: sprites, characters, and boards
//! without gaps.
//!
//! The edges in a window are summed over each column and each row. The autocorrelation of such a profile gives the step,
//! and the phase of its first harmonic gives the middle of a cell.

use std::f32::consts::TAU;

use crate::grid::{Grid, Tiling};
use crate::lattice::Lattice;
use crate::projection::{Point, Projection, length};
use crate::statistics::{centred, dot, quantile};
use crate::thresholds::*;

/// The first pixel of a box and the one after its last, across and down.
type Window = [[usize; 2]; 2];

/// The edges of a copy of the picture.
pub struct Ink {
    /// The sum of the edges above and to the left of each corner of a pixel.
    sums: Vec<u32>,
    sides: [usize; 2],
    scale: f32,
}

impl Ink {
    pub fn new(edges: &[u8], width: usize, scale: f32) -> Self {
        let mut sums = vec![0; width + 1];
        for (y, row) in edges.chunks(width).enumerate() {
            let mut in_row = 0;
            sums.push(0);
            for (x, &edge) in row.iter().enumerate() {
                in_row += u32::from(edge.min(FULL_INK));
                sums.push(sums[y * (width + 1) + x + 1] + in_row);
            }
        }
        Self { sums, sides: [width, edges.len() / width], scale }
    }

    /// The lattices of the windows that repeat most. Windows of each size overlap by half.
    pub fn lattices(&self) -> Vec<Lattice> {
        let longer = self.sides[0].max(self.sides[1]);
        let mut found = Vec::new();
        for side in (0..6).map(|halvings| longer >> halvings).take_while(|&side| side >= 8 * LEAST_STEP) {
            let spans = |length: usize| {
                (0..=(2 * length.saturating_sub(side)).div_ceil(side)).map(move |place| {
                    let end = length.min(place * side / 2 + side);
                    [end.saturating_sub(side), end]
                })
            };
            for window in
                spans(self.sides[1]).flat_map(|down| spans(self.sides[0]).map(move |across| [across, down]))
            {
                let of_axis = |axis| periods(&self.profile(window, axis));
                let Some((across, down)) = of_axis(0).and_then(|across| Some((across, of_axis(1)?))) else {
                    continue;
                };
                let pairs = across.iter().flat_map(|&across| down.iter().map(move |&down| [across, down]));
                found.extend(
                    pairs
                        .filter(|[x, y]| x.max(*y) < MOST_STRETCH * x.min(*y))
                        .map(|steps| (self.promise(window, steps), window, steps)),
                );
            }
        }
        found.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut distinct: Vec<(Window, Point)> = Vec::new();
        for (_, window, steps) in found {
            let is_same = |(other, known): &(Window, Point)| {
                (0..2).all(|axis| {
                    (known[axis] - steps[axis]).abs() <= 1.0
                        && other[axis][0] < window[axis][1]
                        && window[axis][0] < other[axis][1]
                })
            };
            distinct.extend(
                (distinct.len() < MOST_WINDOWS && !distinct.iter().any(is_same)).then_some((window, steps)),
            );
        }
        distinct.into_iter().flat_map(|(window, steps)| self.fitted(window, steps)).collect()
    }

    /// How much of a window repeats with both steps. Blocks of a quarter step are correlated with those a step away.
    fn promise(&self, window: Window, steps: Point) -> f32 {
        let [xs, ys] = [0, 1].map(|axis| {
            let cuts = (0..=48).map(|block| window[axis][0] + (block as f32 * steps[axis] / 4.0) as usize);
            cuts.take_while(|&cut| cut <= window[axis][1]).collect::<Vec<_>>()
        });
        let before = |x: usize, ys: &[usize]| {
            self.sums[ys[1] * (self.sides[0] + 1) + x] - self.sums[ys[0] * (self.sides[0] + 1) + x]
        };
        let blocks = ys.windows(2).flat_map(|ys| {
            xs.windows(2).map(move |xs| ((before(xs[1], ys) - before(xs[0], ys)) as f32).sqrt())
        });
        let (blocks, width) = (blocks.collect::<Vec<f32>>(), xs.len() - 1);
        let change = |lag: usize, axis: usize| {
            let pairs = (0..blocks.len())
                .zip(&blocks[(lag * [1, width][axis]).min(blocks.len())..])
                .filter(|(block, _)| axis == 1 || block % width + lag < width);
            let (sum, count) = pairs.fold((0.0, 1.0), |(sum, count), (block, other)| {
                (sum + (blocks[block] - other).powi(2), count + 1.0)
            });
            sum / count
        };
        // A line or a plain area changes no less over a whole step than over a part of one.
        let gain = |axis| (change(1, axis).max(change(2, axis)) - 2.0 * change(4, axis)).max(0.0);
        gain(0).min(gain(1)).sqrt() * (blocks.len() as f32).sqrt()
    }

    /// The lattice of an upright grid, fitted again to just its cells.
    pub fn refitted(&self, grid: &Grid) -> Option<Lattice> {
        let [top_left, top_right, _, bottom_left] = grid.corners;
        ((top_left[1] - top_right[1]).abs() + (top_left[0] - bottom_left[0]).abs() < 1.0
            && grid.step() > LEAST_STEP as f32 * self.scale)
            .then_some(())?;
        let ends = |axis: usize| [0, 2].map(|corner| grid.corners[corner][axis] / self.scale);
        let steps = [(0, grid.columns), (1, grid.rows)]
            .map(|(axis, lines)| (ends(axis)[1] - ends(axis)[0]) / lines as f32);
        let window = [0, 1].map(|axis| {
            [(ends(axis)[0] - 1.0) as usize, ends(axis)[1] as usize + 2].map(|end| end.min(self.sides[axis]))
        });
        let centre = grid.centre(0);
        let offset = |lattice: &Lattice| {
            let origin = lattice.projection.at([0.0; 2]);
            (0..2)
                .map(|axis| {
                    (((origin[axis] - centre[axis]) / self.scale / steps[axis]).rem_euclid(1.0) - 0.5).abs()
                })
                .sum::<f32>()
        };
        let [one, other] = self.fitted(window, steps);
        Some(if offset(&one) > offset(&other) { one } else { other })
    }

    /// The lattices in a window whose steps are within a pixel of these. The edges are densest in the middle of a sprite, and
    /// between two tiles, so there is one for each.
    fn fitted(&self, window: Window, rough_steps: Point) -> [Lattice; 2] {
        let [across, down] = [0, 1].map(|axis| {
            let profile = self.profile(window, axis);
            let power = |step: f32| {
                (1..=4)
                    .map(|order| order as f32 * length(harmonic(&profile, step / order as f32)).powi(2))
                    .sum()
            };
            let steps = (-16..=16)
                .map(|sixteenths| rough_steps[axis] + sixteenths as f32 / 16.0)
                .map(|step| (power(step), step));
            let step =
                steps.max_by(|one: &(f32, f32), other| one.0.total_cmp(&other.0)).map_or(1.0, |best| best.1);
            let [real, imaginary] = harmonic(&profile, step);
            (step, imaginary.atan2(real) / TAU)
        });
        [0.0, 0.5].map(|shift| {
            let [(x, columns), (y, rows)] = [(0, across), (1, down)].map(|(axis, (step, phase))| {
                let (first, [start, end]) =
                    ((phase + shift).rem_euclid(1.0), window[axis].map(|pixel| pixel as f32));
                ((start + first * step) * self.scale, ((end - start) / step - first).ceil() as i32)
            });
            Lattice {
                projection: Projection::affine(
                    [x, y],
                    [across.0 * self.scale, 0.0],
                    [0.0, down.0 * self.scale],
                ),
                tiling: Tiling::Squares,
                is_of_tiles: false,
                sites: (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])).collect(),
            }
        })
    }

    /// The edges in each column of a window, or in each row, less their mean. The strongest are cut down, so that a frame
    /// does not outweigh the rest.
    fn profile(&self, window: Window, axis: usize) -> Vec<f32> {
        let ([first, last], strides) = (window[1 - axis], [1, self.sides[0] + 1]);
        let before = |line: usize| {
            self.sums[line * strides[axis] + last * strides[1 - axis]]
                - self.sums[line * strides[axis] + first * strides[1 - axis]]
        };
        centred(
            (window[axis][0]..window[axis][1])
                .map(|line| ((before(line + 1) - before(line)) as f32).sqrt())
                .collect(),
        )
    }
}

/// How strongly a profile repeats, and the lags at which it may: that of its first high peak, and the fractions of that lag
/// which are peaks too.
pub fn periods(profile: &[f32]) -> Option<Vec<f32>> {
    let correlation = |lag: usize| dot(profile, &profile[lag..]);
    let whole = Some(correlation(0)).filter(|&whole| whole > profile.len() as f32)?;
    let correlations: Vec<f32> = (0..=profile.len() / 2).map(|lag| correlation(lag) / whole).collect();
    let is_peak = |&lag: &usize| correlations[lag] >= correlations[lag - 1].max(correlations[lag + 1]);
    let dip = |lag: usize| correlations[lag / 4..lag].iter().copied().fold(f32::INFINITY, f32::min);
    let peaks: Vec<usize> = (LEAST_STEP..correlations.len() - 1).filter(is_peak).collect();
    let height = |lag: usize| correlations[lag] - dip(lag).max(0.0);
    let highest = quantile(peaks.iter().map(|&lag| height(lag)), 1.0).max(LEAST_REPETITION);
    let best = *peaks.iter().find(|&&lag| height(lag) >= NEARLY_BEST_PEAK * highest)?;
    let has_peak = |step: &f32| {
        peaks
            .iter()
            .any(|&lag| (lag as f32 - step).abs() <= 1.0 && correlations[lag] > dip(lag) + LEAST_REPETITION)
    };
    Some((1..=3).map(|parts| best as f32 / parts as f32).filter(has_peak).collect())
}

/// The Fourier coefficient of a profile for one period.
fn harmonic(profile: &[f32], period: f32) -> [f32; 2] {
    let ((sine, cosine), (mut y, mut x)) = ((TAU / period).sin_cos(), (0.5 * TAU / period).sin_cos());
    profile.iter().fold([0.0; 2], |[real, imaginary], value| {
        let sums = [real + value * x, imaginary + value * y];
        (x, y) = (x * cosine - y * sine, x * sine + y * cosine);
        sums
    })
}
