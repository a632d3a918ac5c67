//! Finds the connected regions of a picture that could be tiles, sprites or characters.
//!
//! A crisp tile is a region that no edge runs through, a sprite is a region of edges, and a glowing light or a character is
//! brighter or darker than all around it. No one threshold suits every picture, so regions are taken at several.

use std::f32::consts::PI;
use std::iter::successors;

use crate::picture::{Raster, contrast};
use crate::projection::{Point, length, minus};
use crate::statistics::sorted_by;
use crate::thresholds::*;

/// A region, measured in pixels of the picture. Whatever lies within its outline counts as part of it.
#[derive(Clone, Copy, Debug)]
pub struct Blob {
    pub centre: Point,
    /// The side of a square of the same area.
    pub size: f32,
    /// The width and the height of the box around it.
    pub sides: Point,
}

/// Pixels in a row: the row, the first column, and the column after the last.
type Run = [u32; 3];

/// The blobs of a copy of the picture, from top to bottom.
pub fn blobs(raster: &Raster) -> Vec<Blob> {
    let luma = |[red, green, blue]: [u16; 3]| ((3 * red + 4 * green + blue) / 8) as u8;
    let brightness: Vec<u8> = raster.pixels.iter().map(|pixel| luma(pixel.map(u16::from))).collect();
    let (edges, mut found) = (edges(raster), Vec::new());
    // An edge takes a pixel from each side of it.
    let cuts = EDGE_LEVELS.map(|level| (&edges, level, false, 2.0)).into_iter();
    let cuts = cuts.chain(INK_LEVELS.map(|level| (&edges, level, true, -2.0)));
    let sides = |level| [true, false].map(|is_bright| (&brightness, level, is_bright, 0.0));
    for (values, level, is_above, grown) in cuts.chain(BRIGHTNESS_LEVELS.into_iter().flat_map(sides)) {
        let is_inside = |value| (value >= level) == is_above;
        regions(values, raster.width, is_inside, |runs| found.extend(blob(runs, grown, raster.scale)));
    }
    let found =
        sorted_by(sorted_by(found, |blob| -blob.size).into_iter().take(MOST_BLOBS), |blob| blob.centre[1]);
    // Most regions are found at several thresholds, and the largest stands for them all.
    let mut is_repeat = vec![false; found.len()];
    for own in sorted_by(0..found.len(), |&blob| -found[blob].size) {
        let (Blob { centre, size, .. }, is_first) = (found[own], !is_repeat[own]);
        for other in near(&found, centre, SAME_PLACE * size + raster.scale / 2.0).take_while(|_| is_first) {
            is_repeat[other] |= other != own && (size / found[other].size).ln().abs() < SAME_SIZE;
        }
    }
    found.into_iter().zip(is_repeat).filter_map(|(blob, is_repeat)| (!is_repeat).then_some(blob)).collect()
}

/// The blobs whose centres lie nearer than `radius` to a point.
pub fn near(blobs: &[Blob], point: Point, radius: f32) -> impl Iterator<Item = usize> {
    let [first, end] =
        [-radius, radius].map(|down| blobs.partition_point(|blob| blob.centre[1] < point[1] + down));
    (first..end).filter(move |&blob| length(minus(blobs[blob].centre, point)) < radius)
}

/// The contrast of each pixel with its neighbours.
fn edges(raster: &Raster) -> Vec<u8> {
    let (width, mut edges) = (raster.width, Vec::with_capacity(raster.pixels.len()));
    let row = |y: usize| &raster.pixels[y.min(raster.height - 1) * width..][..width];
    for y in 0..raster.height {
        let (above, own, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
        edges.extend((0..width).map(|x| {
            let (left, right) = (own[x.saturating_sub(1)], own[(x + 1).min(width - 1)]);
            // A line of one pixel has the same colour on both sides, so the pixel itself is compared too.
            let across = contrast(left, right).max(contrast(own[x], right));
            across.max(contrast(above[x], below[x])).max(contrast(own[x], below[x]))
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
            x = first + row[first..].iter().take_while(|&&value| is_inside(value)).count();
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
    // A root is the first run of its region, and the later runs are chained to it.
    let (mut next, mut region) = (vec![0_u32; runs.len()], Vec::new());
    for run in (0..runs.len()).rev() {
        let first = root(&mut parents, run);
        if first < run {
            next[run] = std::mem::replace(&mut next[first], run as u32);
        } else {
            let chain = successors(Some(run), |&run| Some(next[run] as usize).filter(|&next| next > 0));
            region.splice(.., chain.map(|run| runs[run]));
            (region.len() as f32 >= LEAST_BLOB.floor()).then(|| visit(&region));
        }
    }
}

fn root(parents: &mut [u32], mut run: usize) -> usize {
    while parents[run] as usize != run {
        parents[run] = parents[parents[run] as usize];
        run = parents[run] as usize;
    }
    run
}

/// The region as a blob, unless it is long or thin. Its moments say so at any slant: an ellipse has the largest area for its
/// covariance.
fn blob(runs: &[Run], grown: f32, scale: f32) -> Option<Blob> {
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
    let is_compact = area >= LEAST_CONVEXITY * 4.0 * PI * spread && xx + yy <= MOST_ELONGATION * spread;
    (is_compact && area.sqrt() + grown >= LEAST_BLOB).then_some(())?;
    let width = runs.iter().map(|run| run[2]).max()? - runs.iter().map(|run| run[1]).min()?;
    let sides = [width, runs.last()?[0] + 1 - runs[0][0]].map(|side| (side as f32 + grown) * scale);
    let centre = [x + left, y + top].map(|place| place as f32 * scale);
    Some(Blob { centre, size: (area.sqrt() + grown) * scale, sides })
}
