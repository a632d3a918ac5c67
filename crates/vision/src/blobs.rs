//! Finds the connected regions of a picture that could be tiles.
//!
//! A crisp tile is a region that no edge runs through, and a glowing one is a region that is brighter or darker than all
//! around it. No one threshold suits every picture, so the regions are taken at several of each kind.

use std::f32::consts::PI;

use crate::picture::{Raster, contrast};
use crate::projection::Point;
use crate::thresholds::*;

const LEAST_ROWS: usize = 3;
/// The side of a bucket of the index, in pixels.
const BUCKET: usize = 12;

/// A region, measured in pixels of the raster. Whatever lies within its outline counts as part of it.
#[derive(Clone, Copy, Debug)]
pub struct Blob {
    pub centre: Point,
    /// The side of a square of the same area.
    pub size: f32,
    /// The width and the height of the box around it.
    pub sides: Point,
    /// At how many thresholds it was found. Noise is found at one.
    pub support: u8,
}

/// Blobs, with an index by place.
pub struct Blobs {
    pub all: Vec<Blob>,
    buckets: Vec<Vec<u32>>,
    columns: usize,
}

/// Pixels in a row: the row, the first column, and the column after the last.
type Run = [u32; 3];

impl Blobs {
    pub fn of(raster: &Raster, edges: &[u8]) -> Self {
        let width = raster.width;
        let mut found = Vec::new();
        for threshold in EDGE_LEVELS {
            // The edge itself takes a pixel on each side.
            regions(edges, width, |edge| edge < threshold, |runs| found.extend(tile(runs, 2.0)));
        }
        let brightness: Vec<u8> = raster
            .pixels
            .iter()
            .map(|&[red, green, blue]| {
                ((u16::from(red) * 3 + u16::from(green) * 4 + u16::from(blue)) / 8) as u8
            })
            .collect();
        for threshold in BRIGHTNESS_LEVELS {
            for is_bright in [true, false] {
                regions(
                    &brightness,
                    width,
                    |own| (own > threshold) == is_bright,
                    |runs| found.extend(tile(runs, 0.0)),
                );
            }
        }
        found.sort_by(|one, other| other.size.total_cmp(&one.size));

        let columns = width.div_ceil(BUCKET);
        let mut blobs = Self {
            all: Vec::new(),
            buckets: vec![Vec::new(); columns * raster.height.div_ceil(BUCKET)],
            columns,
        };
        found.into_iter().take(MOST_BLOBS).for_each(|blob| blobs.add(blob));
        blobs
    }

    /// A blob that is nearly a larger one again only adds to the support of that one.
    fn add(&mut self, blob: Blob) {
        let is_same = |&known: &usize| self.all[known].size < SAME_SIZE.exp() * blob.size;
        let same = self.near(blob.centre, 0.1 * blob.size + 0.5).find(is_same);
        if let Some(known) = same {
            self.all[known].support = self.all[known].support.saturating_add(1);
        } else {
            let [column, row] = blob.centre.map(|place| place as usize / BUCKET);
            self.buckets[row * self.columns + column].push(self.all.len() as u32);
            self.all.push(blob);
        }
    }

    /// The blobs whose centres lie within `radius` of a point.
    pub fn near(&self, [x, y]: Point, radius: f32) -> impl Iterator<Item = usize> {
        let span = |place: f32, count: usize| {
            (place - radius) as usize / BUCKET..((place + radius) as usize / BUCKET + 1).min(count)
        };
        let (columns, rows) = (span(x, self.columns), span(y, self.buckets.len() / self.columns));
        let buckets = rows.flat_map(move |row| {
            columns.clone().map(move |column| &self.buckets[row * self.columns + column])
        });
        buckets.flatten().map(|&blob| blob as usize).filter(move |&blob| {
            let [own_x, own_y] = self.all[blob].centre;
            (own_x - x).powi(2) + (own_y - y).powi(2) <= radius * radius
        })
    }
}

/// The contrast of each pixel with its neighbours.
pub fn edges(raster: &Raster) -> Vec<u8> {
    let (width, mut edges) = (raster.width, Vec::with_capacity(raster.pixels.len()));
    let row = |y: usize| &raster.pixels[y.min(raster.height - 1) * width..][..width];
    for y in 0..raster.height {
        let (above, own, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
        edges.extend((0..width).map(|x| {
            let (left, right) = (own[x.saturating_sub(1)], own[(x + 1).min(width - 1)]);
            // A line of one pixel has the same colour on both sides, so the pixel itself is compared too.
            contrast(left, right)
                .max(contrast(above[x], below[x]))
                .max(contrast(own[x], right))
                .max(contrast(own[x], below[x]))
        }));
    }
    edges
}

/// Calls `visit` with the runs, in reading order, of each connected region of the pixels that are inside. Tiny regions are
/// left out. It is a union-find over runs, in time linear in the pixels.
fn regions(values: &[u8], width: usize, is_inside: impl Fn(u8) -> bool, mut visit: impl FnMut(&[Run])) {
    let (mut runs, mut parents, mut above): (Vec<Run>, Vec<u32>, usize) = (Vec::new(), Vec::new(), 0);
    for (y, row) in (0..).zip(values.chunks_exact(width)) {
        let (row_start, mut x) = (runs.len(), 0);
        while let Some(skipped) = row[x..].iter().position(|&value| is_inside(value)) {
            let first = x + skipped;
            x = row[first..]
                .iter()
                .position(|&value| !is_inside(value))
                .map_or(width, |length| first + length);
            parents.push(runs.len() as u32);
            above += runs[above..row_start].iter().take_while(|run| run[2] as usize <= first).count();
            for touching in (above..row_start).take_while(|&run| (runs[run][1] as usize) < x) {
                let (one, other) = (root(&mut parents, touching), root(&mut parents, runs.len()));
                parents[one.max(other)] = one.min(other) as u32;
            }
            runs.push([y, first as u32, x as u32]);
        }
        above = row_start;
    }
    // A run's parent comes before it, so one pass finds all roots. A counting sort then groups the runs by root.
    let mut ends = vec![0; runs.len() + 1];
    for run in 0..runs.len() {
        parents[run] = parents[parents[run] as usize];
        ends[parents[run] as usize + 1] += 1;
    }
    for run in 0..runs.len() {
        ends[run + 1] += ends[run];
    }
    let mut grouped = vec![[0; 3]; runs.len()];
    for (&run, &root) in runs.iter().zip(&parents) {
        grouped[ends[root as usize]] = run;
        ends[root as usize] += 1;
    }
    let mut start = 0;
    for &end in &ends[..runs.len()] {
        if end >= start + LEAST_ROWS {
            visit(&grouped[start..end]);
        }
        start = end;
    }
}

fn root(parents: &mut [u32], mut run: usize) -> usize {
    while parents[run] as usize != run {
        parents[run] = parents[parents[run] as usize];
        run = parents[run] as usize;
    }
    run
}

/// The width and the height of the box around a region.
fn sides(runs: &[Run]) -> Point {
    let (left, right) =
        runs.iter().fold((u32::MAX, 0), |(left, right), run| (left.min(run[1]), right.max(run[2])));
    [(right - left) as f32, (runs[runs.len() - 1][0] + 1 - runs[0][0]) as f32]
}

/// The region as a tile, if it is convex and not long. Its moments say so at any slant: an ellipse has the largest area
/// for its covariance, and a parallelogram has 95% of that.
fn tile(runs: &[Run], grown: f32) -> Option<Blob> {
    let [top, left, _] = runs[0].map(f64::from);
    let mut sums = [0.0; 6];
    for row in runs.chunk_by(|one, other| one[0] == other[0]) {
        let (first, end) = (f64::from(row[0][1]) - left, f64::from(row[row.len() - 1][2]) - left);
        let (length, x, y) = (end - first, (first + end) / 2.0, f64::from(row[0][0]) - top + 0.5);
        let terms = [1.0, x, y, x * x + length * length / 12.0, y * y + 1.0 / 12.0, x * y];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += length * term);
    }
    let (area, [_, x, y, xx, yy, xy]) = (sums[0] as f32, sums.map(|sum| sum / sums[0]));
    let [xx, yy, xy] = [xx - x * x, yy - y * y, xy - x * y].map(|moment| moment as f32);
    let spread = (xx * yy - xy * xy).sqrt();
    let is_tile = area >= 12.0 && area >= CONVEX * 4.0 * PI * spread && xx + yy <= MOST_ELONGATION * spread;
    is_tile.then(|| Blob {
        centre: [(x + left) as f32, (y + top) as f32],
        size: area.sqrt() + grown,
        sides: sides(runs).map(|side| side + grown),
        support: 1,
    })
}
